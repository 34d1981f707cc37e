"""The few types and numbers of Xlib that a window needs."""

from ctypes import Structure, Union, c_int, c_long, c_uint, c_ulong

KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, BUTTON_RELEASE, MOTION_NOTIFY = 2, 3, 4, 5, 6
FOCUS_OUT, DESTROY_NOTIFY, CONFIGURE_NOTIFY, CLIENT_MESSAGE = 10, 17, 22, 33

KEY_MASKS, BUTTON_MASKS, MOTION_MASK = 0b11, 0b1100, 1 << 6
STRUCTURE_MASK, FOCUS_MASK = 1 << 17, 1 << 21

ESCAPE = 0xFF1B
KEY_NAMES = {
    0x0020: "space",
    0xFF09: "tab",
    0xFF0D: "enter",
    ESCAPE: "escape",
    0xFF51: "left",
    0xFF52: "up",
    0xFF53: "right",
    0xFF54: "down",
    0xFF55: "page_up",
    0xFF56: "page_down",
    0xFFE1: "shift",
    0xFFE2: "shift",
    0xFFE3: "ctrl",
    0xFFE4: "ctrl",
}
"""By keysym. The keysym of a letter or a digit is its ASCII code."""


class Id(c_ulong):
    """The name of a window, an atom or the like, which ctypes leaves at its full width."""


_HEADER = (("header", c_long * 5),)
"""Its type, its serial number, whether a client sent it, its display and its window."""


class _Input(Structure):
    """Key, button and motion events share this layout."""

    _fields_ = (
        *_HEADER,
        ("skipped", c_long * 3),  # two more windows, and the time
        ("x", c_int),
        ("y", c_int),
        ("root", c_int * 3),  # its place on the screen, and the modifiers
        ("button", c_uint),
    )


class _Configure(Structure):
    _fields_ = (
        *_HEADER,
        ("skipped", c_long * 2),  # the window again, and its position
        ("width", c_int),
        ("height", c_int),
    )


class _ClientMessage(Structure):
    """Its type and its format come before its data."""

    _fields_ = (*_HEADER, ("skipped", c_long * 2), ("data", c_long * 5))


class Event(Union):
    _fields_ = (
        ("type", c_int),
        ("input", _Input),
        ("configure", _Configure),
        ("message", _ClientMessage),
        ("padding", c_long * 24),
    )
