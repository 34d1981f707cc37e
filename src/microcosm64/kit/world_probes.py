"""Draws a world into its reflection probes and its irradiance grid."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any

from microcosm64 import checks
from microcosm64.gl.texture import Sampler
from microcosm64.kit.batches import Batch, batched, check_props
from microcosm64.kit.material import Material, Prop
from microcosm64.kit.prop_drawer import PropDrawer
from microcosm64.math.vectors import Vec3
from microcosm64.render.lighting.environment import Environment, Sky
from microcosm64.render.lighting.irradiance_grid import IrradianceGrid
from microcosm64.render.lighting.radiance_atlas import RadianceAtlas
from microcosm64.render.lighting.reflection_probe import ReflectionProbe, are_probes
from microcosm64.render.lighting.shadow_atlas import Focus

if TYPE_CHECKING:
    from microcosm64.kit.world import World

_PROBE_PX, _BAKED_SHADOW_PX = 256, 1024


class WorldProbes:
    """It bakes from copies, so that the result does not depend on which frame is drawn first."""

    def __init__(
        self, world: World, probes: Sequence[ReflectionProbe], grid: IrradianceGrid | None
    ) -> None:
        if __debug__:
            are_probes("probes", probes)
        if grid:
            checks.kind("bounce", grid, IrradianceGrid)
        self._probes, self._grid = tuple(probes), grid
        self._boxes: list[Any] = [*probes, *filter(None, [grid])]
        self._still = {box: _copied(box._props) for box in self._boxes if box._props is not None}
        self._world = _frozen(world)
        self._world._probes = self
        self._baked_in: object = None

    def shadow_focus(self) -> Focus:
        """For the shadows of a bake, which has no camera."""
        low = Vec3(*map(min, zip(*(box._low for box in self._boxes), strict=True)))
        high = Vec3(*map(max, zip(*(box._high for box in self._boxes), strict=True)))
        center, radius = (low + high) / 2, low.distance(high) / 2
        return Focus([(center, radius * 2**n) for n in range(4)], _BAKED_SHADOW_PX)

    def prepare(self, drawer: PropDrawer) -> dict[str, Any]:
        """A probe sees the grid's light, but no probe's: that would depend on the last frame."""
        if self._probes:
            drawer.features.add("MC_PROBES")
        if isinstance(self._grid, IrradianceGrid):
            drawer.features.add("MC_BOUNCE")
            return self._grid._uniforms
        return {}

    def bake(self, drawer: PropDrawer) -> None:
        """Once in each window."""
        token = drawer.kept(WorldProbes, Sampler)  # any object that goes with the window
        if self._baked_in is token:
            return
        world = self._world
        if isinstance(self._grid, IrradianceGrid):
            batches = self._still[self._grid]
            opaque = [batch for batch in batches if not batch.prop.material._is_transparent()]
            self._grid._bake(partial(world._draw_offscreen, world._prepare(batches, None), opaque))
        for row, probe in enumerate(self._probes):
            if probe in self._still:
                self._capture(
                    world, world._prepare(self._still[probe], None), self._still[probe], row
                )
        self._baked_in = token

    def capture(
        self, world: World, uniforms: dict[str, Any], batches: list[Batch]
    ) -> dict[str, Any]:
        """Draw the probes that follow each frame, and give the uniforms of them all."""
        if not self._probes:
            return {}
        for row, probe in enumerate(self._probes):
            if probe not in self._still:
                self._capture(world, uniforms, batches, row)
        return {
            "mc_probe_maps": self._atlas(),
            "mc_probe_count": len(self._probes),
            "mc_probes": [x for p in self._probes for x in (*p.position, *p._low, *p._high)],
        }

    def _capture(
        self, world: World, uniforms: dict[str, Any], batches: list[Batch], row: int
    ) -> None:
        probe, draw = self._probes[row], partial(world._draw_offscreen, uniforms, batches)
        self._atlas().capture(row, probe.position, probe.near, draw)

    def _atlas(self) -> RadianceAtlas:
        make = partial(RadianceAtlas, len(self._probes), _PROBE_PX)
        return self._world._drawer.kept(RadianceAtlas, make)


def _frozen(world: World) -> World:
    frozen = copy(world)
    lights = {light: copy(light) for light in world.lights}
    frozen.lights = [lights[light] for light in world.lights]
    frozen.fog = copy(world.fog)
    frozen.environment = environment = copy(world.environment)
    if isinstance(environment, Environment):
        environment.uniforms = dict(environment.uniforms)
    if isinstance(environment, Sky):
        sun: Any = lights.get(environment.sun) or copy(environment.sun)
        environment.sun = sun
    return frozen


def _copied(props: Sequence[Prop]) -> list[Batch]:
    if __debug__:
        check_props(props)
    materials: dict[Material, Material] = {prop.material: copy(prop.material) for prop in props}
    for material in materials.values():
        material.uniforms = dict(material.uniforms)
    return batched([prop._replace(material=materials[prop.material]) for prop in props])
