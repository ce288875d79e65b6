"""Brings ``resources/translations`` up to date with the text of the signer's and kiosk screens.

Run it, translate what is unfinished in the ``.ts`` files, and run it again. A folder may be named
to work in instead.
"""

import subprocess
import sys
from pathlib import Path

import PySide6

from sigcapture.model.languages import LANGUAGES

ROOT = Path(__file__).resolve().parent.parent
SOURCES = (
    "signer/*.py",
    "collect/run.py",
    "player/controls.py",
    "player/view.py",
    "kiosk/public/*.py",
    "kiosk/window.py",
)


def main(folder: Path) -> None:
    tools, gui = Path(PySide6.__file__).parent, ROOT / "sigcapture" / "gui"
    sources = sorted(str(path) for pattern in SOURCES for path in gui.glob(pattern))
    for language in LANGUAGES.keys() - {"en"}:
        catalogue = str(folder / f"{language}.ts")
        options = ["-silent", "-no-obsolete", "-locations", "none", "-target-language", language]
        subprocess.run([tools / "lupdate", *sources, *options, "-ts", catalogue], check=True)
        subprocess.run([tools / "lrelease", "-silent", catalogue], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "resources" / "translations")
