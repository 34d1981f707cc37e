from dataclasses import replace

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.tools.film.sub_frames import sub_frames

from lit import DOWN, WHITE, at, block, floor, floor_points, matte, stage

X = floor_points()[0, :, 0]


def unseen(prop, write):
    """It casts its shadow, but the camera looks through it."""
    code = "#include <material.glsl>\nvoid main() { finish(vec4(0.0)); discard; }"
    return prop._replace(material=mc.Material(fragment=write("unseen.frag", code)))


def share_lit(light, lamp, props, **options):
    world = mc.World([lamp])
    shadowed = light(world, props, **options)[..., 0]
    lamp.shadow = False
    whole = light(world, props, **options)[..., 0]
    lamp.shadow = True
    return np.where(whole > 1e-4, shadowed / whole.clip(1e-4), 1)


@pytest.mark.parametrize("kind", ["sun", "point", "spot", "panel", "tube"])
def test_each_kind_casts_a_shadow_where_geometry_puts_it_and_none_elsewhere(light, write, kind):
    small, place = {"shadow": True, "visible": False}, (-3, 4, 0)
    lamp = {
        "sun": mc.Sun((-1, 1, 0), WHITE),
        "point": mc.PointLight(place, WHITE, shadow=True),
        "spot": mc.SpotLight(place, WHITE, target=(-1, 0, 0), angle=0.9, shadow=True),
        "panel": mc.RectLight(place, WHITE, size=(0.1, 0.1), **small),
        "tube": mc.TubeLight((-3, 4, -0.05), (-3, 4, 0.05), WHITE, **small),
    }[kind]
    card = unseen(block((-1.5, 2, 0), (0.5, 0.001, 0.5)), write)
    share = share_lit(light, lamp, [floor(), card])
    middle, half = (0.5, 0.5) if kind == "sun" else (0, 1)
    from_edge = abs(floor_points() - (middle, 0, 0)).max(axis=2) - half
    assert share[from_edge < -0.2].max() < 0.02
    assert share[from_edge > 0.2].min() > 0.98


def test_a_penumbra_is_sharp_at_the_contact_and_as_wide_as_the_light_makes_it(write):
    def width(share, x):
        """That of an even ramp with the same slope, across the edge at z = 0."""
        edge = share[:, int((x + 4) * 16) - 3 : int((x + 4) * 16) + 3].mean(axis=1)[40:88]
        return 6 * (edge * (1 - edge)).sum() / 16

    with stage(128) as light:
        wall = unseen(block((-3, 4, -2), (0.01, 4, 2)), write)
        share = share_lit(
            light,
            mc.Sun((-1, 1, 0), WHITE, radius=0.06),
            [floor(), wall],
            camera=replace(DOWN, far=22),
        )
    for x in 0, 2.5:
        disc_as_ramp = 0.87 * 2 * 0.06 * (x + 3) * 2**0.5
        assert width(share, x) == pytest.approx(disc_as_ramp, rel=0.25)
    assert width(share, -2.7) < 4 * 0.06, "four of the map's texels"


@pytest.mark.slow
def test_sub_frames_take_points_all_over_a_light(light, write):
    panel = mc.RectLight((0, 4, 0), WHITE, size=(4, 0.1), shadow=True, visible=False)
    props = [floor(), unseen(block((-5, 2, 0), (5, 0.001, 5)), write)]
    shares = [
        share_lit(light, panel, props, sample=(x, y), _sample_count=16)[32]
        for x, y, _ in sub_frames(16)
    ]
    assert np.mean(shares, axis=0) == pytest.approx((0.5 + X / 4).clip(0, 1), abs=0.05)
    assert np.ptp([share.sum() for share in shares]) > 25, "each has an edge of its own"


@pytest.mark.slow
def test_the_shadow_scale_sets_the_maps_side(light, monkeypatch):
    monkeypatch.setattr("microcosm64.render.lighting.shadow_atlas._LEAST_TILE_PX", 1)
    sides = []
    for scale in 100, 50:
        world = mc.World([mc.Sun((0.6, 0.8, 0), WHITE)], shadow_scale=scale)
        seen = light(world, [floor(), block((1.5, 2, 0), 1)])
        assert at(seen, 0, 0)[0] < 0.05
        sides += [each.size[0] for each in world._drawer._kept.values() if hasattr(each, "views")]
    assert sides == [4 * len(seen), 2 * len(seen)]


