"""Looping GIFs, with one palette that is made for the whole film."""

import logging
import tempfile
import zlib
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import av.filter

from microcosm64.errors import ArgumentError
from microcosm64.tools.film.video import as_frame, open_container
from microcosm64.tools.film.writers import Writer

log = logging.getLogger(__name__)

FASTEST_SHOWN_FPS = 50
"""A GIF's delays are hundredths of a second, and browsers take a delay of one as ten."""


def check(fps: Fraction) -> None:
    if fps > 100:
        raise ArgumentError(f"a GIF holds at most 100 fps, not {float(fps):g}")
    if fps > FASTEST_SHOWN_FPS:
        log.warning("browsers slow down a GIF of more than %d fps", FASTEST_SHOWN_FPS)


class GifWriter(Writer):
    """The palette is known only after the last frame, so the frames wait on disk until then."""

    def __init__(self, path: Path, size: tuple[int, int], fps: Fraction) -> None:
        self._size, self._fps = size, fps
        self._container = open_container(path, "gif")
        self._spool = tempfile.TemporaryFile(dir=path.parent)  # noqa: SIM115 (closed by close)
        self._lengths: list[int] = []
        self._palette_graph = av.filter.Graph()
        self._palette_graph.link_nodes(
            self._input(self._palette_graph, size, "rgba"),
            self._palette_graph.add("format", "rgb24"),  # a frame's alpha means nothing
            self._palette_graph.add("palettegen"),
            self._palette_graph.add("buffersink"),
        ).configure()

    def write(self, number: int, pixels: bytearray) -> None:
        self._lengths.append(self._spool.write(zlib.compress(pixels, 1)))
        self._palette_graph.push(self._frame(number, pixels))
        with suppress(BlockingIOError):  # asking for the palette makes it count what it was given
            self._palette_graph.pull()

    def finish(self) -> None:
        self._palette_graph.push(None)
        palette = cast(av.VideoFrame, self._palette_graph.pull())
        palette.pts = 0
        graph = av.filter.Graph()
        frames = self._input(graph, self._size, "rgba")
        palettes = self._input(graph, (palette.width, palette.height), palette.format.name)
        # Ordered dither holds still from frame to frame, where diffusion would boil.
        quantize = graph.add("paletteuse", "dither=bayer:bayer_scale=4")
        sink = graph.add("buffersink")
        graph.link_nodes(frames, graph.add("format", "rgb24"), quantize, sink)
        palettes.link_to(quantize, 0, 1)
        graph.configure()
        palettes.push(palette)
        palettes.push(None)
        stream = self._container.add_stream("gif", rate=self._fps)
        stream.width, stream.height = self._size
        stream.pix_fmt = "pal8"
        self._spool.seek(0)
        for number, length in enumerate(self._lengths):
            frames.push(self._frame(number, zlib.decompress(self._spool.read(length))))
            self._encode_quantized(sink, stream)
        frames.push(None)
        self._encode_quantized(sink, stream)
        self._container.mux(stream.encode(None))
        self._container.close()

    def close(self) -> None:
        with suppress(OSError):
            self._spool.close()
        with suppress(av.FFmpegError):
            self._container.close()

    def _input(
        self, graph: av.filter.Graph, size: tuple[int, int], format: str
    ) -> av.filter.context.FilterContext:
        return graph.add_buffer(
            width=size[0], height=size[1], format=av.VideoFormat(format), time_base=1 / self._fps
        )

    def _frame(self, number: int, pixels: bytes | bytearray) -> av.VideoFrame:
        frame = as_frame(pixels, self._size)
        frame.pts, frame.time_base = number, 1 / self._fps
        return frame

    def _encode_quantized(
        self, sink: av.filter.context.FilterContext, stream: av.VideoStream
    ) -> None:
        with suppress(BlockingIOError, EOFError):
            while True:
                self._container.mux(stream.encode(cast(av.VideoFrame, sink.pull())))
