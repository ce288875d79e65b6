"""Fitting the default matcher or TA-RNN to studies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import sigcapture
from sigcapture.evaluation.fitting.default import fit
from sigcapture.evaluation.fitting.examples import FEWEST_PEOPLE, SignerSamples, stride_for
from sigcapture.evaluation.fitting.ta_rnn import PAIRS, train
from sigcapture.evaluation.trials.holdings import Holding, corpus_of, holdings_of, person_of
from sigcapture.evaluation.trials.overlap import marks_of
from sigcapture.evaluation.trials.plan import Truth, truth_of
from sigcapture.matching.models import Model
from sigcapture.model.arrays import Ints
from sigcapture.model.errors import InputError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signature import Signature
from sigcapture.study.reader import Study


def fit_studies(
    studies: Sequence[Study],
    progress: Progress = no_progress,
    matcher: str = "default",
    pairs: int | None = None,
) -> Model:
    """As ``fit``. The model also lists its signers, so that no report can flatter it unawares.

    Where too few people have been forged, synthetic forgeries stand in. ``pairs`` is for TA-RNN.
    """
    if matcher not in ("default", "ta-rnn"):
        raise InputError(f"the matchers that can be fitted are default and ta-rnn, not {matcher!r}")
    if matcher == "default" and pairs is not None:
        raise InputError("--pairs is for the ta-rnn matcher")
    holdings = [(study, holding) for study in studies for holding in holdings_of(study)]
    able = (holding for _, holding in holdings if len(holding.genuine) > 1)
    forged = {person_of(holding.signer) for holding in able if len(_skilled(holding))}
    synthesise = len(forged) < FEWEST_PEOPLE

    def signers() -> Iterator[SignerSamples]:
        for done, (study, holding) in enumerate(holdings):
            progress(done, len(holdings))
            yield samples_of(study, holding)

    if matcher == "default":
        model = fit(signers(), synthesise, progress, stride_for(len(holdings)))
    else:
        model = train(signers(), synthesise, PAIRS if pairs is None else pairs, progress)
    marks = {
        mark
        for study, holding in holdings
        for mark in marks_of(study, [holding.signer.id])[holding.signer.id]
    }
    provenance = {
        "made_by": f"sigcapture {sigcapture.__version__}",
        "corpora": sorted({corpus_of(holding.signer) or study.name for study, holding in holdings}),
        **model.provenance,
        "forgeries": sum(len(_skilled(one)) for _, one in holdings if len(one.genuine) > 1),
        "signers": sorted(marks),
    }
    return replace(model, provenance=provenance)


def samples_of(study: Study, holding: Holding) -> SignerSamples:
    def load(rows: Ints) -> list[Signature]:
        return [take.signature for take in study.load(holding.takes[rows])]

    visits = list(map(load, holding.visits))
    return SignerSamples(person_of(holding.signer), visits, load(_skilled(holding)))


def _skilled(holding: Holding) -> Ints:
    truth = truth_of(holding.signer.id, holding.takes[holding.forgeries])
    skilled: Ints = holding.forgeries[truth == Truth.SKILLED]
    return skilled
