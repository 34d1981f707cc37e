import numpy as np
import pytest

import microcosm64 as mc

from support import evaluate, fragment, pixels


def passing(declaration, expression="x"):
    return mc.Program(fragment(f"color = vec4({expression});", f"uniform {declaration};"))


def test_uv_runs_from_the_bottom_left(window):
    with mc.Target((2, 2)) as target:
        mc.Program(fragment("color = vec4(uv, 0, 1);")).draw(target)
        assert pixels(target)[..., :2].tolist() == [[[64, 191], [191, 191]], [[64, 64], [191, 64]]]


@pytest.mark.parametrize(
    ("declaration", "value", "expression", "expected"),
    [
        ("float x", 3, "x", [3] * 4),
        ("vec2 x", (1, 2), "x, x", [1, 2, 1, 2]),
        ("vec3 x", [1, 2, 3.5], "x, 0", [1, 2, 3.5, 0]),
        ("vec4 x", np.arange(4.0), "x", [0, 1, 2, 3]),
        ("int x", np.int64(-5), "x", [-5] * 4),
        ("ivec3 x", (-1, 0, 1), "x, 0", [-1, 0, 1, 0]),
        ("uint x", 2**31, "x", [2**31] * 4),
        ("uvec2 x", (1, 2), "x, x", [1, 2, 1, 2]),
        ("bool x", True, "x", [1] * 4),
        ("bvec4 x", (True, False, False, True), "x", [1, 0, 0, 1]),
        ("mat2 x", ((1, 2), (3, 4)), "x[1], x[0]", [3, 4, 1, 2]),
        ("mat3 x", range(9), "x[2], 0", [6, 7, 8, 0]),
        ("mat4 x", np.arange(16, dtype="f4").reshape(4, 4), "x[3]", [12, 13, 14, 15]),
        ("vec2 x[3]", [(1, 2), (3, 4), (5, 6)], "x[2], x[0]", [5, 6, 1, 2]),
    ],
)
def test_a_uniform_of_each_type_arrives(window, declaration, value, expression, expected):
    program = passing(declaration, expression)
    assert evaluate(program, x=value) == expected
    assert evaluate(program) == [0] * 4


def test_uniforms_are_set_by_location_element_and_member(window):
    declarations = """layout(location = 5) uniform float a; layout(location = 8) uniform float b[2];
        struct Sun { float power; }; uniform Sun sun;"""
    program = mc.Program(fragment("color = vec4(a, b[0], b[1], sun.power);", declarations))
    program[5], program["b[0]"], program[9], program["sun.power"] = 1, 2, 3, 4
    program[-1] = 5
    assert evaluate(program) == [1, 2, 3, 4]


def test_a_draws_uniforms_do_not_leak_into_the_next(window):
    program = passing("float x = 1.0, y", "x, y, 0, 0")
    program["y"] = 2
    assert evaluate(program, x=8, y=9)[:2] == [8, 9]
    assert evaluate(program)[:2] == [1, 2]
    evaluate(program, y=9)
    program["y"] = 3
    assert evaluate(program)[:2] == [1, 3]


@pytest.mark.parametrize(
    ("declaration", "value", "message"),
    [
        ("vec4 x", (1, 2), r"x takes 4 number\(s\), but was given 2"),
        ("float x", "1", "x takes numbers"),
        ("float x", 1e60, "fit in 32 bits"),
        ("int x", 1.5, "x takes whole numbers"),
        ("uint x", -1, "x takes whole numbers"),
        ("mat4x2 x", range(8), "cannot set"),
    ],
)
def test_a_wrong_value_names_the_uniform(window, declaration, value, message):
    with pytest.raises(mc.ArgumentError, match=message):
        evaluate(passing(declaration), x=value)


def test_a_misspelt_uniform_warns_once_and_an_unused_one_never(window, caplog):
    program = passing("float x, unused")
    for _ in range(3):
        evaluate(program, unused=1, typo=2)
    assert len(caplog.messages) == 1
    assert "no uniform called 'typo'" in caplog.messages[0]
    assert ("x" in program, "unused" in program) == (True, False)


