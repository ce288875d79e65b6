"""Who practises whom, at which level. It shows no signature: the forger may be looking on."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sigcapture.gui.display_choice import DisplayChoice
from sigcapture.gui.long_text import OneLine
from sigcapture.gui.narrow_choice import NarrowChoice
from sigcapture.gui.notice import Notice
from sigcapture.gui.theme import WIDE
from sigcapture.gui.train.options import ForgingOptions
from sigcapture.gui.train.people import ask_about_a_corpus, ask_for_a_forger
from sigcapture.gui.train.wording import level_summary
from sigcapture.gui.widgets import (
    STRETCH,
    Button,
    card,
    choice,
    column,
    form,
    label,
    number_box,
    offer,
    row,
)
from sigcapture.gui.words import level_name, person_name
from sigcapture.gui.workspace import Workspace
from sigcapture.model.take import Level
from sigcapture.study.assignment import can_be_forged
from sigcapture.study.consent import unconfirmed_corpora
from sigcapture.study.exposure import most_seen
from sigcapture.study.participants import participants
from sigcapture.study.protocol import Forging
from sigcapture.study.reader import Study
from sigcapture.study.selection import signers_in_order
from sigcapture.training.feedback import SHAPE
from sigcapture.training.levels import LEAST_TO_MOST, rank, shows_dynamics


class Setup(QWidget):
    changed = Signal()
    start_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.is_touched = False
        """The operator has picked a target, and nothing may pick another behind their back."""
        self.forger, self.target = NarrowChoice(self.tr("Forger")), NarrowChoice(self.tr("Target"))
        self.level = choice("", ((level_name(each), each.value) for each in LEAST_TO_MOST))
        self.level.setCurrentIndex(self.level.findData(Level.DYNAMIC_TRAINED.value))
        self.tries, self.takes = number_box("", 0, 500), number_box("", 0, 500)
        self.tries.setValue(10)
        self.takes.setSpecialValueText(self.tr("None"))
        self.options, self.notice = ForgingOptions({"feedback": True}), Notice()
        self._summary = OneLine("muted")
        self.add = Button(self.tr("New forger…"), self._add_a_forger, "", "plus")
        self.confirm = Button(
            self.tr("Allow an imported corpus…"), lambda: ask_about_a_corpus(self, workspace)
        )
        self.start = Button(self.tr("Start"), self.start_requested.emit, "primary", "play")
        fields = form(
            (self.tr("Forger"), self.forger),
            (self.tr("Target"), self.target),
            (self.tr("Level"), self.level),
            (self.tr("Practice tries"), self.tries),
            (self.tr("Then forgeries"), self.takes),
        )
        fields.insertRow(3, "", self._summary)
        self.display = DisplayChoice()
        body = card(
            label(self.tr("Free practice"), "heading"),
            fields,
            self.options,
            self.notice,
            STRETCH,
            row(self.add, self.confirm, STRETCH),
            gap=WIDE,
        )
        self.setLayout(column((body, 1), row(STRETCH, self.display, self.start)))
        self.target.activated.connect(lambda: setattr(self, "is_touched", True))
        for people in (self.forger, self.level):
            people.currentIndexChanged.connect(self.refresh)
        for signal in (
            self.target.currentIndexChanged,
            self.tries.valueChanged,
            self.takes.valueChanged,
            self.options.changed,
        ):
            signal.connect(self._explain)

    @property
    def step(self) -> Forging:
        counts = {"count": self.takes.value() or 1, "practice": self.tries.value()}
        fields = {"kind": "forgery", "level": self._level, **counts, **self.options.fields()}
        return Forging.model_validate(fields)

    @property
    def measure(self) -> str:
        return self.options.matcher.currentData() if shows_dynamics(self._level) else SHAPE

    def choose(self, forger: str, target: str | None = None) -> None:
        """Each only if they are on offer."""
        for box, person in ((self.forger, forger), (self.target, target)):
            if (place := box.findData(person)) >= 0:
                box.setCurrentIndex(place)

    def refresh(self) -> None:
        if (study := self._workspace.study) is None:
            return
        offer(self.forger, ((person_name(one), one.id) for one in participants(study)))
        # By id, since a name is what a blind forger is given.
        people = signers_in_order(study).items()
        others = ((text, id_) for id_, text in people if id_ != self.forger.currentData())
        offer(self.target, (o for o in others if can_be_forged(study.dossier(o[1]), self._level)))
        self.confirm.setVisible(bool(unconfirmed_corpora(study, "shown_to_forgers")))
        for button in (self.add, self.confirm):
            button.setEnabled(self._workspace.writer is not None)
        self._explain()

    @property
    def _level(self) -> Level:
        return Level(self.level.currentData())

    def _add_a_forger(self) -> None:
        ask_for_a_forger(self, self._workspace, self.choose)

    def _explain(self) -> None:
        if (study := self._workspace.study) is None:
            return
        self._summary.setText(level_summary(self._level))
        self.options.suit(self._level, self.tries.value())
        obstacle = self._obstacle(study)
        self.start.setEnabled(not obstacle)
        self.notice.hide()
        if obstacle:
            self.notice.say(obstacle)
        elif rank(seen := self._seen(study)) > rank(self._level):
            warning = self.tr(
                "This forger has seen more of this target, so takes count as: {level}."
            )
            self.notice.say(warning.format(level=level_name(seen)), "warning")
        self.changed.emit()

    def _seen(self, study: Study) -> Level:
        return most_seen(study, self.forger.currentData(), self.target.currentData())

    def _obstacle(self, study: Study) -> str:
        if self._workspace.writer is None:
            return self.tr("This study is open for reading only.")
        if self.forger.currentData() is None:
            return self.tr("Add a forger first.")
        if self.target.currentData() is None:
            if self._level == Level.BLIND:
                return self.tr("Nobody else has given a name and agreed to be shown to forgers.")
            others = (one for one in study.dossiers.values() if one.id != self.forger.currentData())
            if any(can_be_forged(one, Level.RANDOM) for one in others):
                return self.tr(
                    "All that could be shown is doubted. Rule on it on the Collect page."
                )
            return self.tr("Nobody else has signed and agreed to be shown to forgers.")
        if self._level == Level.RANDOM and self._seen(study) != Level.RANDOM:
            return self.tr("A random forgery is by someone who knows nothing of the target.")
        return "" if self.tries.value() or self.takes.value() else self.tr("Ask for some tries.")
