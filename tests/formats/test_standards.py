"""InkML, UNIPEN and ISO/IEC 19794-7, beyond what our own writers use."""

import struct

import pytest

from sigcapture.formats import recordings
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.source import in_memory
from sigcapture.formats.standards import inkml
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature


def ink(body):
    return f'<ink xmlns="http://www.w3.org/2003/InkML">{body}</ink>'


def points(recording):
    return list(zip(recording.signature.raw.x, recording.signature.raw.y, strict=True))


@pytest.mark.parametrize(
    ("trace", "expected"),
    [
        (
            "1125 18432,'23'43,\"7\"-8,3-5",
            [(1125, 18432), (1148, 18475), (1178, 18510), (1211, 18540)],
        ),
        ("1 1,'2 5,**,!0 #1F", [(1, 1), (3, 5), (5, 5), (0, 31)]),
        ("1 1,'2'2,\"1\"1,'*!*", [(1, 1), (3, 3), (6, 6), (9, 6)]),
        ("0.5.5, 1e1-2,", [(0.5, 0.5), (10, -2)]),
    ],
)
def test_inkml_values(read, trace, expected):
    assert points(read("a.inkml", ink(f"<trace>{trace}</trace>"))) == expected


def test_inkml_contexts_units_and_hover(read):
    body = """<definitions><traceFormat xml:id="f"><channel name="T" units="s"/>
      <channel name="Y" units="cm" orientation="-ve"/><channel name="X" units="mm"/>
      <channel name="F"/><intermittentChannels><channel name="S" type="boolean"/>
      </intermittentChannels></traceFormat><context xml:id="c" traceFormatRef="#f"/></definitions>
      <traceGroup contextRef="#c"><traceGroup><trace>0 1 2 50 T, .01 2 3 60, .02 2 3 0 F</trace>
      </traceGroup><trace type="penUp" timeOffset="500">0 3 3 0 ?</trace></traceGroup>"""
    found = read("a.xml", ink(body)).signature
    assert (found.x[0], found.y[0], found.unit, found.pressure[0]) == (2, 10, "mm", 0.5)
    assert (found.stroke.tolist(), found.raw.t.tolist()) == ([0, 0, -1, -1], [0, 10, 20, 500])


@pytest.mark.parametrize(("first", "second"), [(0, 0), (2, 2), (1000, 1500)])
def test_inkml_time_counts_from_the_trace_or_from_the_document(read, first, second):
    channels = "".join(f'<channel name="{name}"/>' for name in "XYT")
    traces = (
        f'<trace timeOffset="{offset}">1 2 {t},2 3 {t + 10}</trace>'
        for offset, t in ((1000, first), (1500, second))
    )
    found = read("a.inkml", ink(f"<traceFormat>{channels}</traceFormat>{''.join(traces)}"))
    assert found.signature.t == pytest.approx([0, 0.01, 0.5, 0.51])


