"""Switches the signer's and the kiosk's screens to one person's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QCoreApplication, QTranslator

from sigcapture.gui.theme import RESOURCES
from sigcapture.model.languages import LANGUAGES


def speak(language: str) -> None:
    """For text that is set from now on. "es-MX" gets Spanish; one that we lack, English."""
    translator = _translator()
    QCoreApplication.removeTranslator(translator)
    if translator.load(language.partition("-")[0] + ".qm", str(RESOURCES / "translations")):
        QCoreApplication.installTranslator(translator)


@contextmanager
def for_the_operator() -> Iterator[None]:
    """Text that is set meanwhile is in English, also if the signer's screen has the same."""
    was_spoken = QCoreApplication.removeTranslator(_translator())
    try:
        yield
    finally:
        if was_spoken:
            QCoreApplication.installTranslator(_translator())


def language_name(code: str) -> str:
    """For the operator, who should know where the words came from."""
    if code == "en" or code not in LANGUAGES:
        return LANGUAGES.get(code, code)
    marked = QCoreApplication.translate("language", "{name} (model-translated)")
    return marked.format(name=LANGUAGES[code])


@cache
def _translator() -> QTranslator:
    return QTranslator()
