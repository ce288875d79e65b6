"""DET curves beside one matcher's scores, under a threshold that can be dragged."""

from collections.abc import Mapping

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from sigcapture.evaluation.metrics.rates import Point
from sigcapture.evaluation.reporting import charts
from sigcapture.evaluation.reporting.outlook import Outlook
from sigcapture.evaluation.reporting.tables import percent, span
from sigcapture.gui.plots import line_pen, still_plot, tint_axes, translucent
from sigcapture.gui.theme import colours
from sigcapture.gui.widgets import column

_UNDER_LEGEND = 0.82  # of the histogram's height


class Plots(QWidget):
    dragged = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.canvas = pg.GraphicsLayoutWidget()
        self.canvas.setStyleSheet("background: transparent")
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.canvas.ci.setContentsMargins(0, 4, 4, 0)
        self.det, self.scores = still_plot(self.canvas, 0, 0), still_plot(self.canvas, 0, 1)
        ends = charts.deviate(charts.DET_RANGE)
        self.det.setRange(xRange=ends, yRange=ends, padding=0)
        ticks = charts.det_ticks()
        for side in ("left", "bottom"):
            self.det.getAxis(side).setTicks([ticks])
        self.det.showGrid(True, True, 0.25)
        # Below the plots, since curves may lie anywhere in theirs.
        self._matchers = pg.LegendItem(colCount=2, verSpacing=-6, horSpacing=6, frame=False)
        self.canvas.addItem(self._matchers, 1, 0, colspan=2)
        self._kinds = self.scores.addLegend(offset=(4, 1), colCount=2)
        self._marker = pg.ScatterPlotItem(size=11)
        self.line = pg.InfiniteLine(movable=True, span=(0, _UNDER_LEGEND))
        self.line.setCursor(Qt.CursorShape.SizeHorCursor)
        self.line.addMarker("<|>", position=0.5, size=12)
        self.line.sigDragged.connect(lambda line: self.dragged.emit(line.value()))
        self.setLayout(column(self.canvas))
        self.setAccessibleName(self.tr("DET curves and score histograms"))

    def show_outlooks(self, outlooks: Mapping[str, Outlook], chosen: str, impostors: str) -> None:
        titles = {
            self.det: (self.tr("False accepts, %"), self.tr("False rejects, %")),
            self.scores: (self.tr("Score"), self.tr("Share of trials, %")),
        }
        for plot, (across, up) in titles.items():
            plot.clear()
            tint_axes(plot)
            plot.setLabels(bottom=across, left=up)
        self._matchers.clear()
        for legend in (self._matchers, self._kinds):
            legend.setLabelTextColor(colours().text)
        for number, (name, outlook) in enumerate(outlooks.items()):
            colour, pattern = charts.LINE_STYLES[number % len(charts.LINE_STYLES)]
            pen = line_pen(colour, 2.5 if name == chosen else 1.5, dash=pattern or None)
            curve = self.det.plot(*outlook.det, pen=pen)
            figures = outlook.figures
            eer = f"{percent(figures.eer, figures.signatures)} ({span(figures.eer_interval)})"
            remark = "" if outlook.has_curve else self.tr(", no curve")
            self._matchers.addItem(curve, f"{name}, EER {eer}{remark}")
        if not any(outlook.has_curve for outlook in outlooks.values()):
            self._explain_the_empty_plot()
        edges, genuine, impostor = outlooks[chosen].histogram
        for name, shares, colour, dashes in (
            (self.tr("Genuine"), genuine, colours().genuine, ()),
            (impostors, impostor, colours().forgery, (3, 1)),
        ):
            pen, wash = line_pen(colour, 1.5, dash=dashes or None), translucent(colour, 0.25)
            self.scores.plot(
                edges, 100 * shares, stepMode="center", fillLevel=0, pen=pen, brush=wash, name=name
            )
        top = 100 * np.max([genuine, impostor]) / _UNDER_LEGEND
        self.scores.setRange(xRange=edges[[0, -1]], yRange=(0, top), padding=0.01)
        self.line.setBounds(edges[[0, -1]])
        self.line.setPen(line_pen(colours().text, 2))
        self.line.setHoverPen(line_pen(colours().accent, 4))
        self.scores.addItem(self.line, ignoreBounds=True)
        self._marker.setBrush(colours().text)
        self._marker.setPen(colours().window)
        self.det.addItem(self._marker)

    def show_point(self, point: Point) -> None:
        self.line.setValue(point.threshold)
        x, y = charts.deviate(np.clip(point[1:], *charts.DET_RANGE))
        self._marker.setData([x], [y])
        # At the plot's edge, no error would read as a rate of 0.05%.
        self._marker.setVisible(bool(point.false_accepts and point.false_rejects))

    def _explain_the_empty_plot(self) -> None:
        words = self.tr("No curve: these signatures\ngave too few errors to draw one.")
        note = pg.TextItem(words, colours().muted, anchor=(0.5, 0.5), fill=colours().window)
        note.setPos(self.det.viewRect().center())
        self.det.addItem(note, ignoreBounds=True)