def test_inkml_y_points_down_and_trace_times_are_no_dynamics(read):
    found = read("a.inkml", ink('<trace timeOffset="5" duration="90">1 2,3 4</trace>')).signature
    assert (found.y.tolist(), found.t) == ([-2, -4], None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ink("<trace>1 2,3 4 5</trace>"), "trace 1: point 2: 3 values"),
        (ink("<trace>1 2,? 4</trace>"), "unavailable"),
        (ink("\n<trace>1 2"), "line 2: not well-formed"),
        (ink('<trace contextRef="other.xml#c">1 2</trace>'), "not in the file"),
        (ink('<context xml:id="a" contextRef="#a"/><trace>1 2</trace>'), "circle"),
        ('<!DOCTYPE ink [<!ENTITY a "1 2">]>' + ink("<trace>&a;</trace>"), "entities"),
        ('<!DOCTYPE ink [<!ENTITY a SYSTEM "b.txt">]>' + ink("<trace>&a;</trace>"), "entities"),
    ],
)
def test_inkml_refusals(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read("a.inkml", text)


def test_inkml_groups_may_nest_deeply(read):
    body = "<traceGroup>" * 5000 + "<trace>1 2</trace>" + "</traceGroup>" * 5000
    assert points(read("a.inkml", ink(body))) == [(1, 2)]


STROKES = ".PEN_DOWN 1 1\n2 2 3 3\n.PEN_UP\n.DT 100\n.PEN_DOWN\n4 4\n5 5\n.PEN_DOWN\n6 6\n"


def test_unipen_with_an_included_header(read, tmp_path):
    header = ".COORD Y X\n.WRITER_ID w1\n.POINTS_PER_SECOND 50\n.X_POINTS_PER_MM 2\n"
    (tmp_path / "head.doc").write_text(header + ".Y_POINTS_PER_INCH 25.4\n")
    found = read("a.dat", ".VERSION 1.0\n.INCLUDE head.doc\n" + STROKES)
    assert found.signature.raw.t.tolist() == [0, 20, 40, 160, 180, 200]
    assert (found.signature.x[0], found.signature.y[0], found.label.writer) == (0.5, 1, "w1")


@pytest.mark.parametrize("name", ["../head.doc", "{outside}", "link.doc", "a.unp"])
def test_an_include_reaches_nothing_outside(read, tmp_path, name):
    (outside := tmp_path / "head.doc").write_text(".COORD X Y\n")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/link.doc").symlink_to(outside)
    with pytest.raises(InputError, match=r"line 1: \.INCLUDE"):
        read("in/a.unp", f".INCLUDE {name.format(outside=outside)}\n{STROKES}")


def test_unipen_segments_and_sets():
    segments = ".SEGMENT SIGNATURE 0:1-1:0 OK\n.SEGMENT SIGNATURE 1:1,2\n"
    text = f".COORD X Y\n{segments}{STROKES}.START_SET\n.PEN_DOWN 9 9\n"
    found = recordings(in_memory("a.unp", text.encode()), ReadOptions())
    assert [each.signature.x.tolist() for each in found] == [[2, 3, 4], [5, 6], [9]]


@pytest.mark.parametrize("segments", ["", ".SEGMENT SIGNATURE 0\n.SEGMENT SIGNATURE 1-2\n"])
def test_unipen_components_are_numbered_on_through_a_change_of_writer(segments):
    text = f".COORD X Y\n{segments}.WRITER_ID a\n.PEN_DOWN 1 1\n.WRITER_ID b\n"
    text += ".PEN_DOWN 2 2\n.WRITER_ID b\n.PEN_DOWN 3 3\n"
    found = recordings(in_memory("a.unp", text.encode()), ReadOptions())
    assert [(e.label.writer, e.signature.x.tolist()) for e in found] == [("a", [1]), ("b", [2, 3])]


def test_unipen_as_it_is_typed(read):
    text = ".coord x y\n.X_POINTS_PER_MM ?\n.COMMENT Hello\n  .pen_down 1 1\n.PEN_DOWN 2 2\n"
    found = read("a.unp", text + ".POINTS_PER_SECOND 50\n", time_unit="s").signature
    assert (found.x.tolist(), found.t.tolist(), found.unit) == ([1, 2], [0, 0.02], "device")


def test_a_bad_signature_in_unipen_costs_only_itself():
    text = ".COORD X Y\n.PEN_DOWN 1 9e30\n.START_SET\n.PEN_DOWN 2 2\n"
    fault, found = recordings(in_memory("a.unp", text.encode()), ReadOptions())
    assert (type(fault), found.signature.x.tolist()) == (InputError, [2])


def iso_record(times):
    """X and Y at 300 dpi, VX, and T at 1000 a second, with extended data."""
    head = b"SDI\0 10\0" + bytes.fromhex("d100 80eb89 80eb89 18 0000 0000 80cfa0 00 80")
    rows = b"".join(struct.pack(">4H", 32768 + 699, 32768 - n, 0, t) for n, t in enumerate(times))
    return head + len(times).to_bytes(3) + rows + b"\0\2hi"


@pytest.mark.parametrize("wrapper", [b"", b"\1\2SDI wrapper\0\0\0\x30"])
def test_iso_with_a_clock_that_overflows(read, wrapper):
    found = read("a.bin", wrapper + iso_record([65520, 65530, 4]) + b"\0").signature
    assert found.t == pytest.approx([0, 0.01, 0.02])
    assert (found.x[0], found.y[1]) == pytest.approx((699 / 11.812, -1 / 11.812))


@pytest.mark.parametrize(("times", "last"), [([60000, 60010, 4464], 70), ([0, 10, 63000], 63)])
def test_iso_with_a_long_pause(read, times, last):
    assert read("a.sdi", iso_record(times)).signature.raw.t[-1] == pytest.approx(last)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"SDI\x00020\0" + bytes(20), "2014 edition"),
        (b"SDI\x00030\0" + bytes(20), "2021 edition"),
        (b"\x5f\x2e\x04abcd", "compact format"),
        (iso_record([0, 10])[:-6], "cut short"),
    ],
)
def test_iso_refusals(read, data, cause):
    with pytest.raises(InputError, match=cause):
        read("a.sdi", data)


def test_inkml_rotation_is_anticlockwise_but_in_the_files_of_version_0_2(read):
    channels = "".join(f'<channel name="{name}"/>' for name in ("X", "Y", "OR"))
    body = f"<traceFormat>{channels}</traceFormat><trace>1 2 30,2 3 40</trace>"
    assert read("a.inkml", ink(body)).signature.rotation.tolist() == [-30, -40]
    ours = "<annotation>sigcapture unit=px input=pen synthetic=no</annotation>"
    assert read("a.inkml", ink(ours + body)).signature.rotation.tolist() == [30, 40]


def test_inkml_is_written_anticlockwise_and_pixels_are_not_millimetres():
    text = inkml.encode(Signature(None, [1], [-2], rotation=[30], unit="px")).decode()
    assert ">1 2 -30</trace>" in text
    assert '<channel name="X" type="decimal" units="dev"/>' in text


def test_unipen_words_side_by_side_are_one_name(read):
    text = ".COORD X Y B\n.SEGMENT WORD 0\n.SEGMENT WORD 1\n.PEN_DOWN 1 1 0 5 5 0\n"
    found = read("a.unp", text + ".PEN_DOWN 7 1 0 12 5 0\n")
    assert len(found.signature) == 4
    assert "side by side" in found.notices[0]
    assert found.notices[1] == "channels that were not used: B"
