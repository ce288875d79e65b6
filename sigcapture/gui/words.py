"""The model's codes in the user's language."""

from PySide6.QtCore import QCoreApplication

from sigcapture.matching.verdict import Reason
from sigcapture.matching.wording import explain
from sigcapture.model.device import Input, Unit
from sigcapture.model.signer import Signer
from sigcapture.model.take import Kind, Level

_LONGEST_NAME = 32


def person_name(signer: Signer) -> str:
    """For the operator's eyes only."""
    name = signer.details.get("name", "")
    shown = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    return f"{shown} ({signer.id})" if name else signer.id


def kind_name(kind: str) -> str:
    return {
        Kind.GENUINE: QCoreApplication.translate("words", "Genuine"),
        Kind.FORGERY: QCoreApplication.translate("words", "Forgery"),
        Kind.PRACTICE: QCoreApplication.translate("words", "Practice"),
    }[Kind(kind)]


def level_name(level: str) -> str:
    return {
        Level.RANDOM: QCoreApplication.translate("words", "Random"),
        Level.BLIND: QCoreApplication.translate("words", "Blind"),
        Level.STATIC_TRAINED: QCoreApplication.translate("words", "Static trained"),
        Level.STATIC_BLUEPRINT: QCoreApplication.translate("words", "Static blueprint"),
        Level.DYNAMIC_TRAINED: QCoreApplication.translate("words", "Dynamic trained"),
        Level.DYNAMIC_BLUEPRINT: QCoreApplication.translate("words", "Dynamic blueprint"),
        Level.REGAINED: QCoreApplication.translate("words", "Regained"),
    }[Level(level)]


def reason_text(reason: Reason) -> str:
    return explain(reason, lambda template: QCoreApplication.translate("reasons", template))


def input_name(source: Input) -> str:
    return {
        Input.PEN: QCoreApplication.translate("words", "pen"),
        Input.MOUSE: QCoreApplication.translate("words", "mouse"),
        Input.FINGER: QCoreApplication.translate("words", "finger"),
        Input.UNKNOWN: "",
    }[source]


def speed_unit_name(unit: Unit) -> str:
    return QCoreApplication.translate("words", "units/s") if unit == Unit.DEVICE else f"{unit}/s"


def unit_name(unit: Unit) -> str:
    return {
        Unit.MILLIMETRE: QCoreApplication.translate("words", "mm"),
        Unit.PIXEL: QCoreApplication.translate("words", "pixels"),
        Unit.DEVICE: QCoreApplication.translate("words", "device units"),
    }[unit]
