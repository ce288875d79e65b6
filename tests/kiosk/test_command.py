"""The command in processes of its own, with the virtual pen where a pen matters."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sigcapture.kiosk.backup import backup_of
from sigcapture.matching.finding import find_signature
from sigcapture.storage.single import save_signature
from tests.commands import assert_refused, sigcapture
from tests.displays import with_displays
from tests.disturbances import pause_in_air, rest_at_start
from tests.kiosk.remote_kiosk import RemoteKiosk
from tests.kiosk.rig import ADA, BEN, PASSPHRASE, Rig, flip, leaks
from tests.virtual_pen import VirtualXServer, find_xorg

AREA = (300, 300, 700, 250)
DISPLAYS = {"kiosk": (1280, 720), "desk": (1024, 600)}
PLACES = "[w.screen().name() for w in (window.window, window.desk)]"


def hurried(signature):
    """The virtual pen writes in real time."""
    return replace(signature, t=signature.t / signature.duration * 1.2)


def test_enrol_accept_refuse_lock_kill_restart_unlock(x_server, tmp_path):
    rig = Rig(tmp_path / "store")
    rig.office.add(replace(ADA, language=""))
    rig.store.close()
    (temporary := tmp_path / "temporary").mkdir()
    environment = x_server.environ() | {"TMPDIR": str(temporary)}

    def sign(signature):
        kiosk.wait_for("bool(control('Signature pad') and control('Cancel'))")
        kiosk.pen.write(hurried(signature), AREA)
        kiosk.tap("Done")
        kiosk.wait_for("not control('Done')")

    def choose_ada():
        kiosk.tap("Staff")
        kiosk.type("Passphrase", PASSPHRASE + "\r")
        kiosk.wait_for("window.window.staff.panel._show_signer('40217735') or True")

    with RemoteKiosk(environment, x_server.pen, rig.folder) as kiosk:
        choose_ada()
        kiosk.tap("Enrol")
        kiosk.tap("I agree")
        for _ in range(5):
            sign(rig.genuine())
        kiosk.type("Passphrase", PASSPHRASE + "\r")
        kiosk.tap("I know who this is, and I watched each one being made", at=10)
        kiosk.tap("Save")
        kiosk.wait_for("not window.session.unconfirmed")
        kiosk.tap("Back to the kiosk")
        for key in (*ADA.id, "Next"):
            kiosk.tap(key)
        sign(rig.genuine())
        kiosk.wait_for("bool(control('Accepted'))")
        kiosk.type("Your id", ADA.id + "\r")
        for _ in range(3):
            sign(rig.wrong())
        kiosk.wait_for("bool(control('Please see the staff'))")
    outcomes = [result["result"] for result in kiosk.results]
    assert outcomes == ["accepted", "sign_again", "sign_again", "see_staff"]

    with RemoteKiosk(environment, x_server.pen, rig.folder) as kiosk:
        kiosk.type("Your id", ADA.id + "\r")
        kiosk.wait_for("bool(control('Please see the staff'))")
        kiosk.ask("window.window.screens.patience.timeout.emit()")
        choose_ada()
        kiosk.tap("Unlock")
        kiosk.tap("Back to the kiosk")
        kiosk.type("Your id", ADA.id + "\r")
        sign(rig.genuine())
        kiosk.wait_for("bool(control('Accepted'))")

    rig.reopen()
    with rig.store as store:
        stored = [store.references(store.who(ADA.id))[0], store.attempt(store.ledger.recent[0])]
    folders = [rig.folder, temporary, Path(os.environ["SIGCAPTURE_HOME"])]
    assert leaks(folders, [take.signature for take in stored]) == []


def test_a_tap_a_rest_the_signature_a_pause_and_another_tap_are_accepted(x_server, tmp_path):
    rig, rng = Rig(tmp_path / "store"), np.random.default_rng(0)
    rig.enrol(replace(ADA, language=""))
    rig.store.close()
    with RemoteKiosk(x_server.environ(), x_server.pen, rig.folder) as kiosk:
        kiosk.type("Your id", ADA.id + "\r")
        kiosk.wait_for("bool(control('Signature pad') and control('Cancel'))")
        kiosk.pen.tap(150, 300)
        kiosk.pen.write(rest_at_start(pause_in_air(rig.genuine(), rng), rng), AREA)
        kiosk.pen.tap(1100, 450)
        kiosk.tap("Done")
        kiosk.wait_for("bool(control('Accepted'))")
    rig.reopen()
    with rig.store as store:
        stored = store.attempt(store.ledger.recent[-1]).signature
        references = [take.signature for take in store.references(store.who(ADA.id))]
    set_aside = find_signature(stored, references).questioned.set_aside
    assert [one.kind for one in set_aside] == ["tap", "rest", "pause", "tap"]


SIGN = (
    "__import__('tests.pen_events').pen_events.write_on(control('Signature pad'), "
    "__import__('sigcapture').read({path!r})) or control('Done').click()"
)
FULL_DISK = (
    "(lambda r, s: (s.signal(s.SIGXFSZ, s.SIG_IGN), r.setrlimit(r.RLIMIT_FSIZE, (1, 1))) and 0)"
    "(__import__('resource'), __import__('signal'))"
)
BREAK = "setattr(type(window.session.station), 'attempt', lambda *_: 1 / 0)"
BREAK_THE_SCREEN = "setattr(window.window.screens.signing.pad, 'signature', lambda: 1 / 0)"
BREAK_THE_PIPE_AND_GO_ON = (
    "__import__('PySide6').QtCore.QTimer.singleShot(0, lambda os=__import__('os'): "
    "(os.close((ends := os.pipe())[0]), os.dup2(ends[1], 1), control('Next').click()))"
)
HURRY = "window.window.screens.patience.timeout.emit()"


@pytest.mark.parametrize(
    ("before", "is_genuine", "after", "code", "results"),
    [
        ("", True, HURRY, 0, ["accepted"]),
        ("", False, "window.window.close()", 1, ["sign_again"]),
        ("", None, "window.window.close()", 3, []),
        ("", None, "__import__('PySide6').QtCore.QCoreApplication.exit(0)", 3, []),
        (BREAK, True, HURRY, 2, ["out_of_service"]),
        (BREAK_THE_SCREEN, True, "", 2, []),
        pytest.param(
            *(FULL_DISK, True, HURRY, 2, ["out_of_service"]),
            marks=pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size"),
        ),
    ],
    ids=["accept", "reject", "closed", "loop ended", "fault", "fault in a slot", "full disk"],
)
def test_only_an_accept_on_disk_exits_0(rig, tmp_path, before, is_genuine, after, code, results):
    rig.store.close()
    save_signature(path := tmp_path / "one.h5", rig.genuine() if is_genuine else rig.wrong())
    with RemoteKiosk(os.environ, None, rig.folder, "--claim", ADA.id) as kiosk:
        kiosk.wait_for("bool(control('Signature pad'))")
        kiosk.ask(before or "0")
        if is_genuine is not None:
            kiosk.ask(SIGN.format(path=str(path)))
        if results:
            kiosk.wait_for("window.window.screens.message.isVisible()")
        if after:
            kiosk.ask(after)
        assert kiosk.ending() == code, kiosk.errors
    assert [result["result"] for result in kiosk.results] == results
    assert "Traceback" not in kiosk.errors
    rig.reopen()
    assert rig.standing().accepted == (code == 0)


def test_a_pen_that_arrives_as_a_mouse_is_out_of_service(rig):
    if find_xorg() is None:
        pytest.skip("Xorg is not installed")
    rig.store.close()
    with (
        VirtualXServer((1280, 720), "Acme Tablet 640", has_pressure=False) as server,
        RemoteKiosk(server.environ(), server.pen, rig.folder, "--claim", ADA.id) as kiosk,
    ):
        kiosk.tap("Signature pad")
        kiosk.wait_for("bool(control('Out of service'))")
        kiosk.ask(HURRY)
        assert (kiosk.ending(), "driver" in kiosk.errors) == (2, True)
    rig.reopen()
    assert not rig.standing().failures


def test_a_pen_is_not_missed_until_it_has_been_there(x_server, rig):
    rig.store.close()
    x_server.set_listed(False)
    look = "window.window._watch_tablet()"
    with RemoteKiosk(x_server.environ(), x_server.pen, rig.folder) as kiosk:
        kiosk.type("Your id", ADA.id + "\r")
        kiosk.wait_for("bool(control('Signature pad') and control('Cancel'))")
        x_server.set_listed(True)
        kiosk.pen.move(400, 400)
        kiosk.wait_for("bool(control('Signature pad').latest)")
        kiosk.pen.write(rig.genuine(), AREA)
        kiosk.tap("Done")
        kiosk.wait_for("window.window._turn.is_answered")
        kiosk.ask(HURRY)
        kiosk.ask(look)
        x_server.set_listed(False)
        kiosk.ask(look)
        kiosk.wait_for("bool(control('Out of service'))")
        x_server.set_listed(True)
        kiosk.wait_for("bool(control('Your id'))")
    assert [result["result"] for result in kiosk.results] == ["accepted", "out_of_service"]


def test_a_timeout_is_no_accept(rig):
    rig.store.close()
    done = kiosk_command(rig.folder, "--claim", ADA.id, "--timeout", 0.5, env=os.environ)
    assert (done.returncode, done.stdout) == (3, "")


def test_it_ends_when_the_program_that_reads_its_results_has(rig):
    rig.fail(3)
    rig.store.close()
    before = rig.store.ledger.count
    with RemoteKiosk(os.environ, None, rig.folder) as kiosk:
        kiosk.wait_for("bool(control('Your id'))")
        kiosk.ask(f"window.window.screens.identify.field.setText({ADA.id!r})")
        kiosk.ask(BREAK_THE_PIPE_AND_GO_ON)
        assert kiosk.ending() == 2
    assert kiosk.errors.endswith("standard output takes no more results: broken pipe\n")
    rig.reopen()
    assert rig.store.ledger.count == before + 2


def test_a_second_display_is_a_desk_that_leaves_the_kiosk_alone(rig, tmp_path):
    rig.store.close()
    environment = with_displays(tmp_path, DISPLAYS)
    save_signature(path := tmp_path / "one.h5", rig.genuine())
    with RemoteKiosk(environment, None, rig.folder) as kiosk:
        assert kiosk.ask(PLACES) == ["kiosk", "desk"]
        kiosk.type("Your id", ADA.id + "\r")
        kiosk.type("Passphrase", PASSPHRASE + "\r")
        kiosk.wait_for("bool(window.desk.panel and control('Signature pad'))")
        kiosk.ask(SIGN.format(path=str(path)))
        kiosk.wait_for("control('Arrivals').things[0].facts['outcome'] == 'accepted'")
        kiosk.ask(HURRY)
        kiosk.ask(f"window.desk.panel._show_signer({BEN.id!r})")
        kiosk.wait_for("control('Re-enrol').click() or True")
        kiosk.wait_for("control('No, thank you').click() or True")
        assert "did not finish" in kiosk.ask("window.desk.panel.notice.text()")


def test_the_display_is_chosen_by_option_or_by_staff_and_remembered(rig, tmp_path):
    rig.store.close()
    environment = with_displays(tmp_path, DISPLAYS)
    with RemoteKiosk(environment, None, rig.folder, "--display", 1) as kiosk:
        assert kiosk.ask(PLACES) == ["desk", "kiosk"]
        assert kiosk.ask("window.window.size().toTuple()") == [1024, 600]
    with RemoteKiosk(environment, None, rig.folder) as kiosk:
        assert kiosk.ask(PLACES) == ["desk", "kiosk"]
        assert not kiosk.ask("bool(control('Next display (F8)'))")
        kiosk.type("Passphrase", PASSPHRASE + "\r")
        kiosk.wait_for("control('Next display (F8)').click() or True")
        assert kiosk.ask(PLACES) == ["kiosk", "desk"]
        kiosk.wait_for("bool(control('Your id'))")
    with RemoteKiosk(environment, None, rig.folder) as kiosk:
        assert kiosk.ask(PLACES) == ["kiosk", "desk"]
    refused = kiosk_command(rig.folder, "--display", "HDMI-9", env=environment)
    assert_refused(refused, "HDMI-9", "1 (desk), 2 (kiosk)")


def kiosk_command(*arguments, passphrase=PASSPHRASE, **options):
    return sigcapture("kiosk", *arguments, "--passphrase-stdin", input=passphrase, **options)


def test_backing_up_restoring_checking_and_exporting_need_no_display(rig, tmp_path):
    (drive := tmp_path / "drive").mkdir()
    rig.office.configure(backup_folder=str(drive))
    assert_refused(kiosk_command(rig.folder, "--check"), "another sigcapture")
    rig.store.close()
    assert kiosk_command(rig.folder, "--back-up").returncode == 0
    shutil.rmtree(rig.folder)
    restore = "--restore", backup_of(rig.store), "--json"
    restored = kiosk_command(rig.folder, *restore, passphrase=rig.recovery_code)
    assert json.loads(restored.stdout)["signers"] == 2
    assert kiosk_command(rig.folder, "--export-trail", tmp_path / "trail.csv").returncode == 0
    assert "restored" in (tmp_path / "trail.csv").read_text("utf-8")
    flip(damaged := next(rig.folder.glob("signers/*")))
    assert_refused(kiosk_command(rig.folder, "--check"), damaged)
    assert_refused(kiosk_command(rig.folder, "--check", passphrase="guess"), "neither")
    assert_refused(kiosk_command(drive, "--claim", "1"), drive, "not a kiosk")
