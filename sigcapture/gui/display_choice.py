"""Where the signer's screen opens. The operator chooses once, for visits and practice alike."""

from PySide6.QtGui import QGuiApplication, QScreen, QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from sigcapture.capture.profiles import current_profile
from sigcapture.gui.screen_layout import calibrated_screen, on_displays_changed
from sigcapture.gui.signer.window import LEAVE_KEYS
from sigcapture.gui.widgets import choice, label, row
from sigcapture.gui.workspace import Workspace


class DisplayChoice(QWidget):
    """With one display there is no choice, and it says how to get that display back."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.displays = choice(self.tr("The signer's display"))
        self.displays.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        hint = self.tr("{keys} leaves the signer's screen.").format(keys=LEAVE_KEYS)
        self._hint = label(hint, "muted")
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
        liked = [s for s in screens if s.name() == self._workspace.signers_display]
        others = [s for s in screens if s != self.screen()]
        if best := next(
            filter(None, [*liked, calibrated_screen(current_profile()), *others]), None
        ):
            self.displays.setCurrentIndex(screens.index(best))
        self.displays.setVisible(len(screens) > 1)
        self._hint.setVisible(len(screens) == 1)

    def _remember(self) -> None:
        self._workspace.signers_display = self.displays.currentData()
