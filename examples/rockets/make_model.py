"""Writes ride.glb, a tin toy. A modelling program would do the same by File > Export."""

import io
import json
import struct
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

RED, CREAM, TEAL, NAVY, YELLOW = "#d8281e", "#f6ead0", "#12969c", "#14284b", "#f8b818"
TURN_S, CARS = 12, 5
gltf, binary = defaultdict(list), bytearray()


def add(kind, **fields):
    gltf[kind].append(fields)
    return len(gltf[kind]) - 1


def view(data):
    start = len(binary)
    binary.extend(data + bytes(-len(data) % 4))
    return add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data))


def accessor(rows, dtype="<f4"):
    rows = np.asarray(rows, dtype).reshape(len(rows), -1)
    kind = {"type": ["SCALAR", "VEC2", "VEC3", "VEC4"][rows.shape[1] - 1], "count": len(rows)}
    ends = {"min": rows.min(0).tolist(), "max": rows.max(0).tolist()}
    component = {"<f4": 5126, "<u2": 5123}[dtype]
    return add(
        "accessors", bufferView=view(rows.tobytes()), componentType=component, **kind, **ends
    )


def printed_tin(name, ground, *shapes):
    """Each shape is a method of ImageDraw, its points on a 64 x 128 tile, and its colour."""
    tile, png = Image.new("RGB", (64, 128), ground), io.BytesIO()
    for method, points, color in shapes:
        getattr(ImageDraw.Draw(tile), method)(points, color)
    tile.save(png, "PNG", optimize=True)
    image = add("images", bufferView=view(png.getvalue()), mimeType="image/png")
    paint = {"baseColorTexture": {"index": add("textures", source=image)}, "metallicFactor": 0}
    varnish = {"KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.1}}
    return add("materials", name=name, pbrMetallicRoughness=paint, extensions=varnish)


def lathe(material, profile, tiles=1, sides=16):
    """`profile` is (radius, height), upwards. A point that is given twice makes a sharp edge."""
    radius, height = np.array(profile, float).T[..., None]
    around = np.linspace(0, 1, sides + 1)
    sin, cos = np.sin(2 * np.pi * around), np.cos(2 * np.pi * around)
    out, up = np.gradient(height, axis=0), -np.gradient(radius, axis=0)
    along = np.cumsum(np.hypot(out, up), 0) - np.hypot(out, up)[0]
    columns = {
        "POSITION": (radius * sin, height, radius * cos),
        "NORMAL": [each / np.hypot(out, up) for each in (out * sin, up, out * cos)],
        "TEXCOORD_0": (tiles * around, 0.99 - 0.98 * along / along.max()),
    }
    arrays = {name: np.dstack(np.broadcast_arrays(*each)) for name, each in columns.items()}
    attributes = {name: accessor(np.vstack(each)) for name, each in arrays.items()}
    cells = np.arange(len(profile) * (sides + 1)).reshape(len(profile), -1)[:-1, :-1]
    corners = cells[..., None] + [0, 1, sides + 2, 0, sides + 2, sides + 1]
    indices = accessor(corners.ravel(), "<u2")
    return add(
        "meshes", primitives=[{"attributes": attributes, "indices": indices, "material": material}]
    )


def turned(axis, angle):
    return [*(np.eye(3)["xyz".index(axis)] * np.sin(angle / 2)), np.cos(angle / 2)]


def swing(node, axis, angles):
    times = accessor(np.linspace(0, TURN_S, len(angles)))
    sampler = {"input": times, "output": accessor([turned(axis, each) for each in angles])}
    channels.append({"sampler": len(samplers), "target": {"node": node, "path": "rotation"}})
    samplers.append(sampler)


gold = {"baseColorFactor": [0.95, 0.66, 0.25, 1], "roughnessFactor": 0.25}
brass = add("materials", name="brass", pbrMetallicRoughness=gold)
hull = printed_tin(
    "hull", CREAM, ("rectangle", (0, 0, 63, 30), RED), ("rectangle", (0, 92, 63, 127), TEAL),
    ("rectangle", (0, 34, 63, 36), NAVY), ("rectangle", (0, 82, 31, 91), NAVY),
    ("ellipse", (14, 48, 50, 70), YELLOW), ("ellipse", (20, 52, 44, 66), NAVY),
)  # fmt: skip
awning = printed_tin("awning", CREAM, ("rectangle", (0, 0, 31, 127), RED))
drum = printed_tin(
    "drum", TEAL, ("rectangle", (0, 88, 63, 127), NAVY), ("rectangle", (0, 80, 63, 87), RED),
    ("polygon", (0, 88, 32, 120, 64, 88), YELLOW), ("polygon", (0, 79, 32, 20, 64, 79), CREAM),
)  # fmt: skip

base = lathe(drum, [(1, 0), (1, 0.22), (1, 0.22), (0.9, 0.26), (0.45, 0.34), (0.12, 0.6)], 16, 48)
mast = lathe(brass, [(0.14, 0.55), (0.15, 0.62), (0.06, 0.72), (0.06, 2.3), (0.1, 2.38), (0, 2.55)])
roof = lathe(
    awning, [(0.95, -0.1), (0.95, 0), (0.95, 0), (0.5, 0.14), (0.2, 0.32), (0.05, 0.5)], 10, 40
)
rod = lathe(brass, [(0.012, -0.85), (0.012, 0)], sides=6)
fin = lathe(brass, [(0, -0.48), (0.3, -0.56), (0.3, -0.56), (0.26, -0.38), (0.1, -0.18)], sides=8)
curve = np.linspace(0, 1, 13)
body = lathe(hull, [(0.17 * np.sin(0.5 + 2.64 * t) ** 0.75, t - 0.45) for t in curve], 3)

channels, samplers, arms = [], [], []
for car in range(CARS):
    scales = (1, 1, 0.05), (0.05, 1, 1)
    fins = [add("nodes", mesh=fin, scale=scale) for scale in scales]
    level = {"translation": [0, -0.95, 0], "rotation": turned("x", -np.pi / 2), "scale": [0.9] * 3}
    rocket = add("nodes", name=f"rocket {car + 1}", mesh=body, children=fins, **level)
    hinge = add("nodes", mesh=rod, translation=[0.9, -0.03, 0], children=[rocket])
    swing(hinge, "z", 0.72 + 0.2 * np.sin(np.linspace(0, 4 * np.pi, 25) + 2.5 * car))
    arms.append(add("nodes", rotation=turned("y", 2 * np.pi * car / CARS), children=[hinge]))
top = add("nodes", name="top", mesh=roof, translation=[0, 1.8, 0], children=arms)
swing(top, "y", np.linspace(0, 2 * np.pi, 5))
add("animations", name="ride", channels=channels, samplers=samplers)
add("scenes", nodes=[add("nodes", mesh=base), add("nodes", mesh=mast), top])
add("buffers", byteLength=len(binary))

head = {"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_clearcoat"]}
text = json.dumps(head | gltf, separators=(",", ":")).encode()
text += b" " * (-len(text) % 4)
chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN")
header = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(binary))
Path(__file__).with_name("ride.glb").write_bytes(header + chunks + binary)
