"""Names an arrangement of screens, since a calibration holds for one only."""

from PySide6.QtGui import QGuiApplication, QScreen


def screen_layout(in_use: QScreen) -> str:
    """Every screen's place, size and scaling, with a star on the one that is written on."""
    return "; ".join(
        sorted(
            _described(screen) + ("*" if screen == in_use else "")
            for screen in QGuiApplication.screens()
        )
    )


def _described(screen: QScreen) -> str:
    area = screen.geometry()
    return f"{area.width()}x{area.height()}{area.x():+}{area.y():+}@{screen.devicePixelRatio():g}"
