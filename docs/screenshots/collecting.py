"""A study being collected, from made-up participants with synthetic signatures."""

import time
from pathlib import Path

from docs.screenshots.stage import snap, staged, wait_until
from sigcapture.exchange.backup import back_up
from sigcapture.study.consent import give_consent
from sigcapture.study.participants import add_participant
from sigcapture.study.protocol_file import load_protocol
from sigcapture.synthesis.signers import SyntheticSigner
from tests.collecting import DAY, Clock, attend, new_study
from tests.pen_events import write_on

# A name, how many days ago they first came, and how many takes of visit 1 they gave.
PEOPLE = [
    ("Ana Example", 12, None),
    ("Bora Example", 9, None),
    ("Chen Example", 8, None),
    ("Dara Example", 2, None),
    ("Emil Example", 0, 5),
]


def collect_some(folder: Path) -> Path:
    with new_study(folder / "Spring study", load_protocol("susig-visual")) as study:
        ids = []
        for place, (name, days_ago, takes) in enumerate(PEOPLE):
            details = {"name": name, "handedness": "left" if place == 3 else "right"}
            ids.append(signer := add_participant(study, details))
            give_consent(study, signer, recorded=True, shown_to_forgers=True, shared=place != 2)
            attend(study, signer, 1, Clock(time.time() - days_ago * DAY), takes)
        attend(study, ids[0], 2, Clock(time.time() - 3 * DAY))
        attend(study, ids[1], 2, Clock(time.time() - DAY), takes=12)
        add_participant(study, {"name": "Farah Example"})
        back_up(study, folder / "backup")
    return study.path


def main() -> None:
    with staged() as (window, folder):
        window.workspace.open(collect_some(folder))
        page = window.show_page("collect")
        wait_until(lambda: page.roster.grid.lines)
        page.roster.grid.selectRow(2)
        snap(window, "collect")
        page.edit_protocol()
        snap(window, "protocol")
        page.editor.cancel.click()

        page.roster.grid.selectRow(len(PEOPLE))
        page.roster.start.click()
        run = page.run
        run.window.current.finished.emit()
        snap(run.window, "consent")
        run.window.current.recorded.click()
        run.window.current.agree.click()
        for number, seed in enumerate((3, 3, 3, 3, 7, 3)):
            wait_until(lambda: run.is_idle and run.window.current is run.writing)
            box = run.writing.pad.box().adjusted(20, 20, -20, -20)
            write_on(run.writing.pad, SyntheticSigner(seed).sign(number), box.getRect())
            if number < 5:
                run.writing.done_button.click()
        snap(run.window, "signing")
        snap(window, "visit")
        run.end()
        wait_until(lambda: page.run is None and not window.workspace.jobs.busy)


if __name__ == "__main__":
    main()
