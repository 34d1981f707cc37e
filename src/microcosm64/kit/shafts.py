"""Shafts of light."""

from typing import Any

from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.show.frame import Frame


class Shafts:
    """Marches a `program` that includes `<shafts.glsl>` at quarter resolution, out to `reach`."""

    def __init__(self, program: Program, reach: float = 30.0) -> None:
        self._program, self.reach = program, reach
        self._light, self._spare = Target((1, 1), "rgba16f"), Target((1, 1), "rgba16f")

    def draw(self, frame: Frame, **uniforms: Any) -> None:
        """After all that is solid. The result, blurred by depth, is the frame's `post.light`."""
        scene = frame.renderer.scene
        for target in self._light, self._spare:
            target.resize((frame.size[0] // 4 + 1, frame.size[1] // 4 + 1))
        self._light.uniforms = scene.uniforms
        self._program.draw(
            self._light, scene_depth=scene.depth, shafts_reach=self.reach, **uniforms
        )
        frame.renderer.blur(self._light, self._spare)
        frame.post.light = self._light
        scene.bind()
