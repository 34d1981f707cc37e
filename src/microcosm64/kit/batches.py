"""From a list of props to draws. Those that share a mesh and a material become one."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import starmap
from math import dist, hypot
from struct import Struct
from typing import Any, NamedTuple

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.gpu_mesh import PLAIN_INSTANCE, GpuMesh
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface
from microcosm64.kit.generated_mesh import GeneratedMesh
from microcosm64.kit.material import Material, Prop
from microcosm64.kit.particles import Particles
from microcosm64.math.matrix import Mat4


class Batch(NamedTuple):
    """A prop, or several as instances of the first one's mesh."""

    prop: Prop
    model_before: Mat4
    instances: tuple[bytes, bytes] | None = None
    """The matrices of several, in this frame and in the last."""
    bounds: tuple[Sequence[float], float] | None = None
    """The centre and radius of a sphere that holds all of it, if that is known."""

    def draw(
        self,
        program: Program,
        states: Sequence[DrawState],
        target: Surface,
        uniforms: dict[str, Any],
    ) -> None:
        """`states` are for triangles that wind as they were made, and for mirrored ones."""
        mesh, _, model, _ = self.prop
        if isinstance(mesh, GeneratedMesh):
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
    mesh: Any = object()
    material: Any = None
    for prop in props:
        if not (isinstance(prop, Prop) and isinstance(prop[2], Mat4)):  # quick, for thousands
            checks.kind("each of the list of props", prop, Prop)
            checks.kind("a prop's model", prop.model, Mat4)
        if prop[0] is mesh and prop[1] is material:
            continue
        mesh, material = prop[:2]
        checks.kind("a prop's material", material, Material)
        if not isinstance(mesh, GeneratedMesh):
            checks.kind("a prop's mesh", mesh, GpuMesh)
        elif material._has_own_vertex:
            name = type(mesh).__name__
            raise ArgumentError(f"a {name} is its own vertex shader: its Material takes none")
        elif isinstance(mesh, Particles):
            if material._has_own_fragment:
                raise ArgumentError("a Material for Particles takes a surface, and no fragment")
            if mesh._is_sprite and not (material._as_drawn().blend or material._as_drawn().cutout):
                raise ArgumentError(
                    'sprites need a Material with a blend, such as "add", or cutout'
                )


def batched(props: Sequence[Prop], earlier: Sequence[Prop] = ()) -> list[Batch]:
    """A prop is taken to have moved from the one with its mesh, at its place in `earlier`."""
    groups: dict[object, list[Any]] = defaultdict(list)
    # A group has its props and their last matrices by turns, which spares a tuple for each.
    for prop, old in zip(props, (*earlier, *props[len(earlier) :]), strict=False):
        mesh, material, model, casts_shadow = prop
        group = groups[mesh, material, casts_shadow, model.is_mirror()]
        group += prop, old[2] if old[0] is mesh else model
    batches = []
    for group in groups.values():
        if group[0].material._stand_in:
            material = group[0].material._as_drawn()
            group[::2] = [prop._replace(material=material) for prop in group[::2]]
        step = len(group) if _can_share_a_draw(group[0]) else 2
        for at in range(0, len(group), step):
            now = [prop[2] for prop in group[at : at + step : 2]]
            instances = (_instances(now), _instances(group[1::2])) if step > 2 else None
            batches.append(Batch(group[at], group[at + 1], instances, _bounds(group[0], now)))
    return batches


def _bounds(prop: Prop, models: list[Mat4]) -> tuple[Sequence[float], float] | None:
    mesh, material = prop[:2]
    if isinstance(mesh, GeneratedMesh) or not mesh._geometry:
        return None
    if mesh._mirror_runs or material._has_own_vertex:
        return None
    parts = [*zip(*models, strict=False)]
    center = tuple(sum(part) / len(part) for part in parts[12:15])
    spread = max(map(partial(dist, center), zip(*parts[12:15], strict=False)))
    # No matrix stretches anything by more than its Frobenius norm.
    return center, spread + mesh.radius * max(map(hypot, *parts[:11]))


def _instances(models: list[Mat4]) -> bytes:
    white = PLAIN_INSTANCE[64:]
    return white.join(starmap(Struct("16f").pack, models)) + white


def _can_share_a_draw(prop: Prop) -> bool:
    """A shader of one's own may read `model`, and what is transparent has to be sorted."""
    mesh, material = prop.mesh, prop.material
    is_alone = material._has_own_vertex or material._has_own_fragment or material._is_transparent()
    return not (is_alone or isinstance(mesh, GeneratedMesh) or mesh._mirror_runs)
