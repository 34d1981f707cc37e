"""A whole Shadertoy as a scene: its buffers, its cube, its inputs and its sound."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from datetime import timedelta
from typing import Any

from microcosm64.audio.music import Music
from microcosm64.gl.program import Program
from microcosm64.packing import baked_data
from microcosm64.paths import StrPath, caller_file
from microcosm64.platform.window import Mouse
from microcosm64.show.frame import Frame
from microcosm64.show.shader.bloom import Bloom
from microcosm64.show.shader.channels import Channel, ChannelBinding, channel_of
from microcosm64.show.shader.main_image import warn_of_own_uniforms
from microcosm64.show.shader.passes import BufferPass, CubePass, Plan
from microcosm64.show.shader.scene import ShaderScene
from microcosm64.show.track_uniforms import follow_tracks


class Shadertoy(ShaderScene):
    """A Shadertoy JSON, a folder with an image.frag, or one shader with `channel` pragmas.

    `index` chooses among a list of them. Media is looked for in the folder `media`, and then
    beside the shader. `channels` are files for the Image pass. Its sound is its `music`, which is
    heard once it is given to the show.

    It plays ISF and other tools' shaders too. Their content tells which they are, unless `dialect`
    is "shadertoy", "isf", "bonzomatic", "glslviewer", "sandbox", "twigl" or "vscode".
    """

    warm_up = (0,)  # any later moment would replay every frame before it

    def __init__(
        self,
        path: StrPath,
        *,
        index: int = 0,
        media: StrPath | None = None,
        channels: Sequence[StrPath | None] = (),
        hdr: bool = False,
        bloom: Bloom | None = None,
        dialect: str | None = None,
    ) -> None:
        caller = caller_file()
        self._plan, sound, music = baked_data(
            path, lambda: _read(caller, path, index, media, channels, dialect)
        )
        self.music: Music | None = sound[0](*sound[1:]) if sound else music
        """Its Sound pass, or else the first music file among its inputs."""
        self._code = self._plan[-1][1]
        self._set_up((), hdr, bloom)
        self.has_feedback = any(
            type(source) is int and source >= reader
            for reader, (_, _, inputs) in enumerate(self._plan)
            for _, source, _, _ in inputs
        )

    def load(self) -> None:
        self._passes: list[BufferPass | CubePass] = []
        reads = [each[1:3] for _, _, inputs in self._plan for each in inputs]
        for place, (kind, code, _) in enumerate(self._plan[:-1]):
            filter = "mipmap" if (place, "mipmap") in reads else "linear"
            self._passes.append(kind[0](Program(code), filter, *kind[1:]))
        self._sources: dict[object, Channel] = dict(enumerate(self._passes))
        self._bindings = [[self._binding(*each) for each in inputs] for _, _, inputs in self._plan]
        self._stepped = -1
        super().load()

    def draw(self, frame: Frame, /, **uniforms: Any) -> None:
        """Draw every pass. A subclass can pass values for uniforms of the passes' own."""
        if __debug__:
            self._warn_of_typos(uniforms)
        for earlier in self._missed(frame) if self.has_feedback else ():
            self._step(earlier, uniforms)
        self._step(frame, uniforms)
        super().draw(frame, **self._for_pass(-1, self._program, uniforms))

    def _warn_of_typos(self, uniforms: Mapping[str, Any]) -> None:
        programs = self._program, *(each.program for each in self._passes)
        for name in uniforms:
            if not any(name in each or each._mentions(name) for each in programs):
                self._program._find(name)

    def _warn_of_black_channels(self) -> None:
        """The reader has done that."""

    def _binding(self, number: int | str, source: object, filter: str, wrap: str) -> ChannelBinding:
        if source not in self._sources:
            self._sources[source] = channel_of(source)
        return ChannelBinding(number, self._sources[source], filter, wrap)

    def _missed(self, frame: Frame) -> Iterator[Frame]:
        """The frames that feedback must go through before this one, with no mouse or keys."""
        if frame.index < self._stepped or not frame.index:
            self._stepped = -1
        is_steady = frame.index == round(frame.time * frame.fps)
        for index in range(self._stepped + 1, frame.index):
            earlier = copy(frame)
            earlier.fps = frame.fps if is_steady else frame.index / max(frame.time, 1e-6)
            earlier.index, earlier.time, earlier.delta = index, index / earlier.fps, 1 / earlier.fps
            earlier.show_time += earlier.time - frame.time
            earlier.date += timedelta(seconds=earlier.time - frame.time)
            earlier.mouse, earlier.keys = Mouse(), frozenset()
            yield earlier

    def _step(self, frame: Frame, uniforms: Mapping[str, Any]) -> None:
        follow_tracks(frame._show.tracks, frame.show_time)
        for channel in self._sources.values():
            channel.update(self._timed(frame))
        if self.has_feedback and frame.index == self._stepped:
            return  # it is paused, or this is another sample of the same frame
        for each in self._passes if self._stepped < 0 else ():
            each.clear()
        inputs = self._inputs(frame)
        for place, each in enumerate(self._passes):
            each.draw({**inputs, **self._for_pass(place, each.program, uniforms)})
            if __debug__:
                warn_of_own_uniforms(each.program)
        self._stepped = frame.index

    def _for_pass(self, place: int, program: Program, given: Mapping[str, Any]) -> dict[str, Any]:
        uniforms = dict(given)
        for binding in self._bindings[place]:
            binding.add_to(uniforms)
        return {name: value for name, value in uniforms.items() if name in program}


def _read(*arguments: Any) -> Plan:
    from microcosm64.show.shader.loading import read_shadertoy

    return read_shadertoy(*arguments)
