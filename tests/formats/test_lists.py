"""The lists that are not signatures, as spreadsheets and editors save them."""

import json
from datetime import date

import pytest

from sigcapture.evaluation.bench import evaluate
from sigcapture.evaluation.reporting.overview import warnings_of
from sigcapture.evaluation.trials.comparison_lists import read_comparisons
from sigcapture.exchange.importing.adding import import_into
from sigcapture.exchange.importing.incoming import ImportRequest, Incoming
from sigcapture.exchange.papers import listing_entry, listing_text
from sigcapture.formats.corpora import svc2004
from sigcapture.formats.delimited import csv
from sigcapture.formats.recording import Label
from sigcapture.kiosk.member_list import read_members
from sigcapture.model.errors import InputError
from sigcapture.model.take import Kind
from sigcapture.study.writer import StudyWriter
from tests.samples import squiggle


def members(tmp_path, text, unused=None):
    (path := tmp_path / "list.csv").write_text(text, "utf-8")
    return read_members(path, lambda _: None, [] if unused is None else unused)


@pytest.mark.parametrize(
    "days", ["31.12.2030;04.03.2030", "12/31/2030;3/4/2030", "31 Dec 2030;2030-03-04 00:00:00"]
)
def test_members_under_a_title_with_local_dates_and_another_column(tmp_path, days):
    first, second = days.split(";")
    text = f"Members, 2030\n\nID;Name;Expires;Room\n1;Jose\u0301;{first};a\n2;;{second};b\n"
    found = members(tmp_path, text, unused := [])
    assert [each.expires for each in found] == [date(2030, 12, 31), date(2030, 3, 4)]
    assert (found[0].name, unused) == ("José", ["room"])


@pytest.mark.parametrize(
    ("column", "meant"),
    [("until\n1,2030-01-01", "expires"), ("status\n1,blocked", "suspended"), ("nme\n1,Jo", "name")],
)
def test_a_column_that_may_keep_a_member_out_is_not_passed_over(tmp_path, column, meant):
    with pytest.raises(InputError, match=f"line 2: .* name it {meant}"):
        members(tmp_path, f"id,{column}")


def test_comparisons_with_commas_or_under_a_header(tmp_path):
    for number in (1, 2, 3):
        (tmp_path / f"U1S{number}.TXT").write_bytes(svc2004.encode(squiggle(number)))
    path = tmp_path / "list.csv"
    with StudyWriter(tmp_path / "study", create=True) as study:
        import_into(study, Incoming(ImportRequest(list(tmp_path.glob("*.TXT")))))
        for text in (
            'U1S1.TXT,"U1S2.TXT",0\nU1S1.TXT; U1S3.TXT;1.0;\n',
            "Task 1\nLabel\tnote\tquery\tref\n0\t\tU1S2.TXT\tU1S1.TXT\n1\ta\tU1S3.TXT\tU1S1.TXT\n",
        ):
            path.write_text(text)
            trials = read_comparisons(study, path)
            assert trials.takes["number"][trials.questioned].tolist() == [2, 3]
            assert trials.truth.tolist() == [0, 1]
        notes = warnings_of(evaluate(study, comparisons=path))
        assert "Columns of the comparison list that were not used: note." in notes
        path.write_text("ref,query\nU1S1.TXT,U1S2.TXT,1\n")
        with pytest.raises(InputError, match="line 2: more cells"):
            read_comparisons(study, path)
        path.write_bytes("U1S1.TXT Jos\xe9.TXT".encode("cp1252"))
        with pytest.raises(InputError, match=r"list\.csv: not UTF-8"):
            read_comparisons(study, path)


@pytest.mark.parametrize("edit", ["sorted", "typed", "emptied", "utf-16"])
def test_edited_labels_are_read_or_refused_but_never_lost(tmp_path, edit):
    (tmp_path / "a.csv").write_bytes(csv.encode(squiggle()))
    (tmp_path / "manifest.sha256").touch()
    entry = listing_entry("a.csv", Label("", "001", Kind.FORGERY, 1, 1), squiggle())
    text = listing_text("R", [entry] * 200).decode()
    edited = {
        "sorted": json.dumps(dict(reversed(json.loads(text).items()))),
        "typed": text.replace('"forgery"', '"Forgery "').replace(": 1,", ': "1.0",'),
        "emptied": "",
    }.get(edit, text)
    (tmp_path / "labels.json").write_text(edited, "utf-16" if edit == "utf-16" else "utf-8-sig")
    incoming = Incoming(ImportRequest([tmp_path]))
    kinds = [each.label.kind for each in incoming]
    is_read = edit in ("sorted", "typed")
    assert (kinds, len(incoming.findings.problems)) == ((["forgery"], 0) if is_read else ([], 1))
