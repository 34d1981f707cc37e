"""Plays a production twice, unseen, to learn what it builds and what it should look like.

The first take is as a film would be. The second is on a wide screen, with keys and a mouse.
"""

import ast
import logging
import math
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple, NoReturn
from unittest import mock

from microcosm64 import tiny
from microcosm64.audio import files
from microcosm64.compilers.python.nodes import at, rewritten
from microcosm64.errors import MicrocosmError, PackError
from microcosm64.formats import video
from microcosm64.gl.program_source import ProgramSource
from microcosm64.gl.table import GL
from microcosm64.paths import shown
from microcosm64.platform.headless import HeadlessWindow
from microcosm64.platform.sink import SAMPLE_RATE, Sink
from microcosm64.platform.window import Mouse, Window
from microcosm64.show import player, warm_up
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.show import Show
from microcosm64.timing import clock
from microcosm64.tools.packer.build_log import BuildLog, fault, is_baking, is_own_file
from microcosm64.tools.packer.rehearsed import Rehearsed
from microcosm64.tools.packer.scripted_input import script
from microcosm64.tools.packer.scripted_playback import FrozenDate, Input, Result, ScriptedPlayback
from microcosm64.tools.sources.source import Source

log = logging.getLogger(__name__)

SIZE, WIDE_SIZE = (256, 144), (320, 96)
ENDLESS_S = 60.0
"""How much of an endless show is rehearsed."""
_SWEEP_FPS, _MOST_SWEPT = 8, 4000
_CHECK_EVERY_S, _MOST_CHECKED = 12.0, 8
_DRAWS = (
    "DrawArrays DrawArraysInstanced DrawElementsInstanced Clear BlitFramebuffer DispatchCompute"
)


@dataclass
class Run:
    """One play of the source, which the packed file must repeat."""

    size: tuple[int, int]
    times: list[float] = field(default_factory=list)
    inputs: list[Input] = field(default_factory=list)
    samples: int = 0
    result: Result = field(default_factory=lambda: ([], "", None))


class Rehearsal(NamedTuple):
    runs: list[Run]
    recipes: list[ProgramSource]
    """Each different program, by its number."""
    learnt: Rehearsed
    driver: tuple[int, ...]
    """EGL's platform, the device's number if it has one, and the version that the shaders were
    built for. The check must ask for that version, since a driver need give no more."""


def rehearse(source: Source) -> Rehearsal:
    build_log, runs = BuildLog(), [Run(SIZE), Run(WIDE_SIZE)]
    texts: dict[str, str] = {}
    dice = random.getstate()
    for number, run in enumerate(runs):
        random.setstate(dice)  # so that both takes make the same GLSL of it
        with build_log.watching(number), _as_if_packed(texts):
            show = _loaded(source)
            with HeadlessWindow(run.size) as window:
                driver = *window._display, *min(GL.version, (4, 5))
                _plan(run, show, "".join(texts.values()) if number else None)
                _play(run, show, window, build_log)
                build_log.finish_run()
    learnt, recipes = build_log.learnt()
    return Rehearsal([runs[0], *(each for each in runs[1:] if each.times)], recipes, learnt, driver)


@contextmanager
def _as_if_packed(texts: dict[str, str]) -> Iterator[None]:
    """The production's modules run afresh, with no `__debug__` blocks. `texts` gets their code."""

    def without_debug(node: Any) -> Any:
        return at(node, ast.Constant(False)) if getattr(node, "id", "") == "__debug__" else node

    def compiled(loader: SourceFileLoader, data: Any, path: str, *more: Any, **named: Any) -> Any:
        if is_own_file(path):
            texts[path] = decode_source(data)
            if "__debug__" in texts[path]:
                data = rewritten(ast.parse(data, path), without_debug)
        return source_to_code(loader, data, path, *more, **named)

    def uncached(loader: SourceFileLoader, name: str) -> Any:
        if not is_own_file(loader.path):
            return get_code(loader, name)
        return compiled(loader, loader.get_data(loader.path), loader.path)

    get_code, source_to_code = SourceFileLoader.get_code, SourceFileLoader.source_to_code
    earlier = {
        n: m
        for n, m in [*sys.modules.items()]
        if getattr(m, "__dict__", {}).get("__file__") in texts
    }
    for name in earlier:
        del sys.modules[name]
    with mock.patch.multiple(SourceFileLoader, get_code=uncached, source_to_code=compiled):
        yield
    for name, module in earlier.items():  # the passes need those that only an earlier take imported
        sys.modules.setdefault(name, module)


def _loaded(source: Source) -> Show:
    def refuse_window(*arguments: Any, **keywords: Any) -> NoReturn:
        way = "write `show = tiny.shader(...)` or `show = mc.Show(...)`, with no window and no loop"
        raise fault(f"a loop of one's own cannot be packed: {way}")

    def refuse_music(*arguments: Any) -> Any:
        if is_baking(sys._getframe()):
            return read_music(*arguments)
        way = "write a Song, or make one of MIDI notes from read_midi in a @baked function"
        raise fault(f"music from a file cannot be packed: {way}")

    def refuse_video(file: Path) -> NoReturn:
        raise fault(f"a video cannot be packed: {shown(file)}")

    read_music = files.read_music
    if source._music:
        refuse_music()
    with (
        mock.patch.object(Window, "__init__", refuse_window),
        mock.patch.object(files, "read_music", refuse_music),
        mock.patch.object(video, "require_video", refuse_video),
        mock.patch.object(tiny, "_current", None),
    ):
        return source.load()


def _plan(run: Run, show: Show, text: str | None) -> None:
    """With the production's `text`, each scene is played with keys and a mouse, and no sound."""
    lengths = {s.start: min(s.end, show.duration or ENDLESS_S) - s.start for s in show.scenes}
    spans = [(start, length) for start, length in lengths.items() if length > 0]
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


def _play(run: Run, show: Show, window: HeadlessWindow, build_log: BuildLog) -> None:
    """As the check will play the packed file. The first take then runs on, without drawing."""

    def read() -> bytes:
        pixels, row = window.read(), 4 * run.size[0]
        return b"".join(pixels[at : at + row] for at in reversed(range(0, len(pixels), row)))

    def poll() -> bool:
        goes_on = playback.poll()
        window.keys, window.mouse = playback.keys(), Mouse(*playback.mouse())
        return goes_on

    playback = ScriptedPlayback(run.times, run.inputs, run.samples)
    playback.read = read
    sink = mock.Mock(Sink, write=playback.write)
    type(sink).time, type(sink).backlog = (
        property(lambda _: playback.now()),
        property(lambda _: playback.backlog()),
    )
    with ExitStack() as stack:
        for module in player, warm_up, clock:
            stack.enter_context(mock.patch.object(module, "perf_counter", playback.now))
        stack.enter_context(mock.patch.object(player, "datetime", FrozenDate))
        stack.enter_context(mock.patch.multiple(window, poll=poll, swap=playback.swap))
        try:
            playing = stack.enter_context(player.Player(show, window, scale=100, sink=sink))
            build_log.is_warm = True
            playing.run()
        except (Exception, SystemExit) as error:
            if not build_log.run or isinstance(error, PackError):
                raise
            _end_early(run, playback, error)
            return
        run.result = playback.result()
        playing.clock.time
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
    with mock.patch.dict(vars(GL), dict.fromkeys(_DRAWS.split(), lambda *arguments: None)):
        for index in range(count + 1):
            loaded.draw(window.output, FrameInfo(time=length * index / count))
