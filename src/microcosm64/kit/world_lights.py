"""A world's lights, made ready for a frame: their shadow maps, and then their block."""

from collections.abc import Sequence
from typing import Any

from microcosm64.kit.batches import Batch
from microcosm64.kit.prop_drawer import PropDrawer
from microcosm64.render.lighting.light_block import LightBlock, features_of
from microcosm64.render.lighting.lights import Light, Sun
from microcosm64.render.lighting.shadow_atlas import Focus, ShadowAtlas, cascades
from microcosm64.show.frame import Frame


def focus_of(frame: Frame, lights: Sequence[Light], scale: float) -> Focus:
    camera = frame.renderer._frame.camera
    reaches = [light.shadow_reach or camera.far for light in lights if isinstance(light, Sun)]
    spheres = cascades(camera, frame.aspect, max(reaches or [camera.far]))
    return Focus(spheres, int(frame.size[1] * scale / 50), frame._sample, frame._sample_count)


def prepare_lights(
    lights: Sequence[Light],
    lasting_features: set[str] | None,
    batches: Sequence[Batch],
    focus: Focus,
    drawer: PropDrawer,
) -> dict[str, Any]:
    """Gives their uniforms, and gives the drawer their features and their block."""
    block, uniforms, records = drawer.kept(LightBlock, LightBlock), {}, {}
    drawer.features |= features_of(lights) | (lasting_features or set())
    drawer.blocks = [block]
    if any(light.shadow for light in lights):
        tinting = tuple(batch for batch in batches if batch.prop.material._tints_its_shadow())
        opaque = [batch for batch in batches if not batch.prop.material._tints_its_shadow()]
        atlas = drawer.kept((ShadowAtlas, not tinting), lambda: ShadowAtlas(bool(tinting)))
        uniforms = atlas.cast(
            lights,
            focus,
            lambda tile: drawer.cast_shadows(
                tile, [b for b in opaque if not b.bounds or tile.needs(*b.bounds)]
            ),
            lambda tile: drawer.cast_shadows(tile, tinting, True),
        )
        block["mc_shadow_views"], records = atlas.views, atlas.records
        if tinting:
            drawer.features.add("MC_TINTED_SHADOWS")
    return uniforms | (block.fill(lights, records) if lights else {})
