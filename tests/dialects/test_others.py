"""Bonzomatic, glslViewer, GLSL Sandbox, twigl and VS Code, and what all dialects share."""

import json
import subprocess

import numpy as np
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.formats.dialects.detection import dialect_of
from microcosm64.tools.minify import minify_file

from support import main_image

WEBGL = "#ifdef GL_ES\nprecision mediump float;\n#endif\n"


def webgl(declarations, numbers):
    return f"{WEBGL}{declarations}\nvoid main() {{ gl_FragColor = vec4({numbers}, 255) / 255.; }}"


def bonzomatic(numbers, before=""):
    return f"""#version 410 core
uniform float fGlobalTime; // in seconds
uniform vec2 v2Resolution;
uniform float fFrameTime;
uniform sampler1D texFFT, texFFTSmoothed, texFFTIntegrated;
uniform sampler2D texPreviousFrame, texNoise;
layout(location = 0) out vec4 out_color;
{before}
void main(void) {{ out_color = vec4({numbers}, 9) / 255.; }}"""


IMAGES = "".join(
    f"layout(r32ui) uniform coherent uimage2D[3] computeTex{n};\n" for n in ("", "Back")
)
COUNTING_IMAGES = f"""{IMAGES}float count() {{
    ivec2 at = ivec2(gl_FragCoord);
    uint before = imageLoad(computeTexBack[2], at).x;
    imageAtomicAdd(computeTex[2], at, before + 2u);
    return float(before);
}}"""
VIEWER_BUFFERS = f"""{WEBGL}uniform vec2 u_resolution;
uniform sampler2D u_buffer0; // 3x5
uniform sampler2D u_doubleBuffer0; // 0.5
void main() {{
#if defined(BUFFER_0)
    gl_FragColor = vec4(u_resolution.y * 100.);
#elif defined( DOUBLE_BUFFER_0 )
    gl_FragColor = vec4(texture2D(u_doubleBuffer0, vec2(.5)).x + 1., u_resolution.x, 0, 0);
#else
    gl_FragColor = vec4(texture2D(u_buffer0, vec2(.5)).x / 100.,
        texture2D(u_doubleBuffer0, vec2(.5))) / 255.;
#endif
}}"""
PORTABLE = main_image("color.r = 1.0;") + "\n#ifdef GL_ES\nvoid main() {}\n#endif"

