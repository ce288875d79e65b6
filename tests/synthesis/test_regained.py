from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import KDTree

from sigcapture import Picture, Signature, SyntheticSigner, decompose, picture_of, regain
from sigcapture.model.errors import InputError, LimitError
from tests.samples import assert_same

U = np.linspace(0, 1, 200)


def drawn(*strokes):
    path, stroke = np.concatenate(strokes), np.repeat(range(len(strokes)), list(map(len, strokes)))
    return Signature(np.arange(len(path)) / 100, path.real, path.imag, stroke=stroke)


def strokes_of(signature):
    return [(signature.x + 1j * signature.y)[one] for one in signature.strokes()]


def assert_follows(found, wanted, within):
    """Point for point, at equal shares of their length."""

    def evenly(path):
        along = np.append(0, np.cumsum(np.abs(np.diff(path))))
        return np.interp(U * along[-1], along, path)

    assert np.abs(evenly(found) - evenly(wanted)).max() < within


def test_a_picture_holds_no_order_time_or_pressure():
    written = SyntheticSigner(4).sign()
    backwards = Signature(None, written.x[::-1], written.y[::-1], written.contact[::-1])
    first, second = picture_of(written).ink, picture_of(backwards).ink
    assert np.mean(first != second) < 0.02 * first.mean()
    np.testing.assert_array_equal(first, picture_of(replace(written, pressure=None)).ink)


def test_loops_are_followed_through_their_crossings_from_the_left():
    loops = 30 * U + 4j * np.exp(6j * np.pi * U + 1j * np.pi)
    (found,) = strokes_of(regain(picture_of(drawn(loops[::-1]))))
    assert_follows(found, loops, 1.5)


def test_a_cross_is_two_strokes_made_downwards_and_rightwards():
    down, across = 10 + 20j * (1 - U), 20 * U + 10j
    found = strokes_of(regain(picture_of(drawn(down[::-1], across[::-1]))))
    assert len(found) == 2
    for stroke, wanted in zip(sorted(found, key=lambda s: s[0].real), (across, down), strict=True):
        assert_follows(stroke, wanted, 3)


def test_a_line_that_was_drawn_over_is_drawn_twice():
    u = np.linspace(-1, 1, 200)
    cusp = 15 * u**3 + 12j * (1 - u**2)
    (found,) = strokes_of(regain(picture_of(drawn(cusp))))
    assert_follows(found, cusp, 1.5)


def test_a_ring_and_a_dot_are_kept():
    found = strokes_of(regain(picture_of(drawn(5 * np.exp(2j * np.pi * U), np.array([20 + 0j])))))
    assert len(found) == 2
    assert np.unwrap(np.angle(found[0]))[-1] - np.angle(found[0][0]) > 5.8
    assert abs(found[1].mean() - 20) < 0.3


@settings(max_examples=12)
@given(st.integers(0, 10_000))
def test_it_stays_on_the_ink_and_moves_as_a_hand_does(seed):
    written = replace(SyntheticSigner(seed).sign(), synthetic=False)
    picture = picture_of(written)
    made = regain(picture, seed)
    assert_same(made, regain(picture, seed))
    assert made.synthetic
    down, across = np.nonzero(picture.ink)
    ink = picture.corner + picture.pixel * (across - 1j * down)
    misses, _ = KDTree(np.c_[ink.real, ink.imag]).query(np.c_[made.x, made.y][made.contact])
    assert np.quantile(misses, 0.95) < 0.01 * np.ptp(written.x)
    length, wanted = (sum(abs(np.diff(s)).sum() for s in strokes_of(x)) for x in (made, written))
    assert 0.75 < length / wanted < 1.15
    assert 0.4 < made.duration / written.duration < 2
    assert decompose(made).snr_db > 22


@given(st.integers(0, 10_000), st.floats(0.01, 0.9), st.integers(1, 25))
def test_any_specks_give_a_signature_or_a_refusal(seed, share, side):
    ink = np.random.default_rng(seed).random((side, 30)) < share
    if ink.any():
        made = regain(Picture(ink))
        assert np.isfinite(made.x).all()
        assert made.stroke_count


@pytest.mark.parametrize(
    ("ink", "error", "words"),
    [
        (np.zeros((50, 50), bool), InputError, "no ink"),
        (np.zeros((50, 50), np.uint8), InputError, "true for ink"),
        (~np.eye(200, dtype=bool), InputError, "mostly ink"),
        (np.zeros((3000, 3000), bool), LimitError, "4,000,000"),
        (np.random.default_rng(0).random((600, 600)) < 0.2, LimitError, "limit"),
    ],
)
def test_what_is_no_picture_of_a_signature_is_refused(ink, error, words):
    with pytest.raises(error, match=words):
        regain(Picture(ink))
