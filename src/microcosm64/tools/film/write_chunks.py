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
"""Called with the number of frames that have just been done."""


class FrameSource(Protocol):
    """What draws a film's frames: a `Recorder`, or something that is made of them."""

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
    """Draw each chunk after its pre-roll, and give the frames to `writer`."""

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
    """Draw the wanted chunks in this process, and yield each once it is in the store."""
    for frames in wanted:
        with store.adding(frames, driver()) as folder:
            record_chunk(frame_source, schedule, frames, output, folder, advance)
        yield frames


def driver() -> str:
    """The name and version of the OpenGL driver."""
    return f"{current_context().renderer}, {GL.GetString(GL.VERSION).decode(errors='replace')}"
