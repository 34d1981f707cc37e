"""Scenes that each try one thing which drivers do in different ways.

A tolerance leaves room for what OpenGL does: 8 bits in a filter's weights, 4 bits of a vertex's
place within its pixel, and either way of rounding to a byte or to a half float.
"""

from array import array
from collections.abc import Callable, Sequence
from math import cos, inf, nan, sin, tau
from typing import Any

import numpy as np

import microcosm64 as mc
from microcosm64.gl.state import Blend
from microcosm64.gl.target import ColorFormat
from microcosm64.gl.texture import Wrap
from microcosm64.tools.doctor.trial import Picture, Trial, channels, pixel_centres, texels

SIDE = 64
X, Y = pixel_centres(SIDE)
U, V = X / SIDE, Y / SIDE
BYTE = 1 / 255
LARGEST_HALF = 65504


def raster(trial: Trial) -> None:
    """Where pixels are, which way is up, and that triangles which meet share no pixel."""
    places = _shade("vec4(gl_FragCoord.xy / 64.0, uv)")
    trial.compare("gl_FragCoord and uv", places, channels(U, V, U, V), 0.001)
    slopes = _shade("64.0 * vec4(dFdx(uv), dFdy(uv))")
    trial.compare("derivatives", slopes, (1, 0, 0, 1), 0.002)

    target = mc.Target((SIDE, SIDE))
    _pass("vec4(uv, 0.0, 1.0)").draw(target)
    read = np.reshape(target.read(), (SIDE, SIDE, 4)) / 255
    trial.compare("rows read from the top", read[::-1], channels(U, V, 0, 1), 1.1 * BYTE)

    # The hub is at a pixel's centre, and eight of the spokes run through rows of centres.
    hub = (1 / SIDE, 1 / SIDE, 0, 1)
    rim = [
        (hub[0] + 3 * cos(tau * n / 24), hub[1] + 3 * sin(tau * n / 24), 0, 1) for n in range(24)
    ]
    target = mc.Target((SIDE, SIDE), "rgba16f")
    fan = [corner for n in range(24) for corner in (hub, rim[n - 1], rim[n])]
    _triangles(target, fan, "vec4(0.25)", mc.DrawState(blend="add"))
    trial.compare("a fan covers each pixel once", texels(target)[..., :3], 0.25, 0)


def depth(trial: Trial) -> None:
    """The range of depth, its test, culling, clipping and perspective."""
    target = mc.Target((SIDE, SIDE), "rgba32f", depth=True)
    solid = mc.DrawState(depth_test=True, depth_write=True, cull="back")
    _triangles(target, _cover(lambda x: (x, 1)), "vec4(1, 0, 0, 1)", solid)
    _triangles(target, _cover(lambda x: (0, 1)), "vec4(0, 1, 0, 1)", solid)
    _triangles(target, _cover(lambda x: (-0.9, 1))[::-1], "vec4(0, 0, 1, 1)", solid)
    nearest = channels(U < 0.5, U > 0.5, 0, 1)
    trial.compare("the nearest front face", texels(target), nearest, 0)
    stored = np.reshape(target.depth.read(), (SIDE, SIDE, 1))
    trial.compare("stored depth", stored, np.minimum(U, 0.5), 0.001)

    target.clear()
    _triangles(target, _cover(lambda x: (2 * x, 1)), "vec4(1)", solid)
    trial.compare("near and far clipping", texels(target)[..., :3], abs(U - 0.5) < 0.25, 0)

    target.clear()
    _triangles(target, _cover(lambda x: (1, 1)), "vec4(1)", solid)
    trial.compare("a sky on the far plane", texels(target), 1, 0)

    # It is 1 / w that is linear over the screen.
    _triangles(target, _cover(lambda x: (0, 4 / (5 + 3 * x))), "vec4(w / 2.0)", mc.DrawState())
    trial.compare("perspective", texels(target)[..., :3], 1 / (1 + 3 * U), 0.003)


def blending(trial: Trial) -> None:
    """Each mode, one to a row, in each format. Films add their samples up in `rgba32f`."""
    old, new, alpha = np.array([0.2, 0.4, 0.6]), np.array([0.5, 0.25, 0.125]), 0.25
    covered = alpha + 0.8 * (1 - alpha)
    modes: dict[Blend, Sequence[float]] = {
        "alpha": (*(new * alpha + old * (1 - alpha)), covered),
        "premultiplied": (*(new + old * (1 - alpha)), covered),
        "add": (*(new + old), 0.8),
        "multiply": (*(new * old), 0.8),
    }
    tolerances: dict[ColorFormat, float] = {"rgba8": 2 * BYTE, "rgba16f": 0.002, "rgba32f": 1e-6}
    paint = _pass("ink", "uniform vec4 ink;")
    for format, tolerance in tolerances.items():
        target, rows = mc.Target((len(modes), 1), format), []
        for mode in modes:
            target.clear((*old.tolist(), 0.8))
            paint.draw(target, mc.DrawState(blend=mode), ink=(*new.tolist(), alpha))
            rows.append(texels(target)[0])
        trial.compare(format, np.array(rows), [[each] for each in modes.values()], tolerance)


