"""A shader's still that is larger than the driver can draw at once."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from microcosm64.errors import ArgumentError
from microcosm64.gl.table import GL
from microcosm64.show.shader.passes import BufferPass
from microcosm64.show.shader.scene import ShaderScene
from microcosm64.show.shader.shadertoy import Shadertoy
from microcosm64.show.show import Show
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.film.progress import progress_bar
from microcosm64.tools.film.recorder import FrameSettings, Recorder
from microcosm64.tools.film.writers import write_png_rows

TILE_PX = 4096, 1024
MOST_AT_ONCE_PX = 2**26
_BLOOM_REACH_PX = 8 * 32 + 8
"""Each of at most 32 rounds reaches four texels, at half resolution."""


def needs_tiles(show: Show, time: float, output: Output) -> bool:
    width, height = output.size
    limit = GL.integer(GL.MAX_TEXTURE_SIZE)
    if not (output.format.can_tile and output.is_still):
        return False
    scenes = [show.scenes[span] for span in show._spans_at(time)]
    # A buffer may be read anywhere, and so cannot be drawn in parts.
    can_tile = all(
        isinstance(each, ShaderScene)
        and not (
            isinstance(each, Shadertoy)
            and any(issubclass(kind[0], BufferPass) for kind, *_ in each._plan[:-1])
        )
        for each in scenes
    )
    if max(width, height) > limit and not can_tile:
        raise ArgumentError(
            f"{width}x{height} is past this driver's limit of {limit} pixels a side, "
            "and only a shader with no buffers can be drawn in tiles"
        )
    return can_tile and (max(width, height) > limit or width * height > MOST_AT_ONCE_PX)


def write_poster(
    show: Show, time: float, settings: FrameSettings, output: Output, into: Path, progress: bool
) -> None:
    width, height = output.size
    if settings.scale != 100 or show._letterbox(output.size)[2:] != (width, height):
        raise ArgumentError(
            "a poster has scale 100, and the show's aspect: use samples to smooth it"
        )
    aspect, show.aspect = show.aspect, None
    count = -(-width // TILE_PX[0]) * -(-height // TILE_PX[1])
    try:
        with (
            Recorder(show, replace(settings, size=(1, 1))) as recorder,
            progress_bar("Tiles", count, progress) as advance,
        ):
            scenes: list[Any] = [show.scenes[span] for span in show._spans_at(time)]
            margin = _BLOOM_REACH_PX * any(each._is_hdr() for each in scenes)
            rows = _rows(recorder, time, output.size, margin, advance)
            with into.open("wb") as stream:
                write_png_rows(stream, rows, output.size, output.is_deep, output.alpha)
    finally:
        show.aspect = aspect


def _rows(
    recorder: Recorder, time: float, size: tuple[int, int], margin: int, advance: Any
) -> Iterator[Any]:
    """From the top. Only one band of tiles is ever in memory."""
    import numpy as np

    kind = np.uint16 if recorder.settings.is_deep else np.uint8
    for bottom, top, low, high in reversed(_tile_ranges(size[1], TILE_PX[1], margin)):
        band = np.empty((top - bottom, size[0], 4), kind)
        for left, right, first, last in _tile_ranges(size[0], TILE_PX[0], margin):
            pixels = recorder.tile(time, (first, low, last - first, high - low), size)
            tile = np.frombuffer(pixels, kind).reshape(high - low, last - first, 4)
            band[:, left:right] = tile[high - top : high - bottom, left - first : right - first]
            advance(1)
        yield from band[..., : 3 + recorder.settings.alpha]


def _tile_ranges(length: int, step: int, margin: int) -> list[tuple[int, int, int, int]]:
    """Along one axis: the start and end that each tile keeps, and those that it draws.

    What is drawn starts and ends on even pixels, so that all tiles share the bloom's grid.
    """
    return [
        (
            at,
            min(at + step, length),
            max(at - margin, 0),
            min(at + step + margin, length + length % 2),
        )
        for at in range(0, length, step)
    ]
