"""A model file of any format, as the plain data that `mc.Model` is made from."""

import logging
import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from microcosm64 import checks
from microcosm64.errors import SourceError
from microcosm64.files import reads
from microcosm64.formats.models import SUFFIXES
from microcosm64.formats.models.description import (
    MAX_DRAWN_TRIANGLES,
    MAX_PROPS,
    Channel,
    Description,
    Floats,
    Material,
    ModelError,
    Node,
    Primitive,
    require_at_most,
    require_finite,
    world_matrices,
)
from microcosm64.formats.models.folder import Folder
from microcosm64.formats.models.gltf import read_gltf
from microcosm64.formats.models.obj import read_obj
from microcosm64.formats.models.ply import read_ply
from microcosm64.formats.models.quantise import grid_of, quantised, recentred
from microcosm64.formats.models.stl import read_stl
from microcosm64.formats.models.textures import Textures
from microcosm64.paths import shown

log = logging.getLogger(__name__)

_READERS = dict(zip(SUFFIXES, (read_gltf, read_gltf, read_obj, read_ply, read_stl), strict=True))
_KEPT_MODELS = 16
_MOST_NAMED = 20
"""Of the things that one warning says were left out."""
_FAR_PLANE_REACHES = 4
"""A camera with no far plane gets one, this many times as far off as the model reaches."""


def read_model(file: Path, bits: int = 16, texture_size: int | None = None) -> tuple[Any, ...]:
    """Its textures, materials, meshes, nodes, animations, cameras and bounds.

    The result is kept until one of its files is saved, so that a reload does not read it again.
    """
    checks.whole("a model's bits", bits, 4, 24)
    if texture_size is not None:
        checks.whole("a model's texture_size", texture_size, 1, 16384)
    file = Path(os.path.abspath(file))
    kept = _kept(file, bits, texture_size)
    for path in kept.get("stamps", ()):
        reads.note(path)
    if not kept or any(reads.stamp(path) != stamp for path, stamp in kept["stamps"].items()):
        folder = Folder(file)
        try:
            with np.errstate(all="ignore"):  # what is not finite is looked for, and refused
                data = _plain(_described(folder), bits, texture_size)
        except ModelError as error:
            raise SourceError(f"cannot read the model {shown(file)}: {error}") from None
        kept.update(stamps=folder.stamps, data=data)
        if names := [*folder.left_out]:
            more = f"; and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
            log.warning("%s: left out: %s%s", shown(file), "; ".join(names[:_MOST_NAMED]), more)
    result: tuple[Any, ...] = kept["data"]
    return result


@lru_cache(_KEPT_MODELS)
def _kept(*key: object) -> dict[str, Any]:
    return {}


def _described(folder: Folder) -> Description:
    if not (read := _READERS.get(folder.model.suffix.lower())):
        raise ModelError(f"it has an unknown extension: a model is {', '.join(SUFFIXES)}")
    return read(folder)


def _plain(model: Description, bits: int, texture_size: int | None) -> tuple[Any, ...]:
    shown_meshes = [model.meshes[node.mesh] for node in model.nodes if node.mesh is not None]
    require_at_most(sum(map(len, shown_meshes)), MAX_PROPS, "props")
    drawn = sum(len(each.triangles) for mesh in shown_meshes for each in mesh)
    require_at_most(drawn, MAX_DRAWN_TRIANGLES, "triangles, with each copy of a mesh counted")
    if not drawn:
        raise ModelError("it has no triangles")
    worlds, textures = world_matrices(model.nodes), Textures(texture_size)
    primitives = [each for mesh in model.meshes for each in mesh]
    colored = {each.material for each in primitives if each.colors is not None}
    twice_mapped = {each.material for each in primitives if each.occlusion_uvs is not None}
    materials = {
        name: _material(each, textures, number in colored, number in twice_mapped)
        for number, (name, each) in enumerate(_named((m.name, m) for m in model.materials).items())
    }
    meshes = [_mesh(mesh, model.materials, bits) if mesh else [] for mesh in model.meshes]
    low, high = _bounds(model, worlds)
    cameras = []
    for name, node, fov_y, near, far in model.cameras:
        reach = np.linalg.norm(np.abs([low, high] - worlds[node][:3, 3]).max(0))
        far = min(max(far or _FAR_PLANE_REACHES * reach, 2 * near), 1e12)
        cameras.append((name, (node, *_short([fov_y, near, far]))))
    return (
        textures.decoded(),
        materials,
        meshes,
        _named((node.name, _node(node)) for node in model.nodes),
        _named((name, [*map(_channel, channels)]) for name, channels in model.animations),
        _named(cameras),
        (_short(low), _short(high)),
    )


def _named(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A name that is taken gains its place in the list, as "Wheel.3"."""
    named: dict[str, Any] = {}
    for name, value in pairs:
        while name in named:
            name = f"{name}.{len(named)}"
        named[name] = value
    return named


def _short(value: Any) -> Any:
    """Without the digits that only show how a float32 became a double."""
    if isinstance(value, list | tuple | np.ndarray):
        return tuple(map(_short, value))
    if isinstance(value, float):
        return float(str(np.float32(value)) if float(np.float32(value)) == value else value)
    return value


def _material(material: Material, textures: Textures, *flags: bool) -> tuple[Any, ...]:
    """Its fields, its maps, and whether its meshes have vertex colours and a second uv."""
    require_finite(np.array(material.fields.get("absorption", 0)), "a material's attenuation")
    fields = {name: _short(value) for name, value in material.fields.items()}
    maps = {role: textures.number_of(role, each) for role, each in material.maps.items()}
    return fields, maps, *flags


def _mesh(primitives: list[Primitive], materials: list[Material], bits: int) -> list[Any]:
    """For each primitive: its material, its origin in the mesh's space, and its geometry."""
    shared, parts = grid_of(primitives, bits), []
    for each in primitives:
        fields = materials[each.material].fields
        # Transparent props are sorted by their origins.
        is_sorted = fields.get("blend") or fields.get("transmission")
        grid = recentred(shared, each) if is_sorted else shared
        parts.append((each.material, tuple(grid[0].tolist()), quantised(each, grid, bits)))
    return parts


def _node(node: Node) -> tuple[Any, ...]:
    """Its parent, its mesh, and its `trs` if it is animated, or else its matrix."""
    return node.parent, node.mesh, _short(node.trs or node.matrix.T.ravel())


def _channel(channel: Channel) -> tuple[Any, ...]:
    return *channel[:3], *(each.astype("<f4").tobytes() for each in channel[3:])


def _bounds(model: Description, worlds: list[Floats]) -> tuple[Floats, Floats]:
    points = [
        np.vstack([np.empty((0, 3)), *(each.used_positions() for each in mesh)])
        for mesh in model.meshes
    ]
    ends: list[Floats] = []
    for node, world in zip(model.nodes, worlds, strict=True):
        if node.mesh is not None and len(points[node.mesh]):
            placed = world[:3, :3] @ points[node.mesh].T + world[:3, 3:]
            ends += placed.min(1), placed.max(1)
    require_finite(np.array(ends), "its positions")
    low, high = np.min(ends, 0), np.max(ends, 0)
    if (high - low).max() < 1e-12:
        raise ModelError("it has no size: all of it is at one point")
    return low, high
