"""A virtual pen on a private, headless X server: no tablet, no /dev/uinput.

Xorg runs with the ``dummy`` video driver and the ``inputtest`` input driver.
Reports written to the driver's unix socket reach clients as ordinary XInput 2
events, so Qt's own xcb plugin builds the QTabletEvents.

Debian: xserver-xorg-core (21.1 or later) and xserver-xorg-video-dummy.

    with VirtualXServer() as server:
        child = subprocess.Popen([...], env=server.environ())
        ...  # wait until the child's window is exposed
        server.pen.proximity_in(100, 100)
        server.pen.press(100, 100, 0.3)
        server.pen.move(120.25, 104.5, 0.6)
        server.pen.release()
        server.pen.proximity_out()
        server.pen.sync()

Positions are physical screen pixels (fractions allowed); pressure is 0..1.
The driver has no tilt axes, and the server stamps every event itself.
The wire format is that of xf86-input-inputtest-protocol.h, version 1.1.
"""

from __future__ import annotations

import os
import secrets
import select
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Final, Self

from sigcapture.model.signature import Signature
from tests.pen_script import Area, pen_script

TIP: Final = 1
LOWER_BARREL: Final = 2
UPPER_BARREL: Final = 3

_VERSION: Final = (1, 1)
_CLIENT_VERSION, _WAIT_FOR_SYNC, _MOTION, _PROXIMITY, _BUTTON = range(5)
_SERVER_VERSION, _SYNC_FINISHED = range(2)
_AXIS_X, _AXIS_Y, _AXIS_PRESSURE = 0, 1, 4
_POSITION_MAX: Final = 0xFFFF
_PRESSURE_MAX: Final = 1000
_HEADER: Final = struct.Struct("=II")
# has_unaccelerated, axis bit mask, padding, 64 values, 64 unused raw values
_VALUATORS: Final = struct.Struct("=IQ4x64d512x")
_TIMEOUT_S: Final = 20.0


class VirtualPenError(RuntimeError):
    """The X server did not start, or did not answer as expected."""


def find_xorg() -> str | None:
    # Prefer the real binary to Debian's wrapper, which wants a console user.
    return shutil.which("/usr/lib/xorg/Xorg") or shutil.which("Xorg")


def _valuators(axes: Mapping[int, float]) -> bytes:
    mask = sum(1 << axis for axis in axes)
    return _VALUATORS.pack(0, mask, *(axes.get(i, 0.0) for i in range(64)))


class VirtualPen:
    """One end of a pen. Each call sends one report and does not wait for it."""

    def __init__(self, path: Path, screen_size: tuple[int, int]) -> None:
        self._size = screen_size
        self._position = (0.0, 0.0)
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
        try:
            self._socket.settimeout(_TIMEOUT_S)
            self._socket.connect(str(path))
            self._send(_CLIENT_VERSION, struct.pack("=HH", *_VERSION))
            self._expect(_SERVER_VERSION)
        except BaseException:
            self._socket.close()
            raise

    def proximity_in(self, x: float, y: float) -> None:
        """Bring the pen into range. Qt makes no proximity event of it."""
        self._send(_PROXIMITY, struct.pack("=I4x", 1) + self._axes(x, y, 0.0))

    def proximity_out(self) -> None:
        """Take the pen out of range."""
        self._send(_PROXIMITY, struct.pack("=I4x", 0) + self._axes(*self._position, 0))

    def move(self, x: float, y: float, pressure: float = 0.0) -> None:
        """Move, hovering or writing according to the last press or release."""
        self._send(_MOTION, struct.pack("=I4x", 1) + self._axes(x, y, pressure))

    def press(self, x: float, y: float, pressure: float, button: int = TIP) -> None:
        """Put the tip down, or press a barrel button."""
        self._button(button, True, self._axes(x, y, pressure))

    def release(self, button: int = TIP, pressure: float = 0.0) -> None:
        """Lift the tip, or let go of a barrel button, where the pen now is."""
        self._button(button, False, self._axes(*self._position, pressure))

    def write(self, signature: Signature, area: Area) -> None:
        """Write in real time, fitted into (left, top, width, height), and leave the tablet."""
        script = pen_script(signature, area)
        self.proximity_in(script[0].x, script[0].y)
        down, started = False, time.perf_counter()
        for report in script:
            time.sleep(max(0.0, started + report.t - time.perf_counter()))
            if report.down == down:
                self.move(report.x, report.y, report.pressure)
            elif report.down:
                self.press(report.x, report.y, report.pressure)
            else:
                self._button(TIP, False, self._axes(report.x, report.y, 0.0))
            down = report.down
        self.proximity_out()
        self.sync()

    def tap(self, x: float, y: float) -> None:
        """Come near, touch once and lift."""
        self.move(x, y)
        self.press(x, y, 0.5)
        self.release()
        self.sync()

    def sync(self) -> None:
        """Wait until the server (not its clients) has handled all reports."""
        self._send(_WAIT_FOR_SYNC, b"")
        self._expect(_SYNC_FINISHED)

    def close(self) -> None:
        """Disconnect from the driver."""
        self._socket.close()

    def _button(self, button: int, down: bool, axes: bytes) -> None:
        self._send(_BUTTON, struct.pack("=iiI4x", 1, button, down) + axes)

    def _axes(self, x: float, y: float, pressure: float) -> bytes:
        width, height = self._size
        if not (0 <= x < width and 0 <= y < height and 0 <= pressure <= 1):
            raise ValueError(f"off screen or bad pressure: {x}, {y}, {pressure}")
        self._position = (x, y)
        return _valuators(
            {
                _AXIS_X: x * _POSITION_MAX / width,
                _AXIS_Y: y * _POSITION_MAX / height,
                _AXIS_PRESSURE: pressure * _PRESSURE_MAX,
            }
        )

    def _send(self, kind: int, body: bytes) -> None:
        self._socket.sendall(_HEADER.pack(_HEADER.size + len(body), kind) + body)

    def _read(self, count: int) -> bytes:
        data = b""
        while len(data) < count:
            chunk = self._socket.recv(count - len(data))
            if not chunk:
                raise VirtualPenError("the input driver closed the connection")
            data += chunk
        return data

    def _expect(self, kind: int) -> None:
        length, received = _HEADER.unpack(self._read(_HEADER.size))
        self._read(length - _HEADER.size)
        if received != kind:
            raise VirtualPenError(f"expected response {kind}, got {received}")


