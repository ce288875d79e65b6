"""What the window remembers between launches."""

from pathlib import Path

from PySide6.QtCore import QSettings

from sigcapture.model.folders import settings_folder

_RECENT_KEPT = 5


def settings() -> QSettings:
    return QSettings(str(settings_folder() / "window.ini"), QSettings.Format.IniFormat)


def recent_studies() -> list[Path]:
    names = settings().value("recent", [], list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def remember_study(path: Path) -> None:
    recent = dict.fromkeys([path.resolve(), *recent_studies()])
    settings().setValue("recent", [str(each) for each in recent][:_RECENT_KEPT])
