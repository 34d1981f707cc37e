"""From a list of props to draws. Those that share a mesh and a material become one."""

from collections.abc import Sequence
from struct import pack
from typing import Any, NamedTuple

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.gpu_mesh import PLAIN_INSTANCE, GpuMesh
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface
from microcosm64.kit.material import Material, Prop
from microcosm64.kit.procedural_mesh import ProceduralMesh
from microcosm64.math.matrix import Mat4


class Batch(NamedTuple):
    """A prop, or several as instances of the first one's mesh."""

    prop: Prop
    model_before: Mat4
    instances: tuple[bytes, bytes] | None = None
    """The matrices of several, in this frame and in the last."""

    def draw(
        self,
        program: Program,
        states: Sequence[DrawState],
        target: Surface,
        uniforms: dict[str, Any],
    ) -> None:
        """`states` are for triangles that wind as they were made, and for mirrored ones."""
        mesh, _, model, _ = self.prop
        if isinstance(mesh, ProceduralMesh):
            matrices = {"model": model, "model_before": self.model_before}
            return mesh._draw(program, states, target, uniforms | matrices)
        is_mirrored, before = model.is_mirror(), self.model_before
        runs = mesh._mirror_runs() if mesh._mirror_runs else [(None, False)]
        if self.instances:
            model = before = Mat4()
        mesh._batch = self.instances
        try:
            for span, flips in runs:
                count = len(self.instances[0]) // len(PLAIN_INSTANCE) if self.instances else span
                state = states[is_mirrored != flips]
                mesh.draw(
                    program, state, count, target, model=model, model_before=before, **uniforms
                )
        finally:
            mesh._batch = None


def check_props(props: Sequence[Prop]) -> None:
    for prop in props:
        checks.kind("each of the list of props", prop, Prop)
        checks.kind("a prop's material", prop.material, Material)
        checks.kind("a prop's model", prop.model, Mat4)
        if not isinstance(prop.mesh, ProceduralMesh):
            checks.kind("a prop's mesh", prop.mesh, GpuMesh)
        elif prop.material._has_own_vertex:
            raise ArgumentError(
                "a ProceduralMesh is its own vertex shader: its Material takes none"
            )


def batched(props: Sequence[Prop], earlier: Sequence[Prop] = ()) -> list[Batch]:
    """A prop is taken to have moved from the one with its mesh, at its place in `earlier`."""
    groups: dict[object, list[tuple[Prop, Mat4]]] = {}
    for index, prop in enumerate(props):
        mesh, material, model, casts_shadow = prop
        has_history = index < len(earlier) and earlier[index].mesh is mesh
        # A shader of one's own may read `model`, and what is transparent has to be sorted.
        has_own_shader = material._has_own_vertex or material._has_own_fragment
        is_alone = has_own_shader or material._is_transparent()
        is_alone = isinstance(mesh, ProceduralMesh) or is_alone or bool(mesh._mirror_runs)
        key = index if is_alone else (mesh, material, casts_shadow, model.is_mirror())
        groups.setdefault(key, []).append((prop, earlier[index].model if has_history else model))
    return [Batch(*group[0], _instances(group) if group[1:] else None) for group in groups.values()]


def _instances(group: list[tuple[Prop, Mat4]]) -> tuple[bytes, bytes]:
    return (
        b"".join([pack("20f", *prop.model, 1, 1, 1, 0) for prop, _ in group]),
        b"".join([pack("20f", *before, 1, 1, 1, 0) for _, before in group]),
    )
