"""Whether a mesh encloses a solid, whose back faces then cannot be seen from outside."""

from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, u32
from microcosm64.mesh.vertex_kernels import STRIDE, _cross, _dot, _get

_STEPS = 7919.37
"""Vertices are one if they agree to this share of the radius. No round number lies on a step."""


@kernel
def is_closed(vertices: Array[f32], indices: Array[u32], radius: float) -> bool:
    """Whether every edge is also walked the other way, and the triangles face outwards.

    With a hash for each corner, (a - b)(b - c)(c - a) is the sum of ab(b - a) over a triangle's
    edges. That changes sign with an edge's direction, so only unpaired edges add to the total.
    """
    unpaired, volume, scale = 0, 0.0, _STEPS / (radius + 1e-30)
    for first in range(0, len(indices), 3):
        a = b = c = 0
        p = q = r = 0.0, 0.0, 0.0
        for corner in range(first, first + 3):
            a, b, c, p, q, r = b, c, 54321, q, r, _get(vertices, indices[corner] * STRIDE)
            for part in r:
                # Not linear, or the two halves of a parallelogram would cancel.
                c += int(part * scale)
                c = c * c * c >> 16 & 0xFFFFF
        unpaired += (a - b) * (b - c) * (c - a)
        volume += _dot(p, _cross(q, r))
    return unpaired == 0 and volume > 0
