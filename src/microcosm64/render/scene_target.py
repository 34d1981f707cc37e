"""What a 3D scene is drawn into."""

from microcosm64.gl.program import Program
from microcosm64.gl.table import GL, uint
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture


def attach_second_output(target: Target, texture: Texture) -> None:
    """Until either is resized, what a shader writes to location 1 goes to `texture`."""
    target.bind()
    GL.FramebufferTexture(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT1, texture.handle, 0)
    GL.DrawBuffers(2, (uint * 2)(GL.COLOR_ATTACHMENT0, GL.COLOR_ATTACHMENT1))
    GL.ColorMaski(1, True, True, True, True)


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
        attach_second_output(self, self.motion)

    def _before_draw(self, program: Program) -> None:
        # An output that a program does not write is undefined, not left alone.
        writes = program._writes_motion()
        GL.ColorMaski(1, writes, writes, writes, writes)
