"""Includes as real libraries have them: often repeated, guarded, and under conditions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.compilers.glsl.stage_text import StageText
from microcosm64.tools.minify import minify_file

from support import evaluate, fragment, main_image

MAIN = "\nout vec4 color; void main() { color = vec4(value()); }\n"
VALUE = "float value() { return 3.0; }\n"
DRIVERS = "#if __VERSION__ >= 330", "#ifndef GL_ES"
"""Conditions that hold, though only the driver can tell."""


def value_of(file, **options):
    with mc.Program(file, **options) as program:
        return evaluate(program)[0]


def green_of(source):
    return tools.snapshot(source, size=(1, 1)).getpixel((0, 0))[1]


@pytest.mark.parametrize("condition", ["#if 1", DRIVERS[0], "#if __VERSION__ > {n}"])
def test_67_includes_of_a_file_that_has_16_of_its_own(window, write, condition):
    for n in range(16):
        write(f"lib/{n}.glsl", f"const float part{n} = {n}.0;")
    total = "+".join(f"part{n}" for n in range(16))
    includes = "".join(f'#include "{n}.glsl"\n' for n in range(16))
    write("lib/all.glsl", f"{includes}float value() {{ return {total}; }}")
    text = "".join(f'{condition.format(n=n)}\n#include "lib/all.glsl"\n#endif\n' for n in range(67))
    assert value_of(write("a.frag", text + MAIN)) == 120


@pytest.mark.parametrize("condition", ["#if 1", *DRIVERS])
def test_includes_that_double_at_each_level_build(window, write, condition):
    for level in range(14):
        write(f"{level}.glsl", f'#include "{level}a.glsl"\n#include "{level}b.glsl"')
        for side in "ab":
            write(f"{level}{side}.glsl", f'#include "{level + 1}.glsl"')
    write("14.glsl", VALUE)
    text = f'{condition}\n#include "0.glsl"\n#endif\n#include "0.glsl"'
    assert value_of(write("a.frag", text + MAIN)) == 3


def test_a_large_file_is_charged_once(window, write):
    write("large.glsl", VALUE + " " * 2**17)
    assert value_of(write("a.frag", '#include "large.glsl"\n' * 67 + MAIN)) == 3


def test_the_limit_counts_distinct_files(window, write):
    lines = [f'#include "{write(f"{n}.glsl", "").name}"\n' * 2 for n in range(1025)]
    assert value_of(write("a.frag", "".join(lines[1:]) + VALUE + MAIN)) == 3
    with pytest.raises(mc.ShaderError, match=r"a\.frag:2049: .* only 1024 files"):
        mc.Program(write("a.frag", "".join(lines) + VALUE + MAIN))


@pytest.mark.parametrize("guard", ["#ifndef {0}\n#define {0}\n{1}\n#endif", "#pragma once\n{1}"])
def test_guarded_files_may_include_each_other(window, write, guard):
    write("a.glsl", guard.format("A", '#include "b.glsl"\nfloat value() { return B_VALUE; }'))
    write("b.glsl", guard.format("B", '#include "a.glsl"\nconst float B_VALUE = 3.0;'))
    assert value_of(write("a.frag", '#include "a.glsl"' + MAIN)) == 3


FALSE = [
    "#if 0",
    "#ifdef NOWHERE",
    "#define A\n#ifndef A",
    "#define N 2\n#if N * 2 > 4 || defined(B)",
    "#define A\n#undef A\n#ifdef A",
    "#if 1\n#else",
    "#if 1\n#elif 1",
]


@pytest.mark.parametrize("condition", [*FALSE, "#ifdef GL_ES", "#if __VERSION__ < 330"])
def test_an_include_under_a_false_condition_may_be_anything(window, write, condition):
    write("broken.glsl", "/* never closed")
    names = '"gone.glsl"', "<gone>", "gone.glsl", "", '"broken.glsl"', '"a.frag"'
    text = "\n".join([condition, *(f"#include {name}" for name in names), "#endif\n"])
    assert value_of(write("a.frag", text + VALUE + MAIN)) == 3
    if "__VERSION__" not in condition:
        assert "return 3.;" in minify_file("a.frag")


@pytest.mark.parametrize("condition", FALSE)
def test_nothing_under_a_false_condition_is_read_or_obeyed(write, condition):
    write("unused.glsl", "#pragma microcosm channel0 buffer_d")
    dead = '#include "unused.glsl"\n#pragma microcosm hdr\n#extension GL_none : require'
    file = write("a.frag", main_image("color.g = 0.2;", f"{condition}\n{dead}\n#endif"))
    assert green_of(file) == 51
    assert tools.Source(file).files() == [file]


def test_common_code_decides_a_passs_includes(write):
    write("toy/common.glsl", "#define FANCY")
    fancy = write("toy/fancy.glsl", "const float GREEN = 0.2;")
    head = '#ifdef FANCY\n#include "fancy.glsl"\n#else\n#include "gone.glsl"\n#endif'
    write("toy/image.frag", main_image("color.g = GREEN;", head))
    assert green_of("toy") == 51
    assert fancy in tools.Source("toy").files()


def test_a_programs_defines_decide_its_includes(window, write):
    write("v.glsl", VALUE)
    file = write("a.frag", '#if A > 1\n#include "v.glsl"\n#else\n#include "gone"\n#endif' + MAIN)
    assert value_of(file, defines={"A": 2}) == 3
    with pytest.raises(mc.ShaderError, match=r"^a\.frag:4: cannot include gone: no such file"):
        mc.Program(file, defines={"A": 1})


@pytest.mark.parametrize("condition", DRIVERS)
def test_a_missing_file_is_named_if_the_driver_takes_its_branch(write, condition):
    file = write("a.frag", main_image("float unset;", f'{condition}\n#include "gone"\n#endif'))
    with pytest.raises(mc.ShaderError, match=r"^a\.frag:2: cannot include gone: no such file"):
        green_of(file)


NAMES = st.sampled_from(["A", "B", "GL_ES", "GL_core_profile"])
CONDITIONS = st.recursive(
    st.sampled_from(["0", "1", "3", "010", "0x10", "N", "__VERSION__"])
    | NAMES.map("defined({})".format),
    lambda inner: st.one_of(
        st.builds("({}{})".format, st.sampled_from("!-~"), inner),
        st.builds("({}) / 2".format, inner),
        st.builds(
            "{} {} {}".format,
            inner,
            st.sampled_from("+ - * < >= == != & | ^ && ||".split()),
            inner,
        ),
    ),
    max_leaves=4,
)
OPENINGS = CONDITIONS.map("#if {}".format) | st.builds(
    "#if{}def {}".format, st.sampled_from(["", "n"]), NAMES
)
STEPS = st.sampled_from(["#define A", "#undef A", "#define B", "#undef N\n#define N 2", *"0123"])
BLOCKS = st.recursive(
    STEPS,
    lambda inner: st.one_of(
        st.lists(inner, min_size=2, max_size=4).map("\n".join),
        st.builds("{}\n{}\n#endif".format, OPENINGS, inner),
        st.builds(
            "{}\n{}\n#elif {}\n{}\n#else\n{}\n#endif".format,
            *(OPENINGS, inner, CONDITIONS, inner, inner),
        ),
    ),
    max_leaves=8,
)


def test_the_driver_reads_what_it_would_if_every_include_were_pasted(window, write):
    """A line that is a digit includes that file, if it is a later one. Each file notes its turn."""

    def trace(text):
        code = fragment(f"float trace = 0.0;\n{text}\ncolor.r = trace;")
        return value_of(code, defines={"N": 1})

    @given(st.lists(BLOCKS, min_size=4, max_size=4), st.sampled_from([None, ["#define N 1"]]))
    def compare(blocks, defines):
        def text(number, include):
            lines = blocks[number].split("\n")
            kept = (line for line in lines if not line.isdigit() or int(line) > number)
            body = (include(int(line)) if line.isdigit() else line for line in kept)
            return "\n".join([*body, f"trace = trace * 5.0 + {number + 1}.0;"])

        def pasted(number):
            return f"#ifndef G{number}\n#define G{number}\n{text(number, pasted)}\n#endif"

        for number in range(4):
            write(f"{number}", text(number, '#include "{}"'.format))
        stage_text = StageText(defines)
        stage_text.add_file(write("main", "\n".join(f'#include "{n}"' for n in range(4))))
        ours = "\n".join(line.text for line in stage_text.lines)
        assert trace(ours) == trace("\n".join(map(pasted, range(4))))

    compare()
