"""A `mainImage` shader as a scene."""

import logging
from collections.abc import Mapping, Sequence, Sized
from copy import copy
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.gl.program import Program
from microcosm64.gl.shader_code import Glsl, parts_of
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.packing import FEATURES, baked_constant
from microcosm64.paths import StrPath, caller_file, shown
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.platform.window import Mouse
from microcosm64.show.frame import Frame
from microcosm64.show.shader.bloom import Bloom, HdrPipeline
from microcosm64.show.shader.main_image import MainImage, warn_of_own_uniforms
from microcosm64.show.show import Scene

log = logging.getLogger(__name__)


class ShaderScene(Scene):
    """Draws a one-pass Shadertoy or lumen shader, from a file or a `Glsl`.

    Its output is shown as it is. With `hdr`, or `#pragma microcosm hdr` in the shader, it is
    linear light, and gets `bloom`, a tone map and gamma. `channels` are iChannel0 to iChannel3.
    """

    def __init__(
        self,
        shader: StrPath | Glsl,
        *,
        channels: Sequence[Texture | Target | None] = (),
        hdr: bool = False,
        bloom: Bloom | None = None,
    ) -> None:
        checks.kind("channels", channels, Sized)
        checks.whole("the number of channels", len(channels), 0, 4)
        for channel in channels:
            if not isinstance(channel, Texture | Target | None):
                raise ArgumentError(
                    f"a channel is a Texture, a Target or None, not {brief(channel)}"
                )
        self._code = MainImage(parts_of([shader], caller_file()))
        self._set_up(tuple(channels), hdr, bloom)

    def _set_up(
        self, channels: Sequence[Texture | Target | None], hdr: bool, bloom: Bloom | None
    ) -> None:
        if not isinstance(bloom, Bloom | None):
            raise ArgumentError(f"bloom must be a Bloom, not {brief(bloom)}")
        self._channels, self._hdr = channels, hdr
        self.bloom = bloom or Bloom()

    def load(self) -> None:
        self._program, self._is_jittered = Program(self._code), False
        self._pipeline = HdrPipeline() if self._is_hdr() else None
        if __debug__:
            self._warn_of_black_channels()
            self._warn_of_unused_bloom()

    def draw(self, frame: Frame, /, **uniforms: Any) -> None:
        """Draw the shader. A subclass can pass values for uniforms of the shader's own."""
        uniforms = {**self._inputs(frame), **uniforms}
        if (frame._sample and any(frame._sample)) or frame._tile or frame._defines:
            if not self._is_jittered:
                self._program.close()
                defines = {"MC_JITTER": 1, **(frame._defines or {})}
                self._program, self._is_jittered = Program(self._code, defines=defines), True
                if frame._defines and self._pipeline:
                    self._pipeline.redefine(frame._defines)
            left, bottom, *size = frame._tile or (0, 0, *frame.size)
            uniforms["mc_jitter_px"] = left + frame.jitter[0], bottom + frame.jitter[1]
            uniforms["iResolution"] = (*size, 1)
        if self._is_hdr():
            if __debug__:  # a live edit may have added the pragma
                self._pipeline = self._pipeline or HdrPipeline()
            assert self._pipeline
            light = self._pipeline.begin(frame.size)
            if not self._sets_every_pixel():
                light.clear((0, 0, 0, 0))
            self._program.draw(light, **uniforms)
            if frame._viewport.average:
                frame._viewport.average(light)
            self._pipeline.tone_map_into(frame.target, self.bloom)
        else:
            self._program.draw(frame.target, **uniforms)
        if __debug__:
            warn_of_own_uniforms(self._program)

    _is_one_shader = True
    _keeps_show_time = False

    def _sets_every_pixel(self) -> bool:
        # A production's subclass may choose not to draw.
        return baked_constant(
            type(self).__module__.startswith("microcosm64.show.")
            and "discard" not in self._program._source.glsl
        )

    def _warn_of_black_channels(self) -> None:
        name = shown(self._code.file)
        for number, channel in enumerate((*self._channels, None, None, None, None)[:4]):
            if not channel and f"iChannel{number}" in self._program:
                log.warning("%s reads iChannel%d, which has no image and is black", name, number)

    def _warn_of_unused_bloom(self) -> None:
        if self.bloom.strength and self.bloom != Bloom() and not self._is_hdr():
            name = shown(self._code.file)
            log.warning("%s is not HDR, so it has no bloom: add #pragma microcosm hdr", name)

    def _is_hdr(self) -> bool:
        return baked_constant(self._hdr or self._program._source.has_pragma("hdr"))

    def _timed(self, frame: Frame) -> Frame:
        """In a performance, a set's member carries on at the time at which the last left off."""
        if self._keeps_show_time:
            frame = copy(frame)
            frame.time = frame.show_time
        return frame

    def _inputs(self, frame: Frame) -> Mapping[str, Any]:
        frame = self._timed(frame)
        # iChannelTime stays at zero, as it does on Shadertoy for a picture.
        inputs: dict[str, Any] = {"iResolution": (*frame.size, 1), "iTime": frame.time}
        if FEATURES.frame_count:
            inputs |= {"iTimeDelta": frame.delta, "iFrameRate": frame.fps}
            inputs |= {"iFrame": frame.index, "iSampleRate": SAMPLE_RATE}
        if FEATURES.mouse:
            inputs |= {"iMouse": _i_mouse(frame.mouse), "mc_pointer": frame.mouse.position}
        if FEATURES.date:
            date = frame.date
            today = date - date.replace(hour=0, minute=0, second=0, microsecond=0)
            inputs["iDate"] = date.year, date.month - 1, date.day, today.total_seconds()
        for number, channel in enumerate(self._channels):
            if channel:
                inputs[f"iChannel{number}"] = channel
                inputs[f"iChannelResolution[{number}]"] = (*channel.size, 1)[:3]
        return inputs


def _i_mouse(mouse: Mouse) -> tuple[float, float, float, float]:
    if not mouse.drag_start:
        return 0, 0, 0, 0
    # The signs carry the button's state, so a press on the very edge must not be quite zero.
    x, y = (max(value, 1e-6) for value in mouse.drag_start)
    return *mouse.drag_end, x if mouse.down else -x, y if mouse.pressed else -y
