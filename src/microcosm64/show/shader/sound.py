"""A `mainSound` shader as music."""

from collections.abc import Sequence
from typing import Any

from microcosm64.audio.music import Callback, Music, Recording
from microcosm64.gl.context import ResourceGroup
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.show.shader.channels import ChannelBinding, Input, channel_of
from microcosm64.show.shader.main_image import warn_of_own_uniforms

_SIDE_PX = 512


class ShaderSound(Music):
    """All of it is drawn when it is first played, since only the window's thread can draw."""

    duration = 180.0

    def __init__(self, code: Any, inputs: Sequence[Input]) -> None:
        self._code, self._inputs = code, inputs
        self._recording: Recording | None = None

    def stream(self, start: float = 0.0) -> Callback:
        if not self._recording:
            with ResourceGroup.temporary():
                self._recording = Recording(self._drawn())
        return self._recording.stream(start)

    def _drawn(self) -> bytearray:
        program, target = Program(self._code), Target((_SIDE_PX, _SIDE_PX), "rgba32f")
        uniforms: dict[str, Any] = {"iSampleRate": SAMPLE_RATE}
        for number, source, filter, wrap in self._inputs:
            ChannelBinding(number, channel_of(source), filter, wrap).add_to(uniforms)
        samples, frames = bytearray(), int(self.duration * SAMPLE_RATE)
        for first in range(0, frames, _SIDE_PX**2):
            program.draw(target, mc_first=first, **uniforms)
            samples += target.color.read().cast("B").cast("Q")[::2].tobytes()  # red with green
        if __debug__:
            warn_of_own_uniforms(program)
        del samples[8 * frames :]
        return samples
