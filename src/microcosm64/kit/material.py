"""What things are made of, and where they stand."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.math.matrix import Mat4
from microcosm64.packing import report
from microcosm64.paths import StrPath, beside, caller_file

_OWN_UNIFORMS = {"model", "model_before", "base_color", "roughness", "metallic", "emission"}


def _spares_the_props_own(name: str, uniforms: Mapping[str, Any]) -> None:
    if taken := uniforms.keys() & _OWN_UNIFORMS:
        raise ArgumentError(f"{name} may not hold {taken.pop()!r}, which a prop sets")


@checks.validated
class Material:
    """A surface lit by GGX. Colours are linear. The fields may be changed in any frame.

    `vertex` and `fragment` name shaders of your own, which include `<prop.glsl>` and
    `<material.glsl>`. `uniforms` go to those.
    """

    color: Annotated[Sequence[float], checks.vector]
    roughness: Annotated[float, checks.Range(0, 1)]
    metallic: Annotated[float, checks.Range(0, 1)]
    emission: Annotated[Sequence[float], checks.vector]
    two_sided: bool
    uniforms: Annotated[dict[str, Any], _spares_the_props_own]

    def __init__(
        self,
        color: Sequence[float] = (0.6, 0.6, 0.6),
        *,
        roughness: float = 0.5,
        metallic: float = 0.0,
        emission: Sequence[float] = (0.0, 0.0, 0.0),
        two_sided: bool = False,
        vertex: StrPath | None = None,
        fragment: StrPath | None = None,
        uniforms: Mapping[str, Any] | None = None,
    ) -> None:
        self.color, self.roughness, self.metallic = color, roughness, metallic
        self.emission, self.two_sided, self.uniforms = emission, two_sided, dict(uniforms or {})
        caller = caller_file()
        self._vertex = beside(caller, vertex) if vertex else "plain.vert"
        self._fragment = beside(caller, fragment) if fragment else "plain.frag"
        if __debug__:
            report("material", self._vertex, self._fragment)


class Prop(NamedTuple):
    """A mesh, with all its instances, in a material and at a place."""

    mesh: GpuMesh
    material: Material
    model: Mat4 = Mat4()
    casts_shadow: bool = True
