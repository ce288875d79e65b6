"""The licences of everything that a frozen application holds."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT_NOTE = b"""Qt and PySide6 are used under the GNU Lesser General Public License, version 3.
They are separate libraries in _internal/PySide6, which you may replace with your own builds.
Their source is at https://code.qt.io, and the licence at https://www.gnu.org/licenses/lgpl-3.0.txt
"""


def notices(bundled: Iterable[Path]) -> bytes:
    """For the files that went into the application, by the paths that they were taken from."""
    bundled = {path.resolve() for path in bundled}
    sections = [("Qt", _QT_NOTE), *_python(), *_distributions(bundled), *_system(bundled)]
    rule = "=" * 78
    return b"".join(
        f"{rule}\n{title}\n{rule}\n".encode() + text + b"\n\n" for title, text in sections
    )


def _python() -> Iterator[tuple[str, bytes]]:
    base = Path(sys.base_prefix)
    for path in [*base.glob("LICENSE.txt"), *base.glob("lib/python3*/LICENSE.txt")][:1]:
        yield f"Python {sys.version.split()[0]}", path.read_bytes()


def _distributions(bundled: set[Path]) -> Iterator[tuple[str, bytes]]:
    for each in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        paths = [Path(str(file.locate())).resolve() for file in each.files or ()]
        # PyInstaller's loader is in every program that it makes.
        if each.name != "sigcapture" and (each.name == "pyinstaller" or bundled & set(paths)):
            texts = [
                path.read_bytes()
                for path in paths
                if _LICENCE_FILE.search(path.name) and path.suffix not in (".py", ".pyc")
            ]
            stated = each.metadata.get_all("License-Expression") or each.metadata.get_all("License")
            said = "\n".join(stated or ["Not stated."]).encode()
            yield f"{each.name} {each.version}", b"\n".join(texts) or said


def _system(bundled: set[Path]) -> Iterator[tuple[str, bytes]]:
    """Libraries taken from a Debian or Ubuntu build machine."""
    libraries = [f"*/{path.name}" for path in bundled if path.is_relative_to("/usr/lib")]
    if libraries and shutil.which("dpkg-query"):
        found = subprocess.run(["dpkg-query", "-S", *libraries], capture_output=True, text=True)
        for package in sorted({line.split(":")[0] for line in found.stdout.splitlines()}):
            if (path := Path("/usr/share/doc", package, "copyright")).exists():
                yield package, path.read_bytes()
        # Those files refer to these instead of repeating them.
        for name in ("LGPL-2.1", "LGPL-3", "GPL-2", "GPL-3", "Apache-2.0"):
            yield name, Path("/usr/share/common-licenses", name).read_bytes()
