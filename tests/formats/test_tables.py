"""One table as CSV, JSON and a workbook: every column is used, named as unused, or refused."""

import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigcapture.formats import recordings
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.source import in_memory
from sigcapture.model.errors import InputError
from tests.samples import assert_same

X = [0, 1, 2, 3, 4, 5, 30, 31, 32, 33]
T = [0, 10, 20, 30, 40, 50, 250, 260, 270, 280]
STROKES = [0] * 6 + [1] * 4


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    del book["Sheet"]
    book.save(file)
    return file.getvalue()


def saved(columns, suffix):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    if suffix == "xlsx":
        return workbook(Data=rows)
    if suffix == "csv":
        return "\n".join(",".join(map(str, row)) for row in rows).encode()
    records = [dict(zip(columns, row, strict=True)) for row in rows[1:]]
    return (
        "\n".join(map(json.dumps, records)) if suffix == "jsonl" else json.dumps(columns)
    ).encode()


def found_in(data, suffix, **options):
    return list(recordings(in_memory(f"a.{suffix}", data), ReadOptions(**options)))


def table(suffix="csv", options=None, times=1, **more):
    """The mark, some ``times`` over, with more columns. One that is None is left out."""
    columns = {"t": T * times, "x": X * times, "y": [x % 2 for x in X] * times} | more
    columns = {title: cells for title, cells in columns.items() if cells is not None}
    return found_in(saved(columns, suffix), suffix, **options or {})


def each_ten(*cells):
    return [cell for cell in cells for _ in X]


@settings(max_examples=15)
@given(
    order=st.permutations(["t", "x", "y", "p", "user", "trial", "what", "remark"]),
    scale=st.floats(0.001, 1e4),
    kinds=st.lists(st.sampled_from(["genuine", "Forgery"]), min_size=2, max_size=2),
)
def test_one_table_reads_the_same_from_every_kind_of_file(order, scale, kinds):
    columns = {"t": T * 2, "x": [round(x * scale, 3) + 1e-4 for x in X * 2], "y": X * 2}
    columns |= {"p": [0.1 + x / 50 for x in X * 2], "user": ["Zoë"] * 20, "remark": ["ok"] * 20}
    columns |= {"trial": each_ten(1, 2), "what": each_ten(*kinds)}
    columns = {title: columns[title] for title in order}
    expected = found_in(saved(columns, "csv"), "csv")
    assert [each.label.kind for each in expected] == [kind.lower() for kind in kinds]
    assert "columns that were not used: remark" in expected[0].notices
    for suffix in ("json", "jsonl", "xlsx"):
        for found, wanted in zip(found_in(saved(columns, suffix), suffix), expected, strict=True):
            assert found.signature.x == pytest.approx(wanted.signature.x)
            assert found.signature.stroke.tolist() == STROKES
            assert (found.label, found.notices) == (wanted.label, wanted.notices)


@pytest.mark.parametrize("title", ["type", "label", "Art", "category", "status"])
@pytest.mark.parametrize(
    "kinds", [("Genuine", "skilled forgery"), ("G", "F"), ("", "forged"), ("real", "fake")]
)
def test_kinds_are_found_under_any_heading(title, kinds):
    found = table(times=2, user=["a"] * 20, **{title: each_ten(*kinds)})
    assert [each.label.kind for each in found] == ["genuine", "forgery"]


@pytest.mark.parametrize("nobody", [0, "0.0", "-", "NA", "n/a", "None", "nan", -1, "", "A"])
@pytest.mark.parametrize("kind", [None, each_ten("genuine", "forgery")])
def test_the_ways_to_say_that_there_is_no_forger(nobody, kind):
    first, second = table(times=2, user=["a"] * 20, forger=each_ten(nobody, "b"), kind=kind)
    assert (first.label.kind, second.label.kind, second.label.author) == ("genuine", "forgery", "b")
    assert first.label.author in ("", "a")


@pytest.mark.parametrize(
    ("users", "forgers", "authors"),
    [(("007", "008"), ("7.0", 7), ["007"] * 2), (("Jose\u0301", "b"), ("José",) * 2, ["José"] * 2)],
)
def test_one_person_in_two_spellings(users, forgers, authors):
    found = table(times=2, user=each_ten(*users), forger=each_ten(*forgers))
    assert [each.label.kind for each in found] == ["genuine", "forgery"]
    assert [each.label.author for each in found] == authors


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"Art": each_ten("genuine", "falsch")}, "line 12: 'falsch' in the column 'Art'"),
        ({"user": ["a"] * 20, "type": each_ten(0, 1)}, "line 2: '0' in the column 'type'"),
        ({"forgery_flag": each_ten(0, 1)}, "in the column 'forgery_flag'"),
        ({"user": each_ten(0, 1), "forger": [0] * 20}, "line 12: '0' .* or nobody"),
        ({"user": ["a"] * 20, "forger": ["b"] * 20, "kind": ["g"] * 20}, "not its signer"),
        ({"kind": ["genuine"] * 20, "is_forgery": [1] * 20}, "another that it is forged"),
        ({"Proband": each_ten("a", "b")}, "line 12: 'b' .* signature=Proband"),
        ({"user": ["a"] * 20, "type": each_ten("eigen", "fremd")}, "'eigen' in the column 'type'"),
        ({"stroke": STROKES * 2}, "line 12: stroke 0 comes again"),
    ],
)
def test_labels_that_cannot_be_read_stop_the_table(more, cause):
    (fault,) = table(times=2, **more)
    with pytest.raises(InputError, match=cause):
        raise fault


