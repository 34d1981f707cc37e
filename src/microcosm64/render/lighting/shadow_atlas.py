"""Every light's shadow maps, as tiles of one target."""

from collections.abc import Callable, Sequence
from math import ceil, hypot, log2, sqrt, tan
from typing import Any, NamedTuple

from microcosm64.gl.table import GL
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Sampler
from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3
from microcosm64.render.camera import Camera, Frustum
from microcosm64.render.lighting.lights import Light, Sun
from microcosm64.render.lighting.views import Draw, Tile, looking_along

_CASCADE_ENDS = 1 / 48, 1 / 14, 1 / 4, 1
"""As shares of the distance that shadows reach."""
_CASCADE_MARGIN = 1.15
"""Room for the filter, and for the band in which one cascade gives way to the next."""
_CASCADE_OWN_SHARE = 0.87
"""Within this share of a cascade's width, shadows.glsl never reads a coarser one."""
_MOST_ATLAS_PX, _LEAST_TILE_PX = 4096, 512


class Focus(NamedTuple):
    """Where shadows are needed, and how finely."""

    spheres: list[tuple[Vec3, float]]
    """The centre and radius of each of a sun's four cascades."""
    tile_px: int
    sample: tuple[float, float] | None = None
    sample_count: int = 1


def cascades(camera: Camera, aspect: float, reach: float) -> list[tuple[Vec3, float]]:
    """The smallest sphere round each first part of the view. Turning leaves its size as it is."""
    ahead = (Vec3(*camera.target) - camera.position).normalized()
    slope = tan(camera.fov_y / 2) * hypot(aspect, 1)  # of the view's corners
    spheres = []
    for share in _CASCADE_ENDS:
        end = reach * share
        along = end * min((1 + slope * slope) / 2, 1)
        radius = hypot(end - along, end * slope)
        # In steps, so that a zoom does not stretch the texels in every frame.
        spheres.append((ahead * along + camera.position, 2 ** (ceil(4 * log2(radius)) / 4)))
    return spheres


def _cascade_views(direction: Vec3, focus: Focus, tile_px: int) -> list[Mat4]:
    view, depth, views = looking_along((0, 0, 0), -direction), 2 * focus.spheres[-1][1], []
    for center, radius in focus.spheres:
        half = radius * _CASCADE_MARGIN
        # It moves by whole texels, or shadows' edges would crawl as the camera moves.
        texel = 2 * half / tile_px
        x, y, z = (round(value / texel) * texel for value in view.point(center))
        sides = x - half, x + half, y - half, y + half
        views.append(Mat4.orthographic(*sides, -z - depth, -z + depth) @ view)
    return views


class ShadowTile(Tile):
    finer: Sequence[tuple[Frustum, float]] = ()
    """A cascade's finer ones, each with the width of its rim that this one may still be read in."""

    def needs(self, center: Sequence[float], radius: float) -> bool:
        """False for a caster whose whole shadow falls in a finer cascade."""
        return all(min(each._depths(center)) < radius + rim for each, rim in self.finer)


def _finer_cascades(
    sun: Sun, views: Sequence[Mat4], tile_px: int
) -> list[list[tuple[Frustum, float]]]:
    halves = [1 / hypot(*view[0:12:4]) for view in views]
    widest_penumbra = sun.radius * 2 / hypot(*views[0][2:12:4])
    frustums = [*map(Frustum, views[:-1])]
    # The filter and its offset along the normal reach four texels more.
    reaches = [widest_penumbra + 4 * 2 * half / tile_px for half in halves]
    return [
        [(frustums[n], (1 - _CASCADE_OWN_SHARE) * halves[n] + reach) for n in range(cascade)]
        for cascade, reach in enumerate(reaches)
    ]


class ShadowAtlas(Target):
    """Depth, and for a scene with glass, the colour of the light that comes through."""

    def __init__(self, has_tint: bool) -> None:
        super().__init__((1, 1), "rgba8" if has_tint else None, depth=True)
        self._comparing = Sampler(compare=True)
        self.views: list[float] = []
        """Each tile's view-projection."""
        self.records: dict[int, tuple[float, ...]] = {}
        """By a light's index: its first tile, the point that it is seen from, and its softness."""

    def cast(
        self,
        lights: Sequence[Light],
        focus: Focus,
        draw_opaque: Callable[[ShadowTile], None],
        draw_tints: Draw,
    ) -> dict[str, Any]:
        """Draw the maps, and give the uniforms of shadows.glsl."""
        casting = {index: light for index, light in enumerate(lights) if light.shadow}
        shapes = {index: light._shape() for index, light in casting.items()}
        count = sum({"SUN": 4, "SPOT": 1}.get(shape.kind, 6) for shape in shapes.values())
        columns = ceil(sqrt(count))
        tile_px = min(max(focus.tile_px, _LEAST_TILE_PX), _MOST_ATLAS_PX // max(columns, 2))
        self.resize((columns * tile_px, ceil(count / columns) * tile_px))
        views: list[Mat4] = []
        finer: dict[int, Any] = {}
        self.records = {}
        for index, light in casting.items():
            shape = shapes[index]
            origin = Vec3(*shape.position)
            if focus.sample:
                origin += light._offset(shape, 2 * focus.sample[0], 2 * focus.sample[1])
            # The filter fills in the share of the light's area that this sub-frame stands for.
            self.records[index] = len(views), *origin, focus.sample_count**-0.5
            if isinstance(light, Sun):
                own = _cascade_views(origin, focus, tile_px)
                finer |= dict(enumerate(_finer_cascades(light, own, tile_px), len(views)))
                views += own
            else:
                views += light._shadow_views(origin, shape)
        self.views = [number for view in views for number in view]

        tiles = [
            ShadowTile(self, n, columns, {"view_projection": view}) for n, view in enumerate(views)
        ]
        self.clear()
        for number, tile in enumerate(tiles):
            tile.finer = finer.get(number, ())
            draw_opaque(tile)
        uniforms = {
            "mc_shadow_depths": self.depth,
            "mc_shadow_test": (self.depth, self._comparing),
            "mc_shadow_columns": columns,
        }
        if self.format:
            # Glass behind something opaque fails the depth test, and so tints nothing before it.
            GL.ClearColor(1, 1, 1, 1)
            GL.Clear(GL.COLOR_BUFFER_BIT)
            for tile in tiles:
                draw_tints(tile)
            uniforms["mc_shadow_tint"] = self.color
        return uniforms
