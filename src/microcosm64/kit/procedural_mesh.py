"""Many copies of a shape, which one GLSL file places, shapes, moves and paints."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, ShaderError, brief
from microcosm64.gl.blocks import Block, UniformBlock
from microcosm64.gl.buffer import Buffer
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.gl.program import Program
from microcosm64.gl.shader_code import Code
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface
from microcosm64.gl.texture import Texture
from microcosm64.kit.generated_mesh import GeneratedMesh
from microcosm64.kit.procedural_culling import (
    CopyList,
    bounding_spheres,
    finest_radius,
    first_not_finite,
)
from microcosm64.kit.procedural_levels import grid_levels, mesh_levels
from microcosm64.kit.procedural_tables import DrawnTable, table_of
from microcosm64.kit.sculpt import _Sculpture
from microcosm64.math.matrix import Mat4
from microcosm64.mesh.mesh import zeros
from microcosm64.packing import report
from microcosm64.paths import StrPath, beside, caller_file, shown
from microcosm64.show.frame import Frame

MAX_COPIES, MAX_CELLS, MAX_STILL_VERTICES = 2**20, 1024, 2**22
_SHAPE_PLANES, _COPY_PLANES = 6, 13
"""As in procedural_tables.glsl."""


@checks.validated
class ProceduralMesh(GeneratedMesh):
    """`count` copies of a shape, for a `Prop`. The file `shader` includes `<procedural.glsl>`.

    The shape starts as a `grid` of (columns, rows) cells, or as a `mesh`, which may be sculpted.
    With `variants`, there are only that many still shapes, which the copies take in turn.
    `uniforms`, `defines` and `blocks` go to all of the file's functions.
    """

    uniforms: Annotated[dict[str, Any], checks.Kind([dict])]
    """They may be changed in any frame."""
    cell_px: Annotated[float, checks.Range(0, 1e4)]
    """A copy loses detail where its cells would be smaller than this. At 0 it never does."""

    def __init__(
        self,
        shader: StrPath,
        *,
        grid: tuple[int, int] | None = None,
        mesh: GpuMesh | None = None,
        count: int = 1,
        variants: int | None = None,
        cell_px: float = 8.0,
        uniforms: Mapping[str, Any] | None = None,
        defines: Mapping[str, bool | int | float | str] | None = None,
        blocks: Sequence[UniformBlock] = (),
    ) -> None:
        if __debug__:
            _check(grid, mesh, count, variants, blocks)
        self.uniforms, self.cell_px = dict(uniforms or {}), cell_px
        self._first_uniforms = dict(self.uniforms)
        self._file, self._blocks = beside(caller_file(), shader), tuple(blocks)
        self._count, self._most_variants = count, variants or count
        self._defines = dict(defines or {})
        if grid:
            self._levels, self._radius, self._defines["MC_GRID"] = grid_levels(*grid), 1.0, 1
        if mesh:
            self._levels, self._radius = mesh_levels(mesh), mesh.radius
            if isinstance(mesh, _Sculpture):
                self._defines["MC_SCULPTED"] = 1
        self._vertex_count = len(self._levels.vertices) // 8
        self._vertices = table_of([_plane(self._levels.vertices, at) for at in (0, 3, 6)])
        self._shapes = self._table("procedural_shapes.frag", _SHAPE_PLANES)
        self._copies = self._table("procedural_copies.frag", _COPY_PLANES)
        self._list, self._listed = CopyList(count), Buffer(8 * count)
        self._spheres: Texture | None = None
        if __debug__:
            report("procedural mesh", self)

    def _table(self, main: str, planes: int) -> DrawnTable:
        program = Program((self._file, main), defines=self._defines, blocks=self._blocks)
        return DrawnTable(program, planes)

    def _stages(self, fragment: Any) -> tuple[Code, Code]:
        """From a material's fragment stage, or a shadow's."""
        parts = fragment if isinstance(fragment, tuple) else (fragment,)
        if fragment != "depth.frag" and self._file not in parts:
            fragment = self._file, *parts
        return ("procedural_head.vert", self._file, "procedural.vert"), fragment

    def _prepare(self, frame: Frame | None) -> None:
        """Bring the tables up to date. A bake has no frame, and must not depend on one."""
        own = self.uniforms if frame else self._first_uniforms
        shared = {"mc_vertex_count": self._vertex_count}
        start = {"mc_vertices": self._vertices, "mc_mesh_radius": self._radius}
        start["mc_last_variant"] = self._most_variants - 1
        if self._shapes.is_stale(own | shared | start) or not self._has_spheres():
            self._work_out_shapes()
        shared["mc_variants"] = self._variants
        self._eye, times = {"eye_position": (0, 0, 0)}, (0.0, 0.0)
        self._scene = frame.renderer.scene if frame else None
        if frame:
            self._eye = {"eye_position": frame.renderer.scene.uniforms["eye_position"]}
            # After a jump in time nothing has moved, as with a prop.
            times = frame.time, frame.time - frame.delta * bool(frame.renderer._frame._age)
        self._draw_uniforms = own | shared | {"mc_times": times}
        places = {"mc_spheres": self._spheres, "mc_last_copy": self._count - 1}
        is_stale = self._copies.is_stale(self._draw_uniforms | self._eye | places)
        # There is no telling when a block or a texture of the user's has been written to.
        reads_more = self._blocks or self._copies.program._uniforms.slots[1:]
        if is_stale or reads_more:
            self._list.spheres = self._copies.fill(self._count)
            if __debug__ and (at := first_not_finite(self._list.spheres)) >= 0:
                self._copies._filled_for = None
                raise self._fault(f"placement gives copy {at // 4} a NaN or an infinity")
        self._draw_uniforms |= {"mc_shapes": self._shapes, "mc_copies": self._copies}

    def _has_spheres(self) -> bool:
        """They are made during a draw, and so close with the show that drew."""
        return bool(self._spheres and self._spheres._handle)

    def _work_out_shapes(self) -> None:
        if self._spheres:
            self._spheres._free()
        variants = self._most_variants if "mc_last_variant" in self._shapes.program else 1
        each = self._vertex_count
        if __debug__ and variants * each > MAX_STILL_VERTICES:
            problem = f"{variants} shapes of {each} vertices are over {MAX_STILL_VERTICES} in all"
            raise self._fault(f"{problem}: give fewer variants, such as variants=16")
        points, spheres = self._shapes.fill(variants * each), zeros("f", 4 * variants)
        if __debug__ and (at := first_not_finite(points)) >= 0:
            copy, vertex = divmod(at // 4, each)
            u, v = self._levels.vertices[8 * vertex + 6 : 8 * vertex + 8]
            raise self._fault(f"shape gives copy {copy} a NaN or an infinity at uv ({u:g}, {v:g})")
        bounding_spheres(points, each, spheres)
        self._variants, self._spheres = variants, table_of([spheres])

    def _fault(self, problem: str) -> ShaderError:
        return ShaderError(f"{shown(self._file)}: {problem}", [self._file])

    def _draw(
        self,
        program: Program,
        states: Sequence[DrawState],
        target: Surface,
        uniforms: dict[str, Any],
    ) -> None:
        """The copies that `target` sees, a level at a time. `uniforms` has the prop's matrices."""
        model: Mat4 = uniforms["model"]
        # What is blended must go from far to near, which only one draw of one level can do.
        is_blended = states[0].blend == "premultiplied"
        levels = self._levels.meshes[: 1 if is_blended else None]
        # A shadow needs no more detail than the camera sees.
        is_shadow = "eye_position" not in target.uniforms
        finest_px = self._levels.cells * self.cell_px
        radii = finest_radius(target, model, finest_px)
        radii += finest_radius(self._scene or target, model, finest_px) if is_shadow else [0] * 4
        matrix = target.uniforms["view_projection"] @ model
        ends = self._list.cull(matrix, radii, len(levels), is_blended)
        if ends[-1]:
            self._listed.write(memoryview(self._list.listed)[: 2 * ends[-1]])
        uniforms, first = self._draw_uniforms | uniforms, 0
        if is_shadow:  # a shadow must be of what the camera sees
            uniforms |= self._eye
        for group, end in enumerate(ends):
            if end > first:
                level, state = levels[group // 2], states[(group + model.is_mirror()) % 2]
                level._list_copies(self._listed, first)
                level.draw(program, state, end - first, target, **uniforms)
            first = end


def _plane(vertices: "array[float]", start: int) -> "array[float]":
    """Of each vertex's eight floats, those from `start` on, as far as fit in a texel."""
    plane = zeros("f", len(vertices) // 2)
    for part in range(min(3, 8 - start)):
        plane[part::4] = vertices[start + part :: 8]
    return plane


def _check(grid: Any, mesh: Any, count: int, variants: int | None, blocks: Any) -> None:
    if (grid is None) == (mesh is None):
        raise ArgumentError("a ProceduralMesh takes either grid=(columns, rows) or mesh=a GpuMesh")
    if mesh is None:
        checks.vector("grid", grid, 2)
        for cells in grid:
            checks.whole("each side of grid", cells, 1, MAX_CELLS)
    else:
        checks.kind("mesh", mesh, GpuMesh)
        if not mesh._vertices:
            raise ArgumentError("mesh has no vertices of its own: give grid=(columns, rows)")
        if mesh._mirror_runs:
            raise ArgumentError(
                "mesh has instances, which would be lost: place copies in the shader"
            )
        checks.whole("the mesh's triangle_count", mesh.triangle_count, 1, mesh._capacity)
    checks.whole("count", count, 1, MAX_COPIES)
    checks.whole("variants", count if variants is None else variants, 1, count)
    if not isinstance(blocks, Sequence) or not all(isinstance(each, Block) for each in blocks):
        raise ArgumentError(f"blocks must be a list of UniformBlocks, not {brief(blocks)}")
