"""What to do about a missing driver, display, sound device or library, on the user's system."""

import os
import sys


def for_driver() -> str:
    """There is no OpenGL context to be had."""
    if sys.platform == "win32":
        return "install the graphics driver from the GPU's maker (NVIDIA, AMD or Intel)"
    if sys.platform == "darwin":
        return "OpenGL comes with macOS, so update that; a virtual machine may have none"
    return "install a driver" + _packages("libegl-mesa0 libegl1 libgl1-mesa-dri")


def for_display() -> str:
    """No window can be opened. It gives the cause too."""
    if sys.platform in ("win32", "darwin"):
        return "there is no desktop: log in at the screen, since even a film needs one here"
    names = [repr(name) for key in ("WAYLAND_DISPLAY", "DISPLAY") if (name := os.environ.get(key))]
    cause = "there is no display (DISPLAY is unset, and so is WAYLAND_DISPLAY)"
    if names:
        cause = f"cannot open the display {' or '.join(names)}"
    return f"{cause}: run this on a desktop, or render a film, which needs none"


def for_x11() -> str:
    """The X server cannot be reached."""
    if os.environ.get("WAYLAND_DISPLAY") and not os.environ.get("DISPLAY"):
        return (
            "this desktop has only Wayland: turn XWayland on, or open the window with tiny.open()"
        )
    return for_display()


def for_sound() -> str:
    """The default sound device does not open."""
    if sys.platform == "win32":
        return "choose an output device in Settings > System > Sound"
    if sys.platform == "darwin":
        return "choose an output device in System Settings > Sound"
    return "install libasound2, and pipewire-alsa or, for PulseAudio, libasound2-plugins"


def for_library(packages: str) -> str:
    """A library of Linux's does not load. Debian has it in `packages`."""
    if sys.platform in ("win32", "darwin"):
        return "X11Window and HeadlessWindow are for Linux, so open the window with tiny.open()"
    return "install it" + _packages(packages)


def _packages(names: str) -> str:
    return f" (on Debian and Ubuntu: apt install {names})"
