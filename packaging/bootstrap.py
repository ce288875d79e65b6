"""Set sigcapture up in ``.venv`` with nothing but Python, then open it or test it.

python packaging/bootstrap.py [ARGUMENTS]        open the application, or run a command
python packaging/bootstrap.py test [ARGUMENTS]   run the tests
python packaging/bootstrap.py develop            only install, with the test and lint tools
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import system_packages

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"


def install(extras: list[str]) -> None:
    """Skipped when nothing has changed, so that later launches need no network."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    version = hashlib.sha256(recipe).hexdigest()
    stamps = [ENVIRONMENT / f"installed-{part}" for part in ("application", *extras)]
    if all(stamp.exists() and stamp.read_text() == version for stamp in stamps):
        return
    print(f"Installing sigcapture in {ENVIRONMENT}", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    target = f".[{','.join(extras)}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, "-c", str(CONSTRAINTS), "-e", target], cwd=ROOT, check=True)
    for stamp in stamps:
        stamp.write_text(version)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script meets whatever Python is there
        sys.exit("sigcapture needs Python 3.11 or later.")
    task = arguments[0] if arguments else ""
    extras = {"test": ["test"], "develop": ["test", "lint"]}.get(task, [])
    system_packages.ensure(for_tests=bool(extras))
    try:
        install(extras)
    except subprocess.CalledProcessError:
        sys.exit("The installation failed; the lines above say why.")
    if task == "develop":
        return 0
    if task == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "sigcapture", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
