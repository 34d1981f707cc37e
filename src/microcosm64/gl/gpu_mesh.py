"""Meshes on the GPU, and their instances."""

import ctypes
from array import array
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.gl.blocks import StorageBlock
from microcosm64.gl.buffer import Buffer
from microcosm64.gl.context import Resource, current_context
from microcosm64.gl.conversion import Data, as_bytes, require_array
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.table import GL, delete, returned
from microcosm64.gl.target import Surface
from microcosm64.kernels.types import Array, f32, record
from microcosm64.mesh.closed import is_closed
from microcosm64.mesh.mesh import MAX_VERTICES, Mesh
from microcosm64.mesh.mirrored_instances import mirror_runs

SOLID = DrawState(depth_test=True, depth_write=True, cull="back")
MAX_INDICES, MAX_INSTANCES = 6 * MAX_VERTICES, 2**22

_VERTEX_BYTES, _INSTANCE_BYTES = 32, 80
# Each attribute's location, its number of floats, and the float at which it starts.
_VERTEX = (0, 3, 0), (1, 3, 3), (7, 2, 6)
_INSTANCE = (2, 4, 0), (3, 4, 4), (4, 4, 8), (5, 4, 12), (6, 4, 16)
_INSTANCE_BEFORE = (8, 4, 0), (9, 4, 4), (10, 4, 8), (11, 4, 12)
PLAIN_INSTANCE = array("f", [1, 0, 0, 0, 0] * 3 + [1, 1, 1, 1, 0]).tobytes()


@record
class Instance:
    """One copy of a mesh: its matrix, and its colour with its glow as the fourth part."""

    model: Annotated[Array[f32], 16]
    color: Annotated[Array[f32], 4]


