"""Draws and writes chunks in this process."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Protocol

from microcosm64.gl.context import current_context
from microcosm64.gl.table import GL
from microcosm64.tools.film.chunk_store import Shelf
from microcosm64.tools.film.frame_queue import convey
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.film.schedule import Reel
from microcosm64.tools.film.writers import Writer

Advance = Callable[[int], object]
"""Is told of each so many frames that are done."""


class Taker(Protocol):
    """A recorder, or something that is made of recorders."""

    def lead_in(self, times: list[float]) -> None: ...

    def frame(self, time: float, into: bytearray) -> object: ...


def shoot(
    taker: Taker,
    reel: Reel,
    chunks: Iterable[range],
    output: Output,
    writer: Writer,
    advance: Advance,
) -> None:
    def times() -> Iterator[float]:
        for frames in chunks:
            taker.lead_in(reel.pre_roll(frames))
            yield from reel.times(frames)

    convey(taker.frame, times(), output.frame_bytes, writer, output.path, lambda: advance(1))
    writer.finish()


def shoot_chunk(
    taker: Taker, reel: Reel, frames: range, output: Output, folder: Path, advance: Advance
) -> None:
    with closing(output.chunk_writer(folder, reel.fps)) as writer:
        shoot(taker, reel, [frames], output, writer, advance)


def shoot_here(
    taker: Taker,
    reel: Reel,
    output: Output,
    shelf: Shelf,
    wanted: Iterable[range],
    advance: Advance,
) -> Iterator[range]:
    """Gives each chunk once it is on the shelf."""
    for frames in wanted:
        with shelf.making(frames, driver()) as folder:
            shoot_chunk(taker, reel, frames, output, folder, advance)
        yield frames


def driver() -> str:
    return f"{current_context().renderer}, {GL.GetString(GL.VERSION).decode(errors='replace')}"
