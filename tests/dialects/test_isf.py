import json
import math
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.formats.dialects import size_expressions
from microcosm64.show.shader.sized_passes import evaluate

from support import decode, decode_sound, probe, run


def isf(body, before="", **header):
    return f"/*{json.dumps(header, indent=1)}*/\n{before}\nvoid main() {{ {body} }}\n"


def bytes_of(numbers):
    return f"gl_FragColor = vec4(vec3({numbers}) / 255.0, 1.0);"


def an(type, name="x", **fields):
    return {"NAME": name, "TYPE": type, **fields}


IMAGE = [an("image", "inputImage")]
INVERT = isf("gl_FragColor = 1.0 - IMG_THIS_PIXEL(inputImage);", INPUTS=IMAGE)


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ("RENDERSIZE, TIME", [8, 4, 2]),
        ("isf_FragNormCoord * 16.0, FRAMEINDEX", [1, 2, 120]),
        ("vv_FragNormCoord * 16.0, TIMEDELTA * 60.0", [1, 2, 1]),
        ("DATE.x - 1900.0, DATE.y, DATE.w + float(PASSINDEX)", [100, 1, 2]),
    ],
)
def test_the_automatic_uniforms(color, numbers, expected):
    assert color(isf(bytes_of(numbers)), 2) == expected


@pytest.mark.parametrize(
    ("given", "numbers", "expected"),
    [
        (an("float"), "x * 100.0", 50),
        (an("float", MIN=10, MAX=30), "x", 20),
        (an("float", DEFAULT=7, MAX=1), "x", 7),
        (an("bool"), "x ? 9 : 0", 9),
        (an("bool", DEFAULT=0.0), "x ? 9 : 1", 1),
        (an("event"), "x ? 9 : 1", 1),
        (an("long", VALUES=[4, 5], LABELS=["a"]), "x", 4),
        (an("point2D", DEFAULT=[3, 4]), "length(x)", 5),
        (an("color"), "length(x) + 1.0", 1),
        (an("color", DEFAULT=[1, 2, 3, 4]), "dot(x, vec4(1))", 10),
        *((an("float", n, DEFAULT=3), n, 3) for n in "filter input iTime texture step".split()),
    ],
)
def test_an_input_starts_at_its_default(color, given, numbers, expected):
    assert color(isf(bytes_of(numbers), INPUTS=[given])) == [expected] * 3


def test_inputs_are_tweaks(color, write):
    inputs = [an("point2D", "at"), an("color", "tint"), an("bool", "on")]
    code = isf(bytes_of("at.y, tint.a, on ? 1 : 2"), INPUTS=inputs)
    assert color(code, tweaks={"at": (1, 7), "tint": (0, 0, 0, 8), "on": 0}) == [7, 8, 2]
    write("tweaks.json", json.dumps({"format": 1, "values": {"a.fs": {"at": [0, 5]}}}))
    assert color(code) == [5, 0, 1]
    with pytest.raises(mc.ArgumentError, match=r"no tweak 'tnit'.*tint"):
        color(code, tweaks={"tnit": 1})


COUNT = "gl_FragColor = IMG_THIS_PIXEL(sum) + vec4(1.0, 0.3, 0.0, 0.0) / 255.0;"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ({"PASSES": [{"TARGET": "sum", "PERSISTENT": True}]}, [11, 0, 0]),
        ({"PASSES": [{"TARGET": "sum", "persistent": 1, "FLOAT": True}]}, [11, 3, 0]),
        ({"PASSES": [{"TARGET": "sum"}], "PERSISTENT_BUFFERS": ["sum"]}, [11, 0, 0]),
        ({"PASSES": [{"TARGET": "sum"}], "PERSISTENT_BUFFERS": {"sum": {"FLOAT": 1}}}, [11, 3, 0]),
        ({"PASSES": [{"TARGET": "sum"}]}, [1, 0, 0]),
        ({"PASSES": [{"TARGET": "sum"}, {}, {"TARGET": "sum"}, {}]}, [3, 0, 0]),
        ({"PASSES": [{"TARGET": "sum", "PERSISTENT": True}, {"TARGET": "sum"}]}, [22, 0, 0]),
    ],
)
def test_a_target_has_what_was_last_drawn_into_it(color, header, expected):
    assert color(isf(COUNT, **header), 10 / 60) == expected