class GpuMesh(Resource):
    """Triangles that a program can draw. `<mesh.glsl>` declares their attributes.

    Until it is given instances it has one, which is white and where the mesh is.
    """

    blocks: tuple[StorageBlock, ...] = ()
    """Those of a writable mesh or a sculpture, for a compute program."""
    _mirror_runs: Callable[[], list[tuple[range, bool]]] | None = None
    _geometry: Any = None
    """Its vertices and indices, unless a shader makes or moves them."""
    _batch: tuple[bytes, bytes] | None = None
    """Instances that stand in for its own in one draw, as they are now and in the last frame."""
    _instance_buffer: Buffer
    _sent: tuple[bytes, bytes, int]
    _pointing_at: tuple[int, int] | None

    def __init__(self, mesh: Mesh) -> None:
        checks.kind("mesh", mesh, Mesh)
        if __debug__:
            _check_arrays(mesh)
        checks.whole("the mesh's number of vertices", mesh.vertex_count, 1, MAX_VERTICES)
        checks.whole("each of the mesh's indices", max(mesh.indices), 0, mesh.vertex_count - 1)
        vertices = bytes(as_bytes(mesh.vertices))
        self._geometry = vertices, mesh.indices[:]
        self._set_up(
            Buffer(vertices), *_index_buffer(mesh.indices), len(mesh.indices), mesh.radius()
        )

    @classmethod
    def procedural(cls, vertices: int | Data, radius: float = 1.0) -> "GpuMesh":
        """A mesh with no vertex data, which its vertex shader makes from `gl_VertexID`.

        `vertices` is how many there are, three to a triangle. Or it lists their ids, and then one
        that triangles share is shaded once. `radius` is how far the shader lets it reach.
        """
        try:
            ids = None if isinstance(vertices, int) else array("I", iter(vertices))
        except (TypeError, OverflowError):
            raise ArgumentError("vertices must be a count, or whole numbers from 0") from None
        count = vertices if ids is None else len(ids)
        checks.whole("the number of vertices", count, 3, MAX_INDICES)
        if count % 3:
            raise ArgumentError(f"vertices must make whole triangles, which {count} do not")
        mesh = cls.__new__(cls)
        indices, kind = _index_buffer(ids) if ids else (None, 0)
        mesh._set_up(None, indices, kind, count, radius)
        return mesh

    @staticmethod
    def grid(columns: int, rows: int) -> "GpuMesh":
        """A sheet of cells, for a vertex shader to shape from `grid_uv()`."""
        checks.whole("columns", columns, 1, 1024)
        checks.whole("rows", rows, 1, 1024)
        # A vertex's id is its place, in 12 bits each way.
        return GpuMesh.procedural(
            [
                (x + corner % 2) * 4095 // columns + ((y + corner // 2) * 4095 // rows << 12)
                for y in range(rows)
                for x in range(columns)
                for corner in (0, 1, 2, 2, 1, 3)
            ]
        )

    @classmethod
    def writable(cls, vertex_count: int, triangle_count: int, radius: float = 1.0) -> "GpuMesh":
        """A mesh of zeros, for a compute program to fill. Give that program `blocks=mesh.blocks`.

        They are `float vertices[]`, laid out as a Mesh's are, and `uint indices[]`.
        """
        checks.whole("vertex_count", vertex_count, 1, MAX_VERTICES)
        checks.whole("triangle_count", triangle_count, 1, MAX_INDICES // 3)
        vertices = StorageBlock("Vertices", f"float vertices[{8 * vertex_count}];")
        indices = StorageBlock("Indices", f"uint indices[{3 * triangle_count}];")
        mesh = cls.__new__(cls)
        mesh._set_up(vertices, indices, GL.UNSIGNED_INT, 3 * triangle_count, radius)
        mesh.blocks = vertices, indices
        return mesh

    def _set_up(
        self, vertices: Buffer | None, indices: Buffer | None, kind: int, count: int, radius: float
    ) -> None:
        checks.number("radius", radius, 0, 1e30)
        self._vertices, self._indices, self._index_type = vertices, indices, kind
        self._capacity = self.triangle_count = count // 3
        """How many are drawn. Lower it when a compute program has filled only the first few."""
        self.radius = radius
        """How far it reaches from its own origin, for culling."""
        self._instances = PLAIN_INSTANCE
        super().__init__()

    @cached_property
    def _is_closed(self) -> bool:
        vertices, indices = self._geometry
        return is_closed(array("f", vertices), array("I", indices), self.radius)

    @property
    def _instance_total(self) -> int:
        return len(self._instances) // _INSTANCE_BYTES

    def set_instances(self, instances: Data) -> None:
        """Replace the instances: `records(Instance, n)`, or 20 float32 for each.

        If there are as many as in the frame before, each is taken to have moved from there.
        """
        is_records = isinstance(instances, ctypes.Array) and instances._type_ is Instance
        if len(getattr(instances, "shape", ())) > 1 and instances.shape[-1] != 20:
            raise ArgumentError(f"instances must be 20 floats each, not shaped {instances.shape}")
        if __debug__ and not is_records:
            require_array("instances", instances, "f")
        view = as_bytes(bytes(instances) if is_records else instances)
        if view.nbytes % _INSTANCE_BYTES:
            raise ArgumentError(f"instances must be 20 floats each, not {view.nbytes / 4:g} in all")
        checks.whole("the number of instances", view.nbytes // _INSTANCE_BYTES, 0, MAX_INSTANCES)
        self._instances = bytes(view)
        self._mirror_runs = cache(partial(mirror_runs, self._instances))

    def draw(
        self,
        program: Program,
        state: DrawState | None = SOLID,
        instances: range | int | None = None,
        target: Surface | None = None,
        /,
        **uniforms: Any,
    ) -> None:
        """Draw into `target`, or else into the surface that was last bound.

        `instances` is a range of them, a count, or None for all. A mesh with one instance takes any
        count, and its vertex shader tells the copies apart by `gl_InstanceID`.
        """
        if __debug__:
            self._check_draw(program, instances, target)
        instances = self._instance_total if instances is None else instances
        span = instances if isinstance(instances, range) else range(instances)
        context = current_context()
        GL.BindVertexArray(self.handle)
        self._send_instances(span.start, context.frame_number)
        program._begin_draw(target or context.surface, state or SOLID, uniforms)
        count = 3 * self.triangle_count
        if self._indices:
            GL.DrawElementsInstanced(GL.TRIANGLES, count, self._index_type, None, len(span))
        else:
            GL.DrawArraysInstanced(GL.TRIANGLES, 0, count, len(span))

    def close(self) -> None:
        if self._handle:
            self._instance_buffer.close()
        super().close()
        for buffer in filter(None, (self._vertices, self._indices)):
            buffer.close()

    def _check_draw(self, program: object, instances: object, target: object) -> None:
        checks.kind("program", program, Program)
        checks.whole("triangle_count", self.triangle_count, 0, self._capacity)
        if target is not None:
            checks.kind("target", target, Surface)
        total = self._instance_total
        if isinstance(instances, range):
            if instances.step != 1 or not 0 <= instances.start <= instances.stop <= total:
                raise ArgumentError(f"instances must lie in range({total}), not {instances}")
        elif instances is not None:
            most = MAX_INSTANCES if total == 1 else total
            checks.whole("instances, if it is not a range,", instances, 0, most)

    def _send_instances(self, first: int, frame_number: int) -> None:
        """The buffer holds this frame's and then the last frame's. It only ever grows."""
        now, (drawn, before, drawn_in) = self._instances, self._sent
        if frame_number != drawn_in:
            before = drawn if frame_number == drawn_in + 1 else now
        now, before = self._batch or (now, before if len(before) == len(now) else now)
        if (now, before) != self._sent[:2]:
            if 2 * len(now) > self._instance_buffer.nbytes:
                larger = Buffer(3 * len(now))
                self._instance_buffer._free()
                self._instance_buffer, self._pointing_at = larger, None
            self._instance_buffer.write(now + before)
        self._sent = now, before, frame_number
        places = first * _INSTANCE_BYTES, first * _INSTANCE_BYTES + len(now)
        if places != self._pointing_at:
            self._pointing_at = places
            copies_each = 1 if len(now) > _INSTANCE_BYTES else MAX_INSTANCES
            for attributes, place in zip((_INSTANCE, _INSTANCE_BEFORE), places, strict=True):
                _point(self._instance_buffer, attributes, _INSTANCE_BYTES, place, copies_each)

    def _create(self) -> int:
        self._instance_buffer = Buffer(2 * _INSTANCE_BYTES)
        self._sent, self._pointing_at = (b"", b"", -2), None
        handle = returned(GL.GenVertexArrays, 1)
        GL.BindVertexArray(handle)
        if self._indices:
            GL.BindBuffer(GL.ELEMENT_ARRAY_BUFFER, self._indices.handle)
        if self._vertices:
            _point(self._vertices, _VERTEX, _VERTEX_BYTES, 0, 0)
        return handle

    def _delete(self, handle: int) -> None:
        delete(GL.DeleteVertexArrays, handle)


def _check_arrays(mesh: Mesh) -> None:
    """Either may have been replaced, by a NumPy array say."""
    require_array("the mesh's vertices", mesh.vertices, "f")
    if memoryview(mesh.vertices).ndim != 1:
        raise ArgumentError(f"the mesh's vertices must be flat, not {brief(mesh.vertices)}")
    if hasattr(mesh.indices, "shape"):
        way = 'such as array("I", indices.ravel())'
        raise ArgumentError(f"the mesh's indices must be {way}, not {brief(mesh.indices)}")
    if not mesh.indices or len(mesh.indices) % 3:
        raise ArgumentError("mesh must be a Mesh of one or more whole triangles")


def _index_buffer(indices: "array[int]") -> tuple[Buffer, int]:
    if max(indices) < 2**16:
        return Buffer(array("H", indices)), GL.UNSIGNED_SHORT
    return Buffer(indices.tobytes()), GL.UNSIGNED_INT


def _point(
    buffer: Buffer,
    attributes: tuple[tuple[int, int, int], ...],
    stride: int,
    start: int,
    divisor: int,
) -> None:
    GL.BindBuffer(GL.ARRAY_BUFFER, buffer.handle)
    for location, floats, offset in attributes:
        GL.VertexAttribPointer(location, floats, GL.FLOAT, False, stride, start + 4 * offset)
        GL.VertexAttribDivisor(location, divisor)
        GL.EnableVertexAttribArray(location)
