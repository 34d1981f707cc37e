"""Trees, from branches that bear branches, after Weber and Penn's "Creation and Rendering of
Realistic Trees" (1995)."""

from array import array
from collections.abc import Sequence
from math import cos, exp, pi, prod, sin, sqrt

from microcosm64 import checks
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, u32
from microcosm64.math.random import Rng, hash_float
from microcosm64.math.vectors import Vec3, Vec4
from microcosm64.mesh.loft import FRAME, loft
from microcosm64.mesh.mesh import Mesh, require_room
from microcosm64.mesh.sweeps import _triple, frames_along, round_section
from microcosm64.mesh.vertex_kernels import NORMAL, STRIDE, _cross, _get, _plus, _put, _unit

MAX_BRANCHES = 100_000
_GOLDEN_ANGLE = pi * (3 - sqrt(5))
"""From each branch or leaf to the next, round what bears it."""
_TRUNK_SEGMENTS = 14
_ROOT_FLARE = 0.7
"""How much wider the trunk is at the ground."""
_BARE_SHARE = 0.2
"""Of each branch but the trunk, before its first branch or leaf."""


def tree(
    height: float = 4.0,
    branches: Sequence[int] = (11, 6, 4),
    *,
    seed: int = 0,
    radius: float | None = None,
    bare: float = 0.3,
    reach: float = 0.55,
    crown: float = 0.55,
    angle: float = 1.0,
    lift: float = 0.4,
    gnarl: float = 0.5,
    taper: float = 0.9,
    sides: int = 10,
    leaves: int = 10,
    leaf_size: float | None = None,
    leaf: Mesh | None = None,
) -> tuple[Mesh, Mesh]:
    """The wood and the leaves of a tree that stands on the origin, with a trunk `height` long.

    The trunk bears `branches[0]` branches above its `bare` share, each of those `branches[1]`,
    and so on. The lowest is `reach` times as long as its parent, and the highest `crown` times as
    long as that. Each leaves at `angle`, bends upwards by `lift`, wanders by `gnarl`, and loses the
    share `taper` of its radius. Each twig has that many `leaves`: copies of `leaf`, which lies
    along +Y and faces +Z, scaled by `leaf_size`.
    """
    checks.positive("height", height)
    radius = height / 28 if radius is None else radius
    leaf_size = height / 22 if leaf_size is None else leaf_size
    if __debug__:
        checks.kind("branches", branches, Sequence)
        checks.whole("the number of levels of branches", len(branches), 0, 8)
        for count in branches:
            checks.whole("each of branches", count, 1, 1000)
        checks.whole("the number of twigs", prod(branches), 1, MAX_BRANCHES)
        checks.whole("seed", seed, -(2**63), 2**63 - 1)
        checks.positive("radius", radius)
        checks.number("bare", bare, 0, 1)
        checks.number("reach", reach, 0.01, 2)
        checks.number("crown", crown, 0.01, 2)
        checks.number("angle", angle, 0.01, 3.1)
        checks.number("lift", lift, -10, 10)
        checks.number("gnarl", gnarl, 0, 4)
        checks.number("taper", taper, 0, 0.99)
        checks.whole("sides", sides, 3, 256)
        checks.whole("leaves", leaves, 0, 1000)
        checks.positive("leaf_size", leaf_size)
        checks.kind("leaf", leaf or Mesh(), Mesh)
    blade, wood, foliage, random = leaf or _leaf(), Mesh(), Mesh(), Rng(seed)
    require_room(prod(branches) * leaves * blade.vertex_count)
    sections = [round_section(max(sides * 2 // (2 + level * level), 3)) for level in range(9)]

    def grow(point: Vec3, way: Vec3, length: float, thickness: float, level: int) -> None:
        segments = max(_TRUNK_SEGMENTS // (level + 1), 3)
        rings, bend = [], Vec3(0, 0, 0)
        for step in range(segments + 1):
            flare = 0 if level else _ROOT_FLARE * exp(-step)
            rings.append(Vec4(*point, thickness * (1 + flare - taper * step / segments)))
            # The bend changes slowly, which gives curves and not zigzags.
            bend = bend * 0.5 + random.direction() * gnarl / sqrt(segments) * (1 if level else 0.4)
            point += way * (length / segments)
            way = (way + bend + Vec3(0, (lift if level else 2) / segments, 0)).normalized()
        end, last_way = rings[-1], (Vec3(*rings[-1][:3]) - rings[-2][:3]).normalized()
        tip = [end + Vec4(*last_way * out, -fall) * end.w for out, fall in ((0.7, 0.3), (1, 1))]
        frames = frames_along(rings + tip[taper > 0.7 :])  # only a thick end needs to be round
        loft(wood, sections[level], frames)
        if level == len(branches):
            if leaves:
                _add_leaves(foliage, blade, frames[: FRAME * len(rings)], leaves, leaf_size, random)
            return
        first, turn = _BARE_SHARE if level else bare, random.uniform(0, 2 * pi)
        for index in range(branches[level]):
            # The last grows on from the tip, so that nothing ends bare.
            rank = min((index + random.uniform(0, 0.8)) / max(branches[level] - 1, 0.8), 1)
            place = (first + (1 - first) * rank) * segments
            step = min(int(place), segments - 1)
            ring, frame = rings[step].lerp(rings[step + 1], place - step), frames[step * FRAME :]
            right, up = Vec3(*frame[9:12]), Vec3(*frame[12:15])
            turn += _GOLDEN_ANGLE + random.uniform(-0.3, 0.3)
            lean = angle * random.uniform(0.8, 1.2) * (1 - 0.6 * rank**4)
            heading = right.cross(up) * cos(lean) + (right * cos(turn) + up * sin(turn)) * sin(lean)
            share = reach * (1 - (1 - crown) * rank) * random.uniform(0.85, 1.15)
            girth = ring.w * (0.6 + 0.35 * rank**2)
            grow(Vec3(*ring[:3]), heading, length * share, girth, level + 1)

    grow(Vec3(0, 0, 0), Vec3(0, 1, 0), height, radius, 0)
    return wood, foliage


def _leaf() -> Mesh:
    """A pointed blade, folded along its rib. u runs across it, and v from its stalk to its tip."""
    blade = Mesh()
    outline = (0, 0, 0), (0.27, 0.3, 0.1), (0.22, 0.68, 0.05), (0, 1, -0.1)
    for x, y, z in outline + tuple((-x, y, z) for x, y, z in outline[1:3]):
        blade.vertices.extend((x, y, z, 0, 0, 1, x + 0.5, y))
    blade.indices.extend((0, 1, 2, 0, 2, 3, 0, 3, 5, 0, 5, 4))
    return blade.recompute_normals()


def _add_leaves(
    foliage: Mesh, blade: Mesh, frames: "array[float]", count: int, size: float, random: Rng
) -> None:
    vertices, indices = blade.vertices * count, blade.indices * count
    _place_leaves(frames, vertices, indices, count, foliage.vertex_count, size, random.next())
    foliage.vertices += vertices
    foliage.indices += indices


@kernel
def _place_leaves(
    frames: Array[float],
    vertices: Array[f32],
    indices: Array[u32],
    count: int,
    base: int,
    size: float,
    seed: int,
) -> None:
    """Moves each of `count` copies to its place on a twig, with its face towards the sky."""
    segments, each = len(frames) // FRAME - 1, len(vertices) // STRIDE // count
    for index in range(len(indices)):
        indices[index] += base + index * count // len(indices) * each
    for leaf in range(count):
        place = (1 - (1 - _BARE_SHARE) * leaf / count) * segments
        step = min(int(place), segments - 1)
        start, turn = _triple(frames, step * FRAME), leaf * _GOLDEN_ANGLE + seed
        chord = _plus(_triple(frames, step * FRAME + FRAME), start, -1.0)
        stalk, outward = _plus(start, chord, place - step), 1.3 if leaf else 0.0
        along = _plus(_unit(*chord), _triple(frames, step * FRAME + 9), outward * cos(turn))
        along = _plus(along, _triple(frames, step * FRAME + 12), outward * sin(turn))
        along = _unit(along[0], 0.6 * along[1] - 0.3, along[2])  # its own weight lowers it
        sky = 2 * hash_float(3 * leaf, seed) - 1, 0.8, 2 * hash_float(3 * leaf + 1, seed) - 1
        across = _unit(*_cross(along, sky))
        face, scale = _cross(across, along), size * (0.7 + 0.5 * hash_float(3 * leaf + 2, seed))
        for at in range(leaf * each * STRIDE, (leaf + 1) * each * STRIDE, STRIDE):
            for part, origin, by in (at, stalk, scale), (at + NORMAL, (0.0, 0.0, 0.0), 1.0):
                x, y, z = _get(vertices, part)
                x, y, z = _plus(_plus(_plus(origin, across, x * by), along, y * by), face, z * by)
                _put(vertices, part, x, y, z)
