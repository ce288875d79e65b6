import os
import sys
import zipfile

import pytest

from sigcapture.exchange.backup import back_up
from sigcapture.exchange.exporting.writing import ExportRequest, export
from sigcapture.exchange.importing.adding import import_into
from sigcapture.exchange.importing.incoming import ImportRequest, Incoming
from sigcapture.exchange.merge import merge
from sigcapture.formats.corpora import svc2004
from sigcapture.formats.delimited import csv
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.standards import inkml
from sigcapture.model.errors import CancelledError, ConsentError, InputError
from sigcapture.model.signer import Alias
from sigcapture.study.consent import confirm_imported, unconfirmed_corpora, withdraw
from sigcapture.study.curation import discard
from sigcapture.study.participants import identify
from sigcapture.study.reader import Study
from sigcapture.study.releases import record_release
from sigcapture.study.summary import summarise
from sigcapture.study.writer import StudyWriter
from tests.commands import assert_refused, result_of, sigcapture
from tests.samples import squiggle


@pytest.fixture
def study(tmp_path):
    with StudyWriter(tmp_path / "study", create=True) as writer:
        yield writer


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def corpus(seed=0, writers=(1, 2), numbers=(1, 11, 21)):
    return {
        f"U{writer}S{number}.TXT": svc2004.encode(squiggle([seed, writer, number]))
        for writer in writers
        for number in numbers
    }


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def bring(study, *sources, **choices):
    incoming = Incoming(ImportRequest(sources, **choices))
    return import_into(study, incoming), incoming.findings


def counts(study):
    summary = summarise(study)
    return summary.signers, summary.genuine, summary.forgeries


def test_svc2004_twice_and_then_its_other_task(svc2004, tmp_path):
    def after_importing(task):
        added = result_of("import", svc2004 / task, "--into", tmp_path / "s")["added"]
        info = result_of("info", tmp_path / "s")
        return added, info["signers"], info["genuine"], info["forgeries"]

    assert after_importing("Task2") == (800, 20, 400, 400)
    assert after_importing("Task2") == (0, 20, 400, 400)
    assert after_importing("Task1") == (800, 40, 800, 800)


def test_bad_files_are_reported_good_ones_taken_and_strays_passed_over(tmp_path):
    strays = {"README": b"x and y", ".DS_Store": b"\0", "people.csv": b"id,age\n1,30\n"}
    strays["SVC2021_Task1_comparisons.txt"] = b"signature_1.txt signature_2.txt\n"
    bad = {"U1S2.TXT": b"2\n1 2 0 0\n1 x 10 1\n", "U1S3.TXT": b"", "b.csv": b"junk"}
    folder = write(tmp_path / "in", corpus() | strays | bad)
    done = sigcapture("import", folder, "--into", tmp_path / "s")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 3)
    assert "U1S2.TXT: line 3: 'x' is not a number" in done.stderr
    assert "Added 6 signatures" in done.stdout


@pytest.mark.parametrize("format_", [None, "svc2004"])
def test_strays_are_no_problem(study, tmp_path, format_):
    strays = {"README.txt": b"Hello", "people.csv": b"id,age\n1,30\n", "a.png": b"\x89PNG\0"}
    folder = write(tmp_path / "in", corpus() | strays | {"._U1S1.TXT": b"\0"})
    result, findings = bring(study, folder, options=ReadOptions(format_))
    assert (result.added, findings.problems, len(findings.passed_over)) == (6, [], 3)


def test_no_study_is_made_for_nothing(tmp_path):
    folder = write(tmp_path / "in", {"README": b"Hello"})
    assert_refused(sigcapture("import", folder, "--into", tmp_path / "s"), "no signatures")
    write(folder, corpus())
    assert result_of("import", folder, "--into", tmp_path / "s", "--dry-run")["forgeries"] == 2
    assert not (tmp_path / "s").exists()


