"""The overlay and the aligned curves, painted alike on the screen and in the PDF."""

import numpy as np
from PySide6.QtCore import QCoreApplication, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from sigcapture.drawing.ink import Placement
from sigcapture.gui.ink import paint_signature
from sigcapture.gui.paper import fit_together, ink_of, paint_paper
from sigcapture.gui.set_aside import SET_ASIDE, paint_set_aside
from sigcapture.gui.theme import GAP, LIGHT, WIDE, Colours
from sigcapture.gui.words import speed_unit_name
from sigcapture.kinematics.series import runs_of
from sigcapture.matching.examination import Band, Examination
from sigcapture.matching.finding import Aside, Found
from sigcapture.model.arrays import Bools, Floats
from sigcapture.model.device import Unit
from sigcapture.model.signature import Signature
from sigcapture.training.laying import Laying

translate = QCoreApplication.translate

_REFERENCE_INK = QColor("#9cc6e0")
_HIGHLIGHT = QColor("#f7c9a0")
_LEFT, _BELOW, _TITLE, _TICK = 128, 34, 36, 26
_TICK_SECONDS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 60)


def paint_overlay(painter: QPainter, area: QRectF, examination: Examination) -> None:
    """The references lie under the questioned signature, moved to its centre and its size."""
    room, aligned, pairing = paint_paper(painter, area), examination.aligned, examination.pairing
    if aligned is None or pairing is None:
        paint_signature(painter, examination.questioned, room)
        return
    found, questioned = pairing.questioned, pairing.questioned.signature
    laid = [(one.signature, _laying(one.signature, questioned)) for one in pairing.references]
    inks = (ink_of(one) * laying.scale + laying.offset for one, laying in laid)
    placement = fit_together([ink_of(questioned), *inks], room)
    x, y = placement.to_view(aligned.path.real, aligned.path.imag)
    round_ = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.setPen(QPen(_HIGHLIGHT, 10, *round_))
    for run in _runs(aligned.departs):
        painter.drawPoint(QPointF(x[run.start], y[run.start]))
        painter.drawPolyline(_polygon(x[run], y[run]))
    for reference, laying in laid:
        under = _placed_under(laying, placement)
        paint_signature(painter, reference, room, colour=_REFERENCE_INK, placement=under)
    paint_set_aside(painter, found, placement, room, found.facing)
    paint_signature(painter, questioned, room, placement=placement)
    if (worst := aligned.worst) is not None:
        painter.setPen(QPen(QColor(LIGHT.forgery), 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(x[worst], y[worst]), 9, 9)


def plot_room(area: QRectF) -> QRectF:
    """Where time runs from the first touch to the last."""
    return area.adjusted(_LEFT, 0, -WIDE, -_BELOW)


def paint_bands(
    painter: QPainter, area: QRectF, examination: Examination, colours: Colours = LIGHT
) -> None:
    if (aligned := examination.aligned) is None or examination.pairing is None:
        return
    room, found = plot_room(area), examination.pairing.questioned
    x = np.interp(aligned.time, aligned.span, [room.left(), room.right()])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pauses = [found.span_of(one) for one in found.set_aside if _lies_within(one, found)]
    for span in [(aligned.span[0], aligned.time[0]), *pauses, (aligned.time[-1], aligned.span[1])]:
        left, right = np.interp(span, aligned.span, [room.left(), room.right()])
        if right - left > 0.01:
            _shade(painter, room, left, right, _washed(SET_ASIDE.name(), 0.2))
    for run in _runs(aligned.departs):
        _shade(painter, room, x[run][0], x[run][-1], _washed(colours.forgery, 0.18))
    titles, height = _titles(examination.questioned.unit), room.height() / len(aligned.bands)
    for number, (name, band) in enumerate(aligned.bands.items()):
        row = QRectF(room.left(), room.top() + number * height, room.width(), height)
        _write(painter, colours, area.left() + _TITLE, row.center().y(), titles[name])
        _paint_band(painter, row.adjusted(0, GAP, 0, -GAP), x, band, aligned.is_ink, colours)
    if (worst := aligned.worst) is not None:
        painter.setPen(QPen(QColor(colours.forgery), 1.4, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x[worst], room.top(), x[worst], room.bottom()))
    _paint_time_axis(painter, room, aligned.span[1] - aligned.span[0], colours)


def bands_key(examination: Examination) -> str:
    """It explains only what the pictures show."""
    lines = [
        translate(
            "compare",
            "The line is the questioned signature, with a gap at each lift. The blue band is the "
            "range of the references, brought to its size and pace.",
        )
    ]
    if examination.aligned and examination.aligned.worst is not None:
        words = translate(
            "compare",
            "Orange is where its place, direction or speed differs, most of all at the ring and "
            "the dashed line.",
        )
        lines.append(words)
    if examination.pairing and examination.pairing.questioned.set_aside:
        lines.append(translate("compare", "Grey was set aside."))
    return " ".join(lines)


def _lies_within(aside: Aside, found: Found) -> bool:
    return bool(found.rows[0] <= aside.first and aside.last <= found.rows[-1])


def _titles(unit: Unit) -> dict[str, str]:
    titles = {
        "speed": translate("compare", "Speed\n{unit}"),
        "vx": translate("compare", "Rightward\n{unit}"),
        "vy": translate("compare", "Upward\n{unit}"),
        "pressure": translate("compare", "Pressure\n0–1"),
    }
    return {name: title.format(unit=speed_unit_name(unit)) for name, title in titles.items()}


def _paint_band(
    painter: QPainter, row: QRectF, x: Floats, band: Band, is_ink: Bools, colours: Colours
) -> None:
    inked = np.array(band)[:, is_ink]
    limits = [min(inked.min(initial=0), 0), inked.max(initial=0) or 1]
    own, low, high = (np.interp(values, limits, [row.bottom(), row.top()]) for values in band)
    for value in (0, _rounded_down(limits[1])):
        y = float(np.interp(value, limits, [row.bottom(), row.top()]))
        painter.setPen(QColor(colours.line))
        painter.drawLine(QLineF(row.left(), y, row.right(), y))
        _write(painter, colours, row.left() - _TICK, y, f"{value:,g}")
    for run in _runs(is_ink):
        outline = np.append(x[run], x[run][::-1]), np.append(low[run], high[run][::-1])
        painter.setPen(QPen(_washed(colours.genuine, 0.6), 1))
        painter.setBrush(_washed(colours.genuine, 0.3))
        painter.drawPolygon(_polygon(*outline))
        painter.setPen(QPen(QColor(colours.text), 1))
        painter.drawPolyline(_polygon(x[run], own[run]))


def _rounded_down(value: float) -> float:
    """To one digit."""
    unit = 10.0 ** np.floor(np.log10(value))
    return float(np.trunc(value / unit) * unit)


def _shade(painter: QPainter, room: QRectF, left: float, right: float, colour: QColor) -> None:
    """Wide enough to be seen, however brief."""
    painter.fillRect(QRectF(left - 1.5, room.top(), right - left + 3, room.height()), colour)


def _paint_time_axis(painter: QPainter, room: QRectF, seconds: float, colours: Colours) -> None:
    step = next((step for step in _TICK_SECONDS if seconds / step <= 10), seconds)
    painter.setPen(QColor(colours.edge))
    painter.drawLine(QLineF(room.bottomLeft(), room.bottomRight()))
    for tick in np.arange(0, seconds, step):
        x = room.left() + room.width() * tick / seconds
        _write(painter, colours, x, room.bottom() + 10, f"{tick:g}")
    title = translate("compare", "Time of the questioned signature, s")
    _write(painter, colours, room.center().x(), room.bottom() + 25, title)


def _write(painter: QPainter, colours: Colours, x: float, y: float, text: str) -> None:
    painter.setPen(QColor(colours.muted))
    painter.drawText(QRectF(x - 200, y - 40, 400, 80), Qt.AlignmentFlag.AlignCenter, text)


def _laying(reference: Signature, questioned: Signature) -> Laying:
    own, wanted = ink_of(reference), ink_of(questioned)
    scale = float(wanted.std() / own.std())
    return Laying(scale, complex(wanted.mean() - scale * own.mean()))


def _placed_under(laying: Laying, placement: Placement) -> Placement:
    x, y = placement.to_view(np.array(laying.offset.real), np.array(laying.offset.imag))
    return Placement(placement.scale * laying.scale, float(x), float(y))


def _runs(flags: Bools) -> list[slice]:
    return [slice(*run) for run in runs_of(flags)]


def _polygon(x: Floats, y: Floats) -> QPolygonF:
    return QPolygonF(list(map(QPointF, x.tolist(), y.tolist())))


def _washed(colour: str, alpha: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(alpha)
    return made
