"""Films with alpha, and in linear light."""

import subprocess

import numpy as np
import OpenEXR
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64 import tools

from support import ROOT, fragment, main_image, probe, run

SIZE = 64, 36
HALF_CLEAR = main_image(
    "float x = pixel.x / iResolution.x;"
    "color = vec4(1, 0.4, 0.2, step(0.25, x) / 2.0 + step(0.625, x) / 2.0);"
)
HALF_CLEAR_PIXELS = [(255, 102, 51, 128), (255, 102, 51, 255)]


def over(rgba, level):
    alpha = rgba[..., 3:] / 255
    return rgba[..., :3] * alpha + level * (1 - alpha)


def still(show, at=0.0, **options):
    return np.asarray(tools.snapshot(show, at, size=SIZE, **options)).astype(float)


def scene(props, world=None, **post):
    world = world or mc.World()

    def draw(frame):
        frame.look(mc.Camera((0, 0, 6), fov_y=0.5))
        if not post:
            frame.post = mc.Post.off()
        for name, value in post.items():
            setattr(frame.post, name, value)
        world.draw(frame, props(frame.time))

    return mc.Show(draw)


def card(color, x=0.0, z=0.0, **options):
    mesh = mc.GpuMesh(mc.mesh.box((0.6, 0.6, 0.01)))
    material = mc.Material(color, unlit=True, **options)
    return mc.Prop(mesh, material, mc.Mat4.trs((x, 0, z), mc.Quat.euler(0, 0, 0.3)))


@pytest.mark.parametrize("options", [{}, {"samples": 4}, {"scale": 200}], ids=str)
def test_a_shaders_own_alpha_comes_out_straight(options):
    rgba = still(mc.ShaderScene(mc.Glsl(HALF_CLEAR)), alpha=True, **options)
    assert rgba[5, [30, 50]] == pytest.approx(np.array(HALF_CLEAR_PIXELS), abs=1)
    assert not rgba[:, :14].any()
    assert still(mc.ShaderScene(mc.Glsl(HALF_CLEAR)))[5, 5].tolist() == [255, 102, 51]


def test_an_hdr_shaders_glow_shows_where_it_is_clear():
    code = main_image("color = vec4(9.0, 3.0, 1.0, 1.0) * step(length(pixel - 20.0), 5.0);")
    rgba, opaque = (still(mc.ShaderScene(mc.Glsl(code), hdr=True), alpha=a) for a in (True, False))
    assert abs(over(rgba, 0) - opaque).max() <= 2
    assert rgba[16, 60, 3] == 0 < rgba[16, 28, 3] < 255 == rgba[16, 20, 3]


def test_own_programs_blend_on_a_clear_target_and_cross_fade_in_a_letterbox():
    red = mc.Program(fragment("color = vec4(1.0, 0.0, 0.0, 0.5);"))
    spans = {
        mc.Span(0, 3): lambda frame: red.draw(frame.target, mc.DrawState(blend="alpha")),
        mc.Span(1, 4): lambda frame: frame.target.clear((0, 0, 1)),
    }
    show = mc.Show(spans, aspect=1)
    assert still(show, 0.5, alpha=True)[9, 32] == pytest.approx([255, 0, 0, 128], abs=1)
    halfway = still(show, 2, alpha=True)
    assert halfway[9, 32] == pytest.approx([85, 0, 170, 191], abs=1)
    assert not halfway[:, :12].any()


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"samples": 3}, {"samples": 3, "average": "linear"}, {"scale": 150}], ids=str
)
def test_a_scene_over_black_is_the_opaque_film_and_over_white_has_no_dark_fringe(options):
    fast, near, lamp = card([0.2] * 3), card([0.2] * 3, 0.6, 2), card((30, 9, 2), 3, -9)

    def props(time):
        return [fast._replace(model=mc.Mat4.translation((9 * time - 10, 0, 0))), near]

    def with_a_lamp(time):
        return [*props(time), lamp]

    lens = {"depth_of_field": 90, "motion_blur": 0.05}
    rgba, opaque = (still(scene(with_a_lamp, **lens), 1, alpha=a, **options) for a in (True, False))
    assert abs(over(rgba, 0) - opaque).max() <= 2
    rgba = still(scene(props, vignette=0, grain=0, **lens), 1, alpha=True, **options)
    assert (rgba[0, 0, 3], rgba[18, 43, 3]) == (0, 255)
    assert ((rgba[..., 3] > 30) & (rgba[..., 3] < 225)).sum() > 100, "its edges are soft"
    assert (over(rgba, 255) >= rgba[18, 43, :3] - 4).all()


