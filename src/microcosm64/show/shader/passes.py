"""The passes that a Shadertoy draws before its picture. Each is a channel too."""

from typing import Any

from microcosm64.gl.cubemap import Cubemap
from microcosm64.gl.program import Program
from microcosm64.gl.target import ColorFormat, Target
from microcosm64.gl.texture import Filter
from microcosm64.show.frame import Frame
from microcosm64.show.shader.channels import Channel, Input

Plan = tuple[list[tuple[Any, Any, list[Input]]], Any, Any]
"""A Shadertoy as data: its passes, its Sound pass or None, and its music file or None.

Each pass is its class with any further arguments, its GLSL and its inputs. Image has no class, and
comes last.
"""

CUBE_PX = 1024
# Each face's right, up and middle, as table 8.19 of the OpenGL 4.5 specification has them.
_FACES = (
    (0, 0, -1, 0, -1, 0, 1, 0, 0),
    (0, 0, 1, 0, -1, 0, -1, 0, 0),
    (1, 0, 0, 0, 0, 1, 0, 1, 0),
    (1, 0, 0, 0, 0, -1, 0, -1, 0),
    (1, 0, 0, 0, -1, 0, 0, 0, 1),
    (-1, 0, 0, 0, -1, 0, 0, 0, -1),
)


class BufferPass(Channel):
    """It draws into one target while the other, the latest finished, is read."""

    def __init__(self, program: Program, filter: Filter, format: ColorFormat = "rgba32f") -> None:
        self.program, self._filter = program, filter
        self._front, self._back = (Target((1, 1), format, filter=filter) for _ in range(2))
        super().__init__(self._front.color)

    def update(self, frame: Frame) -> None:
        self._resize(frame.size)

    def _resize(self, size: tuple[int, int]) -> None:
        """Each texel stays where it is."""
        if self._front.size != size:
            self._back.resize(size)
            self._front.copy_to(self._back, (0, 0, *self._front.size))
            self._front.resize(size)
            self._swap()

    def clear(self) -> None:
        for _ in range(2):
            self._back.clear((0, 0, 0, 0))
            self._swap()

    def draw(self, uniforms: dict[str, Any]) -> None:
        self.program.draw(self._back, **uniforms)
        self._swap()

    def _swap(self) -> None:
        self._front, self._back = self._back, self._front
        self.texture = self._front.color
        if self._filter == "mipmap":
            self.texture.update_mipmaps()


class CubePass(Channel):
    def __init__(self, program: Program, filter: Filter) -> None:
        self.program, self._face = program, Target((CUBE_PX, CUBE_PX), "rgba16f")
        self._front, self._back = (Cubemap(CUBE_PX, "rgba16f", filter=filter) for _ in range(2))
        super().__init__(self._front)

    def clear(self) -> None:
        self._face.clear((0, 0, 0, 0))
        for face in range(6):
            self._back.copy_face(face, self._face)
        self._swap()

    def draw(self, uniforms: dict[str, Any]) -> None:
        uniforms = uniforms | {"iResolution": (CUBE_PX, CUBE_PX, 1)}
        for face, axes in enumerate(_FACES):
            self.program.draw(self._face, mc_face=axes, **uniforms)
            self._back.copy_face(face, self._face)
        self._swap()

    def _swap(self) -> None:
        self._front, self._back = self._back, self._front
        self.texture = self._front
        if self.texture.filter == "mipmap":
            self.texture.update_mipmaps()
