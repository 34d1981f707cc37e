"""For the drivers that cannot be run here: the reference compiler, and what GLSL leaves undefined.

llvmpipe gives some answer for `pow(-1, 2)`, and a GPU may give another. So each such function is
swapped for one that notes its line when an argument is out of bounds, and frames are drawn.
"""

import re
from array import array
from unittest import mock

import pytest

import microcosm64 as mc
from microcosm64.gl import program_source
from microcosm64.gl.buffer import Buffer
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools import Source, snapshot

from support import EXAMPLES, ROOT, assert_glslang_takes, fragment, linked_shaders, main_image

OTHERS = "raymarch", "fractal", "plasma", "tunnel", ROOT / "src/microcosm64/demos/template"
BINDING, MOST_CALLS = 7, 2**16
RULES = {
    "pow": ("T a, T b", "any(lessThan(V(a), V(0))) || any(equal(abs(V(a)) + max(V(b), 0), V(0)))"),
    "smoothstep": ("T a, T b, T c", "any(greaterThanEqual(V(a), V(b)))"),
    "normalize": ("T a", "dot(a, a) == 0"),
    "sqrt": ("T a", "any(lessThan(V(a), V(0)))"),
    "log": ("T a", "any(lessThanEqual(V(a), V(0)))"),
    "acos": ("T a", "any(greaterThan(abs(V(a)), V(1)))"),
    "asin": ("T a", "any(greaterThan(abs(V(a)), V(1)))"),
}


def watchers():
    yield f"layout(std430, binding = {BINDING}) buffer Mc {{ uint mc_faults[]; }};"
    for name, (parameters, is_bad) in RULES.items():
        for kind in "float", "vec2", "vec3", "vec4":
            test = is_bad.replace("V", "vec2" if kind == "float" else kind)
            body = f"if ({test}) mc_faults[at] = 1; return {name}({parameters.replace('T ', '')});"
            yield f"{kind} mc_{name}(int at, {parameters.replace('T', kind)}) {{ {body} }}"
            if name == "smoothstep" and kind != "float":
                body = f"return mc_smoothstep(at, {kind}(a), {kind}(b), c);"
                yield f"{kind} mc_smoothstep(int at, float a, float b, {kind} c) {{ {body} }}"


def undefined_in(show, times, size=(64, 36)):
    calls, link = [], program_source.link

    def watched(line):
        def swap(found):
            calls.append(f"{line.place}: {found[1]}")
            return f"mc_{found[1]}({len(calls) - 1},"

        is_constant = "const " in line.text
        return (
            line
            if is_constant
            else line._replace(text=re.sub(rf"\b({'|'.join(RULES)}) ?\(", swap, line.text))
        )

    def watched_link(stages, file):
        head = [program_source.Line(text, file, 1) for text in watchers()]
        return link({k: [v[0], *head, *map(watched, v[1:])] for k, v in stages.items()}, file)

    with mc.HeadlessWindow(size) as window, mock.patch.object(program_source, "link", watched_link):
        faults = Buffer(4 * MOST_CALLS)
        mc.GL.BindBufferBase(mc.GL.SHADER_STORAGE_BUFFER, BINDING, faults.handle)
        with LoadedShow(show) as loaded:
            for time in times:
                for step in 0, 1 / 60:
                    loaded.draw(window.output, FrameInfo(time=time + step))
        mc.GL.MemoryBarrier(mc.GL.ALL_BARRIER_BITS)
        return sorted(
            {call for call, seen in zip(calls, array("I", faults.read()), strict=False) if seen}
        )


def test_each_undefined_call_is_noticed():
    bad = "pow(n, 2.0) + smoothstep(1.0, n, 0.5) + normalize(uv * 0.0).x + sqrt(-n)"
    program = mc.Program(fragment(f"color = vec4({bad});", "uniform float n = -1.0;"))
    found = undefined_in(mc.Show(lambda frame: program.draw(frame.target)), [0])
    assert [each.rpartition(" ")[2] for each in found] == ["normalize", "pow", "smoothstep"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "source", [*EXAMPLES, *OTHERS], ids=lambda each: getattr(each, "name", each)
)
def test_nothing_undefined_is_drawn(source):
    show = Source(source).load()
    assert undefined_in(show, [(show.duration or 30) * n / 7 for n in range(7)], (128, 72)) == []


@pytest.mark.slow
def test_nothing_undefined_is_drawn_in_the_show():
    times = [*range(1, 279, 9), 7.8, 64.5, 69.8]
    found = undefined_in(Source().load(), times, (128, 72))
    assert not found, "\n".join(found)


def test_the_other_shaders_pass_the_reference_compiler(tmp_path, write):
    """Those that the tests of the show and the examples do not reach."""
    write("toy/image.frag", main_image(""))
    write("toy/buffer_a.frag", main_image("float unset;"))
    write("toy/cube_a.frag", "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) {}")
    write("toy/sound.frag", "vec2 mainSound(int n, float t) { return vec2(0); }")
    overlay = ROOT / "src/microcosm64/tools/studio/overlay"
    with linked_shaders() as shaders:
        snapshot(lambda frame: None, size=(1, 1), samples=2)
        for source in OTHERS[-1], "toy":
            show = Source(source).load()
            with mc.HeadlessWindow((1, 1)) as window, LoadedShow(show) as loaded:
                with mock.patch.object(mc.Program, "draw"), mock.patch.object(mc.GpuMesh, "draw"):
                    loaded.draw(window.output, FrameInfo(time=1))
                if source == "toy":
                    mc.Program(show.music._code)
                    mc.Program(overlay / "canvas.vert", overlay / "canvas.frag")
                    mc.Program(overlay / "preview.frag")
    assert len(shaders) > 25
    assert_glslang_takes(shaders, tmp_path)


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("void main() { unknown = 1; }", "undeclared"),
        ("void main() { float share = mix(0, 1, 0.5); }", "320 es"),
        ("layout(binding = 1) uniform sampler2D map; void main() {}", "410"),
        ("#define ONE \\\n 1\nvoid main() {}", "backslash"),
        (f"uniform sampler2D {', '.join('abcdefghijklmnopq')}; void main() {{}}", "16 samplers"),
    ],
)
def test_the_reference_compiler_refuses_what_some_driver_would(tmp_path, code, complaint):
    with pytest.raises(AssertionError, match=complaint):
        assert_glslang_takes([("frag", f"#version 450\n{code}")], tmp_path)
