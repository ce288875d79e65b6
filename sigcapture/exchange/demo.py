"""A study of synthetic signers, for looking around without a tablet or a corpus."""

from pathlib import Path

from sigcapture.model.errors import InputError
from sigcapture.model.folders import data_folder
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signer import Alias, new_signer_id
from sigcapture.model.take import Kind, Level, Take
from sigcapture.study.reader import Study, holds_a_study
from sigcapture.study.writer import StudyWriter, added_event

CORPUS = "Synthetic"
SIGNERS = 12
_PER_VISIT = 10


def ensure_demo(folder: Path | None = None, progress: Progress = no_progress) -> Path:
    """Writes the demo study, unless it is there already."""
    folder = folder or data_folder() / "Demo study"
    if holds_a_study(folder):
        signers = Study(folder).signers
        demo = [s for s in signers if any(alias.corpus == CORPUS for alias in s.aliases)]
        if len(demo) >= SIGNERS:
            return folder
        if len(demo) < len(signers):
            raise InputError(f"{folder}: holds a real study; give the demo a folder of its own")
    with StudyWriter(folder, create=True) as study:
        add_synthetic_signers(study, SIGNERS, progress=progress)
    return folder


def add_synthetic_signers(
    study: StudyWriter, count: int, forgeries: int = 20, progress: Progress = no_progress
) -> None:
    """Each has two visits of ten signatures, numbered as in SVC2004. Adds none twice."""
    from sigcapture.synthesis.signers import SyntheticSigner

    present = {alias for signer in study.signers for alias in signer.aliases}
    with study.in_bulk():
        for seed in range(1, count + 1):
            progress(seed - 1, count)
            if (alias := Alias(CORPUS, str(seed))) in present:
                continue
            signer, owner = SyntheticSigner(seed), new_signer_id()
            takes = []
            for number in range(1, 2 * _PER_VISIT + 1):
                visit = 1 if number <= _PER_VISIT else 2
                takes.append(Take(signer.sign(number, visit), owner, visit=visit, number=number))
            for number in range(len(takes) + 1, len(takes) + forgeries + 1):
                forgery, level = signer.forge(number), Level.DYNAMIC_TRAINED
                takes.append(Take(forgery, owner, Kind.FORGERY, level=level, number=number))
            study.append(owner, takes, [added_event(alias)])
