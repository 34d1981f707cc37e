"""What the site's player declares and forgives."""

import numpy as np
import pytest
from PIL import Image

from microcosm64 import tools

from support import ROOT, main_image
from toys import png, toy, wire


def color_of(source):
    return tools.snapshot(source, size=(1, 1)).getpixel((0, 0))


@pytest.mark.parametrize("shape", ["api", "export"])
@pytest.mark.parametrize(
    ("kind", "source", "place", "title"),
    [("buffer", "B", "vec2(0.5)", "Buffer B"), ("cubemap", "cube", "vec3(1)", "Cube A")],
)
def test_an_input_whose_pass_was_deleted_is_black(write, caplog, shape, kind, source, place, title):
    code = main_image(f"color = texture(iChannel1, {place}) + vec4(0, 0.2, 0, 0);")
    other = "buffer", main_image("color = vec4(1);"), [], "A"
    file = write("a.json", toy(("image", code, [wire(kind, source, 1)]), other, shape=shape))
    assert color_of(file) == (0, 51, 0)
    assert caplog.messages == [
        f"a.json (Image): iChannel1 reads {title}, which has no pass and so is black"
    ]


@pytest.mark.parametrize(
    ("value", "wanted"),
    [
        ("iCh2.size", (3, 2, 1)),
        ("iCh0.size", (0, 0, 0)),
        ("vec3(iCh2.loaded, iCh1.loaded, iCh2.time)", (1, 0, 0)),
        ("255.0 * texture(iCh2.sampler, 0.5 / iCh2.size.xy).rgb", (90, 90, 90)),
    ],
)
def test_the_channel_structs(write, value, wanted):
    write("a.png", png([[90] * 3] * 2))
    code = main_image(f"color.rgb = {value} / 255.0;")
    assert color_of(write("a.json", toy(("image", code, [wire("texture", "a.png", 2)])))) == wanted
    assert color_of(tools.Source(write("a.frag", code), channels=[None, None, "a.png"])) == wanted


@pytest.mark.parametrize(
    "own", ["const float iCh0 = 0.2;", "const float a = 1., iCh0 = 0.2;", "#define iCh0 0.2"]
)
def test_a_shader_may_have_its_own_ich0(write, own):
    assert color_of(write("a.frag", main_image("color.g = iCh0;", own))) == (0, 51, 0)


@pytest.mark.parametrize(
    "parameters", ["out vec4 c, in vec2 p", "out highp vec4 c,\n const in vec2 p"]
)
def test_main_image_may_be_called_above_its_definition(write, parameters):
    caller = "vec4 sampled(vec2 at) { vec4 c; mainImage(c, at); return c; }\n"
    code = f"void mainImage({parameters}) {{ c = vec4(0, 0.2, 0, 1); }}"
    assert color_of(write("a.frag", caller + code)) == (0, 51, 0)
    assert color_of(write("a.json", toy(("common", caller), ("image", code)))) == (0, 51, 0)


@pytest.mark.parametrize(("vflip", "up", "high"), [("false", 30, 10), ("true", 40, 11)])
def test_a_flipped_cubemap_swaps_its_top_and_bottom(write, vflip, up, high):
    for face, suffix in enumerate(["", *(f"_{n}" for n in range(1, 6))], 1):
        write(f"sky{suffix}.png", png([[10 * face] * 2, [10 * face + (face == 1)] * 2]))
    body = """color.r = texture(iChannel0, vec3(0, 1, 0)).r;
        color.g = texture(iChannel0, vec3(0, -1, 0)).r;
        color.b = texture(iChannel0, vec3(1, 0.5, 0)).r;"""
    image = "image", main_image(body), [wire("cubemap", "sky.png", vflip=vflip)]
    assert color_of(write("a.json", toy(image))) == (up, 70 - up, high)


@pytest.mark.slow
def test_all_that_a_lone_shader_is_forgiven_packs(write):
    """The pack's own check compares the packed file's pictures with the source's."""
    Image.fromarray(np.float32([[0.2, 0.2]])).save(write("a.tif", b""))
    write("a.rocket", (ROOT / "tests/studio/samples/fade.rocket").read_bytes())
    write("tweaks.json", '{"format": 1, "values": {"a.frag": {"n": 5.0}}}')
    head = """#pragma microcosm channel0 "a.tif"
        #pragma microcosm rows_per_second(2)
        #pragma microcosm track(fade)
        #pragma microcosm tweak(n, 1, 0, 9)
        #ifdef GL_ES
        #include gone
        #endif
        vec4 again() { vec4 c; mainImage(c, vec2(0)); return c; }"""
    body = """color.r = texture(iCh0.sampler, pixel).r * iCh0.size.x;
        color.g = -pow(min(iTime, 0.0) - 0.8, float(n)); color.b = 0.8 * fade;"""
    file = write("a.frag", main_image(body, head))
    assert tools.snapshot(file, 2, size=(1, 1)).getpixel((0, 0)) == (102, 84, 102)
    assert tools.pack(file, "a.bin", quick=True).size < 12_000
