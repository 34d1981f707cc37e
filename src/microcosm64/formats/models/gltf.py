"""glTF 2.0, as .gltf or .glb: one scene's nodes, with their meshes, cameras and animations."""

import numpy as np

from microcosm64.formats.models import gltf_schema as schema
from microcosm64.formats.models.description import (
    MAX_KEYFRAMES,
    MAX_PROPS,
    MAX_TRIANGLES,
    Camera,
    Channel,
    Description,
    Floats,
    ModelError,
    Node,
    Primitive,
    require_at_most,
    world_matrices,
)
from microcosm64.formats.models.folder import Folder, text_of
from microcosm64.formats.models.gltf_buffers import Buffers, split_container
from microcosm64.formats.models.gltf_materials import PlacedMaterial, read_material
from microcosm64.formats.models.gltf_meshes import PrimitiveReader, triangle_count
from microcosm64.formats.models.gltf_schema import item, validated

EXTENSIONS = {
    "EXT_texture_webp",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    *(f"KHR_materials_{name}" for name in schema.MaterialExtensions.__annotations__),
}
_PARTS = "translation", "rotation", "scale"


def read_gltf(folder: Folder) -> Description:
    data, binary = split_container(folder.read_model())
    text = text_of(data)
    preamble = validated(schema.Preamble, text)
    if not preamble.asset.version.startswith("2."):
        raise ModelError(f"it is glTF {preamble.asset.version[:10]}: export it as glTF 2.0")
    if lacking := sorted({*preamble.extensions_required} - EXTENSIONS):
        names = ", ".join(lacking)
        raise ModelError(f"it requires {names}, which is not supported: export it without")
    for name in sorted({*preamble.extensions_used} - EXTENSIONS):
        folder.leave_out(name)
    gltf = validated(schema.Gltf, text)
    return _Scene(gltf, Buffers(gltf, binary, folder), folder).read()


