"""Instances, strewn over a mesh."""

from collections.abc import Callable, Sequence
from math import cos, floor, sin, sqrt, tau
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.gpu_mesh import MAX_INSTANCES, Instance
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, i32, records, u32
from microcosm64.math.random import hash2, hash_float
from microcosm64.math.vectors import Vec3
from microcosm64.mesh.mesh import Mesh, zeros
from microcosm64.mesh.vertex_kernels import NORMAL, STRIDE, _cross, _dot, _get, _plus, _put, _unit

_TRIES = 30
"""For each instance that is asked for, before the surface counts as full."""
_SPOT = 7
"""Floats in a place that is tried: its position, its normal, and a random share."""


def scatter(
    surface: Mesh,
    count: int,
    *,
    seed: int = 0,
    size: Sequence[float] = (1.0, 1.0),
    upright: float = 0.0,
    spacing: float = 0.0,
    density: Callable[[Vec3, Vec3], float] | None = None,
) -> Any:
    """White `Instance` records for `set_instances`, spread evenly by area and turned at random.

    Each one's +Y is the surface's normal, or with an `upright` of 1 the world's. `size` is the
    least and greatest scale. No two are nearer than `spacing`, and a place is kept with the chance
    `density(position, normal)`. If those two leave too little room, there are fewer than `count`.
    """
    checks.kind("surface", surface, Mesh)
    checks.whole("count", count, 0, MAX_INSTANCES)
    checks.whole("seed", seed, -(2**63), 2**63 - 1)
    checks.vector("size, the least and the greatest,", size, 2)
    checks.positive("size", min(size))
    checks.number("upright", upright, 0, 1)
    checks.number("spacing", spacing, 0, 1e18)
    if __debug__ and not (density is None or callable(density)):
        raise ArgumentError("density must be a function of a position and a normal")
    areas = zeros("d", surface.triangle_count)
    _add_up_areas(surface.vertices, surface.indices, areas)
    if __debug__ and not (areas and areas[-1] > 0):
        raise ArgumentError("the surface to scatter on has no area")
    spots, kept, total = zeros("f", _SPOT * count), zeros("f", _SPOT * count), 0
    buckets, links = zeros("i", 2 * count), zeros("i", count)
    for attempt in range(_TRIES):
        if total < count:
            _pick(surface.vertices, surface.indices, areas, spots, hash2(attempt, seed))
            for at in range(0, len(spots), _SPOT) if density else ():
                chance = density(Vec3(*spots[at : at + 3]), Vec3(*spots[at + 3 : at + 6]))  # type: ignore[misc]
                spots[at + 6] -= chance
            total = _keep(spots, 0 if density else 1, spacing, kept, total, buckets, links)
    instances = records(Instance, total)
    _orient(kept, instances, size[0], size[1], upright, hash2(_TRIES, seed))
    return instances


@kernel
def _add_up_areas(vertices: Array[f32], indices: Array[u32], areas: Array[float]) -> None:
    total = 0.0
    for triangle in range(len(areas)):
        a = _get(vertices, indices[3 * triangle] * STRIDE)
        b = _plus(_get(vertices, indices[3 * triangle + 1] * STRIDE), a, -1.0)
        normal = _cross(b, _plus(_get(vertices, indices[3 * triangle + 2] * STRIDE), a, -1.0))
        total += sqrt(_dot(normal, normal))
        areas[triangle] = total


@kernel
def _pick(
    vertices: Array[f32], indices: Array[u32], areas: Array[float], spots: Array[f32], seed: int
) -> None:
    for at in range(0, len(spots), _SPOT):
        low, high = 0, len(areas) - 1
        wanted = hash2(at, seed) / 2**32 * areas[high]
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if areas[middle] <= wanted else (low, middle)
        reach, turn = sqrt(hash_float(at + 1, seed)), hash_float(at + 2, seed)
        for part in 0, NORMAL:
            mixed = 0.0, 0.0, 0.0
            for corner, weight in enumerate((1 - reach, reach * turn, reach * (1 - turn))):
                own = _get(vertices, indices[3 * low + corner] * STRIDE + part)
                mixed = _plus(mixed, own, weight)
            x, y, z = _unit(*mixed) if part else mixed
            _put(spots, at + part, x, y, z)
        spots[at + 6] = hash_float(at + 3, seed)


@kernel
def _keep(
    spots: Array[f32],
    below: float,
    spacing: float,
    kept: Array[f32],
    total: int,
    buckets: Array[i32],
    links: Array[i32],
) -> int:
    """Adds to `kept` each spot whose share is `below` and that has room, and gives the new total.

    `buckets` is a hash table of cells as wide as `spacing`. It and `links` count spots from 1.
    """
    for at in range(0, len(spots), _SPOT):
        is_free, bucket = total < len(links) and spots[at + 6] < below, 0
        here = x, y, z = _get(spots, at)
        for neighbour in range(14, 41 if spacing and is_free else 0):  # its own cell comes last
            row = hash2(
                floor(y / spacing) + neighbour // 3 % 3, floor(z / spacing) + neighbour // 9 % 3
            )
            bucket = hash2(floor(x / spacing) + neighbour % 3, row) % len(buckets)
            other = buckets[bucket] + 0
            while other and is_free:
                gap = _plus(_get(kept, (other - 1) * _SPOT), here, -1.0)
                is_free, other = _dot(gap, gap) >= spacing * spacing, links[other - 1] + 0
        if is_free:
            for part in range(_SPOT):
                kept[total * _SPOT + part] = spots[at + part]
            links[total], buckets[bucket] = buckets[bucket], total + 1
            total += 1
    return total


@kernel
def _orient(
    spots: Array[f32],
    instances: Array[Instance],
    least: float,
    most: float,
    upright: float,
    seed: int,
) -> None:
    for index, instance in enumerate(instances):
        x, y, z = _get(spots, index * _SPOT + NORMAL)
        up = _unit(x * (1 - upright), y * (1 - upright) + upright, z * (1 - upright))
        level = _unit(*_cross(up, (0.0, 0.0, 1.0) if abs(up[2]) < 0.9 else (1.0, 0.0, 0.0)))
        turn, scale = (
            tau * hash_float(2 * index, seed),
            least + (most - least) * hash_float(2 * index + 1, seed),
        )
        right = _plus(_plus((0.0, 0.0, 0.0), level, cos(turn)), _cross(up, level), sin(turn))
        for column, (x, y, z) in enumerate((right, up, _cross(right, up))):
            _put(instance.model, 4 * column, x * scale, y * scale, z * scale)
        x, y, z = _get(spots, index * _SPOT)
        _put(instance.model, 12, x, y, z)
        _put(instance.color, 0, 1.0, 1.0, 1.0)
        instance.model[15] = 1.0
