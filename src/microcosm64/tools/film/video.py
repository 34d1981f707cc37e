"""Video files, through PyAV."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any, cast

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.tools.film.output_formats import FORMATS, OutputFormat
from microcosm64.tools.film.soundtrack import Soundtrack
from microcosm64.tools.film.writers import Writer

log = logging.getLogger(__name__)

ENCODINGS = {suffix: format for suffix, format in FORMATS.items() if format.kind == "video"}
MAX_VIDEO_SIDE_PX = 16384
_BT709 = 1  # its number among the matrices, the primaries and the transfer curves alike
_DEMUXERS = {"mp4": "mov", "mov": "mov", "webm": "matroska"}
_THREADS = 6
"""The same on every machine, since x264's pictures depend on it."""


def open_container(path: Path, container: str, **options: str) -> av.container.OutputContainer:
    # With bitexact no date, version or random id is stored, so the same film is the same file.
    options = {"fflags": "+bitexact", **options}
    return av.open(str(path), "w", format=container, container_options=options)


def as_frame(pixels: bytes | bytearray, size: tuple[int, int], even: bool = False) -> av.VideoFrame:
    """Of RGBA at either depth. With `even`, an odd side's last row or column is there twice."""
    width, height = size
    is_deep = len(pixels) == 8 * width * height
    array: Any = np.frombuffer(pixels, np.uint16 if is_deep else np.uint8).reshape(height, width, 4)
    if even and (width % 2 or height % 2):
        array = np.pad(array, ((0, height % 2), (0, width % 2), (0, 0)), mode="edge")
    return av.VideoFrame.from_numpy_buffer(array, format="rgba64le" if is_deep else "rgba")


def check(format: OutputFormat, size: tuple[int, int], crf: int | None) -> None:
    checks.whole("crf", crf or 0, 0, format.worst_crf)
    if max(size) > MAX_VIDEO_SIDE_PX:
        raise ArgumentError(f"a video's size may not pass {MAX_VIDEO_SIDE_PX} pixels a side")
    if _even(size) != tuple(size):
        log.warning(
            "%dx%d is an odd size, which video cannot hold: "
            "the film is padded to %dx%d by repeating its edge",
            *size,
            *_even(size),
        )


def _even(size: tuple[int, int]) -> tuple[int, int]:
    return size[0] + size[0] % 2, size[1] + size[1] % 2


class VideoWriter(Writer):
    """One chunk, in BT.709's limited range and tagged so, which every player reads rightly."""

    def __init__(
        self,
        path: Path,
        size: tuple[int, int],
        fps: Fraction,
        format: OutputFormat,
        crf: int | None,
        is_deep: bool,
    ) -> None:
        self._size, self._reformatter = size, VideoReformatter()
        self._container = open_container(path, format.chunk_container)
        options = dict(format.options)
        if format.worst_crf:
            options["crf"] = str(format.crf if crf is None else crf)
        stream = self._container.add_stream(format.codec, rate=fps, options=options)
        self._stream = cast(av.VideoStream, stream)
        codec = self._stream.codec_context
        codec.width, codec.height = _even(size)
        codec.pix_fmt = self._pixel_format = format.pixel_format + "10le" * is_deep
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        codec.thread_type = "AUTO"  # PyAV's own choice, slices, is slower and compresses worse
        codec.thread_count = _THREADS

    def write(self, number: int, pixels: bytearray) -> None:
        frame = self._reformatter.reformat(
            as_frame(pixels, self._size, even=True),
            format=self._pixel_format,
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
        )
        frame.pts, frame.color_primaries, frame.color_trc = number, _BT709, _BT709
        self._container.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._container.mux(self._stream.encode(None))
        self._container.close()

    def close(self) -> None:
        _abandon(self._container)


def join_videos(
    chunks: Iterable[tuple[range, Path]],
    path: Path,
    fps: Fraction,
    format: OutputFormat,
    soundtrack: Soundtrack | None,
) -> None:
    """Copy each chunk's packets as they are, and add the sound."""
    container = open_container(path, format.container, **format.container_options)
    try:
        for frames, file in chunks:
            with av.open(f"file:{file}", format=_DEMUXERS[format.chunk_container]) as chunk:
                if not frames.start:
                    stream = container.add_stream_from_template(chunk.streams.video[0], opaque=True)
                    stream.time_base, stream.codec_context.framerate = 1 / fps, fps
                    if format.codec == "prores_ks":  # its tag is what tells the profile
                        stream.codec_context.codec_tag = chunk.streams.video[
                            0
                        ].codec_context.codec_tag
                    if format.chunk_container == "webm":
                        stream.metadata["alpha_mode"] = "1"
                    if soundtrack:
                        soundtrack.add_to(container, format.sound_codec)
                packets = (each for each in chunk.demux(video=0) if each.size)
                for number, packet in zip(frames, packets, strict=True):
                    per_tick = (packet.time_base or 0) * fps
                    pts, dts = (
                        frames.start + round((t or 0) * per_tick) for t in (packet.pts, packet.dts)
                    )
                    if format.chunk_container == "webm":  # VP9 reorders nothing
                        pts = dts = number
                    packet.stream, packet.time_base = stream, 1 / fps
                    packet.pts, packet.dts, packet.duration = pts, dts, 1
                    container.mux(packet)
                    if soundtrack:
                        soundtrack.write_until((number + 1) / fps)
        if soundtrack:
            soundtrack.finish()
        container.close()
    finally:
        _abandon(container)


def _abandon(container: av.container.OutputContainer) -> None:
    with suppress(av.FFmpegError):  # an unfinished file is about to be thrown away
        container.close()
