"""Notes what a production builds and reads while it is rehearsed."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import cache, wraps
from itertools import islice
from pathlib import Path, PurePath
from types import FrameType
from typing import Any

from microcosm64 import baking, packing
from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.compilers.python.nodes import Place
from microcosm64.errors import ArgumentError, PackError, ShaderError
from microcosm64.files.reads import ENGINE, is_a_librarys, listening
from microcosm64.gl.program_source import ProgramSource
from microcosm64.kit.batches import Batch
from microcosm64.kit.distance_field import DistanceField
from microcosm64.kit.generated_mesh import GeneratedMesh
from microcosm64.kit.material import Material
from microcosm64.kit.prop_drawer import MarchingDrawer, ProceduralDrawer, PropDrawer
from microcosm64.kit.world import World
from microcosm64.paths import shown
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools.packer.rehearsal_facts import ProgramBuild, Record, Rehearsed

_REFUSALS = {
    "window": "a loop of one's own cannot be packed: write `show = tiny.shader(...)` or "
    "`show = mc.Show(...)`, with no window and no loop",
    "music file": "music from a file cannot be packed: write a Song or, for a MIDI file, "
    'music=mc.Midi("tune.mid").song()',
    "video": "a video cannot be packed: {}",
}


class BuildLog:
    def __init__(self) -> None:
        self.run = 0
        self.is_warm = False
        """Whether the warm-up is over."""
        self.is_loading = False
        """Whether the production's modules are being run, before there is a window."""
        self._learnt = Rehearsed()
        self._made: list[tuple[ProgramSource, ProgramBuild]] = []
        self._values: dict[Place, set[object]] = defaultdict(set)
        self._baked: dict[object, Callable[[], Any]] = {}
        self._bakers: list[object] = []
        self._materials: dict[object, Material] = {}
        """One of each kind, by its shaders and their features."""
        self._meshes: list[GeneratedMesh | DistanceField] = []
        """Those of this run that no world has drawn, and that were not made into a `Mesh`."""
        self._drawn: set[object] = set()
        self._worlds: dict[object, World] = {}

    @contextmanager
    def watching(self, run: int) -> Iterator[None]:
        """For one run: a load of the production, and a play of it."""
        self.run, self.is_warm, self._bakers, self._worlds = run, False, [], {}
        self._meshes = []
        outer = packing.observer, baking.intercept
        packing.observer, baking.intercept = self._hear, self._baked_once
        try:
            with listening(lambda path: self._note_read()):
                yield
        finally:
            packing.observer, baking.intercept = outer

    def finish_run(self) -> None:
        """While its window is still open."""
        # A prop may be culled on this screen and seen on another, so every material is built.
        for kind, material in [*self._materials.items()]:
            drawers: list[PropDrawer] = [world._drawer for world in self._worlds.values()]
            undrawn = [_drawer_of(mesh, d) for d in drawers for mesh in self._meshes]
            for drawer in [*drawers * (kind not in self._drawn), *undrawn]:
                count, (features, _) = len(self._made), material._shading()
                try:
                    drawer.lit_program(material, features)
                    drawer.caster_program(material, features, material._is_transparent())
                    drawer.caster_program(material, features, False)
                except (ShaderError, ArgumentError):  # then it cannot be drawn in `play` either
                    del self._made[count:]
                self._made[count:] = [
                    (r, m._replace(is_in_draw=True)) for r, m in self._made[count:]
                ]
        for source, _ in self._made:
            if not source.lines:  # it was declared, and never needed
                source.assemble()

    def learnt(self) -> tuple[Rehearsed, list[ProgramSource]]:
        """With each different program, in the order of the builds' numbers."""
        sources: dict[object, tuple[int, ProgramSource]] = {}
        for source, build in self._made:
            number, _ = sources.setdefault((source.glsl, source.pragmas), (len(sources), source))
            self._learnt.builds.append(build._replace(number=number))
        values = self._values.items()
        self._learnt.constants = {place: seen.pop() for place, seen in values if len(seen) == 1}
        return self._learnt, [source for _, source in sources.values()]

    def _hear(self, event: str, *details: Any) -> None:
        """See `packing.report`."""
        reporter = sys._getframe(2)
        if is_baking(reporter):
            return
        match event:
            case "program":
                self._note_program([*frames(reporter.f_back)], *details)
            case "constant":
                self._values[_place(sys._getframe(3))].add(*details)
            case "data":
                self._note_data(Record(_place(sys._getframe(3)), *details))
            case "material":
                self._materials[_kind_of(*details)] = details[0]
            case "procedural mesh" | "distance field":
                self._meshes += details
            case "world":
                self._note_world(*details)
            case _ if self.is_loading:
                raise fault(_REFUSALS[event].format(*map(shown, details)))

    def _note_program(
        self,
        stack: list[FrameType],
        source: ProgramSource,
        first: Any,
        second: Any,
        defines: Any,
        blocks: Any,
    ) -> None:
        """`stack` starts with BaseProgram's constructor, and then that of its kind of program."""
        caller = stack[2]
        code = tuple(_as_packed(each, is_own(caller)) for each in (first, second))
        is_named = all(map(_is_name, code[: 1 + bool(second)]))
        # A loaded show is under every scene's load, so it counts only where it is the caller.
        owners = [each.f_locals.get("self") for each in stack[2:]]
        self._meshes = [m for m in self._meshes if not _is_being_meshed(m, caller)]
        builders = owners[0], *(each for each in owners if not isinstance(each, LoadedShow))
        self._learnt.builders |= set(map(type, builders))
        drawing = next((f for f in stack if f.f_code is LoadedShow.draw.__code__), None)
        maker = next(f for f in stack if f.f_code.co_name != "__init__" or is_own(f))
        if drawing and (is_own(maker) or (self.is_warm and not is_named)):
            when = f"at {drawing.f_locals['info'].time:.1f} s"
            way = "make it in load(), or at the top of the module"
            raise fault(f"a program first made during draw, {when}, cannot be packed: {way}")
        _, line, _, column = next(islice(caller.f_code.co_positions(), caller.f_lasti // 2, None))
        site = caller.f_code.co_filename, line or 0, column or 0
        own_files = [each for each in source.entries if is_own_file(str(each))]
        place = shown([*own_files, source.main_file][0])
        bodies = [each._body for each in blocks]
        build = ProgramBuild(
            site, code, deepcopy(defines), bodies, is_named, bool(drawing), 0, self.run, place
        )
        self._made.append((source, build))

    def _note_world(self, world: World, batches: list[Batch]) -> None:
        """It has just drawn those."""
        self._worlds[frozenset(world._drawer.features)] = world
        self._meshes = [m for m in self._meshes if all(m is not b.prop.mesh for b in batches)]
        self._drawn |= {_kind_of(each.prop.material) for each in batches if each.prop.casts_shadow}

    def _note_data(self, record: Record) -> None:
        if not self.run or record[:2] not in [each[:2] for each in self._learnt.records]:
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
        """Both runs and the packed file get the same result, whatever is done to it later."""
        self._bakers.append(code := (function.__code__.co_filename, function.__code__))

        def result() -> object:
            baking._require_literal(value := function(), function.__name__)
            return value

        untouched = self._baked.setdefault((code, self._bakers.count(code)), cache(result))
        copied: Any = wraps(function)(lambda: deepcopy(untouched()))
        copied.untouched = untouched
        return copied  # type: ignore[no-any-return]


def _drawer_of(mesh: GeneratedMesh | DistanceField, drawer: PropDrawer) -> PropDrawer:
    if isinstance(mesh, DistanceField):
        return MarchingDrawer(drawer, mesh)
    return ProceduralDrawer(drawer, mesh)


def _is_being_meshed(field: object, frame: FrameType) -> bool:
    return frame.f_code is DistanceField.to_mesh.__code__ and frame.f_locals["self"] is field


def _kind_of(material: Material) -> object:
    shaders = material._vertex, material._fragment
    return shaders, frozenset(material._shading()[0])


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
        if frame.f_code.co_name == "_rehearse" and not is_own(frame):
            break
        if is_own(frame):
            return PackError(f"{shown(Path(frame.f_code.co_filename))}:{frame.f_lineno}: {problem}")
    return PackError(problem)