def half_floats(trial: Trial) -> None:
    """What `rgba16f` keeps of the scene's light, and that a shader can tell what is not finite."""
    values = array("f", [1 + 2**-10, -2.5, 2**-13, 60000, *[1e6] * 4, *[nan] * 4, *[inf] * 4])
    source, target = mc.Texture((4, 1), "rgba32f", values), mc.Target((4, 1), "rgba16f")
    fetch = "texelFetch(source, ivec2(gl_FragCoord.x / stretch, 0), 0)"
    declared = "#include <color.glsl>\nuniform sampler2D source; uniform float stretch;"
    _pass(fetch, declared).draw(target, source=source, stretch=1.0)
    kept, overflowed = texels(target)[0, :2]
    trial.expect("values that fit", kept, values[:4], 0)
    trial.expect("an overflow, at least", min(overflowed[0], LARGEST_HALF), LARGEST_HALF, 0)
    trial.notes.append(f"an overflow is stored as {overflowed[0]:g}")
    finite = _shade(f"vec4(is_finite({fetch}.rgb))", declared, source=source, stretch=SIDE / 4)
    trial.compare("is_finite of NaN and infinity", finite[..., :3], U < 0.5, 0)


def textures(trial: Trial) -> None:
    """Filtering, the three wraps, sRGB and volumes."""
    ramp = mc.Texture((2, 1), "r8", bytes([0, 255]))
    lookup = "texture(source, vec2(4.0 * uv.x - 2.0, 0.5)).rrrr", "uniform sampler2D source;"
    place = 2 * (4 * U - 2) - 0.5  # in texels, from the centre of the first
    # The texels run 0 1 1 1 when clamped, 0 1 0 1 when repeated, and 0 1 1 0 when mirrored.
    wraps: dict[Wrap, Picture] = {
        "clamp": np.clip(place, 0, 1),
        "repeat": np.interp(place, [0, 1], [0, 1], period=2),
        "mirror": np.interp(place, [0, 1, 2, 3], [0, 1, 1, 0], period=4),
    }
    for wrap, wanted in wraps.items():
        found = _shade(*lookup, source=(ramp, mc.Sampler(wrap=wrap)))
        trial.compare(wrap, found[..., :3], wanted, 2 * BYTE)

    encoded = np.array([32, 128, 224, 128])
    texel = mc.Texture((1, 1), "srgba8", bytes(encoded.tolist()))
    decoded = _shade("texture(source, uv)", lookup[1], source=texel)
    linear = ((encoded[:3] / 255 + 0.055) / 1.055) ** 2.4
    trial.compare("sRGB", decoded, (*linear, encoded[3] / 255), 1.5 * BYTE)

    corners = [255 * (n >> bit & 1) for n in range(8) for bit in range(4)]
    volume = mc.Texture((2, 2, 2), "rgba8", bytes(corners))
    inside = "texture(source, 0.25 + 0.5 * vec3(uv, 1.0 - uv.x))"
    found = _shade(inside, "uniform sampler3D source;", source=volume)
    trial.compare("a volume", found, channels(U, V, 1 - U, 0), 3 * BYTE)


