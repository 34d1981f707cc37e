"""Particles, by the light that they leave in the scene's target."""

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import tools

from lit import DOWN, HALF_WIDTH, SIDE, WHITE, at, floor, floor_points, matte, stage
from support import ROOT, assert_glslang_takes, linked_shaders

PIXEL = 2 * HALF_WIDTH / SIDE
STILL = {"speed": 0, "life": 2, "size": 0.3, "size_jitter": 0, "alpha": 1, "bursts": [0]}


@pytest.fixture
def glow():
    return mc.Material(WHITE, unlit=True, blend="add")


@pytest.fixture
def shine(light, glow):
    """The light of some particles alone. Unless told otherwise, they hang still from time 0."""
    world = mc.World()

    def shine(count=1, emitter=(0, 0, 0), time=1, **options):
        particles = mc.Particles(count, emitter, **STILL | options)
        return light(world, [mc.Prop(particles, glow)], time=time)[..., :3]

    return shine


def centre(picture):
    return np.tensordot(picture[..., 0], floor_points())[::2] / picture[..., 0].sum()


def number_in(picture, size=0.3):
    """The falloff sums to a third of its disc."""
    return picture[..., 0].sum() * PIXEL**2 / (np.pi * size**2 / 3)


@pytest.mark.parametrize("drag", [0, 0.05, 2])
def test_the_path_is_that_of_gravity_and_drag(shine, drag):
    place, velocity = np.zeros(2), np.array([2.0, 0])
    for _ in range(3000):
        velocity += (np.array([0, 2]) - drag * velocity) / 2000
        place += velocity / 2000
    thrown = {"direction": (5, 0, 0), "spread": 0, "speed": 2, "gravity": (0, 0, 2)}
    assert centre(shine(time=1.5, drag=drag, **thrown)) == pytest.approx(place, abs=0.01)


def test_size_colour_and_alpha_follow_their_keys(shine):
    keys = {"color": [(8, 0, 0), (4, 0, 0), (0, 2, 0)], "size": (0.2, 1), "alpha": (0, 1, 1, 0)}
    picture = shine(time=1.5, **keys)
    assert number_in(picture, 0.8) == pytest.approx(2 * 0.75, rel=0.02)
    assert picture[..., 1].sum() == pytest.approx(picture[..., 0].sum() / 2, rel=0.01)


def test_a_sprite_smaller_than_a_pixel_keeps_its_light_wherever_it_falls(shine):
    found = [number_in(shine(1, (x, 0, 0), size=0.02), 0.02) for x in (0, 0.03, 0.06)]
    assert found == pytest.approx([1] * 3, rel=0.06)


def test_bursts_live_for_their_life_and_within_their_span(shine):
    times = [5.0, 1.0, *np.linspace(2, 2.5, 40)]  # more than one draw holds
    found = [number_in(shine(3, time=t, bursts=times, box=(3, 0, 3))) for t in (0.9, 1, 2.9, 4.6)]
    assert found == pytest.approx([0, 3, 123, 0], rel=0.01)
    assert number_in(shine(1, time=2.9, bursts=times, span=(0, 2))) == pytest.approx(1, rel=0.02)
    assert number_in(shine(10, time=0.45, burst_s=1)) == pytest.approx(5, rel=0.02)


def test_a_burst_is_the_same_whatever_else_is_listed(shine):
    alone, among = (shine(9, bursts=times, radius=2) for times in ([0.5], [-7, 0.5, 3]))
    assert np.array_equal(alone, among)
    assert not np.array_equal(alone, shine(9, bursts=[0.6], radius=2))
    assert not np.array_equal(alone, shine(9, bursts=[0.5], radius=2, seed=1))


def test_a_stream_is_steady_and_smooth_even_after_a_day(shine):
    stream = {"bursts": None, "box": (3, 0, 3)}
    found = [number_in(shine(100, time=t, **stream)) for t in (0.001, 86400.001)]
    assert found == pytest.approx([100, 100], rel=0.01)
    step = shine(100, time=86400.021, **stream) - shine(100, time=86400.001, **stream)
    assert number_in(abs(step)) == pytest.approx(2, rel=0.05), "one is born, and one dies"
    found = [number_in(shine(100, time=t, span=(1, 2), **stream)) for t in (0.5, 1.49, 2.5, 4.1)]
    assert found == pytest.approx([0, 25, 50, 0], rel=0.01)


def test_a_parts_notes_burst_by_their_velocity(glow):
    notes = [(0.5, 0.1, 60, 1), (0.8, 0.1, 60, 0.25)]
    song = mc.Song(None, {"hit": mc.Part(mc.instruments.KICK, notes=notes)})
    prop, found = mc.Prop(mc.Particles(8, **STILL | {"bursts": "hit"}), glow), []
    world = mc.World()

    def draw(frame):
        frame.look(DOWN, taa=False)
        world.draw(frame, [prop])
        found.append(number_in(np.reshape(frame.target.color.read(), (SIDE, SIDE, 4))))
        frame._viewport.renderer = None

    list(tools.frames(mc.Show(draw, music=song), size=(SIDE, SIDE), fps=2, frames=3))
    assert found == pytest.approx([0, 8, 10], rel=0.02)


