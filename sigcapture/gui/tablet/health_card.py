"""What the test strokes say about the tablet, and what to do about it."""

from PySide6.QtWidgets import QWidget

from sigcapture.capture.health import Finding, Health
from sigcapture.gui.notice import Notice
from sigcapture.gui.tablet.advice import advice_for
from sigcapture.gui.tablet.figures import Figures
from sigcapture.gui.widgets import card, column, label

_MOST_ADVICE = 3


class HealthCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = Figures(role="figure")
        self.figures.set_captions(
            self.tr("Sampling rate"),
            self.tr("Shared stamps"),
            self.tr("Lost samples"),
            self.tr("Pressure levels"),
            self.tr("Tilt"),
            self.tr("Hover"),
        )
        self.advice = Notice()
        # Room for most advice, so that the paper does not move under the pen.
        self.advice.setMinimumHeight(72)
        self.setLayout(column(card(label(self.tr("Health"), "heading"), self.figures, self.advice)))
        self.show_health(None, hovers=False)

    def show_health(self, health: Health | None, hovers: bool) -> None:
        if health is None:
            self.figures.show_values()
            self.advice.say(
                self.tr("Write for a second or two, lightly and firmly, then lift the pen.")
            )
            return
        yes, no, levels = self.tr("yes"), self.tr("no"), health.pressure_levels
        self.figures.show_values(
            (
                self.tr("{rate:.0f} Hz").format(rate=health.rate_hz),
                f"{health.shared_stamps:.0%}",
                f"{health.lost:.0%}",
                f"≈ {levels}" if levels else self.tr("none"),
                yes if health.has_tilt else no,
                yes if hovers else self.tr("not seen"),
            )
        )
        sentences = [advice_for(finding) for finding in health.findings[:_MOST_ADVICE]]
        if set(health.findings) <= {Finding.SHARED_STAMPS}:
            self.advice.say(" ".join((self.tr("This tablet records well."), *sentences)), "good")
        else:
            self.advice.say("\n".join(sentences), "warning")
