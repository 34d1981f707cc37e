"""An OpenGL core context through EGL."""

import ctypes
from collections.abc import Iterator
from typing import Any

from microcosm64.gl.table import returned
from microcosm64.platform.gl_api import GlApi, context_attributes
from microcosm64.platform.libraries import Handle, int_array, load_library, returning

PLATFORM_X11, PLATFORM_DEVICE, PLATFORM_SURFACELESS = 0x31D5, 0x313F, 0x31DD
_BLUE_SIZE, _GREEN_SIZE, _RED_SIZE, _NATIVE_VISUAL_ID = 0x3022, 0x3023, 0x3024, 0x302E
_SURFACE_TYPE, _WINDOW_BIT, _RENDERABLE_TYPE, _OPENGL_BIT = 0x3033, 4, 0x3040, 8
_MAJOR_VERSION, _MINOR_VERSION = 0x3098, 0x30FB
_RESET_STRATEGY, _LOSE_CONTEXT = 0x31BD, 0x31BF
_NONE, _EXTENSIONS, _OPENGL_API = 0x3038, 0x3055, 0x30A2


class Egl(GlApi):
    """With another `platform` and no window, `open` gives a context that draws on no surface."""

    def __init__(self) -> None:
        self._library = load_library("libEGL.so.1", "libegl1 libegl-mesa0 libgl1-mesa-dri")
        self._display = self._surface = Handle()

    def lookup(self, name: str) -> int | None:
        address: int | None = returning(ctypes.c_void_p, self._library.eglGetProcAddress)(
            name.encode()
        )
        return address

    def devices(self) -> Iterator[tuple[Handle, bool]]:
        """Each device that EGL knows, and whether it is a real GPU."""
        query, describe = self.lookup("eglQueryDevicesEXT"), self.lookup("eglQueryDeviceStringEXT")
        if query and describe:
            devices, found = (Handle * 32)(), ctypes.c_int()
            ctypes.CFUNCTYPE(ctypes.c_uint)(query)(len(devices), devices, ctypes.byref(found))
            for device in devices[: found.value]:
                extensions = ctypes.CFUNCTYPE(ctypes.c_char_p)(describe)(device, _EXTENSIONS)
                yield device, b"EGL_MESA_device_software" not in (extensions or b"")

    def open(
        self,
        display: Handle | None,
        visual: int,
        window: Any,
        vsync: bool,
        platform: int = PLATFORM_X11,
    ) -> bool:
        egl = self._library
        get_display = returning(Handle, egl.eglGetPlatformDisplay)
        self._display = display = get_display(platform, display, None)
        egl.eglInitialize(display, None, None)  # if it fails, there are no configs
        egl.eglBindAPI(_OPENGL_API)
        if config := self._choose_config(visual):
            if window:
                create = returning(Handle, egl.eglCreateWindowSurface)
                self._surface = create(display, config, window, None)
                if not self._surface:
                    return False
            for wanted in context_attributes(
                _MAJOR_VERSION, _MINOR_VERSION, _RESET_STRATEGY, _LOSE_CONTEXT, _NONE
            ):
                context = returning(Handle, egl.eglCreateContext)(display, config, None, wanted)
                if context and egl.eglMakeCurrent(display, self._surface, self._surface, context):
                    egl.eglSwapInterval(display, int(vsync))
                    return True
        return False

    def _choose_config(self, visual: int) -> Handle | None:
        egl, display = self._library, self._display
        kind = _WINDOW_BIT if visual else 0
        wanted = int_array(
            *(_RENDERABLE_TYPE, _OPENGL_BIT, _SURFACE_TYPE, kind),
            *(_RED_SIZE, 8, _GREEN_SIZE, 8, _BLUE_SIZE, 8, _NONE),
        )
        configs, found = (Handle * 256)(), ctypes.c_int()
        egl.eglChooseConfig(display, wanted, configs, len(configs), ctypes.byref(found))

        def misfit(config: Handle) -> tuple[bool, bool]:
            # EGL lists the deepest colour first, which may be 10 bits that the window lacks.
            return (
                returned(egl.eglGetConfigAttrib, display, config, _RED_SIZE) != 8,
                returned(egl.eglGetConfigAttrib, display, config, _NATIVE_VISUAL_ID) != visual,
            )

        return min(configs[: found.value], key=misfit, default=None)

    def swap(self) -> None:
        self._library.eglSwapBuffers(self._display, self._surface)

    def release(self) -> None:
        self._library.eglMakeCurrent(self._display, None, None, None)
        self._library.eglTerminate(self._display)  # and with it the context and the surface
