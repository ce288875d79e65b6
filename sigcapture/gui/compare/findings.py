"""An examination in words, for the screen and the PDF."""

import math

from PySide6.QtCore import QCoreApplication

from sigcapture.gui.words import reason_text
from sigcapture.matching import MATCHERS, Decision
from sigcapture.matching.examination import Examination

translate = QCoreApplication.translate

_MOST_ODDS = 10_000


def conclusion_of(examination: Examination) -> str:
    decision = {
        Decision.ACCEPT: translate("compare", "Accepted"),
        Decision.INCONCLUSIVE: translate("compare", "Inconclusive"),
        Decision.REJECT: translate("compare", "Rejected"),
    }[examination.verdict.decision]
    if examination.aligned is None:
        return decision
    words = translate(
        "compare",
        "{decision} · score {score:.2f} (accepts from {accept:.2f}, rejects below {reject:.2f})",
    )
    model, score = examination.model, examination.verdict.score
    return words.format(decision=decision, score=score, accept=model.accept, reject=model.reject)


def findings_of(examination: Examination) -> list[str]:
    """What would mislead comes first, then the weight of the evidence, then the reasons."""
    lines = []
    if examination.is_own_reference:
        lines.append(translate("compare", "This very recording is among the references."))
    if examination.aligned and MATCHERS[examination.model.matcher].is_calibrated:
        lines.append(_odds(examination.verdict.score))
    return lines + [reason_text(reason) for reason in examination.reasons]


def _odds(log_ratio: float) -> str:
    """No corpus that a model is fitted on can bear out larger odds."""
    odds = float(f"{math.exp(min(abs(log_ratio), math.log(_MOST_ODDS))):.2g}")
    times = translate("compare", "over {:,g}" if odds >= _MOST_ODDS else "about {:,g}").format(odds)
    if log_ratio >= 0:
        words = translate(
            "compare", "Such writing is {} times as likely from the signer as from a forger."
        )
    else:
        words = translate(
            "compare", "Such writing is {} times as likely from a forger as from the signer."
        )
    return words.format(times)
