"""A model's meshes and materials, from the data that `formats.models` makes of its file."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from microcosm64.gl.buffer import Buffer
from microcosm64.gl.gpu_mesh import GpuMesh, _point
from microcosm64.gl.texture import Texture
from microcosm64.kit.material import Material
from microcosm64.mesh.mesh import Mesh, zeros

_Column = tuple[float, Sequence[bytes]]
"""One float of every vertex: a step, and the planes that say how many steps."""

# Each attribute's location, its number of floats, and the float at which it starts.
_EXTRAS, _EXTRA_BYTES = ((12, 4, 0), (13, 2, 4)), 24


def _numbers(planes: Sequence[bytes]) -> Iterable[int]:
    """See formats/models/quantise.py."""
    words = bytearray(8 * len(planes[0]))
    for place, plane in enumerate(planes):
        words[place::8] = plane
    bias = 256 ** len(planes) // 255 * 128
    return accumulate(map(bias.__rsub__, memoryview(words).cast("q")))


def _interleaved(columns: Sequence[_Column]) -> "array[float]":
    floats = zeros("f", len(columns) * len(columns[0][1][0]))
    for start, (step, planes) in enumerate(columns):
        floats[start :: len(columns)] = array("f", map(step.__mul__, _numbers(planes)))
    return floats


class ModelMesh(GpuMesh):
    """It may have two more attributes: a colour, and a second uv for the occlusion map."""

    def __init__(
        self, indices: Sequence[bytes], columns: Sequence[_Column], outer: Sequence[int]
    ) -> None:
        mesh = Mesh()
        mesh.vertices, mesh.indices = _interleaved(columns[:8]), array("I", _numbers(indices))
        self._extras = Buffer(_interleaved(columns[8:]).tobytes()) if columns[8:] else None
        self.outer_points = [mesh.vertices[8 * index : 8 * index + 3] for index in outer]
        """A few of its vertices, which reach about as far as it does in any direction."""
        super().__init__(mesh)

    def close(self) -> None:
        super().close()
        if self._extras:
            self._extras.close()

    def _create(self) -> int:
        handle = super()._create()
        if self._extras:
            _point(self._extras, _EXTRAS, _EXTRA_BYTES, 0, 0)
        return handle


class ModelMaterial(Material):
    """It adds what model_surface.glsl does: occlusion, vertex colours, and glass that scales."""

    def __init__(
        self,
        fields: dict[str, Any],
        maps: dict[str, Texture],
        has_vertex_colors: bool,
        has_second_uv: bool,
    ) -> None:
        self._occlusion_map = maps.get("occlusion")
        self._own_features = {"MC_VERTEX_COLORS"} if has_vertex_colors else set()
        if has_second_uv:
            self._own_features.add("MC_SECOND_UV")
        field = fields.get
        super().__init__(
            field("color", (0.6, 0.6, 0.6)),
            roughness=field("roughness", 0.5),
            metallic=field("metallic", 0),
            emission=field("emission", (0, 0, 0)),
            two_sided=field("two_sided", False),
            color_map=maps.get("color"),
            normal_map=maps.get("normal"),
            roughness_map=maps.get("roughness"),
            metallic_map=maps.get("metallic"),
            emission_map=maps.get("emission"),
            ior=field("ior", 1.5),
            clearcoat=field("clearcoat", 0),
            clearcoat_roughness=field("clearcoat_roughness", 0.05),
            thin_film=field("thin_film", 0),
            thin_film_ior=field("thin_film_ior", 2),
            transmission=field("transmission", 0),
            thickness=field("thickness", 0),
            absorption=field("absorption", (0, 0, 0)),
            alpha=field("alpha", 1),
            cutout=field("cutout", 0),
            blend=field("blend"),
            unlit=field("unlit", False),
        )

    def _shading(self) -> tuple[set[str], dict[str, Any]]:
        features, uniforms = super()._shading()
        features |= self._own_features
        if self._occlusion_map:
            features.add("MC_OCCLUSION_MAP")
            uniforms["mc_occlusion_map"] = self._occlusion_map
        if self._own_features or self._occlusion_map or "MC_TRANSMISSION" in features:
            features.add("MC_MODEL")
        return features, uniforms
