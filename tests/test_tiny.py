import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import tiny
from microcosm64.tools import snapshot

from support import pixels

RED = "out vec4 o; void main() { o = vec4(1, 0, 0, 1); }"


@pytest.fixture(autouse=True)
def closed_after():
    yield
    tiny.close()


def test_the_loop_runs_in_a_real_window_until_escape(desktop):
    tiny.open(64, 48, "tiny loop")
    tiny.shader(
        "#version 450 core\nout vec4 o; uniform float t; void main() { o = vec4(0, 1, t, 1); }"
    )
    desktop.focus("tiny loop")
    seen = False
    while tiny.running():
        assert tiny.time() < 30
        tiny.uniform("t", 1 + tiny.time())
        tiny.quad()
        tiny.swap()
        if not seen and desktop.screen()[40, 60].tolist() == [0, 255, 255]:
            seen = True
            desktop.do("key", "Escape")
    assert (seen, tiny.size()) == (True, (64, 48))


def test_every_kind_of_uniform_and_a_library():
    window = tiny.open(1, 1, headless=True)
    library = "float level(float x) { return x / 255.0; }"
    tiny.shader(
        """#version 450 core
        uniform float a; uniform vec2 b; uniform vec3 c; uniform vec4 d; uniform int e; out vec4 o;
        void main() { o = vec4(level(a + e), level(b.y), level(c.z), level(d.w)); }""",
        library=library,
    )
    for name, *values in ("a", 1), ("b", 0, 2), ("c", 0, 0, 3), ("d", (0, 0, 0, 4)), ("e", 10):
        tiny.uniform(name, *values)
    tiny.quad()
    assert window.read() == bytes([11, 2, 3, 4])


def test_a_typo_keeps_the_shader_before_and_nothing_piles_up(caplog, count_objects):
    window = tiny.open(1, 1, headless=True)
    with pytest.raises(mc.ShaderError):
        tiny.shader("typo")
    tiny.shader(RED)
    before = count_objects()
    tiny.shader(RED)
    tiny.shader("void main() { another_typo; }")
    tiny.quad()
    assert (pixels(window)[0, 0].tolist(), count_objects()) == ([255, 0, 0, 255], before)
    assert "test_tiny.py" in caplog.text


def test_with_no_window_it_is_a_show(write):
    code = """uniform float t, blue; uniform vec2 resolution; out vec4 o;
        void main() { o = vec4(t, resolution.x / 255.0, blue, 1); }"""
    show = tiny.shader(write("a.frag", code), duration=2)
    tiny.uniform("blue", 1)
    assert (np.asarray(snapshot(show, 0.2, size=(7, 2))) == (51, 7, 255)).all()
    assert show.duration == 2


def test_calls_out_of_order_say_what_comes_first():
    with pytest.raises(mc.WindowError, match=r"tiny\.open"):
        tiny.running()
    tiny.open(1, 1, headless=True)
    with pytest.raises(mc.ArgumentError, match=r"tiny\.shader"):
        tiny.quad()
