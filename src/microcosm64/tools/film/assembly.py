"""Gathers a film's chunks, whoever draws them, and joins them."""

from __future__ import annotations

import logging
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from microcosm64.audio.music import Music
from microcosm64.files.staging import staged, writing
from microcosm64.paths import shown
from microcosm64.tools.film.chunk_store import ChunkStore
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.film.progress import progress_bar
from microcosm64.tools.film.schedule import FrameSchedule
from microcosm64.tools.film.write_chunks import Advance
from microcosm64.tools.film.writers import RawWriter, write_spooled

log = logging.getLogger(__name__)

ChunkProducer = Callable[[ChunkStore, Iterable[range], Advance], Iterator[range]]
"""Draws the wanted chunks into a store, here or on workers, and yields each as it is done."""


def write_film(
    produce: ChunkProducer,
    schedule: FrameSchedule,
    output: Output,
    progress: bool,
    music: Music | None = None,
    job: dict[str, str] | None = None,
    stdout: RawWriter | None = None,
) -> None:
    """Draw the chunks that the store lacks, and join them all with the sound.

    `job` is as `ChunkStore` takes it. With `stdout`, each chunk's raw frames go there in turn.
    """
    with ExitStack() as stack:
        stack.enter_context(writing(output.path))
        soundtrack = None
        if music and output.format.sound_codec:
            from microcosm64.tools.film.soundtrack import Soundtrack

            soundtrack = Soundtrack(music, schedule.start)
        store = stack.enter_context(
            ChunkStore(None, None) if stdout else ChunkStore(output.path, job)
        )
        advance = stack.enter_context(progress_bar(shown(output.path), schedule.count, progress))
        done = {frames for frames in schedule.chunks() if job and store.has(frames)}
        if kept := sum(map(len, done)):
            log.info("resuming, with %d of %d frames done", kept, schedule.count)
            advance(kept)
        finished = produce(store, (each for each in schedule.chunks() if each not in done), advance)

        def in_order() -> Iterator[tuple[range, Path]]:
            for frames in schedule.chunks():
                while frames not in done:
                    done.add(next(finished))
                yield frames, store.folder_of(frames)
                if stdout:
                    shutil.rmtree(store.folder_of(frames))

        if stdout:
            write_spooled(in_order(), stdout)
        else:
            chunks = list(in_order())
            with staged(output.path) as temporary:
                output.join(chunks, temporary, schedule.fps, soundtrack)
    announce(output, schedule)


def announce(output: Output, schedule: FrameSchedule) -> None:
    length = "" if output.is_still else f", {schedule.count} frames at {float(schedule.fps):g} fps"
    if (stale := output.frame_path(schedule.count)) and stale.exists():
        log.warning("%s and any after it are left from an earlier sequence", shown(stale))
    log.info("wrote %s: %dx%d%s", shown(output.path), *output.size, length)
