"""Models from files, as props."""

from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.assets import asset
from microcosm64.errors import ArgumentError, brief, suggestion
from microcosm64.gl.texture import Texture
from microcosm64.kit.material import Material, Prop
from microcosm64.kit.model_animation import Channel, length_of, together
from microcosm64.kit.model_parts import ModelMaterial, ModelMesh
from microcosm64.math.matrix import Mat4
from microcosm64.math.quaternion import Quat
from microcosm64.math.vectors import Vec3
from microcosm64.paths import StrPath, beside, caller_file
from microcosm64.render.camera import Camera

_AS_IT_IS = Mat4()


class Model:
    """A glTF (`.glb`, `.gltf`), OBJ, PLY or STL file. `world.draw` takes its `props`.

    Each mesh is rounded to a grid of `bits` along its longest side, and no texture is left with a
    side past `texture_size`. Lower both to fit it in a packed file. Without `loop`, an animation
    holds its last pose.
    """

    def __init__(
        self, path: StrPath, *, loop: bool = True, bits: int = 16, texture_size: int | None = None
    ) -> None:
        caller = caller_file()
        pictures, materials, meshes, nodes, animations, cameras, bounds = asset(
            path, lambda: _read(beside(caller, path), bits, texture_size)
        )
        textures = [
            Texture(size, format, texels, filter=filter, wrap=wrap)
            for size, format, texels, filter, wrap in pictures
        ]
        self.materials: dict[str, Material] = {
            name: ModelMaterial(fields, {role: textures[maps[role]] for role in maps}, colors, uv)
            for name, (fields, maps, colors, uv) in materials.items()
        }
        """By name. Change one's fields, or put another in its place."""
        names = list(materials)
        self._meshes = [
            [
                (ModelMesh(indices, columns, outer), names[material], Mat4.translation(origin))
                for material, origin, (indices, columns, outer) in parts
            ]
            for parts in meshes
        ]
        self._nodes: list[tuple[int, int | None, Any]] = list(nodes.values())
        """Each one's parent and mesh, and its matrix or the three parts that keyframes set."""
        self._node_numbers = {name: number for number, name in enumerate(nodes)}
        self._cameras: dict[str, tuple[int, float, float, float]] = cameras
        self._channels: dict[str | None, list[Channel]] = {
            name: [Channel(*each) for each in animations[name]] for name in animations
        }
        self._channels[None] = together(list(self._channels.values()))
        self._loops = loop
        self.animations: dict[str, float] = {n: length_of(self._channels[n]) for n in animations}
        """Each one's length in seconds, by its name."""
        self.duration = length_of(self._channels[None])
        """The length of what plays when no animation is named. It is 0 if nothing moves."""
        self.bounds = Vec3(*bounds[0]), Vec3(*bounds[1])
        """The lowest and the highest corner of the box round it, with no animation applied."""

    def fit(self, size: float = 1.0) -> Mat4:
        """The `place` that stands it on the origin, with its longest side `size` long."""
        checks.positive("size", size)
        low, high = self.bounds
        foot = Vec3((low.x + high.x) / 2, low.y, (low.z + high.z) / 2)
        return Mat4.scaling(size / max(high - low)) @ Mat4.translation(-foot)

    def props(
        self, time: float = 0.0, place: Mat4 = _AS_IT_IS, animation: str | None = None
    ) -> list[Prop]:
        """Its parts, `time` seconds into an animation, with `place` applied to them all.

        With no name, each animation plays that moves nothing which an earlier one moves.
        """
        pairs = zip(self._nodes, self._pose(time, place, animation), strict=True)
        return [
            Prop(mesh, self.materials[material], matrix @ origin)
            for (_, number, _), matrix in pairs
            if number is not None
            for mesh, material, origin in self._meshes[number]
        ]

    def node(
        self, name: str, time: float = 0.0, place: Mat4 = _AS_IT_IS, animation: str | None = None
    ) -> Mat4:
        """From that node's space to the world's: for a light or a prop that goes with it."""
        if __debug__:
            _require_known("node", name, self._node_numbers)
        return self._pose(time, place, animation)[self._node_numbers[name]]

    def camera(
        self,
        name: str | None = None,
        time: float = 0.0,
        place: Mat4 = _AS_IT_IS,
        animation: str | None = None,
    ) -> Camera:
        """The file's camera whose node has that name, or else its first."""
        if __debug__ and (name is not None or not self._cameras):
            _require_known("camera", name, self._cameras)
        node, fov_y, near, far = self._cameras[name or next(iter(self._cameras))]
        matrix, scale = self._pose(time, place, animation)[node], Vec3(*place[:3]).length()
        eye, ahead = Vec3(*matrix[12:15]), -Vec3(*matrix[8:11]).normalized()
        up = Vec3(*matrix[4:7]).normalized()
        return Camera(eye, eye + ahead * scale, up, fov_y, near * scale, far * scale)

    def _pose(self, time: float, place: Mat4, animation: str | None) -> list[Mat4]:
        """Each node's matrix to the world."""
        if __debug__:
            checks.number("time", time, -1e12, 1e12)
            checks.kind("place", place, Mat4)
            if animation is not None:
                _require_known("animation", animation, self.animations)
        length = self.duration if animation is None else self.animations[animation]
        if self._loops and length:
            time %= length
        moved = {channel.target: channel.at(time) for channel in self._channels[animation]}
        matrices: list[Mat4] = []
        for number, (parent, _, local) in enumerate(self._nodes):
            if len(local) == 3:
                offset, turn, scale = (moved.get((number, n), local[n]) for n in range(3))
                local = Mat4.trs(offset, Quat(*turn).normalized(), scale)
            matrices.append((place if parent < 0 else matrices[parent]) @ local)
        return matrices


def _require_known(kind: str, name: object, known: dict[str, Any]) -> None:
    if not known:
        raise ArgumentError(f"the model has no {kind}s")
    if not isinstance(name, str) or name not in known:
        listed = ", ".join(map(repr, list(known)[:12])) + ", ..." * (len(known) > 12)
        hint = suggestion(name, known)
        raise ArgumentError(f"the model has no {kind} {brief(name)}{hint}: it has {listed}")


def _read(file: Path, bits: int, texture_size: int | None) -> tuple[Any, ...]:
    from microcosm64.formats.models.reader import read_model

    return read_model(file, bits, texture_size)
