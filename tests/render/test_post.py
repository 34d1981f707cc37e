"""Pictures whose right answer is known in advance."""

import math

import numpy as np
import pytest
from post_studio import ABOVE, AHEAD, Studio, light_of

import microcosm64 as mc
from microcosm64.tools import profile

from support import fragment, pixels


@pytest.fixture
def studio(window):
    return Studio()


def floor(studio, wall=False, alpha=1):
    def draw():
        studio.box((0, -1, 0), (30, 1, 30), (0.5, 0.5, 0.5, alpha))
        if wall:
            studio.box((0, 1, -1), (30, 3, 1), (0.5, 0.5, 0.5, alpha))

    return draw


def test_with_everything_off_light_goes_only_through_gamma(studio):
    picture = studio.shoot(studio.painter("p.x % 2 == 0 ? 0.5 : 0.0"))
    assert (picture[:, ::2] == 186).all()
    assert not picture[:, 1::2].any()


def test_a_flat_floor_has_no_occlusion_and_a_corner_has_some(studio):
    def loss(**scene):
        plain, occluded = (
            studio.shoot(floor(studio, **scene), camera=ABOVE, occlusion=n) for n in (0, 1)
        )
        return (plain - occluded)[..., 0]

    assert abs(loss()).max() <= 1
    corner = loss(wall=True)
    assert corner[46:50].mean() > 12
    assert corner[:20].max() <= 1
    assert not loss(wall=True, alpha=0).any()


@pytest.mark.parametrize(
    ("sky_share", "effect"), [(1, {"occlusion": 1}), (0, {"sun_direction": (0, 0.5, -1)})]
)
def test_occlusion_dims_only_the_share_that_is_not_fog(window, sky_share, effect):
    studio = Studio((256, 192))

    def loss(dimmable):
        def draw():
            for place, half in ((0, -1, 0), (30, 1, 30)), ((0, 0.06, 0), (1, 0.06, 0.03)):
                studio.box(place, half, (0.5, 0.5, 0.5, sky_share), dimmable=dimmable)

        return 1 - (studio.shoot(draw, 0, ABOVE, {"taa": False}, **effect)[..., 0] / 186) ** 2.2

    whole = loss(1)
    assert whole.max() > 0.15
    assert abs(loss(0.25) - whole / 4).max() < 0.012
    assert not loss(0).any()


def test_a_surface_with_no_motion_is_dimmed_whatever_fog_lies_behind_it(studio):
    corner = studio.painter("0.5", "5.0 - abs(float(p.x) - 64.0) / 32.0")

    def draw():
        studio.box((0, 0, -9), (30, 30, 1), dimmable=0)
        corner()

    dimmed = studio.shoot(corner, occlusion=1)
    assert dimmed[48, 64, 0] < 175
    assert np.array_equal(studio.shoot(draw, occlusion=1), dimmed)


def test_a_corner_out_of_focus_keeps_its_occlusion(studio):
    def loss(**lens):
        picture = studio.shoot(floor(studio, wall=True), camera=ABOVE, occlusion=1, **lens)
        return (1 - (picture / 186) ** 2.2).mean()

    assert loss(depth_of_field=80, focus=0.5) == pytest.approx(loss(), rel=0.1)


def test_contact_shadows_fall_away_from_the_sun_on_sunlit_pixels_only(window):
    studio = Studio((256, 192))

    def loss(alpha, pebble=True):
        def draw():
            floor(studio, alpha=alpha)()
            if pebble:
                studio.box((0, 0.06, 0), (0.06, 0.06, 0.03), (0.5, 0.5, 0.5, alpha))

        return 186 - studio.shoot(draw, camera=ABOVE, sun_direction=(1, 0.5, 0))[80:110, :, 0]

    assert loss(0)[:, :128].max() > 15 > 3 > loss(0)[:, 138:].max()
    assert not loss(1).any()
    assert not loss(0, pebble=False).any()


def test_the_focal_plane_stays_sharp_and_the_distance_does_not(studio):
    stripes = studio.painter("p.y % 2", "p.x < 64 ? 5.0 : 50.0")
    picture = studio.shoot(stripes, begin={"taa": False}, depth_of_field=80)
    assert np.array_equal(picture[:, :64], studio.shoot(stripes)[:, :64])
    assert np.ptp(picture[7:-7, 80:]) < 10  # nearer the border, a disc holds an uneven share