@pytest.mark.parametrize("at_once", [False, True])
def test_another_corpus_with_the_same_names_is_never_mixed_in(study, tmp_path, at_once):
    first = write(tmp_path / "in/a", corpus())
    second = write(tmp_path / "in/b", corpus(seed=1, numbers=(1, 2, 22)))
    if not at_once:
        bring(study, first)
    _, findings = bring(study, tmp_path / "in" if at_once else second)
    assert counts(study) == (2, 4, 2)
    assert ["--corpus" in problem for problem in findings.problems] == [True, True]
    bring(study, second, corpus="Other")
    assert counts(study) == (4, 8, 4)


def test_a_corpus_may_grow_but_an_altered_file_is_reported(study, tmp_path):
    folder = write(tmp_path / "in", corpus())
    bring(study, folder)
    write(folder, corpus(numbers=[2]) | corpus(seed=5, writers=[1], numbers=[1]))
    result, findings = bring(study, folder)
    assert (result.added, result.already_there, len(findings.problems)) == (2, 5, 1)


def test_a_zip_is_the_same_as_its_folder(study, tmp_path):
    files = {f"corpus/{name}": data for name, data in corpus().items()}
    archive = zipped(tmp_path / "a.zip", files | {"__MACOSX/corpus/U9S1.TXT": b"\0"})
    assert bring(study, archive)[1].problems == []
    assert bring(study, write(tmp_path / "in", files))[0].already_there == 6


def test_an_archive_reaches_nothing_outside_and_keeps_to_the_limits(study, tmp_path):
    files = {"../U5S1.TXT": corpus()["U1S1.TXT"], "U6S1.TXT": b" " * 65_000_000}
    files |= {"a.csv": b"t,x,y\n" + b"\n" * 65_000_000, "in.zip": b"PK"}
    result, findings = bring(study, zipped(tmp_path / "a.zip", corpus() | files))
    assert result.added == 6
    causes = ("points outside", "64 MB", "inside an archive", "64 MB")
    assert all(map(str.__contains__, findings.problems, causes))
    assert len(findings.problems) == len(causes)


def test_a_damaged_archive(study, tmp_path):
    data = zipped(tmp_path / "a.zip", corpus()).read_bytes()
    write(tmp_path, {"cut.zip": data[:-30], "flipped.zip": data[:60] + b"\0\0" + data[62:]})
    result, findings = bring(study, tmp_path / "cut.zip", tmp_path / "flipped.zip")
    assert (result.added, len(findings.problems)) == (5, 2)


def test_files_that_name_no_writer(study, tmp_path):
    names = ("anna/g_1.csv", "anna/f_1.csv", "bo/g_1.csv")
    folder = write(tmp_path / "in", {n: csv.encode(squiggle(i)) for i, n in enumerate(names)})
    bring(study, folder, names="{writer}/{kind}_{number}")
    assert counts(study) == (2, 2, 1)
    assert bring(study, folder.rename(tmp_path / "b"), names="{writer}/{kind}_*")[0].added == 0
    loose = write(tmp_path / "loose", {f"Ann Lee {n}.csv": csv.encode(squiggle(n)) for n in (7, 8)})
    result, findings = bring(study, loose)
    assert (result.new_signers, len(findings.notices)) == (2, 1)
    assert not any("Ann" in signer.label for signer in study.signers)


@pytest.fixture
def loose(tmp_path):
    names = ("g_1.csv", "g_2.csv", "f_1.csv")
    return write(tmp_path / "anna", {n: csv.encode(squiggle(i)) for i, n in enumerate(names)})


@pytest.mark.parametrize("corpus", [None, "Mine"])
@pytest.mark.parametrize(
    ("choices", "expected"),
    [({"writer": "anna"}, (1, 3, 0)), ({"names": "{writer}/{kind}_{number}"}, (1, 2, 1))],
)
def test_naming_the_writer_afterwards_doubles_nothing(study, loose, corpus, choices, expected):
    assert len(bring(study, loose, corpus=corpus, shareable=True)[1].notices) == 1
    for again in (choices, {}, choices):
        assert bring(study, loose, **again)[1].problems == []
        assert counts(study) == expected
    (anna,) = Study(study.path).signers
    assert anna.label.endswith(" anna")
    assert not anna.consent.shared
    withdraw(study, anna.id)
    assert list((study.path / "signers").iterdir()) == []


