"""Small files as other programs write them, with made-up coordinates.

Most hold one mark: a capital L drawn from the top in 12 samples, a lift of 200 ms, and 8 more.
"""

import re
from pathlib import Path

import h5py
import numpy as np
import pytest

from sigcapture.formats import read_recording, recordings
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.source import in_memory, on_disk
from sigcapture.model.errors import InputError

MADE = Path(__file__).with_name("made")


def made(name, **options):
    return list(recordings(on_disk(MADE / name), ReadOptions(**options)))


def assert_the_mark(signature, seconds=0.38):
    assert np.bincount(signature.stroke[signature.contact]).tolist() == [12, 8]
    assert signature.duration == pytest.approx(seconds, abs=0.002)
    assert signature.y[0] > signature.y[11]


@pytest.mark.parametrize(
    ("name", "in_air", "peak"),
    [
        ("line_number.csv", 0, None),
        ("blank_between_strokes.csv", 0, None),
        ("percent_pressure.csv", 2, 0.8),
        ("eye_and_pen.eptxyp", 2, 800 / 1023),
        ("pad_v2.json", 0, None),
        ("pad_v3.json", 0, None),
        ("pad_v4.json", 0, 0.8),
        ("pointer_events.csv", 3, 0.8),
        ("pointer_columns.json", 3, 0.8),
        ("flutter.json", 0, 0.8),
        ("quickdraw.ndjson", 0, None),
        ("office_time.inkml", 0, 0.8),
        ("unreferenced_source.inkml", 0, 0.8),
        ("three_columns.HWR", 19, 800 / 1023),
        ("iohub.hdf5", 19, 800 / 1023),
    ],
)
def test_the_mark(name, in_air, peak):
    (found,) = made(name, rate=100 if name.endswith("HWR") else None)
    assert_the_mark(signature := found.signature)
    assert (~signature.contact).sum() == in_air
    assert (None if signature.pressure is None else signature.pressure.max()) == pytest.approx(peak)


@pytest.mark.parametrize(
    ("name", "options", "count", "seconds"),
    [
        ("lifts_as_gaps.csv", {"flip_y": True}, 1, 0.38),
        ("time_as_steps.csv", {"columns": "dt=time"}, 1, 0.38),
        ("time_per_stroke.csv", {}, 1, 0.19),
        ("jsignature.json", {}, 1, 0),
        ("two_trials.txyp", {}, 2, 0.38),
        ("two_words.unp", {}, 2, 0.19),
    ],
)
def test_the_mark_with_other_times_or_twice(name, options, count, seconds):
    found = made(name, **options)
    assert len(found) == count
    for each in found:
        assert_the_mark(each.signature, seconds)


@pytest.mark.parametrize("name", ["kind_with_a_slip", "kind_headed_type", "forger_is_zero"])
def test_kinds(name):
    labels = [each.label for each in made(f"{name}.csv")]
    assert [label.kind for label in labels] == ["genuine", "genuine", "forgery"]
    assert {label.author for label in labels} <= {"", "W2"}


def test_androids_codes_make_two_strokes_the_right_way_up():
    signature = made("action_codes.csv")[0].signature
    assert signature.stroke.tolist() == [0] * 11 + [-1] + [1] * 7 + [-1]
    assert signature.y[0] > signature.y[11]


def test_what_was_assumed_is_said():
    assert "y was taken to point up" in made("screen_y_down.csv")[0].notices[-1]
    assert "y was taken to point down" in made("pad_v3.json")[0].notices[-1]
    assert "columns that were not used: seconds" in made("line_number.csv")[0].notices
    assert made("office_screen_resolution.inkml")[0].signature.unit == "device"
    assert "line 3: '10' in the column 'time'" in str(made("time_as_steps.csv")[0])


def test_an_iohub_session_is_cut_into_its_trials(tmp_path):
    path = tmp_path / "session.hdf5"
    path.write_bytes((MADE / "iohub.hdf5").read_bytes())
    fields = [("DV_TRIAL_START", "f8"), ("DV_TRIAL_END", "f8"), ("participant", "S8")]
    with h5py.File(path, "a") as file:
        trials = np.array([(4.9, 5.115, b"a"), (5.305, 6, b"b")], fields)
        file["data_collection/condition_variables/EXP_CV_1"] = trials
    found = list(recordings(on_disk(path), ReadOptions()))
    assert [(e.label.writer, len(e.signature)) for e in found] == [("a", 12), ("b", 8)]
    assert "outside the trials" in found[0].notices[0]


def test_a_link_in_an_iohub_file_is_not_followed(tmp_path):
    with h5py.File(path := tmp_path / "a.hdf5", "w") as file:
        file["data_collection"] = h5py.ExternalLink(str(MADE / "iohub.hdf5"), "/data_collection")
    with pytest.raises(InputError, match="no samples"):
        read_recording(path, ReadOptions("iohub"))


def edited(name, pattern, replacement):
    text = re.sub(pattern, replacement, (MADE / name).read_text("utf-8"))
    return list(recordings(in_memory(name, text.encode()), ReadOptions()))


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [(r"(SEGMENT WORD) .*", r"\1"), (r"\.HIERARCHY WORD", ".SEGMENT PAGE 0-3 OK")],
)
def test_words_without_ranges_or_within_a_page(pattern, replacement):
    first, second = edited("two_words.unp", pattern, replacement)
    assert len(first.signature) == len(second.signature) == 20


def test_a_signature_that_its_segment_calls_a_forgery():
    found = edited("two_words.unp", r'WORD (2-3 OK) ".*"', r'SIGNATURE \1 "forgery"')
    assert [each.label.kind for each in found] == ["forgery"]


def test_trials_with_tabs_between_values_that_have_spaces():
    found = edited("two_trials.txyp", "!.*", lambda m: m[0].replace(" ", "\t").replace("w1", "A B"))
    assert [each.label.writer for each in found] == ["A B"] * 2


def test_trials_whose_lines_stand_together_are_not_read_as_one():
    (fault,) = edited("two_trials.txyp", r"(?s)(!TRIAL_CV_VALUES[^\n]*\n)(.*\n)", r"\2\1")
    assert "stand together" in str(fault)


def test_a_row_of_zeros_is_no_sample_wherever_it_stands():
    (found,) = edited("eye_and_pen.eptxyp", r"\Z", "0.0\t0.0\t0.0\t0.0\n")
    assert_the_mark(found.signature)


def test_the_resolution_of_a_large_desktop_gives_no_millimetres():
    (found,) = edited("office_screen_resolution.inkml", 'max="1600"', 'max="7680"')
    assert found.signature.unit == "device"
