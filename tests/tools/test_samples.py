"""Stills against films, and what sub-frames converge on."""

import math

import numpy as np
import pytest
from PIL import Image
from post_studio import FLAT, SOLID, light_of

import microcosm64 as mc
from microcosm64.tools import render, sheet, snapshot
from microcosm64.tools.film.sub_frames import lens_points, residual_blur, sub_frames

from support import fragment, main_image, run

SIZE = 64, 48
FLASH = "fract(iTime * 60.0 + 0.01) < 0.125 ? 2.0 : 0.0"
"""Light of 2, for a quarter of the time that the shutter is open."""


class Boxes(mc.Scene):
    """Each box is (place, half size, light), or a function of the time that gives that."""

    def __init__(self, *boxes, **post):
        self._boxes, self._post, self.views = boxes, post, []

    def load(self):
        self._program = mc.Program(mc.Glsl(SOLID), mc.Glsl(FLAT))
        self._mesh = mc.GpuMesh(mc.mesh.box(1))

    def draw(self, frame):
        frame.look(mc.Camera((0, 0, 5), fov_y=2 * math.atan(0.5)))
        frame.post = mc.Post.off()
        vars(frame.post).update(self._post)
        self.views.append(frame.target.uniforms | {"jitter": frame.jitter})
        for box in self._boxes:
            place, half, light = box(frame.time) if callable(box) else box
            model = mc.Mat4.trs(place, scale=(*half, 1e-5))
            self._mesh.draw(self._program, model=model, before=model, light=(*[light] * 3, 1))


def light(source, at=1, size=(4, 4), **options):
    return light_of(np.asarray(snapshot(source, at, size=size, **options)))


def read(file):
    with Image.open(file) as picture:
        return np.asarray(picture)


def test_every_kind_of_still_is_the_films_frame(tmp_path):
    scene = Boxes(lambda time: ((time, 0.3, 0), (0.73, 0.61), 1))
    render(scene, tmp_path / "film%d.png", size=SIZE, start=1, frames=2)
    render(scene, tmp_path / "one%d.png", size=SIZE, start=1, frames=1)
    render(scene, tmp_path / "still.png", size=SIZE, start=1)
    sheet(scene, tmp_path / "sheet.png", size=SIZE, at=1)
    film, one, still, page = (
        read(tmp_path / f"{n}.png") for n in ("film0", "one0", "still", "sheet")
    )
    for picture in one, still, page[5:53, 5:69], np.asarray(snapshot(scene, 1, size=SIZE)):
        assert np.array_equal(picture, film)


def test_a_still_of_a_second_camera_in_a_flat_scene_has_history_too():
    scene, target = Boxes(((0, 0.3, 0), (0.73, 0.61), 1)), mc.Target(SIZE)

    class Monitor(mc.Scene):
        load = scene.load

        def draw(self, frame):
            with frame.into(target) as inner:
                scene.draw(inner)
            target.copy_to(frame.target)

    assert np.array_equal(light(Monitor(), size=SIZE), light(scene, size=SIZE))


def test_a_highlight_in_the_renderer_keeps_its_light_in_a_linear_average():
    flash = Boxes(lambda time: ((0, 0, 0), (9, 9), 2.0 * (time < 1 + 0.12 / 60)))
    assert light(flash, samples=8, average="linear") == pytest.approx(0.5, abs=0.005)
    assert light(flash, samples=8) == pytest.approx(0.25**2.2, abs=0.005)


def test_an_hdr_shader_is_tone_mapped_after_a_linear_average():
    def shader(light):
        code = main_image(f"color.rgb = vec3({light});")
        return mc.ShaderScene(mc.Glsl(code), hdr=True, bloom=mc.Bloom(0))

    assert np.array_equal(light(shader(FLASH), samples=8, average="linear"), light(shader("0.5")))


