"""Real files from other programs, against values from a separate decoder."""

import numpy as np
import pytest
from PIL import Image

import sigcapture
from sigcapture.formats import FileNotice, read_recording
from sigcapture.formats.options import ReadOptions
from sigcapture.model.errors import InputError


@pytest.fixture
def samples(svc2004):
    return svc2004.parents[1] / "samples"


@pytest.fixture
def sample(samples):
    return lambda name, **options: read_recording(samples / name, ReadOptions(**options)).signature


def test_an_iso_record_in_its_wrapper(samples, sample):
    found = sample("iso19794-7/asNEW.sign")
    table = np.array([found.raw.x, found.raw.y, np.rint(found.pressure * 512)])
    assert len(found) == 137
    assert np.diff(found.t) == pytest.approx(1 / 200)
    assert table[:, 0].tolist() == [699, 313, 0]
    assert table[:, -1].tolist() == [854, 379, 52]
    assert table.sum(axis=1).tolist() == [102789, 59794, 37004]
    assert found.x[0] == pytest.approx(699 / 11.812)
    with pytest.warns(FileNotice, match="--flip-y"):
        sigcapture.read(samples / "iso19794-7/asNEW.sign")


def test_flipped_it_looks_like_its_picture(samples, sample):
    def to_unit_square(points):
        return (points - points.min(axis=0)) / np.ptp(points, axis=0)

    picture = np.array(Image.open(samples / "iso19794-7/asNEW.gif").convert("L"))
    dark = to_unit_square(np.argwhere(picture < 128))

    def misfit(found):
        ink = to_unit_square(np.column_stack([-found.y, found.x])[found.contact])
        return np.linalg.norm(ink[:, None] - dark, axis=2).min(axis=1).mean()

    assert misfit(sample("iso19794-7/asNEW.sign", flip_y=True)) < 0.02
    assert misfit(sample("iso19794-7/asNEW.sign")) > 0.03


@pytest.mark.parametrize(
    ("name", "cause"),
    [("iso19794-7/NOT_ISO.sign", "no ISO"), ("inkml/bool_trace.xml", "no coordinates")],
)
def test_refused(sample, name, cause):
    with pytest.raises(InputError, match=cause):
        sample(name)


@pytest.mark.parametrize(
    ("name", "strokes", "points", "channels", "end"),
    [
        ("reference.inkml", 13, 623, ("pressure",), (2876, 1237, 10516)),
        ("word_output.xml", 1, 237, ("pressure",), (7273, 3939, 17687)),
        ("highlighter_onenote.xml", 1, 219, (), None),
        ("10065.inkml", 12, 281, (), None),
    ],
)
def test_inkml(sample, name, strokes, points, channels, end):
    found = sample(f"inkml/{name}")
    assert (found.stroke_count, len(found), found.channels) == (strokes, points, channels)
    if end:
        last = found.strokes()[0].stop - 1
        assert (found.raw.x[last], found.raw.y[last], round(found.pressure[last] * 32767)) == end
    assert found.t is None
    with pytest.raises(InputError, match="no times"):
        sigcapture.enroll([found])


def test_svc_in_the_tablets_units(samples):
    with pytest.warns(FileNotice, match="606 samples, but 607"):
        found = sigcapture.read(samples / "svc/raw_units.svc")
    assert (len(found), found.unit) == (607, "device")
    assert np.median(np.diff(found.raw.t)) == 8
    assert found.t[-1] == pytest.approx(9.04, abs=0.004)


def test_svc_in_millimetres(sample):
    found = sample("svc/millimetres.svc")
    assert (len(found), found.unit, found.x[0]) == (1378, "mm", 52.81)
    assert found.t[-1] == pytest.approx(11.731, abs=0.002)
    assert found.pressure.max() == pytest.approx(0.929619)


def test_txyp(sample):
    found = sample("txyp/repeated_times.txyp")
    assert (len(found), (np.diff(found.raw.t) == 0).sum()) == (1027, 525)
    assert (np.diff(found.t) > 0).all()
    assert found.y[0] == -376


def test_unipen(sample):
    found = sample("unipen/single-line.unp")
    # Of its 57 pen-up statements, one has a point.
    assert (found.stroke_count, (~found.contact).sum()) == (55, 1)
    assert found.x[0] == pytest.approx(654 * 25.4 / 300)
