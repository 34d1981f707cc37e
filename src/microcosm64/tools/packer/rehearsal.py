"""Plays a production unseen, to learn what it builds and what it should look like.

The first run is as a film would be. The second is on a wide screen, with keys and a mouse. A show
that is letterboxed and reads no input needs no second load: its first run has the wide frames too.
"""

import ast
import logging
import math
import random
import re
import traceback
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, cast

import microcosm64
from microcosm64.errors import MicrocosmError, PackError
from microcosm64.gl.program_source import ProgramSource
from microcosm64.gl.table import GL
from microcosm64.gl.target import Target
from microcosm64.lazy import import_all
from microcosm64.paths import shown
from microcosm64.platform.headless import HeadlessWindow
from microcosm64.platform.sink import SAMPLE_RATE, Samples, Sink
from microcosm64.platform.window import Mouse, Window
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.player import Player
from microcosm64.show.show import Show
from microcosm64.timing.clock import WallClock
from microcosm64.tools.packer.build_log import BuildLog, is_own_file
from microcosm64.tools.packer.features import attributes_read
from microcosm64.tools.packer.no_debug import importing_without_debug
from microcosm64.tools.packer.rehearsal_facts import Rehearsed
from microcosm64.tools.packer.scripted_input import script
from microcosm64.tools.packer.scripted_playback import Input, Result, ScriptedPlayback
from microcosm64.tools.sources.source import Source

log = logging.getLogger(__name__)

SIZE, WIDE_SIZE = (256, 144), (320, 96)
ENDLESS_S = 60.0
"""How much of an endless show is rehearsed."""
_SWEEP_FPS, _MOST_SWEPT = 8, 4000
_CHECK_EVERY_S, _MOST_CHECKED = 12.0, 8
_DRAWS = (
    "DrawArrays DrawArraysInstanced DrawElementsInstanced Clear BlitFramebuffer DispatchCompute"
).split()


@dataclass
class Run:
    """One play of the source, which the packed file must repeat."""

    size: tuple[int, int]
    times: list[float] = field(default_factory=list)
    inputs: list[Input] = field(default_factory=list)
    samples: int = 0
    resized: dict[float, tuple[int, int]] = field(default_factory=dict)
    """The frames that are not of `size`, by their times."""
    result: Result = field(default_factory=lambda: ([], "", None))


class Rehearsal(NamedTuple):
    runs: list[Run]
    programs: list[ProgramSource]
    """Each different program, by its number."""
    learnt: Rehearsed
    driver: tuple[int, ...]
    """EGL's platform, the device's number if it has one, and the version that the shaders were
    built for. The check must ask for that version, since a driver need give no more."""


class _ResizeError(Exception):
    """The production cannot go on at another size, which a packed file never asks of it."""


def rehearse(source: Source) -> Rehearsal:
    import_all(microcosm64)  # the packer looks into every module of the runtime
    try:
        return _rehearse(source, may_resize=True)
    except _ResizeError:
        return _rehearse(source, may_resize=False)


def _rehearse(source: Source, may_resize: bool) -> Rehearsal:
    build_log, runs = BuildLog(), [Run(SIZE), Run(WIDE_SIZE)]
    texts: dict[str, str] = {}
    random_state = random.getstate()
    for number, run in enumerate(runs):
        if number and runs[0].resized and not _may_read_input(texts):
            break
        random.setstate(random_state)  # so that both runs make the same GLSL of it
        with build_log.watching(number), importing_without_debug(texts) as loader:
            build_log.is_loading = True
            show = source._run(afresh=True, loader=loader)
            build_log.is_loading = False
            with _ScriptedWindow(run.size) as window:
                driver = *window._display, *min(GL.version, (4, 5))
                _plan(run, show, "".join(texts.values()) if number else None)
                if may_resize and not number and show.aspect and not _may_read_input(texts):
                    run.resized = {
                        start + 0.61 * length: WIDE_SIZE for start, length in _spans(show)
                    }
                    run.times = sorted({*run.times, *run.resized})
                _play(run, show, window, build_log)
                build_log.finish_run()
    learnt, programs = build_log.learnt()
    return Rehearsal(
        [runs[0], *(each for each in runs[1:] if each.times)], programs, learnt, driver
    )


def _may_read_input(texts: dict[str, str]) -> bool:
    """A shader scene may read it in GLSL, and an entry with no file is one."""
    if not texts or any(re.search(r"\bShader(Scene|toy)\b", text) for text in texts.values()):
        return True
    return any(attributes_read(ast.parse(text)) & {"keys", "mouse"} for text in texts.values())


