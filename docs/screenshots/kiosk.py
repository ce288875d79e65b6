"""The kiosk's screens, with synthetic signers."""

import time
from pathlib import Path

from docs.screenshots.stage import snap, staged, wait_until
from sigcapture.gui.kiosk.launch import Launch
from sigcapture.kiosk.gate import Pass
from sigcapture.kiosk.members import Member
from tests.collecting import DAY
from tests.kiosk.rig import ADA, BEN, Clock, Rig


def busy_morning(folder: Path) -> Rig:
    rig = Rig(folder / "store", Clock(time.time() - 2 * DAY))
    rig.enrol(ADA)
    rig.enrol(BEN)
    rig.office.add(Member("51180264", "Carmen Ibáñez", language="es"))
    rig.office.configure(backup_folder=str(folder))
    rig.clock.now = time.time() - 600
    for visit in (
        rig.sign,
        lambda: rig.sign(BEN),
        lambda: rig.fail(1, "4021"),
        lambda: rig.fail(3),
    ):
        rig.clock.now += 120
        visit()
    rig.store.close()
    return rig


def main() -> None:
    with staged() as (_, folder):
        rig = busy_morning(folder)
        launch = Launch(rig.folder)
        launch.start(granted := Pass(rig.store.key))
        wait_until(lambda: launch.window and launch.window.screens.identify.isVisible())
        window = launch.window
        window.screens.identify.field.setText("4021")
        snap(window, "kiosk")
        window.show_staff()
        window.staff.unlock(granted)
        wait_until(lambda: window.staff.panel and window.staff.panel.desk.arrivals.things)
        snap(window, "kiosk-desk")
        ended = []
        launch.finished.connect(ended.append)
        launch.finish()
        wait_until(lambda: ended)


if __name__ == "__main__":
    main()
