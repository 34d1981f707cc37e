"""Draws and writes chunks in this process."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Protocol

from microcosm64.gl.context import current_context
from microcosm64.gl.table import GL
from microcosm64.tools.film.chunk_store import ChunkStore
from microcosm64.tools.film.frame_queue import write_frames
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.film.schedule import FrameSchedule
from microcosm64.tools.film.writers import Writer

Advance = Callable[[int], object]
"""Is told of each so many frames that are done."""


class FrameSource(Protocol):
    """A recorder, or something that is made of recorders."""

    def lead_in(self, times: list[float]) -> None: ...

    def frame(self, time: float, into: bytearray) -> object: ...


def record(
    frame_source: FrameSource,
    schedule: FrameSchedule,
    chunks: Iterable[range],
    output: Output,
    writer: Writer,
    advance: Advance,
) -> None:
    def times() -> Iterator[float]:
        for frames in chunks:
            frame_source.lead_in(schedule.pre_roll(frames))
            yield from schedule.times(frames)

    write_frames(
        frame_source.frame, times(), output.frame_bytes, writer, output.path, lambda: advance(1)
    )
    writer.finish()


def record_chunk(
    frame_source: FrameSource,
    schedule: FrameSchedule,
    frames: range,
    output: Output,
    folder: Path,
    advance: Advance,
) -> None:
    with closing(output.chunk_writer(folder, schedule.fps)) as writer:
        record(frame_source, schedule, [frames], output, writer, advance)


def record_here(
    frame_source: FrameSource,
    schedule: FrameSchedule,
    output: Output,
    store: ChunkStore,
    wanted: Iterable[range],
    advance: Advance,
) -> Iterator[range]:
    """Gives each chunk once it is on the shelf."""
    for frames in wanted:
        with store.making(frames, driver()) as folder:
            record_chunk(frame_source, schedule, frames, output, folder, advance)
        yield frames


def driver() -> str:
    return f"{current_context().renderer}, {GL.GetString(GL.VERSION).decode(errors='replace')}"
