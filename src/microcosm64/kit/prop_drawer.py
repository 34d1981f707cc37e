"""Draws batches, each with the program that its material and its world call for."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from microcosm64.errors import ArgumentError
from microcosm64.gl.blocks import Block
from microcosm64.gl.context import Resource
from microcosm64.gl.program import Program
from microcosm64.gl.shader_code import Code
from microcosm64.gl.state import DrawState
from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface
from microcosm64.kit.batches import Batch
from microcosm64.kit.distance_field import DistanceField
from microcosm64.kit.generated_mesh import GeneratedMesh
from microcosm64.kit.material import Material
from microcosm64.render.camera import Frustum
from microcosm64.render.lighting.reflections import Mirror, MirrorPicture
from microcosm64.render.lighting.views import Tile

_Kept = TypeVar("_Kept", bound=Resource)


class _Over(DrawState):
    """Premultiplied blending, under which the occluded share in alpha fades with what it is of."""

    def _apply(self) -> None:
        super()._apply()
        GL.BlendFuncSeparate(GL.ONE, GL.ONE_MINUS_SRC_ALPHA, GL.ZERO, GL.ONE_MINUS_SRC_ALPHA)


def _both_windings(state: type[DrawState] = DrawState, **options: Any) -> list[DrawState]:
    return [state(depth_test=True, winding=way, **options) for way in ("ccw", "cw")]


@cache
def _blended(cull: str) -> list[DrawState]:
    return _both_windings(_Over, blend="premultiplied", cull=cull)


_ONE_SIDED = _both_windings(depth_write=True, cull="back")
_TWO_SIDED = _both_windings(depth_write=True)


class PropDrawer:
    def __init__(self) -> None:
        self.features: set[str] = set()
        """Those of the world, which each of its shaders is built with."""
        self.blocks: Sequence[Block] = ()
        self._kept: dict[object, Any] = {}

    def kept(self, key: object, make: Callable[[], _Kept]) -> _Kept:
        """An object that is made when it is first needed, and lasts as long as its show."""
        resource: _Kept | None = self._kept.get(key)
        if not resource or not resource._handle:
            resource = self._kept[key] = make()
        return resource

    def program(self, vertex: Code, fragment: Code, features: set[str]) -> Program:
        """Materials with the same shaders and features share one."""
        names = sorted(features and features | {"MC_SHADE"})
        blocks = self.blocks if "MC_LIGHTS" in features else ()
        return self.kept(
            (vertex, fragment, *names, *blocks),
            lambda: Program(vertex, fragment, defines=dict.fromkeys(names, 1), blocks=blocks),
        )

    def lit_program(self, material: Material, features: set[str]) -> Program:
        fragment: Any = material._fragment
        features = features | self.features
        if material._has_own_fragment and self._shades(features):
            fragment = "own_fragment_head.glsl", fragment, "own_fragment.glsl"
        return self.program(material._vertex, fragment, features)

    def _shades(self, features: set[str]) -> bool:
        """Whether a program takes `mc_shade`, and not a Daylight's plain `daylit`."""
        return bool(features)

    def caster_program(self, material: Material, features: set[str], tints: bool) -> Program:
        """Only what has holes, or lets light through, needs its surface for its shadow."""
        if not material._shapes_its_shadow():
            return self.program(material._vertex, "depth.frag", set())
        more = {"MC_CASTER", "MC_TINTED_SHADOWS"} if tints else {"MC_CASTER"}
        return self.program(material._vertex, material._fragment, features | more)

    def draw(self, target: Surface, batch: Batch) -> None:
        material = batch.prop.material
        features, uniforms = material._shading()
        if isinstance(material.reflections, Mirror) and "mc_is_offscreen" not in target.uniforms:
            uniforms |= material.reflections._uniforms
        # The irradiance grid must see back faces, by which it knows a probe that is inside a wall.
        passes = [_TWO_SIDED if material.two_sided or isinstance(target, Tile) else _ONE_SIDED]
        if material._is_blended():
            culls = ("front", "back") if material.two_sided else ("back",)
            passes = [*map(_blended, culls)]
        program = _drawer_for(self, batch.prop.mesh).lit_program(material, features)
        for states in passes:
            order = -1 if isinstance(target, MirrorPicture) else 1
            batch.draw(program, states[::order], target, uniforms | _plain_uniforms(material))

    def cast_shadows(self, target: Surface, batches: Iterable[Batch], tints: bool = False) -> None:
        """Draw into a shadow map: depth, or with `tints` the light that is let through."""
        frustum = Frustum(target.uniforms["view_projection"])
        for batch in batches:
            mesh: Any
            mesh, material, _, casts_shadow = batch.prop
            if not casts_shadow or material._is_added():
                continue
            states = _TWO_SIDED
            if batch.bounds:
                center, radius = batch.bounds
                depths = frustum._depths(center)
                if min(depths) < -radius:
                    continue
                # A solid's front hides its back, unless it has holes or the near plane cuts it.
                is_whole = depths[4] > radius and mesh.triangle_count == mesh._capacity
                if is_whole and mesh._is_closed and not material._shapes_its_shadow():
                    states = _ONE_SIDED
            if tints:
                cull = None if material.two_sided else "back"
                states = _both_windings(blend="multiply", cull=cull)
            features, uniforms = material._shading()
            program = _drawer_for(self, mesh).caster_program(material, features, tints)
            uniforms |= _plain_uniforms(material)
            batch.draw(program, states, target, {n: uniforms[n] for n in uniforms if n in program})


