"""Several copies of one study, each at a station whose clock is wrong."""

import itertools
import shutil
import time
from contextlib import contextmanager
from dataclasses import replace

import pytest

from sigcapture.exchange.merge import merge
from sigcapture.study import dossier, participants, protocols
from sigcapture.study.answers import CHOICES
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter

HOUR = 3600
_serial = itertools.count()


@contextmanager
def at_station(path, skew=0, is_old=False):
    """With ``is_old``, its events say nothing of what it had seen, like those of 0.2.0."""
    real, event_after = time.time, dossier.event_after

    def as_of_old(*arguments):
        event = event_after(*arguments)
        return replace(event, seen=None, data={k: v for k, v in event.data.items() if k != "turn"})

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: real() + skew)
        for module in (dossier, participants, protocols) if is_old else ():
            patch.setattr(module, "event_after", as_of_old)
        with StudyWriter(path) as study:
            yield study


def merged(here, there):
    with StudyWriter(here) as study:
        assert merge(study, there).problems == []


def synced(source, target, name="{stem} (conflicted copy {n}).h5"):
    """What a sync service leaves in ``target`` if both have changed. Returns the copies."""
    copies = []
    for path in source.rglob("*.h5"):
        there = target / path.relative_to(source)
        if there.exists() and there.read_bytes() != path.read_bytes():
            copies.append(there := there.with_name(name.format(stem=path.stem, n=next(_serial))))
        shutil.copy(path, there)
    return copies


def choices(path, signer):
    consent = Study(path).dossier(signer).signer.consent
    return tuple(getattr(consent, name) for name in CHOICES)
