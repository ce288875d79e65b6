"""What is said of an evaluation as a whole: its warnings, its headline and its problems."""

from dataclasses import astuple

from sigcapture.evaluation.bench import Evaluation
from sigcapture.evaluation.metrics.bounds import FEW_SIGNATURES
from sigcapture.evaluation.metrics.figures import Figures
from sigcapture.evaluation.reporting.tables import (
    ATTACKS,
    Table,
    Translate,
    percent,
    percents,
    span,
)

_FEW_PEOPLE = 10


def warnings_of(evaluation: Evaluation, tr: Translate = str) -> list[str]:
    """What a reader must know before any figure."""
    lines = []
    if fitted := {name: r.fitted_on for name, r in evaluation.results.items() if r.fitted_on}:
        words = tr(
            "Models were fitted on {count} of these {total} signers ({matchers}). "
            "Their figures here are too good, and do not say how they do on other people."
        )
        count, total = len(set().union(*fitted.values())), len(evaluation.trials.signers)
        lines.append(words.format(count=count, total=total, matchers=", ".join(fitted)))
    left_out = sum(shortfall.left_out for shortfall in evaluation.trials.shortfalls)
    counts = {
        "Synthetic signatures: {:,}. They say little about real writers.": evaluation.synthetic,
        "Doubtful takes included: {:,}. Rule on them on the Collect page.": evaluation.doubted,
        "Forgeries left out until you keep them, since they may not imitate their target: {:,}.": (
            evaluation.forgeries_left_out
        ),
        "Signers left out, with too few signatures: {:,}.": left_out,
        "Signers with fewer signatures than the protocol asks for: {:,}.": (
            len(evaluation.trials.shortfalls) - left_out
        ),
        "Signatures that cannot be matched, and count as rejected: {:,}.": len(evaluation.refused),
        "Trials left out, since a reference cannot be enrolled: {:,}.": evaluation.not_enrolled,
        "Damaged files left out: {:,}.": len(evaluation.study.damage),
    }
    lines += [tr(words).format(count) for words, count in counts.items() if count]
    if unused := ", ".join(evaluation.trials.unused_columns):
        lines.append(tr("Columns of the comparison list that were not used: {}.").format(unused))
    return [*lines, *_too_few(evaluation, tr)]


def _too_few(evaluation: Evaluation, tr: Translate) -> list[str]:
    """All matchers meet the same trials, so the first speaks for them all."""
    attacks = next(iter(evaluation.results.values())).attacks
    if not attacks:
        return [tr("Error rates need both genuine and forged trials, and one kind is missing.")]
    lines, headline = [], next(iter(attacks.values()))
    if headline.signatures < FEW_SIGNATURES:
        words = tr(
            "Signatures tried: {genuine:,} genuine and {forged:,} forged. That is few: go by the "
            "intervals. Figures that need more are left out."
        )
        counts = {"genuine": headline.genuine_signatures, "forged": headline.impostor_signatures}
        lines.append(words.format_map(counts))
    if (people := len(evaluation.facts.people)) < _FEW_PEOPLE:
        words = tr("People tried: {:,}. Others may do worse than the intervals say.")
        lines.append(words.format(people))
    return lines


def description_of(evaluation: Evaluation, tr: Translate = str) -> str:
    """All the choices that move the figures, so that two reports cannot be confused."""
    trials = evaluation.trials
    parts = {
        "Protocol {}": trials.protocol,
        "references: {}": ", ".join(map(str, evaluation.references)),
        "signers: {:,}": len(trials.signers),
        "trials: {:,}": len(trials),
        "corpus: {}": evaluation.corpus,
        "practice counts as forgeries": evaluation.practice,
        "own model for {}": ", ".join(evaluation.own_models),
    }
    return " · ".join(tr(words).format(value) for words, value in parts.items() if value)


def headline_tables(evaluation: Evaluation, tr: Translate = str) -> list[Table]:
    header = "Matcher", "EER", "95% interval", "Threshold", "EER per writer", "Rejects at 1%"
    note = tr(
        "EER: equal error rate under one threshold for all writers. Per writer: each has a "
        "threshold chosen after seeing their forgeries. Rejects at 1%: false rejects where at "
        "most 1% of forgeries are accepted; it needs 100 forgeries."
    )
    tables: list[Table] = []
    for attack, title in ATTACKS.items():
        rows = [
            [name, *_headline(result.attacks[attack])]
            for name, result in evaluation.results.items()
            if attack in result.attacks
        ]
        if rows:
            tables.append(Table(tr(title), list(map(tr, header)), rows, "" if tables else note))
    return tables


def software_tables(evaluation: Evaluation, tr: Translate = str) -> list[Table]:
    """Of the attacks by software and of the forgery detector, where they were asked for."""
    tables = []
    if rows := [
        [
            attack,
            name,
            f"{one.trials:,}",
            percent(one.decisions.accepted, one.signatures),
            span(one.accepted_interval),
            *percents(one.signatures, *astuple(one.decisions)[1:], one.eer),
        ]
        for attack, by_matcher in evaluation.software_attacks.items()
        for name, one in by_matcher.items()
    ]:
        header = (
            "Attack",
            "Matcher",
            "Trials",
            "Accepted (IAPAR)",
            "95% interval",
            "Inconclusive",
            "Rejected",
            "EER",
        )
        note = tr("Each is made from a genuine test signature, never from a reference.")
        tables.append(Table(tr("Synthetic forgeries"), list(map(tr, header)), rows, note, 2))
    if found := evaluation.detector:
        missed = tr("APCER (false accepts), {level}")
        fewer = min(found.bona_fide_trials, found.attack_trials)
        rates = [
            (tr("BPCER (false rejects)"), found.bpcer, found.bpcer_interval),
            *(
                (missed.format(level=k), v, found.apcer_intervals[k])
                for k, v in found.apcer.items()
            ),
        ]
        rows = [[name, percent(rate, fewer), span(interval)] for name, rate, interval in rates]
        rows.append([tr("EER"), percent(found.eer, fewer), "–"])
        refitted = tr("Its shipped weights have seen these signers, so it was refitted in folds.")
        note = refitted if found.refitted else ""
        names = [tr("From fluency alone"), "", tr("95% interval")]
        tables.append(Table(tr("Forgery detector"), names, rows, note))
    return tables


def problem_tables(evaluation: Evaluation, tr: Translate = str) -> list[Table]:
    label, takes = evaluation.study.label, evaluation.trials.takes
    short = [
        [label(signer), cause, tr("left out") if left_out else tr("included")]
        for signer, cause, left_out in evaluation.trials.shortfalls
    ]
    refused = [
        [label(takes["owner"][row].decode()), takes["id"][row].decode(), cause]
        for row, cause in sorted(evaluation.refused.items())
    ]
    damaged = [[str(error)] for error in evaluation.study.damage]
    listed = (
        ("Files left out", ["File"], damaged),
        ("Signatures that cannot be matched", ["Signer", "Take", "Cause"], refused),
        ("Signers with too few signatures", ["Signer", "Has", "Is"], short),
    )
    return [
        Table(tr(title), list(map(tr, header)), rows, text_columns=len(header))
        for title, header, rows in listed
        if rows
    ]


def _headline(figures: Figures) -> list[str]:
    rejects = {(p.fixed, p.target): p.false_rejects for p in figures.operating_points}
    return [
        percent(figures.eer, figures.signatures),
        span(figures.eer_interval),
        f"{figures.eer_threshold:.3f}",
        *percents(figures.signatures, figures.per_writer_eer, rejects.get(("false_accepts", 0.01))),
    ]
