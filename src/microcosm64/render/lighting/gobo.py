"""Patterns in a sun's light."""

from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture


@checks.validated
class Gobo:
    """A `picture` that multiplies a `Sun`'s light, such as the shadows of clouds or of a blind.

    It faces the sun, and is `size` wide. Give it `wrap="repeat"` to tile it, and `filter="mipmap"`
    for beams, which read it blurred. Its alpha multiplies the beams alone. The fields may be
    changed in any frame.
    """

    picture: Annotated[Texture | Target, checks.Kind([Texture, Target])]
    size: Annotated[float, checks.positive]

    def __init__(self, picture: Texture | Target, size: float = 10.0) -> None:
        self.picture, self.size = picture, size

    def _prepare(self, time: float) -> dict[str, Any]:
        return {"mc_gobo_map": self.picture}


@checks.validated
class Caustics(Gobo):
    """The moving net of light under waves. It repeats every `size`, and its mean is 1.

    At a `focus` of 0 the light is even, and near 1 the waves gather it into sharp lines.
    """

    focus: Annotated[float, checks.Range(0, 4)]

    def __init__(self, size: float = 16.0, focus: float = 1.0) -> None:
        self._light = Target((512, 512), "rgba16f", filter="mipmap", wrap="repeat")
        self._rays, self._program = (
            GpuMesh.grid(195, 195),
            Program("caustics.vert", "caustics.frag"),
        )
        self.picture, self.size, self.focus = self._light, size, focus

    def _prepare(self, time: float) -> dict[str, Any]:
        self._light.clear()
        adding = DrawState(blend="add")
        self._rays.draw(self._program, adding, 1, self._light, time=time, focus=self.focus)
        self._light.color.update_mipmaps()
        return {"mc_gobo_map": self._light}
