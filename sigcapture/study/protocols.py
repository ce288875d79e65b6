"""Every version of the protocol that a study has run under."""

import hashlib
from functools import lru_cache
from typing import TYPE_CHECKING

from sigcapture.model.errors import InputError
from sigcapture.model.event import EventKind, event_after

# pydantic is slow to import, and a study of imported signatures has no protocol.
if TYPE_CHECKING:
    from sigcapture.study.protocol import Protocol
    from sigcapture.study.reader import Study
    from sigcapture.study.writer import StudyWriter


def set_protocol(study: "StudyWriter", protocol: "Protocol") -> str:
    """Visits that have begun keep the version that they began under. Returns the new version."""
    version, text = stored_form(protocol)
    if version != current_version(study) or clashed_settings(study):
        study.record(event_after(study.events, EventKind.PROTOCOL, version, {"toml": text}))
    return version


def stored_form(protocol: "Protocol") -> tuple[str, str]:
    """Its version and its TOML."""
    from sigcapture.study.protocol_file import protocol_text

    text = protocol_text(protocol)
    return hashlib.sha256(text.encode()).hexdigest()[:8], text


def clashed_settings(study: "Study") -> list[str]:
    """Those that two stations changed differently, until the protocol is next set."""
    events = study.events_of(EventKind.PROTOCOL)
    return events[-1].data.get("clashed", []) if events else []


def current_version(study: "Study") -> str | None:
    events = study.events_of(EventKind.PROTOCOL)
    return events[-1].subject if events else None


def protocol_versions(study: "Study") -> dict[str, "Protocol"]:
    return {e.subject: parsed(e.data["toml"]) for e in study.events_of(EventKind.PROTOCOL)}


def current_protocol(study: "Study") -> "Protocol | None":
    events = study.events_of(EventKind.PROTOCOL)
    return parsed(events[-1].data["toml"]) if events else None


def require_protocol(study: "Study") -> "Protocol":
    if (protocol := current_protocol(study)) is None:
        raise InputError(f"{study.path}: the study has no protocol yet; choose one first")
    return protocol


@lru_cache(256)
def parsed(text: str) -> "Protocol":
    from sigcapture.study.protocol_file import parse_protocol

    return parse_protocol(text)
