"""Graphics and compute programs."""

import logging
import re
from collections.abc import Mapping, Sequence
from copy import copy
from operator import truediv
from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.compilers.glsl.parts import GlslFile, StagePart
from microcosm64.errors import ArgumentError, ShaderError, brief
from microcosm64.gl.blocks import Block
from microcosm64.gl.code import Code, parts_of
from microcosm64.gl.context import Resource, current_context
from microcosm64.gl.program_source import Defines, ProgramSource
from microcosm64.gl.state import DrawState
from microcosm64.gl.table import GL, returned
from microcosm64.gl.target import Surface
from microcosm64.gl.texture import Texture
from microcosm64.gl.uniforms import Uniform, Uniforms
from microcosm64.packing import PACKED, mentioned
from microcosm64.paths import caller_file, shown

log = logging.getLogger(__name__)

_COVER = DrawState()
TRACK_PREFIX = "mc_track_"
"""With a track's name in hex after it, a uniform that follows that track."""


class BaseProgram(Resource):
    """What graphics and compute programs share: building, reloading and uniforms.

    A uniform that is set with `program[name] = value` or `program[location] = value` stays set,
    even through a reload. One that is given to a draw by keyword is for that draw alone.
    """

    def __init__(
        self, stages: dict[int, list[StagePart]], defines: Defines | None, blocks: Sequence[Block]
    ) -> None:
        self._blocks = tuple(blocks)
        self._recipe = self._latest = ProgramSource(stages, defines, self._blocks)
        self._lasting: dict[str | int, Any] = {}
        self._passing: Mapping[str, Any] = {}
        self._warned: set[str | int] = set()
        self._has_run = False
        super().__init__()

    @property
    def files(self) -> frozenset[Path]:
        """The files that the latest build, good or bad, depended on."""
        return self._latest.files

    def __setitem__(self, key: str | int, value: Any) -> None:
        if self._handle or not self._declared:
            GL.UseProgram(self.handle)
            self._set_for_one_draw({})
            if uniform := self._find(key):
                uniform.set(value)
        self._lasting[key] = value

    def __contains__(self, key: str | int) -> bool:
        """Whether there is such a uniform. The driver drops those that have no effect."""
        self._build()
        return key in self._uniforms.by_key

    def use(self, /, **uniforms: Any) -> None:
        """Make this the current program, with its textures and blocks, for a draw of your own."""
        self._use(uniforms)

    def _use(self, uniforms: Mapping[str, Any], drawn: Texture | None = None) -> None:
        GL.UseProgram(self._handle or self._build())
        self._set_for_one_draw(uniforms)
        if __debug__:
            self._has_run = True
        for uniform, name in self._tracks if mentioned("tracks") else ():
            context = current_context()
            uniform.set(context.tracks.at(name, context.show_time) if context.tracks else 0.0)
        for slot in self._uniforms.slots:
            if drawn and slot.texture is drawn:
                raise ArgumentError(f"{slot.name} is the target being drawn: use two targets")
            slot.bind()
        for binding, block in enumerate(self._blocks):
            block._bind(binding)

    def reload(self) -> bool:
        """Read the files again, and rebuild if the code has changed. Says whether it had.

        If the new code does not build, this raises a ShaderError and the old code stays.
        """
        old_handle, old = self.handle, self._recipe
        new = self._latest = copy(old)
        new.assemble()
        if (new.source, new.pragmas) == (old.source, old.pragmas):
            return False
        self._handle = self._link(new)
        self._delete(old_handle)
        return True

    def _set_for_one_draw(self, values: Mapping[str, Any]) -> None:
        """Set these, and put back whatever the last draw's covered and these do not."""
        known, covered, wanted = self._uniforms.by_key, self._covered, {}
        for name, value in values.items():
            if uniform := known.get(name) or (__debug__ and self._find(name)):
                wanted[uniform] = value
                if uniform not in covered:
                    covered[uniform] = uniform.get()
        if len(covered) > len(wanted):
            for uniform in covered.keys() - wanted.keys():
                uniform.set(covered.pop(uniform))
        for uniform, value in wanted.items():
            uniform.set(value)
        self._passing = values

    def _find(self, key: str | int) -> Uniform | None:
        uniform = self._uniforms.by_key.get(key)
        # A uniform that is declared but unused is no fault. A name that is nowhere may be a typo.
        if __debug__ and not uniform and isinstance(key, str) and key not in self._warned:
            self._warned.add(key)
            if not self._mentions(key):
                log.warning("%s has no uniform called %r", shown(self._recipe.main_file), key)
        return uniform

    def _mentions(self, key: str) -> bool:
        name = re.escape(re.split(r"[.[]", key)[0])
        return bool(re.search(rf"\b{name}\b", self._recipe.source))

    def _link(self, recipe: ProgramSource) -> int:
        """Build, and take on the result. Nothing changes unless all of it works."""
        handle = recipe.link()
        GL.UseProgram(handle)
        uniforms = Uniforms(handle, recipe.source)
        covered: dict[Uniform, Any] = {}
        try:
            for key, value in self._lasting.items():
                if uniform := uniforms.by_key.get(key):
                    uniform.set(value)
            # Try the last draw's values too, so that an edit to a type fails here and not there.
            for name, value in () if PACKED else self._passing.items():
                if uniform := uniforms.by_key.get(name):
                    covered[uniform] = uniform.get()
                    uniform.set(value)
        except ArgumentError as error:
            self._delete(handle)
            raise ShaderError(f"{shown(recipe.main_file)}: {error}", recipe.files) from None
        for binding, block in enumerate(self._blocks):
            block._link(handle, binding)
        self._recipe, self._uniforms, self._covered = recipe, uniforms, covered
        self._tracks = [
            (uniform, bytes.fromhex(key[len(TRACK_PREFIX) :]).decode())
            for key, uniform in (uniforms.by_key.items() if mentioned("tracks") else ())
            if isinstance(key, str) and key.startswith(TRACK_PREFIX)
        ]
        self._writes_motion = GL.GetFragDataLocation(handle, b"motion") == 1
        return handle

    def _create(self) -> int:
        self._passing, self._latest = {}, self._recipe
        self._recipe.assemble()
        return self._link(self._recipe)

    def _delete(self, handle: int) -> None:
        GL.UseProgram(0)  # a program that is in use would outlive its deletion
        GL.DeleteProgram(handle)