@pytest.mark.parametrize(
    ("more", "cause", "way_out"),
    [
        ({"t": None, "czas": T}, "line 3: '10' .* looks like a time", {"columns": "t=czas"}),
        ({"t": None, "Strich": STROKES}, "line 8: '1' .* a stroke", {"columns": "stroke=Strich"}),
        ({"t": ["12:00:01"] * 6 + ["12:00:02"] * 4}, "no sample time", {"rate": 100}),
        ({"t": [1712345678 + n for n in STROKES]}, "no sample time", {"rate": 100}),
        ({"t": ["1.71234E+12"] * 10}, "'1.71234E\\+12' .* no sample time", {"rate": 100}),
        ({"t": [8, 9, 7, 8, 9, 7, 200, 8, 7, 9]}, "dt=t", {"columns": "dt=t"}),
        ({"event": ["down", "mvoe", *["move"] * 8]}, "line 3: 'mvoe'", {"columns": "unused=event"}),
        ({"Stift": [1, 1, 0] * 3 + [1]}, "a mark of the lifts", {"columns": "contact=Stift"}),
        ({"action": [0, 2, 2, 5, 6, 1, 0, 2, 2, 1]}, "line 3: '2'", {"columns": "unused=action"}),
    ],
)
def test_times_and_strokes_that_cannot_be_read_name_a_cell_and_a_way_out(more, cause, way_out):
    with pytest.raises(InputError, match=cause):
        raise table(**more)[0]
    assert len(table(options=way_out, **more)[0].signature) == 10


@pytest.mark.parametrize(
    ("title", "events", "y"),
    [
        ("e", ("pointerdown", "pointermove", "pointerup"), -1),
        ("action", ("ACTION_DOWN", "ACTION_MOVE", "ACTION_UP"), -1),
        ("phase", ("began", "moved", "ended"), 1),
        ("phase", (0, 1, 3), 1),
        ("pen_state", ("down", "move", "up"), 1),
        ("pen_state", (1, 2, 3), 1),
    ],
)
def test_events_in_words_and_in_codes(title, events, y):
    cells = [events[at] for at in (0, 1, 1, 1, 1, 2, 0, 1, 1, 2)]
    signature = table(**{title: cells})[0].signature
    assert (signature.stroke.tolist(), signature.y[1]) == ([0] * 5 + [-1, 1, 1, 1, -1], y)


@pytest.mark.parametrize(
    ("between", "line"), [("", 7), (",", 7), ("NaN,NaN", 7), ("-1,-1", 7), ("", 3)]
)
def test_an_empty_row_is_a_lift_only_where_the_pen_jumps(between, line):
    lines = saved({"x": X, "y": X}, "csv").decode().splitlines()
    lines.insert(line, between)
    (found,) = found_in("\n".join(lines).encode(), "csv")
    assert found.signature.stroke.tolist() == (STROKES if line == 7 else [0] * 10)


@pytest.mark.parametrize(
    "more",
    [
        {"stroke": [f"s{n}" for n in STROKES]},
        {"new_stroke": [1, 0, 0, 0, 0, 0, 1, 0, 0, 0]},
        {"eos": [0, 0, 0, 0, 0, 1, 0, 0, 0, 1]},
        {"action": [0, 2, 2, 2, 2, 2, 0, 2, 2, 2]},
    ],
    ids=str,
)
def test_other_marks_of_strokes(more):
    assert table(t=None, **more)[0].signature.stroke.tolist() == STROKES


def test_an_unused_column_that_names_another_signer_is_not_passed_over():
    own, imitation = table(times=2, writer=each_ten("a", "b"), target=["a"] * 20)
    assert own.label.writer == "a"
    assert "line 12: 'a' in the column 'target' is another signer" in str(imitation)


