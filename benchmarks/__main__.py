"""Runs every timing benchmark, each in a process of its own, and prints figures beside budgets.

Each measures a small input and one about ten times the usual size. Those on real signatures need
``SIGCAPTURE_TEST_DATA``, and the DTW's needs the ``benchmarks`` extra.
"""

import subprocess
import sys

TIMED = (
    "capture",
    "launch",
    "studies",
    "verify",
    "dtw",
    "evaluate",
    "formats",
    "training",
    "lognormal",
    "synthesis",
    "kiosk",
)

failed = []
for name in sys.argv[1:] or TIMED:
    print(f"\n== {name}", flush=True)
    if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]):
        failed.append(name)
sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
