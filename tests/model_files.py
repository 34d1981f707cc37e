"""Small models for the tests and the fuzzer, made in memory."""

import base64
import io
import json
import struct

import numpy as np
from PIL import Image

SQUARE = [(-4, 0, 4), (4, 0, 4), (4, 0, -4), (-4, 0, -4)]
"""It faces up, and fills the view of `lit.DOWN`."""
SQUARE_UVS = [(0, 1), (1, 1), (1, 0), (0, 0)]
_COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def png(rows):
    Image.fromarray(np.uint8(rows)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


class Gltf(dict):
    def __init__(self):
        super().__init__(asset={"version": "2.0"})
        self.binary = bytearray()

    def add(self, kind, **fields):
        self.setdefault(kind, []).append(fields)
        return len(self[kind]) - 1

    def view(self, data, **more):
        start = len(self.binary)
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **more)

    def accessor(self, rows, kind="f4", **more):
        rows = np.asarray(rows, kind).reshape(len(rows), -1)
        shape = {"componentType": _COMPONENTS[kind], "type": _TYPES[rows.shape[1]]}
        return self.add(
            "accessors", bufferView=self.view(rows.tobytes()), count=len(rows), **shape, **more
        )

    def texture(self, rows, **use):
        """`rows` go from the top. It is not filtered."""
        image = self.add("images", bufferView=self.view(png(rows)))
        sampler = self.add("samplers", magFilter=9728)
        return {"index": self.add("textures", source=image, sampler=sampler), **use}

    def mesh(self, positions=SQUARE, indices=(0, 1, 2, 0, 2, 3), material=None, **attributes):
        attributes = {"POSITION": positions, **attributes}
        primitive = {"attributes": {name: self.accessor(rows) for name, rows in attributes.items()}}
        primitive["indices"] = self.accessor(indices, "u4")
        if material is not None:
            primitive["material"] = self.add("materials", **material)
        return self.add("meshes", primitives=[primitive])

    def square(self, material=None, **attributes):
        """Gives its node."""
        mesh = self.mesh(material=material, TEXCOORD_0=SQUARE_UVS, **attributes)
        return self.add("nodes", mesh=mesh)

    def animate(self, node, path, times, values, interpolation="LINEAR", **more):
        keys = {"input": self.accessor(times), "output": self.accessor(values)}
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        sampler = keys | {"interpolation": interpolation}
        self.add("animations", channels=[channel], samplers=[sampler], **more)

    @property
    def primitive(self):
        return self["meshes"][-1]["primitives"][0]

    def text(self, uri=None):
        uri = (
            uri or "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        )
        return json.dumps(self | {"buffers": [{"uri": uri, "byteLength": len(self.binary)}]})

    def glb(self):
        text = json.dumps(self | {"buffers": [{"byteLength": len(self.binary)}]}).encode()
        chunks = (b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self.binary)
        body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def ply(positions, faces, format="ascii", colors=None):
    lines = ["ply", f"format {format} 1.0", f"element vertex {len(positions)}"]
    lines += [f"property float {name}" for name in "xyz"]
    lines += [f"property uchar {name}" for name in ("red", "green", "blue") if colors]
    lines += [
        f"element face {len(faces)}",
        "property list uchar int vertex_indices",
        "end_header\n",
    ]
    rows = [
        ("3f3B", (*each, *colors[n])) if colors else ("3f", each)
        for n, each in enumerate(positions)
    ]
    rows += [(f"B{len(face)}i", (len(face), *face)) for face in faces]
    if format == "ascii":
        body = "".join(" ".join(map(str, row)) + "\n" for _, row in rows).encode()
    else:
        order = ">" if "big" in format else "<"
        body = b"".join(struct.pack(order + layout, *row) for layout, row in rows)
    return "\n".join(lines).encode() + body


def with_everything():
    gltf = Gltf()
    transform = {"KHR_texture_transform": {"rotation": 1, "scale": [2, 2]}}
    paint = gltf.texture([[[255, 0, 0], [0, 255, 0]]], extensions=transform)
    layers = {
        "KHR_materials_clearcoat": {"clearcoatFactor": 1},
        "KHR_materials_transmission": {"transmissionFactor": 0.5},
        "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 2},
        "KHR_materials_iridescence": {"iridescenceFactor": 1},
    }
    material = {"pbrMetallicRoughness": {"baseColorTexture": paint}, "extensions": layers}
    material |= {"occlusionTexture": {"index": 0}, "normalTexture": paint | {"scale": 2}}
    child = gltf.square(material | {"alphaMode": "MASK"}, COLOR_0=[(1, 1, 0.5, 1)] * 4)
    camera = gltf.add("cameras", perspective={"yfov": 1, "znear": 0.1})
    root = gltf.add("nodes", children=[child], camera=camera, scale=[1, 2, 1])
    gltf.animate(child, "rotation", [0, 1], [(0, 0, 0, 1), (0, 1, 0, 0)])
    gltf.add("scenes", nodes=[root])
    return gltf


def skinned():
    """Its joint stands 3 above where it was bound, and a morph target adds half of 2."""
    gltf = Gltf()
    mesh = gltf.mesh(WEIGHTS_0=[(1, 0, 0, 0)] * 4, NORMAL=[(0, 1, 0)] * 4)
    gltf.primitive["attributes"]["JOINTS_0"] = gltf.accessor([(0, 0, 0, 0)] * 4, "u1")
    gltf.primitive["targets"] = [{"POSITION": gltf.accessor([(0, 2, 0)] * 4)}]
    joint, inverse = gltf.add("nodes", translation=[0, 5, 0]), np.eye(4)
    inverse[3, 1] = -2
    skin = gltf.add("skins", joints=[joint], inverseBindMatrices=gltf.accessor([inverse]))
    gltf.add("nodes", mesh=mesh, skin=skin, translation=[9, 9, 9], weights=[0.5])
    gltf.animate(joint, "translation", [0, 1], [(0, 0, 0), (7, 7, 7)])
    return gltf


_FACES = [(0, 1, 2, 3), (0, 1, 4)]
_TENT = [*SQUARE, (0, 3, 0)]
SAMPLES = {
    "a.glb": with_everything().glb(),
    "a.gltf": skinned().text().encode(),
    "a.obj": (  # it is its own .mtl file too
        b"mtllib a.obj\nnewmtl m\nKd 1 0 0\nNs 9\nd .5\nmap_Ke -s 2 2 x.png\nusemtl m\n"
        b"v 0 0 0 1 0 0\nv 2 0 0\nv 1 1 0\nv 2 2 0\nv 0 2 1\nvt 0 1\nvn 0 0 1\n"
        b"f 2 3 4 5 1\nf -1/1/1 -2/1/1 1//1\n"
    ),
    "text.ply": ply(_TENT, _FACES, colors=[(9, 9, 9)] * 5),
    "binary.ply": ply(_TENT, _FACES, "binary_big_endian"),
    "text.stl": (
        b"solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 2\n"
        b"endloop\nendfacet\nendsolid a\n"
    ),
    "binary.stl": b"solid".ljust(80) + struct.pack("<I12fH", 1, *[0] * 6, 1, 0, 0, 0, 1, 2, 0),
}
