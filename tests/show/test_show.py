import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools import snapshot

from support import fragment, main_image, pixels


def white(frame):
    frame.target.clear((1, 1, 1))


def frame_of(window, make_show, info, **options):
    frames = []
    with LoadedShow(make_show(frames.append), **options) as loaded:
        loaded.draw(window.output, info)
    return frames[0]


def test_a_frame_has_its_scenes_own_time(window):
    frame = frame_of(
        window, lambda scene: mc.Show({(0, 2): white, (2, 6): scene}), FrameInfo(time=3, fps=30)
    )
    assert (frame.time, frame.show_time, frame.phase, frame.index) == (1, 3, 0.25, 30)
    assert (frame.size, frame.aspect, str(frame.date)) == ((8, 6), 8 / 6, "2000-01-01 00:00:03")


def test_a_gap_is_black_and_the_end_is_the_last_scenes(window):
    with LoadedShow(mc.Show({(3, 4): white, (0, 1): white})) as loaded:
        shown = []
        for time in 0, 1, 2.9, 3, 4:
            loaded.draw(window.output, FrameInfo(time=time))
            shown.append(bool(pixels(window)[..., :3].any()))
    assert (shown, loaded.show.duration) == ([True, False, False, True, True], 4)


@pytest.mark.parametrize("hdr", [False, True])
@pytest.mark.parametrize("scale", [100, 50])
def test_a_frame_that_leaves_pixels_alone_shows_nothing_of_the_one_before(window, hdr, scale):
    shader = mc.Glsl(main_image("if (iTime > 1.0) discard; color = vec4(1);"))
    with LoadedShow(mc.Show(mc.ShaderScene(shader, hdr=hdr)), scale) as loaded:
        loaded.draw(window.output, FrameInfo(time=0))
        assert pixels(window).all()
        loaded.draw(window.output, FrameInfo(time=2))
        assert not pixels(window)[..., :3].any()


def test_an_aspect_letterboxes():
    picture = np.asarray(snapshot(mc.Show(white, aspect=2), size=(8, 8)))
    assert picture[:, 0, 0].tolist() == [0, 0, 255, 255, 255, 255, 0, 0]
    assert picture[2:6].all()


@given(st.integers(1, 5000), st.integers(1, 5000), st.floats(0.01, 100))
def test_a_letterbox_is_the_largest_centred_fit(width, height, aspect):
    left, bottom, inner_width, inner_height = mc.Show(print, aspect=aspect)._letterbox(
        (width, height)
    )
    assert (width - inner_width - 2 * left, height - inner_height - 2 * bottom) in {
        (0, 0),
        (0, 1),
        (1, 0),
    }
    assert min(left, bottom) == 0
    assert (
        min(abs(inner_width - inner_height * aspect), abs(inner_height - inner_width / aspect)) <= 1
    )


def test_the_mouse_is_in_the_scenes_own_pixels(window):
    mouse = mc.Mouse((4, 3), True, False, (1, 0), (4, 3))
    frame = frame_of(
        window, lambda scene: mc.Show(scene, aspect=1), FrameInfo(time=0, mouse=mouse), scale=200
    )
    assert (frame.size, frame.mouse) == ((12, 12), mc.Mouse((6, 6), True, False, (0, 0), (6, 6)))


def test_a_scale_of_200_averages_four_pixels():
    stripes = mc.ShaderScene(mc.Glsl(main_image("color = vec4(int(pixel.x) % 2);")))
    assert np.all(abs(np.asarray(snapshot(stripes, size=(5, 3), scale=200)) - 127.5) < 1)


class Busy(mc.Scene):
    loads = 0

    def __init__(self, code):
        self.code = code

    def load(self):
        self.loads += 1
        self.target = mc.Target((4, 4), depth=True)
        self.program = mc.Program(fragment(self.code))

    def draw(self, frame):
        self.program.draw(frame.target)


def test_a_stage_loads_each_scene_once_and_closes_all_that_it_made(window, count_objects):
    before, scene = count_objects(), Busy("color = vec4(1);")
    with LoadedShow(mc.Show({(0, 1): scene, (2, 3): scene}), 50) as loaded:
        loaded.draw(window.output, FrameInfo(time=0))
        assert count_objects() > before
    with pytest.raises(mc.ShaderError):
        LoadedShow(mc.Show({(0, 1): Busy(""), (1, 2): Busy("typo")}))
    assert (scene.loads, count_objects()) == (1, before)


def test_a_declared_program_is_built_when_its_own_show_loads():
    broken = mc.Program(fragment("typo"))
    show = mc.Show({(0, 1): white, (1, 2): lambda frame: broken.draw(frame.target)})
    assert snapshot(white, size=(1, 1)).getpixel((0, 0)) == (255, 255, 255)
    with pytest.raises(mc.ShaderError):
        snapshot(show, 0, size=(1, 1))


@pytest.mark.parametrize(
    ("scenes", "options", "message"),
    [
        (Busy, {}, r"write Busy\(\)"),
        ("a.frag", {}, "a Scene or a function"),
        ({}, {}, "at least one scene"),
        ({"intro": white}, {}, r"\(start, end\)"),
        ({(2, 1): white}, {}, "end of the span"),
        ({(0, 3): white, (1, 2): white}, {}, "overlap"),
        ({(0, 3): white, (1, 4): white, (2, 5): white}, {}, "overlap"),
        (white, {"duration": 0}, "duration"),
        (white, {"aspect": float("nan")}, "aspect"),
    ],
)
def test_a_bad_show_is_refused(scenes, options, message):
    with pytest.raises(mc.ArgumentError, match=message):
        mc.Show(scenes, **options)


@pytest.mark.parametrize(
    ("time", "red", "blue"), [(0.9, 255, 0), (1.5, 215, 40), (2, 128, 128), (3, 0, 255)]
)
def test_overlapping_spans_cross_fade_between_flat_and_3d(time, red, blue):
    def in_3d(frame):
        frame.look(mc.Camera(), clear=(0, 0, 1))
        frame.post = mc.Post.off()

    show = mc.Show({(0, 3): lambda frame: frame.target.clear((1, 0, 0)), (1, 4): in_3d}, aspect=1)
    picture = snapshot(show, time, size=(4, 2))
    assert (picture.getpixel((1, 0)), picture.getpixel((0, 0))) == (
        pytest.approx((red, 0, blue), abs=1),
        (0, 0, 0),
    )


@pytest.mark.parametrize(
    ("height", "scale", "lines"), [(540, None, 810), (2160, None, 1620), (540, 100, 540)]
)
def test_a_scenes_lines_set_its_scale_unless_one_is_given(window, height, scale, lines):
    sizes = []

    class Tall(mc.Scene):
        lines = 1620

        def draw(self, frame):
            frame.look(mc.Camera())
            sizes.append((frame.size[1], frame.target.size[1]))

    with LoadedShow(mc.Show(Tall()), scale) as loaded:
        loaded.draw(mc.Target((4, height)), FrameInfo(time=0))
    assert sizes == [(lines, lines)]


def test_post_starts_afresh_in_each_frame_and_needs_a_camera(window):
    seen = []

    def draw(frame):
        if frame.time < 2:
            frame.look(mc.Camera())
        seen.append(frame.post.fade)
        frame.post.fade = 0.5

    with LoadedShow(mc.Show(draw)) as loaded:
        for time in 0, 0.01:
            loaded.draw(window.output, FrameInfo(time=time))
        assert seen == [1, 1]
        with pytest.raises(mc.ArgumentError, match=r"frame\.look"):
            loaded.draw(window.output, FrameInfo(time=2))
