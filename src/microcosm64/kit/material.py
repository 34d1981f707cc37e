"""What things are made of, and where they stand."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from microcosm64 import checks
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.math.matrix import Mat4
from microcosm64.paths import StrPath, beside, caller_file

_HERE = Path(__file__).parent


class Material:
    """A surface lit by GGX. Colours are linear. The fields may be changed in any frame.

    `vertex` and `fragment` name shaders of your own, which include `<prop.glsl>` and
    `<material.glsl>`. `uniforms` go to those.
    """

    def __init__(
        self,
        color: Sequence[float] = (0.6, 0.6, 0.6),
        *,
        roughness: float = 0.5,
        metallic: float = 0.0,
        emission: Sequence[float] = (0.0, 0.0, 0.0),
        two_sided: bool = False,
        vertex: StrPath = _HERE / "plain.vert",
        fragment: StrPath = _HERE / "plain.frag",
        uniforms: Mapping[str, Any] | None = None,
    ) -> None:
        checks.vector("color", color)
        checks.vector("emission", emission)
        checks.number("roughness", roughness, 0, 1)
        checks.number("metallic", metallic, 0, 1)
        self.color, self.roughness, self.metallic = color, roughness, metallic
        self.emission, self.two_sided, self.uniforms = emission, two_sided, dict(uniforms or {})
        caller = caller_file()
        self._vertex, self._fragment = beside(caller, vertex), beside(caller, fragment)


class Prop(NamedTuple):
    """A mesh, with all its instances, in a material and at a place."""

    mesh: GpuMesh
    material: Material
    model: Mat4 = Mat4()
    casts_shadow: bool = True
