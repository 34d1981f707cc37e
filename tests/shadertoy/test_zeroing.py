"""llvmpipe mostly hides an unset variable, so these read the rewritten source."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.compilers.glsl.zeroing import zeroed

from support import main_image, shader_picture


def lines_of(text):
    return [Line(each, Path("a"), number) for number, each in enumerate(text.split("\n"), 1)]


def squeezed(text):
    return "".join(line.text for line in zeroed(lines_of(text), {})).replace(" ", "")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("float a, b = 1., c;", "float a=float(0), b=1., c=float(0);"),
        ("void f() { for (float i; i++ < 9.;); }", "void f() { for (float i=float(0); i++<9.;); }"),
        ("#define D(x) mat2 x;\nD(m)", "mat2 m=mat2(0);"),
        ("const int N = 1; int a[N + 1];", "const int N=1; int a[N+1]=int[2](int(0),int(0));"),
        ("highp bool[1] a;", "highp bool[1] a=bool[1](bool(0));"),
        (
            "struct S { vec2 p, q; }; struct T { S s; }; T t;",
            "struct S { vec2 p, q; }; struct T { S s; }; T t=T(S(vec2(0),vec2(0)));",
        ),
        ("void f(out int a, inout int b) {}", "void f(out int a, inout int b) { a=int(0); }"),
    ],
)
def test_what_is_unset_becomes_zero(before, after):
    assert squeezed(before) == after.replace(" ", "")


@pytest.mark.parametrize(
    "text",
    [
        "#define A 1\nuniform float u; float f(float a) { return a; }",
        "struct S { float a; };",
        "float a; void f() { float b; @ }",
        "#if\nfloat a;",
        "float a[99999999];",
    ],
)
def test_what_is_set_or_cannot_be_read_is_untouched(text):
    assert zeroed(lines_of(text), {}) == lines_of(text)


def test_the_result_builds_and_its_errors_keep_their_lines(write):
    before = "struct S { vec3 v[2]; }; S s; void f(out float x) {}\n#define N 4"
    body = "float n; f(n); for (int i; i++ < N;) n += 0.25; color.rgb = s.v[1] + vec3(0, n, 0);"
    assert (shader_picture(main_image(body, before)) == (0, 255, 0)).all()
    with pytest.raises(mc.ShaderError, match=r"a\.frag:4: "):
        mc.tools.snapshot(write("a.frag", main_image("float n;\n\ntypo;")))


WORDS = "float int S a b out const struct for ( ) { } [ ] ; , = 1 2 \n".split(" ")


@given(st.lists(st.sampled_from(WORDS), max_size=14))
def test_it_only_ever_adds(words):
    text = " ".join(words)
    once = squeezed(text)
    left = iter(once)
    assert all(letter in left for letter in "".join(text.split()))
