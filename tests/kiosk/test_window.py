"""The real windows, written on with constructed pen events."""

import time
from dataclasses import replace

import pytest
import shiboken6
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit

from sigcapture.gui.kiosk import tablet_watch
from sigcapture.gui.kiosk import window as window_module
from sigcapture.gui.kiosk.launch import Launch
from sigcapture.gui.window import MainWindow
from sigcapture.kiosk.gate import Pass
from sigcapture.kiosk.levels import Level
from sigcapture.kiosk.station import Station
from sigcapture.matching.models import shipped_model
from sigcapture.model.errors import SaveError
from sigcapture.model.folders import log_folder
from tests.collecting import DAY
from tests.kiosk.rig import ADA, BEN, PASSPHRASE, flip, stored_files
from tests.pen_events import EventMouse, EventPen, write_on

AREA = (100, 300, 600, 250)


class Hands:
    """Does what people at the kiosk do."""

    def __init__(self, qtbot, launch):
        self.qtbot, self.launch, self.results = qtbot, launch, []
        launch.decided.connect(self.results.append)

    @property
    def screens(self):
        return self.launch.window.screens

    @property
    def store(self):
        return self.launch.session.store

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)
        return condition()

    def control(self, name):
        def find():
            named = (w for w in QApplication.allWidgets() if w.accessibleName() == name)
            return next((w for w in named if w.isVisible() and w.isEnabled()), None)

        return self.until(find)

    def press(self, *names):
        for name in names:
            self.control(name).click()

    def type(self, name, text, end="\r"):
        self.qtbot.keyClicks(self.control(name), text + end)

    def sign(self, signature):
        pad = self.control("Signature pad")
        self.until(self.screens.signing.cancel.isEnabled)
        write_on(pad, signature, AREA)
        self.press("Done")

    def attempt(self, id_, signature):
        """Returns all that the answer shows, and moves on without waiting for it to go."""
        if id_:
            self.type("Your id", id_)
        self.sign(signature)
        return self.answer()

    def answer(self):
        self.until(self.screens.message.isVisible)
        shown = self.texts()
        self.screens.patience.timeout.emit()
        return shown

    def texts(self):
        labels = self.launch.window.findChildren(QLabel)
        return [one.text() for one in labels if one.isVisible() and one.text()]

    def open_panel(self, tab=None):
        self.press("Staff")
        self.type("Passphrase", PASSPHRASE)
        panel = self.until(lambda: self.launch.window.staff.panel)
        if tab:
            panel.tabs.setCurrentWidget(getattr(panel, tab))
        return panel

    def choose(self, member):
        signers = self.open_panel("signers").signers
        signers.search.setText(member.id)
        self.until(lambda: signers.table.things)
        signers.table.selectRow(0)
        return self.launch.window.staff.panel


@pytest.fixture
def launched(qtbot):
    launches = []

    def launch(folder, granted=None, claim=None):
        launches.append(made := Launch(folder, claim))
        made.start(granted)
        return Hands(qtbot, made)

    yield launch
    for made in launches:
        if made.window:
            with qtbot.waitSignal(made.finished, timeout=60_000):
                made.finish()


@pytest.fixture
def kiosk(rig, launched):
    rig.clock.now = time.time() - 2 * DAY
    rig.enrol(BEN)
    rig.store.close()
    hands = launched(rig.folder, Pass(rig.store.key))
    hands.control("Your id")
    return hands


def test_a_new_kiosk_is_set_up_and_enrols_its_first_signer(launched, tmp_path, rig):
    kiosk = launched(tmp_path / "new")
    kiosk.type("New passphrase", PASSPHRASE, "")
    kiosk.type("Once more", PASSPHRASE)
    code = kiosk.control("Recovery code").text()
    kiosk.press("I have written it down", "Continue", "Add…")
    kiosk.type("Id", ADA.id, "")
    kiosk.type("Name", "<b>Ada</b>", "")
    kiosk.press("Save", "Enrol")
    assert kiosk.launch.window.staff.panel is None
    kiosk.press("No, thank you")
    assert "The signer did not finish, so nothing was saved." in kiosk.texts()
    kiosk.press("Back")
    kiosk.choose(ADA)
    kiosk.press("Enrol", "I agree")
    for _ in range(5):
        kiosk.sign(rig.genuine())
    assert kiosk.answer()[0] == "Thank you"
    who = kiosk.store.who(ADA.id)
    assert kiosk.store.references(who) == []
    assert kiosk.texts() == ["Staff only", "An enrolment is waiting for you to confirm it."]
    kiosk.type("Passphrase", PASSPHRASE)
    kiosk.press("I know who this is, and I watched each one being made", "Save")
    kiosk.until(lambda: kiosk.store.references(who))
    kiosk.press("Back to the kiosk", *ADA.id, "Next")
    assert kiosk.attempt("", rig.genuine()) == ["Accepted", "Thank you."]
    kiosk.press("Staff")
    kiosk.type("Passphrase", code)
    kiosk.control("New passphrase")


