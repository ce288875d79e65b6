"""AppKit merges pen and mouse moves that the application has not fetched yet."""

import ctypes
from ctypes import c_bool, c_char_p, c_void_p

_RUNTIME = "/usr/lib/libobjc.A.dylib"


def set_event_merging(enabled: bool) -> None:
    """``[NSEvent setMouseCoalescingEnabled:enabled]``."""
    runtime = ctypes.CDLL(_RUNTIME)
    for look_up in (runtime.objc_getClass, runtime.sel_registerName):
        look_up.argtypes, look_up.restype = (c_char_p,), c_void_p
    event_class = runtime.objc_getClass(b"NSEvent")
    selector = runtime.sel_registerName(b"setMouseCoalescingEnabled:")
    # An unknown selector would raise an Objective-C exception, which ends the process.
    find_method = runtime.class_getClassMethod
    find_method.argtypes, find_method.restype = (c_void_p, c_void_p), c_void_p
    if not event_class or not find_method(event_class, selector):
        raise OSError("NSEvent has no setting for merging")
    # On Apple silicon the call must be declared with the method's exact parameters.
    send = runtime.objc_msgSend
    send.argtypes, send.restype = (c_void_p, c_void_p, c_bool), None
    send(event_class, selector, enabled)
