"""A frame, from `begin` to `end`."""

import math
from collections.abc import Sequence

from microcosm64 import checks
from microcosm64.errors import GLError
from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.context import Closing, ResourceGroup, current_context
from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface, Target
from microcosm64.gl.texture import Sampler
from microcosm64.math.matrix import Mat4
from microcosm64.render.camera import Camera, Frustum
from microcosm64.render.post.depth_blur import DepthBlur
from microcosm64.render.post.effect import PostFrame
from microcosm64.render.post.stack import Post, post_stack
from microcosm64.render.post.taa import JITTER
from microcosm64.render.scene_target import SceneTarget

LONGEST_STEP_S = 0.25
"""A longer step in time is a jump, after which the history starts over."""


_LENS = (
    "mat4 reprojection;"  # from this frame's clip space to the last one's
    "vec2 scene_size;vec2 lens_tangent;float near;float far;"
    "float focus;float bokeh_texel_px;float far_circle;float largest_circle;"
    "float noise_step;float history_frames;"
)


class Renderer(Closing):
    """Makes pictures of `size`, from a scene that is drawn at `scale` percent of it (25 to 200).

    In a show, `frame.look` does all of this. It needs OpenGL 4.1.
    """

    size: tuple[int, int]
    scale: float

    def __init__(self, size: tuple[int, int], scale: float = 100) -> None:
        current_context()
        GL.require((4, 1), "the renderer")
        self._resources = ResourceGroup()
        self._shape: tuple[tuple[int, int], float] | None = None
        self._time: float | None = None
        self._is_drawing = False
        self._optics: object = None
        self._frame = PostFrame(self._resources)
        self._counts_frames = True
        """False for the second of two that draw one frame, so that meshes keep their motion."""
        self._backdrop: Sequence[float] | None = None
        """In a film with alpha, it takes the place of the clear colour."""
        try:
            self.resize(size, scale)
            with self._resources.collecting():
                self._frame._lens = lens = UniformBlock("Lens", _LENS)
                self._frame._nearest = Sampler(filter="nearest")
                self._blur = DepthBlur(lens)
                self._stack = post_stack(lens, self._blur)
        except BaseException:
            self.close()
            raise

    def resize(self, size: tuple[int, int], scale: float | None = None) -> None:
        """Change the size, the scale or both. If that fails, everything stays as it was."""
        checks.size(size)
        shape = (size[0], size[1]), self.scale if scale is None else scale
        checks.number("scale", shape[1], 25, 200)
        if shape != self._shape:
            frame = self._frame
            width, height = (max(1, round(side * shape[1] / 100)) for side in size)
            with self._resources.collecting():
                scene = SceneTarget((width, height))
                try:
                    before = SceneTarget((width, height))
                except BaseException:
                    scene.close()
                    raise
            if self._shape:
                frame._scene._free()
                frame._scene_before._free()
            frame._scene, frame._scene_before, frame.size = scene, before, shape[0]
            self.size, self.scale = self._shape = shape
            self.forget()

    def forget(self) -> None:
        """Start the history over, as a jump in time does."""
        self._time = None

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    @property
    def scene(self) -> Target:
        """This frame's target: linear light, and depth. It is another object in the next frame."""
        return self._frame._scene

    @property
    def frustum(self) -> Frustum:
        """What this frame's camera sees."""
        if self._time is None:
            raise GLError("there is no frustum before begin()")
        return Frustum(self._unjittered)

    def begin(
        self,
        time: float,
        camera: Camera,
        *,
        clear: Sequence[float] = (0.0, 0.0, 0.0),
        taa: bool = True,
        index: int | None = None,
        sample: tuple[float, float] | None = None,
    ) -> None:
        """Bind and clear the scene's target, and give it the camera for `<view.glsl>`.

        `index` picks the jitter, and is the time in 60ths of a second unless given. A `sample` is
        a place in the pixel, for one of several frames that the caller will average. Such a frame
        has no TAA and no motion blur.

        The last frame's time and camera draw that frame again, from the history that it had.
        """
        checks.vector("time", [time], 1)
        checks.kind("camera", camera, Camera)
        frame = self._frame
        frame._view = camera.view()
        unjittered = camera.projection(self.aspect) @ frame._view
        step = -1.0 if self._time is None or sample else time - self._time
        if step or not frame._age or unjittered != self._unjittered:
            self._advance(0 < step < LONGEST_STEP_S, unjittered)
        self._time = frame.time = time
        frame.camera, frame._wants_taa, self._is_drawing = camera, taa and not sample, True
        index = round(time * 60) if index is None else index
        x, y = JITTER[index % 8] if frame._age and taa else (0, 0)
        frame._jitter_px = sample or (x / 16, y / 16)
        self._noise_step = index % 64 if x else hash(sample) % 64 if sample else 0

        scene, (x_px, y_px) = self.scene, frame._jitter_px
        shift = -2 * x_px / scene.size[0], -2 * y_px / scene.size[1], 0.0
        self.view_projection = Mat4.translation(shift) @ unjittered
        """This frame's, with its jitter."""
        self._inverse = unjittered.inverse()
        scene.uniforms = {
            "view_projection": self.view_projection,
            "view_projection_before": self._before,
            "inverse_view_projection": self._inverse @ Mat4.translation((-shift[0], -shift[1], 0)),
            "eye_position": camera.position,
        }
        self._describe_lens()
        GL.ColorMaski(1, True, True, True, True)
        scene.clear(self._backdrop or clear)
        GL.ClearBufferfv(GL.COLOR, 1, bytes(16))

    def blur(self, target: Target, spare: Target) -> None:
        """Smooth a smaller target of your own, by way of `spare`, but not across edges."""
        self._blur(target, spare, self.scene.depth)

    def end(self, output: Surface, post: Post | None = None) -> None:
        """Run the post stack, and put the picture in the middle of `output` with black round it."""
        if not self._is_drawing:
            raise GLError("end() needs a begin() before it")
        self._is_drawing, post, frame = False, post or Post(), self._frame
        frame.color, frame._output, frame._fused, frame._applied = self.scene, output, {}, 0
        for effect in self._stack:
            effect.draw(frame, post)

    def close(self) -> None:
        self._resources.close()

    def _advance(self, follows_on: bool, unjittered: Mat4) -> None:
        """Make the last frame the history of a new one."""
        frame = self._frame
        frame._scene, frame._scene_before = frame._scene_before, frame._scene
        frame._number += 1
        frame._age = frame._age + 1 if follows_on else 0
        self._before: Mat4 = self._unjittered if follows_on else unjittered
        self._unjittered: Mat4 = unjittered
        if self._counts_frames:
            current_context().frame_number += 1 if follows_on else 2

    def _describe_lens(self) -> None:
        frame = self._frame
        camera, frame._reprojection = frame.camera, self._before @ self._inverse
        tangent = math.tan(camera.fov_y / 2)
        frame._lens.update(
            reprojection=frame._reprojection, noise_step=self._noise_step, history_frames=frame._age
        )
        optics = {
            "scene_size": self.scene.size,
            "lens_tangent": (tangent * self.aspect, tangent),
            "near": camera.near,
            "far": camera.far,
        }
        if optics != self._optics:  # seldom
            frame._lens.update(**optics)
            self._optics = optics
