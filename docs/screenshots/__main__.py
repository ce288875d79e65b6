"""Remakes every picture in the manual. Each script gets a process, and so a window, of its own."""

import subprocess
import sys
from pathlib import Path

for script in sorted(Path(__file__).parent.glob("[a-z]*.py")):
    if script.stem != "stage":
        subprocess.run([sys.executable, "-m", f"docs.screenshots.{script.stem}"], check=True)