def _input_section(name: str, path: Path, has_pressure: bool) -> str:
    return f"""
Section "InputDevice"
    Identifier "{name}"
    Driver "inputtest"
    Option "SocketPath" "{path}"
    Option "DeviceType" "PointerAbsoluteProximity"
    Option "PointerHasPressure" "{has_pressure}"
EndSection
"""


def _configuration(size: tuple[int, int], devices: Mapping[str, Path], has_pressure: bool) -> str:
    width, height = size
    # Naming both core devices stops Xorg from looking for real ones.
    pen, eraser = devices
    keyboard = devices[pen].with_name("keyboard.sock")
    return f"""
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
    Option "AutoBindGPU" "false"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam {width * height * 4 // 1024 + 16384}
EndSection
Section "Monitor"
    Identifier "monitor"
    HorizSync 1-1000
    VertRefresh 1-1000
    Modeline "mode" 100 {width} {width + 8} {width + 16} {width + 24} \
{height} {height + 1} {height + 2} {height + 3}
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    Monitor "monitor"
    DefaultDepth 24
    SubSection "Display"
        Depth 24
        Modes "mode"
        Virtual {width} {height}
    EndSubSection
EndSection
Section "ServerLayout"
    Identifier "layout"
    Screen "screen"
    InputDevice "{pen}" "CorePointer"
    InputDevice "{eraser}"
    InputDevice "keyboard" "CoreKeyboard"
EndSection
Section "InputDevice"
    Identifier "keyboard"
    Driver "inputtest"
    Option "SocketPath" "{keyboard}"
    Option "DeviceType" "Keyboard"
EndSection
""" + "".join(_input_section(name, path, has_pressure) for name, path in devices.items())


def _authority() -> bytes:
    """One Xauthority entry, for any display, with a fresh random cookie."""
    fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16))
    return b"\xff\xff" + b"".join(struct.pack(">H", len(f)) + f for f in fields)


class VirtualXServer:
    """Context manager owning one Xorg process, with a pen and an eraser.

    Qt makes the tablet events itself only if ``name`` contains "stylus" or "pen".
    Without ``has_pressure``, the device is no more than a mouse.
    """

    display: str
    pen: VirtualPen
    eraser: VirtualPen

    def __init__(
        self,
        size: tuple[int, int] = (1920, 1080),
        name: str = "Virtual stylus",
        has_pressure: bool = True,
    ) -> None:
        self.size = size
        self._name, self._has_pressure = name, has_pressure
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory("", "vpen-")))
            pen, eraser = folder / "pen.sock", folder / "eraser.sock"
            self._start(stack, folder, {self._name: pen, "Virtual eraser": eraser})
            self.pen = VirtualPen(pen, self.size)
            stack.callback(self.pen.close)
            self.eraser = VirtualPen(eraser, self.size)
            stack.callback(self.eraser.close)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self._cleanup.close()

    def environ(self) -> dict[str, str]:
        """The current environment, changed so that Qt uses this server."""
        return {
            **os.environ,
            "DISPLAY": self.display,
            "XAUTHORITY": str(self._authority),
            "QT_QPA_PLATFORM": "xcb",
        }

    def set_listed(self, listed: bool) -> None:
        """Take both ends of the pen off the list of devices in use, or put them back."""
        for name in (self._name, "Virtual eraser"):
            words = ["reattach", name, "Virtual core pointer"] if listed else ["float", name]
            subprocess.run(["xinput", *words], env=self.environ(), check=True)

    def _start(self, stack: ExitStack, folder: Path, devices: dict[str, Path]) -> None:
        if (xorg := find_xorg()) is None:
            raise VirtualPenError("Xorg is not installed")
        (folder / "pen.conf").write_text(_configuration(self.size, devices, self._has_pressure))
        (folder / "conf.d").mkdir()
        (folder / "conf.d" / "empty.conf").touch()
        self._authority = folder / "authority"
        self._authority.write_bytes(_authority())
        output = folder / "output.txt"
        read_fd, write_fd = os.pipe()
        with os.fdopen(read_fd, "rb") as ready:
            with os.fdopen(write_fd, "wb"), output.open("wb") as sink:
                process = subprocess.Popen(
                    [
                        *(xorg, "-displayfd", str(write_fd), "-nolisten", "tcp"),
                        *("-auth", str(self._authority)),
                        *("-config", str(folder / "pen.conf")),
                        *("-configdir", str(folder / "conf.d")),
                        *("-logfile", str(folder / "xorg.log")),
                        *("-noreset", "-novtswitch", "-sharevts"),
                    ],
                    stdin=subprocess.DEVNULL,
                    stdout=sink,
                    stderr=sink,
                    pass_fds=[write_fd],
                )
            stack.callback(_stop, process)
            readable = select.select([ready], [], [], _TIMEOUT_S)[0]
            number = ready.readline().strip() if readable else b""
        if not number:
            raise VirtualPenError(f"Xorg did not start:\n{output.read_text()}")
        self.display = f":{int(number)}"


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
