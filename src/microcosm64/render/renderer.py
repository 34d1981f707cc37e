"""A frame, from `begin` to `end`."""

import math
from collections.abc import Sequence

from microcosm64 import checks
from microcosm64.errors import GLError
from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.context import Closing, ResourceGroup, current_context
from microcosm64.gl.program import Program
from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface, Target
from microcosm64.math.matrix import Mat4
from microcosm64.math.random import hash2
from microcosm64.render.camera import Camera, Frustum
from microcosm64.render.post.bloom import BloomChain
from microcosm64.render.post.bokeh import Bokeh
from microcosm64.render.post.composite import Composite
from microcosm64.render.post.occlusion import DepthBlur, Occlusion
from microcosm64.render.settings import Post
from microcosm64.render.targets import Targets

LONGEST_STEP_S = 0.25
"""A longer step in time is a jump, after which the history starts over."""

# The first eight of the Halton (2, 3) sequence, in sixteenths of a pixel. They sum to zero.
_JITTER = (1, -2), (-3, 3), (5, -6), (-5, 0), (3, 5), (-1, -4), (7, 2), (-7, 2)

_LENS = (
    "mat4 reprojection;"  # from this frame's clip space to the last one's
    "vec2 scene_size;vec2 lens_tangent;float near;float far;float focus;float blur_radius_px;"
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
        self._is_drawing = self._is_resolved = False
        self._age = 0
        self._optics: object = None
        self.resize(size, scale)
        try:
            with self._resources.collecting():
                self._lens = lens = UniformBlock("Lens", _LENS)
                self._blur = DepthBlur(lens)
                self._occlusion, self._bokeh = Occlusion(lens, self._blur), Bokeh(lens)
                self._bloom, self._composite = BloomChain(lens), Composite(lens)
                self._taa = Program("post/taa.frag", blocks=[lens])
                self._present = Program("post/present.frag")
        except BaseException:
            self.close()
            raise

    def resize(self, size: tuple[int, int], scale: float | None = None) -> None:
        """Change the size, the scale or both. If that fails, everything stays as it was."""
        checks.size(size)
        shape = (size[0], size[1]), self.scale if scale is None else scale
        checks.number("scale", shape[1], 25, 200)
        if shape != self._shape:
            targets = Targets(*shape)
            if self._shape:
                self._targets._free()
            self._targets: Targets = targets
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
        return self._targets.scene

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
        self._view = camera.view()
        unjittered = camera.projection(self.aspect) @ self._view
        step = -1.0 if self._time is None or sample else time - self._time
        if step or not self._age or unjittered != self._unjittered:
            self._advance(0 < step < LONGEST_STEP_S, unjittered)
        self._time, self._camera, self._is_drawing = time, camera, True
        self._resolves = taa and not sample
        index = round(time * 60) if index is None else index
        x, y = _JITTER[index % 8] if self._age and taa else (0, 0)
        self._jitter = sample or (x / 16, y / 16)
        self._noise_step = index % 64 if x else hash(sample) % 64 if sample else 0

        scene, (x_px, y_px) = self.scene, self._jitter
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
        scene.clear(clear)
        GL.ClearBufferfv(GL.COLOR, 1, bytes(16))

    def blur(self, target: Target, spare: Target) -> None:
        """Smooth a smaller target of your own, by way of `spare`, but not across edges."""
        self._blur(target, spare, self.scene.depth)

    def end(self, output: Surface, post: Post | None = None) -> None:
        """Run the post stack, and put the picture in the middle of `output` with black round it."""
        if not self._is_drawing:
            raise GLError("end() needs a begin() before it")
        self._is_drawing, post, targets = False, post or Post(), self._targets
        scene = targets.scene
        camera = self._camera
        if post.depth_of_field:
            self._lens["focus"] = post.focus or math.dist(camera.position, camera.target)
        self._lens["blur_radius_px"] = post.depth_of_field * scene.size[1] / 1080

        occlusion = bokeh = bloom = None
        sun_view = self._view.direction(
            (0, 0, 0) if post.sun_direction is None else post.sun_direction
        ).normalized()
        if post.occlusion or any(sun_view):
            radius = post.occlusion_radius if post.occlusion else 0.0
            occlusion = self._occlusion(scene, targets.shading, radius, sun_view)
        if post.depth_of_field:
            bokeh = self._bokeh(scene, targets.bokeh)
        if post.bloom:
            bloom = self._bloom(scene, bokeh, targets.halvings, post.bloom_threshold)
        motion = scene.motion if self._age else None
        picture = targets.graded
        self._composite(
            picture, scene, post, motion=motion, occlusion=occlusion, bokeh=bokeh, bloom=bloom
        )
        if self._resolves:
            picture = self._resolve()
        self._show(picture, output, post)

    def close(self) -> None:
        self._resources.close()
        self._targets.close()

    def _advance(self, follows_on: bool, unjittered: Mat4) -> None:
        """Make the last frame the history of a new one."""
        targets = self._targets
        targets.scene, targets.scene_before = targets.scene_before, targets.scene
        targets.history, targets.history_before = targets.history_before, targets.history
        self._has_history, self._is_resolved = follows_on and self._is_resolved, False
        self._age = self._age + 1 if follows_on else 0
        self._before: Mat4 = self._unjittered if follows_on else unjittered
        self._unjittered: Mat4 = unjittered
        current_context().frame_number += 1 if follows_on else 2

    def _describe_lens(self) -> None:
        camera, size = self._camera, self.scene.size
        tangent = math.tan(camera.fov_y / 2)
        self._lens.update(
            reprojection=self._before @ self._inverse,
            noise_step=self._noise_step,
            history_frames=self._age,
        )
        optics = {
            "scene_size": size,
            "lens_tangent": (tangent * self.aspect, tangent),
            "near": camera.near,
            "far": camera.far,
        }
        if optics != self._optics:  # seldom
            self._lens.update(**optics)
            self._optics = optics

    def _resolve(self) -> Target:
        targets = self._targets
        if self._has_history:
            self._taa.draw(
                targets.history,
                frame=targets.graded,
                history=targets.history_before,
                motion_map=targets.scene.motion,
                motion_before=targets.scene_before.motion,
                depth_map=targets.scene.depth,
                depth_before=targets.scene_before.depth,
                jitter_px=self._jitter,
            )
        else:
            targets.graded.copy_to(targets.history)
        self._is_resolved = True
        return targets.history

    def _show(self, picture: Target, output: Surface, post: Post) -> None:
        left, bottom = (
            (outer - inner) // 2 for outer, inner in zip(output.size, self.size, strict=True)
        )
        self._present.draw(
            output,
            picture=picture,
            area=(left, bottom, *self.size),
            grain=post.grain * post.fade * (1 - post.white),
            dither=post.dither / (4 if output._is_deep else 1),
            seed=hash2(math.floor((self._time or 0) * 24), 0) >> 1,  # as often as film's changes
        )
