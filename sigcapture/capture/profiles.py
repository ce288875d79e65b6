"""The tablets that the operator has named, and which of them is in use."""

import json
import math
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from sigcapture.model.device import Calibration, Device, Input
from sigcapture.model.errors import DamagedFileError, InputError
from sigcapture.model.folders import settings_folder
from sigcapture.storage.durable import make_private_folder, replace_file, saving

LONGEST_NAME = 60

_UNNAMED = {Input.PEN: "Unnamed tablet", Input.MOUSE: "Mouse", Input.FINGER: "Touch screen"}


@dataclass(frozen=True, slots=True)
class Profiles:
    devices: tuple[Device, ...] = ()
    current_name: str | None = None
    on_wintab: tuple[str, ...] = ()
    """The names of those that are read through Wintab on Windows."""

    @property
    def current(self) -> Device | None:
        return next((one for one in self.devices if one.name == self.current_name), None)

    @property
    def wants_wintab(self) -> bool:
        return self.current_name in self.on_wintab

    def choosing_wintab(self, wanted: bool) -> "Profiles":
        others = tuple(name for name in self.on_wintab if name != self.current_name)
        own = (self.current_name,) if wanted and self.current_name else ()
        return replace(self, on_wintab=others + own)

    def adding(self, device: Device) -> "Profiles":
        """With one more profile, which becomes the current one."""
        name = " ".join(device.name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"a tablet's name has 1 to {LONGEST_NAME} characters")
        if any(one.name.casefold() == name.casefold() for one in self.devices):
            raise InputError(f"there is already a tablet named {name}")
        return Profiles((*self.devices, replace(device, name=name)), name, self.on_wintab)

    def updating(self, device: Device) -> "Profiles":
        devices = tuple(device if one.name == device.name else one for one in self.devices)
        return replace(self, devices=devices)

    def without_current(self) -> "Profiles":
        # No other takes its place, since its calibration would be applied to the wrong tablet.
        others = tuple(one for one in self.devices if one.name != self.current_name)
        return Profiles(others, None, self.choosing_wintab(False).on_wintab)


def profiles_path() -> Path:
    return settings_folder() / "tablets.json"


def load_profiles() -> Profiles:
    path = profiles_path()
    try:
        stored = json.loads(path.read_bytes())
        name = stored["current_name"]
        on_wintab = tuple(map(str, stored.get("on_wintab", ())))
        return Profiles(tuple(map(_device, stored["devices"])), name and str(name), on_wintab)
    except FileNotFoundError:
        return Profiles()
    except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise DamagedFileError(f"{path}: the tablet profiles cannot be read") from error


def save_profiles(profiles: Profiles) -> None:
    path = profiles_path()
    make_private_folder(path.parent)
    try:
        load_profiles()
    except DamagedFileError:
        # Somebody may be able to mend it by hand.
        with saving(path):
            replace_file(path.with_suffix(".damaged.json"), path.read_bytes())
    replace_file(path, json.dumps(asdict(profiles), indent=2).encode())


def usable_profiles() -> Profiles:
    try:
        return load_profiles()
    except DamagedFileError:
        # The Tablet page reports it. Signing goes on, in pixels.
        return Profiles()


def current_profile() -> Device | None:
    return usable_profiles().current


def device_in_use(source: Input, description: str, screen_layout: str) -> Device:
    """What to record a signature as written with. A calibration for other screens is left out."""
    profile = current_profile() if source is Input.PEN else None
    device = replace(profile or Device(_UNNAMED[source]), description=description)
    if device.calibration is not None and device.calibration.screen_layout != screen_layout:
        return replace(device, calibration=None)
    return device


def _device(stored: dict[str, Any]) -> Device:
    calibration = None if stored["calibration"] is None else _calibration(stored["calibration"])
    return Device(
        str(stored["name"]), str(stored["model"]), bool(stored["has_display"]), calibration
    )


def _calibration(stored: dict[str, Any]) -> Calibration:
    a, b, c, d, e, f = map(float, stored["matrix"])
    if not math.isfinite(a + b + c + d + e + f) or a * e == b * d:
        raise ValueError("the calibration is no affine map")
    matrix = (a, b, c, d, e, f)
    return Calibration(matrix, float(stored["residual_mm"]), str(stored["screen_layout"]))