def test_a_pass_has_the_size_of_its_expressions(color):
    passes = [{"TARGET": "small", "WIDTH": "floor($WIDTH / 3.0)", "HEIGHT": "max($n * 2, 1)"}, {}]
    body = bytes_of("PASSINDEX == 0 ? RENDERSIZE.yyy : vec3(_small_imgRect.zw, read)")
    code = isf(
        "float read = IMG_THIS_PIXEL(small).r * 255.0;" + body,
        PASSES=passes,
        INPUTS=[an("float", "n", DEFAULT=3)],
    )
    assert color(code) == [2, 6, 6]
    assert color(code, tweaks={"n": 5}) == [2, 10, 10]


def arithmetic(inner):
    return st.one_of(
        st.tuples(inner, st.sampled_from("+-*/"), inner).map(lambda parts: f"({''.join(parts)})"),
        st.tuples(st.sampled_from(["min", "max"]), inner, inner).map(
            "{0[0]}({0[1]},{0[2]})".format
        ),
        inner.map("floor({})".format),
    )


@given(st.recursive(st.sampled_from(["$WIDTH", "$HEIGHT", "2", "0.75"]), arithmetic, max_leaves=8))
def test_a_size_expression_gives_what_arithmetic_does(text):
    def outcome(work):
        try:
            return work()
        except ZeroDivisionError:
            return None

    names = {"WIDTH": 640, "HEIGHT": 360, "floor": math.floor}
    ours = outcome(
        lambda: evaluate(size_expressions.parse(text, {}), SimpleNamespace(size=(640, 360)))
    )
    assert ours == outcome(lambda: pytest.approx(eval(text.replace("$", ""), names)))


@pytest.mark.parametrize(
    "text",
    [
        "open('made', 'w')",
        "__import__('os')",
        "$WIDTH.real",
        "$nothing",
        "1 if 1 else 2",
        "(" * 300,
    ],
)
def test_a_size_expression_is_never_run(picture, tmp_path, text):
    with pytest.raises(mc.ShaderError, match=r"a\.fs:\d+: cannot read the WIDTH"):
        picture(isf(COUNT, PASSES=[{"TARGET": "sum", "WIDTH": text}]))
    assert not (tmp_path / "made").exists()


def test_a_vertex_shader_gets_the_four_corners_and_may_move_them(picture, write):
    declared = "#if __VERSION__ <= 120\nvarying float u;\n#else\n{} float u;\n#endif\n"
    body = "isf_vertShaderInit(); u = min(isf_FragNormCoord.x, x); gl_Position.y *= 0.5;"
    write("a.vs", f"{declared.format('out')}void main() {{ {body} }}")
    code = isf(bytes_of("u * 16.0"), declared.format("in"), INPUTS=[an("float", DEFAULT=1)])
    assert picture(code)[:, -1, 0].tolist() == [0, 15, 15, 0]
    write("a.vs", "varying float u;\nvoid main() { typo; }")
    with pytest.raises(mc.ShaderError, match=r"a\.vs:2: "):
        picture(code)


@pytest.mark.parametrize(
    "imported", [{"p": {"PATH": "é p.png"}}, [{"NAME": "p", "PATH": "é p.png"}]]
)
def test_an_imported_picture_is_upright(color, tmp_path, imported):
    Image.fromarray(np.uint8([[[9, 0, 0]], [[0, 7, 0]]])).save(tmp_path / "é p.png")
    own_texture = "float texture(float x) { return x; }"
    body = "gl_FragColor = IMG_PIXEL(p, vec2(0.5)); gl_FragColor.b = IMG_SIZE(p).y / 255.0;"
    assert color(isf(body, own_texture, IMPORTED=imported)) == [0, 7, 2]


def test_an_imported_picture_cannot_lie_outside_the_folder(picture):
    code = isf("gl_FragColor = IMG_THIS_PIXEL(p);", IMPORTED={"p": {"PATH": "../p.png"}})
    with pytest.raises(mc.SourceError, match="leads out of the folder"):
        picture(code, name="inner/a.fs")


