"""Arrays that a shader reads only a part of, and uniforms that nothing sets."""

import pytest

import microcosm64 as mc
from microcosm64 import tiny, tools
from microcosm64.formats import tweaks

from support import evaluate, fragment, main_image
from toys import toy

FOUR = [(n, 10 * n, 0) for n in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("declarations", "name"),
    [
        ("uniform vec3 L[4];", "L"),
        ("uniform vec3[4] L;", "L"),
        ("uniform vec3 K[9], L [ 4 ];", "L"),
        ("#define N (1 + 1)\nconst int M = N * 2;\nuniform vec3 L[M];", "L"),
        ("struct S { float x; vec3 L[4]; }; uniform S s;", "s.L"),
    ],
)
def test_an_array_takes_as_many_as_are_declared(window, declarations, name):
    with mc.Program(fragment(f"color.rgb = {name}[0] + {name}[1];", declarations)) as program:
        assert evaluate(program, **{name: FOUR})[:3] == [3, 30, 0]
        program[name] = FOUR[::-1]
        assert evaluate(program)[:3] == [7, 70, 0]
        with pytest.raises(mc.ArgumentError, match=r"takes up to 4 x 3 number\(s\), but .* 15"):
            program[name] = [*FOUR, (5, 5, 5)]


@pytest.mark.parametrize("read", ["L[0]", "L[1]"])
def test_what_is_not_read_spills_into_no_other_uniform(window, read):
    code = fragment(f"color = vec4({read}, after);", "uniform vec3 L[4]; uniform float after;")
    with mc.Program(code) as program:
        program["after"] = 9
        assert evaluate(program, L=FOUR) == [*FOUR[int(read[2])], 9]


def test_an_array_may_be_set_from_an_element_on(window):
    with mc.Program(fragment("color.rgb = L[1];", "uniform vec3 L[4];")) as program:
        assert evaluate(program, **{"L[1]": FOUR[:3]})[:3] == [1, 10, 0]
        with pytest.raises(mc.ArgumentError, match="up to 3 x 3"):
            program["L[1]"] = FOUR


def warned_of(caplog):
    return [message.partition(", so")[0] for message in caplog.messages]


def test_each_own_uniform_that_nothing_sets_is_named_once(write, caplog):
    head = "uniform float u_time;\nuniform vec2 u_points[3];\nuniform float unused, preset = 1.0;"
    body = "color.r = u_time + u_points[2].x + preset + iTime + iChannelTime[0] + iMouse.x;"
    tools.render(write("a.frag", main_image(body, head)), "a.gif", size=(2, 2), frames=3, samples=2)
    assert sorted(warned_of(caplog)) == [
        "a.frag:1: nothing sets the uniform u_time",
        "a.frag:2: nothing sets the uniform u_points",
    ]


def test_a_buffers_own_uniform_is_named_with_its_tab(write, caplog):
    buffer = "buffer", main_image("color.r = u_time;", "uniform float u_time;"), [], "A"
    tools.snapshot(write("a.json", toy(("image", main_image("")), buffer)), size=(1, 1))
    assert warned_of(caplog) == ["a.json (Buffer A):1: nothing sets the uniform u_time"]


def test_what_a_scene_a_slider_or_a_track_sets_is_not_named(write, caplog, monkeypatch):
    class Scene(mc.ShaderScene):
        def draw(self, frame):
            super().draw(frame, u_time=frame.time, **{"pair[1]": 0.5})

    monkeypatch.setattr(tweaks, "are_live", True)
    head = "uniform float u_time, pair[2];\n"
    head += "#pragma microcosm tweak(glow, 0.5)\n#pragma microcosm track(fade)"
    file = write("a.frag", main_image("color.r = u_time + pair[1] + glow * fade;", head))
    assert tools.snapshot(Scene(file), 0.3, size=(1, 1)).getpixel((0, 0))[0] == 204
    assert caplog.messages == []


def test_tiny_names_one_too(caplog):
    tiny.open(1, 1, headless=True)
    try:
        tiny.shader("uniform float t, u_time; out vec4 o; void main() { o = vec4(t + u_time); }")
        tiny.uniform("t", 1.0)
        tiny.quad()
        tiny.quad()
    finally:
        tiny.close()
    (warning,) = caplog.messages
    assert "nothing sets the uniform u_time" in warning
