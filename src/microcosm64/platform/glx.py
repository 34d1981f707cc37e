"""An OpenGL core context through GLX, which reaches some GPUs that EGL on X11 does not.

NVIDIA's under XWayland is one, before driver 560.
"""

import ctypes
from typing import Any

from microcosm64.gl.table import returned
from microcosm64.platform.gl_api import GlApi, context_attributes
from microcosm64.platform.libraries import Handle, int_array, load_library, returning

_DOUBLEBUFFER, _VISUAL_ID, _NONE = 5, 0x800B, 0
_MAJOR_VERSION, _MINOR_VERSION = 0x2091, 0x2092
_RESET_STRATEGY, _LOSE_CONTEXT = 0x8256, 0x8252


class Glx(GlApi):
    """It refuses a context with an X error, so `open` needs a handler that lets those pass."""

    def __init__(self) -> None:
        self._library = load_library("libGL.so.1", "libgl1")
        self._context = Handle()

    def lookup(self, name: str) -> int | None:
        address: int | None = returning(ctypes.c_void_p, self._library.glXGetProcAddress)(
            name.encode()
        )
        return address

    def open(self, display: Handle, visual: int, window: Any, vsync: bool) -> bool:
        glx, found = self._library, ctypes.c_int()
        self._display, self._surface = display, window
        screen = glx.XDefaultScreen(display)  # libGL brings libX11
        configs = returning(ctypes.POINTER(Handle), glx.glXChooseFBConfig)(
            display, screen, int_array(_DOUBLEBUFFER, 1, _NONE), ctypes.byref(found)
        )
        for config in configs[: found.value]:
            if returned(glx.glXGetFBConfigAttrib, display, config, _VISUAL_ID) == visual:
                for wanted in context_attributes(
                    _MAJOR_VERSION, _MINOR_VERSION, _RESET_STRATEGY, _LOSE_CONTEXT, _NONE
                ):
                    create = returning(Handle, glx.glXCreateContextAttribsARB)
                    self._context = create(display, config, None, 1, wanted)
                    if self._context and glx.glXMakeCurrent(display, window, self._context):
                        glx.glXSwapIntervalEXT(display, window, int(vsync))
                        return True
        return False

    def swap(self) -> None:
        self._library.glXSwapBuffers(self._display, self._surface)

    def release(self) -> None:
        if self._context:
            self._library.glXMakeCurrent(self._display, None, None)
            if __debug__:  # or else it goes with the display
                self._library.glXDestroyContext(self._display, self._context)
                self._context = Handle()
