import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.gl.buffer import Buffer

from support import evaluate, fragment, linked_shaders

TYPES = [
    "float",
    "int",
    "uint",
    *(f"{kind}{n}" for kind in ("vec", "ivec", "uvec", "mat") for n in (2, 3, 4)),
]
FIELDS = st.lists(st.tuples(st.sampled_from(TYPES), st.integers(0, 3)), min_size=1, max_size=6)


def scalars_of(name, kind, length):
    """GLSL for each number of a field, in order."""
    indices = [f"[{n}]" for n in range(int(kind[-1]))] if kind[-1].isdigit() else [""]
    columns = indices if kind.startswith("mat") else [""]
    elements = [f"[{n}]" for n in range(length)] or [""]
    return [name + e + c + i for e in elements for c in columns for i in indices]


@pytest.mark.parametrize("block_type", [mc.UniformBlock, mc.StorageBlock])
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(fields=FIELDS)
def test_the_driver_finds_every_number_where_python_put_it(window, block_type, fields):
    text = "".join(
        f"{kind} f{n}{f'[{length}]' if length else ''};" for n, (kind, length) in enumerate(fields)
    )
    scalars = []
    with block_type("Data", text) as block, mc.StorageBlock("Seen", "float seen[288];") as seen:
        for n, field in enumerate(fields):
            own = scalars_of(f"f{n}", *field)
            block[f"f{n}"] = values = list(range(len(scalars) + 1, len(scalars) + len(own) + 1))
            assert block[f"f{n}"].tolist() == values
            scalars += own
        copies = "".join(f"seen[{n}] = float({scalar});" for n, scalar in enumerate(scalars))
        code = mc.Glsl(f"layout(local_size_x = 1) in; void main() {{ {copies} }}")
        with mc.ComputeProgram(code, blocks=[block, seen]) as program:
            program.dispatch(1)
        assert seen["seen"].tolist()[: len(scalars)] == list(range(1, len(scalars) + 1))


def test_two_blocks_serve_two_programs_in_either_order():
    a, b = mc.UniformBlock("A", "float a; // first"), mc.UniformBlock("B", "vec3 b")
    a["a"] = 1  # before there is a window
    with mc.HeadlessWindow((1, 1)):
        b.update(b=(2, 3, 4))
        for blocks in (a, b), (b, a):
            assert evaluate(mc.Program(fragment("color = vec4(a, b);"), blocks=blocks)) == [
                1,
                2,
                3,
                4,
            ]


@pytest.mark.parametrize("dtype", ["f4", "f8", "i8", "u1"])
def test_an_array_of_any_type_fills_the_start_of_a_field(window, dtype):
    block = mc.StorageBlock("Swarm", "vec3 birds[5];")
    block["birds"] = np.arange(24, dtype=dtype).reshape(8, 3)[::2]
    assert block["birds"].tolist() == [0, 1, 2, 6, 7, 8, 12, 13, 14, 18, 19, 20, 0, 0, 0]


@pytest.mark.parametrize("fields", ["double x;", "float x; int x;", "vec2 a, b;", "float x[];", ""])
def test_a_bad_declaration_is_refused(fields):
    with pytest.raises(mc.ArgumentError):
        mc.UniformBlock("B", fields)


def test_a_bad_value_or_size_is_refused(window):
    block = mc.UniformBlock("B", "vec2 pairs[2];")
    with pytest.raises(mc.ArgumentError, match=r"B\.pairs holds 2 x 2 numbers, but was given 5"):
        block["pairs"] = range(5)
    with pytest.raises(mc.ArgumentError, match="'pairs', not 'pears'"):
        block["pears"] = 1
    with pytest.raises(mc.GLError, match="past the driver's"):
        mc.UniformBlock("Huge", "mat4 many[1000000];")


def test_a_buffer_keeps_its_bytes_and_its_bounds(window):
    buffer = Buffer(b"abcdef")
    buffer.write(memoryview(b"-XY-")[1:3], 2)
    assert (buffer.read(), buffer.read(3, 2), Buffer(3).read()) == (b"abXYef", b"Ye", bytes(3))
    with pytest.raises(mc.ArgumentError, match="length"):
        buffer.write(b"long", 4)
    with pytest.raises(mc.ArgumentError, match="nbytes"):
        buffer.read(4, 3)


def test_a_storage_blocks_last_array_is_unsized_and_still_knows_its_length(window):
    block = mc.StorageBlock("Data", "float first[2]; float last[ 5 ] ;")
    with linked_shaders() as shaders:
        program = mc.Program(fragment("color = vec4(last.length());"), blocks=[block])
    assert ["{ float first[2]; float last[]; }" in text for _, text in shaders] == [True, True]
    assert evaluate(program) == [5] * 4


@pytest.mark.parametrize(
    "body", ["const int N = last.length(); color = vec4(N);", "float a[5] = last; color = vec4(5);"]
)
def test_code_that_needs_a_sized_array_gets_one(window, body):
    block = mc.StorageBlock("Data", "float last[5];")
    program = mc.Program(fragment(body), blocks=[block])
    assert evaluate(program) == [5] * 4
    assert not program.reload()
