"""Sign three times, then be verified. Nothing is stored unless it is asked for."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from sigcapture.gui.dialogs import ask_where_to_save
from sigcapture.gui.notice import Notice, Tone
from sigcapture.gui.pad import Pad
from sigcapture.gui.signature_slot import SignatureSlot
from sigcapture.gui.tasks import in_background
from sigcapture.gui.theme import TIGHT, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, row
from sigcapture.model.errors import InputError

# Whatever loads numpy is imported once there is a signature.
if TYPE_CHECKING:
    from sigcapture.matching import Verdict
    from sigcapture.matching.finding import Pairing
    from sigcapture.model.signature import Signature

REFERENCES = 3


class TryPen(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pad = Pad()
        self.notice = Notice()
        self.notice.setMinimumHeight(56)
        self.signatures: list[Signature] = []
        """The references, then the one last checked."""
        self.verdict: Verdict | None = None
        self._is_warm = False
        captions = [self.tr("First"), self.tr("Second"), self.tr("Third"), self.tr("To check")]
        self._slots = [SignatureSlot(caption) for caption in captions]
        self._again = Button(self.tr("Start again"), self.start_again)
        self._save = Button(self.tr("Save the last one…"), self._ask_to_save)
        self._clear = Button(self.tr("Clear"), self.pad.clear)
        self._done = Button(self.tr("Done"), self._take, "primary")
        heading = column(
            label(self.tr("Try the pen"), "title"),
            label(self.tr("Sign three times, then be verified. Nothing is stored."), "muted"),
            gap=TIGHT,
        )
        buttons = row(self._again, self._save, STRETCH, self._clear, self._done)
        slots = row(*self._slots)
        self.setLayout(column(heading, slots, self.notice, (self.pad, 1), buttons, gap=WIDE))
        self.pad.began.connect(self._begin)
        self.pad.cleared.connect(self._show_state)
        self.pad.rested.connect(self._take)
        self.start_again()

    def start_again(self) -> None:
        self.signatures, self.verdict = [], None
        self.pad.clear()
        self._prompt()

    def save_last(self, path: Path) -> None:
        from sigcapture.gui.unsaved import save_file

        signature, saved = self.signatures[-1], self.tr("Saved as {path}").format(path=path)
        in_background(
            self,
            lambda: save_file(path, signature),
            lambda _: self.notice.say(saved, "good"),
            self.notice.complain,
            saves=True,
        )

    def _ask_to_save(self) -> None:
        ask_where_to_save(self, self.tr("Save the signature"), "signature.h5", self.save_last)

    def _begin(self) -> None:
        self._clear.setEnabled(True)
        self._done.setEnabled(True)

    def _take(self) -> None:
        from sigcapture.gui.words import reason_text
        from sigcapture.matching.verifier import refusal, warm_up

        if (signature := self.pad.signature()) is None:
            return
        self.pad.clear()
        try:
            reason = refusal(signature)
        except InputError as error:
            self.notice.say(self.tr("Please sign again: {cause}.").format(cause=error), "warning")
            return
        if reason is not None:
            advice = self.tr("{cause} Please sign as you would on paper.")
            self.notice.say(advice.format(cause=reason_text(reason)), "warning")
            return
        self.signatures, self.verdict = [*self.signatures[:REFERENCES], signature], None
        self._show_state()
        if len(self.signatures) > REFERENCES:
            self._verify(self.signatures)
        else:
            self._prompt()
        if not self._is_warm:
            self._is_warm = True
            in_background(self, warm_up, lambda _: None, self.notice.complain)

    def _verify(self, signatures: list["Signature"]) -> None:
        from sigcapture.matching.verifier import enroll, find_and_verify

        def show(outcome: tuple["Pairing | None", "Verdict"]) -> None:
            pairing, verdict = outcome
            if pairing and signatures is self.signatures:
                self._show_verdict(pairing, verdict)

        self.notice.say(self.tr("Checking…"))
        in_background(
            self,
            lambda: find_and_verify(enroll(signatures[:-1]), signatures[-1]),
            show,
            self.notice.complain,
        )

    def _show_verdict(self, pairing: "Pairing", verdict: "Verdict") -> None:
        from sigcapture.gui.words import reason_text

        self.verdict = verdict
        outcomes: dict[str, tuple[str, Tone]] = {
            "accept": (self.tr("Accepted. Now let someone try to forge it."), "good"),
            "inconclusive": (self.tr("Not sure. Please sign once more."), "warning"),
            "reject": (self.tr("Refused."), "bad"),
        }
        headline, tone = outcomes[verdict.decision]
        weightiest = [one for one in verdict.reasons if one not in pairing.reasons][:2]
        reasons = " ".join(map(reason_text, [*weightiest, *pairing.reasons]))
        self.notice.say(f"{headline}\n{reasons}", tone)
        for slot, found in zip(self._slots, (*pairing.references, pairing.questioned), strict=True):
            slot.mark(found)

    def _prompt(self) -> None:
        prompts = (
            self.tr("Sign on the paper below, with a pen, a mouse or a finger."),
            self.tr("Good. Sign the same way again."),
            self.tr("And a third time."),
            self.tr("Enrolled. Now sign once more, and it will be checked against those three."),
        )
        self.notice.say(prompts[len(self.signatures)])

    def _show_state(self) -> None:
        count = len(self.signatures)
        for place, slot in enumerate(self._slots):
            slot.show_signature(self.signatures[place] if place < count else None, place == count)
        self._again.setEnabled(count > 0)
        self._save.setEnabled(count > 0)
        self._clear.setEnabled(False)
        self._done.setEnabled(False)
