"""Where particles start, as a table of triangles. A point is a triangle with no size."""

from array import array
from math import dist, sqrt
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.gl.texture import Texture
from microcosm64.kit.procedural_tables import table_of
from microcosm64.mesh.mesh import Mesh

MAX_TRIANGLES = 2**20


def emitter_table(emitter: Any) -> tuple[Texture, int]:
    """With its number of triangles. Each corner has a texel for its position and one for its
    normal. Beside each position is the area of all the triangles up to that one."""
    if __debug__:
        _check(emitter)
    texels, area = array("f"), 0.0
    if isinstance(emitter, Mesh):
        vertices, indices = emitter.vertices, emitter.indices
        for first in range(0, len(indices), 3):
            corners = [vertices[8 * n : 8 * n + 6] for n in indices[first : first + 3]]
            a, b, c = (dist(corners[n][:3], corners[n - 1][:3]) for n in range(3))
            area += sqrt(max((a + b + c) * (b + c - a) * (a + c - b) * (a + b - c), 0))  # Heron's
            for corner in corners:
                texels.extend((*corner[:3], area, *corner[3:], 0))
    else:
        for point in emitter if hasattr(emitter[0], "__len__") else [emitter]:
            area += 1
            texels.extend((*point, area, 0, 1, 0, 0) * 3)
    checks.positive("the emitter's area", area)
    return table_of([texels]), len(texels) // 24


def _check(emitter: Any) -> None:
    if isinstance(emitter, Mesh):
        checks.whole("the emitter's triangle_count", emitter.triangle_count, 1, MAX_TRIANGLES)
        last = emitter.vertex_count - 1
        checks.whole("each of the emitter's indices", max(emitter.indices), 0, last)
        return
    if isinstance(emitter, str) or not hasattr(emitter, "__getitem__") or not len(emitter):
        kinds = "a point, a list of points or a Mesh (not its GpuMesh)"
        raise ArgumentError(f"emitter must be {kinds}, not {brief(emitter)}")
    checks.whole("the number of the emitter's points", len(emitter), 1, MAX_TRIANGLES)
    for point in emitter if hasattr(emitter[0], "__len__") else [emitter]:
        checks.vector("each point of the emitter", point)
