"""Hands GLSL to the driver, and turns its complaints into `path:line: message`."""

import ctypes
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.errors import ShaderError
from microcosm64.gl.table import GL, returned
from microcosm64.paths import shown

MAX_ERRORS_SHOWN = 6
"""Later errors mostly follow from the first few."""

_LOG_LINE = (
    r"\d+:(?P<mesa>\d+)\(\d+\): (?P<mesa_says>.*)"
    r"|\d+\((?P<nvidia>\d+)\) ?: (?P<nvidia_says>.*)"
    r"|(?P<level>ERROR|WARNING): \d+:(?P<amd>\d+): (?P<amd_says>.*)"  # Apple and Intel too
)


def link(stages: Mapping[int, Sequence[Line]], main_file: Path) -> int:
    """Build a program from each stage's lines. Errors with no line are laid at `main_file`."""
    program: int = GL.CreateProgram()
    try:
        for kind, lines in stages.items():
            shader = GL.CreateShader(kind)
            GL.AttachShader(program, shader)
            GL.DeleteShader(shader)  # it lasts for as long as the program holds it
            text = "".join(f"{line.text}\n" for line in lines).encode(errors="replace")
            GL.ShaderSource(shader, 1, ctypes.byref(ctypes.c_char_p(text)), None)
            GL.CompileShader(shader)
            if not returned(GL.GetShaderiv, shader, GL.COMPILE_STATUS):
                raise ShaderError(explain(_log(GL.GetShaderInfoLog, shader), lines, main_file))
        GL.LinkProgram(program)
        if not returned(GL.GetProgramiv, program, GL.LINK_STATUS):
            raise ShaderError(explain(_log(GL.GetProgramInfoLog, program), (), main_file))
    except BaseException:
        GL.DeleteProgram(program)
        raise
    return program


def _log(getter: Callable[..., None], handle: int) -> str:
    buffer = ctypes.create_string_buffer(65536)
    getter(handle, len(buffer), None, buffer)
    return buffer.value.decode(errors="replace")


def explain(log: str, lines: Sequence[Line], main_file: Path) -> str:
    """A driver's log, with its line numbers mapped through `lines` and its warnings left out."""
    located, others = [], []
    for entry in filter(None, map(str.strip, log.splitlines())):
        match = re.fullmatch(_LOG_LINE, entry)
        if not match or not lines:
            others.append(f"{shown(main_file)}: {entry}")
            continue
        number = int(match["mesa"] or match["nvidia"] or match["amd"])
        says = match["mesa_says"] or match["nvidia_says"] or match["amd_says"] or ""
        if match["level"] != "WARNING" and not re.match("(preprocessor )?warning", says):
            # An error at the end of the text is reported one line past it.
            line = lines[min(max(number, 1), len(lines)) - 1]
            located.append(line.fault or f"{line.place}: {says}")
    errors = list(dict.fromkeys(located or others))[:MAX_ERRORS_SHOWN]
    return "\n".join(errors) or f"{shown(main_file)}: the driver refused it and gave no reason"
