"""Each kind of light against its closed form, or against a sum over its area."""

import numpy as np
import pytest

import microcosm64 as mc

from lit import DOWN, WHITE, at, floor, floor_points, matte

POINTS = floor_points()


def from_point(position):
    way = np.subtract(position, POINTS)
    return way[..., 1].clip(0) / np.linalg.norm(way, axis=2) ** 3


def test_a_sun_a_lamp_and_a_colour_have_the_stated_units(light):
    paper = [floor(mc.Material(WHITE, roughness=1))]
    worlds = {
        (3, 2, 1): mc.World([mc.Sun((0, 5, 0), (3, 2, 1))]),
        (2, 1, 0.5): mc.World([mc.PointLight((0, 2, 0), (8, 4, 2))]),
        (0.2, 0.4, 0.6): mc.World(environment=(0.2, 0.4, 0.6)),
    }
    for wanted, world in worlds.items():
        assert at(light(world, paper), 0, 0)[:3] == pytest.approx(wanted, rel=0.02)


def test_lamps_fall_off_and_move_and_a_spot_keeps_to_its_cone(light):
    lamp, props = mc.PointLight((1, 2, 0), WHITE), [floor()]
    spot = mc.SpotLight((0, 4, 0), (0, 0, 0), angle=0.5, softness=0.2)
    world = mc.World([lamp, spot])
    for lamp.position in (1, 2, 0), (-2, 1, 3):
        assert light(world, props)[..., 0] == pytest.approx(from_point(lamp.position), rel=0.01)
    lamp.color, spot.color = (0, 0, 0), WHITE
    share = light(world, props)[..., 0] / from_point(spot.position)
    angle = np.arctan(np.linalg.norm(POINTS, axis=2) / 4)
    assert share[angle < 0.39] == pytest.approx(1, abs=0.01)
    assert not share[angle > 0.51].any()
    assert share[abs(angle - 0.45) < 0.005] == pytest.approx(0.5, abs=0.15)


def test_panels_and_tubes_light_a_floor_as_the_sum_over_their_areas_does(light):
    """The panel stands partly under the floor, and shines towards +x alone."""
    panel = mc.RectLight((-1, 0.5, 0), (1, 0, 0), target=(0, 0.5, 0), size=(3, 2), visible=False)
    tube = mc.TubeLight((-2, 1, 1), (2, 2, 1), (0, 1, 0), visible=False)
    seen = light(mc.World([panel, tube]), [floor()])
    steps, of_panel, of_tube = (np.arange(40) + 0.5) / 40 - 0.5, 0, 0
    for u in steps:
        for v in steps:
            way = POINTS - (place := (-1, 0.5 + 2 * v, 3 * u))
            of_panel += from_point(place) * way[..., 0].clip(0) / np.linalg.norm(way, axis=2) / 1600
        way = POINTS - (place := (4 * u, 1.5 + u, 1))
        sine = np.linalg.norm(np.cross(way, (4, 1, 0)), axis=2) / np.linalg.norm(way, axis=2)
        of_tube += from_point(place) * sine / 17**0.5 / 40
    is_clear = abs(POINTS[..., 0] + 1) > 0.3
    assert seen[is_clear, 0] == pytest.approx(of_panel[is_clear], rel=0.02, abs=1e-4)
    assert seen[..., 1] == pytest.approx(of_tube, rel=0.02)


@pytest.mark.slow
def test_an_area_light_is_as_bright_in_a_mirror_as_it_is_itself(light):
    panel = mc.RectLight((0, 10, 0), WHITE, target=(0, 11, 0), size=(2, 1))
    world, chrome = mc.World([panel]), mc.Material(WHITE, metallic=1, roughness=0.02)
    itself = light(world, [])[..., 0]
    assert itself.max() == pytest.approx(np.pi / 2, rel=0.01)
    assert (itself > 0).sum() == pytest.approx(2 * (2 * 64 / 8) ** 2, rel=0.05)
    panel.target = 0, 0, 0
    mirrored = light(world, [floor(chrome)])[..., 0]
    assert at(mirrored, 0, 0) == pytest.approx(np.pi / 2, rel=0.02)
    assert mirrored.sum() == pytest.approx(itself.sum() / 9, rel=0.05)
    world.lights = [mc.TubeLight((-1, 10, 0), (1, 10, 0), WHITE, radius=0.25)]
    assert light(world, [])[..., 0].max() == pytest.approx(np.pi, rel=0.01)


def test_the_index_of_64_lamps_loses_none(light):
    rng, world, props = np.random.default_rng(3), mc.World(), [floor()]
    for count in 64, 33, 1:
        places, reaches = (
            rng.uniform((-5, 0.3, -5), (5, 1, 5), (count, 3)),
            rng.uniform(1, 3, count),
        )
        reaches[-1] = np.inf if count == 33 else reaches[-1]
        world.lights, wanted = [], 0
        for place, reach in zip(places, reaches, strict=True):
            world.lights.append(mc.PointLight(place, WHITE, reach=reach if reach < 9 else None))
            window = (1 - (np.linalg.norm(POINTS - place, axis=2) / reach) ** 4).clip(0) ** 2
            wanted += from_point(place) * window
        assert light(world, props)[..., 0] == pytest.approx(wanted, rel=0.01, abs=1e-3)
    world.lights = []
    assert not light(world, props)[..., :3].any()


