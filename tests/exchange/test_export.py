import hashlib
import io
import json
import re
import shlex
import stat
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
from PIL import Image

from sigcapture.drawing import png, svg
from sigcapture.drawing.picture import PictureStyle
from sigcapture.exchange.backup import back_up
from sigcapture.exchange.exporting.release import Release
from sigcapture.exchange.exporting.writing import ExportRequest, export
from sigcapture.exchange.importing.adding import import_into
from sigcapture.exchange.importing.incoming import ImportRequest, Incoming
from sigcapture.formats.corpora import svc2004
from sigcapture.formats.delimited import csv
from sigcapture.formats.table import FORMATS
from sigcapture.model.device import Device
from sigcapture.model.errors import (
    CancelledError,
    ConsentError,
    InputError,
    LimitError,
    SaveError,
    StorageError,
)
from sigcapture.model.event import Event, EventKind
from sigcapture.model.signature import Raw, Signature
from sigcapture.model.signer import Alias
from sigcapture.model.take import Kind, Level, Take
from sigcapture.study.check import check
from sigcapture.study.consent import give_consent, withdraw
from sigcapture.study.curation import annotate, discard, relabel
from sigcapture.study.opening import open_study
from sigcapture.study.participants import join
from sigcapture.study.protocol_file import load_protocol
from sigcapture.study.protocols import set_protocol
from sigcapture.study.writer import StudyWriter
from tests.collecting import Clock, attend, enrol, genuine, new_study, protocol_of
from tests.commands import assert_refused, result_of, sigcapture
from tests.samples import assert_same, squiggle

DATE, DAY = 1_760_000_000, 86_400
WRITTEN = [name for name, each in FORMATS.items() if each.writes]


