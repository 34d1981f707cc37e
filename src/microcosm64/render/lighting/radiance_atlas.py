"""The light that arrives at a point from all round, blurred for each roughness."""

from collections.abc import Sequence

from microcosm64.gl.cubemap import Cubemap
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.render.lighting.views import Draw, Tile, cube_faces, offscreen_camera

_ROW_PX = 1120, 512
"""The levels of one row, side by side: see `mc_level_place` in octahedral.glsl."""


class RadianceAtlas(Target):
    """A row for each point, which is seen through cube faces of `face_px`."""

    def __init__(self, rows: int, face_px: int) -> None:
        self._face = Target((face_px, face_px), "rgba16f", depth=True)
        self._cube = Cubemap(face_px, "rgba16f", filter="mipmap")
        self._prefilter = Program("prefilter.frag")
        super().__init__((_ROW_PX[0], _ROW_PX[1] * rows), "rgba16f")

    def capture(self, row: int, eye: Sequence[float], near: float, draw: Draw) -> None:
        for index, view_projection in enumerate(cube_faces(eye, near)):
            self._face.uniforms = offscreen_camera(view_projection, eye)
            self._face.clear()
            draw(self._face)
            self._cube.copy_face(index, self._face)
        self._cube.update_mipmaps()
        tile = Tile(self, 0, 1, {})
        tile._corner, tile.size = (0, row * _ROW_PX[1]), _ROW_PX
        self._prefilter.draw(tile, cube=self._cube)