def test_a_suns_shadows_hold_still_as_the_camera_moves_and_reach_as_far_as_it_sees(light):
    sun, post = mc.Sun((-1, 1, 0.3), WHITE, radius=0), block((0, 1, 0), (0.4, 1, 0.4))
    world, texels = mc.World([sun]), []
    for n in range(4):
        light(world, [floor(), post], mc.Camera((0.013 * n, 5, 6), (0.1 * n, 0, 0), far=60))
        atlas = next(each for each in world._drawer._kept.values() if hasattr(each, "views"))
        views = np.reshape(atlas.views, (4, 4, 4))
        texels.append((0.3, 0.2, 0.1, 1) @ views[..., :2] * atlas.size[0] / 4)
    assert abs((np.array(texels) - texels[0] + 0.5) % 1 - 0.5).max() < 0.01
    for height in 1, 8, 40, 150:
        camera = mc.Camera((0, height, 0), up=(0, 0, -1), fov_y=2 * np.arctan(0.2))
        card = block((-0.3 * height, 0.3 * height, 0), (height / 10, 0.001, height / 10))
        sun.direction = -1, 1, 0
        seen = light(world, [floor(size=400), card], camera)[..., 0]
        assert (at(seen, 0, 0), at(seen, 3.5, 3.5)) == pytest.approx((0, 0.5**0.5), abs=0.01)


@pytest.mark.slow
def test_no_light_leaks_under_a_roof_where_it_grazes_a_wall():
    room = [block((0, 2, -4.15), (4, 2, 0.15)), block((0, 4.15, 1), (8, 0.15, 5.3))]
    world = mc.World([mc.Sun((0.12, 1, 0.2), WHITE)])
    camera = mc.Camera((1.2, 1.5, 5.5), (0, 3, -2), fov_y=1.2, far=60)
    with stage(128) as light:
        assert light(world, room, camera)[50:80, 45:85, 0].max() < 0.005


@pytest.mark.slow
@pytest.mark.parametrize("is_daylight", [False, True])
def test_holes_let_light_through_and_glass_tints_it(light, is_daylight):
    dark = dict.fromkeys(("sky_color", "horizon_color", "ground_color"), (0, 0, 0))
    world = mc.World([mc.Sun((-1, 1, 0), WHITE)])
    if is_daylight:
        world = mc.Daylight(
            (-1, 1, 0), sun_color=WHITE, fog=0, shadow=mc.SunShadow(size=512), **dark
        )
    half_clear = mc.Texture((2, 1), "rgba8", bytes([255] * 7 + [0]), filter="nearest")
    materials = {
        -3: matte(color_map=half_clear, cutout=0.5),
        -1: mc.Material((1, 0.5, 0), transmission=1),
        1: matte(blend="alpha", alpha=0.25),
        3: matte(blend="add"),
    }
    card = mc.GpuMesh(mc.mesh.plane(1.8))
    cards = [mc.Prop(card, each, mc.Mat4.translation((-9, 9, z))) for z, each in materials.items()]
    seen = light(world, [floor(), *cards])[..., :3]
    seen = seen / at(seen, 3, 0)
    assert sorted(at(seen, x, -3)[0] for x in (-0.45, 0.45)) == pytest.approx([0, 1], abs=0.03)
    glass = [0.52] * 3 if is_daylight else [0.92, 0.46, 0]
    assert at(seen, 0, -1) == pytest.approx(glass, abs=0.07)
    assert at(seen, 0, 1) == pytest.approx([0.75] * 3, abs=0.07)
    assert at(seen, 0, 3) == pytest.approx([1] * 3, abs=0.03)


def test_a_blended_surface_is_not_in_its_own_shadow(light):
    seen = light(mc.World([mc.Sun((0, 1, 0), WHITE)]), [floor(matte(blend="alpha", alpha=0.5))])
    assert at(seen, 0, 0)[0] == pytest.approx(0.5, abs=0.01)


@pytest.mark.slow
def test_eight_lamps_each_have_a_shadow_of_their_own(light, write):
    angles = np.arange(8) * np.pi / 4
    lamps = [mc.PointLight((3 * np.cos(a), 4, 3 * np.sin(a)), WHITE, shadow=True) for a in angles]
    world, card = mc.World(lamps), unseen(block((0, 2, 0), (0.3, 0.001, 0.3)), write)
    lost = light(world, [floor()])[..., 0] - light(world, [floor(), card])[..., 0]
    opposite = 4 / (6**2 + 4**2) ** 1.5
    assert [at(lost, -3 * np.cos(a), -3 * np.sin(a)) for a in angles] == pytest.approx(
        [opposite] * 8, rel=0.1
    )
