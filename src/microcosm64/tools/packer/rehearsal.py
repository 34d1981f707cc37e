"""Plays a production once, unseen, to learn what it builds and what it should look like."""

import math
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn
from unittest import mock

from microcosm64 import baking, packing, tiny
from microcosm64.errors import PackError
from microcosm64.gl.recipe import Recipe
from microcosm64.gl.table import GL
from microcosm64.paths import shown
from microcosm64.platform.headless import HeadlessWindow
from microcosm64.platform.sink import SAMPLE_RATE, Sink
from microcosm64.platform.window import Window
from microcosm64.show import player, warm_up
from microcosm64.show.frame import Tick
from microcosm64.show.show import Show
from microcosm64.show.stage import Stage
from microcosm64.timing import clock
from microcosm64.tools.packer.python.lower import Place
from microcosm64.tools.packer.stand import FrozenDate, Stand, Take
from microcosm64.tools.reads import ENGINE, is_a_librarys, listening
from microcosm64.tools.shadertoy import video
from microcosm64.tools.sound import files
from microcosm64.tools.sources.source import Source

SIZE = 256, 144
ENDLESS_S = 60.0
"""How much of an endless show is rehearsed."""
_SWEEP_FPS, _MOST_SWEPT = 8, 4000
_CHECK_EVERY_S, _MOST_CHECKED = 12.0, 8
_DRAWS = (
    "DrawArrays DrawArraysInstanced DrawElementsInstanced Clear BlitFramebuffer DispatchCompute"
)


@dataclass
class Rehearsal:
    recipes: list[Recipe] = field(default_factory=list)
    """In the order in which they were made."""
    settled: dict[Place, Any] = field(default_factory=dict)
    recorded: list[Any] = field(default_factory=list)
    reads: set[Place] = field(default_factory=set)
    """The production's lines that opened a file."""
    times: list[float] = field(default_factory=list)
    samples: int = 0
    take: Take = field(default_factory=lambda: ([], ""))
    display: tuple[int, int] = (0, -1)
    """EGL's platform, and the device's number if it has one."""


def rehearse(source: Source) -> Rehearsal:
    rehearsal, seen = Rehearsal(), defaultdict(set)
    make_recipe = Recipe.__init__

    def note_recipe(recipe: Recipe, *arguments: Any) -> None:
        make_recipe(recipe, *arguments)
        rehearsal.recipes.append(recipe)

    def note_value(value: object) -> None:
        caller = sys._getframe(2)
        seen[caller.f_code.co_filename, caller.f_lineno].add(value)

    def note_recorded(value: object) -> None:
        if not _is_baking(sys._getframe()):
            rehearsal.recorded.append(value)

    with (
        mock.patch.object(Recipe, "__init__", note_recipe),
        mock.patch.object(packing, "witness", note_value),
        mock.patch.object(packing, "recorder", note_recorded),
        listening(lambda path: _note_read(rehearsal.reads)),
    ):
        show = _loaded(source)
        with HeadlessWindow(SIZE) as window:
            rehearsal.display = window._display
            _play(show, window, rehearsal)
            for recipe in rehearsal.recipes:
                if not recipe.lines:  # it was declared, and never needed
                    recipe.assemble()
    rehearsal.settled = {place: values.pop() for place, values in seen.items() if len(values) == 1}
    return rehearsal


def _loaded(source: Source) -> Show:
    """With the production's own `__debug__` blocks left out, as they will be."""

    def compiled(loader: SourceFileLoader, data: bytes, path: str) -> Any:
        return compile(data, path, "exec", dont_inherit=True, optimize=int(_is_own_file(path)))

    def uncached(loader: SourceFileLoader, name: str) -> Any:
        if not _is_own_file(loader.path):
            return get_code(loader, name)
        return compiled(loader, loader.get_data(loader.path), loader.path)

    get_code = SourceFileLoader.get_code

    def refuse_window(*arguments: Any, **keywords: Any) -> NoReturn:
        way = "write `show = tiny.shader(...)` or `show = mc.Show(...)`, with no window and no loop"
        raise _fault(f"a loop of one's own cannot be packed: {way}")

    def refuse_music(*arguments: Any) -> Any:
        if _is_baking(sys._getframe()):
            return read_music(*arguments)
        way = "write a Song, or make one of MIDI notes from read_midi in a @baked function"
        raise _fault(f"music from a file cannot be packed: {way}")

    def refuse_video(file: Path) -> NoReturn:
        raise _fault(f"a video cannot be packed: {shown(file)}")

    read_music = files.read_music
    if source._music:
        refuse_music()
    with (
        mock.patch.multiple(SourceFileLoader, get_code=uncached, source_to_code=compiled),
        mock.patch.object(Window, "__init__", refuse_window),
        mock.patch.object(files, "read_music", refuse_music),
        mock.patch.object(video, "require_video", refuse_video),
        mock.patch.object(tiny, "_current", None),
    ):
        return source.load()