class ProceduralDrawer(PropDrawer):
    """Builds another drawer's programs round a procedural mesh's file."""

    def __init__(self, drawer: PropDrawer, mesh: GeneratedMesh) -> None:
        self.features, self.blocks, self._kept = drawer.features, drawer.blocks, drawer._kept
        self._mesh = mesh

    def _shades(self, features: set[str]) -> bool:
        return True

    def program(self, vertex: Code, fragment: Code, features: set[str]) -> Program:
        mesh, names = self._mesh, frozenset(features | {"MC_SHADE", "MC_PROCEDURAL"})
        vertex, fragment = mesh._stages(fragment)
        blocks = *(self.blocks if "MC_LIGHTS" in features else ()), *mesh._blocks
        return self.kept(
            (vertex, fragment, repr(mesh._defines), names, *blocks),
            lambda: Program(
                vertex,
                fragment,
                defines=mesh._defines | dict.fromkeys(sorted(names), 1),
                blocks=blocks,
            ),
        )


class MarchingDrawer(PropDrawer):
    """Builds another drawer's programs round a distance field's file."""

    def __init__(self, drawer: PropDrawer, field: DistanceField) -> None:
        self.features, self.blocks, self._kept = drawer.features, drawer.blocks, drawer._kept
        self._field = field

    def lit_program(self, material: Material, features: set[str]) -> Program:
        return self._marching(material, features | self.features)

    def caster_program(self, material: Material, features: set[str], tints: bool) -> Program:
        more = {"MC_CASTER", "MC_TINTED_SHADOWS"} if tints else {"MC_CASTER"}
        return self._marching(material, features | more)

    def _marching(self, material: Material, features: set[str]) -> Program:
        if __debug__ and (material._has_own_vertex or material._has_own_fragment):
            raise ArgumentError(
                "a DistanceField's Material may have a surface, but no other shader"
            )
        fragment = self._field._fragment(material._fragment)
        return self.program("distance_march.vert", fragment, features | {"MC_DISTANCE"})


def _drawer_for(drawer: PropDrawer, mesh: object) -> PropDrawer:
    """A method of the mesh would be packed for plain meshes too. These cases fold away."""
    if isinstance(mesh, GeneratedMesh):
        return ProceduralDrawer(drawer, mesh)
    if isinstance(mesh, DistanceField):
        return MarchingDrawer(drawer, mesh)
    return drawer


def _plain_uniforms(material: Material) -> dict[str, Any]:
    return {
        "base_color": material.color,
        "roughness": material.roughness,
        "metallic": material.metallic,
        "emission": material.emission,
        **material.uniforms,
    }
