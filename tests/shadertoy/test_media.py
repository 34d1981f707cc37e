"""Videos and pictures as phones, screen recorders and renderers save them."""

import struct
import subprocess
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

from support import main_image, pixels

FILL = main_image("color = texture(iChannel0, pixel / iResolution.xy);")


def write_video(file, pictures, times_ms, format=None, last_ms=100):
    """In H.264 with B-frames, which are stored out of order."""
    with av.open(str(file), "w", format) as container:
        stream = container.add_stream("libx264", options={"crf": "4", "bf": "2"})
        stream.height, stream.width = pictures[0].shape
        stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
        packets = []
        for picture, time in zip(pictures, times_ms, strict=True):
            frame = av.VideoFrame.from_ndarray(np.dstack([picture.astype("u1")] * 3), "rgb24")
            frame.pts = time
            packets += stream.encode(frame)
        lengths = dict(zip(times_ms, [*np.diff(times_ms).tolist(), last_ms], strict=True))
        for packet in *packets, *stream.encode():
            packet.duration = lengths[packet.pts]
            container.mux(packet)


def steps_video(file, times_ms, format=None):
    """Picture n is a grey of 20 n."""
    pictures = [np.full((16, 16), 20 * n) for n in range(len(times_ms))]
    write_video(file, pictures, times_ms, format)


def steps_at(window, write, name, times):
    steps = []
    with LoadedShow(tools.Source(write("a.frag", FILL), channels=[name]).load()) as loaded:
        for time in times:
            loaded.draw(window.output, FrameInfo(time=time))
            steps.append(round(int(pixels(window)[0, 0, 0]) / 20))
    return steps


@pytest.mark.parametrize(
    ("matrix", "wanted"),
    [
        ((0, 1, -1, 0), [[2, 0], [3, 1]]),
        ((-1, 0, 0, -1), [[3, 2], [1, 0]]),
        ((0, -1, 1, 0), [[1, 3], [0, 2]]),
        ((-1, 0, 0, 1), [[1, 0], [3, 2]]),
    ],
    ids=["clockwise", "upside down", "anticlockwise", "mirrored"],
)
def test_a_video_is_turned_as_its_flag_says(write, matrix, wanted):
    file = write("a.mp4", b"")
    write_video(file, [np.kron([[0, 80], [160, 240]], np.ones((16, 32)))] * 2, [0, 100])
    data, form = file.read_bytes(), struct.Struct(">2i4x2i")
    upright, turned = (form.pack(*(n << 16 for n in each)) for each in ((1, 0, 0, 1), matrix))
    at = data.index(upright, data.index(b"tkhd"))
    write("a.mp4", data[:at] + turned + data[at + form.size :])
    body = "color.r = textureLod(iChannel0, pixel / 2.0, 0.0).r;"
    body += "color.gb = iChannelResolution[0].xy / 255.0;"
    source = tools.Source(write("a.frag", main_image(body)), channels=[file])
    picture = np.asarray(tools.snapshot(source, size=(2, 2)))
    assert (picture[..., 0] / 80).round().tolist() == wanted
    assert picture[0, 0, 1:].tolist() == ([32, 64] if matrix[1] else [64, 32])


@pytest.mark.parametrize("name", ["a.mp4", "a.mov", "a.mkv"])
@pytest.mark.parametrize(
    "times_ms",
    [
        [0, 100, 200, 300, 400, 3000, 3100, 3200, 3300],
        [0, 1000, 2000, 3000, 4000, 5000, 6000, 6100, 6200],
        [0, 100, 200, 300, 400, 500, 600, 700, 3000],
    ],
    ids=["a gap", "slow then quick", "a late last picture"],
)
def test_an_uneven_video_shows_each_picture_in_its_time_and_loops(window, write, name, times_ms):
    steps_video(write(name, b""), times_ms)
    length_s = (times_ms[-1] + 100) / 1000
    order = [*range(9), 7, 2, 8, 4, 0, 5]
    for loop in 0, 3:
        times = [loop * length_s + (times_ms[n] + 50) / 1000 for n in order]
        assert steps_at(window, write, name, times) == order


