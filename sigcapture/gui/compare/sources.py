"""Where a compared signature comes from: a file, or a take of the open study."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from PySide6.QtCore import QCoreApplication

from sigcapture.formats import read_recording
from sigcapture.formats.recording import Notices
from sigcapture.gui.words import kind_name, reason_text
from sigcapture.matching.models import Model
from sigcapture.matching.verifier import refusal
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature
from sigcapture.study.reader import Study

Source: TypeAlias = Path | np.void
"""A file, or a row of the study's index."""


class Case(NamedTuple):
    """What another page hands to Compare."""

    questioned: Source
    references: Sequence[Source]
    matcher: str = "default"
    model: Model | None = None


class Loaded(NamedTuple):
    questioned: Signature
    references: list[Signature]
    notices: list[str]
    """What their files left open."""


def key_of(source: Source) -> str:
    return str(source) if isinstance(source, Path) else source["id"].decode()


def name_of(source: Source, with_visit: bool = True) -> str:
    if isinstance(source, Path):
        return source.name
    place = ".".join(str(source[column]) for column in ("step", "number") if source[column])
    # Tries have no number, so their step alone would not tell them apart.
    which = place if source["number"] else source["id"].decode()[:6]
    name = f"{kind_name(source['kind'].decode())} {which}"
    if source["number"] and source["author"] not in (b"", source["owner"]):
        # Each forger counts from 1.
        by = QCoreApplication.translate("compare", "{name} by {id:.5}")
        name = by.format(name=name, id=source["author"].decode())
    words = QCoreApplication.translate("compare", "{name}, visit {visit}")
    return (
        words.format(name=name, visit=source["visit"]) if with_visit and source["visit"] else name
    )


def full_name_of(study: Study | None, source: Source, with_visit: bool = True) -> str:
    if isinstance(source, Path) or study is None:
        return name_of(source)
    return f"{name_of(source, with_visit)} · {study.label(source['owner'].decode())}"


def load_case(study: Study | None, case: Case) -> Loaded:
    """A complaint names its source."""
    signatures: list[Signature] = []
    notices = Notices()
    for source in (case.questioned, *case.references):
        if isinstance(source, Path):
            recording = read_recording(source)
            signature = recording.signature
            notices.add(source.name, recording.notices)
        else:
            assert study is not None
            signature = study.load([source])[0].signature
        try:
            if (reason := refusal(signature)) and signatures:
                words = QCoreApplication.translate("compare", "cannot be a reference. {reason}")
                raise InputError(words.format(reason=reason_text(reason)))
        except InputError as error:
            raise InputError(f"{full_name_of(study, source)}: {error}") from error
        signatures.append(signature)
    return Loaded(signatures[0], signatures[1:], notices.lines())
