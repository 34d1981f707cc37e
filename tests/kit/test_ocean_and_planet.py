"""Known answers for `<ocean.glsl>` and `<planet.glsl>`."""

import numpy as np
import pytest

import microcosm64 as mc

from support import evaluate, fragment

SIDE, RADIUS_KM = 128, 6360
AIR_DEPTH = np.array([0.046, 0.108, 0.265])


def sea(footprint, width=400.0):
    body = f"color = ocean(uv * {width}, 3.0, 30.0, {footprint});"
    with mc.Target((SIDE, SIDE), "rgba32f") as target:
        mc.Program(fragment(body, "#include <ocean.glsl>")).draw(target)
        return np.reshape(target.color.read(), (SIDE, SIDE, 4))


def test_waves_that_are_too_small_to_show_become_roughness(window):
    seas = [sea(footprint) for footprint in (0.001, 0.3, 3.0, 30.0)]
    slopes = [each[..., 1:3].std() for each in seas]
    roughness = [each[0, 0, 3] for each in seas]
    assert slopes == sorted(slopes, reverse=True)
    assert roughness == sorted(set(roughness))
    assert slopes[-1] == 0
    assert roughness[0] < 0.1


def test_the_slope_is_the_heights_and_the_mean_is_the_sea_level(window):
    waves = sea(1.0, width=40.0)
    along_y, along_x = np.gradient(waves[..., 0], 40 / SIDE)
    for found, wanted in (waves[..., 1], along_x), (waves[..., 2], along_y):
        assert np.corrcoef(found.ravel(), wanted.ravel())[0, 1] > 0.9
    heights = sea(1.0)[..., 0]
    assert abs(heights.mean()) < 0.1 * heights.std()


def test_the_sea_does_not_repeat(window):
    heights = sea(1.0)[..., 0]
    power = abs(np.fft.fft2(heights - heights.mean())) ** 2
    likeness = np.fft.ifft2(power).real / power.mean()
    assert likeness[20:-20, 20:-20].max() < 0.5


def planet(body, density="-1.0", cover="0.0"):
    head = f"""#include <planet.glsl>
        float cloud_cover(vec3 p) {{ return {cover}; }}
        float cloud_density(vec3 p, float cover, float blur) {{ return cover + {density}; }}"""
    start = f"vec3 through, up = vec3(0, 1, 0), ground = up * {RADIUS_KM}.0;"
    return np.array(evaluate(mc.Program(fragment(f"{start} color = vec4({body}, 1);", head)))[:3])


@pytest.mark.parametrize(("elevation", "air_mass"), [(90, 1), (30, 2), (0, 35.3), (-20, np.inf)])
def test_sunlight_crosses_the_right_air_mass(window, elevation, air_mass):
    angle = np.radians(elevation)
    found = planet(f"sun_through_air(ground, vec3({np.cos(angle):f}, {np.sin(angle):f}, 0))")
    assert found == pytest.approx(np.exp(-AIR_DEPTH * air_mass), rel=0.02, abs=1e-4)


def test_a_clear_sky_is_blue_and_lets_through_what_the_air_leaves(window):
    look = "planet_sky(ground, up, 999.0, vec3(0.8, 0.6, 0), 0.5, through)"
    red, green, blue = planet(look)
    assert blue > 2 * green > 4 * red > 0
    assert planet(f"{look} * 0.0 + through") == pytest.approx(np.exp(-AIR_DEPTH), rel=0.05)


def test_a_cloud_hides_the_sky_and_shadows_its_own_underside(window):
    slab = f"0.5 - abs(length(p) - {RADIUS_KM + 2}.0)"
    from_below = "planet_sky(ground + up, up, 99.0, up, 0.5, through)"
    from_above = "planet_sky(ground + 3.0 * up, -up, 3.0, up, 0.5, through)"
    assert planet(f"{from_below} * 0.0 + through", slab).max() < 0.011
    assert planet(from_above, slab)[0] > 3 * planet(from_below, slab)[0]


@pytest.mark.parametrize(("east_km", "is_hidden"), [(-20, False), (20, True)])
def test_the_cover_says_where_the_clouds_are(window, east_km, is_hidden):
    slab = f"0.5 - abs(length(p) - {RADIUS_KM + 2}.0)"
    look = f"planet_sky(ground + vec3({east_km}, 1, 0), up, 99.0, up, 0.5, through) * 0.0 + through"
    assert (planet(look, slab, cover="min(0.1 * p.x, 0.0)").max() < 0.011) == is_hidden
