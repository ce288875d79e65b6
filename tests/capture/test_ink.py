import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from sigcapture.drawing.ink import Placement, signature_ink
from sigcapture.gui.ink import paint_signature
from sigcapture.model.signature import Signature
from tests.pen_script import scribble


def painted(signature, **options):
    image = QImage(200, 200, QImage.Format.Format_Grayscale8)
    image.fill("white")
    with QPainter(image) as painter:
        paint_signature(painter, signature, QRectF(0, 0, 200, 200), **options)
    return np.frombuffer(image.constBits(), np.uint8).reshape(200, 200) < 220


def chords(lines):
    return np.vstack([np.empty((0, 4))] + [np.hstack((p[:-1], p[1:])) for p, _ in lines])


@given(st.integers(0, 200), st.integers(0, 50))
def test_ranges_join_into_the_whole(cut, seed):
    signature, placement = scribble(seed=seed), Placement(8, 0, 0)
    parts = signature_ink(signature, placement, stop=cut)
    parts += signature_ink(signature, placement, start=cut)
    assert chords(parts) == pytest.approx(chords(signature_ink(signature, placement)))


def test_keeps_proportions_with_y_up(qapp):
    rows, columns = np.nonzero(painted(Signature(None, [0, 0, 0, 4, 4], [1, 0, 0, 0, 0])))
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(4, rel=0.06)
    assert columns[rows.argmin()] < 10


def test_strokes_are_not_joined_and_a_dot_shows(qapp):
    ink = painted(Signature(None, [0, 1, 9], [0, 0, 0], stroke=[0, 0, 1]))
    assert ink[:, :20].any()
    assert not ink[:, 40:190].any()
    assert ink[:, 190:].any()


def test_a_lone_dot_is_centred_and_nothing_paints_nothing(qapp):
    assert painted(Signature(None, [5], [5]))[99:101, 99:101].any()
    assert not painted(Signature(None, [], [])).any()
