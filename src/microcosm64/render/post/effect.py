"""What every post effect is, ours or a production's, and what it is given."""

from abc import ABC, abstractmethod
from typing import Any, Literal

from microcosm64 import checks
from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.context import ResourceGroup
from microcosm64.gl.program import Program
from microcosm64.gl.target import Surface, Target
from microcosm64.gl.texture import Sampler, Texture
from microcosm64.math.matrix import Mat4
from microcosm64.render.camera import Camera
from microcosm64.render.scene_target import SceneTarget

STAGES = "linear", "display", "final"


class PostFrame:
    """A frame on its way through the post stack. The renderer fills it in."""

    color: Target
    """The picture so far. An effect reads it, and puts its result here."""
    size: tuple[int, int]
    """That of the finished picture, in pixels. At a scale other than 100, `color` has another."""
    camera: Camera
    time: float
    """Seconds, as `Renderer.begin` was given them."""

    _scene: SceneTarget
    _scene_before: SceneTarget
    _lens: UniformBlock
    _nearest: Sampler
    _view: Mat4
    _reprojection: Mat4
    _jitter_px: tuple[float, float]
    _wants_taa: bool
    _output: Surface
    _fused: dict[str, Any]
    """Uniforms for composite.frag, in which our effects on linear light share one pass."""
    _applied: int
    _beams: object = None

    def __init__(self, resources: ResourceGroup) -> None:
        self._resources = resources
        self._results: list[Target] = []
        self._number = 0
        """One more for each new frame. A frame that is drawn again keeps it."""
        self._age = 0
        """Frames since the history started over."""

    @property
    def depth(self) -> Texture:
        """The scene's depth buffer."""
        return self._scene.depth

    @property
    def motion(self) -> Texture:
        """Things' own movement. `motion_at` in `<post.glsl>` adds the camera's."""
        return self._scene.motion

    def _maps(self) -> dict[str, Any]:
        """What our own passes read. See common.glsl."""
        pixels = self.color, self._nearest
        return {"pixel_map": pixels, "depth_map": self.depth, "motion_map": self.motion}

    def _draw(self, program: Program, result: Target, **uniforms: Any) -> None:
        """One of our own passes, whose `result` is the new `color`."""
        result.resize(self.color.size)
        program.draw(result, **self._maps() | uniforms)
        self.color = result

    def apply(self, program: Program, /, **uniforms: Any) -> None:
        """Draw a full-screen pass that includes `<post.glsl>`. Its result is the new `color`."""
        checks.kind("program", program, Program)
        if self._applied == len(self._results):
            with self._resources.collecting():
                self._results.append(Target(self.color.size, "rgba16f"))
        result = self._results[self._applied]
        result.resize(self.color.size)
        result.uniforms = self._scene.uniforms | {
            "color_map": self.color,
            "depth_map": self.depth,
            "motion_map": self.motion,
            "near": self.camera.near,
            "far": self.camera.far,
            "reprojection": self._reprojection,
        }
        program.draw(result, **uniforms)
        self.color, self._applied = result, self._applied + 1


class PostEffect(ABC):
    """A step of the post stack. Subclass it, and list your own in `frame.post.effects`."""

    stage: Literal["linear", "display", "final"] = "display"
    """Where it runs: on linear light, before the engine's effects; on display colour, between the
    tone map and the TAA; or on the final picture, between the TAA and the grain."""

    @abstractmethod
    def draw(self, frame: PostFrame, post: Any, /) -> None:
        """`post` is the frame's `Post`. Most effects are one call of `frame.apply`."""


def reduced(size: tuple[int, int], times: int) -> tuple[int, int]:
    """Rounded up, so that the last texel covers the last pixel."""
    return -(-size[0] // times), -(-size[1] // times)