def test_a_mesh_emits_by_area_and_along_its_normals(shine):
    mesh = mc.Mesh()
    for corners in [(-3, 0), (-2, 0), (-3, 1)], [(1, 0), (4, 0), (1, 1)]:
        mesh.indices.extend(mesh.push_vertex((x, 0, z), (0, 0, -1)) for x, z in corners)
    picture = shine(2000, mesh, size=0.01, speed=2, spread=0, color=(9, 9, 9))
    left, right = picture * (floor_points()[..., :1] < 0), picture * (floor_points()[..., :1] > 0)
    assert right.sum() / left.sum() == pytest.approx(3, rel=0.15)
    assert centre(right) == pytest.approx((2, 1 / 3 - 2), abs=0.06)
    points = shine(50, np.array([(-2, 0, 1), (2, 0, -1)]))
    assert min(at(points, -2, 1)[0], at(points, 2, -1)[0]) > 10


def test_curl_carries_them_without_bunching(shine):
    cloud = {"box": (6, 3, 6), "size": 0.01, "color": (9, 9, 9)}
    still, swirled = (shine(20000, curl=curl, curl_size=6, **cloud)[..., 0] for curl in (0, 1))
    assert np.corrcoef(still.ravel(), swirled.ravel())[0, 1] < 0.3
    tiles = swirled.reshape(4, 16, 4, 16).mean(axis=(1, 3))
    assert tiles.std() / tiles.mean() < 0.1


def test_a_streak_reaches_back_to_where_it_was(shine):
    picture = shine(direction=(1, 0, 0), spread=0, speed=3, streak_s=0.5)
    assert [at(picture, x, 0)[0] > 0 for x in (1, 1.6, 2.4, 3, 3.5)] == [0, 1, 1, 1, 0]


def test_they_are_soft_near_a_surface_and_hidden_behind_it(light, glow):
    world, ground = mc.World(), floor()

    def peak(height, soft):
        particles = mc.Particles(1, (0, height, 0), **STILL | {"size": 2, "soft": soft})
        return light(world, [ground, mc.Prop(particles, glow)])[..., 0].max()

    found = [peak(0.5, 0), peak(0.5, 1), peak(1.5, 1), peak(-0.5, 0)]
    assert found == pytest.approx([1, 0.5, 1, 0], abs=0.03)


@pytest.mark.slow
def test_a_pane_in_their_midst_dims_only_those_behind_it(light, glow):
    pane = floor(mc.Material((0, 0, 0), unlit=True, blend="alpha", alpha=0.75))
    for height in -3, 3:
        points = [(-2, -1 - height, 0), (2, 1 - height, 0)]
        prop = mc.Prop(mc.Particles(20, points, **STILL), glow, mc.Mat4.translation((0, height, 0)))
        clear, dimmed = (light(mc.World(), props) for props in ([prop], [prop, pane]))
        shares = [at(dimmed, x, 0)[0] / at(clear, x, 0)[0] for x in (-2, 2)]
        assert shares == pytest.approx([0.25, 1], abs=0.01)


@pytest.mark.slow
def test_they_are_lit_and_fogged_as_a_surface_is(light):
    world = mc.World([mc.Sun((0, 1, 0), (2, 1, 0.5))], fog=mc.Fog(0.03))
    smoke = mc.Prop(mc.Particles(1, **STILL | {"size": 3}), matte(blend="alpha"))
    expected = at(light(world, [floor()]), 0, 0)[:3]
    assert at(light(world, [smoke]), 0, 0)[:3] == pytest.approx(expected, rel=0.02)
    assert expected[0] < 1.5


