"""Windows holds back the start of a stroke to see whether it is a gesture."""

import ctypes
import sys

_PROPERTY = "MicrosoftTabletPenServiceProperty"
_PRESS_AND_HOLD, _TAP_FEEDBACK, _BARREL_FEEDBACK, _FLICKS = 0x1, 0x8, 0x10, 0x10000


def disable_pen_gestures(window_handle: int) -> None:
    if sys.platform == "win32":
        set_property = ctypes.WinDLL("user32", use_last_error=True).SetPropW
        # Undeclared, the handles would be cut to 32 bits.
        set_property.argtypes = (ctypes.c_void_p, ctypes.c_wchar_p, ctypes.c_void_p)
        gestures = _PRESS_AND_HOLD | _TAP_FEEDBACK | _BARREL_FEEDBACK | _FLICKS
        if not set_property(window_handle, _PROPERTY, gestures):
            raise OSError(ctypes.get_last_error(), "SetPropW failed")