# Each is drawn at 8x4, in its eleventh frame.
CASES = {
    "bonzomatic": {
        "uniforms": (bonzomatic("v2Resolution, (fGlobalTime + fFrameTime) * 60."), [8, 4, 11]),
        "texcoord": (bonzomatic("out_texcoord * 16., 0", "in vec2 out_texcoord;"), [1, 2, 0]),
        "last frame": (
            bonzomatic("texture(texPreviousFrame, vec2(7)).rga * 255. + vec3(1, 0, 0)"),
            [11, 0, 255],
        ),
        "reserved names": (
            bonzomatic(
                "union(half), cast, buffer",
                "float half = 1., cast = 2., buffer = 3.;\nfloat union(float x) { return x; }",
            ),
            [1, 2, 3],
        ),
        "our names": (
            bonzomatic(
                "iTime, mainImage(), 0", "#define iTime 5.\nfloat mainImage() { return 6.; }"
            ),
            [5, 6, 0],
        ),
        "nvidia's slack": (bonzomatic("B, vec2(3, 4).gx", "#define B(1 + 1)"), [2, 4, 3]),
        "knob": (
            bonzomatic("fMidiKnob * 100., noise1(1.), 0", "uniform float fMidiKnob;"),
            [50, 0, 0],
        ),
        "images": (bonzomatic("count(), 0, 0", COUNTING_IMAGES), [20, 0, 0]),
    },
    "glslviewer": {
        "uniforms": (
            webgl(
                "uniform vec2 u_resolution, u_mouse; uniform highp float u_time;",
                "u_resolution + u_mouse, u_time * 60.",
            ),
            [8, 4, 10],
        ),
        "more": (
            webgl(
                "uniform float u_time; uniform int u_frame; "
                "uniform vec4 u_date; varying vec2 v_texcoord;",
                "u_frame, u_date.z, v_texcoord.y * 16.",
            ),
            [10, 1, 2],
        ),
        "buffers": (VIEWER_BUFFERS, [5, 11, 4]),
        "300 es": (
            "#version 300 es\nuniform float u_time; out vec4 c;\n"
            "void main() { c = vec4(u_time * 1.2); }",
            [51, 51, 51],
        ),
    },
    "sandbox": {
        "uniforms": (
            webgl(
                "uniform vec2 mouse; uniform vec2 resolution; uniform float time;\n"
                "float twice(float time) { return 2. * time; }",
                "mouse.x * 10., resolution.x, twice(time) * 60.",
            ),
            [5, 8, 20],
        ),
        "surface": (
            webgl(
                "uniform vec2 surfaceSize; varying vec2 surfacePosition;",
                "surfaceSize.x, surfacePosition * -8.",
            ),
            [2, 7, 3],
        ),
        "back buffer": (
            webgl(
                "uniform float time; uniform sampler2D texture;",
                "texture2D(texture, vec2(0)).rgb * 255. + vec3(1, .3, 0)",
            ),
            [11, 0, 0],
        ),
    },
    "twigl": {
        "classic": (
            webgl(
                "uniform vec2 resolution; uniform float frame; uniform sampler2D backbuffer;",
                "frame, texture2D(backbuffer, vec2(0)).g * 255. + .3, 0",
            ),
            [10, 3, 0],
        ),
        "geek": (
            webgl("uniform vec2 r; uniform vec2 m; uniform float t;", "r.r, m.t * 10., t * 60."),
            [8, 5, 10],
        ),
        "geeker": ("void main(){o=vec4(gl_FragCoord.xy/r*16.,f,0)/255.;}", [1, 2, 10]),
        "geekest": ("for(float i;i++<3.;)o.rg+=FC.xy*2./255.;o.b=s>.1?1.:0.;", [3, 3, 255]),
        "plain geekest": (
            "gl_FragColor=texture2D(b,FC.xy/r)+vec4(hsv(1./3.,1.,PI/PI2),0)/25.5;",
            [0, 55, 0],
        ),
        "turns": (
            "o.xy=rotate2D(PI/2.)*vec2(1,0);o.z=(rotate3D(PI/2.,vec3(2,0,0))*vec3(0,1,0)).z;",
            [0, 255, 255],
        ),
        "own helper": (
            "float hsv(float x){return x;}void main(){o=vec4(hsv(r.y)/255.);}",
            [4, 4, 4],
        ),
        "two outputs": ("o0=texture(b1,FC.xy/r)*2.;o1=texture(b1,FC.xy/r)+1./255.;", [20, 20, 20]),
    },
    "vscode": {
        "main": (
            "void main() { gl_FragColor = vec4(iResolution.xy, iGlobalTime * 60., 0) / 255.; }",
            [8, 4, 10],
        ),
        "self": (
            '#iChannel7 "self"'
            + main_image(
                "color = texture(iChannel7, vec2(0))"
                "+ vec4(1, iChannelResolution[7].x, 0, 0) / 255.;"
            ),
            [11, 88, 0],
        ),
        "uniforms": (
            "#iUniform float a = 3.0 in { 0, 5 } step 1\n"
            "#iUniform color3 c = color3(0, .2, 0)\n#iUniform ivec2 n = ivec2(1, 7)"
            + main_image("color.rgb = c + vec3(a, 0, n.y) / 255.;"),
            [3, 51, 7],
        ),
        "keyboard": (
            "#iKeyboard"
            + main_image("color.r = isKeyDown(Key_A) || isKeyReleased(Key_Shift) ? 0. : 1.;"),
            [255, 0, 0],
        ),
        "strict": (
            "#StrictCompatibility\nvoid main() { gl_FragColor = vec4(1); }"
            + main_image("color.g = 1.;"),
            [0, 255, 0],
        ),
    },
    "shadertoy": {"a main for other tools": (PORTABLE, [255, 0, 0])},
}
EVERY_CASE = pytest.mark.parametrize(
    ("dialect", "code", "expected"),
    [
        pytest.param(dialect, *case, id=f"{dialect}: {name}")
        for dialect, cases in CASES.items()
        for name, case in cases.items()
    ],
)
AT = 10 / 60