class _Scene:
    def __init__(self, gltf: schema.Gltf, buffers: Buffers, folder: Folder) -> None:
        self._gltf, self._buffers, self._folder = gltf, buffers, folder
        self._result = Description([], [], [])
        self._numbers: dict[int, int] = {}
        """Each node's place in the result, by its place in the file."""
        self._materials: dict[int | None, tuple[int, PlacedMaterial]] = {}
        self._meshes: dict[object, int] = {}
        self._skins: dict[int, Floats] = {}
        self._worlds: list[Floats] = []
        self._joints: set[int] = set()
        self._triangles = self._primitives = self._keyframes = 0

    def read(self) -> Description:
        self._add_nodes()
        self._worlds = world_matrices(self._result.nodes)
        for index, number in self._numbers.items():
            node = self._gltf.nodes[index]
            if node.mesh is not None:
                self._add_mesh(node, node.mesh, number)
            if node.camera is not None:
                self._add_camera(item(self._gltf.cameras, node.camera, "cameras"), node, number)
        for index, animation in enumerate(self._gltf.animations):
            found = (self._channel(each, animation) for each in animation.channels)
            if channels := [each for each in found if each]:
                self._result.animations.append((animation.name or str(index), channels))
        return self._result

    def _add_nodes(self) -> None:
        gltf = self._gltf
        if len(gltf.scenes) > 1:
            self._folder.leave_out(f"every scene but scenes[{gltf.scene}]")
        children = {child for node in gltf.nodes for child in node.children}
        roots = [index for index in range(len(gltf.nodes)) if index not in children]
        if gltf.scenes:
            roots = item(gltf.scenes, gltf.scene, "scenes").nodes
        waiting = [(root, -1) for root in reversed(roots)]
        while waiting:
            index, parent = waiting.pop()
            node = item(gltf.nodes, index, "nodes")
            if index in self._numbers:
                raise ModelError(f"nodes[{index}] has two parents, or is its own ancestor")
            self._numbers[index] = number = len(self._numbers)
            self._result.nodes.append(Node(node.name or str(index), parent, _matrix(node)))
            waiting += ((child, number) for child in reversed(node.children))

    def _add_mesh(self, node: schema.Node, index: int, number: int) -> None:
        mesh, nodes = item(self._gltf.meshes, index, "meshes"), self._result.nodes
        key = index, node.skin, *node.weights
        if key not in self._meshes:
            joints = None if node.skin is None else self._skin(node.skin)
            scale = abs(np.linalg.det(self._worlds[number][:3, :3])) ** (1 / 3) or 1.0
            weights = node.weights or mesh.weights
            self._meshes[key] = len(self._result.meshes)
            self._result.meshes.append(self._mesh(index, weights, joints, scale))
        if node.skin is None:
            nodes[number] = nodes[number]._replace(mesh=self._meshes[key])
        else:  # its joints alone place it
            nodes.append(Node(f"{nodes[number].name} skin", mesh=self._meshes[key]))

    def _mesh(
        self, index: int, weights: list[float], joints: Floats | None, scale: float
    ) -> list[Primitive]:
        sources = self._gltf.meshes[index].primitives
        counts = [triangle_count(source, self._buffers) for source in sources]
        self._triangles += sum(counts)
        self._primitives += len(counts)
        require_at_most(self._triangles, MAX_TRIANGLES, "triangles")
        require_at_most(self._primitives, MAX_PROPS, "primitives")
        primitives = []
        for source, count in zip(sources, counts, strict=True):
            if not count:
                self._folder.leave_out("points and lines")
                continue
            if source.material not in self._materials:
                placed = read_material(
                    source.material, self._gltf, self._buffers, self._folder, scale
                )
                self._materials[source.material] = len(self._materials), placed
                self._result.materials.append(placed.material)
            reader = PrimitiveReader(source, f"meshes[{index}]", self._buffers, self._folder)
            primitives.append(reader.read(*self._materials[source.material], weights, joints))
        return primitives

    def _skin(self, index: int) -> Floats:
        """Its joints' matrices, as the nodes stand with no animation."""
        if index not in self._skins:
            self._folder.leave_out("skinning, so it stands in its rest pose")
            skin = item(self._gltf.skins, index, "skins")
            if not self._numbers.keys() >= {*skin.joints}:
                raise ModelError(f"skins[{index}] has a joint that is not in the scene")
            self._joints.update(skin.joints)
            joints = np.array([self._worlds[self._numbers[joint]] for joint in skin.joints])
            if skin.inverse_bind_matrices is not None:
                inverses = self._buffers.array(skin.inverse_bind_matrices, "MAT4")[: len(joints)]
                if len(inverses) < len(joints):
                    raise ModelError(f"skins[{index}] has fewer inverseBindMatrices than joints")
                joints = joints @ inverses.reshape(-1, 4, 4).transpose(0, 2, 1)
            self._skins[index] = joints
        return self._skins[index]

    def _add_camera(self, camera: schema.Camera, node: schema.Node, number: int) -> None:
        name = node.name or camera.name or str(len(self._result.cameras))
        if not (lens := camera.perspective):
            self._folder.leave_out(f"the orthographic camera {name!r}")
        elif lens.zfar is not None and lens.zfar <= lens.znear:
            raise ModelError(f"the zfar of the camera {name!r} must be past its znear")
        else:
            self._result.cameras.append(Camera(name, number, lens.yfov, lens.znear, lens.zfar))

    def _channel(self, channel: schema.Channel, animation: schema.Animation) -> Channel | None:
        index, path = channel.target.node, channel.target.path
        if index is None or path not in _PARTS:
            self._folder.leave_out(
                f"the animation of {'morph targets' if path == 'weights' else path}"
            )
            return None
        node = item(self._gltf.nodes, index, "nodes")
        if index not in self._numbers or index in self._joints:
            return None
        if node.matrix and node.matrix != np.eye(4).ravel().tolist():
            raise ModelError(f"nodes[{index}] is animated, so it may not have a matrix")
        keys = item(animation.samplers, channel.sampler, "an animation's samplers")
        self._keyframes += (count := self._buffers.count(keys.input))
        require_at_most(self._keyframes, MAX_KEYFRAMES, "keyframes")
        if self._buffers.count(keys.output) != count * (
            3 if keys.interpolation == "CUBICSPLINE" else 1
        ):
            raise ModelError(f"accessors[{keys.output}] does not have a value for each keyframe")
        times = self._buffers.finite(keys.input, "SCALAR")[:, 0]
        values = self._buffers.finite(keys.output, "VEC4" if path == "rotation" else "VEC3")
        if (np.diff(times) < 0).any():
            raise ModelError(f"the times in accessors[{keys.input}] go backwards")
        number, nodes = self._numbers[index], self._result.nodes
        nodes[number] = nodes[number]._replace(trs=(node.translation, node.rotation, node.scale))
        return Channel(number, _PARTS.index(path), keys.interpolation, times, values)


def _matrix(node: schema.Node) -> Floats:
    if node.matrix:
        matrix = np.reshape(node.matrix, (4, 4)).T
        if not np.allclose(matrix[3], (0, 0, 0, 1), atol=1e-4):
            raise ModelError("a node's matrix must end each column with 0, 0, 0 and 1 in turn")
        return matrix
    x, y, z, w = np.divide(node.rotation, np.linalg.norm(node.rotation) or 1)
    cross, matrix = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]]), np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.scale
    matrix[:3, 3] = node.translation
    return matrix
