"""glTF's primitives as triangles, with their morph targets and skins at rest."""

from typing import Any

import numpy as np

from microcosm64.formats.models import gltf_schema as schema
from microcosm64.formats.models.description import Floats, Ints, ModelError, Primitive
from microcosm64.formats.models.folder import Folder
from microcosm64.formats.models.gltf_buffers import Buffers
from microcosm64.formats.models.gltf_materials import PlacedMaterial, Placement
from microcosm64.formats.models.polygons import flat_normals

TRIANGLES, STRIP, FAN = 4, 5, 6


def triangle_count(source: schema.Primitive, buffers: Buffers) -> int:
    """Without reading them. Points and lines have none."""
    if source.mode < TRIANGLES or "POSITION" not in source.attributes:
        return 0
    count = buffers.count(
        source.attributes["POSITION"] if source.indices is None else source.indices
    )
    return -(-count // 3) if source.mode == TRIANGLES else max(count - 2, 0)


class PrimitiveReader:
    """It takes only the vertices that it uses, since many primitives may share an accessor."""

    def __init__(
        self, source: schema.Primitive, name: str, buffers: Buffers, folder: Folder
    ) -> None:
        self._source, self._name, self._buffers, self._folder = source, name, buffers, folder
        self._count = buffers.count(source.attributes["POSITION"])
        self._used, numbers = np.unique(self._corners(), return_inverse=True)
        self._triangles = numbers.reshape(-1, 3)
        if self._used[-1] >= self._count:
            raise ModelError(f"{name} has the index {self._used[-1]}, and {self._count} vertices")

    def read(
        self, number: int, material: PlacedMaterial, weights: list[float], joints: Floats | None
    ) -> Primitive:
        """`weights` are those of its morph targets, and `joints` the matrices of its skin."""
        attributes = self._source.attributes
        positions = self._morphed("POSITION", weights)
        normals = self._morphed("NORMAL", weights) if "NORMAL" in attributes else None
        if joints is not None and "JOINTS_0" in attributes:
            matrices = self._skinning(joints)
            x, y, z, offset = matrices[:, :3].transpose(2, 0, 1)
            positions = np.einsum("nij,nj->ni", matrices[:, :3, :3], positions) + offset
            if normals is not None:  # by the cofactors, which are a scaled inverse transpose
                cofactors = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], 2)
                normals = np.einsum("nij,nj->ni", cofactors, normals)
        colors = None
        if "COLOR_0" in attributes:
            colors = self._rows(attributes["COLOR_0"], "VEC3", "VEC4")
            colors = np.column_stack([colors, np.ones(len(colors))])[:, :4]
        uvs = self._uvs(material.placement or Placement(), is_needed=bool(material.placement))
        own = material.occlusion_placement
        occlusion_uvs = self._uvs(own, is_needed=True) if own else None
        triangles, more = self._triangles, [uvs, colors, occlusion_uvs]
        if normals is None:  # then the specification asks for flat ones
            corners, normals = triangles.ravel(), flat_normals(positions[triangles])
            positions, triangles = positions[corners], np.arange(len(corners)).reshape(-1, 3)
            more = [None if each is None else each[corners] for each in more]
        return Primitive(number, triangles, positions, normals, *more)

    def _corners(self) -> Ints:
        if self._source.indices is None:
            order = np.arange(self._count)
        else:
            order = self._buffers.array(self._source.indices, "SCALAR", is_whole=True)[:, 0]
        if self._source.mode == TRIANGLES:
            if len(order) % 3:
                raise ModelError(f"{self._name} has {len(order)} corners: not whole triangles")
            return order
        first = np.arange(len(order) - 2)
        if self._source.mode == STRIP:
            places = first, first + 1 + first % 2, first + 2 - first % 2
        else:
            places = first + 1, first + 2, 0 * first
        return order[np.column_stack(places).ravel()]

    def _rows(self, accessor: int, *types: str, is_whole: bool = False) -> Any:
        if self._buffers.count(accessor) != self._count:
            raise ModelError(f"the attributes of {self._name} differ in their counts")
        return self._buffers.array(accessor, *types, is_whole=is_whole)[self._used]

    def _morphed(self, attribute: str, weights: list[float]) -> Floats:
        rows: Floats = self._rows(self._source.attributes[attribute], "VEC3")
        for weight, target in zip(weights, self._source.targets, strict=False):
            if weight and attribute in target:
                rows += weight * self._rows(target[attribute], "VEC3")
        return rows

    def _skinning(self, joints: Floats) -> Floats:
        """Each vertex's matrix."""
        attributes, matrices = self._source.attributes, np.zeros((len(self._used), 4, 4))
        for name in (name for name in attributes if name.startswith("JOINTS_")):
            if (partner := name.replace("JOINTS", "WEIGHTS")) not in attributes:
                raise ModelError(f"{self._name} has {name} and no {partner}")
            weights = self._rows(attributes[partner], "VEC4")
            indices = self._rows(attributes[name], "VEC4", is_whole=True) * (weights != 0)
            if indices.max() >= len(joints):
                raise ModelError(f"{self._name} names a joint that its skin does not have")
            for index, weight in zip(indices.T, weights.T, strict=True):
                matrices += joints[index] * weight[:, None, None]
        totals = matrices[:, 3:, 3:]
        return np.where(totals > 0, matrices / totals, np.eye(4))

    def _uvs(self, placement: Placement, is_needed: bool) -> Floats | None:
        if (name := f"TEXCOORD_{placement.uv_set}") in self._source.attributes:
            return placement.applied(self._rows(self._source.attributes[name], "VEC2"))
        if is_needed:
            self._folder.leave_out(f"the mapping of {self._name}, which has no {name}")
        return None
