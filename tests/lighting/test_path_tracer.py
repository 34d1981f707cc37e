"""The live picture against Mitsuba's, and known answers for what that comparison has caught."""

import numpy as np
import pytest

import microcosm64 as mc

from lighting.path_tracer import flip, live, traced
from lighting.traced_scenes import CASES
from lit import WHITE, block, floor


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_the_live_picture_is_the_path_tracers(name):
    make, size, most_flip, spoil = CASES[name]
    reference = traced(make(), size)
    assert (reference.max(axis=2) < 16).mean() < 0.25, "black hides any error"
    assert (reference.min(axis=2) > 240).mean() < 0.05, "and so does white"
    assert flip(reference, live(make(), size)).mean() <= most_flip
    assert flip(reference, live(spoil(make()), size)).mean() > most_flip


def fresnel(cosine, ior=1.5):
    inside = np.sqrt(ior**2 - 1 + cosine**2)
    across = (cosine - inside) / (cosine + inside)
    along = (ior**2 * cosine - inside) / (ior**2 * cosine + inside)
    return (across**2 + along**2) / 2


def seen_from(light, world, material, angle):
    """The red light that the floor's middle sends towards +z, at `angle` from its normal."""
    camera = mc.Camera((0, 9 * np.cos(angle), 9 * np.sin(angle)), fov_y=0.002)
    return light(world, [floor(material)], camera)[..., 0].mean()


def test_a_smooth_non_metal_reflects_as_fresnel_says(light):
    world, black = mc.World(environment=WHITE), mc.Material((0, 0, 0), roughness=0)
    for angle in np.radians([10, 45, 60, 70, 80]):
        wanted = fresnel(np.cos(angle))
        assert seen_from(light, world, black, angle) == pytest.approx(wanted, rel=0.05)


def test_a_glossy_base_is_the_same_with_the_eye_and_the_sun_swapped(light):
    paint, steep, grazing = mc.Material(WHITE, roughness=0.05), 0.2, 1.35

    def reflectance(eye, sun):
        world = mc.World([mc.Sun((np.sin(sun), np.cos(sun), 0), WHITE, shadow=False)])
        return seen_from(light, world, paint, eye) / np.cos(sun)

    assert reflectance(steep, grazing) == pytest.approx(reflectance(grazing, steep), rel=0.03)


@pytest.mark.parametrize("roughness", [0.3, 0.5, 0.8])
def test_a_panels_highlight_is_the_sum_over_its_area(light, roughness):
    """Against 64 lamps that tile the panel, from the lobe's middle out to its tail."""
    black, steps = mc.Material((0, 0, 0), roughness=roughness), (np.arange(8) - 3.5) / 8
    for x, y in (0, 1), (0, 2), (0, 4), (1.5, 2):
        panel = mc.RectLight((x, y, -4), WHITE, target=(x, y, 0), visible=False)
        places = [mc.Vec3(x + right, y + up, -4) for right in steps for up in steps]
        lamps = [mc.PointLight(at, [4 / at.length() / 64] * 3, radius=0) for at in places]
        ours, wanted = (seen_from(light, mc.World(each), black, 1.1) for each in ([panel], lamps))
        assert ours == pytest.approx(wanted, rel=0.1), (x, y)


def test_a_penumbra_does_not_creep_into_the_corner_beyond_it(light):
    """From the wall's foot, the whole lamp just shows over the fence."""
    world = mc.World([mc.PointLight((0, 2, 5), (30, 30, 30), shadow=True, radius=0.2)])
    room, fence = [floor(), block((0, 4, -0.1), (9, 4, 0.1))], block((0, 0.5, 2.8), (9, 0.5, 0.01))
    at_the_foot = mc.Camera((0, 1, 1), fov_y=0.4)
    fenced, unfenced = (
        light(world, each, at_the_foot)[32:, :, 0] for each in ([*room, fence], room)
    )
    assert (fenced / unfenced).mean(axis=1).min() > 0.98
