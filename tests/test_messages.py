"""A slip in a call gets one short line, in the caller's terms."""

from array import array

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import effects, instruments, mesh

from support import fragment

PICTURE = np.zeros((32, 64, 4), np.uint8)
TABLE = np.zeros((50, 50))
SCORE = mc.Score(120, {"a": 2, "b": 2})


@mc.kernel
def fill(out: mc.Array[mc.f32], level: float, is_on: bool) -> None:
    out[0] = level if is_on else 0.0


def texture(data, format="rgba8"):
    return mc.Texture((64, 32), format, data)


def draw(**uniforms):
    code = fragment("color = vec4(v, 1) + texture(s, uv);", "uniform vec3 v; uniform sampler2D s;")
    with mc.Program(code) as program, mc.Target((1, 1)) as target:
        program.draw(target, **uniforms)


def box(**replaced):
    box = mesh.box()
    for name, value in replaced.items():
        setattr(box, name, value)
    return box


def set_instances(instances):
    with mc.GpuMesh(box()) as shape:
        shape.set_instances(instances)


def song(knobs=None, **options):
    part = mc.Part(instruments.PAD, {"a": "x..."}, **knobs or {})
    return mc.Song(SCORE, {"kick": part}, **options)


SLIPS = [
    (lambda: mc.Texture(PICTURE.shape[:2], "rgba8", PICTURE), "swapped, so give the size as (64, "),
    (lambda: mc.Texture((32, 64), "r8", PICTURE[..., 0]), "width and height are swapped"),
    (lambda: mc.Texture((32, 64)).write(PICTURE), "width and height are swapped"),
    (lambda: mc.Texture((2, 3, 5), "r8", np.zeros((2, 3, 5), "u1")), "give the size as (5, 3, 2)"),
    (lambda: mc.Texture(PICTURE.shape, "rgba8", PICTURE), "a picture's size as (64, 32)"),
    (lambda: texture(PICTURE.transpose(2, 0, 1)), "the channels come last"),
    (lambda: texture(PICTURE / 255), "must hold uint8 values, not float64"),
    (lambda: texture(PICTURE, "rgba32f"), "must hold float32 values, not uint8"),
    (lambda: texture(PICTURE.astype(">f4"), "rgba32f"), "not big-endian float32"),
    (lambda: texture(PICTURE[..., :3]), "(32, 64, 4), not (32, 64, 3): the format has 4 channels"),
    (lambda: texture(PICTURE, "r8"), "the format has 1 channel"),
    (lambda: texture(PICTURE.tolist()), "an array of uint8, not a list of 32"),
    (lambda: mc.Texture((64, 32), PICTURE), "not an array of uint8, shaped (32, 64, 4)"),
    (lambda: mc.Texture(PICTURE), "size must be (width, height) in pixels, not an array"),
    (lambda: draw(v=["a"] * 500), "v takes numbers that fit in 32 bits, not a list of 500"),
    (lambda: draw(s=PICTURE), "or None, not an array of uint8"),
    (lambda: set_instances(np.zeros((3, 20))), "instances must hold float32 values, not float64"),
    (lambda: set_instances(array("q", [0] * 20)), "not int64"),
    (lambda: mc.GpuMesh(box(vertices=np.zeros(192))), "vertices must hold float32 values, not fl"),
    (lambda: mc.GpuMesh(box(indices=np.arange(3))), "not an array of int64, 3 long"),
    (lambda: mc.UniformBlock("B", {"p": "vec3"}), "a block's fields"),
    (lambda: box().push_vertex(TABLE), "not an array of float64, shaped (50, 50)"),
    (lambda: mesh.uv_sphere(1, 12.5), "slices must be a whole number, not 12.5"),
    (lambda: mesh.plane(1, (3, 4)), "subdivisions must be a whole number, not (3, 4)"),
    (lambda: fill(np.zeros(500), 1, True), "array of float32, not an array of float64, 500 long"),
    (lambda: fill(np.zeros(10, "f4")[::2], 1, True), "a slice with gaps"),
    (lambda: fill(np.zeros(1, "f4"), 1, TABLE), "is_on must be a bool, not an array"),
    (lambda: song(sidechain=["kick"]), "sidechain is the name of one part, not ['kick']"),
    (lambda: song({"gain_db": {"a": (0, 1, 2)}}), "gain_db ramps by (from, to)"),
    (lambda: song({"gain_db": {"a": [0, 1]}}), "gain_db ramps by a tuple"),
    (lambda: song({"gain_db": (0, 1)}), "gain_db ramps over a place in the score"),
    (lambda: song({"unison": {"a": (1, 3)}}), "can step but not ramp"),
    (lambda: song({"gain_db": {("a", "b"): (0, 1)}}), 'several sections are written "intro, '),
    (lambda: song({"effects": effects.DRIVE}), "a list of Effects, not an Effect"),
    (lambda: song(chords="C G"), "must be a dict, not 'C G'"),
    (lambda: song(reverb=0.3), "reverb is an Effect"),
    (lambda: mc.Track([0, 1]), "a key is (time, value)"),
    (lambda: mc.Show([*range(500)]), "not a list of 500"),
    (lambda: mc.Shadertoy("a.frag", channels="a.png"), "channels must be a list of files"),
    (lambda: mc.Tracks(TABLE), "a file's name must be a str or a Path, not an array"),
]


@pytest.mark.parametrize(("slip", "words"), SLIPS, ids=range(len(SLIPS)))
def test_a_slip_is_named_in_one_short_line(window, slip, words):
    with pytest.raises(mc.ArgumentError) as caught:
        slip()
    message = str(caught.value)
    assert words in message
    assert len(message) < 200
    assert "\n" not in message


@pytest.mark.parametrize("shape", [(2, 3, 4), (24,), (2, 12), (6, 4), (1, 2, 3, 4)])
def test_texels_in_the_right_order_may_have_any_shape(window, shape):
    with mc.Texture((3, 2), "rgba8", np.arange(24, dtype=np.uint8).reshape(shape)) as picture:
        assert picture.read().tolist() == [*range(24)]


ARRAYS = st.builds(
    np.zeros,
    st.lists(st.integers(0, 40), max_size=3),
    st.sampled_from(["u1", "i8", "f2", ">f8", "c16", "?", "U3", "O", "M8[s]", "f4,f4"]),
)
VALUES = st.recursive(
    ARRAYS | st.none() | st.text() | st.binary() | st.builds(object),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(VALUES)
def test_any_value_is_described_in_one_short_line(value):
    with pytest.raises(mc.ArgumentError) as caught:
        mc.Score(value, {"a": 1})
    assert len(str(caught.value)) < 150
    assert "\n" not in str(caught.value)
