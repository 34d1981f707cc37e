"""Carries frames from the thread that draws to the threads that encode."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from microcosm64.tools.film.staging import writing
from microcosm64.tools.film.writers import Writer

SPARE_FRAMES = 2
"""How far drawing may run ahead of the writer's threads. It is all that memory ever holds."""

FrameMaker = Callable[[Iterator[bytearray]], Iterator[bytearray]]
"""Takes empty buffers, one at a time, and gives each back with the next frame in it."""


def convey(
    make_frames: FrameMaker,
    size: tuple[int, int],
    writer: Writer,
    path: Path,
    on_frame: Callable[[], object],
) -> None:
    """Write every frame, while the next ones are being drawn. A writer's error is raised here."""
    queue: deque[Future[bytearray]] = deque()

    def write(number: int, pixels: bytearray) -> bytearray:
        with writing(path):
            writer.write(number, pixels)
        on_frame()
        return pixels

    def empty_buffers() -> Iterator[bytearray]:
        while True:
            if len(queue) < writer.threads + SPARE_FRAMES:
                yield bytearray(size[0] * size[1] * 4)
            else:
                yield queue.popleft().result()

    pool = ThreadPoolExecutor(writer.threads, "writer")
    try:
        for number, pixels in enumerate(make_frames(empty_buffers())):
            queue.append(pool.submit(write, number, pixels))
        while queue:
            queue.popleft().result()
    finally:
        # A file's writer must be out of the way before it is closed. A pipe's may be stuck.
        pool.shutdown(wait=not writer.may_block, cancel_futures=True)
