"""Several of the usual faults of minifiers still compile, so these compare pictures."""

import re
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.tools import Source, snapshot
from microcosm64.tools.minify import minify_file
from microcosm64.tools.sources.source import BUNDLED_SHADERS, bundled

from support import main_image, run, shader_picture

# What goes before mainImage, and statements that leave 0.5 in `v`.
FAULTS = {
    "an int that initialises a float": ("", "float a = 4; v = a / 8;"),
    "a float factor on an int": ("", "int n = 1; v = n * 1. / 2;"),
    "a constant past 32 bits": ("", "v = 65536. * 65536. / 8589934592.;"),
    "a large unsigned": ("", "v = float(4294967295u >> 31) / 2.;"),
    "every digit": ("", "v = (1.0000002 - 1.) * 2097152.;"),
    "a leading zero": ("", "v = 01.5 - 1. + float(010 - 8);"),
    "exponents": ("#define E 7", "v = 1.E+2 / 2e2 + 1e-30;"),
    "a negative macro": ("#define N -1", "v = (2.-N) / 6.;"),
    "a local named as a swizzle": ("", "float x = .25; vec2 y = vec2(x, 0); v = y.x + x;"),
    "members named as swizzles": (
        "struct S { float xy, r; };",
        "S s = S(.25, .25); v = s.xy + vec2(s.r).r;",
    ),
    "two structs with one member": (
        "struct A { float size, k; }; struct B { float k, size; };",
        "v = A(.25, 9.).size + B(9., .25).size;",
    ),
    "a variable in a macro": ("#define TWICE (amount * 2.)", "float amount = .25; v = TWICE;"),
    "a variable named as a layout word": (
        "",
        "float location = .25, binding = .25; v = location + binding;",
    ),
    "a built-in that is hidden": ("", "float t = step(0., 1.); float step = .5; v = t * step;"),
    "overloads": (
        "float f(float a) { return .125; } float f(int a) { return .375; }",
        "v = f(1.) + f(1);",
    ),
    "a dangling else": ("", "v = .5; if (v > 0.) { if (v > 1.) v = 0.; } else v = 1.;"),
    "a dangling else in a loop": (
        "",
        "v = .5; if (v > 0.) { for (int i = 0; i < 1; i++) if (v > 1.) v = 0.; } else v = 1.;",
    ),
    "two signs": ("", "float a = .25; v = a - -a + + +0. - - -0.; v = - -v;"),
    "a call with a side effect": (
        "float g = 0.; float f() { return g += .25; }",
        "float unused = f(), too = f(); v = g;",
    ),
    "an out parameter": ("float f(out float a) { a = .5; return 0.; }", "float unused = f(v);"),
    "an inner scope": ("", "float a = .25; { float a = a + .25; v = a; }"),
    "precedence": (
        "",
        "v = 1. - (1. - .5) * (true ? 1. : 0.) / (2. / 2.) + float((1 << 1 & 2) - 2);",
    ),
    "the comma": ("float f(float a) { return a; }", "v = f((v = 9., .5));"),
    "conditions": (
        "#if defined(A) || 2 * 3 != 6\n#error no\n#elif 1\n#define H .5\n#endif",
        "v = H;",
    ),
    "pasting": (
        "#define JOIN(a, b) a##b\n#define CALL(f, x) f(x)",
        "float ab = -.5; v = CALL(abs, JOIN(a, b));",
    ),
    "arrays and switch": (
        "",
        "float a[] = float[](0., .5);"
        "switch (a.length()) { case 2: v = a[1]; break; default: v = 0.; }",
    ),
    "more names than letters": (
        "".join(f"float name{n}(float x) {{ return x + 1.; }}" for n in range(900)),
        "v = .5 - 900.;"
        + "".join(f"float local{n} = name{n}(v); v = local{n};" for n in range(900)),
    ),
}


@pytest.mark.parametrize(("before", "body"), FAULTS.values(), ids=FAULTS)
def test_it_keeps_the_meaning_of(write, before, body):
    code = main_image(f"float v = 0.; {body} color = vec4(v * .8);", before)
    assert (shader_picture(code) == 102).all()
    assert (shader_picture(minify_file(write("a.frag", code))) == 102).all()


@given(st.floats(0, 2.0**127, width=32))
def test_a_literal_keeps_its_bits(tmp_path_factory, value):
    file = tmp_path_factory.getbasetemp() / "literal.glsl"
    file.write_text(f"float f() {{ return {value!r}; }}")
    assert np.float32(re.search(r"return ?(.*);", minify_file(file))[1]) == np.float32(value)


def test_a_host_finds_its_names_and_the_rest_go(write):
    write(
        "é b.comp",
        """\ufeff#version 450\r
        layout(local_size_x = 8) in;  // a comment\r
        layout(std430, binding = 1) restrict buffer Flock { vec4 birds[]; };
        layout(rgba8) uniform writeonly image2D picture;
        uniform float speed;
        shared float partial_sums[8];
        float never_called() { return 1.0; }
        void main() {
            float momentum = partial_sums[0] = speed * 2.000;
            barrier();
            birds[gl_GlobalInvocationID.x].x += momentum;
            imageStore(picture, ivec2(0), vec4(momentum));
        }""",
    )
    assert run("microcosm", "minify", "é b.comp", "-o", "small.comp").returncode == 0
    text = run("microcosm", "minify", "é b.comp").stdout.decode()
    words = set(re.findall(r"\w+", text))
    assert {"Flock", "birds", "picture", "speed", "main", "local_size_x"} <= words
    assert not {"never_called", "momentum", "comment", "partial_sums", "000"} & words
    assert subprocess.run(["glslangValidator", "small.comp"]).returncode == 0


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("void main() {\n float a = ;\n}", "a.frag:2"),
        ("\n\n#if 1\nvoid main() {}", "a.frag:3"),
        ("void main() { float a = " + "abs(" * 9000 + "1." + ")" * 9000 + "; }", "a.frag:1.*deep"),
        (
            "".join(f"#define M{n} M{n + 1} M{n + 1}\n" for n in range(40)) + "M0",
            "a.frag:41.*macro",
        ),
    ],
    ids=["syntax", "no endif", "nesting", "macro bomb"],
)
def test_what_it_cannot_read_is_reported_with_its_line(write, code, message):
    with pytest.raises(mc.ShaderError, match=message):
        minify_file(write("a.frag", code))


def draws_the_same(file, small, **options):
    small.write_text(minify_file(file))
    pictures = [snapshot(Source(each, **options), 2.5, size=(96, 54)) for each in (file, small)]
    return np.array_equal(*pictures)


@pytest.mark.parametrize("name", BUNDLED_SHADERS)
def test_a_bundled_shader_draws_the_same_pixels(name, tmp_path):
    assert draws_the_same(bundled(name), tmp_path / "a.frag")
    assert (tmp_path / "a.frag").stat().st_size < bundled(name).stat().st_size / 2


@pytest.mark.slow
def test_48_real_shaders_draw_the_same_pixels(real_shaders, tmp_path):
    shaders, noise = real_shaders
    options = {"channels": [noise] * 4}
    assert [f.name for f in shaders if not draws_the_same(f, tmp_path / "a.frag", **options)] == []
