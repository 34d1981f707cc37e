"""The 2D layer is exact, however the picture under it is made."""

from math import pi

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.tools.film.recorder import FrameSettings, Recorder

from drawings import ORANGE, drawn
from support import assert_glslang_takes, linked_shaders, main_image, pixels


def patch(frame):
    frame.canvas.rectangle((0.2, 0.1), (0.5, 0.3), color="#ff5a1f")


def patched(under=0):
    picture = np.zeros((100, 100, 3), int) + under
    picture[10:30, 20:50] = ORANGE
    return picture


def through_a_lens(frame):
    patch(frame)
    frame.look(mc.Camera())
    frame.post.depth_of_field = 20


def over_a_shader(frame):
    patch(frame)
    frame.target.clear((0.2, 0.2, 0.2))


@pytest.mark.parametrize("scale", [25, 100, 200])
def test_it_is_exact_alone_and_over_a_shader_at_any_scale(window, scale):
    assert np.array_equal(drawn(window, patch, scale=scale), patched())
    assert np.array_equal(drawn(window, over_a_shader, scale=scale), patched(51))


def test_the_post_stack_does_not_touch_it(window):
    picture = drawn(window, through_a_lens, scale=50)
    assert (picture[10:30, 20:50] == ORANGE).all()
    assert abs(picture - patched()).max() < 20


def test_it_fills_the_letterbox_and_no_more(window):
    picture = drawn(window, lambda frame: frame.canvas.rectangle((-1, -1), (0.5, 2)), aspect=2)
    assert (picture[25:75, :50] == 255).all()
    assert picture.sum() == 50 * 50 * 3 * 255


def test_it_cross_fades_with_its_scene(window):
    scenes = {(0, 2): patch, (1, 3): lambda frame: frame.canvas.rectangle(color=(0, 0, 1))}
    assert abs(drawn(window, scenes, 1.5) - np.add(patched(), (0, 0, 255)) / 2).max() <= 1


def test_a_frame_into_a_target_has_its_own(window):
    def draw(frame):
        frame.canvas.rectangle(color=(0, 1, 0))
        with frame.into(monitor) as inner:
            patch(inner)

    with mc.Target((100, 100)) as monitor:
        assert (drawn(window, draw) == (0, 255, 0)).all()
        assert np.array_equal(pixels(monitor)[::-1, :, :3], patched())


@pytest.mark.parametrize("average", ["display", "linear"])
@pytest.mark.parametrize("scene", [patch, through_a_lens])
def test_it_is_exact_in_a_deep_film_with_samples(window, scene, average):
    settings = FrameSettings(size=(100, 100), samples=3, average=average, is_deep=True)
    with Recorder(mc.Show(scene), settings) as recorder:
        picture = np.frombuffer(recorder.frame(0), np.uint16).reshape(100, 100, 4)[::-1]
    assert abs(picture[10:30, 20:50, :3] - np.multiply(ORANGE, 257)).max() <= 1


def test_a_posters_tiles_join_up(window, write):
    wash = write("wash.frag", "in vec2 uv; out vec4 c; void main() { c = vec4(uv, 0.0, 0.5); }")

    class Titled(mc.ShaderScene):
        def draw(self, frame):
            super().draw(frame)
            frame.canvas.shader(wash)
            frame.canvas.text(mc.Font(), "Poster of words", at=(0.1, 0.6), size=0.3, width=0.8)

    show = mc.Show(Titled(mc.Glsl(main_image("color = vec4(0.3);"))))
    with Recorder(show, FrameSettings(size=(120, 80))) as recorder:
        whole = np.reshape(recorder.frame(0), (80, 120, 4)).astype(int)
        tile = np.reshape(recorder.tile(0, (40, 30, 50, 40), (120, 80)), (40, 50, 4))
    assert tile[..., 2].max() == 255
    assert abs(whole[10:50, 40:90] - tile).max() <= 1


def test_alpha_is_blended_as_coverage(window):
    def draw(frame):
        frame.target.clear((0, 0, 0, 0))
        for _ in range(2):
            frame.canvas.rectangle(color=(1, 0, 0), opacity=0.5)

    drawn(window, draw)
    assert abs(pixels(window) - (191.25, 0, 0, 191.25)).max() < 1


