"""A button that swaps a matcher's shipped model for one from ``sigcapture fit``, and back."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal

from sigcapture.gui.dialogs import ask_for_file
from sigcapture.gui.tasks import in_background
from sigcapture.gui.widgets import Button
from sigcapture.matching import Model, load_matcher, load_model


class ModelChoice(Button):
    changed = Signal()

    def __init__(self, failed: Callable[[str], object]) -> None:
        super().__init__("", self._toggle)
        self._failed = failed
        self.use(None)

    def model_for(self, matcher: str) -> Model | None:
        return self.model if self.model and self.model.matcher == matcher else None

    def use(self, model: Model | None) -> None:
        self.model = model
        self.show_as(self.tr("Back to the shipped model") if model else self.tr("Own model…"))

    def open(self, path: Path) -> None:
        def load() -> Model:
            model = load_model(path)
            return load_matcher(model.matcher, model).model

        in_background(self, load, self._adopt, self._failed)

    def _toggle(self) -> None:
        if self.model:
            self._adopt(None)
        else:
            ask_for_file(self, self.tr("Open a model"), self.tr("Models (*.json)"), self.open)

    def _adopt(self, model: Model | None) -> None:
        self.use(model)
        self.changed.emit()