def test_a_trimmed_video_starts_at_its_cut_and_loops_there(window, write):
    steps_video(write("whole.mp4", b""), range(0, 1000, 100))
    subprocess.run(
        "ffmpeg -nostdin -v error -ss 0.4 -i whole.mp4 -c copy a.mp4".split(), check=True
    )
    assert steps_at(window, write, "a.mp4", [0.05, 0.55, 0.65, 1.35]) == [4, 9, 4, 5]


@pytest.mark.parametrize(
    ("name", "format"), [("a.m4v", "ipod"), ("A.M4V", "mp4"), ("a.3gp", "3gp")]
)
def test_a_phones_other_suffixes_are_video(window, write, name, format):
    steps_video(write(name, b""), [0, 100, 200], format)
    assert steps_at(window, write, name, [0.15, 0.25, 0.35]) == [1, 2, 0]


def float_tiff(rows, more_tags=()):
    """Uncompressed, in one strip. Pillow writes floats only in grey."""
    height, width, channels = rows.shape
    data, end = rows.tobytes(), 8 + rows.nbytes
    lists = struct.pack(f"<{2 * channels}H", *[8 * rows.itemsize] * channels, *[3] * channels)
    numbers = {256: width, 257: height, 259: 1, 262: 2, 273: 8, 277: channels, 279: len(data)}
    tags = [(tag, 4, 1, value) for tag, value in (*numbers.items(), (278, height), *more_tags)]
    tags += (258, 3, channels, end), (339, 3, channels, end + 2 * channels)
    entries = b"".join(struct.pack("<HHII", *tag) for tag in sorted(tags))
    directory = struct.pack("<H", len(tags)) + entries + bytes(4)
    return b"II*\0" + struct.pack("<I", end + len(lists)) + data + lists + directory


@pytest.mark.parametrize("channels", [1, 3, 4])
def test_a_float_tiff_keeps_its_values(write, channels):
    rows = np.float32([[[0.2, 0.4, 0.6, 1.0]], [[0.8, 0.0, 1.0, 1.0]]])[..., :channels]
    file = write("a.tif", float_tiff(rows))
    if channels == 1:
        Image.fromarray(rows[..., 0]).save(file)
    wanted = np.broadcast_to(rows[..., :3] * 255, (2, 1, 3)).round().tolist()
    lone = tools.Source(write("a.frag", FILL), channels=[file])
    wired = write("b.frag", '#pragma microcosm channel0 "a.tif" noflip' + FILL)
    assert np.asarray(tools.snapshot(lone, size=(1, 2))).tolist() == wanted
    assert np.asarray(tools.snapshot(wired, size=(1, 2))).tolist() == wanted[::-1]


def test_float_light_past_1_is_kept(write):
    size, format, texels = tools.read_image(write("a.tif", float_tiff(np.float32([[[40, -1, 2]]]))))
    assert (size, format, struct.unpack("4f", texels)) == ((1, 1), "rgba32f", (40, -1, 2, 1))


def test_grey_floats_up_to_255_are_levels_with_a_warning(write, caplog):
    Image.fromarray(np.float32([[51, 255]])).save(file := write("a.tif", b""))
    assert tools.read_image(file) == ((2, 1), "rgba8", bytes([51, 51, 51, *[255] * 5]))
    assert caplog.messages == ["a.tif has floats up to 255, so 255 is taken to be white"]


@pytest.mark.parametrize(
    ("dtype", "tags", "message"),
    [
        ("f8", [], r"it has 3 channel\(s\) of float64: save it as"),
        ("f4", [(317, 3)], "save floats in colour with no tiles and no compression"),
        ("f4", [(322, 16)], "save floats in colour with no tiles"),
    ],
    ids=["doubles", "a predictor", "tiles"],
)
def test_a_float_tiff_that_would_be_misread_says_what_to_save(write, dtype, tags, message):
    with pytest.raises(mc.SourceError, match=rf"a\.tif: {message}"):
        tools.read_image(write("a.tif", float_tiff(np.zeros((2, 2, 3), dtype), tags)))


def test_a_float_tiff_that_is_cut_short_anywhere_loads_or_gives_our_error(write):
    data = float_tiff(np.full((2, 2, 3), 0.5, "f4"))
    for length in range(len(data)):
        try:
            texels = tools.read_image(write("a.tif", data[:length]))[2]
        except mc.SourceError:
            continue
        assert struct.unpack("16f", texels) == (0.5, 0.5, 0.5, 1) * 4
