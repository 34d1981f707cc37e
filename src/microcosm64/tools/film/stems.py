"""A song's parts, buses and returns, each by itself."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

import av
import numpy as np

from microcosm64.audio.mixer import CHUNK_FRAMES
from microcosm64.audio.song import Song
from microcosm64.audio.synth import ChannelStrip, Synth
from microcosm64.errors import OutputError
from microcosm64.files.overwrites import InputGuard
from microcosm64.files.staging import reserved, staged, writing
from microcosm64.paths import shown
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.tools.film.soundtrack import Frames, audio_frame

log = logging.getLogger(__name__)

RETURNS = "delay return", "reverb return"
_BLOCK_FRAMES = 8 * CHUNK_FRAMES
_UNSAFE = re.compile(r"[^\w .+-]|^[. ]|[. ]$|^$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))", re.I)
"""What some file system would refuse in a name, or take for a path or a device."""


class StemSynth(Synth):
    """It keeps what leaves each fader: those of `names`, then the two returns' and the master's."""

    def __init__(self, song: Song) -> None:
        self.names = [*song._strips]
        self._taps: list[Frames] = []
        self._kept: list[Frames] = []
        super().__init__(song, 0)

    def take(self, frames: int) -> tuple[Frames, Frames]:
        """The next frames of the finished mix, and of each stem."""
        mix = np.empty((frames, 2), np.float32)
        self(mix.reshape(-1).data)
        kept = np.concatenate(self._kept, axis=1)
        self._kept = [kept[:, frames:]]
        return mix, kept[:-1, :frames]

    def _tapped(self, strip: ChannelStrip, output: Any) -> Any:
        self._taps.append(tap := np.zeros(2 * CHUNK_FRAMES, np.float32))
        onward, run = np.asarray(output), strip.run

        def run_and_pass_on(time: float) -> None:
            run(time)
            onward[:] += tap

        strip.run = run_and_pass_on  # type: ignore[method-assign]
        return tap.data

    def _chunk(self) -> Any:
        for tap in self._taps:
            tap[:] = 0
        mixed = super()._chunk()
        self._kept.append(np.stack(self._taps).reshape(-1, CHUNK_FRAMES, 2))
        return mixed


def blocks_of(frames: int) -> Iterator[int]:
    return (min(left, _BLOCK_FRAMES) for left in range(frames, 0, -_BLOCK_FRAMES))


def stem_files(song: Song, folder: Path) -> list[Path]:
    """In the order of `StemSynth`'s. A bus's members go in a folder with its name, so the files at
    the top add up to the mix."""
    stems: dict[str | tuple[str], Path] = {}
    keys: list[str | tuple[str]] = [(name,) for name in RETURNS]
    keys += reversed(song._strips)  # so that a bus comes before its members
    for key in keys:
        name = key if isinstance(key, str) else key[0]
        bus = song._bus_of.get(key) if isinstance(key, str) else None
        safe = _UNSAFE.sub("_", name[:60])
        taken = {str(path).casefold() for path in stems.values()}
        names = chain([safe], (f"{safe} {number}" for number in count(2)))
        paths = ((stems[bus] if bus else folder) / each for each in names)
        stems[key] = next(path for path in paths if str(path).casefold() not in taken)
    ordered = *map(stems.__getitem__, song._strips), *(stems[(name,)] for name in RETURNS)
    return [path.with_name(f"{path.name}.wav") for path in ordered]


def write_stems(
    song: Song, folder: Path, guard: InputGuard, start: float, seconds: Iterable[float]
) -> None:
    """Float wavs, which are written up to each of `seconds` in turn. None is replaced until all are
    whole."""
    files, synth, written = stem_files(song, folder), StemSynth(song), 0
    if folder.exists() and not folder.is_dir():
        raise OutputError(f"cannot write stems in {shown(folder)}: it is not a folder")
    guard.add_outputs(file for file in files if file.exists())
    guard.check()
    with writing(folder), ExitStack() as stack:
        for parent in sorted({file.parent for file in files}):
            parent.mkdir(exist_ok=True)
        stack.enter_context(reserved(*files))
        temporaries = [stack.enter_context(staged(file)) for file in files]
        streams = [stack.enter_context(_wav(temporary)) for temporary in temporaries]
        for frames in blocks_of(round(start * SAMPLE_RATE)):
            synth.take(frames)
        for until in seconds:
            for frames in blocks_of(round(until * SAMPLE_RATE) - written):
                for stream, samples in zip(streams, synth.take(frames)[1], strict=True):
                    stream.container.mux(stream.encode(audio_frame(samples, written)))
                written += frames
    if others := sorted(set(folder.glob("*.wav")) - set(files)):
        log.warning(
            "%s also holds %s, which is no stem of this song", shown(folder), others[0].name
        )
    log.info("wrote %d stems in %s", len(files), shown(folder))


@contextmanager
def _wav(path: Path) -> Iterator[Any]:
    container = av.open(str(path), "w", "wav", container_options={"fflags": "+bitexact"})
    try:
        yield container.add_stream("pcm_f32le", SAMPLE_RATE, layout="stereo")
        container.close()
    finally:
        with suppress(av.FFmpegError):  # an unfinished file is about to be thrown away
            container.close()
