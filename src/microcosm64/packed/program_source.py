"""Programs from their minified GLSL. Each is found by its number, or else by what it is made of."""

from ctypes import byref, c_char_p, create_string_buffer
from typing import Any

from microcosm64.gl.table import GL, returned
from microcosm64.packed.generated import HAS_MANY_PROGRAMS, PAYLOAD, PROGRAMS
from microcosm64.packed.lookup import key_of, next_of

# Text that stages share stands once, before them, and they have a character in its place.
_PIECES = PAYLOAD[1].decode().split("`")
_SOURCES = _PIECES.pop().translate(dict(enumerate(_PIECES, 128))).split("$")
_shaders: dict[str, int] = {}
"""By their GLSL, so that a stage which many programs have is compiled once."""
_started: dict[str, tuple[int, list[int]]] = {}
"""By their GLSL: the programs that the driver is building ahead, until `link` takes them."""


def _start(glsl: str, is_compute: bool) -> tuple[int, list[int]]:
    """A program and its shaders. It asks the driver nothing, and so never waits for it.

    As in the source, GLSL that names no version gets the driver's.
    """
    program, shaders = GL.CreateProgram(), []
    stages = glsl.replace("450\n", "{}{}0\n".format(*GL.version)).split("@")
    for kind, text in enumerate(stages, GL.COMPUTE_SHADER if is_compute else GL.FRAGMENT_SHADER):
        if HAS_MANY_PROGRAMS and text in _shaders:
            shader = _shaders[text]
        else:
            shader = GL.CreateShader(kind)
            GL.ShaderSource(shader, 1, byref(c_char_p(text.encode())), None)
            GL.CompileShader(shader)
            if HAS_MANY_PROGRAMS:
                _shaders[text] = shader
        GL.AttachShader(program, shader)
        shaders.append(shader)
    GL.LinkProgram(program)
    return program, shaders


class ProgramSource:
    def __init__(
        self,
        first: Any,
        second: Any,
        defines: object,
        blocks: Any,
        named_in: object,
        is_compute: bool,
    ) -> None:
        if PROGRAMS and not isinstance(first, int):
            key = key_of((first, second), defines, [each._body for each in blocks])
            first = next_of(PROGRAMS, key)
        self.glsl, self._is_compute = _SOURCES[first], is_compute

    def assemble(self) -> None:
        """That has been done."""

    def link(self) -> int:
        """The first call starts every program, for a driver's threads to build side by side."""
        if HAS_MANY_PROGRAMS and not _shaders:
            _started.update((glsl, _start(glsl, "@" not in glsl)) for glsl in _SOURCES)
        started: Any = HAS_MANY_PROGRAMS and _started.pop(self.glsl, None)
        program, shaders = started or _start(self.glsl, self._is_compute)
        if not returned(GL.GetProgramiv, program, GL.LINK_STATUS):
            log, said = create_string_buffer(4096), "this driver cannot build the shaders\n"
            for shader in shaders:
                GL.GetShaderInfoLog(shader, 4096, None, log)
                said += log.value.decode()
            GL.GetProgramInfoLog(program, 4096, None, log)
            raise SystemExit(said + log.value.decode())
        return program

    def has_pragma(self, word: str) -> bool:
        return "//" + word in self.glsl
