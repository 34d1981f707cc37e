"""Today's API keeps all of the released one, and the check of that finds known breaks."""

import shutil

import microcosm64 as mc
import pytest
from api_listing import api
from glsl_listing import LIBRARY, declarations, glsl_lines
from released import frozen
from released.compatibility import breaks

RELEASED = frozen.API.read_text().splitlines()


def test_nothing_that_was_released_is_broken():
    found = breaks(RELEASED, api())
    assert not found, "\n".join(found)


def test_the_frozen_files_are_unedited():
    assert frozen.sums() == frozen.SUMS.read_text().splitlines()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("mc.f(a)", "mc.g(a)", "mc.f is gone"),
        ("mc.f(a)", "mc.f", "can no longer be called"),
        ("mc.A.size", "mc.A.size(self)", "must now be called"),
        ("mc.f(a, b=1)", "mc.f(a)", "lost the argument b"),
        ("mc.f(a, b=1)", "mc.f(a, c=1)", "lost the argument b"),
        ("mc.f(a, b, /)", "mc.f(a, /)", "lost the argument b"),
        ("mc.f(a, b=1)", "mc.f(a, c=0, b=1)", "b at position 1"),
        ("mc.f(a, b=1)", "mc.f(a, *, b=1)", "b at position 1"),
        ("mc.f(a, b=1)", "mc.f(a, /, b=1)", "a by keyword"),
        ("mc.f(a, b=1)", "mc.f(a, b)", "now requires b"),
        ("mc.f(a)", "mc.f(a, *, b)", "now requires b"),
        ("mc.f(a=1)", "mc.f(a=2)", "another default for a"),
        ("mc.f(a=None)", "mc.f(a=<object>)", "another default for a"),
        ("mc.f(a=S(x=1))", "mc.f(a=S(x=2))", "another default for a"),
        ("mc.f(a=S(x=1))", "mc.f(a=S())", "another default for a"),
        ("mc.f(*keys)", "mc.f(loop=0, *keys)", "the same *arguments"),
        ("mc.f(**knobs)", "mc.f()", "any **keyword"),
        ("mc.f(a, /, **uniforms)", "mc.f(a, /, copies=1, **uniforms)", "takes the name copies"),
        ("mc.f(a, /, **uniforms)", "mc.f(a, **uniforms)", "takes the name a"),
        ("mc.f(**knobs)", "mc.f(*, width=1, **knobs)", "takes the name width"),
        ("mc.A | fields: x y", "mc.A | fields: x y z", "unpacks as x, y"),
        ("mc.A | fields: x y", "mc.A | fields: y x", "unpacks as x, y"),
        ("mc.A | fields: x y", "mc.A", "unpacks as x, y"),
        ("mc.A | knobs: x y", "mc.A | knobs: x", "lost y from its knobs"),
        ("mc.A()", "mc.A();mc.A | requires: load", "now requires load"),
        ("run it -o --output", "run it --output", "run it -o is gone"),
        ("run it --fps = 30", "run it --fps = 60", "another default"),
        ("run it", "run it;run it | requires: --size", "now requires --size"),
        ("run it | switches: --hdr", "run it | options: --hdr", "lost --hdr from its switches"),
        ("run it | arguments: a", "run it | arguments: b a", "takes a first"),
        ("<a.glsl> float f(vec2)", "", "lost float f(vec2)"),
        ("<a.glsl> uniform float mc_x", "<a.glsl> uniform int mc_x", "lost uniform float mc_x"),
        ("<a.glsl> int f()", "<a.glsl> int f();<a.glsl> int f(int)", "gained int f(int)"),
        ("<a.glsl> int f()", "<a.glsl> int f();<a.glsl> expects int mc_g()", "now expects"),
        ("#pragma microcosm hdr", "#pragma microcosm linear", "hdr is gone"),
    ],
)
def test_a_break_is_named(old, new, problem):
    (found,) = breaks(old.split(";"), new.split(";"))
    assert problem in found


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("mc.f(a)", "mc.f(a, b=1, *, c=2);mc.g(a)"),
        ("mc.f(a, b)", "mc.f(a, b=1)"),
        ("mc.f(a, *, b=0)", "mc.f(a, b=0.0)"),
        ("mc.f(a, /)", "mc.f(renamed)"),
        ("mc.f(a, /, **uniforms)", "mc.f(a, copies=1, /, *, mc_target=None, **uniforms)"),
        ("mc.f(a=S(x=1))", "mc.f(a=S(x=1, winding='ccw'))"),
        ("mc.AnError", "mc.AnError(message='')"),
        ("mc.A | knobs: x", "mc.A | knobs: w x;mc.B();mc.B | requires: draw"),
        ("run it --output", "run it -o --output;run it --new = 1;run on;run on | requires: a"),
        ("run it;run it | requires: a", "run it"),
        ("<a.glsl> int f()", "<a.glsl> int f();<a.glsl> int mc_g();<b.glsl> int g()"),
    ],
)
def test_an_addition_is_allowed(old, new):
    assert breaks(old.split(";"), new.split(";")) == []


def test_a_change_to_the_code_itself_reaches_the_check(monkeypatch):
    def draw(self, target, state=None, /, copies=1, **uniforms): ...

    monkeypatch.setattr(mc.Program, "draw", draw)
    monkeypatch.setattr(mc.Prop, "_fields", (*mc.Prop._fields, "layer"))
    monkeypatch.delattr(mc.Frustum, "sees")
    assert breaks(RELEASED, api()) == [
        "mc.Frustum.sees is gone",
        "mc.Program.draw takes the name copies from its **keywords",
        "mc.Prop no longer unpacks as mesh, material, model, casts_shadow",
    ]


def test_a_new_name_is_found_in_each_include_that_brings_it_in(tmp_path, monkeypatch):
    library = shutil.copytree(LIBRARY, tmp_path / "glsl")
    shutil.copytree(LIBRARY.with_name("kit"), tmp_path / "kit")  # which one include reaches into
    monkeypatch.setattr("glsl_listing.LIBRARY", library)
    (library / "new.glsl").write_text("uniform vec3 lamp, mc_lamp;")
    with (library / "shadow.glsl").open("a") as file:
        file.write('#include "new.glsl"\n')
    found = breaks([line for line in RELEASED if line[0] == "<"], glsl_lines())
    assert {"<material.glsl>", "<shadow.glsl>"} < {each.split()[0] for each in found}
    assert all("gained uniform vec3 lamp," in each for each in found)


def test_every_kind_of_glsl_name_is_listed():
    text = """
    #ifdef LAMPS
    #define SQUARE(x) ((x) * (x))
    #endif
    precision highp float;
    const vec2 CORNERS[2] = vec2[](vec2(0, 1), vec2(1)), ORIGIN = vec2(0);
    struct Lamp { vec3 place, color; } spare;
    layout(std140) uniform Lamps { Lamp lamps[64]; int count; };
    flat in int id;
    float shade(const in Lamp lamp, out vec3 ray);
    float shade(const in Lamp lamp, out vec3 ray) { if (id > 0) { float local; } return 0.0; }
    void paint(void);
    float total;"""
    assert sorted(declarations(text)) == [
        "#define SQUARE(_)",
        "Lamp spare",
        "const vec2 CORNERS[2]",
        "const vec2 ORIGIN",
        "expects void paint()",
        "flat in int id",
        "float shade(Lamp, out vec3)",
        "float total",
        "layout(std140) uniform Lamps {}",
        "member of Lamps: Lamp lamps[64]",
        "member of Lamps: int count",
        "struct Lamp { vec3 place; vec3 color; }",
    ]
