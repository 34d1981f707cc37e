"""Environments, probes, mirrors, screen-space rays and the irradiance grid."""

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.formats.panoramas import read_panorama

from lit import WHITE, at, block, floor, floor_points, matte, saved, stage


def chrome(roughness=0, **options):
    return mc.Material(WHITE, metallic=1, roughness=roughness, **options)


def flat(color):
    return mc.Material(color, unlit=True)


def looking(way):
    return mc.Camera((0, 0, 0), way, up=(1e-3, 1, 1e-3), fov_y=0.01)


def test_a_function_is_drawn_turned_and_filtered_into_diffuse_light(light, write):
    code = "uniform float gain;\nvec3 environment(vec3 ray) { return gain * max(ray, 0.0); }"
    sky = mc.Environment(write("sky.glsl", code), uniforms={"gain": 3})
    world, paper = mc.World(environment=sky), [floor()]
    assert light(world, [], looking((1, 0, 0)))[32, 32, :3] == pytest.approx([3, 0, 0], abs=0.01)
    # The cosine-weighted means of max(x, 0) and of y are 2 / 3 pi and 2 / 3.
    assert at(light(world, paper), 0, 0)[:3] == pytest.approx([2 / np.pi, 2, 2 / np.pi], rel=0.03)
    sky.uniforms["gain"], sky.intensity, sky.rotation = 6, 0.25, np.pi / 2
    assert at(light(world, paper), 0, 0)[1] == pytest.approx(1, rel=0.03)
    assert light(world, [], looking((0, 0, -1)))[32, 32, 0] == pytest.approx(1.5, abs=0.01)
    world.background = False
    seen = light(world, [floor(size=4)], clear=(0, 0, 7))
    assert (at(seen, 0, 0)[1], *at(seen, 3, 3)[:3]) == pytest.approx([1, 0, 0, 7], rel=0.03)


@pytest.mark.slow
def test_a_reflection_blurs_with_roughness_as_ggx_does(light, write):
    code = "vec3 environment(vec3 ray) { return vec3(step(cos(0.3), ray.y)); }"
    world, rng = (
        mc.World(environment=mc.Environment(write("cap.glsl", code))),
        np.random.default_rng(0),
    )
    for roughness in 0, 0.25, 0.375, 0.5, 0.75:
        share = rng.random(10**5)
        angle = 2 * np.arctan(roughness**2 * np.sqrt(share / (1 - share)))
        weight = np.cos(angle).clip(0)
        wanted = weight[angle < 0.3].sum() / weight.sum()
        assert at(light(world, [floor(chrome(roughness))]), 0, 0)[0] == pytest.approx(
            wanted, abs=0.04
        )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dôme 1.hdr", "DOME.EXR"])
def test_a_panorama_has_its_middle_ahead_and_keeps_bright_light(light, tmp_path, name):
    rows = np.zeros((32, 64, 3))
    rows[:4], rows[12:20, 28:36], rows[12:20, 44:52] = (0, 0, 2), (900, 0, 0), (0, 0.01, 0)
    world = mc.World(environment=mc.Panorama(saved(tmp_path / name, rows)))
    for way, wanted in {
        (0, 0, -1): (900, 0, 0),
        (1, 0, 0): (0, 0.01, 0),
        (0, 1, 0): (0, 0, 2),
    }.items():
        assert light(world, [], looking(way))[32, 32, :3] == pytest.approx(wanted, rel=0.01)


def test_any_light_comes_back_from_a_panorama_and_shrinking_keeps_its_mean(tmp_path):
    def decoded(size, texels):
        rgbe = np.frombuffer(texels, np.uint8).reshape(size[1], size[0], 4)[::-1].astype(float)
        return rgbe[..., :3] * 2 ** (rgbe[..., 3:] - 136)

    rows = 10 ** np.random.default_rng(1).uniform(-6, 6, (16, 32, 3))
    file = saved(tmp_path / "a.exr", rows)
    assert (abs(decoded(*read_panorama(file)) - rows) <= rows.max(2, keepdims=True) / 250).all()
    small = decoded(*read_panorama(file, 8))
    assert (small.shape, small.mean()) == ((4, 8, 3), pytest.approx(rows.mean(), rel=0.01))