def test_unlabelled_lists_of_points_in_one_place_are_signatures_and_not_strokes():
    def points(left):
        return {"x": [left + n for n in range(50)], "y": X * 5, "t": list(range(0, 500, 10))}

    assert len(found_in(json.dumps([points(0), points(3)]).encode(), "json")) == 2
    assert len(found_in(json.dumps([points(0), points(60)]).encode(), "json")) == 1


def test_a_pause_without_a_jump_is_no_lift():
    assert table(x=list(range(10)))[0].signature.stroke_count == 1


def test_a_heading_among_the_samples_is_not_dropped():
    (fault,) = found_in(b"x,y\n1,2\nforgery\n3,4\n", "csv")
    assert "line 3: 'forgery' stands among the samples" in str(fault)


def pad(pressure=0.5):
    points = [
        {"x": x, "y": 1, "time": 1.7e12 + t, "pressure": pressure}
        for x, t in zip(X, T, strict=True)
    ]
    return [{"points": points[:6]}, {"points": points[6:9]}, {"points": points[9:]}]


@pytest.mark.parametrize("pressure", [0, 0.5])
def test_a_pad_without_a_sensor_and_with_a_dot(pressure):
    signature = found_in(json.dumps(pad(pressure)).encode(), "txt")[0].signature
    assert (signature.stroke.tolist(), signature.pressure) == ([0] * 6 + [1] * 3 + [2], None)


@pytest.mark.parametrize("between", [None, "\n"])
def test_a_pads_signatures_with_their_labels(between):
    signatures = [
        {"user": {"id": "a"}, "meta": {"kind": kind}, "height": 200, "data": pad()}
        for kind in ("genuine", "genuine", "forgery")
    ]
    text = between.join(map(json.dumps, signatures)) if between else json.dumps(signatures)
    found = found_in(text.encode(), "json")
    assert [(e.label.writer, e.label.kind[0]) for e in found] == [("a", k) for k in "ggf"]
    assert_same(found[2].signature, found_in(json.dumps(pad()).encode(), "json")[0].signature)
    assert "columns that were not used: height" in found[0].notices


@pytest.mark.parametrize(
    ("document", "columns"),
    [
        ({"x": {"0": 1, "1": 3}, "y": {"0": 2, "1": 4}}, None),
        ({"columns": ["y", "x"], "index": [0, 1], "data": [[2, 1], [4, 3]]}, None),
        ([{"position": {"x": 1, "y": 2}}, {"position": {"x": 3, "y": 4}}], None),
        ([{"a": 1, "b": 2}, {"a": 3, "b": 4}], "x=a,y=b"),
        ({"signature": '[{"x": 1, "y": 2}, {"x": 3, "y": 4}]'}, None),
        ({"strokes": [[[1, 2, 9], [3, 4, 9]]]}, "x,y,-"),
    ],
)
def test_other_forms_of_json(document, columns):
    (found,) = found_in(json.dumps(document).encode(), "json", columns=columns)
    assert (found.signature.raw.x.tolist(), found.signature.raw.y.tolist()) == ([1, 3], [2, 4])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"genuine": pad(), "forged": pad()}), "both 'genuine/points' and 'forged"),
        ('{"x": [1, 2], "y": [1]}', "'y' has 1 values"),
        ('[{"x": 1, "y": 2}, {"x": 2}]', "point 2: y is missing"),
        ('[{"x": 1, "y": 2},', "line 1, column 19: not valid JSON"),
        ("[[1, 2], [3, 4]]", "--columns"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_json_that_cannot_be_read(text, cause):
    assert cause in str(found_in(text.encode(), "json")[0])


def test_the_sheets_of_a_workbook():
    rows = [["Study 4"], [], [None, "x", "y"], [None, 1.234, 2], [None, 987, 3]]
    bad = [["x", "y"], [1, "#DIV/0!"]]
    data = workbook(Notes=[["Hello"]], Genuine=rows, Forgery=rows, Third=bad)
    first, second, fault = found_in(data, "xlsx")
    assert first.signature.x.tolist() == [1.234, 987]
    assert (first.label.kind, second.label.kind) == ("genuine", "forgery")
    assert "sheets that were not used: Notes" in first.notices
    assert str(fault) == "a.xlsx: sheet 'Third': row 2: '#DIV/0!' is not a number"
    assert "save it again as .xlsx" in str(found_in(data[:-40], "xlsx")[0])


_LEAVES = st.one_of(st.none(), st.booleans(), st.integers(-3, 3), st.sampled_from(["", "up", "g"]))
_KEYS = st.sampled_from(["x", "y", "t", "0", "id", "kind", "drawing", "columns", "data", "stroke"])


@given(
    st.recursive(_LEAVES, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_KEYS, inner))
)
def test_any_json_is_read_or_refused(document):
    for found in found_in(json.dumps(document).encode(), "json"):
        assert isinstance(found, InputError) or len(found.signature)
