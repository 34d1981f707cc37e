"""Shaders as they are pasted from Shadertoy."""

from datetime import datetime

import numpy as np
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64.show.frame import Frame, FrameInfo
from microcosm64.show.viewport import Viewport
from microcosm64.tools import read_image, snapshot

from support import main_image, shader_picture

GREEN = "color = vec4(0, 1, 0, 1);"


def floats(expression, info, **options):
    """The value of a vec4, at the bottom left of a 6x4 picture."""
    body = f"vec4 v = vec4({expression}); color = vec4(pixel.x < 1.0 ? v.xyz : v.www, 1);"
    scene = mc.ShaderScene(mc.Glsl(main_image(body)), **options)
    target = mc.Target((6, 4), "rgba32f")
    viewport = Viewport()
    viewport.set_up(target, (0, 0, 6, 4), 100, scene, False)
    scene.load()
    scene.draw(Frame(info, info.index, viewport, info.mouse, mc.Show(scene), mc.Span(0, 1)))
    texels = target.color.read().tolist()
    return [*texels[:3], texels[4]]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("iResolution, iSampleRate", [6, 4, 1, 44100]),
        ("iTime, iTimeDelta, iFrameRate, iFrame", [90000.5, 0.25, 4, 360002]),
        ("iDate", [2000, 0, 2, 3600.5]),
        ("iMouse", [0, 0, 0, 0]),
        ("iChannelResolution[1], iChannelTime[1]", [3, 2, 1, 0]),
        ("iChannelResolution[0], iChannelTime[3]", [0, 0, 0, 0]),
        ("texture(iChannel2, vec2(0.5))", [0, 0, 0, 1]),
        ("pixel, gl_FragCoord.xy", [0.5, 0.5, 0.5, 0.5]),
        ("iGlobalTime, HW_PERFORMANCE, packHalf2x16(vec2(1, 0)), 0", [90000.5, 1, 0x3C00, 0]),
    ],
)
def test_the_inputs(window, expression, expected):
    info = FrameInfo(time=90000.5, delta=0.25, fps=4)
    assert floats(expression, info, channels=[None, mc.Texture((3, 2))]) == expected


def test_a_live_date_counts_months_from_zero(window):
    assert floats("iDate", FrameInfo(time=0, date=datetime(2031, 12, 25, 1, 2, 3))) == [
        2031,
        11,
        25,
        3723,
    ]


def test_imouse_through_a_press_a_drag_and_a_release(window):
    def after(*events):
        window.poll()
        window._take_events = lambda: [handler(*arguments) for handler, *arguments in events]
        window.poll()
        window._take_events = list
        return floats("iMouse", FrameInfo(time=0, mouse=window.mouse))

    move, button = window._on_pointer, window._on_button
    assert after((move, 1, 1)) == [0, 0, 0, 0]
    assert after((move, 2, 2), (button, True)) == [2, 3, 2, 3]
    assert after((move, 4, 0)) == [4, 5, 2, -3]
    assert after((button, False), (move, 7, 1)) == [4, 5, -2, -3]
    *_, z, w = after((move, 0, 5), (button, True), (button, False))  # a quick click, in the corner
    assert 0 < z == w < 0.01


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b"\r"),
        lambda text: "// © Zoë\n/* ¼ */".encode("latin-1") + text,
        lambda text: "// 日本語\n".encode() + text.rstrip() + b"// no last newline",
    ],
    ids=["BOM", "CRLF", "CR", "Latin-1", "UTF-8"],
)
def test_a_file_however_it_was_saved_gives_the_same_picture(write, saved):
    write("mes shaders é/lib.glsl", saved(b"#define G \\\n 1.0\n"))
    text = main_image("color = vec4(0, G, 0, 1);", '#include "lib.glsl"')
    picture = snapshot(write("mes shaders é/Été 100%.FRAG", saved(text.encode())), size=(1, 1))
    assert picture.getpixel((0, 0)) == (0, 255, 0)


