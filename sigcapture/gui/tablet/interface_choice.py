"""Says through what the pen is read, and on Windows lets the tablet in use choose Wintab."""

from PySide6.QtWidgets import QWidget

from sigcapture.gui.notice import Notice
from sigcapture.gui.platform.pen_interface import Fallback, pen_interface
from sigcapture.gui.tablet.book import ProfileBook
from sigcapture.gui.theme import WIDE
from sigcapture.gui.widgets import label, plain_tip, row, tick_box


class InterfaceChoice(QWidget):
    def __init__(self, book: ProfileBook) -> None:
        super().__init__()
        self._book = book
        self.status, self.wintab = label(role="muted"), tick_box(self.tr("Use Wintab"))
        self.notice = Notice()
        """For the page to place, since it needs the width."""
        self.setLayout(row(self.status, self.wintab, gap=WIDE))
        self.wintab.setVisible(pen_interface.has_choice)
        self.wintab.clicked.connect(self._choose)
        book.changed.connect(self._follow)

    def refresh(self) -> None:
        self.status.setText(
            self.tr("The pen is read through {name}.").format(name=pen_interface.name)
        )
        if (fallback := pen_interface.fallback) is None:
            self.notice.hide()
        elif (words := self._why(fallback)) != self.notice.text():
            self.notice.say(words, "warning")

    def _choose(self, wanted: bool) -> None:
        self._book.keep(self._book.profiles.choosing_wintab(wanted))

    def _follow(self) -> None:
        profiles = self._book.profiles
        self.wintab.setEnabled(profiles.current is not None)
        self.wintab.setChecked(profiles.wants_wintab)
        benefit = self.tr(
            "The maker's driver then gives finer pressure and each sample's own time."
        )
        tip = benefit if profiles.current else self.tr("Name the tablet first.")
        self.wintab.setToolTip(plain_tip(tip))
        pen_interface.want_wintab(profiles.wants_wintab)
        self.refresh()

    def _why(self, fallback: Fallback) -> str:
        return {
            Fallback.OUT_OF_REACH: self.tr(
                "This version of Qt cannot be switched to Wintab, so Windows Ink is used."
            ),
            Fallback.NO_DRIVER: self.tr(
                "No driver offers Wintab, so Windows Ink is used. Plug the tablet in, install its "
                "maker's driver, and start sigcapture again."
            ),
            Fallback.CRASHED: self.tr(
                "sigcapture stopped while the Wintab driver was loading, so Windows Ink is used. "
                "To try again, turn “Use Wintab” off and on."
            ),
            Fallback.SILENT: self.tr(
                "Wintab sends nothing for this pen, so Windows Ink is used. Try turning off “Use "
                "Windows Ink” in the tablet's own settings."
            ),
        }[fallback]
