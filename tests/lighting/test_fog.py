import numpy as np
import pytest

import microcosm64 as mc

from lit import WHITE, at, block, floor, stage


def flat(color=WHITE, **options):
    return mc.Material(color, unlit=True, **options)


@pytest.mark.parametrize(
    ("shape", "depth"),
    [({}, 20), ({"height": 5}, 5), ({"height": 2, "falloff": 3}, 2 + 3 * (1 - np.exp(-6)))],
)
def test_light_is_lost_by_wavelength_over_the_fog_that_it_crosses(light, shape, depth):
    fog = mc.Fog(0.02, absorption=(0.1, 0.03, 0), **shape)
    seen = at(light(mc.World(fog=fog), [floor(flat())]), 0, 0)
    assert seen[:3] == pytest.approx(np.exp(-depth * np.array([0.12, 0.05, 0.02])), rel=0.01)


def test_a_level_ray_and_a_sun_go_through_water_too(light):
    water = mc.Fog(0, absorption=(0.2, 0.1, 0), height=5)
    world = mc.World([mc.Sun((0.6, 0.8, 0), WHITE, shadow=False)], fog=water)
    wanted = 0.8 * np.exp(-np.array([0.2, 0.1, 0]) * (5 / 0.8 + 5))
    assert at(light(world, [floor()]), 0, 0)[:3] == pytest.approx(wanted, rel=0.01)
    level = light(
        world, [block((0, 1, -11), 1, flat())], mc.Camera((0, 1, 0), (0, 1, -1), fov_y=1e-3)
    )
    assert level[..., 0] == pytest.approx(np.exp(-2), rel=0.01)


def test_white_fog_in_a_furnace_stays_white_and_is_kept_from_occlusion(light):
    world = mc.World(environment=WHITE, fog=mc.Fog(0.05))
    assert light(world, [floor(size=4)])[..., :3] == pytest.approx(1, abs=0.01)
    assert at(light(world, [floor()], texture="motion"), 0, 0)[3] == pytest.approx(
        np.exp(-1), abs=0.01
    )
    sky = dict.fromkeys(("sky_color", "horizon_color", "ground_color"), WHITE)
    day = mc.Daylight(sun_color=(0, 0, 0), fog=0.05, clouds=0, shadow=mc.SunShadow(size=8), **sky)
    paper = [floor(mc.Material(WHITE, roughness=1))]
    assert at(light(day, paper, texture="motion"), 0, 0)[3] == pytest.approx(np.exp(-1), abs=0.02)


def test_glass_and_blended_things_stand_in_fog_as_far_off_as_they_are(light):
    world, ground = mc.World(environment=(0, 0, 1), fog=mc.Fog(0.05)), floor(flat((1, 0, 0)))
    bare = at(light(world, [ground]), 0, 0)[:3]
    clear = floor(mc.Material(WHITE, ior=1, transmission=1), 10)
    assert at(light(world, [ground, clear]), 0, 0)[:3] == pytest.approx(bare, abs=0.005)
    through = np.exp(-0.5)
    for blend, wanted in [
        ("alpha", bare / 2 + (0, through / 2, (1 - through) / 2)),
        ("add", bare + np.array([0, through / 2, 0])),
    ]:
        veil = floor(flat((0, 1, 0), blend=blend, alpha=0.5), 10)
        assert at(light(world, [ground, veil]), 0, 0)[:3] == pytest.approx(wanted, abs=0.005)


def test_a_mirror_has_the_fog_of_the_whole_way_once(light):
    chrome = mc.Material(WHITE, metallic=1, roughness=0, reflections=mc.Mirror())
    props = [floor(chrome), block((0, 31, 0), (9, 1, 9), flat())]
    seen = at(light(mc.World(fog=mc.Fog(0.02)), props), 0, 0)
    assert seen[0] == pytest.approx(np.exp(-0.02 * 50), rel=0.01)


def test_each_lights_beam_is_the_integral_along_the_ray_and_has_its_shadow():
    """The ray runs along -z at y = 0, under lights at y = 2. A card shades it where z < -5."""
    fog, g, place = mc.Fog(0.03, color=(1, 0.5, 0), anisotropy=0.3, beams=True), 0.3, (0, 2, -5)
    along, own = (np.arange(4000) + 0.5) / 4000 * 12, {"shadow": True, "visible": False}

    def scattered(z_offsets, profile):
        total = 0
        for offset in z_offsets:
            apart = np.hypot(2, ahead := 5 + offset - along)
            cosine = ahead / apart if profile else 0 * along
            arriving = profile(2 / apart) / apart**2 * np.exp(-0.03 * apart) if profile else 1
            phase = (1 - g * g) / (4 * (1 + g * g - 2 * g * cosine) ** 1.5)
            total += 0.03 * arriving * phase * np.exp(-0.03 * along) * 12 / 4000 / len(z_offsets)
        return total

    spread = np.linspace(-0.45, 0.45, 10)
    cases = [
        (mc.Sun((0, 1, 0), WHITE), scattered([0], None)),
        (mc.PointLight(place, WHITE, shadow=True), scattered([0], np.ones_like)),
        (
            mc.SpotLight(place, WHITE, target=(0, 0, -5), angle=0.6, softness=0, shadow=True),
            scattered([0], lambda down: down > np.cos(0.6)),
        ),
        (
            mc.RectLight(place, WHITE, target=(0, 0, -5), **own),
            scattered(spread, lambda down: down),
        ),
        (
            mc.TubeLight((0, 2, -4.5), (0, 2, -5.5), WHITE, **own),
            scattered(spread, lambda down: down),
        ),
    ]
    world, black = mc.World([lamp for lamp, _ in cases], fog=fog), flat((0, 0, 0))
    end, card = block((0, 0, -12.1), 0.1, black), block((0, 1, -15), (5, 0.001, 10), black)
    camera = mc.Camera((0, 0, 0), (0, 0, -1), fov_y=1e-3, far=20)
    with stage(16) as light:
        for lamp, steps in cases:
            world.lights = [lamp]
            for props, wanted in ([end], steps.sum()), ([end, card], steps[along < 5].sum()):
                seen = light(world, props, camera)[..., :3].mean(axis=(0, 1))
                assert seen == pytest.approx(np.multiply(wanted, (1, 0.5, 0)), rel=0.06), lamp
        fog.beams = False
        assert not light(world, [end], camera)[..., :3].any()
