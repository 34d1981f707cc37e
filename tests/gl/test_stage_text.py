import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.compilers.glsl.stage_text import (
    MAX_INCLUDE_DEPTH,
    MAX_SOURCE_BYTES,
    Line,
    StageText,
)
from microcosm64.gl.compiler import explain

from support import evaluate, fragment, linked_shaders

MAIN = "out vec4 color; void main() { color = vec4(value()); }\n"


def failure(path):
    with pytest.raises(mc.ShaderError) as caught:
        mc.Program(path)
    return str(caught.value)


def test_includes_are_relative_to_their_file_and_count_once(window, write):
    write("lib/one.glsl", "float one() { return 1.0; }")
    write("lib/two.glsl", '#include "one.glsl"\nfloat two() { return 2.0 * one(); }')
    text = '#include "lib/two.glsl"\n  #  include "lib\\one.glsl" // again\n'
    shader = write("a.frag", text + "float value() { return one() + two(); }\n" + MAIN)
    program = mc.Program(shader)
    assert evaluate(program)[0] == 3
    assert {"a.frag", "one.glsl", "two.glsl"} <= {file.name for file in program.files}


def test_an_include_in_a_dead_branch_does_not_use_up_the_file(window, write):
    write("v.glsl", "float value() { return 4.0; }")
    text = '#if 0\n#include "v.glsl"\n#else\n#include "v.glsl"\n#endif\n'
    assert evaluate(mc.Program(write("a.frag", text + MAIN)))[0] == 4


def test_comments_hide_includes_and_do_not_end_a_macro(window, write):
    text = (
        '/*\n#include "no.glsl"\n*/ // #include "no.glsl"\n#define value() 2.0 /* a\nb */ + 3.0\n'
    )
    assert evaluate(mc.Program(write("a.frag", text + MAIN)))[0] == 5


def test_the_library_is_included_with_angle_brackets(window):
    program = mc.Program(
        fragment("color = vec4(luminance(vec3(0, 1, 0)));", "#include <color.glsl>")
    )
    assert evaluate(program)[0] == pytest.approx(0.7152)


def test_extensions_stay_ahead_of_what_the_engine_declares(window):
    block = mc.UniformBlock("B", "float x;")
    block["x"] = 7
    code = fragment("color = vec4(x);", "#extension GL_ARB_gpu_shader5 : enable")
    assert evaluate(mc.Program(code, blocks=[block]))[0] == 7


@pytest.mark.parametrize("fault", ["return nothing;", "return 1.0 1.0;", "\n#error stop\n"])
def test_an_error_in_an_include_gives_that_file_and_line(window, write, fault):
    write("lib/v.glsl", f"/* two\nlines */\n#line 99\nfloat value() {{ {fault} }}\n")
    shader = write("a.frag", '#version 450\n#include "lib/v.glsl"\n' + MAIN)
    assert failure(shader).startswith(f"lib/v.glsl:{4 + ('#' in fault)}: ")


def test_an_error_after_an_include_gives_its_own_line(window, write):
    write("v.glsl", "\n" * 20)
    assert failure(write("a.frag", '#include "v.glsl"\n\n' + MAIN)).startswith("a.frag:3: ")


def test_an_error_in_inline_glsl_gives_the_python_line(window):
    code = mc.Glsl("""
        void main() {
            marker_of_the_fault;
        }""")
    with open(__file__) as file:
        number = next(n for n, line in enumerate(file, 1) if "marker_of" in line)
    assert f"test_stage_text.py:{number}: " in failure(code)


def test_a_link_error_names_the_file(window, write):
    assert failure(write("a.frag", "float value();\n" + MAIN)).startswith("a.frag: ")


@pytest.mark.parametrize(
    "log",
    [
        "0:1(1): warning: unused\n0:2(3): error: no good",
        "0(1) : warning C7050: unused\n0(2) : error C1008: no good",
        "WARNING: 0:1: unused\nERROR: 0:2: no good\nERROR: 1 compilation errors.",
    ],
    ids=["Mesa", "NVIDIA", "AMD"],
)
def test_each_vendors_log_is_mapped(write, log):
    main, included = write("a.frag", ""), write("b.glsl", "")
    message = explain(log, [Line("", main, 1), Line("", included, 7)], main)
    assert message.startswith("b.glsl:7: ")
    assert message.endswith("no good")
    assert "\n" not in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\n#include "gone.glsl"', "a.frag:2: cannot include gone.glsl: no such file"),
        ('#include "B.GLSL"', "but there is 'b.glsl' (letter case matters)"),
        (
            '#include "b.glsl"',
            "b.glsl:1: cannot include a.frag: the includes go in a circle (a.frag -> b.glsl -> a.f",
        ),
        ("#include b.glsl", 'a.frag:1: write #include "file"'),
        ('#include "."', "it is a folder"),
        ("\n/* open", "a.frag:2: this /* comment is never closed"),
        ("void main() {}".encode("utf-16"), "a.frag: it is binary or UTF-16"),
        (" " * (MAX_SOURCE_BYTES + 1), "may not pass 4 MiB"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_assembled_says_why(window, write, text, message):
    write("b.glsl", '#include "a.frag"')
    assert message in failure(write("a.frag", text))


def test_includes_have_a_depth_limit(window, write):
    for level in range(MAX_INCLUDE_DEPTH):
        write(f"{level}.glsl", f'#include "{level + 1}.glsl"')
    write(f"{MAX_INCLUDE_DEPTH}.glsl", "float value() { return 1.0; }\n" + MAIN)
    assert evaluate(mc.Program(write("0.glsl", '#include "1.glsl"')))[0] == 1
    assert "may nest only 32 deep" in failure(write("a.frag", '#include "0.glsl"'))


@given(
    st.lists(st.sampled_from(["code ", "\n", "// gone /* \n", "/* gone // */", "/* gone\n\n*/"]))
)
def test_comments_go_and_code_keeps_its_line(tmp_path_factory, parts):
    text, stage_text = "".join(parts), StageText()
    stage_text.add_text(text, tmp_path_factory.getbasetemp() / "a.frag")
    expected = [(number, line.count("code")) for number, line in enumerate(text.split("\n"), 1)]
    assert [(line.number, len(line.text.split())) for line in stage_text.lines] == expected


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_no_backslash_reaches_the_driver_and_later_lines_keep_their_numbers(window, write, end):
    code = (
        "#define HALF 0.\\\n5 /* a\n b */\nout vec4 c;\nvoid main() { c = ve\\\nc4(HALF); }\n"
    ).replace("\n", end)
    with linked_shaders() as shaders:
        for form in mc.Glsl(code), write("a.frag", code):
            assert evaluate(mc.Program(form)) == [0.5] * 4
    assert ["\\" in text for _, text in shaders] == [False] * len(shaders) != []
    assert failure(write("b.frag", code + "wrong;")).startswith("b.frag:7:")


def test_a_define_may_not_carry_on_to_the_next_line():
    with pytest.raises(mc.ArgumentError, match="defines"):
        mc.Program(fragment(""), defines={"A": "1 \\"})