@pytest.mark.slow
def test_they_show_in_a_mirror(light, glow):
    mirror = floor(mc.Material(WHITE, metallic=1, roughness=0, reflections=mc.Mirror()))
    prop = mc.Prop(mc.Particles(1, (0, 1, 0), **STILL), glow)
    picture = light(mc.World(), [mirror, prop], mc.Camera((0, 1, 6), (0, 0, 0)))[..., 0]
    assert picture[: SIDE // 2].sum() == pytest.approx(picture[SIDE // 2 :].sum(), rel=0.25)


@pytest.mark.slow
def test_a_mesh_particle_is_solid_casts_a_shadow_and_has_motion(light):
    moving = {"mesh": mc.GpuMesh(mc.mesh.box(2)), "direction": (0, 0, 1), "spread": 0, "speed": 6}
    props = [floor(), mc.Prop(mc.Particles(1, (0, 2, 0), **STILL | moving), matte((1, 0, 0)))]
    world = mc.World([mc.Sun((1, 1, 0), WHITE, shadow=True)])
    picture = light(world, props)
    assert [at(picture, x, 0)[:2].round(1).tolist() for x in (0, -2)] == [
        pytest.approx([0.7, 0]),
        [0, 0],
    ]
    back = at(light(world, props, texture="motion", time=1 / 60), 0, 0)[:2]
    assert back == pytest.approx((0, 0.1 / (2 * HALF_WIDTH) * 20 / 17.4), abs=1e-3)


@pytest.mark.slow
def test_a_shower_keeps_its_light_under_the_taa_and_the_motion_blur(glow):
    sparks = mc.Particles(
        1500, box=(12, 0, 12), life=1, spread=np.pi, speed=20, size=0.15, color=(0.5, 0.5, 0.5)
    )
    world = mc.World()

    def last_frame(is_filtered):
        def draw(frame):
            frame.look(DOWN, taa=is_filtered)
            frame.post = mc.Post.off()
            frame.post.motion_blur = 0.02 * is_filtered
            world.draw(frame, [mc.Prop(sparks, glow)])

        return next(tools.frames(draw, at=[1], size=(96, 96), dtype="float32")) ** 2.2

    filtered, plain = last_frame(True), last_frame(False)
    assert filtered[plain > 0.1].sum() > 0.85 * plain[plain > 0.1].sum()
    assert filtered.sum() < 1.15 * plain.sum(), "they leave no trails"


@pytest.mark.slow
def test_a_surface_file_and_a_colour_map_shape_a_sprite(write):
    code = "#include <surface.glsl>\nvoid surface(inout Surface s) { s.color.b = s.uv.x; }"
    with stage() as light:
        picture = mc.Texture((1, 2), data=bytes([255, 0, 0, 255, 0, 255, 0, 255]), filter="nearest")
        own = mc.Material(
            WHITE, unlit=True, blend="add", color_map=picture, surface=write("s.glsl", code)
        )
        seen = light(mc.World(), [mc.Prop(mc.Particles(1, **STILL | {"size": 2}), own)])
    assert at(seen, -1.7, 1.7)[:3] == pytest.approx((1, 0, 0.07), abs=0.03)
    assert at(seen, 1.7, -1.7)[:3] == pytest.approx((0, 1, 0.93), abs=0.03)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"count": 2**20 + 1}, "count must be a whole number from 0 to 1048576"),
        ({"emitter": "ball"}, "a list of points or a Mesh"),
        ({"emitter": [(0, 0)]}, "each point"),
        ({"emitter": mc.Mesh()}, "triangle_count"),
        ({"mesh": mc.Mesh()}, "GpuMesh"),
        ({"life": 0}, "life"),
        ({"life": (1, 2, 3)}, "the length of Particles.life"),
        ({"size": [1] * 9}, "from 1 to 8"),
        ({"color": 1}, "color"),
        ({"color": [(1, 1, 1), (1, 1)]}, "color"),
        ({"bursts": 3}, "a part's name or a list of times"),
        ({"bursts": [float("nan")]}, "list of times"),
        ({"span": (2, 1)}, "the end of"),
        ({"direction": (0, 0, 0)}, "direction"),
    ],
)
def test_bad_options_are_refused_at_once(options, complaint):
    with pytest.raises(mc.ArgumentError, match=complaint):
        mc.Particles(**{"count": 1} | options)


def test_an_opaque_sprite_and_notes_with_no_song_are_refused(light, glow):
    with pytest.raises(mc.ArgumentError, match="sprites need a Material with a blend"):
        light(mc.World(), [mc.Prop(mc.Particles(1), matte())])
    with pytest.raises(mc.ArgumentError, match="no notes"):
        light(mc.World(), [mc.Prop(mc.Particles(1, bursts="kick"), glow)])


@pytest.mark.slow
def test_the_example_packs(tmp_path):
    packed = tools.pack(ROOT / "examples/sparks.py", tmp_path / "out", quick=True)
    assert not [share.name for share in packed.shares if "procedural_mesh" in share.name]


@pytest.mark.slow
def test_a_daylight_shadows_the_ground_with_each_kind_in_glsl_that_any_driver_takes(tmp_path):
    cube = {"mesh": mc.GpuMesh(mc.mesh.box(1))}
    with linked_shaders() as shaders, stage() as light:
        day = mc.Daylight((1, 1, 0))
        for options, material in [
            ({"soft": 1}, matte(blend="alpha")),
            ({}, matte(cutout=0.3)),
            (cube, matte()),
        ]:
            particles = mc.Particles(4, (0, 2, 0), **STILL | {"size": 1.2} | options)
            picture = light(day, [floor(), mc.Prop(particles, material)])
            assert at(picture, -2.2, 0)[0] < 0.6 * at(picture, 3, 0)[0] < 1.2 * at(picture, 0, 0)[0]
    assert_glslang_takes(shaders, tmp_path)
