"""Fitting the default matcher to studies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import sigcapture
from sigcapture.evaluation.fitting import fit
from sigcapture.evaluation.fitting_examples import SignerSamples
from sigcapture.evaluation.holdings import Holding, corpus_of, holdings_of, person_of
from sigcapture.evaluation.overlap import marks_of
from sigcapture.evaluation.trials import Truth, truth_of
from sigcapture.matching.models import Model
from sigcapture.model.arrays import Ints
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signature import Signature
from sigcapture.study.reader import Study


def fit_studies(studies: Sequence[Study], progress: Progress = no_progress) -> Model:
    """As ``fit``. The model also lists its signers, so that no report can flatter it unawares."""
    holdings = [(study, holding) for study in studies for holding in holdings_of(study)]

    def signers() -> Iterator[SignerSamples]:
        for done, (study, holding) in enumerate(holdings):
            progress(done, len(holdings))
            yield samples_of(study, holding)

    model = fit(signers())
    marks = {
        mark
        for study, holding in holdings
        for mark in marks_of(study, [holding.signer.id])[holding.signer.id]
    }
    provenance = {
        "made_by": f"sigcapture {sigcapture.__version__}",
        "corpora": sorted({corpus_of(holding.signer) or study.name for study, holding in holdings}),
        **model.provenance,
        "signers": sorted(marks),
    }
    return replace(model, provenance=provenance)


def samples_of(study: Study, holding: Holding) -> SignerSamples:
    def load(rows: Ints) -> list[Signature]:
        return [take.signature for take in study.load(holding.takes[rows])]

    truth = truth_of(holding.signer.id, holding.takes[holding.forgeries])
    skilled = holding.forgeries[truth == Truth.SKILLED]
    return SignerSamples(person_of(holding.signer), list(map(load, holding.visits)), load(skilled))