def test_only_light_past_the_threshold_blooms_and_a_lone_glint_hardly_does(studio):
    def halo(level, side=16):
        patch = studio.painter(f"all(equal(p / {side}, ivec2({48 // side}))) ? {level} : 0.0")
        return studio.shoot(patch, bloom=1)[40, 80:, 0]

    assert not halo(1.0).any()
    assert halo(8.0)[0] > halo(8.0)[-1] > 0
    assert not halo(200.0, side=1).any()


@pytest.mark.parametrize("effects", [{"bloom": 1}, {"bloom": 1, "depth_of_field": 60, "focus": 2}])
def test_an_overflow_to_infinity_glows_as_the_brightest_half_float_does(studio, effects):
    infinite, brightest = (
        studio.shoot(
            studio.painter(f"p / 8 == ivec2(8, 5) ? {light} : 0.0"), begin={"taa": False}, **effects
        )
        for light in ("uintBitsToFloat(0x7F800000u + uint(uv.x))", "65504.0")
    )
    assert infinite[52, 90].min() > 100
    assert np.array_equal(infinite, brightest)


def test_the_blooms_sum_does_not_overflow(studio):
    studio.shoot(studio.painter("65504.0"), bloom=1)
    assert 4e4 < max(studio.renderer._frame._fused["bloom_map"].color.read()) < 6e4


@pytest.mark.parametrize("bits", ["0x7FC00000u", "0xFF800000u"], ids=["NaN", "-inf"])
def test_a_pixel_that_is_not_finite_stays_at_most_one_pixel(studio, bits):
    effects = {
        "bloom": 1,
        "depth_of_field": 60,
        "focus": 2,
        "chromatic_aberration": 2,
        "motion_blur": 0.1,
        "occlusion": 1,
        "tone_map": "filmic",
    }
    runs = []
    for odd in f"uintBitsToFloat({bits} + uint(uv.x))", "0.5":
        draw = studio.painter(f"p == ivec2(70, 40) ? {odd} : 0.5")
        runs.append(
            [studio.shoot(draw, n / 60, mc.Camera((n / 9, 0, 5)), **effects) for n in range(4)]
        )
    assert (abs(np.subtract(*runs)).max(axis=3) > 1).sum(axis=(1, 2)).max() <= 1


