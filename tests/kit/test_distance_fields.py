"""Distance functions as props and as meshes, their library, tiled noise, and baked maps."""

import math

import numpy as np
import pytest
from meshes import assert_is_closed, parts, volume
from pytest import approx

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.tools.packer.rehearsal import rehearse

from lit import DOWN, WHITE, floor, matte, stage
from support import assert_glslang_takes, linked_shaders

TURNED = mc.Mat4.trs((0.5, 1, 0), mc.Quat.euler(0.5, 0.3, 0.8), (2.5, 1.2, -1.8))
WORLD = [mc.Sun((-1, 1, 0), WHITE)], (0.1, 0.1, 0.1)
RING = "torus_distance(p, 0.7, 0.25)"


@pytest.fixture
def light():
    with stage() as light:
        yield light


@pytest.fixture
def field(write):
    def make(expression, half_size=1, more=""):
        code = f"""#include <shapes.glsl>
        {more}
        float shape_distance(vec3 p) {{ return {expression}; }}"""
        return mc.DistanceField(write("shape.glsl", code), half_size)

    return make


def evaluated(expression, points, include="shapes"):
    """A vec3 for each point `p`."""
    code = f"""#include <{include}.glsl>
    uniform sampler2D points; out vec4 color;
    void main() {{
        vec3 p = texelFetch(points, ivec2(gl_FragCoord.xy), 0).xyz;
        color = vec4(vec3({expression}), 1.0);
    }}"""
    size = 500, -(-len(points) // 500)
    texels = np.zeros((size[0] * size[1], 4), "f")
    texels[: len(points), :3] = points
    target = mc.Target(size, "rgba32f")
    mc.Program(mc.Glsl(code)).draw(target, points=mc.Texture(size, "rgba32f", texels.ravel()))
    return np.reshape(target.color.read(), (-1, 4))[: len(points), :3].astype(float)


@pytest.mark.slow
def test_a_marched_prop_is_lit_and_shadowed_as_its_mesh_is(light, field, tmp_path):
    world, ground = mc.World(*WORLD), floor(y=-0.5)
    stripes = mc.Texture((2, 1), "rgba8", bytes([255] * 4 + [60] * 4), wrap="repeat")
    paint = matte(color_map=stripes, triplanar=True)
    shapes = field(RING), mc.GpuMesh(mc.mesh.torus(0.7, 0.25))
    within = mc.Camera(TURNED.point((0, 0.8, 0.2)), TURNED.point((0.6, 0, 0)), fov_y=1.5)
    with linked_shaders() as shaders:
        for camera in DOWN, within:
            bare = light(world, [ground], camera)
            ours, theirs = (
                light(world, [ground, mc.Prop(s, paint, TURNED)], camera) for s in shapes
            )
            assert abs(ours - theirs)[..., 0].sum() < 0.06 * abs(bare - theirs)[..., 0].sum()
    assert_glslang_takes(shaders, tmp_path)


@pytest.mark.slow
def test_a_marched_prop_that_turns_has_its_own_surfaces_motion(light, field):
    world, paint, moved = mc.World(), matte(), []
    for shape in field(RING), mc.GpuMesh(mc.mesh.torus(0.7, 0.25)):
        light(world, [mc.Prop(shape, paint, TURNED)])
        props = [mc.Prop(shape, paint, mc.Mat4.rotation((0, 0, 1), 0.1) @ TURNED)]
        moved.append(light(world, props, texture="motion", time=1 / 60)[..., :2])
    assert abs(moved[0] - moved[1]).sum() < 0.05 * abs(moved[1]).sum()


def test_the_box_cuts_a_shape_off_and_a_surface_sees_the_point_that_was_hit(light, field, tmp_path):
    paint = """#include <surface.glsl>
    void surface(inout Surface s) { s.emission = s.local_position + 5.0; }"""
    slab = field("p.y - 0.25", (2, 1, 3), paint)
    seen = light(mc.World(), [mc.Prop(slab, matte((0, 0, 0), surface=tmp_path / "shape.glsl"))])
    hits = seen[seen[..., 1] > 1][:, :3] - 5
    assert hits[:, 1] == approx(0.25, abs=0.01)
    assert abs(hits).max(axis=0) == approx([2, 0.25, 3], abs=0.13)
    assert_is_closed(solid := slab.to_mesh(0.11))
    assert volume(solid) == approx(4 * 1.25 * 6, rel=0.01)


def test_a_meshed_field_is_closed_and_lies_on_its_surface(light, field):
    ball = field("length(p) - radius", more="uniform float radius;").to_mesh(0.07, radius=0.8)
    positions, normals, _ = parts(ball)
    assert_is_closed(ball)
    assert positions == approx(0.8 * normals, abs=0.01)
    assert np.linalg.norm(positions, axis=1) == approx(0.8, abs=1e-4)
    assert volume(ball) == approx(4 / 3 * math.pi * 0.8**3, rel=0.01)


def test_what_cannot_be_marched_or_meshed_is_refused(light, field):
    with pytest.raises(mc.ArgumentError, match="has no inside"):
        field("1.0").to_mesh(0.5)
    with pytest.raises(mc.ArgumentError, match="a larger cell"):
        field(RING).to_mesh(0.001)
    with pytest.raises(mc.ArgumentError, match="no other shader"):
        light(mc.World(), [mc.Prop(field(RING), mc.Material(vertex="own.vert"))])


BALL = 4 / 3 * math.pi
# The distance, the volume inside it, and whether it is exact outside.
SHAPES = [
    ("plane_distance(p, vec3(0.0, 1.0, 0.0), -0.5)", 2, False),
    ("rounded_box_distance(p, vec3(0.8), 0.3)", 1 + 1.8 + 0.27 * math.pi + BALL * 0.027, True),
    ("box_frame_distance(p, vec3(0.8), 0.3)", 12 * 0.09 + 8 * 0.027, True),
    ("ellipsoid_distance(p, vec3(0.9, 0.4, 0.6))", BALL * 0.216, False),
    ("cone_distance(p, 0.8, 0.2, 1.5)", math.pi / 2 * 0.84, True),
    ("round_cone_distance(p, vec3(0.0, -0.3, 0.0), vec3(0.0, 0.6, 0.0), 0.6, 0.3)", 1.173, True),
    ("round_cone_distance(p, vec3(0.0), vec3(0.1), 0.8, 0.2)", BALL * 0.512, True),
    ("arc_distance(p, 0.6, 0.3, 2.0)", math.pi * 0.09 * 2.4 + BALL * 0.027, True),
    ("octahedron_distance(p, 0.9)", 4 / 3 * 0.729, False),
    ("gyroid_distance(p, 2.0, 0.2)", 8 * 0.352, False),
    ("extruded_distance(polygon_distance(p.xy, 6.0, 0.7), p.z, 1.0)", 12**0.5 * 0.49, True),
    ("shell_distance(length(p) - 0.7, 0.2)", BALL * (0.512 - 0.216), True),
    ("smooth_intersection(length(p) - 0.9, p.y, 0.05)", BALL * 0.729 / 2, False),
    ("smooth_subtraction(length(p) - 0.9, length(p) - 0.5, 0.1)", BALL * 0.604, False),
    ("chamfer_union(p.x, p.y, 0.8)", 6.64, False),
    ("length(repeat_grid(p, vec3(0.5, 0.0, 1.0))) - 0.24", 8 * BALL * 0.24**3, False),
    ("length(repeat_grid(p, vec3(0.6), vec3(2.0, 3.0, 1.0))) - 0.28", 6 * BALL * 0.28**3, True),
    ("repeat_mirrored(p, vec3(1.0)).x - 0.25", 6, False),
    ("length(vec3(repeat_around(p.xz, 5.0) - vec2(0.6, 0.0), p.y)) - 0.3", 5 * BALL * 0.027, True),
    ("length(elongate(p, vec3(0.4, 0.0, 0.0))) - 0.5", BALL / 8 + 0.2 * math.pi, True),
    ("box_distance(twist(p, 2.0), vec3(0.6, 0.9, 0.3)) / (1.0 + 2.0 * 1.5)", 1.296, False),
]


@pytest.mark.parametrize(("distance", "inside", "is_exact"), SHAPES)
def test_each_distance_has_its_volume_and_is_safe_to_march(light, distance, inside, is_exact):
    random = np.random.default_rng(1)
    points = random.uniform(-1, 1, (60_000, 3))
    nudged = points + random.normal(0, 0.02, points.shape)
    here, there = np.split(evaluated(distance, np.r_[points, nudged])[:, 0], 2)
    assert 8 * (here < 0).mean() == approx(inside, rel=0.04)
    assert (abs(here - there) <= np.linalg.norm(points - nudged, axis=1) * 1.001 + 1e-5).all()
    if is_exact:
        # Only a true distance has a slope of 1 everywhere, bar the creases between nearest points.
        steps = [points[here > 0][:500] + 1e-3 * axis for axis in np.eye(4, 3)]
        *ahead, start = np.split(evaluated(distance, np.vstack(steps))[:, 0], 4)
        assert (abs(np.linalg.norm(ahead - start, axis=0) / 1e-3 - 1) < 0.01).mean() > 0.98


def test_a_unions_share_is_how_much_each_side_moves_it(light):
    slope = "(smooth_union(p.x, p.y + 0.01, 0.5) - smooth_union(p.x, p.y - 0.01, 0.5)) / 0.02"
    points = np.random.default_rng(0).uniform(-1, 1, (500, 3))
    found = evaluated(f"union_share(p.x, p.y, 0.5), {slope}, 0.0", points)
    assert found[:, 0] == approx(found[:, 1], abs=0.005)


@pytest.mark.parametrize("axes", ["xy", "xyz"])
@pytest.mark.parametrize(
    "noise", ["gradient_noise", "gradient_fbm", "cellular_noise", "curl_noise"]
)
def test_noise_tiles_along_the_axes_that_have_a_period(light, noise, axes):
    points = np.random.default_rng(2).uniform(-9, 9, (2000, 3))
    octaves, pad = "3, " * (noise == "gradient_fbm"), ", 0.0" * (noise + axes == "curl_noisexy")
    call = f"{noise}(p.{axes}, ivec3(3, 0, 5).{axes}, {octaves}7){pad}"
    moves = (0, 0, 0), (-6, 0, 5), (0, 3, 0), (1, 0, 0), (1e-3, 1e-3, 1e-3)
    values = evaluated(call, np.vstack([points + move for move in moves]), "tiled_noise")
    here, tiled, endless, within, near = np.split(values[:, :2], 5)
    assert tiled == approx(here, abs=1e-3)
    assert near == approx(here, abs=0.04)
    assert min(abs(endless - here).mean(), abs(within - here).mean()) > 0.1
    if "gradient" in noise:
        assert 0.4 < abs(here).max() <= 1
        assert abs(here.mean()) < 0.03
    if "cell" in noise:
        assert (here[:, 0] <= here[:, 1]).all()


def test_curl_noise_neither_gathers_nor_thins_out(light, tmp_path):
    points = np.random.default_rng(3).uniform(-9, 9, (500, 3))
    steps = np.vstack([points + 0.005 * side * axis for side in (1, -1) for axis in np.eye(3)])
    with linked_shaders() as shaders:
        for call in "curl_noise(p, ivec3(0), 1)", "curl_noise(p.xy, ivec2(0), 1), 0.0":
            ahead, behind = evaluated(call, steps, "tiled_noise").reshape(2, 3, -1, 3)
            rates = np.einsum("aia->ia", ahead - behind) / 0.01
            assert abs(rates.sum(axis=1)).max() < 0.02 < 0.5 < abs(rates).mean()
        evaluated("0.0", points)
    assert_glslang_takes(shaders, tmp_path)


def test_baked_maps_look_as_the_function_does(light, write, tmp_path):
    code = """#include <surface.glsl>
    uniform float height;
    void surface(inout Surface s) {
        vec2 wave = sin(s.uv * 6.2831853);
        s.color = vec3(0.5 + 0.4 * wave, 0.02);
        s.roughness = 0.6 + 0.2 * wave.x;
        s.bump = height * (wave.x + 0.5 * wave.y);
    }"""
    file, world = write("waves.glsl", code), mc.World([mc.Sun((-1, 1, 0.5), WHITE)])
    with linked_shaders() as shaders:
        maps = mc.bake_maps(file, 64, height=0.05)
    assert_glslang_takes(shaders, tmp_path)
    baked = mc.Material(WHITE, roughness=1, **maps)
    live = mc.Material(surface=file, uniforms={"height": 0.05 * 8})
    ours, theirs = (light(world, [floor(each, size=8)])[..., :3] for each in (baked, live))
    assert abs(ours - theirs).mean() < 0.02 * theirs.mean()


UNSEEN = """import microcosm64 as mc
field, world = mc.DistanceField("ball.glsl"), mc.World([mc.Sun((0, 1, 0), (1, 1, 1))])
props = [mc.Prop(mesh, mc.Material()) for mesh in (mc.GpuMesh(mc.mesh.box(0.1)), field)]
class Scene(mc.Scene):
    def load(self):
        {}
    def draw(self, frame):
        frame.look(mc.Camera())
        world.draw(frame, props[: 1 + ({})])
show = mc.Show(Scene(), duration=1)
"""


@pytest.mark.slow
def test_a_field_that_the_packer_never_sees_drawn_has_its_programs_unless_it_is_meshed(write):
    def marching(load, is_drawn):
        programs = rehearse(tools.Source(write("a.py", UNSEEN.format(load, is_drawn)))).programs
        return {each.glsl for each in programs if "distance_march" in str(each.entries)}

    write("ball.glsl", "float shape_distance(vec3 p) { return length(p) - 0.5; }")
    assert set() < marching("pass", "True") <= marching("pass", "frame.time == 0.0123")
    assert not marching("field.to_mesh(0.2)", "False")
