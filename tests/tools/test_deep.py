"""More than 8 bits, and more pixels than the driver can draw."""

import subprocess

import numpy as np
import png
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64.tools import Source, render, snapshot
from microcosm64.tools.film import poster

from support import decode, main_image, probe

RAMP = main_image("color.rgb = vec3(0.4 + 0.05 * pixel.x / iResolution.x, pixel.y < 1.0, 2);")
LAMPS = main_image(
    """vec2 p = fract(pixel / iResolution.xy * vec2(7, 3)) - 0.5;
    color.rgb = vec3(0.02, 0.01, 0.003) / (dot(p, p) + 0.001) * (0.5 + gl_FragCoord.x / 900.0);"""
)


def read_png(file):
    width, height, rows, _ = png.Reader(bytes=file.read_bytes()).read()
    return np.array([*rows], int).reshape(height, width, 3)


@pytest.mark.parametrize("options", [{}, {"samples": 2, "shutter": 0}, {"scale": 200}])
def test_a_png_has_16_bits(write, tmp_path, options):
    render(write("a.frag", RAMP), "a%d.png", size=(256, 4), frames=2, bits=16, **options)
    picture = read_png(tmp_path / "a1.png")
    assert abs(picture[0, :, 0] - 65535 * (0.4 + 0.05 * (np.arange(256) + 0.5) / 256)).max() < 2
    assert (picture[0, 0, 1:].tolist(), picture[3, 0, 1] > 30000) == ([0, 65535], True)


@pytest.mark.parametrize(
    ("name", "codec", "pixels"),
    [
        ("a.mp4", "h264", "yuv420p10le"),
        ("a.mkv", "h264", "yuv420p10le"),
        ("a.mov", "prores", "yuv422p10le"),
    ],
)
def test_video_has_10_bits(write, name, codec, pixels):
    write("a.frag", main_image("color.rgb = vec3(0.4 + 0.05 * pixel.x / iResolution.x);"))
    render("a.frag", name, size=(256, 16), frames=2, bits=10, crf=None if "mov" in name else 0)
    stream = probe(name)
    assert [stream[key] for key in ("codec_name", "pix_fmt", "color_space")] == [
        codec,
        pixels,
        "bt709",
    ]
    raw = subprocess.check_output(f"ffmpeg -nostdin -v error -i {name} -f rawvideo -".split())
    assert len(set(np.frombuffer(raw, "<u2")[:256])) > 35  # 8 bits have 12 levels there
    assert abs(decode(name)[0, 0, 0] - 102).max() <= 2


@pytest.mark.parametrize("samples", [1, 2])
def test_tiles_leave_no_seam_in_the_bloom(write, tmp_path, monkeypatch, samples):
    source = Source(write("a.frag", LAMPS), hdr=True, bloom=mc.Bloom(2, 0.5, 32))
    whole = np.asarray(snapshot(source, size=(900, 400), samples=samples), int)
    monkeypatch.setattr(poster, "TILE_PX", (320, 256))
    monkeypatch.setattr(poster, "MOST_AT_ONCE_PX", 1)
    render(source, "a.png", size=(900, 400), samples=samples)
    assert abs(read_png(tmp_path / "a.png") - whole).max() <= 1
    monkeypatch.setattr(poster, "_BLOOM_REACH_PX", 0)
    render(source, "a.png", size=(900, 400), samples=samples)
    assert abs(read_png(tmp_path / "a.png") - whole).max() > 10


def test_a_poster_is_wider_than_any_driver_draws(write):
    body = "color.rgb = vec3(ivec3(int(pixel.x) % 256, int(pixel.x) / 256, pixel.y)) / 255.0;"
    render(write("a.frag", main_image(body)), "a.png", size=(40001, 3))
    with Image.open("a.png") as picture:
        red, green, blue = np.asarray(picture, int).transpose(2, 0, 1)
    assert (red + 256 * green == np.arange(40001)).all()
    assert (blue.T == (2, 1, 0)).all()
    with pytest.raises(mc.ArgumentError, match="only a shader with no buffers"):
        render(print, "a.png", size=(40001, 3))