@pytest.mark.parametrize("most_guesses", [0, 500])
def test_a_signature_is_never_two_peoples(study, loose, monkeypatch, most_guesses):
    monkeypatch.setattr("sigcapture.exchange.importing.holders._MOST_GUESSES", most_guesses)
    bring(study, loose, writer="P1")
    assert bring(study, loose)[0].already_there == 3
    (problem,) = bring(study, loose, writer="P2")[1].problems
    assert "of Files P1, so 3 for Files P2 were left out" in problem
    assert counts(study) == (1, 3, 0)
    for take in study.load(study.index()):
        discard(study, take.owner, take.id, "mislabelled")
    assert bring(study, loose, writer="P2")[0].added == 3


def test_a_forgery_is_not_made_genuine_in_silence(study, tmp_path):
    folder = write(tmp_path / "in", corpus(writers=[1]))
    (notice,) = bring(study, folder, writer="P1")[1].notices.lines()
    assert "U1S21.TXT: labelled as not genuine" in notice


def trials(seed):
    rows = [
        f"{take},{kind},{x},{y}"
        for take, kind in enumerate(["genuine", "genuine", "forgery"])
        for x, y in zip(squiggle([seed, take]).x, squiggle([seed, take]).y, strict=True)
    ]
    return "\n".join(["trial,kind,x,y", *rows]).encode()


@pytest.mark.parametrize("choices", [{"writer": "P1"}, {"names": "{writer}"}])
def test_one_persons_table_keeps_its_signatures_and_their_kinds(study, tmp_path, choices):
    folder = write(tmp_path / "in", {"P1.csv": trials(1)})
    for again in (choices, choices, {}):
        assert bring(study, folder, **again)[1].problems == []
        assert counts(study) == (1, 2, 1)


def test_labels_that_may_be_one_person_or_two_are_never_decided_in_silence(study, tmp_path):
    rows = {"a.csv": "Müller,1,1\nMöller,2,2", "b.csv": "ann,3,3", "c.csv": "Ann,4,4"}
    files = {name: f"signer,x,y\n{text}".encode("cp1252") for name, text in rows.items()}
    _, findings = bring(study, write(tmp_path / "in", files))
    assert ["not UTF-8" in problem for problem in findings.problems] == [True]
    assert counts(study) == (2, 2, 0)
    assert "ann and Ann were taken as two people" in findings.notices


