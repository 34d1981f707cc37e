"""Writes planet.glb, which stands for a model that a client would send. It needs trimesh."""

from pathlib import Path

import numpy as np
import trimesh
from PIL import Image, ImageColor
from trimesh.visual.material import PBRMaterial

import microcosm64 as mc

NAVY, TEAL, CREAM, BRAND = map(ImageColor.getrgb, ("#14284b", "#12969c", "#f6ead0", "#ff5a1f"))
random = np.random.default_rng(4)


def waves(x, lowest, octaves):
    """Noise of about -1 to 1, which repeats as x grows by 1."""
    return sum(
        np.sin(2 * np.pi * (lowest * 2**n * x + random.random())) * 0.6**n / 2
        for n in range(octaves)
    )


def ramp(share, *colors):
    stops = np.linspace(0, 1, len(colors))
    return np.dstack([np.interp(share, stops, channel) for channel in np.transpose(colors)])


def lathed(profile, texels, **material):
    mesh = mc.mesh.lathe(profile, 64)
    position, normal, uv = np.split(np.reshape(mesh.vertices, (-1, 8)), (3, 6), axis=1)
    picture = Image.fromarray(np.uint8(texels))
    paint = PBRMaterial(baseColorTexture=picture, metallicFactor=0, **material)
    visual = trimesh.visual.TextureVisuals(uv, paint)
    triangles = np.reshape(mesh.indices, (-1, 3))
    return trimesh.Trimesh(position, triangles, vertex_normals=normal, visual=visual, process=False)


v, u = np.mgrid[0:1:256j, 0:1:384j]
for octave in range(1, 4):  # each shear stirs the bands further
    u += 0.03 / octave * waves(v, 7 * octave, 1)
    v += 0.009 / octave * waves(u, 3 * octave, 2)
bands = ramp(0.5 + 0.6 * waves(v, 3, 4), NAVY, NAVY, TEAL, TEAL, CREAM, BRAND) // 8 * 8
latitudes = np.linspace(-np.pi / 2, np.pi / 2, 33)
globe = lathed(np.c_[np.cos(latitudes), np.sin(latitudes)].round(6), bands, roughnessFactor=0.55)

across = np.linspace(0, 1, 256)[:, None].repeat(4, 1)
density = np.clip(0.7 + 0.7 * waves(across, 3, 5), 0, 1) * np.sin(np.pi * across) ** 0.3
dust = np.dstack([ramp(density, BRAND, CREAM), 255 * density])
rings = lathed([(1.95, 0), (1.3, 0)], dust, roughnessFactor=1, alphaMode="BLEND", doubleSided=True)

scene = trimesh.Scene({"globe": globe, "rings": rings})
scene.export(Path(__file__).with_name("planet.glb"), include_normals=True)
