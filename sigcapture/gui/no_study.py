"""What a page that needs a study shows until one is open."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from sigcapture.gui.widgets import Button, empty_state
from sigcapture.gui.workspace import Workspace


def no_study(workspace: Workspace) -> QWidget:
    translate = QCoreApplication.translate
    return empty_state(
        translate("no_study", "No study is open"),
        translate("no_study", "Open one of yours, or look around a study of synthetic signers."),
        Button(translate("no_study", "Open a study…"), workspace.ask_to_open, "primary", "folder"),
        Button(translate("no_study", "New study…"), workspace.ask_to_create, "", "plus"),
        Button(translate("no_study", "Import…"), workspace.ask_to_import, "", "import"),
        Button(translate("no_study", "Explore the demo study"), workspace.open_demo, "", "demo"),
    )