@pytest.mark.parametrize(
    ("before", "one"),
    [
        ("const float PI = 1.0, TAU = 0.0;", "PI + TAU"),
        ("float smin(float a) { return a; } float luminance = 0.0;", "smin(1.0) + luminance"),
        ("float round(float x) { return x * 4.0; }", "round(0.25)"),
        ("float round = 1.0;", "round"),
        ("float sample(float buffer) { return buffer; }", "sample(1.0)"),
        (
            "struct S { float shared, precise; }; S filter = S(0.5, 0.5);",
            "filter.shared + filter.precise",
        ),
        ("#define sample 1.0", "sample"),
        (
            "float noise2(vec2 p) { return 1.0; } float noise3(vec3 p) { return 0.0; }",
            "noise2(pixel)",
        ),
        ("float fma(float a, float b, float c) { return a; }", "fma(1.0, 0.0, 0.0)"),
        ("vec2 uv = vec2(1); vec4 fragColor, outColor;", "uv.x"),
        ("#define xy oops\n#define rgb oops\n#define a 1.0", "a"),
        ("#define iGlobalTime (iTime + 1.0)", "iGlobalTime"),
        ("#define iTime iGlobalTime", "iTime + 1.0"),
        ("uniform float iGlobalTime;", "iGlobalTime + 1.0"),
        (
            "uniform vec3   iResolution; // in pixels\nuniform float iChannelTime[ 4 ];",
            "iResolution.z",
        ),
        ("#version 300 es\nprecision mediump float;", "1.0"),
        ("#extension GL_OES_standard_derivatives : enable", "dFdx(pixel.x)"),
        ("vec4 texture(vec2 p) { return texture2D(iChannel0, p); }", "texture(pixel).a"),
        ("uniform samplerXX iChannel0..3;\nfloat\u00a0one = 1.0;", "one"),
        ("#define HW_PERFORMANCE 0", "1 - HW_PERFORMANCE"),
        ("float now = iTime + 1.0;", "now"),
    ],
)
def test_a_shaders_own_names_and_habits_build(before, one):
    assert (
        shader_picture(main_image(f"color = vec4(0, {one}, 0, 1);", before)) == (0, 255, 0)
    ).all()


@pytest.mark.parametrize(
    "code",
    [
        "void mainImage(out vec4 c, vec2 p) { for (int i = 0; i < 4; i++) c.g += 0.25 * c.a; }",
        "void mainImage(out vec4, vec2);\nvoid mainImage\n(\nout vec4 c, vec2 p) { c.g += c.a; }",
        "#define Main void mainImage(out vec4 c, vec2 p)\nMain { c.g += c.a; }",
        "#define mainImage(c, p) c.g += c.a",
    ],
)
def test_the_colour_starts_as_opaque_black(code):
    assert (shader_picture(code) == (0, 255, 0)).all()


@pytest.mark.parametrize(
    "wrapper",
    [
        "void mainImage0(out vec4, vec2);\n{}\n#define mainImage mainImage0",
        "#define mainImage mainImage0(out vec4, vec2); {} void mainImage0",
    ],
)
def test_a_wrapper_round_main_image_runs(wrapper):
    outer = "void mainImage(out vec4 c, vec2 p) { mainImage0(c, p); c.g = 1.0; }"
    assert (
        shader_picture(main_image("color.r = 1.0;", wrapper.format(outer))) == (255, 255, 0)
    ).all()


def test_alpha_is_forced_to_one(window):
    with mc.Player(
        mc.Show(mc.ShaderScene(mc.Glsl(main_image("color = vec4(0.2);")))), window
    ) as player:
        player.draw()
        assert window.read()[:4] == bytes([51, 51, 51, 255])


def test_one_pixel_stripes_stay_exact():
    picture = shader_picture(main_image("color.rg = vec2(ivec2(pixel) % 2);"), size=(321, 181))
    assert (picture[..., 0] == np.arange(321) % 2 * 255).all()
    assert (np.arange(181) % 2 * 255 == picture[..., 1].T).all()


def test_an_image_is_upright_repeats_and_keeps_its_values(tmp_path):
    image = np.random.default_rng(1).integers(0, 256, (4, 8, 3), "u1")
    Image.fromarray(image).save(tmp_path / "a.png")
    code = main_image("color = texture(iChannel3, pixel / iChannelResolution[3].xy);")
    picture = shader_picture(
        code,
        (16, 4),
        channels=[None] * 3 + [mc.Texture(*read_image(tmp_path / "a.png"), wrap="repeat")],
    )
    assert np.array_equal(picture, np.tile(image, (1, 2, 1)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("// mainImage\n", r"a\.frag: there is no mainImage"),
        ("void main() {}", r"in place of main\(\)"),
        (main_image(GREEN, "#pragma microcosm hrd"), r"a\.frag:1: unknown pragma 'hrd'"),
        (main_image("\n\ntypo;"), r"a\.frag:4: "),
        ("\nvoid mainImage(out vec4 c, vec2 p) {\n\n", r"a\.frag:2: "),
        ("void mainImage(out vec3 c) {}", r"a\.frag:1: "),
    ],
)
def test_a_fault_is_laid_at_the_users_file(write, text, message):
    with pytest.raises(mc.ShaderError, match=message):
        snapshot(write("a.frag", text))


def test_a_channel_with_no_image_and_bloom_with_no_hdr_get_warnings(caplog):
    shader_picture(main_image("color = texture(iChannel1, pixel);"), bloom=mc.Bloom(strength=2))
    assert ["iChannel1" in caplog.messages[0], "not HDR" in caplog.messages[1]] == [True, True]
