"""Notes what a production builds and reads while it is rehearsed."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from functools import cache, wraps
from itertools import islice
from pathlib import Path, PurePath
from types import FrameType
from typing import Any
from unittest import mock

from microcosm64 import baking, packing
from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.compilers.python.nodes import Place
from microcosm64.errors import PackError, ShaderError
from microcosm64.files.reads import ENGINE, is_a_librarys, listening
from microcosm64.gl.program_source import ProgramSource
from microcosm64.kit.daylight import Daylight
from microcosm64.kit.material import Material
from microcosm64.paths import StrPath, shown
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools.packer.rehearsed import ProgramBuild, Record, Rehearsed


class BuildLog:
    def __init__(self) -> None:
        self.run = 0
        self.is_warm = False
        """Whether the warm-up is over."""
        self._learnt = Rehearsed()
        self._made: list[tuple[ProgramSource, ProgramBuild]] = []
        self._values: dict[Place, set[object]] = defaultdict(set)
        self._baked: dict[object, Callable[[], Any]] = {}
        self._bakers: list[object] = []
        self._shaders: dict[tuple[StrPath, StrPath], None] = {}
        self._daylight: Daylight | None = None

    @contextmanager
    def watching(self, run: int) -> Iterator[None]:
        """For one take: a load of the production, and a play of it."""
        self.run, self.is_warm, self._bakers, self._daylight = run, False, [], None
        hooks: list[tuple[Any, str, Any]] = [
            (ProgramSource, "__init__", self._note_recipe),
            (Material, "__setattr__", self._note_material),
            (Daylight, "__setattr__", self._note_daylight),
        ]
        with ExitStack() as stack:
            for cls, name, note in hooks:
                stack.enter_context(mock.patch.object(cls, name, _then(getattr(cls, name), note)))
            hooked = {"witness": self._note_value, "recorder": self._note_record}
            stack.enter_context(mock.patch.multiple(packing, **hooked))  # type: ignore[call-overload]
            stack.enter_context(mock.patch.object(baking, "intercept", self._baked_once))
            stack.enter_context(listening(lambda path: self._note_read()))
            yield

    def finish_run(self) -> None:
        """While its window is still open."""
        # A prop may be culled on this screen and seen on another, so every material is built.
        for vertex, fragment in [*self._shaders]:
            for each in (fragment, "depth.frag") if self._daylight else ():
                count = len(self._made)
                try:
                    self._daylight._program(vertex, each)  # type: ignore[union-attr]
                except ShaderError:  # then it cannot be drawn in `play` either
                    del self._made[count:]
                self._made[count:] = [
                    (r, m._replace(is_in_draw=True)) for r, m in self._made[count:]
                ]
        for recipe, _ in self._made:
            if not recipe.lines:  # it was declared, and never needed
                recipe.assemble()

    def learnt(self) -> tuple[Rehearsed, list[ProgramSource]]:
        """With each different program, in the order of the makings' numbers."""
        recipes: dict[object, tuple[int, ProgramSource]] = {}
        for recipe, build in self._made:
            number, _ = recipes.setdefault((recipe.source, recipe.pragmas), (len(recipes), recipe))
            self._learnt.builds.append(build._replace(number=number))
        values = self._values.items()
        self._learnt.settled = {place: seen.pop() for place, seen in values if len(seen) == 1}
        return self._learnt, [recipe for _, recipe in recipes.values()]

    def _note_recipe(self, recipe: ProgramSource, _: object, defines: Any, blocks: Any) -> None:
        stack = list(frames(sys._getframe(2)))
        if is_baking(stack[0]):
            return
        given, caller = stack[1].f_locals, stack[2]  # of Program or ComputeProgram
        first, second = given.get("code", given.get("first")), given.get("second")
        stages = [_as_packed(each, is_own(caller)) for each in (first, second)]
        code = tuple(stages) if second and not isinstance(second, StagePart) else stages[0]
        is_named = all(map(_is_name, stages[: 1 + bool(second)]))
        drawing = next((f for f in stack if f.f_code is LoadedShow.draw.__code__), None)
        maker = next(f for f in stack if f.f_code.co_name != "__init__" or is_own(f))
        if drawing and (is_own(maker) or (self.is_warm and not is_named)):
            when = f"at {drawing.f_locals['tick'].time:.1f} s"
            way = "make it in load(), or at the top of the module"
            raise fault(f"a program first made during draw, {when}, cannot be packed: {way}")
        _, line, _, column = next(islice(caller.f_code.co_positions(), caller.f_lasti // 2, None))
        site = caller.f_code.co_filename, line or 0, column or 0
        own_files = [each for each in recipe.entries if is_own_file(str(each))]
        place = shown([*own_files, recipe.main_file][0])
        bodies = [each._body for each in blocks]
        build = ProgramBuild(
            site, code, deepcopy(defines), bodies, is_named, bool(drawing), 0, self.run, place
        )
        self._made.append((recipe, build))

    def _note_material(self, material: Material, name: str, value: Any) -> None:
        if name == "_fragment":
            self._shaders[material._vertex, value] = None

    def _note_daylight(self, daylight: Daylight, name: str, value: object) -> None:
        if name == "_programs":
            self._daylight = daylight

    def _note_value(self, value: object) -> None:
        self._values[_place(sys._getframe(2))].add(value)

    def _note_record(self, name: object, value: object) -> None:
        record = Record(_place(sys._getframe(2)), name, value)
        is_known = self.run and record[:2] in [each[:2] for each in self._learnt.records]
        if not is_baking(sys._getframe()) and not is_known:
            self._learnt.records.append(record)

    def _note_read(self) -> None:
        """If it is the production's own code that has opened a file."""
        for frame in frames(sys._getframe(3)):
            name = frame.f_code.co_filename
            if "importlib" in name or (name.startswith(str(ENGINE)) and not is_own(frame)):
                return
            if is_own(frame) and not is_baking(frame):
                self._learnt.reads.add(_place(frame))
                return

    def _baked_once(self, function: Callable[[], Any]) -> Callable[[], Any]:
        """Both takes and the packed file get the same result, whatever is done to it later."""
        self._bakers.append(code := (function.__code__.co_filename, function.__code__))

        def result() -> object:
            baking._require_literal(value := function(), function.__name__)
            return value

        untouched = self._baked.setdefault((code, self._bakers.count(code)), cache(result))
        copied: Any = wraps(function)(lambda: deepcopy(untouched()))
        copied.untouched = untouched
        return copied  # type: ignore[no-any-return]


def _then(method: Callable[..., None], note: Callable[..., None]) -> Callable[..., None]:
    def both(*arguments: Any) -> None:
        method(*arguments)
        note(*arguments)

    return both


def _as_packed(code: Any, is_productions: bool) -> Any:
    """A packed file has no `Glsl`, and its engine knows a file by its name alone."""
    if type(code) in (list, tuple):
        return type(code)(_as_packed(each, is_productions) for each in code)
    if isinstance(code, PurePath) and not is_productions:
        return code.name
    return None if isinstance(code, StagePart) else code


def _is_name(code: Any) -> bool:
    if type(code) in (list, tuple):
        return all(map(_is_name, code))
    return type(code) is str and not os.path.isabs(code)


def _place(frame: FrameType) -> Place:
    return frame.f_code.co_filename, frame.f_lineno


def frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


@cache
def is_own_file(name: str) -> bool:
    return not is_a_librarys(Path(name))


def is_own(frame: FrameType) -> bool:
    return is_own_file(frame.f_code.co_filename)


def is_baking(frame: FrameType) -> bool:
    return any(each.f_code.co_filename == baking.__file__ for each in frames(frame))


def fault(problem: str) -> PackError:
    """At the production's innermost line, if it is running."""
    for frame in frames(sys._getframe(1)):
        if frame.f_code.co_name == "rehearse" and not is_own(frame):
            break
        if is_own(frame):
            return PackError(f"{shown(Path(frame.f_code.co_filename))}:{frame.f_lineno}: {problem}")
    return PackError(problem)
