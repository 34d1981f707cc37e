"""Carries frames from the thread that draws to the threads that encode.

It is two plain queues rather than an executor, whose futures cost a light frame 7% on llvmpipe.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from microcosm64.files.staging import writing
from microcosm64.tools.film.writers import Writer

SPARE_FRAMES = 2
"""How far drawing may run ahead of the writer's threads. It is all that memory ever holds."""

Draw = Callable[[float, bytearray], object]
"""Fills a buffer with the frame at a time."""


def write_frames(
    draw: Draw,
    times: Iterable[float],
    frame_bytes: int,
    writer: Writer,
    path: Path,
    on_frame: Callable[[], object],
) -> None:
    """Write every frame, while the next ones are being drawn. A writer's error is raised here."""
    drawn: SimpleQueue[tuple[int, bytearray] | None] = SimpleQueue()
    written: SimpleQueue[bytearray | Exception] = SimpleQueue()

    def write_all() -> None:
        try:
            with writing(path):
                for number, pixels in iter(drawn.get, None):
                    writer.write(number, pixels)
                    on_frame()
                    written.put(pixels)
        except Exception as error:
            written.put(error)

    def next_written() -> bytearray:
        if isinstance(result := written.get(), Exception):
            raise result
        return result

    threads = [Thread(target=write_all, name="writer", daemon=True) for _ in range(writer.threads)]
    for thread in threads:
        thread.start()
    buffers = 0
    try:
        for number, time in enumerate(times):
            if written.empty() and buffers < len(threads) + SPARE_FRAMES:
                pixels, buffers = bytearray(frame_bytes), buffers + 1
            else:
                pixels = next_written()
            draw(time, pixels)
            drawn.put((number, pixels))
        for _ in range(buffers):
            next_written()
    finally:
        for _ in threads:
            drawn.put(None)
        # A file's writer must be out of the way before it is closed. A pipe's may be stuck.
        if not writer.may_block:
            for thread in threads:
                thread.join()
