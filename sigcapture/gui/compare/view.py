"""A questioned signature against references. It knows no study and no file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from sigcapture.gui.compare.findings import conclusion_of, findings_of
from sigcapture.gui.compare.painting import bands_key
from sigcapture.gui.compare.pdf import write_pdf
from sigcapture.gui.compare.pictures import BandsView, OverlayView
from sigcapture.gui.latest import Latest
from sigcapture.gui.narrow_choice import NarrowChoice
from sigcapture.gui.notice import Notice, Tone
from sigcapture.gui.player.controls import PlayerControls
from sigcapture.gui.player.transport import Transport
from sigcapture.gui.player.view import PlaybackView
from sigcapture.gui.tasks import in_background
from sigcapture.gui.theme import GAP, TIGHT
from sigcapture.gui.widgets import column, label, row
from sigcapture.matching import Decision
from sigcapture.matching.examination import Examination, examine
from sigcapture.matching.models import ModelSource
from sigcapture.model.signature import Signature

_TONES: dict[Decision, Tone] = {
    Decision.ACCEPT: "good",
    Decision.INCONCLUSIVE: "warning",
    Decision.REJECT: "bad",
}


class ComparisonView(QWidget):
    """The verdict and its reasons, synchronised playback, an overlay and aligned curves."""

    changed = Signal()
    """``examination`` is new, or None."""
    saved = Signal(Path)
    not_saved = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.examination: Examination | None = None
        self.verdict = Notice()
        self.transport, self.reference_transport = Transport(self), Transport(self)
        self.reference = NarrowChoice(self.tr("The reference that plays"))
        self.in_step = QCheckBox(self.tr("Keep in step"))
        self.in_step.setChecked(True)
        self.in_step.setToolTip(self.tr("Otherwise the reference plays at its own pace"))
        self._names: list[str] = []
        self._examining = Latest(self)
        self._overlay, self._bands = OverlayView(), BandsView(self.transport)
        self._key = label(role="muted", wrap=True)
        self._players = PlaybackView(self.transport), PlaybackView(self.reference_transport)
        self._body = self._lay_out()
        self._body.hide()
        self.setLayout(column(self.verdict, (self._body, 1000), (QWidget(), 1)))
        self.reference.currentIndexChanged.connect(self._load_reference)
        self.in_step.toggled.connect(self._follow)
        self.transport.moved.connect(self._follow)

    def compare(
        self,
        questioned: Signature,
        references: Sequence[Signature],
        matcher: str = "default",
        model: ModelSource = None,
        names: Sequence[str] = (),
    ) -> None:
        """Works off the GUI thread. ``names`` are the questioned one's, then the references'."""
        numbered = (self.tr("Reference {n}").format(n=n + 1) for n in range(len(references)))
        if self.examination is None:
            # The first comparison after an installation waits for the compiler.
            self.verdict.say(self.tr("Comparing…"), "info")
            self.verdict.show()
        self._examining.run(
            partial(examine, questioned, references, matcher, model),
            partial(self._show, names=list(names or (self.tr("Questioned"), *numbered))),
            lambda cause: self.clear(cause, "bad"),
        )

    def clear(self, message: str = "", tone: Tone = "info") -> None:
        """Also forgets the signatures, and any comparison that is under way."""
        self._examining.forget()
        self.examination = None
        for transport in (self.transport, self.reference_transport):
            transport.load(None)
        for picture in (self._overlay, self._bands):
            picture.show_examination(None)
        self._body.hide()
        self.verdict.say(message, tone)
        self.verdict.setVisible(bool(message))
        self.changed.emit()

    def save_pdf(self, path: Path) -> None:
        if examination := self.examination:
            work = partial(write_pdf, path, examination, self._names)
            in_background(
                self, work, lambda _: self.saved.emit(path), self.not_saved.emit, saves=True
            )

    def _lay_out(self) -> QWidget:
        views, controls = self._players, PlayerControls(self.transport)
        for view in views:
            controls.air_toggled.connect(view.show_air)
        titles = label(self.tr("Questioned")), self.reference, label(self.tr("Over the references"))
        papers = QGridLayout()
        papers.setSpacing(TIGHT)
        papers.setHorizontalSpacing(GAP)
        for place, (title, paper) in enumerate(zip(titles, (*views, self._overlay), strict=True)):
            papers.addWidget(title, 0, place)
            papers.addWidget(paper, 1, place)
            papers.setColumnStretch(place, 1)
        body = QWidget()
        playing = row((controls, 1), self.in_step)
        body.setLayout(column((papers, 4), playing, (self._bands, 5), self._key, gap=TIGHT))
        return body

    def _show(self, examination: Examination, names: list[str]) -> None:
        self.examination, self._names = examination, names
        text = f"{conclusion_of(examination)}\n{' '.join(findings_of(examination))}"
        self.verdict.say(text, _TONES[examination.verdict.decision])
        nearest = examination.aligned.nearest if examination.aligned else None
        with QSignalBlocker(self.reference):
            self.reference.clear()
            for place, name in enumerate(_less_their_owner(names[1:])):
                words = self.tr("Nearest: {name}") if place == nearest else "{name}"
                self.reference.addItem(words.format(name=name))
            self.reference.setCurrentIndex(nearest or 0)
        self.transport.load(examination.questioned)
        self._players[0].mark(examination.pairing and examination.pairing.questioned)
        self._load_reference()
        for picture in (self._overlay, self._bands):
            picture.show_examination(examination)
        self._key.setText(bands_key(examination))
        self._key.setVisible(examination.aligned is not None)
        self._body.show()
        self.changed.emit()

    def _load_reference(self) -> None:
        if self.examination:
            place, pairing = self.reference.currentIndex(), self.examination.pairing
            self.reference_transport.load(self.examination.references[place])
            self._players[1].mark(pairing and pairing.references[place])
            self._follow()

    def _follow(self) -> None:
        if self.examination is None or (aligned := self.examination.aligned) is None:
            return
        playback, times = self.transport.playback, aligned.reference_times
        answers, moment = times[self.reference.currentIndex()], playback.position
        if moment >= playback.length:
            moment = self.reference_transport.playback.length
        elif self.in_step.isChecked():
            moment = float(np.interp(moment, aligned.time, answers))
        else:
            # From each one's first touch, since hover may come before it.
            moment += answers[0] - aligned.time[0]
        self.reference_transport.scrub(moment)


def _less_their_owner(names: list[str]) -> list[str]:
    """What all of them end in tells none apart, and the drop-down is narrow."""
    parts = [name.partition(" · ") for name in names]
    return [part[0] for part in parts] if len({part[2] for part in parts}) == 1 else names
