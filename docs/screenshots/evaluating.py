"""The Evaluate and Compare pages, on the demo study's synthetic signers."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtTest import QTest

from sigcapture.gui.app import start_qt
from sigcapture.gui.theme import LIGHT, apply_theme
from sigcapture.gui.window import MainWindow

IMAGES = Path(__file__).parents[1] / "images"


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        QTest.qWait(20)
    QTest.qWait(200)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SIGCAPTURE_HOME=folder, QT_QPA_PLATFORM="offscreen")
        apply_theme(start_qt(), LIGHT)
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        window.workspace.open_demo()
        wait_until(lambda: window.workspace.study)
        page = window.show_page("evaluate")
        for name in ("baseline-dtw", "kholmatov", "protected"):
            page.options.matchers[name].setChecked(True)
        page.options.references.setValue(1)
        page.run()
        wait_until(lambda: page.evaluation)
        window.grab().save(str(IMAGES / "evaluate.png"))
        page = window.show_page("compare")
        for picker in (page.questioned, page.references):
            picker.origin.setCurrentText("Synthetic 2")
        page.questioned.entries.setCurrentRow(21)
        wait_until(lambda: page.view.examination)
        window.grab().save(str(IMAGES / "compare.png"))
        window.close()


if __name__ == "__main__":
    main()