def test_a_flat_scene_is_decoded_for_a_linear_average_even_in_a_cross_fade():
    program = mc.Program(fragment(f"color = vec4({FLASH});", "uniform float iTime;"))

    def flat(frame):
        program.draw(frame.target, iTime=frame.show_time)

    assert light(flat, samples=8, average="linear") == pytest.approx(0.25, abs=0.005)
    flash = Boxes(lambda time: ((0, 0, 0), (9, 9), 2.0 * (time < 0.5 + 0.12 / 60)))
    show = mc.Show({(0, 1.5): flat, (0.5, 2): flash})
    halfway = (0.25 ** (1 / 2.2) + 0.5 ** (1 / 2.2)) / 2
    assert light(show, samples=8, average="linear") == pytest.approx(halfway**2.2, abs=0.005)


def test_the_average_is_a_flag_and_a_bad_one_is_refused(write, tmp_path):
    shader = write("a.frag", main_image(f"color.rgb = vec3({FLASH});"))
    flags = "-o", tmp_path / "a.png", "--size", "2x2", "--samples", 8, "--average", "linear"
    assert run("microcosm", "render", shader, *flags).returncode == 0
    assert light_of(read(tmp_path / "a.png")) == pytest.approx(0.25, abs=0.005)
    with pytest.raises(mc.ArgumentError, match=r"average .*did you mean 'linear'"):
        snapshot(shader, average="lineal")


@pytest.mark.slow
@pytest.mark.parametrize("samples", [3, 12, 48])
def test_the_lens_spreads_a_point_as_widely_as_the_live_blur_and_leaves_no_ghosts(samples):
    """At ten times the focus's distance, the radius is 0.9 of 12 pixels."""
    point = Boxes(((0, 0, -45), (0.37, 0.37), 8), depth_of_field=96)
    picture = light(point, size=(48, 135), samples=samples, average="linear")
    y, x = np.indices(picture.shape)
    away = np.hypot(x - 23.5, y - 67) / 10.8
    assert picture.sum() == pytest.approx(8 * 2**2, rel=0.1)
    assert math.sqrt(2 * np.average(away**2, weights=picture)) == pytest.approx(1, abs=0.06)
    assert picture[away < 0.5].std() < 0.15 * picture[away < 0.5].mean()


@pytest.mark.slow
def test_the_lens_sees_round_a_blurred_foreground():
    """No post effect could show the lamp, which the pole hides from the lens's centre."""
    lamp, pole = ((0, 0, 0), (0.04, 1), 1), ((0, 0, 2.5), (0.04, 3), 0)
    scene = Boxes(lamp, pole, depth_of_field=100)
    assert light(scene, size=(32, 135)).max() < 0.01
    assert light(scene, size=(32, 135), samples=48, average="linear").max() > 0.6


def test_a_sub_frames_uniforms_are_those_of_its_point_on_the_lens():
    scene = Boxes(depth_of_field=54, focus=4)
    light(scene, samples=16)
    eyes = np.array([view["eye_position"] for view in scene.views])
    assert (len(np.unique(eyes, axis=0)), *eyes.mean(axis=0)) == pytest.approx((16, 0, 0, 5))
    for view in scene.views:
        matrix = view["view_projection"]
        x, y, _, w = matrix @ (0, 0, 1, 1)
        assert (-2 * x / w, -2 * y / w) == pytest.approx(view["jitter"], abs=1e-9)
        x, y, _, w = matrix @ (*view["eye_position"], 1)
        assert (x, y, w) == pytest.approx((0, 0, 0), abs=1e-9)


@pytest.mark.parametrize("count", [16, 50, 64, 256])
def test_the_lens_is_unrelated_to_the_pixel_and_the_shutter(count):
    points = np.array(lens_points(count, residual_blur(count, is_linear=True)))
    correlations = np.corrcoef([points.real, points.imag, *np.transpose(sub_frames(count))])
    assert abs(correlations[:2, 2:]).max() < 1.2 / math.sqrt(count)