def test_coverage_is_area_opacity_and_fog_and_a_colour_is_only_a_backdrop():
    world = mc.World(environment=(0.3, 0.3, 0.3))
    props = [card((0, 0, 0), -1), card((0, 0, 0), 1, blend="alpha", alpha=0.25)]
    alpha = still(scene(lambda time: props, world), 1, alpha=True)[..., 3] / 255
    area = (1.2 * 18 / (6 * np.tan(0.25))) ** 2
    assert (alpha[:, :32].sum(), alpha[:, 32:].sum()) == pytest.approx((area, area / 4), rel=0.03)
    fog = mc.World(fog=mc.Fog(1 / 200))
    assert still(scene(lambda time: [], fog), alpha=True)[9, 9, 3] == pytest.approx(161, abs=1)


def test_a_draw_that_writes_the_skys_share_is_opaque():
    shaded = mc.Program(fragment("if (uv.x < 0.5) discard; color = vec4(0.0, 0.0, 0.0, 0.3);"))

    def draw(frame):
        frame.look(mc.Camera(), clear=(1, 0, 0))
        shaded.draw(frame.target)

    assert still(draw, alpha=True)[9, [9, 50]].tolist() == [[0, 0, 0, 0], [0, 0, 0, 255]]


def decoded(film, *flags):
    command = [
        "ffmpeg",
        "-v",
        "error",
        *flags,
        "-i",
        film,
        "-f",
        "rawvideo",
        "-pix_fmt",
        "rgba",
        "-",
    ]
    return np.frombuffer(subprocess.check_output(command), np.uint8).reshape(-1, 36, 64, 4)


def test_each_format_holds_the_alpha(write):
    shader, wanted = write("a.frag", HALF_CLEAR), np.array(HALF_CLEAR_PIXELS)
    for name, frames, bits in ("a.mov", 2, None), ("a.webm", 125, None), ("a%d.png", 1, 16):
        tools.render(shader, name, size=SIZE, frames=frames, bits=bits, alpha=True, progress=False)
    assert probe("a.mov")["profile"] == "4444"
    raw = run("microcosm", "render", shader, *"-o - --size 64x36 --frames 1 --alpha".split()).stdout
    webm = decoded("a.webm", "-c:v", "libvpx-vp9")
    assert len(webm) == 125, "two chunks"
    pictures = decoded("a.mov")[1], webm[0], webm[124], np.asarray(Image.open("a0.png"))
    for picture in *pictures, np.frombuffer(raw, np.uint8).reshape(36, 64, 4):
        assert picture[5, [30, 50]] == pytest.approx(wanted, abs=4)
        assert picture[5, 5, 3] == 0


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.gif", "a.ppm", "a.wav"])
def test_a_format_with_no_alpha_refuses_it(write, name):
    with pytest.raises(
        mc.ArgumentError, match=rf"{name[1:]} has no alpha: write \.webm, \.mov, \.png"
    ):
        tools.render("plasma", name, alpha=True)


def exr(show, folder, **options):
    tools.render(show, folder / "a%d.exr", size=SIZE, start=1, frames=1, progress=False, **options)
    (channels,) = OpenEXR.File(str(folder / "a0.exr")).channels().values()
    return channels.pixels.astype(float)


@pytest.mark.slow
@pytest.mark.parametrize("samples", [1, 3])
def test_an_exr_holds_linear_light(tmp_path, samples):
    props = [card((40, 2, 0.01), -1), card((2, 2, 2), 1, blend="alpha", alpha=0.25)]
    lit = exr(scene(lambda time: props, exposure=3, bloom=0), tmp_path, samples=samples, alpha=True)
    wanted = [[40, 2, 0.01, 1], [0.5, 0.5, 0.5, 0.25], [0, 0, 0, 0]]
    assert lit[18, [20, 44, 2]] == pytest.approx(np.array(wanted), rel=0.01)
    code = mc.Glsl(main_image("color = vec4(pixel.y > 18.0 ? 0.5 : 0.0, 0.25, 1.0, 1.0);"))
    plain = exr(mc.ShaderScene(code), tmp_path, samples=samples)
    assert plain[0, 0] == pytest.approx(np.array([0.5, 0.25, 1]) ** 2.2, rel=0.002)
    hdr = mc.ShaderScene(
        mc.Glsl(main_image("color = vec4(9, 0.5, 0, 1);")), hdr=True, bloom=mc.Bloom(0)
    )
    assert exr(hdr, tmp_path, samples=samples)[0, 0] == pytest.approx([9, 0.5, 0], rel=0.002)


@pytest.mark.slow
def test_the_sting_is_delivered_as_a_vertical_mp4_and_as_prores_with_alpha(write):
    options = {"size": (288, 512), "start": 3, "frames": 3, "progress": False}
    tools.render(ROOT / "examples/sting", "a.mp4", **options)
    for name in "a.mov", "a%d.png":
        tools.render(ROOT / "examples/sting", name, alpha=True, **options)
    assert (probe("a.mp4")["height"], probe("a.mov")["profile"]) == (512, "4444")
    picture = Image.open("a2.png")
    assert (picture.getpixel((144, 433)), picture.getpixel((2, 500))[3]) == ((255, 90, 31, 255), 0)
