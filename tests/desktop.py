"""A real X server, and a user at it."""

import ctypes
import os
import struct
import subprocess
from contextlib import contextmanager

import numpy as np

from support import wait_until

SCREEN = 640, 480


class Desktop:
    def __init__(self, folder):
        self._screen_file = folder / "Xvfb_screen0"
        ours, theirs = os.pipe()
        screen = "{}x{}x24".format(*SCREEN)
        flags = "-screen", "0", screen, "-fbdir", folder, "-nolisten", "tcp", "-noreset"
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(theirs), *flags],
            pass_fds=[theirs],
            stderr=subprocess.DEVNULL,
        )
        os.close(theirs)
        with open(ours) as pipe:
            self.name = f":{int(pipe.readline())}"

    def close(self):
        self._server.terminate()
        self._server.wait()

    def run(self, *command):
        environment = os.environ | {"DISPLAY": self.name, "LC_ALL": "C.UTF-8"}
        result = subprocess.run(
            [*map(str, command)], env=environment, capture_output=True, text=True, timeout=60
        )
        return result.stdout

    def do(self, *words):
        return self.run("xdotool", *words)

    def window(self, title):
        """The id of the window with that title, once it is on screen."""
        search = "search", "--onlyvisible", "--name", f"^{title}$"
        return wait_until(lambda: self.do(*search).split(), f"the window {title}")[0]

    def focus(self, title):
        window = self.window(title)
        self.do("windowmove", window, 0, 0, "mousemove", 5, 5, "windowfocus", "--sync", window)
        return window

    def screen(self):
        """What is on screen, as RGB rows from the top. The server keeps it in an XWD file."""
        dump = self._screen_file.read_bytes()
        header_bytes, colors = struct.unpack_from(">I72xI", dump)
        bgrx = np.frombuffer(dump, np.uint8, offset=header_bytes + 12 * colors)
        return bgrx.reshape(SCREEN[1], SCREEN[0], 4)[..., 2::-1].astype(int)

    def pixel(self, x, y):
        """Quicker than the whole screen."""
        with self._screen_file.open("rb") as dump:
            dump.seek(4 * (x + (y - SCREEN[1]) * SCREEN[0]), os.SEEK_END)
            return tuple(dump.read(3)[::-1])

    def pointer_is_blank(self):
        class CursorImage(ctypes.Structure):
            _fields_ = (
                ("position", ctypes.c_short * 2),
                ("width", ctypes.c_ushort),
                ("height", ctypes.c_ushort),
                ("hot_spot", ctypes.c_ushort * 2),
                ("serial", ctypes.c_ulong),
                ("argb", ctypes.POINTER(ctypes.c_ulong)),
            )

        xlib, xfixes = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXfixes.so.3")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        xfixes.XFixesGetCursorImage.restype = ctypes.POINTER(CursorImage)
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.name.encode()))
        image = xfixes.XFixesGetCursorImage(display).contents
        is_blank = not any(argb >> 24 for argb in image.argb[: image.width * image.height])
        xlib.XCloseDisplay(display)
        return is_blank

    @contextmanager
    def window_manager(self):
        environment = os.environ | {"DISPLAY": self.name}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        ready = self._screen_file.with_name("ready")
        ready.unlink(missing_ok=True)
        with subprocess.Popen(
            ["openbox", "--startup", f"touch {ready}"], env=environment, **quiet
        ) as manager:
            try:
                wait_until(ready.exists, "the window manager")
                yield
            finally:
                manager.terminate()
        # glfw 3.4 aborts on the mark that a departed window manager leaves.
        self.run("xprop", "-root", "-remove", "_NET_SUPPORTING_WM_CHECK")
