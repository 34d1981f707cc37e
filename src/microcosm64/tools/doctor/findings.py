"""`doctor`: tries each thing that the commands need, for real."""

import platform
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.metadata import version
from typing import NamedTuple

from microcosm64.errors import GLError, MicrocosmError, OutputError
from microcosm64.gl.program import Program
from microcosm64.gl.shader_code import Glsl
from microcosm64.gl.table import GL
from microcosm64.gl.target import Target
from microcosm64.platform import install_advice
from microcosm64.platform.alsa import AlsaSink
from microcosm64.platform.window import Window
from microcosm64.platform.x11 import X11Window
from microcosm64.tools.doctor import driver
from microcosm64.tools.film.recorder import offscreen_window


class Finding(NamedTuple):
    subject: str
    works: bool
    detail: str
    is_essential: bool
    """Whether `render` needs it."""


def examine() -> Iterator[Finding]:
    checks: list[tuple[str, Callable[[], str], bool]] = [
        ("Version", _versions, True),
        ("OpenGL, for render", lambda: _draw_in(offscreen_window()), True),
        ("Video encoders", _encoders, True),
        ("Display, for play", _editing_window, False),
        ("Overlay, for play", partial(_package, "slimgui", "slimgui"), False),
        ("Fonts and SVG", partial(_package, "uharfbuzz", '"microcosm64[type]"'), False),
        ("Dask, for --workers", partial(_package, "distributed", '"microcosm64[cluster]"'), False),
    ]
    if sys.platform == "linux":
        checks.append(("X11, for tiny", lambda: _draw_in(X11Window((16, 16))), False))
    checks.append(("Sound", _sound, False))
    checks.append(("Sound inputs, for --input", _sound_inputs, False))
    checks.append(("MIDI ports, for --midi", _midi_ports, False))
    for subject, check, is_essential in checks:
        try:
            yield Finding(subject, True, check(), is_essential)
        except (MicrocosmError, ImportError) as error:
            yield Finding(subject, False, str(error), is_essential)


def _versions() -> str:
    python = platform.python_version()
    return f"microcosm64 {version('microcosm64')}, Python {python}, {platform.system()}"


def _package(module: str, requirement: str) -> str:
    try:
        import_module(module)
    except ImportError as error:
        raise ImportError(f"{error}: pip install {requirement}") from None
    return f"{module} {version(module)}"


def _draw_in(window: Window) -> str:
    with window:
        target = Target((1, 1), "rgba16f")
        Program(Glsl("out vec4 c; void main() { c = vec4(0, 1, 0, 1); }")).draw(target)
        if target.read() != b"\0\xff\0\xff":
            raise GLError(f"{window.context.renderer} draws a wrong picture: update the driver")
        limit = f"up to {GL.integer(GL.MAX_TEXTURE_SIZE)} pixels a side"
        return "; ".join([driver.name(), limit, *driver.abilities()])


def _editing_window() -> str:
    from microcosm64.platform.glfw_window import GlfwWindow

    return _draw_in(GlfwWindow((16, 16), visible=False))


def _encoders() -> str:
    import av

    from microcosm64.tools.film.video import ENCODINGS

    pairs = [(encoding.codec, encoding.sound_codec) for encoding in ENCODINGS.values()]
    wanted = sorted({"gif"}.union(*pairs))
    if missing := [codec for codec in wanted if codec not in av.codecs_available]:
        raise OutputError(f"PyAV lacks {', '.join(missing)}: pip install --only-binary av av")
    return f"{', '.join(wanted)} in PyAV {av.__version__}"


def _sound() -> str:
    from microcosm64.platform.portaudio import PortAudioSink

    is_linux = sys.platform == "linux"
    try:
        (AlsaSink if is_linux else PortAudioSink)().close()
    except TimeoutError as error:
        raise OutputError(f"{error}: restart it") from None
    except OSError as error:
        raise OutputError(f"{error}: {install_advice.for_sound()}") from None
    return "the default device opens"


def _sound_inputs() -> str:
    """They are only listed, and never opened."""
    from microcosm64.tools.live.sound_input import sound_inputs

    return "\n".join(each.name for each in sound_inputs()) or "none"


def _midi_ports() -> str:
    from microcosm64.tools.live.midi_input import midi_ports

    return "\n".join(midi_ports()) or "none"
