"""The Linux libraries that Qt's wheels expect: installed if the user may, otherwise named."""

import ctypes
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

INSTALLERS = {
    "apt-get": ["install", "-y", "--no-install-recommends"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
}

# What is needed, then its package for each installer above.
QT = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor", "wayland"),
}
VIRTUAL_PEN = {
    "inputtest_drv.so": ("xserver-xorg-core", "xorg-x11-server-Xorg", "xorg-server"),
    "dummy_drv.so": ("xserver-xorg-video-dummy", "xorg-x11-drv-dummy", "xf86-video-dummy"),
    "xinput": ("xinput", "xinput", "xorg-xinput"),
}
VENV = {"ensurepip": ("python3-venv", "python3", "python")}


def present(need: str) -> bool:
    if need in VENV:
        return importlib.util.find_spec(need) is not None
    if need in VIRTUAL_PEN:
        return bool(shutil.which(need) or any(Path("/usr").glob(f"lib*/xorg/modules/*/{need}")))
    try:
        ctypes.CDLL(need)
    except OSError:
        return False
    return True


def install_commands(installer: str, missing: list[str]) -> list[list[str]]:
    column = list(INSTALLERS).index(installer)
    packages = sorted({(VENV | QT | VIRTUAL_PEN)[need][column] for need in missing})
    refresh = [[installer, "update"]] if installer == "apt-get" else []
    return [*refresh, [installer, *INSTALLERS[installer], *packages]]


def try_as_root(commands: list[list[str]]) -> None:
    if sys.platform == "linux" and os.geteuid() == 0:
        prefix = []
    elif shutil.which("sudo"):
        prefix = ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]
    else:
        return
    for command in commands:
        print("Running:", shlex.join([*prefix, *command]), file=sys.stderr)
        subprocess.call([*prefix, "env", "DEBIAN_FRONTEND=noninteractive", *command])


def ensure(for_tests: bool) -> None:
    """Exit with the exact command if something is missing and cannot be installed."""
    if sys.platform == "linux":
        needs = [*VENV, *QT, *(VIRTUAL_PEN if for_tests else ())]
        missing = [need for need in needs if not present(need)]
        if not missing:
            return
        installer = next(filter(shutil.which, INSTALLERS), None)
        if installer is None:
            sys.exit(f"Install the packages that provide these, then retry: {', '.join(missing)}")
        commands = install_commands(installer, missing)
        try_as_root(commands)
        if not all(map(present, missing)):
            line = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
            sys.exit(f"System packages are missing. Have this run, then retry:\n  {line}")
