"""A comparison on paper, for an examiner's file."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QBuffer, QCoreApplication, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextOption

import sigcapture
from sigcapture.gui.compare.findings import conclusion_of, findings_of
from sigcapture.gui.compare.painting import bands_key, paint_bands, paint_overlay
from sigcapture.gui.ink import fit_into, paint_signature
from sigcapture.gui.paper import paint_paper
from sigcapture.gui.set_aside import paint_set_aside
from sigcapture.gui.theme import GAP, LIGHT, MARGIN, TIGHT, WIDE
from sigcapture.gui.words import input_name
from sigcapture.matching.examination import Examination
from sigcapture.model.signature import Signature
from sigcapture.model.take import samples_digest
from sigcapture.storage.outputs import write_output

translate = QCoreApplication.translate

_WRAPPED = QTextOption()
_WRAPPED.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
_EXHIBIT_WIDTH, _EXHIBIT_HEIGHT = 280, 128


class _Pages:
    """Hands out room from the top down, and turns the page when it runs out."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer, self.painter = writer, painter
        self._top, self._number = 0.0, 1
        self._footer()

    def room(self, height: float, gap: float = GAP) -> QRectF:
        if self._top + height > self._writer.height() - MARGIN:
            self.turn()
        area = QRectF(0, self._top, self._writer.width(), height)
        self._top += height + gap
        return area

    def turn(self) -> None:
        self._writer.newPage()
        self._top, self._number = 0, self._number + 1
        self._footer()

    def write(self, text: str, size: int = 12, colour: str = LIGHT.text, gap: float = GAP) -> None:
        area = self.room(self.height_of(text, size), gap)
        self.use_font(size, colour)
        self.painter.drawText(area, text, _WRAPPED)

    def height_of(self, text: str, size: int, indent: float = 0) -> float:
        self.use_font(size)
        line = QRectF(0, 0, self._writer.width() - indent, 0)
        return self.painter.boundingRect(line, text, _WRAPPED).height()

    def use_font(self, size: int, colour: str = LIGHT.text) -> None:
        font = QFont()
        font.setPixelSize(size)
        font.setBold(size > 12)
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour))

    def _footer(self) -> None:
        self.use_font(10, LIGHT.muted)
        words = translate("compare", "Holds biometric data · page {number}")
        area = QRectF(0, self._writer.height() - WIDE, self._writer.width(), WIDE)
        self.painter.drawText(area, Qt.AlignmentFlag.AlignRight, words.format(number=self._number))


def write_pdf(path: Path, examination: Examination, names: Sequence[str]) -> None:
    """``names`` are the questioned signature's, then the references'. Safe off the GUI thread."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(translate("compare", "Comparison of signatures"))
    writer.setCreator(f"sigcapture {sigcapture.__version__}")
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(18, 16, 18, 12), QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        pages = _Pages(writer, painter)
        _write_findings(pages, examination, names[0])
        pages.turn()
        _write_exhibits(pages, examination, names)
    write_output(path, bytes(buffer.data().data()))


def _write_findings(pages: _Pages, examination: Examination, name: str) -> None:
    pages.write(translate("compare", "Comparison of signatures"), 22)
    words = translate(
        "compare",
        "Questioned: {name} · references: {count}\n"
        "{moment} · sigcapture {version} · matcher {matcher}, version {method}",
    )
    about = words.format(
        name=name,
        count=len(examination.references),
        moment=f"{datetime.now().astimezone():%Y-%m-%d %H:%M %z}",
        version=sigcapture.__version__,
        matcher=examination.model.matcher,
        method=examination.model.version,
    )
    pages.write(about, colour=LIGHT.muted, gap=WIDE)
    pages.write(conclusion_of(examination), 15)
    for finding in findings_of(examination):
        pages.write(f"• {finding}", gap=TIGHT)
    pages.room(GAP)
    pages.write(translate("compare", "The questioned signature over its references"), 13)
    paint_overlay(pages.painter, pages.room(220), examination)
    if examination.aligned:
        key = translate("compare", "The questioned signature is dark, and the references are blue.")
        pages.write(key, 11, LIGHT.muted, WIDE)
        pages.write(translate("compare", "Its movement against their range"), 13)
        area = pages.room(300)
        pages.use_font(11)
        paint_bands(pages.painter, area, examination)
        pages.write(bands_key(examination), 11, LIGHT.muted, WIDE)
    limits = translate(
        "compare",
        "This is a program's comparison, not an examiner's opinion. It takes the references to be "
        "genuine. Its thresholds were set on other writers and other equipment unless the model "
        "was fitted for this use, and it errs more often for some signers than for others. "
        "Pictures are scaled to fit, and the references are moved to the questioned signature's "
        "centre and size.",
    )
    pages.write(limits, 11, LIGHT.muted)


def _write_exhibits(pages: _Pages, examination: Examination, names: Sequence[str]) -> None:
    pages.write(translate("compare", "The recordings"), 15)
    signatures = examination.questioned, *examination.references
    pairing = examination.pairing
    for place, (name, signature) in enumerate(zip(names, signatures, strict=True)):
        role = (
            translate("compare", "Reference {n}") if place else translate("compare", "Questioned")
        )
        text = "\n".join([role.format(n=place), name, *_facts_of(signature)])
        indent = _EXHIBIT_WIDTH + WIDE
        area = pages.room(max(_EXHIBIT_HEIGHT, pages.height_of(text, 11, indent)))
        picture = QRectF(area.left(), area.top(), _EXHIBIT_WIDTH, _EXHIBIT_HEIGHT)
        paint_signature(pages.painter, signature, room := paint_paper(pages.painter, picture))
        if pairing:
            found = (pairing.questioned, *pairing.references)[place]
            paint_set_aside(pages.painter, found, fit_into(signature, room), room)
        pages.use_font(11)
        pages.painter.drawText(area.adjusted(indent, 0, 0, 0), text, _WRAPPED)


def _facts_of(signature: Signature) -> list[str]:
    words = translate("compare", "{seconds:.2f} s · strokes: {strokes} · samples: {samples:,}")
    made_with = [
        translate("compare", "synthetic") if signature.synthetic else "",
        input_name(signature.input),
        signature.device.name if signature.device else "",
    ]
    digest = samples_digest(signature).hex()
    return [
        words.format(
            seconds=signature.duration, strokes=signature.stroke_count, samples=len(signature)
        ),
        " · ".join(filter(None, made_with)),
        translate("compare", "SHA-256 of the raw samples:"),
        digest[:32],
        digest[32:],
    ]
