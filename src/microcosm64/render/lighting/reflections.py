"""Reflections that are sharper than a probe's: in a plane, and of what is on the screen."""

from collections.abc import Sequence
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3
from microcosm64.render.lighting.views import Draw, offscreen_camera


class MirrorPicture(Target):
    """In it, triangles wind the other way."""


@checks.validated
class Mirror:
    """For a `Material` on a flat surface, which passes through `point` and faces along `normal`.

    The scene is drawn again for it, at `scale` percent of the frame's size. It shows what is off
    the screen too. The fields may be changed in any frame.
    """

    point: Annotated[Sequence[float], checks.vector]
    normal: Annotated[Sequence[float], checks.direction]
    scale: Annotated[float, checks.Range(10, 100)]

    def __init__(
        self,
        point: Sequence[float] = (0.0, 0.0, 0.0),
        normal: Sequence[float] = (0.0, 1.0, 0.0),
        *,
        scale: float = 100,
    ) -> None:
        self.point, self.normal, self.scale = point, normal, scale
        self._picture = MirrorPicture((1, 1), "rgba16f", depth=True, filter="mipmap")
        self._uniforms: dict[str, Any] = {}

    def _capture(self, scene: Target, draw: Draw) -> None:
        eye, normal = Vec3(*scene.uniforms["eye_position"]), Vec3(*self.normal).normalized()
        if normal.dot(eye - self.point) < 0:
            normal = -normal
        plane = *normal, -normal.dot(self.point)
        reflection = Mat4(
            (row == column) - 2 * (*normal, 0)[row] * plane[column]
            for column in range(4)
            for row in range(4)
        )
        seen = scene.uniforms["view_projection"] @ reflection
        # The plane takes the near plane's place, which cuts off all that is behind it (Lengyel).
        clipped = list(seen)
        clipped[2::4] = [plane[column] / 2 - seen[4 * column + 3] for column in range(4)]
        picture = self._picture
        width, height = (max(round(side * self.scale / 100), 1) for side in scene.size)
        picture.resize((width, height))
        picture.uniforms = offscreen_camera(seen, reflection.point(eye))
        picture.uniforms |= {"view_projection": Mat4(clipped), "mc_fog_start": plane}
        picture.clear()
        draw(picture)
        picture.color.update_mipmaps()
        self._uniforms = {"mc_mirror_map": picture, "mc_mirror_view": seen, "mc_mirror": plane}


@checks.validated
class ScreenReflections:
    """For a `Material` of any shape, which reflects what is on the screen within `reach` of it.

    A ray that finds nothing there takes the probe's light, or the environment's. The material's
    props are drawn twice.
    """

    reach: Annotated[float, checks.Range(1e-3, 1e6)]

    def __init__(self, reach: float = 10.0) -> None:
        self.reach = reach


class ScenePicture(Target):
    """What has been drawn so far, for glass and for screen-space rays. Alpha is its view depth."""

    def __init__(self) -> None:
        self._copy = Program("scene_picture.frag")
        super().__init__((1, 1), "rgba16f", filter="mipmap", wrap="mirror")

    def take(self, scene: Target) -> dict[str, Any]:
        self.resize(scene.size)
        inverse = scene.uniforms["inverse_view_projection"]
        self._copy.draw(self, light=scene, depth=scene.depth, inverse_view_projection=inverse)
        self.color.update_mipmaps()
        return {"mc_picture": self, "mc_has_picture": True}