def _play(show: Show, window: HeadlessWindow, rehearsal: Rehearsal) -> None:
    """As the check will play the packed file, and then through the whole show without drawing."""
    rehearsal.times = sorted({time for span in show.scenes for time in _moments(show, *span[:2])})
    if show.music and show.duration:
        rehearsal.samples = 2 * round(show.duration * SAMPLE_RATE)

    def read() -> bytes:
        pixels, row = window.read(), 4 * SIZE[0]
        return b"".join(pixels[at : at + row] for at in reversed(range(0, len(pixels), row)))

    stand = Stand(rehearsal.times, rehearsal.samples, read)
    sink = mock.Mock(Sink, write=stand.write)
    type(sink).time, type(sink).backlog = (
        property(lambda _: stand.now()),
        property(lambda _: stand.backlog()),
    )
    with ExitStack() as stack:
        for module in player, warm_up, clock:
            stack.enter_context(mock.patch.object(module, "perf_counter", stand.now))
        stack.enter_context(mock.patch.object(player, "datetime", FrozenDate))
        stack.enter_context(mock.patch.multiple(window, poll=stand.poll, swap=stand.swap))
        stack.enter_context(mock.patch.object(Recipe, "__init__", _only_at_first(Recipe.__init__)))
        playing = stack.enter_context(player.Player(show, window, scale=100, sink=sink))
        stack.enter_context(mock.patch.object(Recipe, "__init__", _refuse_late_program))
        playing.run()
        rehearsal.take = stand.take()
        playing.clock.time  # noqa: B018 (it raises any error that the synth has met)
        _sweep(playing._stage, window)
    _require_distinct_materials(rehearsal.recipes)


def _moments(show: Show, start: float, end: float) -> Iterator[float]:
    """Pairs of frames, of which the second has history. They keep off the show's very end."""
    length = min(end, show.duration or ENDLESS_S) - start
    count = min(max(math.ceil(length / _CHECK_EVERY_S), 3), _MOST_CHECKED)
    for index in range(count if length > 0 else 0):
        time = start + length * (index + 0.37) / count
        yield from (time, time + min(1 / 60, length / count / 2))


def _sweep(stage: Stage, window: Window) -> None:
    length = stage.show.duration or ENDLESS_S
    count = min(math.ceil(length * _SWEEP_FPS), _MOST_SWEPT)
    with mock.patch.dict(vars(GL), dict.fromkeys(_DRAWS.split(), lambda *arguments: None)):
        for index in range(count + 1):
            stage.draw(window.output, Tick(time=length * index / count))


def _only_at_first(make: Any) -> Any:
    """During the warm-up, only the engine may make a program in the middle of a frame."""

    def checked(recipe: Recipe, *arguments: Any) -> None:
        stack = list(_frames(sys._getframe(1)))
        maker = next(
            frame for frame in stack if frame.f_code.co_name != "__init__" or _is_own(frame)
        )
        if _is_own(maker) and any(frame.f_code is Stage.draw.__code__ for frame in stack):
            way = "make it in load(), or at the top of the module"
            raise _fault(f"a program first made during draw cannot be packed: {way}")
        make(recipe, *arguments)

    return checked


def _refuse_late_program(recipe: Recipe, *arguments: Any) -> NoReturn:
    stack = list(_frames(sys._getframe(1)))
    time = next((f.f_locals["tick"].time for f in stack if f.f_code is Stage.draw.__code__), 0.0)
    raise _fault(
        f"a program is first made during draw, at {time:.1f} s, and so cannot be packed: "
        "make it in load() or, if it is a material's, add that moment to its Scene's warm_up"
    )


def _require_distinct_materials(recipes: list[Recipe]) -> None:
    """A packed material knows its shaders by their names alone."""
    files = {file for recipe in recipes if "base_color" in recipe.source for file in recipe.entries}
    by_name: dict[str, Path] = {}
    for file in sorted(files):
        if (other := by_name.setdefault(file.name, file)) != file:
            problem = f"another material's shader, {shown(other)}, has the same name"
            raise PackError(f"{shown(file)}:1: {problem}: rename one")


def _frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


@cache
def _is_own_file(name: str) -> bool:
    return not is_a_librarys(Path(name))


def _is_own(frame: FrameType) -> bool:
    return _is_own_file(frame.f_code.co_filename)


def _is_baking(frame: FrameType) -> bool:
    return any(each.f_code.co_filename == baking.__file__ for each in _frames(frame))


def _fault(problem: str) -> PackError:
    """At the production's innermost line, if it is running."""
    for frame in _frames(sys._getframe(1)):
        if frame.f_code is rehearse.__code__:
            break
        if _is_own(frame):
            return PackError(f"{shown(Path(frame.f_code.co_filename))}:{frame.f_lineno}: {problem}")
    return PackError(problem)


def _note_read(reads: set[Place]) -> None:
    """If it is the production's own code that has opened a file."""
    for frame in _frames(sys._getframe(3)):
        name = frame.f_code.co_filename
        if "importlib" in name or (name.startswith(str(ENGINE)) and not _is_own(frame)):
            return
        if _is_own(frame) and not _is_baking(frame):
            reads.add((name, frame.f_lineno))
            return
