"""Graphics and compute programs."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from operator import truediv
from pathlib import Path
from typing import Any, ClassVar

from microcosm64 import checks
from microcosm64.errors import ArgumentError, ShaderError, brief
from microcosm64.gl.blocks import Block
from microcosm64.gl.context import Resource, current_context
from microcosm64.gl.program_source import Defines, ProgramSource
from microcosm64.gl.shader_code import Code
from microcosm64.gl.state import DrawState
from microcosm64.gl.table import GL, returned
from microcosm64.gl.target import Surface
from microcosm64.gl.texture import Texture
from microcosm64.gl.uniforms import Uniform, Uniforms
from microcosm64.paths import caller_file, shown

log = logging.getLogger(__name__)

_COVER = DrawState()


class BaseProgram(Resource):
    """What graphics and compute programs share: building, reloading and uniforms.

    A uniform that is set with `program[name] = value` or `program[location] = value` stays set,
    even through a reload. One that is given to a draw by keyword is for that draw alone.
    """

    _on_use: ClassVar[Callable[[Uniforms], None] | None] = None
    """Sets the uniforms that a show gives to all its programs, wherever they draw."""

    def __init__(
        self,
        first: Code,
        second: Code | None,
        defines: Defines | None,
        blocks: Sequence[Block],
        named_in: Path,
        is_compute: bool,
    ) -> None:
        self._blocks = tuple(blocks)
        self._source = ProgramSource(first, second, defines, self._blocks, named_in, is_compute)
        self._latest = self._source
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
        if BaseProgram._on_use:
            BaseProgram._on_use(self._uniforms)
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
        old_handle, old = self.handle, self._source
        new = self._latest = copy(old)
        new.assemble()
        if (new.glsl, new.pragmas) == (old.glsl, old.pragmas):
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
                log.warning("%s has no uniform called %r", shown(self._source.main_file), key)
        return uniform

    def _mentions(self, key: str) -> bool:
        name = re.escape(re.split(r"[.[]", key)[0])
        return bool(re.search(rf"\b{name}\b", self._source.glsl))

    def _link(self, source: ProgramSource) -> int:
        """Build, and take on the result. Nothing changes unless all of it works."""
        handle = source.link()
        GL.UseProgram(handle)
        uniforms = Uniforms(handle, source.glsl)
        covered: dict[Uniform, Any] = {}
        try:
            for key, value in self._lasting.items():
                if uniform := uniforms.by_key.get(key):
                    uniform.set(value)
            # Try the last draw's values too, so that an edit to a type fails here and not there.
            for name, value in self._passing.items() if __debug__ else ():
                if uniform := uniforms.by_key.get(name):
                    covered[uniform] = uniform.get()
                    uniform.set(value)
        except ArgumentError as error:
            self._delete(handle)
            raise ShaderError(f"{shown(source.main_file)}: {error}", source.files) from None
        for binding, block in enumerate(self._blocks):
            block._link(handle, binding)
        self._source, self._uniforms, self._covered = source, uniforms, covered
        self._motion_location: int | None = None
        return handle

    def _create(self) -> int:
        self._passing, self._latest = {}, self._source
        self._source.assemble()
        return self._link(self._source)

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
        super().__init__(first, second, defines, blocks, caller_file(), is_compute=False)

    def draw(self, target: Surface, state: DrawState | None = None, /, **uniforms: Any) -> None:
        """Draw the full-screen triangle into `target`. With no `state` it covers what is there."""
        if __debug__ and not hasattr(target, "jitter"):
            problem = "draw() takes a target first, such as frame.target"
            raise ArgumentError(f"{problem}: {brief(target)}")
        if target.jitter != (0, 0) and "mc_jitter_uv" in self:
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
        target._before_draw(self)

    def _writes_motion(self) -> bool:
        if self._motion_location is None:
            self._motion_location = GL.GetFragDataLocation(self._handle, b"motion")
        return self._motion_location == 1


class ComputeProgram(BaseProgram):
    """A compute shader. It needs OpenGL 4.3."""

    def __init__(
        self, code: Code, /, *, defines: Defines | None = None, blocks: Sequence[Block] = ()
    ) -> None:
        super().__init__(code, None, defines, blocks, caller_file(), is_compute=True)

    def dispatch(self, x: int, y: int = 1, z: int = 1, /, **uniforms: Any) -> None:
        """Run that many work groups. Whatever comes after sees all that they wrote."""
        for axis, groups in enumerate((x, y, z) if __debug__ else ()):
            limit = returned(GL.GetIntegeri_v, GL.MAX_COMPUTE_WORK_GROUP_COUNT, axis)
            checks.whole(f"the number of groups in {'xyz'[axis]}", groups, 0, limit)
        self.use(**uniforms)
        GL.DispatchCompute(x, y, z)
        GL.MemoryBarrier(GL.ALL_BARRIER_BITS)

    def _create(self) -> int:
        GL.require((4, 3), "a ComputeProgram")
        return super()._create()
