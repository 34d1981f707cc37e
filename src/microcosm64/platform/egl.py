"""An OpenGL core context through EGL."""

import ctypes
from collections.abc import Iterator
from typing import Any

from microcosm64.errors import WindowError
from microcosm64.packing import PACKED
from microcosm64.platform.native import Handle, load_library, returning
from microcosm64.platform.window import GL_VERSIONS

PLATFORM_X11, PLATFORM_DEVICE, PLATFORM_SURFACELESS = 0x31D5, 0x313F, 0x31DD
_BLUE_SIZE, _GREEN_SIZE, _RED_SIZE, _NATIVE_VISUAL_ID = 0x3022, 0x3023, 0x3024, 0x302E
_SURFACE_TYPE, _WINDOW_BIT, _RENDERABLE_TYPE, _OPENGL_BIT = 0x3033, 4, 0x3040, 8
_MAJOR_VERSION, _MINOR_VERSION, _PROFILE_MASK, _CORE_PROFILE_BIT = 0x3098, 0x30FB, 0x30FD, 1
_NONE, _EXTENSIONS, _OPENGL_API = 0x3038, 0x3055, 0x30A2


def _attributes(values: dict[int, int]) -> Any:
    flat = [number for pair in values.items() for number in pair]
    return (ctypes.c_int * (len(flat) + 1))(*flat, _NONE)


class Egl:
    """libEGL, and the display, context and surface that have been made with it."""

    def __init__(self) -> None:
        self._egl = load_library("libEGL.so.1", "libegl1 libegl-mesa0 libgl1-mesa-dri")
        self._display = self._context = self._surface = Handle()

    def lookup(self, name: str) -> int | None:
        """The address of an OpenGL or EGL function."""
        address: int | None = returning(ctypes.c_void_p, self._egl.eglGetProcAddress)(name.encode())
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

    def open(self, platform: int, native_display: Any, visual: int | None = None) -> bool:
        """Make a context, for windows of an X `visual` or for none. Says whether that worked."""
        egl = self._egl
        display = returning(Handle, egl.eglGetPlatformDisplay)(platform, native_display, None)
        if not display or not egl.eglInitialize(display, None, None):
            return False
        self._display = display
        self._config = self._choose_config(visual)
        if self._config and egl.eglBindAPI(_OPENGL_API):
            create = returning(Handle, egl.eglCreateContext)
            for major, minor in GL_VERSIONS:
                wanted = {_MAJOR_VERSION: major, _MINOR_VERSION: minor}
                wanted[_PROFILE_MASK] = _CORE_PROFILE_BIT
                self._context = create(display, self._config, None, _attributes(wanted))
                if self._context:
                    return True
        if not PACKED:
            self.close()
        return False

    def _choose_config(self, visual: int | None) -> Handle | None:
        wanted = {_RENDERABLE_TYPE: _OPENGL_BIT, _SURFACE_TYPE: _WINDOW_BIT if visual else 0}
        wanted |= {_RED_SIZE: 8, _GREEN_SIZE: 8, _BLUE_SIZE: 8}
        configs, found = (Handle * 256)(), ctypes.c_int()
        self._egl.eglChooseConfig(
            self._display, _attributes(wanted), configs, len(configs), ctypes.byref(found)
        )

        def misfit(config: Handle) -> tuple[bool, bool]:
            # EGL lists the deepest colour first, which may be 10 bits that the window lacks.
            return (
                self._attribute(config, _RED_SIZE) != 8,
                self._attribute(config, _NATIVE_VISUAL_ID) != visual,
            )

        return min(configs[: found.value], key=misfit, default=None)

    def _attribute(self, config: Handle, name: int) -> int:
        value = ctypes.c_int()
        self._egl.eglGetConfigAttrib(self._display, config, name, ctypes.byref(value))
        return value.value

    def make_current(self, x_window: Any = None, vsync: bool = False) -> None:
        """Draw with the context from now on: into an X window, or into no surface at all."""
        egl = self._egl
        if x_window:
            create = returning(Handle, egl.eglCreateWindowSurface)
            self._surface = create(self._display, self._config, x_window, None)
        is_current = egl.eglMakeCurrent(self._display, self._surface, self._surface, self._context)
        if not PACKED and (not is_current or (x_window and not self._surface)):
            raise WindowError(f"EGL cannot draw here (error {egl.eglGetError():#x})")
        if x_window:
            egl.eglSwapInterval(self._display, int(vsync))

    def swap(self) -> None:
        self._egl.eglSwapBuffers(self._display, self._surface)

    def close(self) -> None:
        """Let go of the display, which takes the context and the surface with it."""
        if self._display:
            self._egl.eglMakeCurrent(self._display, None, None, None)
            self._egl.eglTerminate(self._display)
            self._display = self._context = self._surface = Handle()
