"""A study of synthetic signers, for looking around without a tablet or a corpus."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from sigcapture.model.errors import InputError
from sigcapture.model.folders import data_folder
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signer import Alias, new_signer_id
from sigcapture.model.take import Kind, Level, Take
from sigcapture.study.protocols import current_version
from sigcapture.study.reader import Study, holds_a_study
from sigcapture.study.writer import StudyWriter, added_event

CORPUS = "Synthetic"
SIGNERS = 12
_PER_VISIT = 10
_LEVELS = (
    *[Level.DYNAMIC_TRAINED] * 8,
    *[Level.DYNAMIC_BLUEPRINT] * 4,
    *[Level.STATIC_TRAINED] * 3,
    *[Level.STATIC_BLUEPRINT] * 2,
    *[Level.BLIND] * 2,
    Level.REGAINED,
)


def ensure_demo(folder: Path | None = None, progress: Progress = no_progress) -> Path:
    """Writes the demo study, unless it is there already. What a user did in it is kept."""
    folder = folder or data_folder() / "Demo study"
    if holds_a_study(folder):
        found = Study(folder)
        is_demo = [any(alias.corpus == CORPUS for alias in s.aliases) for s in found.signers]
        has_protocol = current_version(found) is not None
        if any(is_demo) and has_protocol:
            return folder
        if has_protocol or not all(is_demo):
            raise InputError(f"{folder}: holds a real study; give the demo a folder of its own")
    from sigcapture.exchange.demo_participants import add_synthetic_participants

    with StudyWriter(folder, create=True) as study:
        add_synthetic_signers(study, SIGNERS, progress=progress, levels=_LEVELS)
        # Last, since the protocol that comes with them marks the demo as written.
        add_synthetic_participants(study, first_seed=SIGNERS + 1)
    return folder


def add_synthetic_signers(
    study: StudyWriter,
    count: int,
    forgeries: int = 20,
    progress: Progress = no_progress,
    levels: Sequence[Level] = (Level.DYNAMIC_TRAINED,),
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
            for number, level in enumerate(islice(cycle(levels), forgeries), len(takes) + 1):
                forgery = signer.forge(number, level)
                takes.append(Take(forgery, owner, Kind.FORGERY, level=level, number=number))
            study.append(owner, takes, [added_event(alias)])
