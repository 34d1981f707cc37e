"""The few types and numbers of Xlib that a window needs."""

from ctypes import Structure, c_int, c_long, c_ulong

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


class Event(Structure):
    """The fields that we read of Xlib's union, where they lie on a 64-bit, little-endian system."""

    _fields_ = (
        ("type", c_int),
        ("skipped", c_long * 6),
        ("width", c_int),  # of a new size. A client message has its first atom here.
        ("height", c_int),
        ("x", c_int),  # of the pointer
        ("y", c_int),
        ("root", c_int * 3),  # its place on the screen, and the modifiers
        ("button", c_int),
        ("padding", c_long * 13),
    )
