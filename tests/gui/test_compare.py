import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFileDialog

from sigcapture import Signature, enroll, read, verify
from sigcapture.gui.compare.painting import plot_room
from sigcapture.gui.compare.pictures import BandsView, OverlayView
from sigcapture.gui.compare.sources import name_of
from sigcapture.gui.compare.view import ComparisonView
from sigcapture.gui.player.view import PlaybackView
from sigcapture.gui.set_aside import SET_ASIDE
from sigcapture.gui.theme import LIGHT
from sigcapture.matching import load_matcher, save_model
from sigcapture.matching.examination import examine
from sigcapture.storage.single import save_signature
from sigcapture.study import curation
from sigcapture.synthesis.signers import SyntheticSigner
from tests.collecting import attend, enrol
from tests.disturbances import at_a_counter, false_start, mirrored
from tests.forging import pixels, study_for, where

SIGNER = SyntheticSigner(1)
REFERENCES = [SIGNER.sign(number) for number in range(3)]
DOT = Signature([0, 0.01, 0.02], [0, 0, 1], [0, 1, 0])


@pytest.fixture
def view(window, qtbot):
    made = ComparisonView()
    qtbot.addWidget(made)
    made.resize(820, 620)
    made.show()
    return made


def test_the_place_that_was_changed_leaves_the_band():
    one = REFERENCES[0]
    assert not examine(one, REFERENCES).aligned.departs.any()
    middle = np.median(one.t[one.contact])
    shake = np.ptp(one.y) * 0.3 * np.sin(60 * one.t) * (abs(one.t - middle) < 0.15)
    aligned = examine(replace(one, y=one.y + shake), REFERENCES).aligned
    near = abs(aligned.time - middle) < 0.15
    assert aligned.departs[near].mean() > 0.5 > 0.2 > aligned.departs[~near].mean()


def orange_and_named(view, until, questioned, references):
    """The seconds at which the curves are shaded orange on the screen, and the one in the words."""
    view.clear()
    view.compare(questioned, references)
    until(lambda: view.examination)
    bands, (start, stop) = view.findChild(BandsView), view.examination.aligned.span
    image, room = bands.grab().toImage(), plot_room(QRectF(bands.rect()))
    columns = np.arange(room.left(), room.right(), dtype=int)
    tops = [image.pixelColor(x, 2) for x in columns]
    is_orange = np.array([one.red() - one.blue() > 20 for one in tops])
    seconds = (columns[is_orange] - room.left()) / room.width() * (stop - start)
    has_ink = where(pixels(view.findChild(OverlayView)), QColor("#f7c9a0"), 12).any()
    assert has_ink == is_orange.any()
    return seconds, [float(one) for one in re.findall(r"most at (\S+) s", view.verdict.text())]


def test_the_place_in_the_words_is_orange_in_the_pictures(view, until):
    rng = np.random.default_rng(0)
    for number, matter in enumerate((lambda one, _: one, at_a_counter, mirrored, false_start)):
        orange, (named,) = orange_and_named(
            view, until, matter(SIGNER.forge(number), rng), REFERENCES
        )
        assert np.abs(orange - named).min() < 0.06
    orange, named = orange_and_named(view, until, SIGNER.sign(4), REFERENCES)
    assert (len(orange), named) == (0, [])


def test_words_and_pictures_agree_on_real_forgeries(view, until, svc2004):
    own = [read(svc2004 / "Task2" / f"U11S{number}.TXT") for number in (32, 34, 38, *range(1, 6))]
    for forgery in own[:3]:
        orange, (named,) = orange_and_named(view, until, forgery, own[3:])
        assert np.abs(orange - named).min() < 0.06


def test_the_curves_are_in_the_signatures_own_units():
    aligned, one = examine(SIGNER.sign(4), REFERENCES).aligned, SIGNER.sign(4)
    speed = np.interp(
        aligned.time, one.t[1:] - 0.005, np.hypot(np.diff(one.x), np.diff(one.y)) * 100
    )
    for name, true in (
        ("speed", speed),
        ("pressure", np.interp(aligned.time, one.t, one.pressure)),
    ):
        for curve in aligned.bands[name]:
            assert np.median(curve[aligned.is_ink] / true[aligned.is_ink]) == pytest.approx(
                1, abs=0.15
            )


def test_what_was_set_aside_is_named_and_marked_in_every_picture(view, until):
    def greys():
        pictures = *view.findChildren(PlaybackView), view.findChild(OverlayView)
        return np.array([where(pixels(one), SET_ASIDE, 6).sum() for one in pictures])

    view.compare(SIGNER.sign(4), REFERENCES[:1])
    until(lambda: view.examination)
    plain, rng = greys(), np.random.default_rng(0)
    view.compare(
        false_start(SIGNER.sign(4), rng), [false_start(REFERENCES[0], rng), *REFERENCES[1:]]
    )
    until(lambda: "A false start" in view.verdict.text())
    view.reference.setCurrentIndex(0)
    assert "set aside in these references: 1." in view.verdict.text()
    assert (greys() > plain + 50).all()