def test_a_rounded_turned_rectangle_has_its_area(window):
    def draw(frame):
        frame.canvas.rectangle((0.2, 0.3), (0.8, 0.7), radius=0.15, angle=0.4)

    area = drawn(window, draw)[..., 0].sum() / 255
    assert area == pytest.approx(60 * 40 - (4 - pi) * 15**2, abs=1)


@pytest.mark.parametrize("format", ["rgba8", "srgba8"])
def test_a_picture_at_its_own_size_is_copied(window, format):
    texels = np.random.default_rng(0).integers(0, 256, (20, 30, 4), np.uint8)
    texels[..., 3] = 255
    with mc.Texture((30, 20), format, texels) as texture:
        options = {"at": (0.1, 0.5), "size": 0.2, "anchor": (0, 0)}
        picture = drawn(window, lambda frame: frame.canvas.image(texture, **options))
    assert abs(picture[50:70, 10:40] - texels[..., :3]).max() <= (format == "srgba8")
    picture[50:70, 10:40] = 0
    assert not picture.any()


@pytest.mark.parametrize("size", [0.113, 3.0])
def test_a_scaled_picture_is_averaged_and_has_no_fringe(window, size):
    texels = np.full((200, 200, 4), (0, 255, 0, 0), np.uint8)
    texels[:, ::2] = 255, 0, 0, 255
    with mc.Texture((200, 200), "rgba8", texels) as texture:
        picture = drawn(window, lambda frame: frame.canvas.image(texture, size=size))
    assert not picture[..., 1].any()
    assert abs(picture[47:53, 47:53, 0].mean() - 127.5) < 4
    assert size > 1 or picture[47:53, 47:53, 0].std() < 6


def test_a_shader_gets_the_pictures_own_pixels(window, write):
    code = """in vec2 uv; uniform vec2 resolution; uniform float blue; out vec4 color;
    void main() { color = vec4(floor(uv * resolution) / 255.0, blue, 1.0); }"""
    file = write("ramp.frag", code)
    picture = drawn(window, lambda frame: frame.canvas.shader(file, blue=1), scale=25, aspect=2)
    assert np.array_equal(picture[25:75, :, 1::-1], np.dstack(np.mgrid[:50, :100]))
    assert (picture[25:75, :, 2] == 255).all()


def test_its_glsl_passes_the_reference_compiler(window, tmp_path):
    def draw(frame):
        frame.canvas.rectangle(glow=0.1)
        frame.canvas.text(mc.Font(), "a")
        frame.canvas.image(mc.Texture((1, 1)))

    with linked_shaders() as shaders:
        drawn(window, draw)
    assert len(shaders) == 8
    assert_glslang_takes(shaders, tmp_path)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda c: c.rectangle(color=(255, 90, 31)), "numbers from 0 to 1"),
        (lambda c: c.rectangle(color="orange"), "#rrggbb"),
        (lambda c: c.rectangle(opacity=2), "opacity"),
        (lambda c: c.text("Arial", "a"), "font must be a Font"),
        (lambda c: c.text(mc.Font(), 7), "text must be a str"),
        (lambda c: c.text(mc.Font(), "a", align="centre"), "did you mean 'center'"),
        (lambda c: c.text(mc.Font(), "a", at=(0, float("nan"))), "at must be"),
        (lambda c: c.text(mc.Font(), "a" * 20_001), "20000"),
        (lambda c: c.text(mc.Font(), "a", each=lambda e: setattr(e, "x", 1)), "field of Element"),
        (lambda c: c.paint("logo.svg"), "drawing must be a Drawing"),
        (lambda c: c.image("photo.png"), "a Texture or a Target"),
    ],
)
def test_a_bad_argument_is_named(window, call, words):
    with pytest.raises(mc.ArgumentError, match=words):
        drawn(window, lambda frame: call(frame.canvas))


@pytest.mark.parametrize("average", ["display", "linear"])
def test_samples_blur_what_moves_on_it(window, average):
    def draw(frame):
        frame.look(mc.Camera())
        frame.canvas.rectangle((0, 0), (frame.time, 1))

    settings = FrameSettings(size=(16, 4), fps=1, samples=16, shutter=1, average=average)
    with Recorder(mc.Show(draw), settings) as recorder:
        row = np.reshape(recorder.frame(0), (4, 16, 4))[2, :, 0]
    assert abs(row - np.linspace(247, 8, 16)).max() < 12
