import re
import stat
import sys
from dataclasses import fields
from pathlib import Path

import h5py
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sigcapture
from sigcapture.model.device import Calibration, Device
from sigcapture.model.errors import InputError, SaveError
from sigcapture.model.signature import CHANNELS, Raw, Signature
from sigcapture.model.take import Kind, Level, Take
from sigcapture.storage.single import save_signature
from sigcapture.study.reader import Study
from tests.samples import assert_same, squiggle

CALIBRATION = Calibration((0.1, 0, 1, 0, -0.12, 9), 0.3, "1920x1080")


@st.composite
def signatures(draw):
    rng, count = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(1, 50))
    x, y, arrival = rng.normal(size=(3, count)) * 100
    stamps = np.cumsum(rng.integers(0, 3, count)) * 16.0 if draw(st.booleans()) else None
    devices = st.builds(
        Device, st.text(), st.text(), st.booleans(), st.sampled_from([None, CALIBRATION])
    )
    return Signature(
        None if stamps is None else stamps / 1000,
        x,
        y,
        rng.random(count) < 0.8,
        stroke=np.cumsum(rng.random(count) < 0.1),
        **{name: rng.random(count) for name in draw(st.sets(st.sampled_from(CHANNELS)))},
        unit=draw(st.sampled_from(["mm", "px", "device"])),
        input=draw(st.sampled_from(["pen", "mouse", "finger", "unknown"])),
        device=draw(st.none() | devices),
        synthetic=draw(st.booleans()),
        raw=Raw(stamps, x * 3, y - 1, draw(st.text()), draw(st.sampled_from([None, arrival]))),
    )


@given(signatures())
def test_a_recording_comes_back_exactly(tmp_path_factory, signature):
    path = tmp_path_factory.mktemp("one") / "imza ğ.h5"
    save_signature(path, signature)
    assert_same(sigcapture.read(path), signature)


def test_a_recording_is_not_overwritten_unasked(tmp_path):
    save_signature(tmp_path / "a.h5", squiggle(1))
    with pytest.raises(SaveError, match="already exists"):
        save_signature(tmp_path / "a.h5", squiggle(2))
    assert_same(sigcapture.read(tmp_path / "a.h5"), squiggle(1))


def test_a_take_comes_back_with_all_its_facts(writer, owner):
    take = Take(
        squiggle(99),
        owner,
        Kind.FORGERY,
        writer.signers[1].id,
        Level.DYNAMIC_BLUEPRINT,
        visit=2,
        step=3,
        number=4,
        protocol="0123456789abcdef",
        station="desk",
        recorded_at=1.5e9,
        provenance={"plays": [1, 0.5], "file": "çağ.txt"},
    )
    assert writer.append(owner, [take, take]) == 1
    assert writer.append(owner, [take]) == 0
    found = Study(writer.path).takes(owner)[-1]
    assert_same(found.signature, take.signature)
    for field in fields(Take)[1:]:
        assert getattr(found, field.name) == getattr(take, field.name)


def test_a_signers_takes_continue_in_further_files(writer, owner):
    takes = [Take(squiggle(seed, count=9000), owner) for seed in range(100, 107)]
    writer.add_takes(takes[:5])
    writer.add_takes(takes[5:])
    names = {path.name for path in (writer.path / "signers").glob(f"{owner}*")}
    assert names == {f"{owner}.h5", f"{owner}.2.h5", f"{owner}.3.h5"}
    assert [take.id for take in Study(writer.path).takes(owner)[3:]] == [take.id for take in takes]


def test_a_reader_still_loads_its_takes_after_the_writer_replaced_the_file(writer, owner):
    reader = Study(writer.path)
    writer.add_takes([Take(squiggle(50), owner)])
    assert len(reader.takes(owner)) == 3


def test_an_id_never_becomes_a_path_unchecked(writer):
    with pytest.raises(InputError, match="no signer"):
        writer.add_takes([Take(squiggle(), "../x")])
    with pytest.raises(InputError, match="not a signer's id"):
        writer.append("../x", [Take(squiggle(), "../x")])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_everything_is_private_to_its_owner(writer):
    for path in (writer.path, *writer.path.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_plain_h5py_finds_units_and_checksums(owners_file):
    with h5py.File(owners_file) as file:
        assert file["points"].fletcher32
        assert b"degrees" in file["points"].attrs["units"]
        assert np.isnan(file["points"]["tilt_x"]).all()


def test_the_reader_in_the_docs(writer, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "storage.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(import h5py.*?|from pathlib.*?)```", page, re.DOTALL)[1]
    assert len(code.strip().splitlines()) <= 10
    monkeypatch.chdir(writer.path.parent)
    exec(code, names := {})
    assert len(capsys.readouterr().out.splitlines()) == 6
    last = writer.takes(max(signer.id for signer in writer.signers))[-1]
    assert np.array_equal(names["samples"]["x"], last.signature.x)