def test_a_slower_reference_plays_in_step_or_at_its_own_pace(view, until):
    one = REFERENCES[0]
    view.compare(one, [replace(one, t=one.t * 1.5)])
    until(lambda: view.examination)
    start, middle = one.t[one.contact][0], float(np.median(one.t[one.contact]))
    view.transport.scrub(middle)
    assert view.reference_transport.playback.position == pytest.approx(1.5 * middle, abs=0.05)
    view.in_step.setChecked(False)
    assert view.reference_transport.playback.position == pytest.approx(middle + start / 2, abs=0.05)
    assert "very recording" in view.verdict.text()


def test_a_dot_is_rejected_and_a_bad_reference_is_named(view, until, qtbot, tmp_path):
    view.compare(DOT, REFERENCES)
    until(lambda: view.examination)
    assert view.verdict.text().startswith("Rejected\nA dot")
    view.grab()
    with qtbot.waitSignal(view.saved, timeout=60_000):
        view.save_pdf(tmp_path / "dot.pdf")
    view.compare(REFERENCES[0], [DOT])
    until(lambda: view.examination is None)
    assert "reference 1 cannot be enrolled" in view.verdict.text()


def test_the_pdf_holds_the_verdict_and_every_recording(view, until, qtbot, tmp_path):
    references = [SIGNER.sign(number) for number in range(9)]
    names = ["<b>asked</b>", *(f"known-{n}" for n in range(8))]
    view.compare(SIGNER.forge(), references, names=[*names, "W" * 250])
    until(lambda: view.examination)
    with qtbot.waitSignal(view.not_saved, timeout=60_000):
        view.save_pdf(tmp_path / "none" / "case.pdf")
    with qtbot.waitSignal(view.saved, timeout=60_000):
        view.save_pdf(tmp_path / "case.pdf")
    assert (tmp_path / "case.pdf").read_bytes().startswith(b"%PDF")
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    text = subprocess.check_output(["pdftotext", tmp_path / "case.pdf", "-"], text=True)
    for words in (*names, f"{view.examination.verdict.score:.2f}", "synthetic", "page 3"):
        assert words in text
    assert "W" * 250 in "".join(text.split())


def test_files_are_compared_without_a_study(window, until, tmp_path):
    paths = [tmp_path / f"{n}.h5" for n in range(4)]
    for path, signature in zip(paths, [*REFERENCES, SIGNER.forge()], strict=True):
        save_signature(path, signature)
    page = window.show_page("compare")
    page.questioned.ask_for_files()
    dialog = page.findChild(QFileDialog)
    dialog.selectFile(str(paths[3]))
    dialog.accept()
    page.references.add_files(paths[:2])
    page.references.add_files(paths[2:3])
    until(lambda: page.view.examination)
    assert page.view.examination.verdict == verify(enroll(REFERENCES), SIGNER.forge())
    (broken := tmp_path / "broken.txt").write_text("?")
    page.questioned.add_files([broken])
    until(lambda: "broken.txt" in page.view.verdict.text())
    assert page.view.examination is None


def test_takes_of_the_study_matchers_and_models(
    window, open_study, small_study, until, qtbot, tmp_path
):
    open_study(small_study)
    page = window.show_page("compare")
    until(lambda: page.view.examination)
    assert len(page.view.examination.references) == 5
    page.references.entries.setCurrentRow(0)
    qtbot.keyClick(page.references.entries, Qt.Key.Key_Space)
    until(lambda: len(page.view.examination.references) == 4)
    gone = page.references.chosen()[0]
    window.workspace.change(
        lambda w: curation.discard(w, gone["owner"].decode(), gone["id"].decode(), "x")
    )
    until(lambda: len(page.view.examination.references) == 3)
    strict = replace(load_matcher("protected").model, accept=50.0, reject=50.0)
    save_model(strict, tmp_path / "strict.json")
    page.model.open(tmp_path / "strict.json")
    until(lambda: page.view.examination.model == strict)
    assert page.view.verdict.text().startswith("Rejected")
    assert window.minimumSizeHint().width() <= 1280


def test_a_tall_signature_stays_on_the_paper_in_both_overlays(view, until):
    flat = replace(REFERENCES[0], y=REFERENCES[0].y / 4)
    tall = replace(flat, y=(flat.y - flat.y.mean()) * 40 + flat.y.mean())
    view.compare(flat, [tall])
    until(lambda: view.examination)
    view.transport.load(flat, beside=tall)
    for kind, colour in ((PlaybackView, LIGHT.forgery), (OverlayView, "#9cc6e0")):
        paper = view.findChild(kind)
        rows = np.flatnonzero(where(pixels(paper), colour, 30).any(axis=1))
        assert 8 < rows.min() < 30
        assert 8 < paper.height() - rows.max() < 30


def test_two_forgers_first_forgeries_have_different_names(tmp_path):
    study, forger, target = study_for(tmp_path)
    with study:
        for one in (forger, enrol(study)):
            attend(study, one, 1)
        assert len(set(map(name_of, study.dossier(target).takes))) == 6
