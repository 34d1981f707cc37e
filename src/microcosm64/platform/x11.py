"""A window on X11, which needs nothing but libX11, and libEGL or libGL."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_long, c_ulong, create_string_buffer

from microcosm64.errors import WindowError
from microcosm64.gl.context import Context
from microcosm64.gl.target import Screen
from microcosm64.packing import FEATURES
from microcosm64.platform import install_advice, xlib
from microcosm64.platform.egl import Egl
from microcosm64.platform.gl_api import GlApi, is_software
from microcosm64.platform.glx import Glx
from microcosm64.platform.libraries import Handle, load_library, returning
from microcosm64.platform.window import Window
from microcosm64.platform.xlib import Id


class X11Window(Window):
    """With `fullscreen` it ignores `size`, covers the screen and hides the pointer."""

    _api: GlApi

    def __init__(
        self,
        size: tuple[int, int],
        title: str = "MICROCOSM",
        *,
        fullscreen: bool = False,
        vsync: bool = True,
    ) -> None:
        super().__init__(size)
        self._x = x = load_library("libX11.so.6", "libx11-6")
        self._display = display = returning(Handle, x.XOpenDisplay)(None)
        if not display:
            raise WindowError(install_advice.for_x11() if __debug__ else "there is no display")
        try:
            screen = x.XDefaultScreen(display)
            visual = x.XVisualIDFromVisual(returning(Handle, x.XDefaultVisual)(display, screen))
            if fullscreen:
                # The size is ours to set: there may be no window manager to honour the hint.
                size = x.XDisplayWidth(display, screen), x.XDisplayHeight(display, screen)
            self._create_window(size, title)
            if fullscreen:
                self._cover_the_screen()
            # X's own handler would end the process when GLX refuses. This one does nothing.
            if __debug__:
                with self._handling_errors(x.XDefaultScreen):
                    self._open_context(visual, vsync)
            else:
                x.XSetErrorHandler(x.XDefaultScreen)
                self._open_context(visual, vsync)
            x.XMapWindow(display, self._window)
            x.XSync(display, False)
            self.context = Context(self._api.lookup)
            self.output = Screen(size)
        except BaseException:
            self.close()
            raise

    def _open_context(self, visual: int, vsync: bool) -> None:
        """A GPU comes before software, and then EGL before GLX."""
        for software_will_do in False, True:
            for api in Egl, Glx:
                try:
                    self._api = api()
                except WindowError:
                    continue
                if self._api.open(self._display, visual, self._window, vsync) and (
                    software_will_do or not is_software(self._api.lookup)
                ):
                    return
                self._api.release()
        problem = "there is no OpenGL 3.3"
        raise WindowError(
            f"{problem} on this display: {install_advice.for_driver()}" if __debug__ else problem
        )

    @contextmanager
    def _handling_errors(self, handler: object) -> Iterator[None]:
        before = returning(Handle, self._x.XSetErrorHandler)(handler)
        try:
            yield
        finally:
            self._x.XSync(self._display, False)
            self._x.XSetErrorHandler(before)

    def _create_window(self, size: tuple[int, int], title: str) -> None:
        x, display = self._x, self._display
        root = returning(Id, x.XDefaultRootWindow)(display)
        create = returning(Id, x.XCreateSimpleWindow)
        black = c_ulong(0)
        self._window = window = create(display, root, 0, 0, *size, 0, black, black)
        events = xlib.KEY_MASKS | xlib.BUTTON_MASKS | xlib.MOTION_MASK
        x.XSelectInput(display, window, c_long(events | xlib.STRUCTURE_MASK | xlib.FOCUS_MASK))
        # Otherwise a held key sends a release before each repeated press.
        if FEATURES.keys:
            x.XkbSetDetectableAutoRepeat(display, True, None)
        self._delete_window = self._atom("WM_DELETE_WINDOW")
        self._set_property("WM_PROTOCOLS", "ATOM", self._delete_window)
        for name in ("WM_NAME", "_NET_WM_NAME") if title else ():
            self._set_property(name, "UTF8_STRING", title.encode(errors="replace"))

    def _cover_the_screen(self) -> None:
        x, display, window = self._x, self._display, self._window
        self._set_property("_NET_WM_STATE", "ATOM", self._atom("_NET_WM_STATE_FULLSCREEN"))
        self._set_property("_NET_WM_BYPASS_COMPOSITOR", "CARDINAL", Id(1))
        # X has no way to hide the pointer, so it gets one empty pixel as its picture and mask.
        empty = returning(Id, x.XCreateBitmapFromData)(display, window, b"\0", 1, 1)
        color = create_string_buffer(16)
        cursor = returning(Id, x.XCreatePixmapCursor)(display, empty, empty, color, color, 0, 0)
        x.XDefineCursor(display, window, cursor)

    def _atom(self, name: str) -> Id:
        atom: Id = returning(Id, self._x.XInternAtom)(self._display, name.encode(), False)
        return atom

    def _set_property(self, name: str, kind: str, value: bytes | Id) -> None:
        bits, *data = (8, value, len(value)) if isinstance(value, bytes) else (32, byref(value), 1)
        replace = 0
        self._x.XChangeProperty(
            self._display, self._window, self._atom(name), self._atom(kind), bits, replace, *data
        )

    def _take_events(self) -> None:
        event = xlib.Event()
        while self._x.XPending(self._display):
            self._x.XNextEvent(self._display, byref(event))
            if FEATURES.keys:
                self._take_key(event)
            if FEATURES.mouse:
                self._take_mouse(event)
            match event.type:
                case xlib.KEY_PRESS:
                    self._wants_to_close |= self._x.XLookupKeysym(byref(event), 0) == xlib.ESCAPE
                case xlib.CONFIGURE_NOTIFY:
                    self.output.size = event.width, event.height
                case xlib.CLIENT_MESSAGE if event.width == self._delete_window.value:
                    self._wants_to_close = True
                case xlib.DESTROY_NOTIFY:
                    self._wants_to_close = True

    def _take_key(self, event: xlib.Event) -> None:
        match event.type:
            case xlib.KEY_PRESS | xlib.KEY_RELEASE if name := self._key_name(event):
                self._on_key(name, event.type == xlib.KEY_PRESS)
            case xlib.FOCUS_OUT:
                self.keys = frozenset()  # their releases will go to another window

    def _take_mouse(self, event: xlib.Event) -> None:
        match event.type:
            case xlib.MOTION_NOTIFY:
                self._on_pointer(event.x, event.y)
            case xlib.BUTTON_PRESS | xlib.BUTTON_RELEASE if event.button == 1:
                self._on_pointer(event.x, event.y)
                self._on_button(event.type == xlib.BUTTON_PRESS)

    def _key_name(self, event: xlib.Event) -> str | None:
        plain, shifted = (self._x.XLookupKeysym(byref(event), level) for level in (0, 1))
        for keysym in plain, shifted:  # French keyboards have their digits shifted
            if 0 < keysym < 128 and chr(keysym).isalnum():
                return chr(keysym).lower()
        return xlib.KEY_NAMES.get(plain)

    def _present(self) -> None:
        self._api.swap()

    def _destroy(self) -> None:
        if hasattr(self, "_api"):
            self._api.release()
        self._x.XCloseDisplay(self._display)  # the server frees all that was made through it
