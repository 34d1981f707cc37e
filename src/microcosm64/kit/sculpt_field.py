"""The signed distance to a sculpture, and the kernels that sample it."""

from math import copysign, sqrt
from typing import Annotated

from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, i32, record
from microcosm64.math.scalars import clamp, smoothstep
from microcosm64.mesh.vertex_kernels import NORMAL, STRIDE

FAR = 1e9


@record
class Cone:
    """A part, in the space in which it is round: that of the sculpture, times `stretch`."""

    start: Annotated[Array[float], 3]
    way: Annotated[Array[float], 3]
    """From its start to its end."""
    stretch: Annotated[Array[float], 3]
    per_length_squared: float
    radius: float
    growth: float
    """Of the radius, along the way."""
    caution: float
    """Times a distance in that space, it gives one that is no more than the true distance."""
    blend: float
    bone: float
    center: Annotated[Array[float], 3]
    reach: float
    """With `center`, a cube round it and its blend, in the sculpture's space."""


@record
class Grid:
    corner: Annotated[Array[float], 3]
    size: Annotated[Array[int], 3]
    """In points."""
    cell: float
    margin: float
    """A part that is further than this from a point cannot shape the surface there."""
    mirrored: bool


def _cone_distance(cone: Cone, x: float, y: float, z: float) -> tuple[float, float]:
    """One that is good near the surface, and one that is never too far from zero."""
    start, way, stretch = cone.start, cone.way, cone.stretch
    x, y, z = x * stretch[0] - start[0], y * stretch[1] - start[1], z * stretch[2] - start[2]
    along = clamp((x * way[0] + y * way[1] + z * way[2]) * cone.per_length_squared, 0.0, 1.0)
    x, y, z = x - way[0] * along + 1e-6, y - way[1] * along, z - way[2] * along
    length = sqrt(x * x + y * y + z * z)
    stretched = length - cone.radius - cone.growth * along
    x, y, z = x * stretch[0], y * stretch[1], z * stretch[2]
    # Divided by its gradient, to undo the stretching.
    return stretched * length / sqrt(x * x + y * y + z * z), stretched * cone.caution


def _field(cones: Array[Cone], grid: Grid, x: float, y: float, z: float) -> tuple[float, float]:
    """The smooth union of <distance.glsl>, and a radius within which it keeps its sign."""
    whole, outside, inside, x = FAR, FAR, 0.0, abs(x) if grid.mirrored else x
    for cone in cones:
        center = cone.center
        gap = max(abs(x - center[0]), abs(y - center[1]), abs(z - center[2])) - cone.reach
        if gap > grid.margin:
            outside, inside = min(outside, gap), min(inside, gap) if cone.blend < 0 else inside
            continue
        own, least = _cone_distance(cone, x, y, z)
        if cone.blend < 0:  # it carves
            overlap = -cone.blend - abs(whole + own)
            whole, inside = max(whole, -own), min(inside, least + cone.blend)
        else:
            overlap = cone.blend - abs(whole - own)
            whole, inside = min(whole, own), max(inside, -least)
            outside = min(outside, least - cone.blend)
        if overlap > 0:
            whole -= overlap * overlap / (4 * cone.blend)
    return whole, max(outside, inside)


@kernel
def sample(
    cones: Array[Cone],
    grid: Grid,
    strides: Array[i32],
    clearances: Array[f32],
    distances: Array[f32],
) -> int:
    """Gives the number of edges that the surface crosses. The border must be filled in already.

    A point that is sure to be over a cell from the surface needs only its neighbour's sign.
    """
    crossings, corner, size, cell = 0, grid.corner, grid.size, grid.cell
    for k in range(1, size[2]):
        for j in range(1, size[1]):
            for i in range(1, size[0]):
                point = i + j * strides[1] + k * strides[2]
                if min(size[0] - i, size[1] - j, size[2] - k) > 1:
                    for stride in strides:
                        if clearances[point - stride] - cell > clearances[point]:
                            clearances[point] = clearances[point - stride] - cell
                            distances[point] = distances[point - stride]
                    if clearances[point] <= cell:
                        x, y, z = corner[0] + i * cell, corner[1] + j * cell, corner[2] + k * cell
                        distances[point], clearances[point] = _field(cones, grid, x, y, z)
                for stride in strides:
                    crossings += (distances[point] < 0) != (distances[point - stride] < 0)
    return crossings


def _bones(cones: Array[Cone], grid: Grid, x: float, y: float, z: float) -> tuple[float, float]:
    """The nearest bone and the next, as <sculpt.glsl> unpacks them, and the next one's share."""
    nearest = second = FAR, 0.0, 0.0
    for cone in cones:
        own = _cone_distance(cone, abs(x) if grid.mirrored else x, y, z)[0], cone.bone, cone.blend
        if cone.blend >= 0:
            if cone.bone != nearest[1] and own[0] < second[0]:
                second = nearest if own[0] < nearest[0] else own
            if own[0] < nearest[0]:
                nearest = own
    apart = smoothstep(0.0, max(nearest[2], second[2]) + grid.cell, second[0] - nearest[0])
    return nearest[1] + 32 * second[1], 0.5 - 0.5 * apart


@kernel
def finish(cones: Array[Cone], grid: Grid, vertices: Array[f32]) -> None:
    """Moves each vertex from the grid into the sculpture, and gives it its normal and bones."""
    for at in range(0, len(vertices), STRIDE):
        for axis in range(3):
            vertices[at + axis] = grid.corner[axis] + vertices[at + axis] * grid.cell
        x, y, z = vertices[at] * 1.0, vertices[at + 1] * 1.0, vertices[at + 2] * 1.0
        vertices[at + STRIDE - 2], vertices[at + STRIDE - 1] = _bones(cones, grid, x, y, z)
        # The gradient, from the four corners of a small tetrahedron.
        right = up = out = 1e-30
        for corner in range(4):
            dx = copysign(0.4 * grid.cell, corner % 2 - 0.5)
            dy = copysign(dx, corner - 1.5)
            dz = copysign(dx, -dx * dy)
            distance = _field(cones, grid, x + dx, y + dy, z + dz)[0]
            right, up, out = right + dx * distance, up + dy * distance, out + dz * distance
        length = sqrt(right * right + up * up + out * out)
        normal = at + NORMAL
        vertices[normal], vertices[normal + 1] = right / length, up / length
        vertices[normal + 2] = out / length