def _spans(show: Show) -> list[tuple[float, float]]:
    """Each scene's start and length."""
    lengths = {s.start: min(s.end, show.duration or ENDLESS_S) - s.start for s in show.scenes}
    return [(start, length) for start, length in lengths.items() if length > 0]


def _plan(run: Run, show: Show, text: str | None) -> None:
    """With the production's `text`, each scene is played with keys and a mouse, and no sound."""
    spans = _spans(show)
    if text is None:
        run.times = sorted({time for span in spans for time in _moments(*span)})
        if show.music and show.duration:
            run.samples = 2 * round(show.duration * SAMPLE_RATE)
        return
    steps = script(run.size, text)
    timed = {
        start + length * (index + 0.61) / len(steps): step
        for start, length in spans
        for index, step in enumerate(steps)
    }
    run.times = sorted(timed)
    run.inputs = [timed[time] for time in run.times]


def _moments(start: float, length: float) -> Iterator[float]:
    """Pairs of frames, of which the second has history. They keep off the show's very end."""
    count = min(max(math.ceil(length / _CHECK_EVERY_S), 3), _MOST_CHECKED)
    for index in range(count):
        time = start + length * (index + 0.37) / count
        yield from (time, time + min(1 / 60, length / count / 2))


class _ScriptedWindow(HeadlessWindow):
    playback: ScriptedPlayback

    def poll(self) -> bool:
        goes_on = self.playback.poll()
        cast(Target, self.output).resize(self.playback.size())
        self.keys, self.mouse = self.playback.keys(), Mouse(*self.playback.mouse())
        return goes_on

    def swap(self) -> None:
        self.playback.swap()

    def read_bottom_up(self) -> bytes:
        pixels, row = self.read(), 4 * self.size[0]
        return b"".join(pixels[at : at + row] for at in reversed(range(0, len(pixels), row)))


class _ScriptedSink(Sink):
    def __init__(self, playback: ScriptedPlayback) -> None:
        super().__init__()
        self._playback = playback

    def write(self, block: Samples) -> None:
        self._playback.write(block)

    @property
    def backlog(self) -> float:
        return self._playback.backlog()

    @property
    def time(self) -> float:
        return self._playback.now()


def _play(run: Run, show: Show, window: _ScriptedWindow, build_log: BuildLog) -> None:
    """As the check will play the packed file. The first run then goes on, without drawing."""
    window.playback = playback = ScriptedPlayback(
        run.times, run.inputs, run.samples, run.size, run.resized
    )
    playback.read = window.read_bottom_up
    sink, clock = _ScriptedSink(playback), cast(WallClock, playback)
    with ExitStack() as stack:
        try:
            playing = Player(show, window, scale=100, sink=sink, _wall_clock=clock)
            stack.enter_context(playing)
            build_log.is_warm = True
            playing.run()
        except (Exception, SystemExit) as error:
            if run.resized and playback.now() >= min(run.resized):
                raise _ResizeError from None
            if not build_log.run or isinstance(error, PackError):
                raise
            _end_early(run, playback, error)
            return
        run.result = playback.result()
        playing.clock.time  # noqa: B018 (it raises any error that the synth has met)
        if not build_log.run:
            _sweep(playing._loaded, window)


def _end_early(run: Run, playback: ScriptedPlayback, error: BaseException) -> None:
    """It is how the production answers that input, so the packed file must do the same."""
    run.result = frames, sound, _ = playback.result(error)
    if isinstance(error, MicrocosmError):  # but that has none of the engine's checks
        run.result = frames, sound, None
        del run.times[len(frames) :], run.inputs[len(frames) :]
    steps = [f for f in traceback.extract_tb(error.__traceback__) if is_own_file(f.filename)]
    if not isinstance(error, SystemExit):
        place = f"{shown(Path(steps[-1].filename))}:{steps[-1].lineno}: " if steps else ""
        how = "at {}x{} with keys and the mouse".format(*run.size)
        log.warning("%s%s, the production stops: %s: %s", place, how, type(error).__name__, error)


def _sweep(loaded: LoadedShow, window: Window) -> None:
    length = loaded.show.duration or ENDLESS_S
    count = min(math.ceil(length * _SWEEP_FPS), _MOST_SWEPT)
    # The draws lead to a function that does nothing, so only the production's Python runs.
    lookup: Any = GL._lookup
    GL.attach(lambda name: lookup("glIsQuery" if name[2:] in _DRAWS else name))
    try:
        for index in range(count + 1):
            loaded.draw(window.output, FrameInfo(time=length * index / count))
    finally:
        GL.attach(lookup)
