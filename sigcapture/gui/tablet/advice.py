"""What to do about each fault that a tablet can show."""

from PySide6.QtCore import QCoreApplication

from sigcapture.capture.health import SLOWEST_HZ, Finding


def advice_for(finding: Finding) -> str:
    return {
        Finding.MOUSE_ONLY: QCoreApplication.translate(
            "advice",
            "This was recorded as a mouse, without pressure. If you used a pen: on Windows, "
            "turn on “Use Windows Ink” in the tablet's settings; on macOS, install the maker's "
            "driver and allow it under Privacy & Security; on Linux, install the Wacom or "
            "libinput driver. Then start sigcapture again.",
        ),
        Finding.FINGER_ONLY: QCoreApplication.translate(
            "advice",
            "This was recorded as a finger, without pressure. A rubber-tipped stylus counts as "
            "one too. An active pen gives better signatures.",
        ),
        Finding.NO_PRESSURE: QCoreApplication.translate(
            "advice", "The pen reports no pressure. Install the maker's driver, or try another pen."
        ),
        Finding.SLOW: QCoreApplication.translate(
            "advice",
            "Below {rate} Hz, quick strokes lose detail. Use a cable rather than Bluetooth, "
            "and no remote desktop.",
        ).format(rate=SLOWEST_HZ),
        Finding.LOST_SAMPLES: QCoreApplication.translate(
            "advice",
            "Samples are being lost. Plug the tablet straight into the computer, and close "
            "busy programs.",
        ),
        Finding.PRESSURE_SATURATES: QCoreApplication.translate(
            "advice",
            "Pressure often reaches its limit. Set the tip's feel to firmer in the driver.",
        ),
        Finding.WHOLE_PIXELS: QCoreApplication.translate(
            "advice",
            "Positions come in whole pixels. Switch the driver from mouse mode to pen mode.",
        ),
        Finding.SHARED_STAMPS: QCoreApplication.translate(
            "advice",
            "Samples share time stamps, as is usual on Windows; their times are recovered.",
        ),
    }[finding]
