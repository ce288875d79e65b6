# PyInstaller's recipe for all three systems. Run it through packaging/build.py.
import os
import sys
from importlib.resources import files
from pathlib import Path

import sigcapture

package = Path(sigcapture.__file__).parent
icon = os.environ["SIGCAPTURE_ICON"]
# Commands, pages, matchers and formats are imported by name.
modules = [
    ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in package.rglob("*.py")
]
analysis = Analysis(
    [os.path.join(SPECPATH, "frozen_main.py")],
    hiddenimports=modules,
    datas=[(str(files("sigcapture.resources")), "sigcapture/resources")],
    excludes=["torch", "tkinter", "matplotlib", "PySide6.QtQml", "PySide6.QtQuick"],
    # numba keeps compiled code only for functions whose source it can find.
    module_collection_mode={"sigcapture": "pyz+py"},
)
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


if sys.platform == "linux":
    programs = [program("sigcapture", console=True)]
else:
    # A program there has either a console or none, so commands get one of their own.
    programs = [program("sigcapture", console=True), program("sigcapture-window", console=False)]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="sigcapture")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="sigcapture.app",
        icon=icon,
        version=sigcapture.__version__,
        info_plist={"CFBundleExecutable": "sigcapture-window", "LSBackgroundOnly": False},
    )