def test_a_bad_panorama_is_named(tmp_path, write):
    good = {kind: saved(tmp_path / f"a.{kind}", np.ones((16, 32, 3))) for kind in ("hdr", "exr")}
    for content, message in [
        (b"", "not a Radiance"),
        (b"\x89PNG", "not a Radiance"),
        (b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 90000 +X 90000\n", "past 16384 by 8192"),
        *((file.read_bytes()[: file.stat().st_size // 2], "damaged") for file in good.values()),
    ]:
        with pytest.raises(mc.SourceError, match=rf"bad\.hdr: .*{message}"):
            mc.Panorama(write("bad.hdr", content))
    with pytest.raises(mc.SourceError, match="letter case matters"):
        mc.Panorama(tmp_path / "A.hdr")


@pytest.mark.slow
def test_the_sky_is_blue_by_day_red_at_dusk_and_dark_at_night(light):
    sky = mc.Sky((0, 1, 0), haze=0, intensity=1)
    world = mc.World([sky.sun], sky)
    zenith_depths = np.array([5.8, 13.5, 33.1]) * 8e-3 + np.array([0.65, 1.881, 0.085]) * 15e-3
    assert sky.sun.color == pytest.approx(np.exp(-zenith_depths), rel=0.01)
    red, green, blue = light(world, [], looking((1, 1, 0)))[32, 32, :3]
    assert 0 < 3 * red < 1.5 * green < blue < 0.3
    sky.sun.direction = 1, 0.02, 0
    red, green, blue = light(world, [], looking((1, 0.03, 0.1)))[32, 32, :3]
    assert red > green > blue
    assert sky.sun.color[0] > 20 * sky.sun.color[2]
    sky.sun.direction = 1, -0.4, 0
    assert light(world, [floor()])[..., :3].max() < 1e-4


WALL = -3.5, 1, 0
AHEAD = mc.Camera((3, 1, 0), (-1, 0.2, 0), fov_y=1)


def wall_scene(material):
    """A red card stands on a floor, against a blue sky."""
    return [floor(material), block(WALL, (0.01, 1, 1.5), flat((1, 0, 0)))]


def mirror_image(light, world):
    """The same picture, made with a second card under no floor."""
    return light(world, [block((WALL[0], 0, 0), (0.01, 2, 1.5), flat((1, 0, 0)))], AHEAD)[..., :3]


@pytest.mark.parametrize("kind", ["mirror", "screen", "baked probe", "live probe"])
def test_each_kind_of_reflection_puts_the_image_where_it_belongs(light, kind):
    reflections = {"mirror": mc.Mirror(), "screen": mc.ScreenReflections(20)}.get(kind)
    props, probes = wall_scene(chrome(reflections=reflections)), []
    if "probe" in kind:
        still = props[1:] if "baked" in kind else None
        probes = [mc.ReflectionProbe((0, 1, 0), (WALL[0], 0, -9), (9, 9, 9), still)]
    world = mc.World(environment=(0, 0, 1), probes=probes)
    seen, wanted = light(world, props, AHEAD)[..., :3], mirror_image(light, world)
    in_the_floor = (wanted[..., 0] > 0.5).sum() / 2
    assert abs(seen - wanted)[..., 0].sum() < 0.12 * in_the_floor
    assert seen.sum(axis=2) == pytest.approx(1, abs=0.02), "there is no seam"


def test_a_mirror_shows_what_is_off_the_screen_but_nothing_that_is_behind_it(light):
    mirror = mc.Mirror((0, 1, 0))
    above, under = block((0, 25, 0), 1, flat((1, 0, 0))), block((0, -3, 0), 1, flat((0, 1, 0)))
    props = [floor(chrome(reflections=mirror), y=1), above, under]
    seen = light(mc.World(environment=(0, 0, 1)), props)
    assert [*at(seen, 0, 0)[:3], *at(seen, 3, 3)[:3]] == pytest.approx([1, 0, 0, 0, 0, 1], abs=0.01)
    assert not seen[..., 1].any()


@pytest.mark.slow
def test_screen_rays_that_leave_the_picture_fade_into_the_environment():
    tall = block((WALL[0], 20, 0), (0.01, 20, 9), flat((1, 0, 0)))
    props = [floor(chrome(reflections=mc.ScreenReflections(50))), tall]
    with stage(128) as light:
        red = light(mc.World(environment=(0, 0, 1)), props, AHEAD)[:60, 64, 0]
    assert (red[0], red[-1]) == pytest.approx((0, 1), abs=0.01)
    assert abs(np.diff(red)).max() < 0.25


@pytest.mark.slow
def test_a_red_wall_tints_the_floor_by_its_form_factor(light):
    """A lit wall, long and tall enough to fill nearly half of the floor's sky."""
    props = [floor(), block((-4.5, 15, 0), (0.5, 15, 50), matte((0.8, 0, 0)))]
    grid = mc.IrradianceGrid((-4, 0, -4), (4, 1, 4), props, counts=(4, 1, 2), bounces=1)
    seen = light(mc.World([mc.Sun((1, 0, 0), WHITE, shadow=False)], bounce=grid), props)
    for x in -3, 0, 3:
        wanted = 0.8 * (1 - np.sin(np.arctan((x + 4) / 30))) / 2
        assert at(seen, x, 0)[:3] == pytest.approx([wanted, 0, 0], rel=0.08, abs=1e-3)


def room(low, high, material):
    center, half = np.add(low, high) / 2, np.subtract(high, low) / 2
    sides = [(np.eye(3)[axis] * side, 1 - np.eye(3)[axis]) for axis in range(3) for side in (-1, 1)]
    return [
        block(center + way * (half + 0.05), tuple(half * span + 0.05), material)
        for way, span in sides
    ]


def test_bounces_add_up_in_a_closed_room_and_no_light_leaks_to_the_next(light):
    glowing, dark = matte([0.5] * 3, emission=WHITE), matte()
    props = room((-4, 0, -2), (0.25, 2, 2), glowing) + room((0.45, 0, -2), (4, 2, 2), dark)
    grid = mc.IrradianceGrid((-4, 0, -2), (4, 2, 2), props, counts=(6, 2, 3), bounces=3)
    world = mc.World(environment=(5, 5, 5), bounce=grid)
    for x, wanted in (-2, 1 + 0.5 + 0.25 + 0.125), (2, 0):
        for way in (1, -0.3, 0.2), (-1, -0.3, -0.2):
            seen = light(world, props, mc.Camera((x, 1, 0), np.add((x, 1, 0), way), fov_y=2))
            assert abs(seen[..., 0] - wanted).max() < 0.04


@pytest.mark.slow
def test_a_bake_is_of_the_world_as_it_was_made(light):
    def picture(first_color):
        lamp, paint = mc.PointLight((0, 2, 0), WHITE), matte((1, 0, 0))
        props = [floor(), block((-4.5, 2, 0), (0.5, 2, 4), paint)]
        world = mc.World(
            [lamp], bounce=mc.IrradianceGrid((-4, 0, -4), (4, 2, 4), props, counts=(2, 1, 2))
        )
        lamp.color = paint.color = first_color
        light(world, props)
        lamp.color = paint.color = 0, 0, 0
        return light(world, props)

    first = picture((0, 1, 0))
    assert np.array_equal(first, picture((0, 0, 1)))
    assert first[floor_points()[..., 0] > -3, 0].min() > 0
