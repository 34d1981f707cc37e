"""A production's own post effects, and a second camera."""

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

from support import fragment, pixels

AHEAD = mc.Camera((0, 0, 5), fov_y=1.0)
AT_DEPTH_4 = "gl_FragDepth = 200.0 * (1.0 - 0.05 / 4.0) / 199.95;"


class Pass(mc.PostEffect):
    def __init__(self, stage, expression):
        self.stage = stage
        main = f"void main() {{ vec4 old = texture(color_map, uv); color = vec4({expression}); }}"
        self._program = mc.Program(mc.Glsl(f"#include <post.glsl>\n{main}"))

    def draw(self, frame, post):
        frame.apply(self._program)


def shot(*effects, cameras=(AHEAD,), scale=100, **options):
    """A wall of 0.25, four units away. Gives the last frame."""
    wall = mc.Program(fragment(f"color = vec4(0.25); {AT_DEPTH_4}"))
    post, output = mc.Post.off(), mc.Target((64, 64))
    vars(post).update(options)
    post.effects = effects
    with mc.Renderer(output.size, scale) as renderer:
        for index, camera in enumerate(cameras):
            renderer.begin(index / 60, camera)
            wall.draw(renderer.scene, mc.DrawState(depth_write=True))
            renderer.end(output, post)
    return pixels(output)[..., 0].astype(int)


def test_an_effect_runs_before_or_after_the_tone_map(window):
    plain = shot()[32, 32]
    assert shot(Pass("linear", "old * 4.0"), exposure=0.25)[32, 32] == plain
    assert shot(Pass("display", "old * 0.5"))[32, 32] == pytest.approx(plain / 2, abs=1)
    assert shot(Pass("final", "1.0 - old"))[32, 32] == pytest.approx(255 - plain, abs=1)


def test_stages_come_in_their_order_and_each_stages_effects_in_the_lists(window):
    steps = ("final", "old + 0.1"), ("display", "0.8"), ("display", "old * 0.5"), ("linear", "9")
    assert shot(*(Pass(*each) for each in steps))[32, 32] == pytest.approx(127.5, abs=1)


def test_light_that_an_effect_adds_blooms(window):
    lamp = Pass("linear", "distance(uv, vec2(0.5)) < 0.1 ? 50.0 : 0.0")
    assert shot(lamp)[32, 46] == 0 < 30 < shot(lamp, bloom=1)[32, 46]


def test_only_a_final_effect_has_the_upsampled_picture(window):
    width = "float(textureSize(color_map, 0).x) / 255.0"
    assert [shot(Pass(stage, width), scale=50)[9, 9] for stage in ("display", "final")] == [32, 64]


def test_an_effect_reads_depth_and_motion(window):
    assert shot(Pass("final", "depth_at(uv) * 50.0 / 255.0"))[32, 32] == 200
    stepped = mc.Camera((0.4, 0, 5), (0.4, 0, 0), fov_y=1.0)
    leftwards = shot(Pass("final", "-motion_at(uv).x * 10.0"), cameras=[AHEAD, stepped])[32, 32]
    assert leftwards / 2550 == pytest.approx(0.4 / (2 * 4 * np.tan(0.5)), rel=0.01)


def test_what_is_not_an_effect_or_has_no_such_stage_is_refused(window):
    with pytest.raises(mc.ArgumentError, match=r"each of Post\.effects must be a PostEffect"):
        mc.Post(effects=[print])
    with pytest.raises(mc.ArgumentError, match=r"stage of Pass .*did you mean 'linear'"):
        mc.Post(effects=[Pass("lineal", "old")])


BLOCK = mc.GpuMesh(mc.mesh.box(0.5))
SIDE = mc.Camera((5, 0, 0), fov_y=1.0)


class Yard(mc.Scene):
    """A block that slides, seen by `camera`, and by `SIDE` on a monitor."""

    def __init__(self, camera, monitor_comes=None):
        self._camera, self._when = camera, monitor_comes

    def load(self):
        self.monitor, self._day = mc.Target((48, 32)), mc.Daylight(shadow=mc.SunShadow(size=64))

    def draw(self, frame):
        self._film_the_monitor(frame, "first")
        frame.look(self._camera)
        self._film_the_monitor(frame, "after look")
        self._draw_props(frame)

    def _film_the_monitor(self, frame, now):
        if now == self._when:
            with frame.into(self.monitor) as inner:
                inner.look(SIDE)
                self._draw_props(inner)

    def _draw_props(self, frame):
        place = mc.Mat4.translation((0, 20 * frame.time, 0))
        self._day.draw(frame, [mc.Prop(BLOCK, mc.Material((1, 0, 0)), place)])


def played(scene, size):
    with LoadedShow(mc.Show(scene)) as loaded, mc.Target(size) as output:
        for index in range(4):
            loaded.draw(output, FrameInfo(time=index / 60))
        return pixels(output).tolist(), pixels(scene.monitor).tolist()


@pytest.mark.parametrize("when", ["first", "after look"])
def test_a_second_camera_gives_what_it_would_alone_and_leaves_the_first_as_it_was(window, when):
    """With their histories and the block's motion, which four frames have built up."""
    picture, monitor = played(Yard(AHEAD, when), (64, 36))
    assert picture == played(Yard(AHEAD), (64, 36))[0]
    assert monitor == played(Yard(SIDE), (48, 32))[0]
    assert np.std(monitor) > 20
