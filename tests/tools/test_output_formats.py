"""A new output format is one record, and the messages follow the records."""

from dataclasses import replace

import av
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64.tools import render
from microcosm64.tools.film.output_formats import FORMATS, OutputFormat

from support import clicks, main_image, probe

NEW_FORMATS = {
    ".m4v": replace(FORMATS[".mp4"], container="ipod"),
    ".flac": OutputFormat(kind="sound", bits=(16,), container="flac", sound_codec="flac"),
    ".tif": OutputFormat(kind="pictures", container="tiff"),
}


@pytest.fixture
def show():
    scene = mc.ShaderScene(mc.Glsl(main_image("color.g = 1.0;")))
    return mc.Show(scene, music=clicks([0.1]), duration=0.5)


@pytest.fixture
def new_formats(monkeypatch):
    for suffix, format in NEW_FORMATS.items():
        monkeypatch.setitem(FORMATS, suffix, format)


def streams_of(file):
    with av.open(file) as container:
        return [stream.codec_context.name for stream in container.streams]


def test_a_record_adds_a_video_format(tmp_path, show, new_formats):
    render(show, tmp_path / "a.m4v", size=(16, 16), fps=10, crf=30)
    assert streams_of(tmp_path / "a.m4v") == ["h264", "aac"]
    assert probe(tmp_path / "a.m4v")["nb_read_frames"] == "5"


def test_a_record_adds_a_sound_format(tmp_path, show, new_formats):
    render(show, tmp_path / "a.flac")
    assert streams_of(tmp_path / "a.flac") == ["flac"]


def test_a_record_adds_a_picture_format(tmp_path, show, new_formats):
    render(show, tmp_path / "a%d.tif", size=(2, 2), frames=2)
    with Image.open(tmp_path / "a1.tif") as picture:
        assert (picture.format, picture.getpixel((0, 0))) == ("TIFF", (0, 255, 0))


def test_messages_list_the_formats(tmp_path, show, new_formats):
    films, sounds = ".mp4, .webm, .mkv, .mov, .gif", ".wav, .flac, .mp3, .ogg, .mid"
    listed = f"{films}, {sounds}, .png, name%04d.png, name%04d.exr, name%04d.ppm"
    with pytest.raises(mc.OutputError, match=f"write {listed}, .m4v, .tif, or - for raw"):
        render(show, tmp_path / "a.avi")
    with pytest.raises(mc.ArgumentError, match=r"^crf is for \.mp4, \.webm, \.mkv, \.m4v only$"):
        render(show, tmp_path / "a.mov", crf=3)
