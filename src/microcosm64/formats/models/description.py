"""What each format's reader makes of a file, and the limits that they all keep to."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Wrap = Literal["clamp", "repeat", "mirror"]

MAX_BYTES = 2**30
"""Of a model with all its files."""
MAX_TRIANGLES = MAX_VERTICES = 2**24
MAX_DRAWN_TRIANGLES = 2**27
"""With a mesh counted once for each node that shows it."""
MAX_NODES = MAX_PROPS = 2**17
MAX_KEYFRAMES = 2**22
MAX_TEXELS = 2**29
MAX_POLYGON_CORNERS = 2**14
LARGEST = 1e15
"""Of a coordinate. Its square must fit in a float32."""


class ModelError(Exception):
    """What is wrong with a model. `read_model` adds the file's name."""


def require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ModelError(f"it is past the limit of {limit:,} {what}")


def require_finite(values: Floats, what: str) -> None:
    if not (np.abs(values) <= LARGEST).all():
        raise ModelError(f"{what} must be finite, and at most {LARGEST:g}")


def linear(srgb: Floats) -> Floats:
    return np.where(srgb <= 0.04045, srgb / 12.92, ((np.abs(srgb) + 0.055) / 1.055) ** 2.4)


class Image(NamedTuple):
    """A picture that is not yet decoded."""

    name: str
    data: bytes


class Map(NamedTuple):
    image: Image
    wrap: Wrap = "repeat"
    is_nearest: bool = False
    strength: float = 1.0
    """Of a normal map or an occlusion map."""


@dataclass
class Material:
    name: str
    fields: dict[str, Any] = field(default_factory=dict)
    """Those of an `mc.Material`. The thickness and the absorption are in its mesh's units."""
    maps: dict[str, Map] = field(default_factory=dict)
    """By what each is a map of: color, normal, roughness, metallic, emission or occlusion."""


@dataclass
class Primitive:
    """Triangles in one material. Each array but `triangles` has a row for each vertex."""

    material: int
    triangles: Ints
    positions: Floats
    normals: Floats | None = None
    uvs: Floats | None = None
    """With (0, 0) at a picture's bottom left."""
    colors: Floats | None = None
    """Linear RGBA."""
    occlusion_uvs: Floats | None = None
    """If they differ from `uvs`."""

    def used_positions(self) -> Floats:
        is_used = np.zeros(len(self.positions), bool)
        is_used[self.triangles] = True
        return self.positions[is_used]


class Node(NamedTuple):
    name: str
    parent: int = -1
    """It comes before its children. A root has -1."""
    matrix: Floats = np.eye(4)
    trs: tuple[tuple[float, ...], ...] | None = None
    """The same as a translation, a rotation and a scale, if it is animated."""
    mesh: int | None = None


class Channel(NamedTuple):
    node: int
    part: int
    """Which of the node's `trs` it sets."""
    interpolation: str
    times: Floats
    values: Floats


class Camera(NamedTuple):
    name: str
    node: int
    fov_y: float
    near: float
    far: float | None


@dataclass
class Description:
    materials: list[Material]
    meshes: list[list[Primitive]]
    nodes: list[Node]
    animations: list[tuple[str, list[Channel]]] = field(default_factory=list)
    cameras: list[Camera] = field(default_factory=list)


def world_matrices(nodes: list[Node]) -> list[Floats]:
    worlds: list[Floats] = []
    for node in nodes:
        worlds.append(node.matrix if node.parent < 0 else worlds[node.parent] @ node.matrix)
        require_finite(worlds[-1], f"the matrix of the node {node.name!r}")
    return worlds
