import re
import shlex
from pathlib import Path

from sigcapture import SyntheticSigner
from sigcapture.exchange.demo import add_synthetic_signers
from sigcapture.storage.single import save_signature
from sigcapture.study.writer import StudyWriter
from tests import commands


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "synthesis.md").read_text(encoding="utf-8")
    (shell,), (code,) = (re.findall(f"```{k}\n(.*?)```", manual, re.S) for k in ("sh", "python"))
    monkeypatch.chdir(tmp_path)
    save_signature(tmp_path / "signature.h5", SyntheticSigner(1).sign())
    with StudyWriter(tmp_path / "study", create=True) as study:
        add_synthetic_signers(study, 1, forgeries=2)
    for line in shell.splitlines():
        done = commands.sigcapture(*shlex.split(line)[1:])
        assert "synthetic" in done.stdout.lower(), done.stderr
    exec(code, {})
    assert capsys.readouterr().out.count("reject") == 3