@pytest.fixture
def study(tmp_path):
    """Ann and Bo share, and Cy does not. Each has signed on two days and forged the next."""
    with StudyWriter(tmp_path / "study", create=True) as study:
        version = set_protocol(study, load_protocol("svc2004"))
        study.people = people = [study.add_signer() for _ in range(3)]
        for signer, name in zip(people, ("Ann Lee", "Bo Lee", "Cy Lee"), strict=True):
            study.append(signer, events=[Event(EventKind.DETAILS, data={"name": name})])
            give_consent(study, signer, recorded=True, shown_to_forgers=True, shared=name < "C")
        for n, signer in enumerate(people):

            def take(number, owner, kind, day, n=n, **more):
                made = squiggle([n, number], device=Device("Lee's desk", "PTH-660"), unit="mm")
                made = made.with_raw(Raw(made.t + DATE, made.x, made.y))
                facts = {"station": "Lee", "provenance": {"file": "Lee"}, "protocol": version}
                when = {"visit": 1 + day // 9, "recorded_at": DATE + (n + day) * DAY}
                return Take(made, owner, kind, people[n], **facts, **when, **more)

            takes = [take(1, signer, Kind.GENUINE, 0), take(2, signer, Kind.GENUINE, 9)]
            takes += [take(3, signer, Kind.GENUINE, 0), take(4, signer, Kind.PRACTICE, 0)]
            study.add_takes([*takes, take(5, people[n - 2], Kind.FORGERY, 9, level=Level.BLIND)])
            discard(study, signer, takes[2].id, "Lee slipped")
            annotate(study, signer, takes[0].id, "Lee is left-handed")
        yield study


def files_in(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.mark.parametrize("name", WRITTEN)
def test_a_release_holds_those_who_agreed_and_nothing_about_them(study, tmp_path, name):
    result = export(study, ExportRequest(out := tmp_path / "out", name))
    assert result.contents.kinds == {"genuine": 4, "forgery": 1}
    assert (result.release.left_out, result.release.by_unshared_forgers) == (study.people[2:], 1)
    files = files_in(out)
    secrets = ["Lee's", "Lee ", " Lee", '"Lee', "17600", study.id, *study.people]
    secrets += [take.decode() for take in study.index()["id"]]
    for file, content in files.items():
        assert not [each for each in secrets if each.encode() in file.encode() + content]
        assert sys.platform == "win32" or stat.S_IMODE((out / file).stat().st_mode) == 0o600
    manifest = files.pop("manifest.sha256").decode().splitlines()
    assert set(manifest) == {f"{hashlib.sha256(v).hexdigest()}  {k}" for k, v in files.items()}
    sheet = files["datasheet.md"].decode()
    for words in ("5 of them are synthetic", "PTH-660", "Visit 2, at least", "spell", "pressure"):
        assert words in sheet


@pytest.mark.parametrize(
    ("name", "out"),
    [(name, "out") for name in WRITTEN if FORMATS[name].reads]
    + [("csv", "a.csv"), ("tsv", "a.tsv"), ("hdf5", "a.h5"), ("susig", "a.zip")],
)
def test_a_release_comes_back_with_its_labels(study, tmp_path, name, out):
    export(study, ExportRequest(tmp_path / out, name))
    assert import_into(study, Incoming(ImportRequest([tmp_path / out]))).already_there == 5
    with StudyWriter(tmp_path / "back", create=True) as back:
        import_into(back, incoming := Incoming(ImportRequest([tmp_path / out])))
    takes = back.load(back.index())
    assert (incoming.findings.problems, incoming.findings.passed_over) == ([], [])
    found = sorted((take.kind, take.visit, take.provenance["day"], take.level) for take in takes)
    assert found == [
        ("forgery", 2, 9, "blind"),
        *[("genuine", 1, 0, None)] * 2,
        *[("genuine", 2, 9, None)] * 2,
    ]
    assert len({take.author for take in takes}) == len(back.signers) == 2
    assert all(take.signature.synthetic for take in takes)


def test_a_withdrawal_names_the_releases_that_it_affects(study, tmp_path):
    shared = export(study, ExportRequest(tmp_path / "a", "csv")).release
    private = export(study, ExportRequest(tmp_path / "b", "csv", False, True, True))
    assert private.contents.kinds == {"genuine": 6, "forgery": 3, "practice": 3}
    assert "Not for sharing" in (tmp_path / "b/datasheet.md").read_text()
    assert len(withdraw(study, study.people[2]).releases) == 1
    first, _ = withdraw(study, study.people[0]).releases
    assert (first.release, first.known_as) == (
        f"{shared.name} (a)",
        shared.known_as[study.people[0]],
    )
    assert import_into(study, Incoming(ImportRequest([tmp_path / "a"]))).withdrawn == 3


@pytest.mark.parametrize("choices", [{"corpus": "Other"}, {"names": "{writer}/*"}])
def test_a_release_is_known_again_under_any_name(study, tmp_path, choices):
    export(study, ExportRequest(tmp_path / "a", "svc"))
    withdraw(study, study.people[0])
    result = import_into(study, Incoming(ImportRequest([tmp_path / "a"], **choices)))
    assert (result.added, result.already_there, result.withdrawn) == (0, 2, 3)


@pytest.mark.parametrize(("name", "part"), [("svc", "00*"), ("susig", "*/*/*/*"), ("csv", "*/*")])
def test_part_of_a_release_keeps_its_labels_and_honours_a_withdrawal(study, tmp_path, name, part):
    export(study, ExportRequest(tmp_path / "a", name))
    sources = [*(tmp_path / "a").glob(part), *(tmp_path / "a").glob("*/FORGERY")]
    withdraw(study, study.people[0])
    result = import_into(study, Incoming(ImportRequest(sources)))
    assert (result.added, result.already_there, result.withdrawn) == (0, 2, 3)


def test_a_release_inside_another_does_not_hide_its_labels(study, tmp_path):
    for out in ("a", "a/0"):
        export(study, ExportRequest(tmp_path / out, "svc"))
    assert import_into(study, Incoming(ImportRequest([tmp_path / "a"]))).already_there == 10


def test_overwriting_spares_files_that_someone_elses_manifest_lists(study, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "mine.txt").write_text("Keep me")
    (out / "manifest.sha256").write_text("0  mine.txt\n")
    export(study, ExportRequest(out, "csv", overwrite=True))
    assert (out / "mine.txt").exists()


@pytest.mark.parametrize("is_unplugged", [False, True])
def test_what_a_killed_export_left_goes_when_the_study_is_opened(study, tmp_path, is_unplugged):
    study.close()
    program = (
        "import os, sys, pathlib\n"
        "from sigcapture.exchange.exporting.writing import *\n"
        "from sigcapture.study.writer import StudyWriter\n"
        "request = ExportRequest(pathlib.Path(sys.argv[2]), 'csv')\n"
        "export(StudyWriter(sys.argv[1]), request, lambda done, _: done == 3 and os._exit(9))"
    )
    subprocess.run([sys.executable, "-c", program, study.path, out := tmp_path / "out"])
    assert len(files_in(out)) == 3
    if is_unplugged:
        out.rename(tmp_path / "away")
        StudyWriter(study.path).close()
        (tmp_path / "away").rename(out)
    with StudyWriter(study.path) as again:
        assert list(out.iterdir()) == []
        export(again, ExportRequest(out, "csv"))
    assert {path.name for path in study.path.iterdir()} <= {"study.h5", "signers", "writer.lock"}


def test_a_relabel_does_not_get_round_a_forgers_refusal(study):
    cy = study.people[2].encode()
    index = study.index()
    (forgery,) = study.load(index[(index["author"] == cy) & (index["owner"] != cy)])
    for kind, author in ((Kind.GENUINE, forgery.owner), (Kind.FORGERY, forgery.author)):
        relabel(study, forgery.owner, forgery.id, kind)
        assert [t.author for t in study.takes(forgery.owner) if t.id == forgery.id] == [author]
        assert forgery.id.encode() not in Release(study).index["id"]
        assert Release(study).by_unshared_forgers == 1


def test_a_relabelled_forgery_of_oneself_is_practice_after_a_join(study):
    forgery = next(take for take in study.takes(study.people[0]) if take.kind == Kind.FORGERY)
    relabel(study, forgery.owner, forgery.id, Kind.FORGERY, Level.DYNAMIC_TRAINED)
    join(study, forgery.owner, forgery.author)
    assert [t.kind for t in study.takes(forgery.owner) if t.id == forgery.id] == [Kind.PRACTICE]


def test_nothing_is_exported_into_a_backup(study, tmp_path):
    back_up(study, tmp_path / "copy")
    with pytest.raises(InputError, match="backup"):
        export(study, ExportRequest(tmp_path / "copy" / "out", "csv"))


def test_the_flat_file_may_be_called_study_h5(study, tmp_path):
    export(study, ExportRequest(out := tmp_path / "study.h5", "hdf5"))
    assert len(open_study(out).index()) == 5
    with StudyWriter(tmp_path / "new" / "study.h5", create=True) as back:
        assert import_into(back, Incoming(ImportRequest([out]))).added == 5


def test_nothing_is_exported_if_nobody_agreed(study, tmp_path):
    for signer in study.people:
        give_consent(study, signer, recorded=True)
    with pytest.raises(ConsentError, match="--shareable"):
        export(study, ExportRequest(tmp_path / "out", "csv"))
    assert not (tmp_path / "out").exists()


def test_overwriting_is_asked_for_and_removes_only_the_earlier_export(study, tmp_path):
    export(study, request := ExportRequest(out := tmp_path / "out", "csv"))
    (out / "mine.txt").write_text("Keep me")
    (tmp_path / "outside").write_text("Keep me")
    with (out / "manifest.sha256").open("a") as manifest:
        manifest.write(f"0  ../outside\n0  {tmp_path / 'outside'}\n")
    before = files_in(out)
    with pytest.raises(SaveError, match="--overwrite"):
        export(study, request)
    assert files_in(out) == before
    export(study, replace(request, format="svc2004", overwrite=True))
    assert {path.suffix for path in out.iterdir()} == {".TXT", ".txt", ".json", ".md", ".sha256"}
    assert (tmp_path / "outside").exists()
    with pytest.raises(InputError, match="inside a study"):
        export(study, ExportRequest(study.path / "signers", "csv", overwrite=True))


@pytest.mark.parametrize("name", ["csv", "hdf5"])
def test_a_cancelled_export_leaves_nothing(study, tmp_path, name):
    def stop_at_the_third(done, total):
        if done == 2:
            raise CancelledError

    with pytest.raises(CancelledError):
        export(study, ExportRequest(tmp_path / "out", name), stop_at_the_third)
    assert not (tmp_path / "out").exists()
    assert not study.events_of(EventKind.RELEASED)


def test_svc2004_never_names_a_genuine_signature_as_a_forgery(study, tmp_path):
    ann = study.people[0]
    untimed = Signature(None, [1, 2, 3], [1, 3, 2])
    study.add_takes([Take(each, ann, visit=3) for each in (*map(squiggle, range(19)), untimed)])
    result = export(study, ExportRequest(tmp_path / "out", "svc2004"))
    listed = json.loads((tmp_path / "out/labels.json").read_text())["signatures"]
    for entry in listed:
        number = re.fullmatch(r"U\d+S(\d+).TXT|extra/.*", entry["file"])[1]
        assert entry["kind"] == ("forgery" if int(number or 0) > 20 else "genuine")
    assert (len(listed), len(result.problems), len(result.notes)) == (24, 1, 1)


def test_the_flat_file_is_exact_and_opens_in_plain_h5py(study, tmp_path):
    long = squiggle(count=40_000)
    study.add_takes(
        [Take(long, study.people[0], visit=1), Take(squiggle(), study.people[0], visit=5)]
    )
    export(study, ExportRequest(path := tmp_path / "a.h5", "hdf5"))
    flat = open_study(path)
    assert_same(max((take.signature for take in flat.load(flat.index())), key=len), long)
    assert (check(flat).takes, check(flat).problems) == (7, [])
    with h5py.File(path) as file:
        takes, points = file["takes"][:], file["points"][:]
        assert np.isnan(takes["recorded_at"]).all()
        assert points["raw_t"].max() < 400
        assert not file["events"]["time"].any()
    assert takes["count"].sum() == len(points)


def test_a_flipped_bit_in_the_flat_file_is_never_misread(study, tmp_path):
    export(study, ExportRequest(path := tmp_path / "a.h5", "hdf5"))
    data, sound = path.read_bytes(), open_study(path)
    expected, refusals = sound.load(sound.index()), 0
    used = np.flatnonzero(np.frombuffer(data, np.uint8))
    for place in np.random.default_rng(0).choice(used, 150).tolist():
        path.write_bytes(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])
        try:
            flat = open_study(path)
            for found, take in zip(flat.load(flat.index()), expected, strict=True):
                assert_same(found.signature, take.signature)
        except StorageError:
            refusals += 1
    assert refusals > 100


@pytest.mark.parametrize("table", ["points", "takes"])
def test_a_link_in_the_flat_file_is_not_followed(study, tmp_path, table):
    export(study, ExportRequest(path := tmp_path / "a.h5", "hdf5"))
    (tmp_path / "outside.h5").write_bytes(path.read_bytes())
    with h5py.File(path, "r+") as file:
        del file[table]
        file[table] = h5py.ExternalLink(str(tmp_path / "outside.h5"), table)
    incoming = Incoming(ImportRequest([path]))
    assert incoming.is_empty()
    assert "damaged" in incoming.findings.problems[0]


def test_pictures_are_true_to_size_and_upright():
    corner = Signature(
        None, [0, 0, 0, 25.4, 50.8, 50.8], [25.4, 0, 0, 0, 0, 0], unit="mm", synthetic=True
    )
    style = PictureStyle(dpi=254, pen_mm=1)
    picture = Image.open(io.BytesIO(png.encode(corner, style)))
    darkness = 1 - np.array(picture) / 255
    assert picture.size == (508 + 60, 254 + 60)
    assert darkness[:, 300].sum() == pytest.approx(10, abs=0.5)
    assert darkness[284, 300] == darkness[100, 30] == 1
    assert picture.info["dpi"] == pytest.approx((254, 254))
    drawing = ElementTree.fromstring(svg.encode(corner, style))
    assert (drawing.get("width"), drawing[1][0].get("stroke-width")) == ("56.80mm", "10.0")
    assert drawing[0].text == picture.info["Description"] == "Synthetic signature"
    with pytest.raises(LimitError, match="--dpi"):
        png.encode(Signature(None, [0, 900], [0, 900], unit="mm"), style)


def sheet_of(study, out, **choices):
    export(study, ExportRequest(out, "csv", **choices))
    return (out / "datasheet.md").read_text()


@pytest.mark.parametrize(
    ("in_the_air", "is_claimed"), [(0, False), (1, False), (2, False), (6, True)]
)
def test_the_path_in_the_air_is_claimed_only_if_it_was_measured(tmp_path, in_the_air, is_claimed):
    contact = np.tile([1] * 20 + [0] * in_the_air, 3)
    t = np.arange(len(contact)) / 100
    with StudyWriter(tmp_path / "s", create=True) as study:
        owner = study.add_signer(Alias("Corpus", "1"))
        unmeasured = Raw(None, t, t**2)
        study.add_takes([Take(Signature(t, t, t**2, contact, raw=unmeasured), owner)])
        sheet = sheet_of(study, tmp_path / "out", include_unshared=True)
    assert ("path in the air" in sheet) == is_claimed
    assert "times of 1 signatures were not measured" in sheet


def test_the_datasheet_tells_what_happened_apart_from_what_the_protocol_asked(tmp_path):
    protocol = protocol_of(*[[genuine(1)]] * 3, input="finger")
    with new_study(tmp_path / "s", protocol) as study:
        for days in (0, 2):
            attend(study, signer := enrol(study, shared=True), 1, clock := Clock())
            clock.now += days * DAY
            attend(study, signer, 2, clock, override="leaving")
        sheet = sheet_of(study, tmp_path / "out")
    assert "at least" not in sheet
    assert "Days since the visit before: 0 to 2. Of the writers, 2 came before" in sheet
    assert "Visit 3: nothing of it" in sheet
    assert "another input" in sheet


@pytest.mark.parametrize("has_everyone_agreed", [False, True])
def test_a_private_copy_says_so_in_every_table_and_listing(study, tmp_path, has_everyone_agreed):
    give_consent(study, study.people[2], recorded=True, shared=has_everyone_agreed)
    sheet = sheet_of(study, tmp_path / "out", include_unshared=True)
    assert "Not for sharing" in sheet
    assert "did not agree" not in sheet
    assert ("have not agreed" in sheet) != has_everyone_agreed
    assert json.loads((tmp_path / "out/labels.json").read_text())["private"]
    for name, format_ in (("a.csv", "csv"), ("a.h5", "hdf5")):
        export(study, ExportRequest(tmp_path / name, format_, include_unshared=True))
        assert b"Private copy" in (tmp_path / name).read_bytes()


def test_overwriting_spares_files_that_a_manifest_in_another_encoding_lists(study, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "mine.txt").write_text("Keep me")
    names = ["datasheet.md", "labels.json", "mine.txt", "é.txt"]
    (out / "manifest.sha256").write_text("".join(f"0  {name}\n" for name in names), "latin-1")
    export(study, ExportRequest(out, "csv", overwrite=True))
    assert (out / "mine.txt").exists()


def test_the_commands_in_the_manual(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    for folder in ("corpus", "mine/P1"):
        Path(folder).mkdir(parents=True)
    for n, number in enumerate([*range(1, 8), 11, 21] * 2):
        Path(f"corpus/U{n // 9}S{number}.TXT").write_bytes(svc2004.encode(squiggle(n)))
    Path("mine/P1/genuine_1.csv").write_bytes(csv.encode(squiggle(99)))
    Path("pen.txt").write_text("1 2 0 5\n2 3 0 9\n")
    commands = re.findall(r"^sigcapture (.*)", manual, re.MULTILINE)
    assert len(commands) > 5
    for command in commands:
        done = sigcapture(*shlex.split(command, comments=True))
        assert done.returncode == 0, (command, done.stderr)
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    assert result_of("info", "release.h5")["genuine"] == 16
    assert result_of("evaluate", "release.h5")
    assert_refused(sigcapture("export", "study", "release.h5", "--format", "hdf5"), "--overwrite")
    said = result_of("export", "study", "old", "--format", "susig")
    assert (said["left_out"], said["not_carried"]) == (["mine P1"], ["input"])
