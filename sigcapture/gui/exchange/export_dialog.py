"""Shows what a release would hold and leave out, and then writes it."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QWidget

from sigcapture.drawing.picture import PictureStyle
from sigcapture.exchange.exporting.destination import HOLD_MANY
from sigcapture.exchange.exporting.release import Release
from sigcapture.exchange.exporting.writing import ExportRequest, ExportResult, encoder, export
from sigcapture.formats.table import CARRIED, FORMATS
from sigcapture.gui.dialogs import FormDialog, ask_where_to_save
from sigcapture.gui.exchange.dialog import ExchangeDialog, shortened
from sigcapture.gui.exchange.specimen import Specimen
from sigcapture.gui.narrow_choice import NarrowChoice
from sigcapture.gui.settings import folder_of_studies
from sigcapture.gui.widgets import (
    STRETCH,
    Button,
    card,
    choice,
    column,
    decimal_box,
    form,
    label,
    offer,
)
from sigcapture.gui.workspace import Workspace
from sigcapture.model.progress import Progress
from sigcapture.model.signature import Signature
from sigcapture.study.consent import confirm_imported, unconfirmed_corpora
from sigcapture.study.reader import Study

_MOST_NAMED = 200


class _Outlook(NamedTuple):
    release: Release
    example: Signature | None
    picture: bytes


class ExportDialog(ExchangeDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, study: Study) -> None:
        super().__init__(workspace, parent)
        self.setWindowTitle(self.tr("Export a release"))
        self._study = study
        self.format = choice("", [(f.title, name) for name, f in FORMATS.items() if f.writes])
        self.packing = choice("")
        self.dpi = decimal_box("", 30, 2400, 0, self.tr(" dpi"))
        self.pen = decimal_box("", 0.05, 5, 2, self.tr(" mm"))
        self.dpi.setValue(PictureStyle().dpi)
        self.pen.setValue(PictureStyle().pen_mm)
        self.pen.setSingleStep(0.1)
        self.practice = QCheckBox(self.tr("Include practice takes"))
        self.unshared = QCheckBox(self.tr("A private copy, with everyone in it"))
        self.corpus = NarrowChoice(self.tr("Imported corpus"))
        self.vouch = Button(self.tr("Allow sharing…"), self._ask_to_vouch)
        advice = self.tr("Imported signers are left out until you confirm their corpus.")
        self._vouching = card(label(advice, wrap=True), self.corpus, self.vouch)
        self._vouching.hide()
        self._form = form(
            (self.tr("Format"), self.format),
            (self.tr("As"), self.packing),
            (self.tr("Resolution"), self.dpi),
            (self.tr("Pen width"), self.pen),
        )
        self.specimen = Specimen()
        left, right = QWidget(), QWidget()
        left.setLayout(column(self._form, self.practice, self.unshared, STRETCH, self._vouching))
        right.setLayout(column(self.summary, (self.specimen, 1), (self.remarks, 1)))
        self.arrange(left, right, Button(self.tr("Export…"), self._ask_where, "primary"))
        self.format.currentIndexChanged.connect(self._format_changed)
        for changed in (self.dpi.valueChanged, self.pen.valueChanged):
            changed.connect(self._look)
        for box in (self.practice, self.unshared):
            box.toggled.connect(self._look)
        self._format_changed()

    def export_to(self, out: Path) -> None:
        """The file dialog has already asked about a file that exists."""
        choices = self.unshared.isChecked(), self.practice.isChecked(), self._style()
        request = ExportRequest(out, self.format.currentData(), out.is_file(), *choices)
        work = partial(export, self._study, request)
        stopped = self.tr("Cancelled. Nothing was exported.")
        self.run(self.tr("Exporting"), work, partial(self._finish, out), stopped)

    def complain(self, text: str) -> None:
        """Messages name the command's options."""
        text = text.replace("--dpi", self.tr("“Resolution”"))
        super().complain(text.removesuffix(", or use --overwrite"))

    def _style(self) -> PictureStyle:
        return PictureStyle(self.dpi.value(), self.pen.value())

    def _format_changed(self) -> None:
        name = self.format.currentData()
        self.packing.clear()
        if name != "hdf5":
            self.packing.addItem(self.tr("A folder of files"), "")
            self.packing.addItem(self.tr("A zip archive"), ".zip")
        if name in HOLD_MANY:
            self.packing.addItem(self.tr("One file"), FORMATS[name].suffixes[0])
        for field in (self.dpi, self.pen):
            self._form.setRowVisible(field, not FORMATS[name].reads)
        self._look()

    def _look(self) -> None:
        choices = self.unshared.isChecked(), self.practice.isChecked()
        style = None if FORMATS[self.format.currentData()].reads else self._style()

        def work(_: Progress) -> _Outlook:
            release = Release(self._study, *choices)
            example = next((take.signature for take in self._study.load(release.index[:1])), None)
            picture = encoder("png", style)(example) if style and example else b""
            return _Outlook(release, example, picture)

        self.preview(work, self._show)

    def _show(self, outlook: _Outlook) -> None:
        release, counts = outlook.release, outlook.release.counts()
        sentence = self.tr("Signers: {signers:,} · genuine: {genuine:,} · forgeries: {forgery:,}")
        nothing = self.tr("Nothing may be shared yet")
        self.summary.setText(sentence.format(**counts) if len(release.index) else nothing)
        self.specimen.show_signature(outlook.example, outlook.picture)
        self.show_remarks(self._remarks(release))
        if release.is_private:
            warning = self.tr("Not for sharing: it will be marked as a private copy.")
            self.notice.say(warning, "warning")
        offer(self.corpus, ((name, name) for name in unconfirmed_corpora(self._study, "shared")))
        self._vouching.setVisible(self.corpus.count() > 0 and self.workspace.writer is not None)
        self.action.setEnabled(len(release.index) > 0)

    def _remarks(self, release: Release) -> list[str]:
        format_ = FORMATS[self.format.currentData()]
        names = self._feature_names()
        lost = [
            names[each] for each in CARRIED if each in names and each not in (format_.carries or ())
        ]
        people = release.left_out[:_MOST_NAMED] + ["…"] * (len(release.left_out) > _MOST_NAMED)
        said = {
            self.tr("This format cannot carry: {0}."): ", ".join(lost),
            self.tr("Synthetic, and marked so: {0:,}."): int(release.index["synthetic"].sum()),
            self.tr("Discarded takes left out: {0:,}."): release.discarded,
            self.tr("Practice takes left out: {0:,}."): release.practice,
            self.tr(
                "Forgeries left out, since their forger has not agreed: {0:,}."
            ): release.by_unshared_forgers,
            self.tr("Left out, since they have not agreed to sharing: {0}."): ", ".join(people),
        }
        always = self.tr(
            "Signers get fresh ids, and no personal details or dates go with them. "
            "A signature may still spell its writer's name."
        )
        return [always, *(text.format(value) for text, value in said.items() if value)]

    def _feature_names(self) -> dict[str, str]:
        return {
            "time": self.tr("time"),
            "hover": self.tr("the pen's path in the air"),
            "pressure": self.tr("pressure"),
            "tilt": self.tr("tilt"),
            "rotation": self.tr("rotation"),
            "height": self.tr("height"),
            "unit": self.tr("the unit of position"),
        }

    def _ask_to_vouch(self) -> None:
        corpus = self.corpus.currentText()
        signers = unconfirmed_corpora(self._study, "shared").get(corpus, [])
        text = self.tr(
            "Imported signers cannot be asked, so you answer for them. Allow it only if the terms "
            "of {corpus} let you pass its signatures on. It holds for every later export too. "
            "Signers: {count:,}."
        ).format(corpus=shortened(corpus), count=len(signers))
        title, allow = self.tr("Allow sharing this corpus?"), self.tr("Allow")
        question = FormDialog(self, title, allow, label(text, wrap=True), role="")
        question.ask(partial(self._vouch, signers))

    def _vouch(self, signers: list[str]) -> None:
        if (writer := self.workspace.writer) is None:
            return

        def work(progress: Progress) -> None:
            for done, signer in enumerate(signers):
                progress(done, len(signers))
                confirm_imported(writer, [signer], shared=True)

        stopped = self.tr("Cancelled. Some of its signers may have been allowed already.")
        self.run(self.tr("Confirming"), work, lambda _: self._look(), stopped)

    def _ask_where(self) -> None:
        suffix = self.packing.currentData()

        def chosen(path: Path) -> None:
            is_named_so = path.name.lower().endswith(suffix)
            if is_named_so or not (path := path.with_name(path.name + suffix)).exists():
                self.export_to(path)
            else:
                self.complain(self.tr("{file} is already there.").format(file=path))

        name = self.tr("Private copy") if self.unshared.isChecked() else self.tr("Release")
        suggestion = folder_of_studies() / (name + suffix)
        ask_where_to_save(self, self.tr("Name the release"), str(suggestion), chosen)

    def _finish(self, out: Path, result: ExportResult) -> None:
        sentence = self.tr(
            "Signatures exported: {count:,}, with a datasheet and a manifest, to {out}"
        )
        said = sentence.format(count=result.contents.kinds.total(), out=out)
        if result.release.is_private:
            said = self.tr("A private copy, not for sharing. {said}").format(said=said)
        if result.problems or result.notes or result.warnings:
            self.show_remarks([*result.warnings, *result.notes, *result.problems[:_MOST_NAMED]])
            self.notice.say(self.tr("{said}. See the remarks above.").format(said=said), "warning")
        else:
            self.workspace.notice.say(said, "good")
            self.accept()