def test_a_fitted_models_figures_come_with_its_caveats(kiosk):
    unseen = {"references": 5, "genuine_not_accepted": 0.0, "forgeries_accepted": 0.0}
    provenance = {"unseen": [unseen], "corpora": ["Pilot"], "people": 10, "synthetic_signers": 8}
    model = replace(shipped_model("default"), provenance=provenance)
    kiosk.launch.session.office.configure(model=model)
    kiosk.open_panel("settings")
    shown = " ".join(kiosk.texts())
    assert "Your own model is in use." in shown
    assert "100.0% at once" in shown
    assert "says nothing of real people" in shown
    assert "only once" not in shown


def test_an_unknown_id_is_shown_what_a_wrong_signature_is(kiosk, rig):
    def seen_by(id_):
        shown = [kiosk.attempt(typed, rig.wrong()) for typed in (id_, "", "")]
        kiosk.type("Your id", id_)
        return [*shown, kiosk.answer()]

    known = seen_by(ADA.id)
    assert [shown[0] for shown in known] == 2 * ["Please sign again"] + 2 * ["Please see the staff"]
    assert seen_by("555") == known
    assert len(kiosk.results) == 8


def test_the_signer_picks_a_language_and_an_id_reveals_its_own_only_when_accepted(kiosk, rig):
    kiosk.press("Türkçe")
    kiosk.type("Kimlik numaranız", ADA.id)
    write_on(kiosk.control("Signature pad"), rig.wrong(), AREA)
    kiosk.press("Tamam")
    assert kiosk.answer() == ["Lütfen yeniden imzalayın"]
    kiosk.press("İptal")
    assert kiosk.attempt(ADA.id, rig.genuine())[0] == "Aceptada"
    assert "Enter your id, or scan your badge." in kiosk.texts()


@pytest.mark.parametrize("name", ["Español", "ABC", "7"])
def test_each_press_gives_the_signer_their_time_anew(kiosk, name):
    kiosk.screens.patience.stop()
    kiosk.press(name)
    assert kiosk.screens.patience.isActive()


def test_the_operator_reads_faults_in_their_own_language(kiosk, monkeypatch):
    kiosk.press("Español")
    monkeypatch.setattr(kiosk.launch.window.tablet, "has_tablet", bool)
    assert kiosk.until(lambda: kiosk.results)[0].fault == "No tablet is connected."


def test_a_claim_stays_a_claim_if_warming_up_fails(rig, launched, monkeypatch):
    monkeypatch.setattr(window_module, "warm_station", lambda: 1 / 0)
    rig.store.close()
    kiosk = launched(rig.folder, Pass(rig.store.key), claim=BEN.id)
    kiosk.until(lambda: kiosk.launch.window and not kiosk.screens.message.isVisible())
    assert kiosk.screens.signing.isVisible()


def test_it_opens_although_a_widget_that_asked_for_its_screen_is_gone(rig, launched):
    rig.store.close()
    kiosk = launched(rig.folder)
    (asker := QLabel()).screen()
    shiboken6.delete(asker)
    kiosk.type("Passphrase", PASSPHRASE)
    assert kiosk.control("Your id").window().isFullScreen()


def test_a_new_passphrase_that_differs_says_so(launched, tmp_path):
    kiosk = launched(tmp_path / "new")
    kiosk.type("New passphrase", PASSPHRASE, "")
    kiosk.type("Once more", PASSPHRASE[:5], "")
    advice = kiosk.control("Once more").parent().advice
    assert "At least 12" in advice.text()
    kiosk.type("Once more", "x", "")
    assert "not the same" in advice.text()
    kiosk.press("Cancel")


def test_signers_are_found_by_their_badge_and_keep_an_imported_language(kiosk):
    kiosk.launch.session.office.edit(ben := replace(BEN, language="pt-BR"))
    signers = kiosk.choose(replace(BEN, id=";bx90514428?")).signers
    assert [one.member for one in signers.table.things] == [ben]
    kiosk.press("Edit…", "Suspended", "Save")
    kiosk.until(lambda: kiosk.store.member(BEN.id) == replace(ben, suspended=True))


