"""Notices that the kiosk's tablet was unplugged."""

from sigcapture.gui.platform import listed_devices


class TabletWatch:
    """Only a pen that was listed can be missed: libinput lists one when it first comes near."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def has_tablet(self) -> bool:
        devices = listed_devices()
        self._seen.update(pens := [name for name, is_pen in devices.items() if is_pen])
        if pens or not self._seen:
            return True
        # Plugged in again, libinput lists the tablet alone. Its pen is "TABLET Pen (SERIAL)".
        tablets = tuple(f"{name} " for name in devices)
        return any(pen.startswith(tablets) for pen in self._seen)