def test_a_path_through_two_dots_gives_the_folders_own_name(study, loose):
    (loose / "inner").mkdir()
    bring(study, loose / "inner" / "..", names="{writer}/*")
    assert [signer.label for signer in study.signers] == ["anna anna"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_a_linked_folder_is_not_skipped_in_silence(study, tmp_path, loose):
    folder = write(tmp_path / "in", corpus())
    (folder / "more").symlink_to(loose)
    (problem,) = bring(study, folder)[1].problems
    assert "more: a link to a folder" in problem


def test_options_that_come_too_late_are_not_ignored_in_silence(study, loose):
    assert not bring(study, loose, writer="P1", options=ReadOptions(per_mm=2))[1].notices
    _, findings = bring(study, loose, writer="P1", options=ReadOptions(flip_y=True))
    assert "stays as it was first read" in findings.notices.lines()[0]


def test_folders_that_differ_after_a_dot_are_two_corpora(study, tmp_path):
    for wave in (1, 2):
        folder = write(tmp_path / f"wave.{wave}", {f"a/{wave}.csv": csv.encode(squiggle(wave))})
        bring(study, folder, names="{writer}/*")
    assert sorted(signer.label for signer in study.signers) == ["wave.1 a", "wave.2 a"]


@pytest.mark.parametrize("pack", [write, zipped])
def test_damaged_labels_cost_only_their_own_folder(study, tmp_path, pack):
    broken = {"a/labels.json": b'{"sigcapture_release": "R', "a/1/x.csv": csv.encode(squiggle())}
    source = pack(tmp_path / ("in.zip" if pack is zipped else "in"), broken | corpus())
    (problem,) = bring(study, source)[1].problems
    assert "labels.json: damaged" in problem
    assert counts(study) == (2, 4, 2)


def test_two_stations_may_import_the_same_files(study, tmp_path):
    merge(study, tmp_path / "other")
    sources = write(tmp_path / "in", corpus() | {"a.csv": table("aa", "ab", "bb")})
    with StudyWriter(tmp_path / "other") as other:
        for each in (study, other):
            bring(each, sources)
    before = counts(study), {each.id: each for each in study.signers}
    assert merge(study, tmp_path / "other").received == 0
    assert (counts(study), {each.id: each for each in study.signers}) == before


def test_a_withdrawal_finds_whom_another_station_imported_under_another_id(study, tmp_path):
    merge(study, tmp_path / "other")
    bring(study, write(tmp_path / "some", corpus(writers=[1], numbers=[11])))
    with StudyWriter(tmp_path / "other") as other:
        bring(other, write(tmp_path / "all", corpus()))
        bring(other, write(tmp_path / "namesake", corpus(1, writers=[1])), corpus="Else")
    withdraw(study, study.signers[0].id)
    merge(study, tmp_path / "other")
    for each in (study, Study(tmp_path / "other")):
        assert sorted(s.label for s in each.signers) == ["Else U1", "SVC2004 Task 2 U2"]
        assert len(each.stored) == 2


def files_of(study):
    takes = (take for signer in study.signers for take in study.takes(signer.id, True))
    return sorted(take.provenance["file"] for take in takes)


@pytest.mark.parametrize("is_merged_first", [False, True])
def test_a_withdrawal_finds_their_recordings_under_any_label(study, tmp_path, is_merged_first):
    merge(study, tmp_path / "other")
    hers = corpus(writers=[1])
    bring(study, write(tmp_path / "in", hers))
    her = study.signers[0].id
    misfiled = {"U7S1.TXT": hers["U1S1.TXT"], "U7S21.TXT": hers["U1S21.TXT"]}
    with StudyWriter(tmp_path / "other") as other:
        bring(other, write(tmp_path / "a", corpus(writers=[7], numbers=[2]) | misfiled))
        record_release(other, "v1", {other.signers[0].id: "004"})
        bring(other, write(tmp_path / "b", {"loose.TXT": hers["U1S11.TXT"]}))
        assert len(files_of(other)) == 4
        back_up(other, tmp_path / "backup")
    if is_merged_first:
        merge(study, other.path)
    said = withdraw(study, her).unfinished + merge(study, other.path).problems
    assert [line.partition(":")[0] for line in said] == ["SVC2004 Task 2 U7"]
    for path in (study.path, other.path, tmp_path / "backup"):
        assert files_of(copy := Study(path)) == ["U7S2.TXT"]
        assert sum(len(dossier.part_of) for dossier in copy.stored.values()) == 1
    again = withdraw(study, her)
    assert (again.unfinished, [each.known_as for each in again.releases]) == ([], ["004"])
    assert merge(study, other.path).problems == []


@pytest.mark.parametrize("is_elsewhere", [False, True])
@pytest.mark.parametrize("name", ["U1S2.TXT", "U1S22.TXT"], ids=["misfiled", "random forgery"])
def test_a_withdrawal_spares_anothers_signature_that_it_held(study, tmp_path, name, is_elsewhere):
    his = corpus(writers=[2], numbers=[1, 2])
    merge(study, tmp_path / "other")
    bring(study, write(tmp_path / "a", corpus(writers=[1], numbers=[1]) | {name: his["U2S1.TXT"]}))
    her = study.signers[0].id
    if name == "U1S2.TXT":
        discard(study, her, next(t.id for t in study.takes(her) if t.number == 2), "his")
    with StudyWriter(tmp_path / "other") as other:
        bring(holder := other if is_elsewhere else study, write(tmp_path / "b", his))
    withdraw(study, her)
    assert merge(study, other.path).problems == []
    assert files_of(Study(holder.path)) == sorted(his)
    assert is_elsewhere or files_of(Study(other.path)) == sorted(his)


def test_withdrawing_by_label_can_be_repeated(study, tmp_path):
    bring(study, write(tmp_path / "in", corpus()))
    study.close()
    first = result_of("withdraw", study.path, "svc2004 task 2 u1", "--yes")
    assert result_of("withdraw", study.path, "SVC2004 Task 2 U1") == first
    assert_refused(sigcapture("withdraw", study.path, "Task 2 U2", "--yes"), "'Task 2 U2'")


def test_a_label_that_two_people_have_withdraws_neither(study):
    ids = [study.add_signer(Alias("Files", "P1")) for _ in range(2)]
    with pytest.raises(InputError, match=" and ".join(sorted(ids))):
        identify(study, "Files P1")


def table(*labels):
    rows = [
        f"{owner},{author},{number},{x},{y}"
        for number, (owner, author) in enumerate(labels)
        for x, y in zip(squiggle(number).x, squiggle(number).y, strict=True)
    ]
    return "\n".join(["signer,author,take,x,y", *rows]).encode()


def test_who_has_withdrawn_does_not_come_back(study, tmp_path):
    write(tmp_path, {"a.csv": table("aa", "bb", "ab", "ba", "ac")})
    bring(study, tmp_path / "a.csv")
    assert counts(study) == (3, 2, 3)
    withdraw(study, next(signer.id for signer in study.signers if signer.label == "a b"))
    assert bring(study, tmp_path / "a.csv")[0].withdrawn == 3
    assert bring(study, tmp_path / "a.csv", corpus="Renamed")[0].withdrawn == 3
    assert counts(study) == (2, 1, 1)


def test_signers_are_shared_only_once_confirmed(study, tmp_path):
    folder = write(tmp_path / "in", corpus())
    bring(study, folder, write(tmp_path / "other", corpus(writers=[3])))
    assert not any(signer.consent.shared for signer in study.signers)
    bring(study, folder, shareable=True)
    assert sorted(s.label[-2:] for s in study.signers if s.consent.shared) == ["U1", "U2"]


def test_an_import_that_was_cancelled_can_be_finished(study, tmp_path, monkeypatch):
    def stop_at_the_fifth(done, total):
        if done == 4:
            raise CancelledError

    monkeypatch.setattr("sigcapture.exchange.importing.adding._BATCH_SAMPLES", 200)
    folder = write(tmp_path / "in", corpus())
    with pytest.raises(CancelledError):
        import_into(study, Incoming(ImportRequest([folder]), stop_at_the_fifth))
    assert counts(study) == (1, 2, 1)
    assert bring(study, tmp_path)[0].added == 3


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such files")
def test_a_name_that_is_not_text_and_a_pipe(study, tmp_path):
    name = os.fsdecode(b"caf\xe9/\xff.csv")
    os.mkfifo(pipe := tmp_path / "pipe.zip")
    folder = write(tmp_path / "in", {name: csv.encode(squiggle())})
    result, findings = bring(study, folder, pipe, names="{writer}/*")
    assert (result.added, len(findings.problems)) == (1, 1)


def test_a_study_is_merged_and_not_imported(study):
    with pytest.raises(InputError, match="merge"):
        bring(study, study.path)


def downward_marks(way, count=4, suffix="csv"):
    """Files in which the pen moves down the page, if y points that ``way``: 1 up, -1 down."""
    return {
        f"{seed}.{suffix}": "\n".join(
            ["x,y,remark", *(f"{x},{-way * n},ok" for n, x in enumerate(squiggle(seed).x))]
        ).encode()
        for seed in range(count)
    }


@pytest.mark.parametrize(("choice", "last_y"), [("--flip-y", -39), ("--keep-y", 39)])
def test_an_upside_down_batch_is_not_stored_until_the_user_chooses(tmp_path, choice, last_y):
    command = ("import", write(tmp_path / "in", downward_marks(-1)), "--into", tmp_path / "s")
    assert_refused(sigcapture(*command), "upside down", "4 of 4", "--flip-y", "--keep-y")
    assert not (tmp_path / "s").exists()
    result = result_of(*command, choice)
    assert any("not used: remark" in notice for notice in result["notices"])
    study = Study(tmp_path / "s")
    assert [take.signature.y[-1] for take in study.load(study.index())] == [last_y] * 4


def test_only_the_batch_that_is_upside_down_waits(study, tmp_path):
    files = downward_marks(-1, 250) | corpus() | {"package.json": b'{"name": "pad"}'}
    result, findings = bring(study, write(tmp_path / "in", files))
    assert (result.added, len(findings.problems), len(findings.passed_over)) == (6, 1, 1)
    result, findings = bring(study, write(tmp_path / "upright", downward_marks(1)))
    assert (result.added, findings.problems, findings.upside_down) == (4, [], [])


def test_a_name_is_one_signer_however_its_accent_is_stored(study, tmp_path):
    for seed, name in enumerate(["José", "Jose\u0301"]):
        folder = write(tmp_path / str(seed), {f"{name}/{seed}.csv": csv.encode(squiggle(seed))})
        bring(study, folder, corpus="Mine", names="{writer}/*")
    assert counts(study) == (1, 2, 0)


def test_verify_says_what_was_left_open(tmp_path):
    ink = squiggle(count=200)
    rows = [f"{t},{x},{y},a" for t, x, y in zip(ink.t, ink.x, ink.y, strict=True)]
    (path := tmp_path / "a.csv").write_text("\n".join(["t,x,y,colour", *rows]))
    done = sigcapture("verify", path, "--reference", path, "--json")
    for said in ("a.csv and 1 more: columns that were not used: colour", "y was taken to point up"):
        assert said in done.stderr
        assert said in done.stdout


@pytest.mark.parametrize(
    ("name", "format_"), [("out", "svc"), ("a.zip", "csv"), ("a.csv", "csv"), ("a.h5", "hdf5")]
)
def test_a_private_copy_cannot_be_imported_as_shareable(study, tmp_path, name, format_):
    with StudyWriter(tmp_path / "theirs", create=True) as theirs:
        bring(theirs, write(tmp_path / "corpus", corpus()))
        export(theirs, ExportRequest(tmp_path / name, format_, include_unshared=True))
    for choices in ({}, {"corpus": "Mine"}, {"writer": "P1"}):
        result, findings = bring(study, tmp_path / name, shareable=True, **choices)
        assert (result.added, len(findings.problems)) == (0, 1)
        assert "a private copy" in findings.problems[0]
    assert bring(study, tmp_path / name, corpus="Mine")[0].added == 6
    assert {signer.aliases[0].corpus for signer in study.signers} == {"Private copy Mine"}
    bring(study, tmp_path / name, corpus="Mine", shareable=True)
    assert unconfirmed_corpora(study, "shared") == {}
    with pytest.raises(ConsentError, match="private copy"):
        confirm_imported(study, [study.signers[0].id], shared=True)
    assert not any(signer.consent.shared for signer in study.signers)


def test_a_forgery_that_inkml_annotates_as_one_comes_in_as_one(study, tmp_path):
    for number, word in enumerate(("genuine", "forgery")):
        note = f'<annotation type="label">{word}</annotation></ink>'.encode()
        data = inkml.encode(squiggle(60 + number)).replace(b"</ink>", note)
        (tmp_path / f"{number}.inkml").write_bytes(data)
        bring(study, tmp_path / f"{number}.inkml", writer="P1")
    assert sorted(take.kind for take in study.takes(study.signers[0].id)) == ["forgery", "genuine"]
