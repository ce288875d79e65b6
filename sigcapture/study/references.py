"""Which of a target's signatures forgers are shown."""

import numpy as np

from sigcapture.matching.usability import unusable_reason
from sigcapture.model.errors import InputError
from sigcapture.model.event import EventKind
from sigcapture.model.take import Take
from sigcapture.study.agreement import atypical_ones
from sigcapture.study.doubts import Doubt
from sigcapture.study.review import first_genuine, in_disagreement
from sigcapture.study.writer import StudyWriter

MOST_REFERENCES = 10


def references_of(study: StudyWriter, target: str, is_trusted: bool = False) -> list[Take]:
    """The one that every forger sees, then others of the same visit.

    The first choice is noted in the target's file, so that later takes cannot change it. It only
    gives way if it is doubted, discarded or relabelled. Unless the target ``is_trusted``, their
    takes are compared first, since any that were imported or merged in never have been, and the
    least typical are passed over.
    """
    with study.writing():
        dossier = study.dossier(target)
        chosen = [event.subject for event in dossier.events_of(EventKind.REFERENCE)]
        in_order = np.sort(dossier.genuine, order=["visit", "step", "number", "recorded_at"])
        sound = dossier.sound_genuine - dossier.doubts.keys()
        if not is_trusted:
            judged = first_genuine(study, target)
            odd = in_disagreement(dossier, judged)
            sound = sound - {id_ for id_, doubt in odd.items() if doubt == Doubt.UNLIKE} or sound
            alike = [t for t in judged if t.id in sound and t.visit == judged[0].visit]
            sound -= atypical_ones(alike) - set(chosen)
        rows = {id_: row for row in in_order if (id_ := row["id"].decode()) in sound}
        ids = list(dict.fromkeys([*(id_ for id_ in chosen if id_ in rows), *rows]))
        takes = study.load(rows[id_] for id_ in ids[:MOST_REFERENCES])
        takes = [take for take in takes if not unusable_reason(take.signature)] or takes
        if not takes:
            raise InputError(f"{dossier.signer.label} has no undoubted signature to imitate")
        if takes[0].id not in chosen:
            event = dossier.next_event(EventKind.REFERENCE, takes[0].id, {})
            study.append(dossier.id, events=[event])
        return [take for take in takes if take.visit == takes[0].visit]
