"""`pow` of a negative number, which GLSL leaves undefined and shaders from the web rely on."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.compilers.glsl.negative_pow import with_whole_powers
from microcosm64.show.shader.main_image import MainImage

from support import evaluate, main_image


def value_of(expression, before="", statements=""):
    """With x at -0.5 and y at 2, which the driver cannot know as it compiles."""
    body = f"float x = iTime - 0.5, y = iTime + 2.0; {statements} color.r = {expression};"
    with mc.Program(MainImage([mc.Glsl(main_image(body, before))])) as program:
        return evaluate(program)[0]


@pytest.mark.parametrize(
    ("expression", "wanted"),
    [
        ("pow(x, 2.)", 0.25),
        ("pow(x, 2)", 0.25),
        ("pow(x, 6.0)", 1 / 64),
        ("pow(x, -2.)", 4),
        ("pow(x, 5.)", -1 / 32),
        ("pow(x, y)", 0.25),
        ("pow(x, -y - 1.)", -8),
        ("pow(-.5, 2.)", 0.25),
        ("sqrt(pow(x, 2.) + pow(x * 3., 2.))", math.sqrt(2.5)),
        ("exp(-pow(x, 2.))", math.exp(-0.25)),
        ("pow(pow(x, 3.), 2.)", 1 / 64),
        ("pow(max(x, -1.) - abs(x), 6.)", 1),
        ("dot(pow(vec2(x), vec2(2)), vec2(1))", 0.5),
        ("dot(pow(vec4(x), vec4(1, 2, 3, y)), vec4(1))", -0.125),
        ("pow(-x, y + .5)", 0.5**2.5),
        ("SQUARE(x) + pow(x, TWO) + QUARTER", 0.75),
    ],
)
def test_a_whole_power_of_a_negative_number(window, expression, wanted):
    before = "#define SQUARE(a) pow(a, 2.)\nconst float TWO = 2., QUARTER = pow(-.5, 2.);"
    assert value_of(expression, before) == pytest.approx(wanted, rel=1e-4)


def test_the_base_is_worked_out_once_and_a_constant_stays_constant(window):
    statements = "const float NINE = pow(3., 1. + 1.); float cube = pow(x -= 1.5, 3.);"
    assert value_of("cube + x + NINE", "", statements) == pytest.approx(-1, abs=1e-4)


def test_a_shaders_own_pow_and_abs_are_its_own(window):
    assert value_of("pow(x, 2)", "float pow(float a, int b) { return a + 7.; }") == 6.5
    assert value_of("pow(x, 6.) * abs", "", "float abs = 64.;") == pytest.approx(1, rel=1e-4)


@pytest.mark.parametrize(
    "call", ["pow ( x , .4545 )", "pow ( max ( x , 0. ) , y )", "pow ( length ( x ) , 3. )"]
)
def test_what_is_defined_already_or_has_no_answer_costs_nothing(call):
    words = f"float f ( ) {{ return {call} ; }}".split()
    assert with_whole_powers([words]) == [words]


@given(st.lists(st.sampled_from("pow ( ) , x 2. 3 - vec2 const { } [ ] ;".split()), min_size=1))
def test_any_tokens_keep_their_places_and_their_brackets_balance(words):
    (after,) = with_whole_powers([words])
    assert all(word in grown for word, grown in zip(words, after, strict=True))
    text = "".join(after)
    assert text.count("(") - text.count(")") == words.count("(") - words.count(")")
