"""Levels of detail that morph into one another, so that none pops.

Each vertex of a level slides to one of the next, as in Hoppe's geomorphs ("Progressive Meshes",
1996). Once it is there the two levels look alike, and the triangles with no area are left out.
"""

from array import array
from collections.abc import Callable, Sequence
from math import ceil, dist, floor

from microcosm64.gl.buffer import Buffer
from microcosm64.gl.gpu_mesh import GpuMesh, _point
from microcosm64.gl.table import GL

_FEWEST_CELLS = 3
"""With fewer along one side, a tube would be flat."""
_CLUSTERS_PER_CELL = 4
"""Clustering moves a vertex off the surface, and halving a grid hardly does, so it starts later."""
_MOST_LEVELS = 10

Anchors = dict[int, int]
"""For each vertex of a level, by its id, the vertex whose position it takes."""
Merge = Callable[[Anchors], dict[int, tuple[int, int]]]
"""Gives each vertex its parent, which stands for it in the next level, and that one's anchor."""


class Level(GpuMesh):
    """A vertex is its id, its anchor, its parent and that one's anchor, then their two uvs."""

    def __init__(self, vertices: "array[float]", indices: "array[int]") -> None:
        self._set_up(Buffer(vertices), Buffer(indices), GL.UNSIGNED_INT, len(indices), 0)

    def _list_copies(self, listed: Buffer, first: int) -> None:
        """The next draw's instances are those in `listed` from `first` on."""
        GL.BindVertexArray(self.handle)
        _point(listed, ((12, 2, 0),), 8, 8 * first, 1)


class Levels:
    """`vertices` are laid out as a Mesh's. The finest level has about `cells` from side to side,
    and each of the others has half as many as the one before."""

    def __init__(
        self, vertices: "array[float]", indices: Sequence[int], cells: float, merges: list[Merge]
    ) -> None:
        self.vertices, self.cells = vertices, cells
        self.meshes: list[Level] = []
        triangles = list(zip(indices[::3], indices[1::3], indices[2::3], strict=True))
        anchors = {each: each for each in indices}
        for merge in *merges, None:
            parents = merge(anchors) if merge else {a: (a, b) for a, b in anchors.items()}
            places, rows = dict[int, int](), array("f")
            for each, anchor in anchors.items():
                places[each], parent = len(places), parents[each]
                rows.extend((each, anchor, *parent))
                for owner in parent[0], each:
                    rows.extend(vertices[8 * owner + 6 : 8 * owner + 8])
            self.meshes.append(Level(rows, array("I", [places[v] for t in triangles for v in t])))
            moved = [(parents[a], parents[b], parents[c]) for a, b, c in triangles]
            moved = [(a, b, c) for a, b, c in moved if a[1] != b[1] != c[1] != a[1]]
            triangles = [(a[0], b[0], c[0]) for a, b, c in moved]
            anchors = dict(corner for triangle in moved for corner in triangle)
            if not triangles:
                break


def grid_levels(columns: int, rows: int) -> Levels:
    """Every other line goes, first along the side that has more of them."""
    cells, width = max(columns, rows), columns + 1
    vertices = array("f")
    for each in range(width * (rows + 1)):
        vertices.extend((0, 0, 0, 0, 0, 1, each % width / columns, each // width / rows))
    indices = [
        x + corner % 2 + (y + corner // 2) * width
        for y in range(rows)
        for x in range(columns)
        for corner in (0, 1, 2, 2, 1, 3)
    ]

    def merge_for(level: int) -> Merge:
        def snapped(line: int, count: int) -> int:
            step = 1
            while ceil(count / step / 2) >= max(cells >> level, _FEWEST_CELLS):
                step *= 2
            return line if line == count else line // step * step

        xs, ys = ([snapped(line, count) for line in range(count + 1)] for count in (columns, rows))
        return lambda anchors: {a: (xs[a % width] + ys[a // width] * width,) * 2 for a in anchors}

    levels = [n for n in range(1, _MOST_LEVELS) if ceil(cells / 2**n) >= _FEWEST_CELLS]
    return Levels(vertices, indices, cells, [*map(merge_for, levels)])


def mesh_levels(mesh: GpuMesh) -> Levels:
    """By clustering the vertices in ever larger cubes (Rossignac and Borrel, 1993)."""
    vertices = _contents(mesh._vertices, "f")
    indices = _contents(mesh._indices, "I" if mesh._index_type == GL.UNSIGNED_INT else "H")
    del indices[3 * mesh.triangle_count :]
    points = list(zip(vertices[::8], vertices[1::8], vertices[2::8], strict=True))
    edges = [dist(points[a], points[b]) for a, b in zip(indices[::3], indices[1::3], strict=True)]
    edge = sum(edges) / len(edges) or 1
    across = dist(
        *([extreme(axis) for axis in zip(*points, strict=True)] for extreme in (min, max))
    )

    def merge_for(level: int) -> Merge:
        def merge(anchors: Anchors) -> dict[int, tuple[int, int]]:
            side, cubes = edge * 2**level, dict[object, list[int]]()
            for each, anchor in anchors.items():
                x, y, z = points[anchor]
                cubes.setdefault((x // side, y // side, z // side), []).append(each)
            parents = {}
            for members in cubes.values():
                axes = zip(*[points[anchors[each]] for each in members], strict=True)
                middle = [sum(axis) / len(members) for axis in axes]
                members.sort(key=lambda each: dist(points[anchors[each]], middle))
                # All meet in one point, so nothing cracks. But the two sides of a crease or of a
                # seam in the uv keep a vertex each, and so do different bones.
                kinds: dict[object, int] = {}
                for each in members:
                    nx, ny, nz, u, v = vertices[8 * each + 3 : 8 * each + 8]
                    kind = round(nx), round(ny), round(nz), floor(2 * u), floor(2 * v)
                    parents[each] = kinds.setdefault(kind, each), anchors[members[0]]
            return parents

        return merge

    levels = [n for n in range(1, _MOST_LEVELS) if across / edge / 2**n >= _FEWEST_CELLS]
    return Levels(vertices, indices, across / edge / _CLUSTERS_PER_CELL, [*map(merge_for, levels)])


def _contents(buffer: Buffer | None, code: str) -> array:  # type: ignore[type-arg]
    """A buffer that was declared before there was a window still has its data."""
    assert buffer
    return array(code, bytes(buffer.read() if buffer._handle else buffer._initial or buffer.nbytes))
