import errno

from PySide6.QtWidgets import QCheckBox, QPushButton

from sigcapture.exchange.merge import merge
from sigcapture.gui.dialogs import FormDialog
from sigcapture.gui.exchange.export_dialog import ExportDialog
from sigcapture.study.consent import give_consent
from sigcapture.study.protocols import set_protocol
from sigcapture.study.reader import Study
from sigcapture.study.releases import record_release
from sigcapture.study.writer import StudyWriter
from tests.collecting import attend, enrol, genuine, new_study, protocol_of
from tests.stations import choices
from tests.system_calls import refusing


def study_of_ann(path):
    with new_study(path, protocol_of([genuine(1)])) as study:
        attend(study, ann := enrol(study, "Ann", shared=True), 1)
        for name in ("Release 4af2c1 (for Lisbon.zip)", "Release 90b7e3 (<b>{0}</b> & co)"):
            record_release(study, name, {ann: "003"})
    return ann


def test_releases_stay_named_until_the_operator_has_told_their_recipients(
    window, open_study, small_study, tmp_path, until
):
    ann, reminders = study_of_ann(tmp_path / "s"), window.workspace.reminders
    study = open_study(tmp_path / "s")
    assert not reminders.isVisible()
    people = window.show_page("collect").roster.people
    people.ask_to_withdraw(study, study.dossier(ann).signer).confirm.click()
    until(reminders.isVisible)
    assert [button.text() for button in reminders.releases.findChildren(QPushButton)] == [
        "I have told them…"
    ]
    open_study(small_study)
    assert not reminders.isVisible()
    until(lambda: not study._lock.is_locked)
    open_study(tmp_path / "s")
    assert f"holds {ann} as signer 003" in reminders.releases.text()
    for left in ("<b>{0}</b> & co", ""):
        reminders.told.click()
        dialog = next(each for each in reminders.findChildren(FormDialog) if each.isVisible())
        assert not dialog.confirm.isEnabled()
        dialog.findChild(QCheckBox).click()
        before = reminders.releases.text()
        dialog.confirm.click()
        until(lambda before=before: reminders.releases.text() != before)
        assert left in reminders.releases.text()
        assert "Lisbon" not in reminders.releases.text()
    assert not reminders.isVisible()


def test_a_clash_of_consent_texts_stays_until_the_protocol_is_used_again(
    window, open_study, tmp_path, until
):
    with new_study(tmp_path / "a", protocol_of([genuine(1)])) as study:
        merge(study, tmp_path / "b")
    for name in "ab":
        with StudyWriter(tmp_path / name) as study:
            set_protocol(study, protocol_of([genuine(1)], consent=f"Text {name}."))
    open_study(tmp_path / "a")
    page, reminders = window.show_page("collect"), window.workspace.reminders
    page.copies.merge_with(tmp_path / "b")
    until(lambda: "differently: consent." in reminders.protocol.text())
    page.edit_protocol()
    page.editor.use.click()
    until(lambda: not reminders.isVisible())


def test_a_study_on_a_read_only_disk_is_backed_up_and_exported(window, open_study, tmp_path, until):
    study_of_ann(path := tmp_path / "read only")
    (path / "names.xlsx").touch()
    workspace = window.workspace
    with refusing("open", "read only/writer.lock", errno.EROFS):
        open_study(path)
    assert workspace.writer is None
    assert "names.xlsx" in workspace.notice.text()
    assert window.show_page("collect").copies.isEnabled()
    workspace.back_up(tmp_path / "backup")
    until(lambda: "could not record this backup (read-only" in workspace.notice.text())
    assert len(Study(tmp_path / "backup").index()) == 1
    workspace.ask_to_export()
    dialog = window.findChild(ExportDialog)
    until(dialog.action.isEnabled)
    dialog.export_to(tmp_path / "out")
    until(lambda: "could not record this release" in dialog.remarks.toPlainText())
    assert (tmp_path / "out" / "datasheet.md").exists()


def test_what_was_agreed_at_another_station_can_be_taken_back_before_the_merge(
    window, open_study, tmp_path, until
):
    with new_study(tmp_path / "a", protocol_of([genuine(1)])) as study:
        ann = enrol(study, shared=False)
        merge(study, tmp_path / "b")
    with StudyWriter(tmp_path / "b") as study:
        give_consent(study, ann, recorded=True, shown_to_forgers=True, shared=True)
    study = open_study(tmp_path / "a")
    before, people = study.dossier(ann), window.show_page("collect").roster.people
    people.ask_to_narrow_consent(before.signer).confirm.click()
    until(lambda: study.dossier(ann) is not before)
    merge(study, tmp_path / "b")
    assert choices(tmp_path / "b", ann) == (True, True, False)
