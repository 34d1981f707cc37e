"""A real Wayland compositor. Its screen is a window on the X server, where xdotool can reach it."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from desktop import SCREEN
from ports.trials import Port
from support import wait_until

SETTINGS = """[core]
idle-time=0
[shell]
background-color=0xff303030
panel-position=none
startup-animation=none
close-animation=none
[input-method]
path=
"""
BACKGROUND = 0x30, 0x30, 0x30
SOCKET = "wayland-test"


@contextmanager
def weston(desktop=None, scale=1):
    """Gives the port, in which only WAYLAND_DISPLAY tells of it. With no desktop it has no seat."""
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        Path(folder, "weston.ini").write_text(SETTINGS)
        flags = [f"--backend={'x11' if desktop else 'headless'}-backend.so", "--use-pixman"]
        flags += [f"--width={SCREEN[0] // scale}", f"--height={SCREEN[1] // scale}"]
        flags += [f"--scale={scale}", f"--socket={SOCKET}", f"--config={folder}/weston.ini"]
        env = os.environ | {"XDG_RUNTIME_DIR": folder, "DISPLAY": desktop.name if desktop else ""}
        with subprocess.Popen(["weston", *flags, f"--log={folder}/log"], env=env) as compositor:
            try:
                wait_until(Path(folder, SOCKET).exists, "the compositor")
                if desktop:
                    wait_until(lambda: (desktop.screen()[-1, -1] == BACKGROUND).all(), "its shell")
                    # Weston follows only the pointer's steps. This sweep takes both to 0, 0.
                    desktop.do("mousemove", *SCREEN, "mousemove", 0, 0)
                    desktop.do("getmouselocation", "windowfocus", "--sync")
                yield Port(
                    env={"XDG_RUNTIME_DIR": folder, "WAYLAND_DISPLAY": SOCKET}
                    | dict.fromkeys(["DISPLAY", "XDG_SESSION_TYPE"]),
                    focus=wait_for_a_window,
                )
            finally:
                compositor.terminate()


def wait_for_a_window(desktop, title):
    """Weston gives a new window the keyboard, and puts it where it likes."""
    wait_until(lambda: (desktop.screen() != BACKGROUND).any(axis=2).sum() > 2000, "the window")