def test_a_backup_folder_that_fails_is_shown_where_it_was_chosen(kiosk, tmp_path):
    settings = kiosk.open_panel("settings").settings
    settings.back_up_to(drive := tmp_path / "drive")
    assert "unplugged" in kiosk.until(settings.backup_fault.text)
    drive.mkdir()
    kiosk.press("Back up now")
    kiosk.until(lambda: not settings.backup_fault.text())


def test_a_later_visit_is_asked_for_a_top_up_and_the_next_badge_need_not_wait(kiosk, rig):
    kiosk.type("Your id", BEN.id)
    kiosk.sign(rig.genuine(BEN))
    kiosk.until(lambda: "more signatures" in " ".join(kiosk.texts()))
    kiosk.qtbot.keyClicks(kiosk.screens.message, "4")
    assert kiosk.control("Your id").text() == "4"
    panel = kiosk.open_panel()
    assert [one.member for one in kiosk.until(lambda: panel.desk.top_ups.things)] == [BEN]


def test_ink_fades_and_an_idle_screen_clears_itself(kiosk, rig):
    kiosk.type("Your id", ADA.id)
    pad = kiosk.control("Signature pad")
    pad.rest_seconds, blank = 1000, pad.grab().toImage()
    write_on(pad, rig.genuine(), AREA)
    pad._fade()
    assert pad.grab().toImage() != blank
    kiosk.until(lambda: pad.grab().toImage() == blank)
    assert pad.signature()
    kiosk.screens.patience.timeout.emit()
    assert (pad.signature(), kiosk.results) == (None, [])
    kiosk.type("Your id", "123", "")
    kiosk.screens.patience.timeout.emit()
    kiosk.control("Your id").undo()
    assert kiosk.control("Your id").text() == ""


def test_a_rest_hands_in_a_signature_but_not_a_stray_touch(kiosk, rig):
    kiosk.type("Your id", ADA.id)
    pad = kiosk.control("Signature pad")
    pad.rest_seconds = 0.05
    with kiosk.qtbot.waitSignal(pad.rested, timeout=60_000):
        EventPen(pad).tap(200, 400)
    write_on(pad, rig.genuine(), AREA)
    assert [one.outcome for one in kiosk.until(lambda: kiosk.results)] == ["accepted"]


@pytest.mark.parametrize("fault", ["mouse", "exception", "damage"])
def test_a_fault_is_out_of_service_and_counts_against_nobody(kiosk, rig, fault, monkeypatch):
    monkeypatch.setattr(Station, "attempt", lambda *_: 1 / 0)
    if fault == "damage":
        flip(next(rig.folder.glob(f"signers/{kiosk.store.who(ADA.id)}*")))
    kiosk.type("Your id", ADA.id)
    if fault == "mouse":
        EventMouse(kiosk.control("Signature pad")).tap(200, 400)
    elif fault == "exception":
        kiosk.sign(rig.genuine())
    assert kiosk.answer()[0] == "Out of service"
    assert not kiosk.store.ledger.standing(kiosk.store.who(ADA.id)).failures
    assert (log_folder() / "faults.log").exists() == (fault == "exception")
    panel = kiosk.open_panel()
    kiosk.until(lambda: kiosk.results[0].fault in panel.desk.alarm.text())
    assert (ADA.name in panel.desk.alarm.text()) == (fault == "damage")


@pytest.mark.parametrize("missing", ["has_tablet", "check_room"])
def test_it_stays_out_of_service_until_the_cause_is_gone(kiosk, monkeypatch, missing):
    def no_room(_):
        raise SaveError("the disk is full")

    kiosk.open_panel()
    with monkeypatch.context() as patch:
        if missing == "check_room":
            patch.setattr(window_module, missing, no_room)
        else:
            patch.setattr(kiosk.launch.window.tablet, missing, bool)
        kiosk.press("Back to the kiosk")
        assert kiosk.answer()[0] == kiosk.answer()[0] == "Out of service"
    kiosk.control("Your id")
    assert [one.outcome for one in kiosk.results] == ["out_of_service"]


