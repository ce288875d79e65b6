"""Speed, pressure and tilt against time, under one cursor."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from sigcapture.drawing.curves import curves_of
from sigcapture.gui.player.transport import Transport
from sigcapture.gui.plots import line_pen, still_plot, tint_axes, translucent
from sigcapture.gui.theme import colours, theme
from sigcapture.gui.widgets import column
from sigcapture.gui.words import speed_unit_name

_TITLE_WIDTH = 40


class CurvesView(QWidget):
    """Pen lifts are shaded. Dragging across it scrubs."""

    def __init__(self, transport: Transport) -> None:
        super().__init__()
        self._transport = transport
        self._canvas = pg.GraphicsLayoutWidget()
        self._canvas.setStyleSheet("background: transparent")
        self._canvas.ci.setContentsMargins(0, 0, 6, 0)
        self._canvas.viewport().installEventFilter(self)
        self.plots = {
            name: still_plot(self._canvas, row)
            for row, name in enumerate(("speed", "pressure", "tilt"))
        }
        self.setLayout(column(self._canvas))
        # A widget over the plots, so that moving it repaints a strip and not every curve.
        self.cursor_line = QFrame(self)
        self.cursor_line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName(self.tr("Speed, pressure and tilt against time"))
        self.plots["speed"].vb.sigTransformChanged.connect(self._place_cursor)
        transport.loaded.connect(self._plot)
        transport.moved.connect(self._place_cursor)
        theme.changed.connect(self._plot)
        self._plot()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.buttons() & Qt.MouseButton.LeftButton:
            scene = self._canvas.mapToScene(event.position().toPoint())
            self._transport.scrub(self.plots["speed"].vb.mapSceneToView(scene).x())
            return True
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_cursor()

    def _plot(self) -> None:
        playback = self._transport.playback
        curves = curves_of(playback.signature)
        self.cursor_line.setStyleSheet(f"background: {colours().text}")
        self.cursor_line.setVisible(curves is not None)
        self._canvas.setVisible(curves is not None)
        if curves is None:
            return
        per_second = speed_unit_name(playback.signature.unit)
        titles = {
            "speed": self.tr("Speed<br>{unit}").format(unit=per_second),
            "pressure": self.tr("Pressure<br>0–1"),
            "tilt": self.tr("Tilt x, y<br>degrees"),
        }
        drawn = {name: [c for c in curves.values if c.startswith(name)] for name in self.plots}
        lowest = [name for name in self.plots if drawn[name]][-1]
        fastest = np.nan_to_num(curves.values["speed"]).max()
        width = _TITLE_WIDTH + self.fontMetrics().horizontalAdvance(f"{fastest:03.0f}")
        for row, (name, plot) in enumerate(self.plots.items()):
            plot.clear()
            plot.getAxis("left").setWidth(width)
            tint_axes(plot)
            plot.setVisible(bool(drawn[name]))
            self._canvas.ci.layout.setRowMaximumHeight(row, 10_000 if drawn[name] else 0)
            plot.getAxis("left").setLabel(titles[name])
            plot.getAxis("bottom").setLabel(self.tr("Time, s") if name == lowest else None)
            plot.getAxis("bottom").setStyle(showValues=name == lowest)
            plot.setXRange(0, playback.length, padding=0)
            if drawn[name] and curves.lifts:
                start, end = np.array(curves.lifts).T
                shade = translucent(colours().faint, 0.18)
                lifts = pg.BarGraphItem(
                    x0=start, x1=end, y0=-1e7, y1=1e7, brush=shade, pen=(0,) * 4
                )
                plot.addItem(lifts, ignoreBounds=True)
            for channel in drawn[name]:
                is_second = channel == "tilt_y"
                style = Qt.PenStyle.DashLine if is_second else Qt.PenStyle.SolidLine
                pen = line_pen(colours().muted if is_second else colours().accent, style=style)
                plot.plot(curves.t, curves.values[channel], pen=pen, connect="finite")

    def _place_cursor(self) -> None:
        moment = QPointF(self._transport.playback.position, 0)
        x = self._canvas.mapFromScene(self.plots["speed"].vb.mapViewToScene(moment)).x()
        self.cursor_line.setGeometry(x, 0, 1, max(self.height() - 36, 0))
