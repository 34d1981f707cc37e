"""What must be known of a Wayland desktop before a window is opened on it."""

import ctypes
import os
import sys

from microcosm64.platform.libraries import Handle, returning

_GET_REGISTRY = 1
_OnGlobal = ctypes.CFUNCTYPE(None, Handle, Handle, ctypes.c_uint, ctypes.c_char_p, ctypes.c_uint)
_OnRemoval = ctypes.CFUNCTYPE(None, Handle, Handle, ctypes.c_uint)


def is_wayland_only() -> bool:
    """Whether there is a compositor and no X server, not even XWayland."""
    names = os.environ.get("WAYLAND_DISPLAY"), os.environ.get("DISPLAY")
    return sys.platform == "linux" and bool(names[0]) and not names[1]


def interfaces() -> set[str]:
    """What the compositor offers, such as "wl_seat". It is empty if none can be reached."""
    offered: set[str] = set()
    try:
        wl = ctypes.CDLL("libwayland-client.so.0")
    except OSError:
        return offered
    if display := returning(Handle, wl.wl_display_connect)(None):
        registry = returning(Handle, wl.wl_proxy_marshal_constructor)(
            display, _GET_REGISTRY, wl.wl_registry_interface, None
        )
        handlers = (
            _OnGlobal(lambda data, proxy, name, kind, version: offered.add(kind.decode())),
            _OnRemoval(lambda data, proxy, name: None),
        )
        listener = (Handle * 2)(*(ctypes.cast(handler, Handle) for handler in handlers))
        wl.wl_proxy_add_listener(registry, listener, None)
        wl.wl_display_roundtrip(display)
        wl.wl_proxy_destroy(registry)
        wl.wl_display_disconnect(display)
    return offered