def test_a_tablet_that_is_plugged_in_again_serves_before_its_pen_has_come_near(monkeypatch):
    mouse, tablet = {"Mouse": False}, {"Huion H640P": False}
    pen = {"Huion H640P Pen (0)": True}
    lists = iter([mouse | tablet, mouse | tablet | pen, mouse, mouse | tablet])
    monkeypatch.setattr(tablet_watch, "listed_devices", lambda: next(lists))
    watch = tablet_watch.TabletWatch()
    assert [watch.has_tablet() for _ in range(4)] == [True, True, False, True]


def test_only_the_passphrase_leads_out_and_an_idle_panel_locks(kiosk):
    window = kiosk.launch.window
    kiosk.qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert not window.close()
    kiosk.type("Passphrase", "a guess")
    kiosk.until(window.staff.form.notice.text)
    assert window.staff.panel is None
    kiosk.press("Back")
    kiosk.choose(ADA)
    kiosk.press("Erase…")
    window.staff.idle.timeout.emit()
    assert (window.staff.panel, QApplication.activeModalWidget()) == (None, None)
    kiosk.open_panel()
    with kiosk.qtbot.waitSignal(kiosk.launch.finished, timeout=60_000):
        kiosk.press("Quit the kiosk")


def test_the_operator_reviews_admits_suspends_and_erases(kiosk, rig, tmp_path):
    kiosk.attempt(ADA.id, rig.wrong())
    kiosk.press("Cancel")
    panel = kiosk.choose(ADA)
    kiosk.press("Admit…", "Admit")
    kiosk.until(lambda: kiosk.results[-1].outcome == "admitted")
    kiosk.press("Edit…", "Suspended", "Save")
    kiosk.until(lambda: kiosk.store.member(ADA.id) == replace(ADA, suspended=True))
    panel.tabs.setCurrentWidget(panel.attempts)
    kiosk.until(lambda: panel.attempts.table.things)
    panel.attempts.table.selectRow(0)
    assert len(kiosk.until(lambda: panel.attempts.view.examination).references) == 5
    (drive := tmp_path / "drive").mkdir()
    panel.settings.back_up_to(drive)
    kiosk.until(lambda: kiosk.store.ledger.backed_up_at)
    panel.tabs.setCurrentWidget(panel.signers)
    kiosk.press("Erase…", "Erase")
    kiosk.until(lambda: len(list(drive.glob("*/signers/*"))) == 1)
    assert stored_files(rig.folder / "attempts") == []


def test_settings_are_saved_and_every_control_has_a_name(kiosk, tmp_path):
    panel = kiosk.open_panel("settings")
    source = next(text for text in kiosk.texts() if "SVC2004" in text)
    assert ("expect worse" in source, "earlier version" in source) == (True, False)
    kiosk.press("Strict")
    panel.settings.kept_days.setValue(7)
    kiosk.press("Apply")
    kiosk.until(lambda: kiosk.store.settings.kept_days == 7)
    assert kiosk.store.settings.level is Level.STRICT
    kiosk.press("Start without the passphrase", "Leave the key")
    kiosk.until(lambda: "no system keyring" in panel.notice.text())
    assert not panel.settings.key_kept.isChecked()
    kiosk.press("New recovery code…")
    code = kiosk.control("Recovery code").text()
    kiosk.press("I have written it down", "Replace the old code")
    kiosk.until(lambda: kiosk.store.keys.recover(code))
    kiosk.press("Check every file")
    kiosk.until(lambda: "Every file" in panel.notice.text())
    panel.settings.export_to(tmp_path / "audit.csv")
    kiosk.until((tmp_path / "audit.csv").exists)
    controls = [
        w for kind in (QAbstractButton, QComboBox, QLineEdit) for w in panel.findChildren(kind)
    ]
    ours = [w for w in controls if w.isVisible() and not w.objectName().startswith("qt_")]
    assert ours
    assert all(w.accessibleName() for w in ours)
    assert kiosk.launch.window.minimumSizeHint().boundedTo(QSize(1280, 720)) == (
        kiosk.launch.window.minimumSizeHint()
    )


def test_the_start_page_opens_a_kiosk_and_is_out_of_reach_meanwhile(qtbot, rig):
    rig.store.close()
    qtbot.addWidget(window := MainWindow())
    window.show()
    window.show_page("start").open_kiosk(rig.folder)
    kiosk = Hands(qtbot, window.findChild(Launch))
    kiosk.type("Passphrase", PASSPHRASE)
    kiosk.control("Your id")
    assert window.isHidden()
    kiosk.open_panel()
    kiosk.press("Quit the kiosk")
    kiosk.until(window.isVisible)