@pytest.mark.parametrize("scale", [100, 75])
def test_the_taas_edges_are_twice_as_close_to_the_truth(window, scale):
    studio, full = Studio(scale=scale), Studio()

    def tilted(s):
        return lambda: s.box((0, 0, 0), (1.6, 1.1, 0.01), (1, 1, 1, 1), turn=0.3)

    samples = [((n % 8 + 0.5) / 8 - 0.5, (n // 8 + 0.5) / 8 - 0.5) for n in range(64)]
    truth = np.mean(
        [full.shoot(tilted(full), begin={"sample": sample}) for sample in samples], axis=0
    )
    frames = [studio.shoot(tilted(studio), n / 60) for n in range(33)]
    jagged = studio.shoot(tilted(studio), begin={"taa": False})
    assert abs(frames[32] - truth).mean() < abs(jagged - truth).mean() / 2
    smoothed = abs(frames[0] - truth).mean() / abs(jagged - truth).mean()
    assert smoothed < {100: 0.4, 75: 0.9}[scale], "the first frame has no history"


def test_a_moving_object_leaves_no_trail(studio):
    """It is at the depth of a wall that holds its colour too, so only its motion can tell."""
    wall = studio.painter("(p.x + p.y) % 2 == 0 ? 0.8 : 0.1", "5.02")

    def film(brightness):
        for n in range(14):

            def draw(x=n * 0.2 - 1.5):
                wall()
                studio.box((x, 0, 0), (0.4, 0.4, 0.001), (brightness,) * 3 + (1,), (x - 0.2, 0, 0))

            picture = studio.shoot(draw, n / 60)
        return picture[..., 0]

    difference = abs(film(0.8) - film(0.1))
    assert difference[48, 83] > 100
    assert difference[:, :72].max() <= 12  # its trailing edge is at 76


@pytest.mark.parametrize("mover", ["object", "camera"])
def test_motion_is_blurred_by_a_third_of_its_step_unless_that_is_off(studio, mover):
    def edge_width(**settings):
        """Between a white box and a black one that move together."""
        for n in range(2):
            x, eye = (n - 1.0, 0) if mover == "object" else (0, n - 1.0)

            def draw(x=x):
                for side, level in (-1, 1), (1, 0):
                    before = x + side - (mover == "object"), 0, 0
                    studio.box((x + side, 0, 0), (1, 1, 0.001), (level, level, level, 1), before)

            camera = mc.Camera((eye, 0, 5), (eye, 0, 0), fov_y=1.0)
            row = studio.shoot(draw, n / 60, camera, {"taa": False}, **settings)[48, 56:72, 0]
        return np.count_nonzero((row > 0) & (row < 255))

    step_px = 96 / (10 * math.tan(0.5))
    assert edge_width(motion_blur=0.1) == pytest.approx(step_px / 3, abs=1.5)
    assert edge_width(motion_blur=1 / 128) == 2
    assert edge_width() == 0


def moving_box(studio, half_px, step_px, light, wall=0.0, before_it=lambda: None, **lens):
    """The light of a box that has just moved to the middle, in front of a wall that is still."""
    unit = 10 * math.tan(0.5) / 96
    paint = studio.painter(str(wall), "9.0")

    def draw():
        paint()
        half, before = (half_px * unit, half_px * unit, 1e-4), [-unit * px for px in (*step_px, 0)]
        studio.box((0, 0, 0), half, (light, light, light, 1), before)
        before_it()

    for n in range(2):
        picture = studio.shoot(draw, n / 60, begin={"taa": False}, motion_blur=0.1, **lens)
    return light_of(picture)


@pytest.mark.parametrize(("light", "wall", "blur"), [(0.8, 0.1, 0), (0.1, 0.8, 0), (0.8, 0.1, 100)])
def test_motion_blur_spreads_past_an_outline_as_far_as_it_does_inwards(studio, light, wall, blur):
    """A step of 47 pixels is smeared over 16."""
    picture = moving_box(studio, 20, (8 / 0.17, 0), light, wall, depth_of_field=blur)
    covered = np.clip((20 - abs(np.arange(128) - 63.5)) / 16 + 0.5, 0, 1)
    assert picture[48] == pytest.approx(wall + (light - wall) * covered, abs=0.015)
    assert picture[[27, 68]] == pytest.approx(wall, abs=0.01)


def test_a_small_fast_thing_is_a_streak_with_all_of_its_light(studio):
    streak = moving_box(studio, 1, (48, 36), 4)
    assert streak.sum() == pytest.approx(4 * 2**2, rel=0.03)
    assert np.count_nonzero(streak.any(axis=0)) == pytest.approx(2 + 0.34 * 48, abs=1.5)


def test_motion_blur_leaves_what_is_still_and_in_front_sharp(studio):
    def post():
        studio.box((0, 0, 1), (0.1, 3, 1e-4), (0, 0, 0, 1))

    row = moving_box(studio, 20, (40, 0), 0.8, before_it=post)[48]
    assert row[60:68] == pytest.approx([0.8, 0.8, 0, 0, 0, 0, 0.8, 0.8], abs=0.01)


@pytest.mark.parametrize("times", [(1, 2), (2.1, 2)], ids=["jump", "step back"])
def test_a_break_in_time_gives_the_frame_of_a_fresh_start(window, times):
    def last_frame(times):
        studio = Studio()
        for time in times:
            camera = mc.Camera((time, 2, 4))
            picture = studio.shoot(
                floor(studio, wall=True), time, camera, occlusion=1, motion_blur=0.1, grain=0.02
            )
        return picture

    fresh = last_frame([2])
    assert np.array_equal(last_frame([times[0] - 0.02, *times]), fresh)
    assert not np.array_equal(last_frame([1.98, 2]), fresh)


def test_black_and_white_stay_pure_and_a_slow_fade_has_no_bands(studio):
    noisy = {"grain": 0.05, "dither": 1, "tone_map": "filmic", "split_tone": 1}
    halves = studio.shoot(studio.painter("p.x < 64 ? 0.0 : 50.0"), **noisy)
    assert (halves[:, :64].max(), halves[:, 64:].min()) == (0, 255)
    grey = studio.painter("0.5")
    assert (
        studio.shoot(grey, fade=0, **noisy).max(),
        studio.shoot(grey, white=1, **noisy).min(),
    ) == (0, 255)
    fades = np.linspace(0.02, 0.04, 12)
    assert [studio.shoot(grey, fade=fade, dither=1).mean() for fade in fades] == pytest.approx(
        186.08 * fades, abs=0.05
    )


def test_grain_changes_24_times_a_second_and_keeps_the_mean(studio):
    frames = [
        studio.shoot(studio.painter("0.2"), time, begin={"taa": False}, grain=0.1)
        for time in (0, 0.03, 0.05)
    ]
    assert np.array_equal(frames[0], frames[1])
    assert abs(frames[1] - frames[2]).mean() > 5
    assert frames[0].mean() == pytest.approx(122.7, abs=0.3)


def test_the_grade(studio):
    orange = studio.painter("0.4, 0.2, 0.1")

    def middle(**settings):
        return ((studio.shoot(orange, **settings)[48, 64] / 255) ** 2.2).tolist()

    added = mc.Texture((1, 1), "rgba32f", np.array([0, 0, 1, 0], "f4"))
    assert middle(exposure=2) == pytest.approx([0.8, 0.4, 0.2], abs=0.01)
    assert middle(saturation=0) == pytest.approx([0.235] * 3, abs=0.01)
    assert middle(light=added, light_amount=0.5) == pytest.approx([0.4, 0.2, 0.6], abs=0.01)
    assert len({tuple(middle(tone_map=name)) for name in ("filmic", "agx", "neutral", None)}) == 4
    vignetted = studio.shoot(orange, vignette=1)[..., 0]
    assert vignetted[0, 0] < 20 < 160 < vignetted[48, 64]
    toned = studio.shoot(studio.painter("p.x < 64 ? 0.03 : 0.6"), split_tone=4)[0]
    assert (toned[0, 2] > toned[0, 0], toned[-1, 0] > toned[-1, 2]) == (True, True)
    fringe = studio.shoot(studio.painter("p.x > 115"), chromatic_aberration=10)[48]
    assert fringe[114, 2] > fringe[114, 0] == 0 < fringe[117, 0] < fringe[117, 1]


@pytest.mark.parametrize("size", [(1, 1), (321, 181)])
@pytest.mark.parametrize("scale", [25, 200])
def test_awkward_sizes_work_with_everything_on(window, size, scale):
    studio = Studio(size, scale)
    effects = {
        "bloom": 1,
        "depth_of_field": 30,
        "focus": 1,
        "occlusion": 1,
        "sun_direction": (0, 1, 0),
        "motion_blur": 0.1,
    }
    for n in range(2):
        picture = studio.shoot(studio.painter("0.5"), n / 60, **effects)
    assert picture.shape[1::-1] == size
    assert abs(picture - 186).max() <= 1


def test_a_larger_output_is_letterboxed(studio):
    studio.output = mc.Target((132, 96))
    assert studio.shoot(studio.painter("1.0"), dither=1)[5, :, 0].tolist() == [
        0,
        0,
        *[255] * 128,
        0,
        0,
    ]


def test_a_resize_is_all_or_nothing_and_leaks_nothing(studio, count_objects):
    draw, before = studio.painter("1.0"), count_objects()
    for size, scale in ((9000, 8), 200), ((8, 8), 201), ((0, 8), 100):
        with pytest.raises(mc.MicrocosmError):
            studio.renderer.resize(size, scale)
    assert (studio.renderer.size, studio.renderer.scale, studio.shoot(draw).min()) == (
        (128, 96),
        100,
        255,
    )
    studio.renderer.resize((33, 21), 50)
    assert (studio.renderer.scene.size, count_objects()) == ((16, 10), before)


def test_the_blur_for_your_own_passes_stops_at_edges(studio):
    own, spare = mc.Target((64, 48)), mc.Target((64, 48))
    studio.renderer.begin(0, AHEAD)
    studio.painter("0.0", "p.x < 64 ? 5.0 : 50.0")()
    mc.Program(fragment("color = vec4(uv.x < 0.5 && uv.y < 0.5);")).draw(own)
    studio.renderer.blur(own, spare)
    assert not pixels(own)[:, 32:].any()
    assert 50 < pixels(own)[23, 10, 0] < 128


def test_an_effect_that_is_off_draws_nothing():
    def draws(post, taa):
        def draw(frame):
            frame.look(AHEAD, taa=taa)
            frame.post = post

        (moment,) = profile(draw, at=1, size=(64, 64))
        assert moment.python_ms > 0 < moment.gpu_ms
        return {each.name: each.draws for each in moment.passes if each.name.endswith(".frag")}

    assert draws(mc.Post.off(), taa=False) == {"composite.frag": 1, "present.frag": 1}
    assert (
        sum(draws(mc.Post(occlusion=1, depth_of_field=9), taa=True).values()) == 4 + 5 + 2 + 11 + 3
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("bloom", -1),
        ("fade", math.nan),
        ("tone_map", "aces"),
        ("blom", 1),
        ("light", 3),
        ("sun_direction", (1, 2)),
    ],
)
def test_a_bad_setting_is_refused_as_it_is_set(name, value):
    with pytest.raises(mc.ArgumentError, match=name):
        setattr(mc.Post(), name, value)
