"""Programs from their minified GLSL. Each is found by its number, or else by what it is made of."""

from ctypes import byref, c_char_p, create_string_buffer
from typing import Any

from microcosm64.gl.table import GL, returned
from microcosm64.packed.generated import PAYLOAD, PROGRAMS
from microcosm64.packed.lookup import key_of, next_of

# Text that stages share stands once, before them, and they have a character in its place.
_PIECES = PAYLOAD[1].decode().split("`")
_SOURCES = _PIECES.pop().translate(dict(enumerate(_PIECES, 128))).split("$")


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
        self.glsl = _SOURCES[first]

    def assemble(self) -> None:
        """That has been done."""

    def link(self) -> int:
        """As in the source, GLSL that names no version gets the driver's."""
        program: int = GL.CreateProgram()
        log, said = create_string_buffer(4096), b""
        source = self.glsl.replace("450\n", "{}{}0\n".format(*GL.version))
        for stage, text in enumerate(source.split("@")):
            shader = GL.CreateShader(
                GL.FRAGMENT_SHADER + stage if "@" in source else GL.COMPUTE_SHADER
            )
            GL.ShaderSource(shader, 1, byref(c_char_p(text.encode())), None)
            GL.CompileShader(shader)
            GL.GetShaderInfoLog(shader, 4096, None, log)
            said += log.value
            GL.AttachShader(program, shader)
        GL.LinkProgram(program)
        if not returned(GL.GetProgramiv, program, GL.LINK_STATUS):
            GL.GetProgramInfoLog(program, 4096, None, log)
            raise SystemExit("this driver cannot build the shaders\n" + (said + log.value).decode())
        return program

    def has_pragma(self, word: str) -> bool:
        return "//" + word in self.glsl
