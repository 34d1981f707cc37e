"""The few types and numbers of Xlib that a window needs."""

from ctypes import Structure, Union, c_int, c_long, c_uint, c_ulong, c_void_p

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
}
"""By keysym. The keysym of a letter or a digit is its ASCII code."""


class Id(c_ulong):
    """The name of a window, an atom or the like, which ctypes leaves at its full width."""


_HEADER = (
    ("type", c_int),
    ("serial", c_ulong),
    ("send_event", c_int),
    ("display", c_void_p),
    ("window", c_ulong),
)


class _Input(Structure):
    """Key, button and motion events share this layout."""

    _fields_ = (
        *_HEADER,
        ("root_subwindow_time", c_ulong * 3),
        ("x", c_int),
        ("y", c_int),
        ("root_position", c_int * 2),
        ("state", c_uint),
        ("button", c_uint),
    )


class _Configure(Structure):
    _fields_ = (
        *_HEADER,
        ("configured", c_ulong),
        ("position", c_int * 2),
        ("width", c_int),
        ("height", c_int),
    )


class _ClientMessage(Structure):
    _fields_ = (*_HEADER, ("message_type", c_ulong), ("format", c_int), ("data", c_long * 5))


class Event(Union):
    _fields_ = (
        ("type", c_int),
        ("input", _Input),
        ("configure", _Configure),
        ("message", _ClientMessage),
        ("padding", c_long * 24),
    )
