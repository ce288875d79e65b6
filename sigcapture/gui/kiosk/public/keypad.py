"""Who are you: an id from the keypad, a keyboard, or a badge reader that acts as one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLocale, QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QStackedWidget, QWidget

from sigcapture.gui.language import speak
from sigcapture.gui.theme import GAP, MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, row
from sigcapture.kiosk.members import LONGEST_ID, plain_id
from sigcapture.model.languages import LANGUAGES

_WIDTH, _KEY_HEIGHT = 440, 66
_DIGITS = ("123", "456", "789", " 0 ")
_LETTERS = ("ABCDEFG", "HIJKLMN", "OPQRSTU", " VWXYZ ")


class IdScreen(QWidget):
    entered = Signal(str)
    staff_wanted = Signal()
    used = Signal()
    """Somebody typed, or pressed a button that types nothing."""

    def __init__(self) -> None:
        super().__init__()
        # Room for what a badge reader frames the id with.
        self.field = QLineEdit(maxLength=2 * LONGEST_ID)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.field.setStyleSheet("font-size: 32px; padding: 8px; border-radius: 12px")
        self.field.returnPressed.connect(self._enter)
        self._keys = QStackedWidget()
        for rows in (_DIGITS, _LETTERS):
            self._keys.addWidget(self._keypad(rows))
        self._switch = _Key("ABC", self._switch_keys)
        self._next = Button("", self._enter, "large-primary")
        self._next.setEnabled(False)
        self.field.textChanged.connect(lambda text: self._next.setEnabled(bool(plain_id(text))))
        self.heading = label(role="instruction", wrap=True)
        self.heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._delete = _Key("", self.field.backspace)
        last = row((self._switch, 1), (self._delete, 1))
        middle = QWidget()
        middle.setFixedWidth(_WIDTH)
        middle.setLayout(column(self.field, self._keys, last, self._next))
        self._staff = Button("", self.staff_wanted.emit, "quiet")
        # The signer chooses: a language that followed from the id would show that the id exists.
        self.languages = {
            code: Button(name, partial(self.speak, code), "medium")
            for code, name in LANGUAGES.items()
        }
        for button in self.languages.values():
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.field.textEdited.connect(self.used)
        for button in (self._switch, *self.languages.values()):
            button.clicked.connect(self.used)
        bottom = row(*self.languages.values(), STRETCH, self._staff)
        items = STRETCH, self.heading, row(STRETCH, middle, STRETCH), STRETCH, bottom
        self.setLayout(column(*items, gap=WIDE, margin=MARGIN))
        self.setFocusProxy(self.field)
        self.speak("")

    def speak(self, language: str) -> None:
        """For this screen and those that follow. Without a language, the computer's own."""
        language = language or QLocale().name().partition("_")[0]
        speak(language)
        for code, button in self.languages.items():
            button.setChecked(code == (language if language in LANGUAGES else "en"))
        self.heading.setText(self.tr("Enter your id, or scan your badge."))
        self.field.setAccessibleName(self.tr("Your id"))
        self._next.show_as(self.tr("Next"))
        self._delete.show_as(self.tr("Delete"))
        self._staff.show_as(self.tr("Staff"))
        self.field.setFocus()

    def reset(self) -> None:
        # Unlike clear(), this also leaves nothing to undo.
        self.field.setText("")
        if self._keys.currentIndex():
            self._switch_keys()

    def _keypad(self, rows: tuple[str, ...]) -> QWidget:
        keypad = QWidget()
        grid = QGridLayout(keypad)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(GAP)
        for down, keys in enumerate(rows):
            for across, key in enumerate(keys):
                if key.strip():
                    grid.addWidget(_Key(key, partial(self.field.insert, key)), down, across)
        return keypad

    def _switch_keys(self) -> None:
        self._keys.setCurrentIndex(1 - self._keys.currentIndex())
        self._switch.show_as("123" if self._keys.currentIndex() else "ABC")

    def _enter(self) -> None:
        if typed := plain_id(self.field.text()):
            self.reset()
            self.entered.emit(typed)


class _Key(Button):
    """Large, and lower only on a display that is too low for that."""

    def __init__(self, text: str, action: Callable[[], object]) -> None:
        super().__init__(text, action, "large")
        self.setStyleSheet("min-width: 20px; min-height: 24px")
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Maximum)
        # The field keeps the keyboard, so a badge can be scanned at any moment.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), _KEY_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return super().sizeHint()
