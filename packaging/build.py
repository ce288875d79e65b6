"""Builds the one-folder application for this system, and its archive, in ``dist/``.

Run it in a fresh environment, after an ordinary (not editable) ``pip install ".[package]"``.
"""

import ast
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import licences
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import sigcapture

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build" / "frozen", HERE.parent / "dist"
ICON = HERE.parent / "resources" / "icons" / "sigcapture.svg"
NOTICES = "THIRD-PARTY-LICENCES.txt"


def main() -> None:
    BUILD.mkdir(parents=True, exist_ok=True)
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={DIST}"]
    subprocess.run(
        [sys.executable, "-P", "-m", "PyInstaller", *options, str(HERE / "sigcapture.spec")],
        env=os.environ | {"SIGCAPTURE_ICON": str(icon_picture())},
        check=True,
    )
    folder = DIST / "sigcapture"
    (folder / NOTICES).write_bytes(licences.notices(bundled_files()))
    name = DIST / f"sigcapture-{sigcapture.__version__}-{sys.platform}-{platform.machine()}"
    if sys.platform == "darwin":
        # A zip file would lose the links inside the bundle.
        (image := DIST / "image").mkdir(exist_ok=True)
        shutil.move(DIST / "sigcapture.app", image)
        shutil.copy(folder / NOTICES, image)
        making = ["hdiutil", "create", "-ov", "-volname", "sigcapture", "-srcfolder", str(image)]
        subprocess.run([*making, f"{name}.dmg"], check=True)
        shutil.rmtree(image)
        return
    if sys.platform == "linux":
        shutil.copy(ICON, folder)
        shutil.copy(HERE / "sigcapture.desktop", folder)
    kind = "zip" if sys.platform == "win32" else "gztar"
    print(shutil.make_archive(str(name), kind, DIST, folder.name))


def icon_picture() -> Path:
    """PyInstaller turns it into each system's own format."""
    picture = QImage(512, 512, QImage.Format.Format_ARGB32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    picture.save(str(path := BUILD / "sigcapture.png"))
    return path


def bundled_files() -> Iterator[Path]:
    """From PyInstaller's tables of contents, whose entries are (name, source, kind)."""
    for table in ("PYZ-00.toc", "COLLECT-00.toc"):
        entries = ast.literal_eval((BUILD / "sigcapture" / table).read_text(encoding="utf-8"))[-1]
        yield from (Path(source) for _, source, _ in entries if source)


if __name__ == "__main__":
    main()