@EVERY_CASE
def test_it_is_told_by_its_content_and_draws_as_its_host_would(
    color, tmp_path, caplog, dialect, code, expected
):
    assert color(code, AT, name="a.glsl") == expected
    assert dialect_of(tmp_path / "a.glsl") == dialect
    assert not caplog.messages


@EVERY_CASE
def test_minified_it_draws_the_same(color, write, dialect, code, expected):
    short = minify_file(write("long.glsl", code))
    assert color(short, AT, name="short.glsl") == color(code, AT, name="long.glsl")


@pytest.mark.parametrize("dialect", [*CASES][:-1])
def test_an_error_has_the_authors_own_line(picture, dialect):
    code = next(iter(CASES[dialect].values()))[0] + "\n\nfloat x = typo;\n"
    with pytest.raises(mc.ShaderError, match=rf"^a\.fs:{code.count(chr(10))}: .*typo"):
        picture(code)


def test_the_dialect_can_be_named(color):
    code = webgl(
        "uniform float time; uniform sampler2D backbuffer;",
        "texture2D(backbuffer, vec2(0)).rgb * 255. + .3",
    )
    assert (color(code, AT), color(code, AT, dialect="twigl")) == ([0] * 3, [3] * 3)
    with pytest.raises(mc.ShaderError, match="an ISF file starts with"):
        color(code, dialect="isf")
    with pytest.raises(mc.ArgumentError, match="dialect"):
        color(code, dialect="hlsl")


@pytest.mark.parametrize(("before", "full_scale"), [("", 2), (IMAGES, 1)])
def test_bonzomatics_three_spectra(color, before, full_scale):
    tone = "aevalsrc=sin(2*PI*44100*64/2048*t):d=4"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", tone, "a.wav"], check=True)
    read = "texelFetch(texFFT{}, 64, 0).r".format
    code = bonzomatic(
        f"{read('')} * 100., {read('Smoothed')} * 100., {read('Integrated')} / 2.", before
    )
    early, late = (np.array(color(code, at, music="a.wav")) / full_scale for at in (2, 3))
    assert late[:2] == pytest.approx([100, 100], abs=1)
    if not before:
        assert (early[2], late[2]) == pytest.approx((59, 89), abs=1)
    assert color(bonzomatic("texelFetch(texFFT, 66, 0).rgb * 999."), 1, music="a.wav")[0] < 2


def test_bonzomatics_textures_are_stand_ins_unless_its_config_names_them(picture, write, caplog):
    shown = "texture({}, gl_FragCoord.xy / v2Resolution).rgb * 255.".format
    for name in "texChecker texTex1 texTex2 texTex3 texTex4 texParty".split():
        assert (
            picture(bonzomatic(shown(name), f"uniform sampler2D {name};"), size=(32, 32)).std() > 4
        )
    assert ["texParty" in message for message in caplog.messages] == [True]
    Image.fromarray(np.uint8([[[188] * 3], [[0] * 3]])).save(write("t/n.png", b""))
    write("config.json", json.dumps({"textures": {"texNoise": "t/n.png"}}))
    assert picture(bonzomatic(shown("texNoise")), size=(1, 2))[:, 0, 0].tolist() == [128, 0]


def test_glslviewers_textures_come_from_flags_or_comments(color, tmp_path):
    Image.new("RGB", (3, 5), (9, 0, 0)).save(tmp_path / "p.png")
    declared = "uniform vec2 u_tex1Resolution;\nuniform sampler2D u_tex1;"
    numbers = "texture2D(u_tex1, vec2(0)).r * 255., u_tex1Resolution"
    assert color(webgl(declared, numbers), channels=[None, "p.png"]) == [9, 3, 5]
    assert color(webgl(declared + " // p.png", numbers)) == [9, 3, 5]
    assert color(webgl(declared, numbers))[1:] == [8, 4]


