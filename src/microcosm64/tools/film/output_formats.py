"""The formats that `render` writes. To add one, add a record to `FORMATS`.

This is plain data, so that choosing a format loads neither PyAV nor Pillow.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["video", "gif", "pictures", "sound", "notes", "raw"]


@dataclass(frozen=True, kw_only=True)
class OutputFormat:
    kind: Kind
    """Picks the class in outputs.py that writes it."""
    bits: tuple[int, ...] = (8,)
    """The depths that it can hold, with the default first."""
    default_fps: int = 60
    examples: tuple[str, ...] = ()
    """How an error's list of formats shows it, if not by its suffix."""
    with_alpha: dict[str, Any] | None = None
    """The fields that differ for a film with alpha. None if it cannot hold one."""

    container: str = ""
    """FFmpeg's name for the file format or, for pictures, Pillow's."""
    container_options: dict[str, str] = field(default_factory=dict)
    sound_codec: str = ""

    # For video.
    codec: str = ""
    options: dict[str, str] = field(default_factory=dict)
    """The codec's."""
    pixel_format: str = "yuv420p"
    crf: int = 0
    """The default constant rate factor: lower is better and bigger."""
    worst_crf: int = 0
    """0 for a codec that takes no crf."""
    chunk_container: Literal["mp4", "mov", "webm"] = "mp4"
    """What holds a chunk until the join. WebM rounds times, but nothing else holds VP9's alpha."""

    # For pictures.
    is_linear: bool = False
    """Whether it holds half floats of linear light."""
    can_tile: bool = False
    """Whether poster.py can write it a band of rows at a time."""


# Otherwise x264's AVX-512 code gives another film from run to run, and each CPU its own.
_X264_OPTIONS = {"preset": "medium", "x264-params": "cpu-independent=1"}

FORMATS = {
    ".mp4": OutputFormat(
        kind="video",
        bits=(8, 10),
        container="mp4",
        container_options={"movflags": "+faststart"},
        sound_codec="aac",
        codec="libx264",
        options=_X264_OPTIONS,
        crf=18,
        worst_crf=51,
    ),
    ".webm": OutputFormat(
        kind="video",
        container="webm",
        sound_codec="libopus",
        codec="libvpx-vp9",
        options={"b": "0", "cpu-used": "3", "row-mt": "1"},
        crf=24,
        worst_crf=63,
        with_alpha={"pixel_format": "yuva420p", "chunk_container": "webm"},
    ),
    ".mkv": OutputFormat(
        kind="video",
        bits=(8, 10),
        container="matroska",
        sound_codec="flac",
        codec="libx264",
        options=_X264_OPTIONS,
        crf=18,
        worst_crf=51,
    ),
    ".mov": OutputFormat(
        kind="video",
        bits=(10,),
        container="mov",
        sound_codec="pcm_s24le",
        codec="prores_ks",
        options={"profile": "hq"},
        pixel_format="yuv422p",
        chunk_container="mov",
        with_alpha={"pixel_format": "yuva444p", "options": {"profile": "4444"}},
    ),
    # 50 fps is the fastest GIF that browsers play in time.
    ".gif": OutputFormat(kind="gif", default_fps=50),
    # Floats, so that the file has the synth's very bits.
    ".wav": OutputFormat(kind="sound", bits=(32,), container="wav", sound_codec="pcm_f32le"),
    ".flac": OutputFormat(kind="sound", bits=(24,), container="flac", sound_codec="flac"),
    ".mp3": OutputFormat(kind="sound", bits=(16,), container="mp3", sound_codec="libmp3lame"),
    ".ogg": OutputFormat(kind="sound", bits=(16,), container="ogg", sound_codec="libopus"),
    ".mid": OutputFormat(kind="notes"),
    ".png": OutputFormat(
        kind="pictures",
        bits=(8, 16),
        examples=(".png", "name%04d.png"),
        container="png",
        can_tile=True,
        with_alpha={},
    ),
    ".exr": OutputFormat(
        kind="pictures",
        bits=(16,),
        examples=("name%04d.exr",),
        container="exr",
        is_linear=True,
        with_alpha={},
    ),
    ".ppm": OutputFormat(kind="pictures", examples=("name%04d.ppm",), container="ppm"),
}
"""By suffix, in the order in which messages list them."""

RAW_FRAMES = OutputFormat(kind="raw", with_alpha={})
"""RGBA8 on standard output, which is named "-"."""
