"""Particles among other transparent things, some of which may stand in the middle of them."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import dist

from microcosm64.kit.batches import Batch
from microcosm64.kit.particles import Particles
from microcosm64.math.vectors import Vec3

_MOST_CUTS = 3
"""Each cut runs the particles' vertex stage once more."""


def sliced_far_to_near(eye: Vec3, batches: Sequence[Batch]) -> list[Batch]:
    """Particles are cut in slices by distance, at the other props that are nearest to theirs."""
    origins = [b.prop.model[12:15] for b in batches if not isinstance(b.prop.mesh, Particles)]
    placed = []
    for batch in batches:
        particles, origin = batch.prop.mesh, batch.prop.model[12:15]
        away = dist(eye, origin)
        if not (origins and isinstance(particles, Particles)):
            placed.append((away, 1, batch))
            continue
        nearest = sorted(origins, key=partial(dist, origin))[:_MOST_CUTS]
        cuts = sorted({*particles._distances, *(dist(eye, each) for each in nearest)})
        for near, far in pairwise(cuts):
            part = batch._replace(prop=batch.prop._replace(mesh=particles._between(near, far)))
            place = min(max(away, near), far)
            # At a cut, the slice behind it comes first, then the prop, then the slice in front.
            placed.append((place, 2 * (place == near), part))
    return [each[2] for each in sorted(placed, key=lambda each: (-each[0], -each[1]))]