@pytest.mark.parametrize("call", ["2D(p)", "3D(vec3(p,.3))", "4D(vec4(p,.3,.7))"])
def test_twigls_simplex_noise_is_smooth_and_fills_its_range(picture, call):
    noise = picture(f"vec2 p=FC.xy/32.-4.;o+=.5+.4*snoise{call};", size=(256, 256))[..., 0]
    noise = (noise / 255 - 0.5) / 0.4
    assert abs(noise.mean()) < 0.05
    assert 0.6 < abs(noise).max() < 1.1
    assert max(abs(np.diff(noise, axis=axis)).max() for axis in (0, 1)) < 0.25


def test_vs_codes_channels_are_local_files_and_other_shaders(color, write, tmp_path, caplog):
    Image.fromarray(np.uint8([[[10, 0, 0], [30, 0, 0]]])).save(write("lib/p.png", b""))
    for face, name in enumerate("posx negx posy negy posz negz".split()):
        Image.new("RGB", (2, 2), (face, 0, 0)).save(tmp_path / f"sky_{name}.png")
    wiring = "#iChannel0 'file://p.png'\n#iChannel0::WrapMode \"Mirror\""
    write("lib/pass.glsl", wiring + main_image("color = texture(iChannel0, vec2(1.25, 0.5));"))
    wiring = """#iChannel0 "file://lib/pass.glsl"
#iChannel1 "file://sky_{}.png"
#iChannel1::Type "CubeMap"
#iChannel2 "https://example.invalid/a.png" """
    reads = "texture(iChannel0, vec2(0)).r, texture(iChannel1, vec3(0, 0, 1)).r"
    code = wiring + main_image(f"color.rgb = vec3({reads}, iChannelResolution[2].x / 256.);")
    assert color(code) == [30, 4, 255]
    assert caplog.messages == ["a.fs:4: a web address is never fetched, so it has a stand-in"]
    with pytest.raises(mc.SourceError, match="leads out of the folder"):
        color('#iChannel0 "file://../sky_posx.png"' + main_image(""), name="lib/a.fs")


def test_a_set_may_mix_dialects(write):
    for number, cases in enumerate(CASES.values()):
        write(f"set/{number}.glsl", next(iter(cases.values()))[0])
    write("set/library.glsl", "float o = 1.; float twice(float x) { return 2. * x; }")
    assert [each.name for each in tools.Source("set").playlist()] == [*"012345"]


ISF_WITH_ALL = """/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"},
{"NAME": "n", "TYPE": "long", "DEFAULT": 3}, {"NAME": "fft", "TYPE": "audioFFT"}],
"PASSES": [{"TARGET": "last", "PERSISTENT": true, "WIDTH": "$WIDTH / $n"}, {}]}*/
void main() {
    gl_FragColor = .5 * IMG_THIS_PIXEL(last) + IMG_THIS_PIXEL(inputImage) * IMG_THIS_PIXEL(fft);
}"""


@pytest.mark.background
@pytest.mark.parametrize(
    "code",
    [
        pytest.param(ISF_WITH_ALL, id="isf"),
        *(
            pytest.param(code, id=id, marks=pytest.mark.slow)
            for id, code in {
                "images": CASES["bonzomatic"]["images"][0],
                "fft": bonzomatic("texture(texFFTSmoothed, gl_FragCoord.x / 999.).rrr * 9999."),
                "buffers": VIEWER_BUFFERS,
                "sandbox": CASES["sandbox"]["uniforms"][0],
                "twigl": "o+=snoise3D(vec3(FC.xy/r*9.,t));",
                "vscode": CASES["vscode"]["keyboard"][0],
            }.items()
        ),
    ],
)
def test_it_packs_and_passes_its_check(write, code):
    if code is ISF_WITH_ALL:
        write("a.vs", "void main() { isf_vertShaderInit(); gl_Position.x *= 0.8; }")
    assert tools.pack(write("a.fs", code), "out", quick=True).size < 16384


def test_a_minified_isf_file_keeps_its_header(picture, write):
    short = minify_file(write("long.fs", ISF_WITH_ALL))
    assert len(short) < len(ISF_WITH_ALL)
    assert (picture(short, AT) == picture(ISF_WITH_ALL, AT, name="long.fs")).all()
