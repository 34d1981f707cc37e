"""Buffers, the cube, the sound, and every input that they can have."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.shader.sound import ShaderSound

from support import decode_sound, main_image, pixels, rendered
from toys import png, toy, volume, wire

SAMPLES = Path(__file__).with_name("samples")
SHOW_0 = main_image("color = texelFetch(iChannel0, ivec2(pixel), 0);")
CUBE = "void mainCubemap(out vec4 color, vec2 pixel, vec3 origin, vec3 ray) {{ {} }}"
COUNT = "#pragma microcosm channel0 buffer_a\n"


def color_of(source, at=0, **options):
    return tools.snapshot(source, at, size=(1, 1), **options).getpixel((0, 0))


def drawer(window, source):
    loaded = LoadedShow(tools.Source(source).load())

    def draw(index=0, output=window.output, **info):
        loaded.draw(output, FrameInfo(time=index / 60, **info))
        return pixels(output)[::-1, :, :3].astype(int)

    return draw


@pytest.fixture(scope="module")
def media(tmp_path_factory):
    """Each gives 102 of 255 where the test below looks."""
    folder = tmp_path_factory.mktemp("media")
    for name in "a", *(f"a_{face}" for face in range(1, 6)):
        (folder / f"{name}.png").write_bytes(png([[102] * 2] * 2))
    (folder / "a.bin").write_bytes(volume([[[102] * 2] * 2] * 2))
    for name, source in (
        ("a.wav", "aevalsrc=-0.2:d=1 -c:a pcm_f32le"),
        ("a.mkv", "color=0x666666:s=2x2:d=1,format=gbrp -c:v ffv1"),
    ):
        command = ["ffmpeg", "-nostdin", "-v", "error", "-f", "lavfi", "-i", *source.split()]
        subprocess.run([*command, folder / name], check=True)
    return folder


@pytest.mark.parametrize("shape", ["api", "export"])
def test_the_feedback_sample_counts_its_frames_in_any_order(window, shape):
    draw = drawer(window, SAMPLES / f"feedback-{shape}.json")
    for n in 0, 1, 2, 2, 9, 4, 0, 20:
        assert (draw(n) == (10 * (n + 1), 10 * n, 51)).all()


def test_start_replays_and_samples_do_not_step():
    assert color_of(SAMPLES / "feedback-api.json", 7 / 60, samples=4) == (80, 70, 51)


INPUTS = {
    "texture": ("a.png", "vec2(0.5)", 102),
    "cubemap": ("a.png", "vec3(0, 0, 1)", 102),
    "volume": ("a.bin", "vec3(0.5)", 102),
    "video": ("a.mkv", "vec2(0.5)", 102),
    "music": ("a.wav", "vec2(0.5, 0.75)", 102),
    "musicstream": ("a.wav", "vec2(0.5, 0.75)", 102),
    "keyboard": ("keys", "vec2(65.5 / 256.0, 0.5 / 3.0)", 255),
    "buffer": ("B", "vec2(0.5)", 102),
    "mic": ("mic", "vec2(0.5, 0.75)", None),
    "webcam": ("webcam", "vec2(0.5)", None),
}


@pytest.mark.parametrize("shape", ["api", "export"])
@pytest.mark.parametrize("reader", ["image", "buffer", "cubemap", "sound"])
@pytest.mark.parametrize("kind", [*INPUTS, "cube A"])
def test_every_pass_reads_every_input(window, write, media, monkeypatch, shape, reader, kind):
    monkeypatch.setattr("microcosm64.show.shader.passes.CUBE_PX", 4)
    monkeypatch.setattr(ShaderSound, "duration", 1.0)
    source, place, wanted = INPUTS.get(kind, ("cube", "vec3(0, 0, 1)", 102))
    value = f"texture(iChannel2, {place}).r"
    own = [wire("cubemap" if kind == "cube A" else kind, source, 2)]
    passes = {"B": ("buffer", main_image("color = vec4(0.4);"), [], "B")}
    passes["cube"] = "cubemap", CUBE.format("color = vec4(0.4);"), [], "cube"
    passes["image"] = "image", main_image(f"color = vec4({value});"), own
    if reader == "buffer":
        passes["A"] = "buffer", main_image(f"color = vec4({value});"), own, "A"
        passes["image"] = "image", SHOW_0, [wire("buffer", "A")]
    elif reader == "cubemap":
        body = f"color = vec4(iFrame > 0 ? {value} : 0.4);"
        passes["cube"] = "cubemap", CUBE.format(body), own, "cube"
        shows = main_image("color = texture(iChannel0, vec3(1, 0, 0));")
        passes["image"] = "image", shows, [wire("cubemap", "cube")]
    elif reader == "sound":
        passes["sound"] = (
            "sound",
            f"vec2 mainSound(int n, float t) {{ return vec2({value}); }}",
            own,
        )
    scene = mc.Shadertoy(write("a.json", toy(*passes.values(), shape=shape)), media=media)
    if reader == "sound":
        is_still = kind in ("texture", "cubemap", "volume")
        assert rendered(scene.music, 0.01) == pytest.approx(0.4 * is_still, abs=1e-3)
        return
    with LoadedShow(mc.Show(scene)) as loaded:
        loaded.draw(window.output, FrameInfo(time=0.25, keys=frozenset("a")))
        seen = pixels(window)[..., 0]
    assert (seen == wanted).all() if wanted else seen.min() > 0


@pytest.mark.parametrize("shape", ["api", "export"])
@pytest.mark.parametrize("kind", ["texture", "buffer", "volume"])
@pytest.mark.parametrize(
    ("sampler", "x", "lod", "wanted"),
    [
        ({}, 0.45, 0, 0),
        ({"filter": "linear"}, 0.5, 9, 100),
        ({"filter": "linear"}, 0.25, 9, 0),
        ({"filter": "mipmap"}, 0.25, 9, 100),
        ({"wrap": "clamp"}, 1.25, 0, 200),
        ({"wrap": "repeat"}, 1.25, 0, 0),
    ],
)
def test_filters_and_wraps(write, shape, kind, sampler, x, lod, wanted):
    write("a.png", png([[0, 200]]))
    write("a.bin", volume([[[0, 200]]]))
    source = {"texture": "a.png", "buffer": "A", "volume": "a.bin"}[kind]
    place = f"vec{2 + (kind == 'volume')}({x})"
    image = "image", main_image(f"color = textureLod(iChannel0, {place}, {lod}.0);")
    buffer = "buffer", main_image("color.r = floor(pixel.x) * 200.0 / 255.0;"), [], "A"
    file = write("a.json", toy((*image, [wire(kind, source, **sampler)]), buffer, shape=shape))
    assert tools.snapshot(file, size=(2, 1)).getpixel((0, 0))[0] == wanted


@pytest.mark.parametrize("shape", ["api", "export"])
@pytest.mark.parametrize(
    ("sampler", "wanted"), [({}, 188), ({"vflip": "false"}, 10), ({"srgb": "true"}, 188)]
)
def test_a_json_flips_and_its_srgb_is_ignored_as_on_the_site(write, shape, sampler, wanted):
    write("A.PNG", png([[10], [188]]))
    file = write(
        "a.json", toy(("image", SHOW_0, [wire("texture", "a.png", **sampler)]), shape=shape)
    )
    assert color_of(file)[0] == wanted


def test_a_pragmas_srgb_decodes(write):
    write("a.png", png([[188]]))
    assert color_of(write("a.frag", '#pragma microcosm channel0 "a.png" srgb' + SHOW_0))[0] == 128


def test_a_cubes_faces_look_the_right_way(window, write):
    write("toy/cube_a.frag", CUBE.format("color = vec4(ray + origin, iResolution.x);"))
    body = """vec3 way = normalize(sin(vec3(1.3, 2.7, 4.1) * (pixel.x + 8.0 * pixel.y)));
        color = vec4(distance(texture(iChannel1, way), vec4(way, 1024)) < 0.003);"""
    write("toy/image.frag", "#pragma microcosm channel1 cube_a\n" + main_image(body))
    assert (drawer(window, "toy")() == 255).all()


def test_a_cubemaps_files_are_its_faces_in_order(window, write):
    for face, suffix in enumerate(["", *(f"_{n}" for n in range(1, 6))]):
        write(f"sky{suffix}.png", png([[face + 1] * 2, [99] * 2]))
    body = """int n = int(pixel.x) % 6; vec3 way = vec3(0, 0.5, 0);
        if (n / 2 == 1) way = vec3(0, 0, n == 2 ? -0.5 : 0.5);
        way[n / 2] = n % 2 == 0 ? 1.0 : -1.0; color = texture(iChannel0, way);"""
    file = write(
        "a.frag", '#pragma microcosm channel0 "sky.png" cubemap nearest' + main_image(body)
    )
    assert drawer(window, file)()[0, :6, 0].tolist() == [1, 2, 3, 4, 5, 6]


def test_a_float_volume(write):
    write("a.bin", volume([[[[0.2, 0.4]]], [[[3.0, 0.8]]]], 2, 10))
    body = "color = texelFetch(iChannel0, ivec3(0, 0, 1), 0) / vec4(5, 1, 1, 1);"
    body += "color.b = iChannelResolution[0].z / 255.0;"
    source = tools.Source(write("a.frag", main_image(body)), channels=["a.bin"])
    assert color_of(source) == (153, 204, 2)


def test_a_folder_has_common_code_and_keeps_its_buffers_across_a_resize(window, write):
    write("toy/Common.glsl", "const float STEP = 1.0 / 255.0;")
    body = "color = texelFetch(iChannel0, ivec2(pixel), 0) + STEP;"
    write("toy/BUFFER_A.frag", "\ufeff" + (COUNT + main_image(body)).replace("\n", "\r\n"))
    write("toy/image.frag", COUNT + SHOW_0)
    draw = drawer(window, "toy")
    assert (draw(4) == 5).all()
    larger = draw(5, mc.Target((10, 7)))[..., 0]
    assert (larger[:6, :8] == 6).all()
    assert larger[6, 0] == larger[0, 9] == 1


def test_the_keyboards_three_rows(window, write):
    body = "for (int n = 0; n < 3; n++) color[n] = texelFetch(iChannel0, ivec2(37, n), 0).r;"
    draw = drawer(window, write("a.frag", "#pragma microcosm channel0 keyboard" + main_image(body)))
    held = [frozenset(["left"] * down) for down in (0, 1, 1, 0, 1)]
    seen = [(draw(n, keys=keys)[0, 0] // 255).tolist() for n, keys in enumerate(held)]
    assert seen == [[0, 0, 0], [1, 1, 1], [1, 0, 1], [0, 0, 1], [1, 1, 0]]


def test_a_video_follows_the_time_and_loops(window, write, tmp_path):
    source = "color=black:s=4x4:d=4:r=10,format=gbrp,geq=r=N:g=Y:b=0"
    command = f"ffmpeg -nostdin -v error -f lavfi -i {source} -c:v ffv1 a.mkv"
    subprocess.run(command.split(), check=True, cwd=tmp_path)
    draw = drawer(window, write("a.frag", '#pragma microcosm channel0 "a.mkv"' + SHOW_0))
    seen = [draw(index)[0, 0, :2].tolist() for index in (0, 6, 7, 200, 60, 240 + 18)]
    assert seen == [[n, 3] for n in (0, 1, 1, 33, 10, 3)]


def test_a_shader_hears_the_shows_music_as_web_audio_would(window, write):
    song = mc.Song(None, {"a": mc.Part(mc.instruments.TONE, notes=[(0.2, 0.6, "A5", 1)])})
    scene = mc.Shadertoy(write("a.frag", "#pragma microcosm channel0 music" + SHOW_0))
    mono, level = np.r_[np.zeros(2048), rendered(song, 2).mean(axis=1)], 0
    for step in range(46):
        samples = mono[step * 735 :][:2048]
        level = 0.8 * level + 0.2 * abs(np.fft.rfft(samples * np.blackman(2049)[:-1]))[:512] / 2048
    spectrum = ((20 * np.log10(level) + 100) / 70 * 255).clip(0, 255)
    with LoadedShow(mc.Show(scene, music=song)) as loaded:
        output, takes = mc.Target((512, 2)), []
        for time in 0.75, 1.9, 0.1, 0.75:
            loaded.draw(output, FrameInfo(time=time))
            takes.append(pixels(output)[::-1, :, 0].astype(int))
    assert np.array_equal(takes[0], takes[3])
    assert abs(takes[0][0] - np.floor(spectrum)).max() <= 1
    assert abs(takes[0][1] - np.floor(128 * (1 + samples[-512:]))).max() <= 1
    assert takes[0][0, round(880 / 44100 * 2048)] > 200


@pytest.mark.parametrize("parameters", ["int number, float time", "in float time"])
def test_a_sound_pass_is_the_films_sound(write, parameters):
    sound = f"vec2 mainSound({parameters}) {{ return vec2(sin(PITCH * time), 9); }}"
    passes = ("image", main_image("")), ("sound", sound), ("common", "#define PITCH 6.0")
    file = write("a.json", toy(*passes))
    assert tools.Source(file).load().duration == 180
    tools.render(file, "a.wav", start=5.5, duration=1)
    wanted = np.sin(6 * (5.5 + np.arange(44100) / 44100))
    assert abs(decode_sound("a.wav") - wanted).max() < 1e-4


def test_a_python_production_uses_one_and_sets_its_uniforms(write, caplog):
    class Lit(mc.Shadertoy):
        def draw(self, frame):
            super().draw(frame, level=0.2, levle=1)

    write("toy/buffer_a.frag", main_image("color.g = level;", "uniform float level;"))
    assert color_of(Lit(write("toy/image.frag", COUNT + SHOW_0).parent)) == (0, 51, 0)
    assert caplog.messages == ["toy/image.frag has no uniform called 'levle'"]


def test_a_buffer_without_feedback_is_drawn_for_each_sample(write):
    write("toy/buffer_a.frag", main_image("color.r = float(iTime < 1.0 + 0.24 / 60.0);"))
    write("toy/image.frag", COUNT + SHOW_0)
    assert color_of("toy", 1, samples=16, shutter=1)[0] == 64


@pytest.mark.slow
def test_the_feedback_sample_packs(write):
    assert tools.pack(SAMPLES / "feedback-export.json", "toy.bin", quick=True).size < 12_000


@pytest.mark.slow
def test_buffers_sound_tweaks_tracks_and_inputs_all_pack(write):
    write("toy/image.rocket", (SAMPLES.parents[1] / "studio/samples/fade.rocket").read_bytes())
    write("toy/tweaks.json", '{"format": 1, "values": {"image.frag": {"glow": 0.75}}}')
    write("toy/dot.png", png([[40, 90]] * 8))
    write("toy/sound.frag", "vec2 mainSound(int n, float t) { return vec2(sin(2000.0 * t)); }")
    adds = "color = texelFetch(iChannel0, ivec2(pixel), 0) + 0.01 * texture(iChannel1, vec2(0.5));"
    write("toy/buffer_a.frag", COUNT + '#pragma microcosm channel1 "dot.png"' + main_image(adds))
    head = COUNT + "#pragma microcosm channel1 music\n#pragma microcosm channel2 keyboard\n"
    head += "#pragma microcosm tweak(glow, 0.5)\n#pragma microcosm track(fade)"
    body = """vec2 uv = pixel / iResolution.xy; float unset;
        color.rgb = vec3(9.0 * texture(iChannel0, uv).r, texture(iChannel1, uv).r, glow * fade);
        color += unset + texture(iChannel2, uv).r;"""
    write("toy/image.frag", main_image(body, head))
    assert color_of("toy", 0.75)[2] == 191
    assert tools.pack("toy", "toy.bin", quick=True).size < 20_000
