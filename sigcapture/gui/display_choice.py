"""Where the signer's screen opens. The operator chooses once, for visits and practice alike."""

from PySide6.QtGui import QGuiApplication, QScreen, QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from sigcapture.gui.keys import as_on_the_keyboard, leave_keys
from sigcapture.gui.screen_layout import on_displays_changed
from sigcapture.gui.signing_display import preferred_screen, remember_screen
from sigcapture.gui.widgets import choice, label, row


class DisplayChoice(QWidget):
    """With one display there is no choice, and it says how to get that display back."""

    def __init__(self) -> None:
        super().__init__()
        self.displays = choice(self.tr("The signer's display"))
        self.displays.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        hint = self.tr("{keys} leaves the signer's screen.")
        self._hint = label(hint.format(keys=as_on_the_keyboard(leave_keys())), "muted")
        self.setLayout(row(self._hint, self.displays))
        self.displays.activated.connect(self._remember)
        on_displays_changed(self._offer)
        self._offer()

    def chosen(self) -> QScreen:
        named = (s for s in QGuiApplication.screens() if s.name() == self.displays.currentData())
        return next(named, self.screen())

    def showEvent(self, event: QShowEvent) -> None:
        self._offer()

    def _offer(self) -> None:
        """Until the operator chooses: where the tablet is calibrated, or else away from them."""
        screens = QGuiApplication.screens()
        self.displays.clear()
        for name in (screen.name() for screen in screens):
            self.displays.addItem(self.tr("Sign on {name}").format(name=name), name)
        others = (screen for screen in screens if screen != self.screen())
        if best := preferred_screen() or next(others, None):
            self.displays.setCurrentIndex(screens.index(best))
        self.displays.setVisible(len(screens) > 1)
        self._hint.setVisible(len(screens) == 1)

    def _remember(self) -> None:
        remember_screen(self.chosen())