class Program(BaseProgram):
    """`Program("sky.frag")` is a full-screen pass. `Program("a.vert", "a.frag")` has both stages.

    The fragment stage of a full-screen pass may read `in vec2 uv`. A stage with no `#version`
    gets 450 core, or the driver's best. `defines` and `blocks` are declared in every stage.
    """

    def __init__(
        self,
        first: Code,
        second: Code | None = None,
        /,
        *,
        defines: Defines | None = None,
        blocks: Sequence[Block] = (),
    ) -> None:
        caller = caller_file()
        fullscreen = GlslFile(Path(__file__).with_name("fullscreen.vert"))
        vertex, fragment = (fullscreen, first) if second is None else (first, second)
        stages = {
            GL.FRAGMENT_SHADER: parts_of(fragment, caller),
            GL.VERTEX_SHADER: parts_of(vertex, caller),
        }
        named: Any = (first, second) if second else first  # by which a packed file finds its GLSL
        super().__init__(named if PACKED else stages, defines, blocks)

    def draw(self, target: Surface, state: DrawState | None = None, /, **uniforms: Any) -> None:
        """Draw the full-screen triangle into `target`. With no `state` it covers what is there."""
        if __debug__ and not hasattr(target, "jitter"):
            problem = "draw() takes a target first, such as frame.target"
            raise ArgumentError(f"{problem}: {brief(target)}")
        if mentioned("jitter") and target.jitter != (0, 0) and "mc_jitter_uv" in self:
            uniforms["mc_jitter_uv"] = [*map(truediv, target.jitter, target.size)]
        self._begin_draw(target, state or _COVER, uniforms)
        GL.BindVertexArray(current_context().empty_vertex_array)
        GL.DrawArrays(GL.TRIANGLES, 0, 3)

    def _begin_draw(self, target: Surface, state: DrawState, uniforms: dict[str, Any]) -> None:
        if __debug__ and not target:
            raise ArgumentError("there is nowhere to draw: call frame.look(), or a target's bind()")
        if target.uniforms:
            self._build()
            known = self._uniforms.by_key
            uniforms = {n: v for n, v in target.uniforms.items() if n in known} | uniforms
        self._use(uniforms, target._drawn)
        target.bind()
        state._apply()
        # An output that a program does not write is undefined, not left alone.
        if mentioned("lens_tangent"):  # that is, if there is a renderer
            writes = self._writes_motion
            GL.ColorMaski(1, writes, writes, writes, writes)


class ComputeProgram(BaseProgram):
    """A compute shader. It needs OpenGL 4.3."""

    def __init__(
        self, code: Code, /, *, defines: Defines | None = None, blocks: Sequence[Block] = ()
    ) -> None:
        named: Any = code
        stages = {GL.COMPUTE_SHADER: parts_of(code, caller_file())}
        super().__init__(named if PACKED else stages, defines, blocks)

    def dispatch(self, x: int, y: int = 1, z: int = 1, /, **uniforms: Any) -> None:
        """Run that many work groups. Whatever comes after sees all that they wrote."""
        for axis, groups in enumerate(() if PACKED else (x, y, z)):
            limit = returned(GL.GetIntegeri_v, GL.MAX_COMPUTE_WORK_GROUP_COUNT, axis)
            checks.whole(f"the number of groups in {'xyz'[axis]}", groups, 0, limit)
        self.use(**uniforms)
        GL.DispatchCompute(x, y, z)
        GL.MemoryBarrier(GL.ALL_BARRIER_BITS)

    def _create(self) -> int:
        GL.require((4, 3), "a ComputeProgram")
        return super()._create()
