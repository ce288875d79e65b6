import json
import re
from pathlib import Path

from tests.kiosk.rig import BEN

MANUAL = (Path(__file__).parents[2] / "docs" / "kiosk.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_result_line_is_as_shown(rig):
    assert rig.sign().plain() == json.loads(example("json"))


def test_the_list_of_signers_imports(rig, tmp_path):
    (path := tmp_path / "signers.csv").write_text(example("csv"), "utf-8")
    assert rig.office.import_members(path) == (0, 2)
    assert (rig.store.member(BEN.id).suspended, rig.store.member(BEN.id).language) == (True, "tr")
