"""Video files, through PyAV."""

import logging
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, cast

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.tools.film.soundtrack import Soundtrack
from microcosm64.tools.film.writers import Writer

log = logging.getLogger(__name__)


class Encoding(NamedTuple):
    container: str
    codec: str
    crf: int
    """The default constant rate factor: lower is better and bigger."""
    worst_crf: int
    options: dict[str, str]
    sound_codec: str


ENCODINGS = {
    ".mp4": Encoding("mp4", "libx264", 18, 51, {"preset": "medium"}, "aac"),
    ".mkv": Encoding("matroska", "libx264", 18, 51, {"preset": "medium"}, "flac"),
    ".webm": Encoding(
        "webm", "libvpx-vp9", 24, 63, {"b": "0", "cpu-used": "3", "row-mt": "1"}, "libopus"
    ),
}
MAX_VIDEO_SIDE_PX = 16384
_BT709 = 1  # its number among the matrices, the primaries and the transfer curves alike


def open_container(path: Path, format: str) -> av.container.OutputContainer:
    # With bitexact no date, version or random id is stored, so the same film is the same file.
    options = {"fflags": "+bitexact"}
    if format == "mp4":
        options["movflags"] = "+faststart"
    return av.open(str(path), "w", format=format, container_options=options)


def as_frame(pixels: bytes | bytearray, size: tuple[int, int], even: bool = False) -> av.VideoFrame:
    """A view of RGBA8 pixels. With `even`, an odd side's last row or column is there twice."""
    width, height = size
    array = np.frombuffer(pixels, np.uint8).reshape(height, width, 4)
    if even and (width % 2 or height % 2):
        array = np.pad(array, ((0, height % 2), (0, width % 2), (0, 0)), mode="edge")
    return av.VideoFrame.from_numpy_buffer(array, format="rgba")


class VideoWriter(Writer):
    """8-bit 4:2:0 in BT.709's limited range, and tagged so, which every player reads rightly."""

    def __init__(
        self,
        path: Path,
        size: tuple[int, int],
        fps: Fraction,
        suffix: str,
        crf: int | None,
        soundtrack: Soundtrack | None,
    ) -> None:
        encoding = ENCODINGS[suffix]
        crf = encoding.crf if crf is None else crf
        checks.whole("crf", crf, 0, encoding.worst_crf)
        if max(size) > MAX_VIDEO_SIDE_PX:
            raise ArgumentError(f"a video's size may not pass {MAX_VIDEO_SIDE_PX} pixels a side")
        even_size = size[0] + size[0] % 2, size[1] + size[1] % 2
        if even_size != tuple(size):
            log.warning(
                "%dx%d is an odd size, which 4:2:0 video cannot hold: "
                "the film is padded to %dx%d by repeating its edge",
                *size,
                *even_size,
            )
        self._size, self._reformatter = size, VideoReformatter()
        self._container = open_container(path, encoding.container)
        options = {**encoding.options, "crf": str(crf)}
        stream = self._container.add_stream(encoding.codec, rate=fps, options=options)
        self._stream = cast(av.VideoStream, stream)
        codec = self._stream.codec_context
        codec.width, codec.height = even_size
        codec.pix_fmt = "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        codec.thread_type = "AUTO"  # PyAV's own choice, slices, is slower and compresses worse
        self._fps, self._soundtrack = fps, soundtrack
        if soundtrack:
            soundtrack.join(self._container, encoding.sound_codec)

    def write(self, number: int, pixels: bytearray) -> None:
        frame = self._reformatter.reformat(
            as_frame(pixels, self._size, even=True),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
        )
        frame.pts = number
        self._container.mux(self._stream.encode(frame))
        if self._soundtrack:
            self._soundtrack.write_until((number + 1) / self._fps)

    def finish(self) -> None:
        self._container.mux(self._stream.encode(None))
        if self._soundtrack:
            self._soundtrack.finish()
        self._container.close()

    def close(self) -> None:
        with suppress(av.FFmpegError):  # an unfinished file is about to be thrown away
            self._container.close()
