"""Which display people sign on. One choice is remembered, for every kind of pad."""

from PySide6.QtGui import QCursor, QGuiApplication, QScreen

from sigcapture.capture.profiles import current_profile
from sigcapture.gui.screen_layout import calibrated_screen
from sigcapture.gui.settings import settings
from sigcapture.model.errors import InputError

_KEY = "signing_display"


def preferred_screen() -> QScreen | None:
    """The one that was chosen, if it is plugged in; else where the tablet in use is calibrated."""
    name = settings().value(_KEY)
    chosen = (screen for screen in QGuiApplication.screens() if screen.name() == name)
    return next(chosen, None) or calibrated_screen(current_profile())


def signing_screen() -> QScreen:
    """Failing a preference, where the pointer is. Wayland does not tell that."""
    return (
        preferred_screen()
        or QGuiApplication.screenAt(QCursor.pos())
        or QGuiApplication.primaryScreen()
    )


def remember_screen(screen: QScreen) -> None:
    # The only display is no choice, and must not displace one that is unplugged for now.
    if len(QGuiApplication.screens()) > 1:
        settings().setValue(_KEY, screen.name())


def choose_screen(wanted: str | None) -> QScreen:
    """By its name or its number, as typed after ``--display``; or without one, as remembered."""
    if wanted is None:
        return signing_screen()
    numbered = {str(number): one for number, one in enumerate(QGuiApplication.screens(), start=1)}
    named = {one.name().casefold(): one for one in numbered.values() if one.name()}
    if (screen := (named | numbered).get(wanted.strip().casefold())) is None:
        offered = ", ".join(f"{number} ({one.name()})" for number, one in numbered.items())
        raise InputError(f"there is no display {wanted!r}; the displays are {offered}")
    remember_screen(screen)
    return screen


def choose_next_screen(after: QScreen | None) -> QScreen:
    """Names mean little to whoever is looking at the displays, so they try each in turn."""
    screens = QGuiApplication.screens()
    screen = screens[(screens.index(after) + 1) % len(screens) if after in screens else 0]
    remember_screen(screen)
    return screen
