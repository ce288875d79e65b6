import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigcapture import Signature
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.take import Kind, Take
from tests.samples import squiggle


def test_it_cannot_be_changed_even_through_the_callers_arrays():
    x = np.array([0.0, 1, 2])
    signature = Signature(t=[0, 0.01, 0.02], x=x, y=x, contact=[1, 1, 1])
    x[0] = 9
    assert signature.x[0] == signature.raw.x[0] == 0
    with pytest.raises(ValueError, match="read-only"):
        signature.x[0] = 9
    with pytest.raises(AttributeError):
        signature.x = x


@given(st.lists(st.integers(-3, 30), min_size=2, max_size=60))
def test_times_rise_from_zero_and_the_given_ones_are_kept(steps):
    stamps = 500 + np.cumsum([0, 40, *steps]) / 1000
    signature = Signature(stamps, np.arange(len(stamps)), np.zeros(len(stamps)))
    assert signature.t[0] == 0
    assert (np.diff(signature.t) > 0).all()
    assert np.array_equal(signature.raw.t, stamps)


def test_a_clock_that_never_moves_is_no_time():
    assert Signature([7, 7, 7], [0, 1, 2], [0, 1, 0]).t is None


def test_strokes_split_at_hover_and_at_lifts_without_a_sample():
    signature = Signature(
        None, range(6), range(6), contact=[0, 1, 1, 1, 0, 1], stroke=[0, 4, 4, 9, 9, 9]
    )
    assert signature.stroke.tolist() == [-1, 0, 0, 1, -1, 2]
    assert signature.strokes() == [slice(1, 3), slice(3, 4), slice(5, 6)]


def test_a_channel_that_says_nothing_is_absent():
    signature = Signature(
        None, [0, 1, 2], [0, 1, 2], [1, 1, 0], [0.5, 0.5, 0], tilt_x=[0, 0, 0], height=[0, 0, 3]
    )
    assert signature.channels == ("height",)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"y": [1, 2]}, "y has 2 samples, but x has 3"),
        ({"x": [0, np.nan, 1]}, "x is not a finite number at sample 1"),
        ({"t": ["a", "b", "c"]}, "t must be a sequence of numbers"),
        ({"x": [[1, 2, 3]]}, "shape"),
        ({"pressure": [10, 500, 1023]}, "pressure must be from 0 to 1"),
    ],
)
def test_bad_arrays_are_named(change, words):
    with pytest.raises(InputError, match=words):
        Signature(**{"t": [0, 1, 2], "x": [0, 1, 2], "y": [0, 1, 0], **change})


def test_more_than_a_million_samples_are_refused():
    with pytest.raises(LimitError, match="1,000,000"):
        Signature(None, np.zeros(1_000_001), np.zeros(1_000_001))


def test_a_takes_id_depends_on_its_samples_and_owner_alone():
    take = Take(squiggle(1), "A")
    assert take.id == Take(squiggle(1), "A", Kind.PRACTICE, visit=2).id
    assert len({take.id, Take(squiggle(2), "A").id, Take(squiggle(1), "B").id}) == 3