def test_a_filter_takes_its_picture_or_else_a_test_card(picture, tmp_path):
    assert len(np.unique(picture(INVERT, size=(64, 36)).reshape(-1, 3), axis=0)) > 100
    given = np.random.default_rng(0).integers(0, 255, (4, 8, 3), np.uint8)
    Image.fromarray(given).save(tmp_path / "in.png")
    assert (picture(INVERT, channels=["in.png"]) == 255 - given[::-1]).all()
    assert (picture(INVERT, size=(4, 4), channels=["in.png"]) == 255 - given[::-1, 2:6]).all()
    with pytest.raises(mc.SourceError, match="reads no picture 1"):
        picture(INVERT, channels=[None, "in.png"])


def test_a_transition_runs_by_itself_until_it_is_set(color, tmp_path):
    inputs = an("image", "endImage"), an("float", "progress", DEFAULT=0), an("image", "startImage")
    body = "gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress);"
    for name, red in ("from.png", 0), ("to.png", 200):
        Image.new("RGB", (2, 2), (red, 0, 0)).save(tmp_path / name)
    code, channels = isf(body, INPUTS=inputs), ["from.png", "to.png"]
    assert [color(code, at, channels=channels)[0] for at in (0, 1, 2.5, 5.5)] == [0, 100, 200, 0]
    assert color(code, 1, channels=channels, tweaks={"progress": 0.25})[0] == 50


def test_audio_comes_as_a_wave_and_a_spectrum(picture, tmp_path):
    tone = "aevalsrc=0.5|0.5*sin(2*PI*4000*t):d=2"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", tone, "a.wav"], check=True)
    body, options = "gl_FragColor = IMG_THIS_PIXEL(x);", {"size": (8, 2), "music": "a.wav"}
    wave = picture(isf(body, INPUTS=[an("audio", MAX=8)]), 1, **options)
    assert (wave[0] == 192).all()
    assert np.ptp(wave[1]) > 90
    spectrum = picture(isf(body, INPUTS=[an("audioFFT", MAX=8)]), 1, **options)
    assert (spectrum[0, :, 1] > 200).tolist() == [1, 0, 1, 0, 0, 0, 0, 0]


def test_a_filter_on_a_clip_takes_its_size_rate_length_and_sound(write, tmp_path):
    write("glitch.fs", INVERT)
    sources = "-f lavfi -i color=red:s=48x32:r=30000/1001 -f lavfi -i sine=440 -t 0.5".split()
    subprocess.run(["ffmpeg", "-v", "error", *sources, "clip.mp4"], check=True)
    effect = "render", "glitch.fs", "--channel0", "clip.mp4", "-o"
    assert run("microcosm", *effect, "out.mp4").returncode == 0
    frames, original = decode(tmp_path / "out.mp4"), decode(tmp_path / "clip.mp4")
    assert np.shape(frames) == np.shape(original) == (15, 32, 48, 3)
    assert abs(255 - np.array(original, int) - frames).max() < 12
    assert probe(tmp_path / "out.mp4")["r_frame_rate"] == "30000/1001"
    assert abs(decode_sound(tmp_path / "out.mp4")).max() > 0.1
    source = tools.Source("glitch.fs", channels=["clip.mp4"])
    tools.render(source, "told.mp4", size=(16, 16), fps=10, duration=1)
    assert np.shape(decode(tmp_path / "told.mp4")) == (10, 16, 16, 3)


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ('\n/*{\n"INPUTS": [,]\n}*/ void main() {}', r"a\.fs:3: in the JSON"),
        (isf("", INPUTS=[an("flaot")]), r"a\.fs:5: INPUTS\.0\.TYPE"),
        (isf("", INPUTS=[an("float", "x; float y")]), r"a\.fs:4: INPUTS\.0\.NAME"),
        (isf("", PASSES=[{}] * 65), "at most 64"),
        (isf("\n\ntypo;", INPUTS=IMAGE), r"a\.fs:12: .*typo"),
    ],
)
def test_a_fault_has_the_authors_own_line(picture, code, complaint):
    with pytest.raises(mc.ShaderError, match=complaint):
        picture(code)


def test_it_is_the_same_as_people_save_it(picture):
    saved = "\ufeff \n" + INVERT.replace("\n", "\r\n")
    assert (picture(saved, name="Écran 2.FS") == picture(INVERT)).all()
