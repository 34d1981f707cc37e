import numpy as np
import pytest

import microcosm64 as mc

from support import evaluate, fragment, pixels


def sample(texture, uv, kind="sampler2D"):
    return evaluate(
        mc.Program(fragment(f"color = vec4(texture(t, {uv}));", f"uniform {kind} t;")), t=texture
    )


def painter():
    body = "color = paint; gl_FragDepth = depth;"
    return mc.Program(fragment(body, "uniform vec4 paint; uniform float depth;"))


@pytest.mark.parametrize(
    ("format", "dtype", "channels"),
    [("r8", "u1", 1), ("rgba8", "u1", 4), ("rgba16f", "f4", 4), ("rgba32f", "f4", 4)],
)
@pytest.mark.parametrize("size", [(3, 5), (3, 2, 2)])
def test_a_texture_gives_back_what_it_was_given(window, format, dtype, channels, size):
    data = np.arange(np.prod(size) * channels, dtype=dtype)
    texture = mc.Texture(size, format)
    assert not any(texture.read())
    texture.write(data)
    assert np.array_equal(texture.read(), data)


@pytest.mark.parametrize(
    ("options", "u", "expected"),
    [
        ({"filter": "nearest"}, 0.45, 0),
        ({"filter": "linear"}, 0.5, 0.5),
        ({"wrap": "clamp"}, 1.25, 1),
        ({"wrap": "repeat"}, 1.25, 0),
        ({"wrap": "mirror"}, 1.75, 0),
    ],
)
def test_a_texture_or_a_sampler_sets_the_filter_and_the_wrap(window, options, u, expected):
    own, plain = mc.Texture((2, 1), "r8", b"\0\xff", **options), mc.Texture((2, 1), "r8", b"\0\xff")
    for value in own, (plain, mc.Sampler(**options)):
        assert sample(value, f"vec2({u}, 0.5)")[0] == pytest.approx(expected, abs=0.01)


def test_mipmaps_follow_what_is_drawn(window):
    target = mc.Target((2, 2), filter="mipmap")
    mc.Program(fragment("color = vec4(uv.x > 0.5);")).draw(target)
    target.color.update_mipmaps()
    program = mc.Program(fragment("color = textureLod(t, vec2(0), 1.0);", "uniform sampler2D t;"))
    assert evaluate(program, t=target)[0] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: mc.Texture((2, 2), data=bytes(15)), "must be 16 bytes, not 15"),
        (lambda: mc.Texture((1, 1), "rgba32f", np.zeros(2)), "must hold float32"),
        (lambda: mc.Texture((1, 1), data=[0, 0, 0, 0]), "bytes or an array"),
        (lambda: mc.Texture((1, 1), "rgb"), "format must be one of"),
        (lambda: mc.Target((0, 4)), "width must be a whole number from 1"),
        (lambda: mc.Target((4, 2.5)), "height must be a whole number"),
        (lambda: mc.Target((1, 1), None), "needs depth=True"),
        (lambda: mc.DrawState(blend="screen"), "blend must be one of"),
    ],
)
def test_a_bad_argument_is_refused_when_the_thing_is_made(make, message):
    with pytest.raises(mc.ArgumentError, match=message):
        make()


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("r8", [255]),
        ("rgba8", [255, 0, 51, 255]),
        ("rgba16f", [8.0, -1.0, float(np.float16(0.2)), 1.0]),
        ("rgba32f", [8.0, -1.0, float(np.float32(0.2)), 1.0]),
    ],
)
def test_a_target_holds_what_its_format_can(window, format, expected):
    target = mc.Target((1, 1), format)
    assert not any(target.color.read())
    painter().draw(target, paint=(8, -1, 0.2, 1))
    assert target.color.read().tolist() == expected


def test_a_depth_only_target_works_as_a_shadow_map(window):
    target = mc.Target((1, 1), None, depth=True)
    assert target.depth.read()[0] == 1
    painter().draw(target, mc.DrawState(depth_write=True), depth=0.5)
    shadow = target, mc.Sampler(compare=True)
    lit = [sample(shadow, f"vec3(uv, {z})", "sampler2DShadow")[0] for z in (0.4, 0.6)]
    assert lit == [1, 0]
    with pytest.raises(mc.ArgumentError, match="only depth"):
        target.read()


def test_depth_is_tested_written_and_cleared_as_each_draw_says(window):
    target, paint = mc.Target((1, 1), depth=True), painter()

    def shows(depth, **state):
        paint.draw(target, paint=(0, 0, 0, 0))
        paint.draw(target, mc.DrawState(**state), paint=(1, 1, 1, 1), depth=depth)
        return bool(pixels(target).any())

    assert shows(0.5, depth_test=True, depth_write=True)
    assert not shows(0.7, depth_test=True)
    assert shows(0.2, depth_test=True)
    assert shows(0.4, depth_test=True)
    assert shows(0.9)
    target.clear()  # straight after a draw that masked depth writes
    assert shows(0.9, depth_test=True)


@pytest.mark.parametrize(("cull", "is_drawn"), [(None, True), ("back", True), ("front", False)])
def test_the_triangle_faces_front(window, cull, is_drawn):
    target = mc.Target((1, 1))
    painter().draw(target, mc.DrawState(cull=cull), paint=(1, 1, 1, 1))
    assert pixels(target).any() == is_drawn


@pytest.mark.parametrize(
    ("blend", "red", "alpha"),
    [
        (None, 2, 0.25),
        ("alpha", 3.5, 0.625),
        ("premultiplied", 5, 0.625),
        ("add", 6, 0.5),
        ("multiply", 8, 0.5),
    ],
)
def test_blending(window, blend, red, alpha):
    target = mc.Target((1, 1), "rgba32f")
    target.clear((4, 4, 4, 0.5))
    painter().draw(target, mc.DrawState(blend=blend), paint=(2, 2, 2, 0.25))
    assert target.color.read().tolist()[::3] == [red, alpha]


def test_a_resize_keeps_the_texture_objects_and_leaks_nothing(window, count_objects):
    target = mc.Target((1, 1), depth=True)
    color, paint, before = target.color, painter(), count_objects()
    target.resize((3, 2))
    paint.draw(target, paint=(1, 0, 0, 1))
    assert bytes(color.read()) == b"\xff\0\0\xff" * 6
    assert (target.depth.size, count_objects()) == ((3, 2), before)


@pytest.mark.parametrize(
    ("size", "message"), [((0, 1), "width"), ((32768, 1), "past this driver's limit")]
)
def test_a_failed_resize_leaves_the_picture(window, count_objects, size, message):
    target = mc.Target((1, 1), depth=True)
    target.clear((0, 1, 0))
    before = count_objects()
    with pytest.raises(mc.MicrocosmError, match=message):
        target.resize(size)
    assert (target.size, target.read(), count_objects()) == ((1, 1), b"\0\xff\0\xff", before)


@pytest.mark.parametrize("driver_flips", [True, False])
def test_read_back_is_top_row_first(window, driver_flips):
    if not driver_flips:
        window.context.extensions -= {"GL_MESA_pack_invert"}
    target = mc.Target((3, 5))
    mc.Program(fragment("color = vec4(floor(gl_FragCoord.xy) / 255.0, 0, 1);")).draw(target)
    assert pixels(target)[..., :2].tolist() == [[[x, 4 - y] for x in range(3)] for y in range(5)]
    with pytest.raises(mc.ArgumentError, match="60 bytes"):
        target.read(bytearray(59))
