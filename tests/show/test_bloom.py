"""lumen's pipeline, against the same sums in NumPy."""

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

from support import main_image, pixels, shader_picture


def displayed(light):
    light = np.asarray(light, float)
    mapped = light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14)
    return 255 * np.clip(mapped, 0, 1) ** (1 / 2.2)


def past_threshold(light, threshold=1.0):
    excess = np.maximum(light - threshold, 0)
    return excess**2 / (excess + 0.5)


def spot(level, ground=0.0):
    return main_image(f"color = vec4(ivec2(pixel) == ivec2(32) ? {level} : {ground});")


@pytest.mark.parametrize("light", [0, 0.02, 0.18, 1, 3, 100])
def test_light_goes_through_aces_and_gamma(light):
    picture = shader_picture(main_image(f"color = vec4({light});"), hdr=True, bloom=mc.Bloom(0))
    assert picture == pytest.approx(displayed(light), abs=1)


def test_the_pragma_is_the_same_as_the_argument():
    code = main_image("color = vec4(0.18);")
    assert (
        shader_picture("#pragma microcosm hdr\n" + code) == shader_picture(code, hdr=True)
    ).all()
    assert (shader_picture(code) == 46).all()


@pytest.mark.parametrize("light", [0.05, 0.1, 0.3, 0.8])
@pytest.mark.parametrize("size", [(1, 1), (7, 5)])
def test_the_knee_is_soft_and_a_flat_field_keeps_its_energy(light, size):
    picture = shader_picture(
        main_image(f"color = vec4({light});"), size, hdr=True, bloom=mc.Bloom(2, 0.1)
    )
    assert picture == pytest.approx(displayed(light + 2 * past_threshold(light, 0.1)), abs=1)


def test_nothing_at_or_below_the_threshold_blooms():
    code = main_image("color = vec4(pixel.x < 32.0);")
    assert not shader_picture(code, (64, 8), hdr=True, bloom=mc.Bloom(10))[:, 32:].any()


@pytest.mark.parametrize("rounds", [1, 4, 9])
def test_the_blur_is_a_nine_tap_gaussian_at_half_resolution(rounds):
    """Down the picture, where the bright pass does not mix with it, a bar's glow is exact."""
    code = main_image("color = vec4(pixel.y > 96.0 && pixel.y < 104.0 ? 4.0 : 0.0);")
    picture = shader_picture(code, (8, 200), hdr=True, bloom=mc.Bloom(0.5, rounds=rounds))
    light = np.where(abs(np.arange(200) - 99.5) < 4, 4.0, 0)
    glow = past_threshold(light[::2])
    kernel = np.array([66, 220, 495, 792, 924, 792, 495, 220, 66]) / 4070
    for _ in range(rounds):
        glow = np.convolve(glow, kernel, "same")
    glow = np.interp(np.arange(200) / 2 - 0.25, np.arange(100), glow)
    assert picture[:, 4, 0] == pytest.approx(displayed(light + 0.5 * glow), abs=1.5)


def test_a_points_glow_is_round():
    picture = shader_picture(
        main_image("color = vec4(length(pixel - 32.0) < 4.0) * 30.0;"), (64, 64), hdr=True
    )
    assert picture[32, 46, 0] > 40
    assert abs(picture - picture.transpose(1, 0, 2)).max() <= 8


def test_an_overflow_to_infinity_glows_as_the_brightest_half_float_does():
    infinite, brightest = (
        shader_picture(spot(light, 0.1), (64, 64), hdr=True)
        for light in ("uintBitsToFloat(0x7F800000u + uint(iTime))", 65504.0)
    )
    assert infinite[31, 44, 0] > infinite[0, 0, 0] + 50
    assert np.array_equal(infinite, brightest)


@pytest.mark.parametrize("bits", ["0x7FC00000u", "0xFF800000u"], ids=["NaN", "-inf"])
def test_one_pixel_that_is_not_finite_stays_one_pixel(bits):
    odd = shader_picture(spot(f"uintBitsToFloat({bits} + uint(iTime))", 0.5), (64, 64), hdr=True)
    plain = shader_picture(spot(0.5, 0.5), (64, 64), hdr=True)
    assert np.argwhere((odd != plain).any(axis=2)).tolist() == [[31, 32]]


def test_the_settings_change_while_the_show_runs():
    scene = mc.ShaderScene(mc.Glsl(spot(400.0)), hdr=True)
    with mc.HeadlessWindow((64, 64)) as window, LoadedShow(mc.Show(scene)) as loaded:

        def lit_pixels(**settings):
            for name, value in settings.items():
                setattr(scene.bloom, name, value)
            loaded.draw(window.output, FrameInfo(time=0))
            return np.count_nonzero(pixels(window)[..., 0])

        assert lit_pixels(strength=0) == 1 < lit_pixels(strength=1, rounds=1) < lit_pixels(rounds=4)
        assert lit_pixels(threshold=500) == 1


@pytest.mark.parametrize(
    ("name", "value"), [("strength", -1), ("threshold", float("inf")), ("rounds", 0), ("round", 2)]
)
def test_a_bad_setting_is_refused(name, value):
    with pytest.raises(mc.ArgumentError, match=name):
        setattr(mc.Bloom(), name, value)