def test_defines_reach_the_shader(window):
    program = mc.Program(
        fragment("color = vec4(N, ON, HALF, 0);"), defines={"N": 3, "ON": True, "HALF": 0.5}
    )
    assert evaluate(program) == [3, 1, 0.5, 0]
    with pytest.raises(mc.ArgumentError, match="defines"):
        mc.Program(fragment(""), defines={"N": "1\nfloat sneaked;"})


def test_glsl_text_in_place_of_a_name_is_explained():
    with pytest.raises(mc.ArgumentError, match="wrap GLSL text in Glsl"):
        mc.Program("void main() {}")


def test_a_glsl_es_fragment_shader_links(window):
    code = "#version 300 es\nin lowp vec2 uv; out lowp vec4 c; void main() { c = uv.xyxy; }"
    assert evaluate(mc.Program(mc.Glsl(code))) == [0.5] * 4


def test_reloading_keeps_uniforms_and_a_failure_keeps_the_program(window, write, count_objects):
    def save(declaration, expression):
        return write(
            "a.frag", fragment(f"color = vec4({expression});", f"uniform {declaration};").text
        )

    program = mc.Program(save("float x", "x"))
    program["x"] = 2
    before = count_objects()
    assert not program.reload()
    save("float x", "x * 3.0")
    assert program.reload()
    for broken in ("float x", "x * typo"), ("vec4 x", "x"):
        save(*broken)
        with pytest.raises(mc.ShaderError, match=r"a\.frag"):
            program.reload()
        assert evaluate(program)[0] == 6
    assert count_objects() == before


def test_a_failed_build_knows_the_file_that_it_missed(window, write, tmp_path):
    program = mc.Program(write("a.frag", fragment("color = vec4(1);").text))
    write("a.frag", '#include "later.glsl"')
    with pytest.raises(mc.ShaderError):
        program.reload()
    assert tmp_path / "later.glsl" in program.files


def solid(*rgba):
    return mc.Texture((1, 1), "rgba32f", np.array(rgba, "f4"))


def test_samplers_get_units_that_avoid_those_named_in_the_glsl(window):
    declarations = (
        """uniform sampler2D a, b[2]; layout(binding = 0) uniform sampler2D shared_map;"""
    )
    reads = (f"texture({name}, uv).r" for name in ("a", "b[0]", "b[1]", "shared_map"))
    program = mc.Program(fragment(f"color = vec4({', '.join(reads)});", declarations))
    solid(4, 0, 0, 0).bind(0)
    program["b[0]"], program["b[1]"] = solid(2, 0, 0, 0), solid(3, 0, 0, 0)
    assert evaluate(program, a=solid(1, 0, 0, 0)) == [1, 2, 3, 4]
    assert evaluate(program) == [0, 2, 3, 4]


def test_a_wrong_texture_is_refused(window):
    program = passing("sampler2D x", "texture(x, uv)")
    target = mc.Target((1, 1))
    for value, message in (
        (3, "takes a Texture"),
        (mc.Texture((1, 1, 1)), "takes a 2D texture"),
        (target, "being drawn"),
    ):
        with pytest.raises(mc.ArgumentError, match=message):
            program.draw(target, x=value)


def test_compute_writes_blocks_and_images(window):
    results = mc.StorageBlock("Results", "uint squares[8];")
    picture = mc.Texture((8, 1), "rgba32f")
    code = """layout(local_size_x = 4) in;
        layout(rgba32f) uniform image2D picture; uniform uint plus;
        void main() {
            uint n = gl_GlobalInvocationID.x;
            squares[n] = n * n + plus;
            imageStore(picture, ivec2(n, 0), vec4(n));
        }"""
    program = mc.ComputeProgram(mc.Glsl(code), blocks=[results])
    program.dispatch(2, picture=picture, plus=1)
    assert results["squares"].tolist() == [n * n + 1 for n in range(8)]
    assert picture.read().tolist()[::4] == list(range(8))
    with pytest.raises(mc.ArgumentError, match="groups in y"):
        program.dispatch(1, 10**9)