@pytest.mark.slow
def test_lamps_shine_in_daylight_too_and_on_a_released_fragment_shader(light, write):
    code = "#include <material.glsl>\nvoid main() { finish(lit(vec3(0.5))); }"
    own = [floor(mc.Material(roughness=1, fragment=write("own.frag", code)))]
    lamp, shadow = mc.PointLight((0, 2, 0), (4, 4, 4)), mc.SunShadow(size=16)
    plain = at(light(mc.Daylight(fog=0, shadow=shadow), own), 0, 0)
    day = mc.Daylight(fog=0, shadow=shadow, lights=[lamp])
    assert isinstance(day, mc.World)
    assert (at(light(day, own), 0, 0) - plain)[:3] == pytest.approx([0.5] * 3, abs=0.04)
    assert at(light(mc.World([lamp]), own), 0, 0)[:3] == pytest.approx([0.5] * 3, abs=0.02)


def test_a_released_shader_may_have_its_own_surface_and_macros(light, write):
    code = """#define clearcoat 0.25
    #include <material.glsl>
    struct Surface { float ior; };
    void main() { finish(vec4(Surface(clearcoat).ior)); }"""
    props = [floor(mc.Material(fragment=write("own.frag", code)))]
    assert at(light(mc.Daylight(fog=0, shadow=mc.SunShadow(size=16)), props), 0, 0)[0] == 0.25


def test_the_ambient_share_is_the_environments_alone(light):
    world = mc.World([mc.Sun((0, 1, 0), (2, 2, 2), shadow=False)], environment=WHITE)
    seen = at(light(world, [floor(matte(emission=WHITE))]), 0, 0)
    assert seen.tolist() == pytest.approx([4, 4, 4, 0.25], rel=0.01)


def lamps(count, **options):
    return [mc.PointLight((0, n, 0), WHITE, **options) for n in range(count)]


def test_a_light_too_many_is_refused_however_it_was_added(light):
    world = mc.World(lamps(64))
    world.lights.append(lamps(1)[0])
    with pytest.raises(mc.ArgumentError, match="may hold 64 lights, not 65"):
        light(world, [], DOWN)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: mc.World(lamps(65)), "may hold 64 lights, not 65"),
        (lambda: mc.World(lamps(9, shadow=True)), "8 lights with shadows, not 9"),
        (lambda: mc.World(lamps(1)[0]), "World.lights must be a list"),
        (lambda: mc.World([(0, 1, 0)]), "must be a Light"),
        (lambda: mc.World(environment="sky.hdr"), "unless it is an Environment, a Sky or a Pan"),
        (lambda: mc.World(fog=0.02), "World.fog must be a Fog"),
        (lambda: mc.World(bounce=True), "bounce must be a"),
        (lambda: mc.World(probes=[(0, 0, 0)]), "each of probes"),
        (lambda: mc.PointLight((0, np.nan, 0), WHITE), "PointLight.position must be 3 finite"),
        (lambda: mc.PointLight((0, 0, 0), (1, np.inf, 1)), "PointLight.color must be 3 finite"),
        (lambda: mc.PointLight((0, 0, 0), (1, -1, 1)), "each part of PointLight.color"),
        (lambda: setattr(lamps(1)[0], "radius", np.nan), "PointLight.radius must be"),
        (lambda: setattr(lamps(1)[0], "colour", WHITE), "a field of PointLight"),
        (lambda: lamps(1, reach=0), "reach must be a finite number above 0"),
        (lambda: mc.Sun((0, 0, 0), WHITE), "length of Sun.direction"),
        (lambda: mc.SpotLight((0, 1, 0), WHITE, angle=30), "angle must be a number from"),
        (lambda: mc.World([mc.SpotLight((0, 0, 0), WHITE)]), "target must be away from"),
        (lambda: mc.World([mc.TubeLight(WHITE, WHITE, WHITE)]), "end must be away from"),
        (lambda: mc.RectLight(WHITE, WHITE, size=(1, 0)), "each side of RectLight.size"),
        (lambda: setattr(mc.Daylight(), "environment", WHITE), "a field of Daylight"),
        (lambda: mc.Fog(np.nan), "Fog.density"),
        (lambda: mc.Material(surface="a", fragment="b"), "not both"),
        (lambda: mc.Material(marched=True), "needs a surface"),
        (lambda: mc.Material(color_map="a.png"), "must be a Texture or a Target"),
        (lambda: mc.Material(blend="screen"), "blend must be one of"),
        (lambda: mc.Material(reflections=True), "a Mirror or a ScreenReflections"),
        (lambda: mc.IrradianceGrid(WHITE, (0, 2, 2), []), "must be under high"),
        (lambda: mc.IrradianceGrid((0, 0, 0), WHITE, [], counts=(99,) * 3), "number of probes"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(mc.ArgumentError, match=message):
        mistake()


def test_a_nan_that_is_written_into_a_lights_own_array_is_named(light):
    lamp = mc.PointLight(np.ones(3), WHITE)
    world = mc.World([lamp])
    lamp.position[1] = np.nan
    with pytest.raises(mc.ArgumentError, match="light 0, a PointLight, has a NaN"):
        light(world, [])
