"""The textures in which a procedural mesh keeps what its GLSL has worked out."""

from array import array
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from microcosm64.gl.conversion import pointer
from microcosm64.gl.program import Program
from microcosm64.gl.table import GL
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.mesh.mesh import zeros

_WIDTH = 2048
"""As in procedural_tables.glsl, which describes the layout."""


def _plane_size(items: int) -> tuple[int, int]:
    return min(items, _WIDTH), ceil(items / _WIDTH)


def table_of(planes: Sequence["array[float]"]) -> Texture:
    """Each plane has four floats for each item."""
    width, rows = _plane_size(len(planes[0]) // 4)
    texels = b"".join(plane.tobytes().ljust(16 * width * rows, b"\0") for plane in planes)
    return Texture((width, rows * len(planes)), "rgba32f", array("f", texels), filter="nearest")


class DrawnTable(Target):
    """A table that a program fills."""

    def __init__(self, program: Program, planes: int) -> None:
        self.program, self._planes = program, planes
        self._filled_for: object = None
        super().__init__((1, 1), "rgba32f", filter="nearest")

    def is_stale(self, uniforms: Mapping[str, Any]) -> bool:
        """Whether the program, or a uniform that it reads, has changed since this was last asked.

        The values are read back, since a track or a tweak may set some of them.
        """
        program = self.program
        self._given = {name: uniforms[name] for name in uniforms if name in program}
        program._use(self._given)
        self._build()
        values = [each.get() for key, each in program._uniforms.by_key.items() if key == each.name]
        before, self._filled_for = self._filled_for, [self._life, program._uniforms, values]
        return before != self._filled_for

    def fill(self, items: int) -> "array[float]":
        """With the uniforms that `is_stale` was given. It waits for the first plane, to give it."""
        width, rows = _plane_size(items)
        self.resize((width, rows * self._planes))
        self.program.draw(self, mc_rows=rows, **self._given)
        texels = zeros("f", 4 * width * rows)
        GL.ReadPixels(0, 0, width, rows, GL.RGBA, GL.FLOAT, pointer(memoryview(texels).cast("B")))
        return texels[: 4 * items]
