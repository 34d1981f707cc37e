"""The renderer's targets, which are made and replaced all together."""

from typing import TypeVar

from microcosm64.gl.context import Closing
from microcosm64.gl.program import Program
from microcosm64.gl.table import GL, uint
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Filter, Texture
from microcosm64.render.post.bloom import LEVELS

_Target = TypeVar("_Target", bound=Target)


class SceneTarget(Target):
    """Linear light with the sky's share of it in alpha, depth, and the motion of what moves."""

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size, "rgba16f", depth=True)
        try:
            self.motion = Texture(size, "rgba16f", filter="nearest")
        except BaseException:
            self.close()
            raise
        self._textures[GL.COLOR_ATTACHMENT1] = self.motion
        self.bind()
        GL.FramebufferTexture(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT1, self.motion.handle, 0)
        GL.DrawBuffers(2, (uint * 2)(GL.COLOR_ATTACHMENT0, GL.COLOR_ATTACHMENT1))

    def _before_draw(self, program: Program) -> None:
        # An output that a program does not write is undefined, not left alone.
        writes = program._writes_motion()
        GL.ColorMaski(1, writes, writes, writes, writes)


class Targets(Closing):
    """For a picture of `size`, whose scene is drawn at `scale` percent of that."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        width, height = (max(1, round(side * scale / 100)) for side in size)

        def reduced(times: int) -> tuple[int, int]:
            return -(-width // times), -(-height // times)

        def kept(target: _Target) -> _Target:
            self._all.append(target)
            return target

        def light(size: tuple[int, int], filter: Filter = "linear") -> Target:
            return kept(Target(size, "rgba16f", filter=filter))

        self._all: list[Target] = []
        try:
            self.scene, self.scene_before = (kept(SceneTarget(reduced(1))) for _ in range(2))
            self.shading = [kept(Target(reduced(2))) for _ in range(2)]
            # In whole eights, so that each mip level is an exact mean.
            quarter = 8 * reduced(32)[0], 8 * reduced(32)[1]
            self.bokeh = light(quarter, "mipmap"), light(quarter)
            self.halvings = [light(reduced(2 << level)) for level in range(LEVELS)]
            # Half floats, although it is ready for display: 8-bit bands could not be dithered.
            self.graded = light(reduced(1))
            self.history, self.history_before = (light(max(size, reduced(1))) for _ in range(2))
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._free()

    def _free(self) -> None:
        for target in self._all:
            target._free()
