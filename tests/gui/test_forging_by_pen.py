"""The player and the pad under the real xcb plugin, worked with nothing but the virtual pen."""

from sigcapture.study.reader import Study
from tests.forging import study_for
from tests.pen_script import scribble
from tests.remote_window import RemoteWindow

PAGE = "window.show_page('train')"
WRITING = f"{PAGE}.run.writing"
TRANSPORT = f"{WRITING}.target.transport"


def test_a_forger_works_the_player_and_practises(x_server, tmp_path):
    study, _, target = study_for(tmp_path / "s")
    study.close()
    with RemoteWindow(x_server) as app:
        app.ask(f"window.workspace.open(Path({str(study.path)!r}))")
        app.wait_for("window.workspace.writer is not None")
        app.ask(f"{PAGE}.setup.forger.setCurrentIndex(1)")
        app.ask(f"{PAGE}.setup.start.click()")
        app.wait_for(f"{PAGE}.run.task is not None")

        app.tap("Position")
        app.wait_for(
            f"abs({TRANSPORT}.playback.position / {TRANSPORT}.playback.length - 0.5) < 0.1"
        )
        halfway = app.ask(f"{TRANSPORT}.playback.position")
        app.tap("Previous stroke")
        app.wait_for(f"{TRANSPORT}.playback.position < {halfway}")
        app.tap("Speed")
        speeds = "control('Speed').view()"
        app.wait_for(f"{speeds}.isVisible()")
        left, top, width, height = app.ask(f"area({speeds})")
        app.pen.tap(left + width / 2, top + height * 2.5 / 6)
        app.wait_for(f"{TRANSPORT}.speed == 0.5")
        app.tap("Play")
        app.wait_for(f"{TRANSPORT}.playback.playing")

        left, top, width, height = app.area_of("Signature pad")
        app.pen.write(scribble(0.4), (left + width / 2 - 100, top + height / 2 - 40, 200, 80))
        app.tap("Done")
        app.wait_for(f"'stroke' in {WRITING}.feedback.advice.text()")
    attempt = Study(study.path).takes(target)[-1]
    assert (attempt.kind, attempt.signature.input) == ("practice", "pen")
    assert attempt.provenance["plays"] == {"1": 1, "0.5": 1}
