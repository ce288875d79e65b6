"""CSV as people save it."""

import pytest

from sigcapture.formats import recordings
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.source import in_memory
from sigcapture.model.errors import InputError, LimitError

ROWS = "0,1.5,2,0.25\n10,2.5,1,0.5\n20,1200,4,0.75\n"
SAME = {
    "plain": "t,x,y,p\n" + ROWS,
    "names": "Time (ms),PosX,pos_y,Pressure\n" + ROWS,
    "mark and Windows": "\ufeff" + ("TIMESTAMP,X,Y,P\n" + ROWS).replace("\n", "\r\n"),
    "old Mac": ("time_ms,x,y,p\n" + ROWS).replace("\n", "\r"),
    "title": "Plot of x and y\nsep=,\n\n# t,x,y,p\n" + ROWS + "\n,,,\n# end\n",
    "title like a header": "Columns: t, x, y\nt,x,y,p\n" + ROWS,
    "tabs": ("t,x,y,p\n" + ROWS).replace(",", "\t"),
    "spaces": ("t,x,y,p\n" + ROWS).replace(",", "   "),
    "bars": ("t,x,y,p\n" + ROWS).replace(",", " | "),
    "decimal commas": "t;x;y;p\n0;1,5;2;0,25\n10;2,5;1;0,5\n20;1.200,0;4;0,75\n",
    "quoted commas": 't,x,y,p\n0,"1,5",2,"0,25"\n10,"2,5",1,"0,5"\n20,"1 200",4,"0,75"\n',
    "thousands": 't,x,y,p\n0,1.5,2,.25\n10,2.5,1,.5\n20,"1,200",4,.75\n',
    "order": 'id,p,note,y,x,t\n1,.25,"a,\nb",2,1.5,5\n2,.5,,1,2.5,5.01\n3,.75,,4,1.2e3,5.02\n',
    "units below": "t,x,y,p\nus,-,-,%\n0,1.5,2,25\n10000,2.5,1,50\n20000,1200,4,75\n",
    "clock": "time,x,y,p\n9:59:59.99,1.5,2,.25\n10:00:00,2.5,1,.5\n10:00:00.01,1200,4,.75\n",
    "dates": "time,x,y,p\n"
    + "".join(
        f"2025-01-31T12:00:00.{r[:2].strip(','):0>3}Z,{r.partition(',')[2]}\n" for r in ROWS.split()
    ),
    "local dates": "time;x;y;p\n31.01.2025 23:59:59,99;1,5;2;0,25\n01.02.2025 00:00:00;2,5;1;0,5\n"
    "01.02.2025 00:00:00,01;1200;4;0,75\n",
    "half days": "time,x,y,p\n1/31/25 12:59:59.99 PM,1.5,2,.25\n1/31/25 1:00:00 PM,2.5,1,.5\n"
    "1/31/25 1:00:00.01 PM,1200,4,.75\n",
    "minutes": "time,x,y,p\n59:59.99,1.5,2,.25\n00:00.00,2.5,1,.5\n00:00.01,1200,4,.75\n",
    "units further below": "t,x,y,p\n\nms,-,-,-\n" + ROWS,
    "totals and a note": "t,x,y,p\n" + ROWS + "Total,1204,7,1.5\n\nExported by Pad 2,,,\n",
    "header again": "t,x,y,p\n" + ROWS.replace("\n", "\nt,x,y,p\n", 1),
    "empty column": "t,x,y,p,tilt_x,\n" + ROWS.replace("\n", ",,\n"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_same_table_spelt_in_many_ways(read, text):
    found = read("a.csv", text).signature
    assert found.t == pytest.approx([0, 0.01, 0.02], abs=1e-6)
    assert (found.x.tolist(), found.y.tolist()) == ([1.5, 2.5, 1200], [2, 1, 4])
    assert (found.pressure.tolist(), found.channels) == ([0.25, 0.5, 0.75], ("pressure",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("t,x,y\n0,1,2\n10,one,3\n", "line 3: 'one' is not a number"),
        ("t,x,y\n#DIV/0!,1,2\n10,1,3\n", "line 2: '#DIV/0!' is not a number"),
        ("t,x,y\n0,1,2\n\n10,,3\n", "line 4: x is missing"),
        ("t,x,y\n0,1,2\n10,inf,3\n", "line 3: 'inf'"),
        ("t,x,y\n0,1,2\n10,1\n", "line 3: 2 cells"),
        ("t,x,y\n0,1,5,2,5\n", "line 2: 5 cells"),
        ("t;x;y\n0;2.933;5.678\n10;2.940;5.600\n", "line 2: '2.933' may be thousands.*--decimal"),
        ("t,x,y\n0,1,2\n1,2,3\n2,3,3\n", "--time-unit, or with --rate"),
        ("t,x,y\n20,1,2\n10,2,3\n0,3,3\n", "do not run forward"),
        ('t,x,y,note\n0,1,2,"a\n10,2,3,b\n', "line 2: a quotation mark"),
        ("t,x,y\n1/31/2025 12:30,1,2\n1/31/2025 12:31,1,3\n", "is no time like"),
        ("t,x,y,x\n0,1,2,3\n", "both x"),
        (ROWS, "--columns"),
        ("t,x,y\n", "no samples"),
        ("", "empty"),
        ("t,x,y\n0,1,2\n".encode("utf-16"), "UTF-8"),
        ("user,t,x,y\na,0,1,2\nb,0,1,2\n", "several signatures"),
        ("user,label,t,x,y\na,1,0,1,2\n", "is_forgery"),
    ],
)
def test_what_cannot_be_known_is_refused(read, text, cause):
    with pytest.raises(InputError, match=f"a.csv: .*{cause}"):
        read("a.csv", text)


def test_options_say_what_the_file_does_not(read):
    found = read("a.txt", ROWS, columns="t,y,x,-", time_unit="us", flip_y=True, per_mm=2).signature
    assert (found.x[0], found.y[0], found.unit, found.pressure) == (1, -0.75, "mm", None)
    assert found.t[1] == pytest.approx(1e-5)
    assert read("a.csv", "t,A,B,p\n" + ROWS, columns="x=b,y=a").signature.x[0] == 2
    assert read("a.csv", "t,x,y\n0,1,2\n1,2,3\n", rate=50).signature.t[1] == 0.02
    assert read("a.csv", "t,x,y,p\n" + ROWS, rate=50).signature.t[1] == 0.01
    assert read("a.csv", "x;y\n2.933;5\n", decimal=",").signature.x[0] == 2933
    assert read("a.csv", "x,y,p\n1,2,5\n2,3,9\n", pressure_max=10).signature.pressure[0] == 0.5


def test_units_and_directions_in_the_header(read):
    found = read("a.csv", 'x (cm),"y (in, down)"\n1,2\n3,4\n').signature
    assert (found.x[0], found.y[0], found.unit, found.t) == (10, pytest.approx(-50.8), "mm", None)


@pytest.mark.parametrize(
    ("title", "values", "strokes"),
    [
        ("pressure", "5 0 6 7", [0, -1, 1, 1]),
        ("pen_down", "TRUE false true true", [0, -1, 1, 1]),
        ("pen_up", "0 1 0 0", [0, -1, 1, 1]),
        ("stroke_id", "7 7 8 8", [0, 0, 1, 1]),
        ("event", "pointerdown pointermove pointerup pointerdown", [0, 0, -1, 1]),
        ("status", "1 0 1 1", [0, -1, 1, 1]),
        ("status", "ok ok late ok", [0, 0, 0, 0]),
        ("label", "a a b b", [0, 0, 0, 0]),
        ("button", "0 1 0 1", [0, 0, 1, 1]),
        ("button", "1 0 1 1", [0, -1, 1, 1]),
    ],
)
def test_lifts(read, title, values, strokes):
    rows = "".join(f"{n},{n},{value}\n" for n, value in enumerate(values.split()))
    assert read("a.csv", f"x,y,{title}\n{rows}").signature.stroke.tolist() == strokes


def test_a_long_table_in_any_order_with_one_bad_signature():
    rows = ["a,1,0,0,1,1", "a,2,1,0,5,5", "b,1,0,0,?,1", "b,1,0,10,2,1"]
    rows += ["a,1,0,10,2,2", "a,2,1,10,6,6"]
    text = "\n".join(["user,trial,is_forgery,t,x,y", *rows])
    fault, first, second = recordings(in_memory("a.csv", text.encode()), ReadOptions())
    assert str(fault) == "a.csv: line 4: '?' is not a number"
    assert (first.signature.x.tolist(), first.label.kind) == ([1, 2], "genuine")
    assert (second.signature.x.tolist(), second.label.kind) == ([5, 6], "forgery")


def labelled(text):
    found = recordings(in_memory("a.csv", text.replace(" ", "\n").encode()), ReadOptions())
    return [(e.label.writer, e.label.kind, e.signature.x.tolist()) for e in found]


@pytest.mark.parametrize(
    "rows",
    [
        "a,1,Forgery,1,0 ,,,2,0 a,2,genuine,3,0 ,,,4,0",
        "a,1,forgery,1,0 a,1,,2,0 a,2,genuine,3,0 a,2,,4,0",
        "a,1,forgery,1,0 ,1,forgery,2,0 ,2,genuine,3,0 ,2,genuine,4,0",
        "a,1,forgery,1,0 a,2,genuine,3,0 a,1,forgery,2,0 a,2,genuine,4,0",
        "a,1,forgery,1,0 A,1,FORGERY,2,0 A,2,genuine,3,0 a,2,Genuine,4,0",
    ],
    ids=["first rows", "kind once", "signer once", "interleaved", "letter case"],
)
def test_labels_hold_however_they_are_laid_out(rows):
    expected = [("a", "forgery", [1, 2]), ("a", "genuine", [3, 4])]
    assert labelled(f"signer,take,kind,x,y {rows}") == expected


def test_one_row_with_a_label_of_its_own_stops_the_table():
    text = "signer,x,y\na,1,0\na.,2,0\na,3,0\n"
    (fault,) = recordings(in_memory("a.csv", text.encode()), ReadOptions())
    assert "line 3: no other row is labelled 'a.'" in str(fault)


def test_a_row_of_totals_is_no_signer():
    assert labelled("signer,x,y a,1,0 a,2,0 Total,3,0") == [("a", "genuine", [1, 2])]


def test_a_blank_signer_among_filled_ones_is_nobody():
    assert labelled("signer,take,x,y Sum,1,1,0 Sum,1,2,0 ,2,3,0 ,2,4,0")[1][0] == ""


def test_labels_in_any_case_and_no_date_as_a_visit(read):
    head = "signer,author,level,session,day,x,y\n"
    label = read("a.csv", head + "a,b,Dynamic trained,S2,7,1,2\n").label
    assert (label.level, label.visit, label.day, label.caveat) == ("dynamic-trained", 2, 7, "")
    label = read("a.csv", head + "a,A,,20250131,2025-01-31,1,2\n").label
    assert (label.kind, label.visit, label.day) == ("genuine", 0, None)
    assert "its visit is not a number" in label.caveat


@pytest.mark.parametrize(
    "head", ["T\tX\tY\tP\n", "t\tx\ty\tp\n\n", "t\tx\ty\tp\nms\t\t\t\n", "t\tx\ty\tEndPts\n"]
)
def test_a_table_under_another_name_is_read_the_same_way_up(read, head):
    assert read("a.txt", head + ROWS.replace(",", "\t")).signature.y.tolist() == [2, 1, 4]


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.txyp"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_with_the_way_to_save_it(read, name, encoding):
    text = "t (µs),x,y\n0,1,2\n10000,2,3\n"
    assert read(name, text).signature.t[1] == 0.01
    with pytest.raises(InputError, match="save it again as UTF-8"):
        read(name, text.encode(encoding))


def test_a_stated_unit_that_gives_an_absurd_rate_is_pointed_out(read):
    assert "--time-unit" in read("a.txyp", "T\tX\tY\n0\t1\t2\n0.01\t2\t3\n").notices[0]


@pytest.mark.parametrize(
    ("spelling", "start"),
    [
        ("12:30:0{}", 45_000),
        ("2025-01-31T12:30:0{}+01:00", 1_738_323_000),
        ("20250131T12:30:0{}", 1_738_326_600),
    ],
)
def test_clock_times_keep_the_raw_values_that_stored_takes_are_known_by(read, spelling, start):
    rows = "".join(f"{spelling.format(n / 100)},{n},{n % 2}\n" for n in range(3))
    raw = read("a.csv", f"t,x,y\n{rows}").signature.raw
    assert raw.t.tolist() == [start, start + 0.01, start + 0.02]


def test_a_kind_that_is_written_once_for_several_signatures_is_pointed_out():
    text = "user,take,kind,x,y\na,1,forgery,1,2\n,,,2,3\n,2,,1,3\n,,,2,4\n"
    found = recordings(in_memory("a.csv", text.encode()), ReadOptions())
    assert ["kind is blank" in each.label.caveat for each in found] == [False, True]


def test_a_clock_that_starts_again_is_pointed_out(read):
    rows = "".join(f"{n % 100 * 10},{n},{n}\n" for n in range(200))
    assert "more than one signature" in read("a.csv", f"t,x,y\n{rows}").notices[0]


def test_a_file_past_the_limit_is_not_read(read, tmp_path):
    with pytest.raises(LimitError, match="64 MB"):
        read("a.csv", b"t,x,y\n" + b"0,1,2\n" * 11_000_000)


@pytest.mark.parametrize("title", ["t_s", "time_s", "timestamp_s", "Time S", "t (s)"])
@pytest.mark.parametrize("step", [0.0001, 0.2, 5])
def test_seconds_in_the_heading_are_seconds_at_any_rate(title, step):
    text = f"{title},x,y\n" + "".join(f"{n * step:g},{n},{n % 2}\n" for n in range(5))
    (found,) = recordings(in_memory("a.csv", text.encode()), ReadOptions())
    assert found.signature.duration == pytest.approx(4 * step)
