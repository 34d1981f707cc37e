"""The bundled scenes, the examples, and real shaders from elsewhere."""

import re
import runpy
from unittest import mock

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools import Source, snapshot
from microcosm64.tools.sources.source import BUNDLED_SHADERS, bundled

from support import EXAMPLES, ROOT, assert_glslang_takes, decode, linked_shaders, run

DRAWS = "DrawArrays", "DrawArraysInstanced", "DrawElementsInstanced"
IN_CI = "studio", "materials", "underwater.py", "bounce.py", "lamps.py"
"""Between them they have every part of the lighting's GLSL."""


def is_heavy(source, spared):
    """A World's shaders take llvmpipe seconds to compile. A few stand for the rest in CI."""
    if source not in EXAMPLES or source.name in spared:
        return False
    return any("mc.World(" in f.read_text() for f in (source, source / "main.py") if f.is_file())


def everything(*spared):
    sources = *BUNDLED_SHADERS, *EXAMPLES
    cases = [pytest.param(s, marks=[pytest.mark.slow] * is_heavy(s, spared)) for s in sources]
    return pytest.mark.parametrize("source", cases, ids=lambda s: getattr(s, "name", s))


@everything("studio")
def test_it_draws_a_moving_picture_that_depends_on_the_time_alone(source, caplog):
    with mc.HeadlessWindow((96, 54)) as window, LoadedShow(Source(source).load()) as loaded:
        frames = []
        for time in 3, 1, 3:
            loaded.draw(window.output, FrameInfo(time=time))
            frames.append(np.array(window.read(), int))
    assert np.array_equal(frames[0], frames[2])
    assert abs(frames[0] - frames[1]).mean() > 1
    assert frames[0].reshape(-1, 4)[:, :3].max(axis=1).std() > 15
    assert not caplog.messages


@everything(*IN_CI)
def test_its_glsl_passes_the_reference_compiler(source, window, tmp_path):
    with (
        linked_shaders() as shaders,
        LoadedShow(Source(source).load()) as loaded,
        mock.patch.multiple(mc.GL, **dict.fromkeys(DRAWS, lambda *_: None)),
    ):
        loaded.draw(window.output, FrameInfo(time=1))
    assert len(shaders) >= 2
    assert_glslang_takes(shaders, tmp_path)


@pytest.mark.parametrize("name", BUNDLED_SHADERS)
@pytest.mark.parametrize("time", [0, 7.3, 3600])
def test_a_bundled_scene_gives_only_finite_light(name, time):
    code = re.sub(r"\bmainImage\b", "scene", bundled(name).read_text()).replace(
        "#pragma microcosm hdr", ""
    )
    code += """void mainImage(out vec4 c, vec2 p) {
        scene(c, p);
        c = vec4(any(isnan(c)) || any(isinf(c)) || any(lessThan(c, vec4(0))));
    }"""
    assert not np.asarray(snapshot(mc.ShaderScene(mc.Glsl(code)), time, size=(160, 90))).any()


def test_the_fractal_does_not_jump_where_its_dive_starts_over():
    def change_across(step):
        before, after = (
            np.asarray(snapshot("fractal", step / 2.6 + side, size=(320, 180)), int)
            for side in (-1e-4, 1e-4)
        )
        return abs(before - after).mean()

    assert change_across(5) < 3 * change_across(5.5)


def test_a_bundled_scene_films_with_opengl_3_3(tmp_path):
    old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    flags = "-o", tmp_path / "a.mp4", "--size", "64x36", "--fps", 0.1
    result = run("microcosm", "render", bundled("plasma").parent, *flags, env=old)
    assert [frame.std() > 15 for frame in decode(tmp_path / "a.mp4")] == [True] * 4, result.stderr


@pytest.mark.slow
def test_each_of_48_real_shaders_films_unedited(real_shaders, tmp_path):
    film, (shaders, noise) = tmp_path / "film.mp4", real_shaders
    for shader in shaders:
        arguments = "microcosm", "render", shader, "-o", film, "--size", "320x180", "--duration", 1
        result = run(*arguments)
        assert result.returncode == 0, result.stderr
        if "has no image" in result.stderr:
            assert run(*arguments, *(f"--channel{n}={noise}" for n in range(4))).returncode == 0
        frames = decode(film)
        assert frames.shape == (60, 180, 320, 3)
        assert frames.std(axis=(1, 2)).max() > 1, f"{shader.name} is blank"


def test_the_example_with_its_own_loop_draws_until_it_is_told_to_stop(capsys):
    loop = runpy.run_path(str(ROOT / "examples" / "own_loop" / "loop.py"))["run"]
    with mc.HeadlessWindow((96, 54)) as window:
        window.poll = iter([True, True, True, False]).__next__
        loop(window)
        assert np.array(window.read()).reshape(-1, 4)[:, 0].std() > 15
    assert "OpenGL 4." in capsys.readouterr().out
