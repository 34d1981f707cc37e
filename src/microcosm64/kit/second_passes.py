"""What is drawn over the opaque scene: screen-space reflections, glass, and blended props."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from microcosm64.gl.target import Surface, Target
from microcosm64.kit.batches import Batch
from microcosm64.kit.particle_sorting import sliced_far_to_near
from microcosm64.kit.particles import Particles
from microcosm64.kit.prop_drawer import PropDrawer
from microcosm64.math.vectors import Vec3
from microcosm64.render.lighting.reflections import ScenePicture

_LAYERS_OF_GLASS = 4
"""Each shows those behind it. Any that are further off show only what is behind all of them."""


def far_to_near(target: Surface, batches: Sequence[Batch]) -> list[Batch]:
    eye = Vec3(*target.uniforms["eye_position"])
    particles = tuple(batch for batch in batches if isinstance(batch.prop.mesh, Particles))
    if particles:
        return sliced_far_to_near(eye, batches)
    return sorted(batches, key=lambda batch: -eye.distance(batch.prop.model[12:15]))


def draw_traced(drawer: PropDrawer, scene: Target, batches: Sequence[Batch]) -> None:
    """Once more, now that there is a picture for their rays. Transparent ones wait their turn."""
    _draw_with_picture(drawer, scene, [b for b in batches if not b.prop.material._is_transparent()])


def draw_transparent(drawer: PropDrawer, scene: Target, batches: Sequence[Batch]) -> None:
    batches = far_to_near(scene, batches)
    materials = enumerate(batch.prop.material for batch in batches)
    readers = [n for n, material in materials if material.transmission or material.reflections]
    starts = [*sorted({*readers[:1], *readers[1 - _LAYERS_OF_GLASS :]}), len(batches)]
    soft = tuple(
        n for n, b in enumerate(batches) if isinstance(b.prop.mesh, Particles) and b.prop.mesh.soft
    )
    if soft:  # they read only its depth, so any picture will do
        starts = sorted({min(soft[0], starts[0]), *starts})
    for batch in batches[: starts[0]]:
        drawer.draw(scene, batch)
    for start, end in pairwise(starts):
        _draw_with_picture(drawer, scene, batches[start:end])


def _draw_with_picture(drawer: PropDrawer, scene: Target, batches: Iterable[Batch]) -> None:
    without = scene.uniforms
    scene.uniforms = without | drawer.kept(ScenePicture, ScenePicture).take(scene)
    for batch in batches:
        drawer.draw(scene, batch)
    scene.uniforms = without