def mipmaps(trial: Trial) -> None:
    """That each level is the mean of the one before, and which level a derivative picks."""
    # Red's stripes are one texel wide, and so gone at level 1. Green's go at 2, and blue's at 3.
    source = mc.Target((SIDE, SIDE), "rgba16f", filter="mipmap")
    _pass("vec4(ivec4(gl_FragCoord.x) >> ivec4(0, 1, 2, 3) & 1)").draw(source)
    source.color.update_mipmaps()
    declared, repeating = "uniform sampler2D source;", mc.Sampler(filter="mipmap", wrap="repeat")
    level_2 = channels(0.5, 0.5, X // 1 % 2, X // 2 % 2)
    for what, lookup, tolerance in (
        ("level 2, by number", "textureLod(source, 4.0 * uv, 2.0)", 2 * BYTE),
        ("level 2, by derivative", "texture(source, 4.0 * uv)", 0.1),  # which may be approximate
    ):
        trial.compare(
            what, _shade(lookup, declared, source=(source, repeating)), level_2, tolerance
        )


def uniforms(trial: Trial) -> None:
    """A block's padding, and arrays, of which a driver may drop the unused end."""
    block = mc.UniformBlock("Padded", "float a; vec3 b; float c; float d[3]; mat3 e; ivec2 f;")
    block.update(a=1, b=(2, 3, 4), c=5, d=(6, 7, 8), e=tuple(range(9, 18)), f=(18, 19))
    fields = "vec4[](vec4(a, b), vec4(c, d[0], d[1], d[2]), vec4(e[1], f.y))"
    target = mc.Target((3, 1), "rgba32f")
    _pass(f"{fields}[int(gl_FragCoord.x)]", blocks=[block]).draw(target)
    trial.expect("std140", texels(target).ravel(), (*range(1, 9), 12, 13, 14, 19), 0)

    declared = "uniform float row[8]; uniform mat2 turn; uniform uint bits; uniform bool flag;"
    given = {"row": [1.0, 2, 3, 4, 5, 6, 7, 8], "turn": (1, 2, 3, 4), "bits": 7 << 29, "flag": True}
    found = _shade("vec4(row[2], turn[1].x, bits >> 29, flag)", declared, **given)
    trial.expect("plain uniforms", found[0, 0], (3, 3, 7, 1), 0)


def instancing(trial: Trial) -> None:
    """Each copy's matrix and colour, a range of copies, and a mesh made from `gl_VertexID`."""
    vertex = """#include <mesh.glsl>
        flat out vec4 tint;
        void main() {
            tint = instance_color;
            gl_Position = instance_model * vec4(grid_uv(), 0.0, 1.0);
        }"""
    fragment = "flat in vec4 tint; out vec4 color; void main() { color = tint; }"
    program, tiles = mc.Program(mc.Glsl(vertex), mc.Glsl(fragment)), mc.GpuMesh.grid(3, 2)
    instances = array("f")
    for y, x in np.ndindex(4, 4):
        instances.extend((*mc.Mat4.trs((x / 2 - 1, y / 2 - 1, 0), scale=0.5), x / 4, y / 4, 0.5, 1))
    tiles.set_instances(instances)
    target = mc.Target((SIDE, SIDE), "rgba32f")
    target.bind()
    tiles.draw(program, mc.DrawState(), range(3, 14))
    column, row = X // 16, Y // 16
    wanted = channels(column / 4, row / 4, 0.5, 1) * np.isin(4 * row + column, range(3, 14))
    trial.compare("copies 3 to 13 of 16", texels(target), wanted, 1e-6)


def noise(trial: Trial) -> None:
    """Integers that wrap at 32 bits, and negative ones: the GPU's noise must be Python's."""
    library, x, y = "#include <noise.glsl>", X - SIDE / 2, Y - SIDE / 2
    hashes = _shade("vec4(hash_float(int(gl_FragCoord.x) - 32, int(gl_FragCoord.y) - 32))", library)
    wanted = np.vectorize(mc.hash_float)(np.floor(x), np.floor(y))
    trial.compare("hashes", hashes[..., :3], wanted, 1e-6)
    smooth = _shade("vec4(value_noise(vec3(gl_FragCoord.xy - 32.0, -3.0) / 8.0, 5))", library)
    wanted = np.vectorize(mc.noise3)(x / 8, y / 8, -3 / 8, 5)
    trial.compare("value noise", smooth[..., :3] / 2 + 0.5, wanted / 2 + 0.5, 1e-4)


def compute(trial: Trial) -> None:
    """A compute program fills a storage block, and a draw reads it."""
    block = mc.StorageBlock("Sums", f"uint total; float ramp[{SIDE}];")
    code = """layout(local_size_x = 8) in;
        void main() {
            uint n = gl_GlobalInvocationID.x;
            atomicAdd(total, n);
            ramp[n] = (float(n) + 0.5) / 64.0;
        }"""
    mc.ComputeProgram(mc.Glsl(code), blocks=[block]).dispatch(SIDE // 8)
    trial.expect("an atomic sum", block["total"][0], sum(range(SIDE)), 0)
    target = mc.Target((SIDE, SIDE), "rgba32f")
    _pass("vec4(ramp[int(gl_FragCoord.x)])", blocks=[block]).draw(target)
    trial.compare("what a draw reads", texels(target)[..., :3], U, 1e-6)


def _pass(color: str, declarations: str = "", **options: Any) -> mc.Program:
    code = f"{declarations}\nin vec2 uv; out vec4 color; void main() {{ color = {color}; }}"
    return mc.Program(mc.Glsl(code), **options)


def _shade(color: str, declarations: str = "", **uniforms: Any) -> Picture:
    """A GLSL expression's value at each pixel."""
    target = mc.Target((SIDE, SIDE), "rgba32f")
    _pass(color, declarations).draw(target, **uniforms)
    return texels(target)


def _triangles(
    target: mc.Target, corners: Sequence[Sequence[float]], color: str, state: mc.DrawState
) -> None:
    """The corners are in clip space, and the GLSL of `color` may read their `w`."""
    vertex = f"""uniform vec4 corners[{len(corners)}];
        out float w;
        void main() {{ gl_Position = corners[gl_VertexID]; w = gl_Position.w; }}"""
    fragment = f"in float w; out vec4 color; void main() {{ color = {color}; }}"
    program = mc.Program(mc.Glsl(vertex), mc.Glsl(fragment))
    target.bind()
    mc.GpuMesh.procedural(len(corners)).draw(program, state, corners=corners)


def _cover(z_and_w: Callable[[float], tuple[float, float]]) -> list[tuple[float, ...]]:
    """Two front faces that fill the screen, with a z and a w for each x, which is -1 or 1."""
    corners = (-1, -1), (1, -1), (-1, 1), (-1, 1), (1, -1), (1, 1)
    return [(x * w, y * w, z * w, w) for x, y in corners for z, w in [z_and_w(x)]]
