"""An act, and the things in it.

A thing is one GLSL file, which says where it is, what shape it has and how it is painted: see
thing.vert. Paths here start from the show's folder.
"""

from array import array
from bisect import bisect
from collections.abc import Sequence
from math import exp, sin
from typing import Any

import microcosm64 as mc

from ..score import SCORE

WORLD = mc.UniformBlock(
    "World",
    "vec3 sun_direction;float time;vec3 sun_color;float time_before;"
    "vec3 sky_color;float pulse;vec3 ground_color;float story;vec4 blob;",
)
NOISE = mc.noise_volume()
MAX_SITES = 4096
SOLID = mc.DrawState(depth_test=True, depth_write=True)
GLOWING = mc.DrawState(depth_test=True, blend="add")
BEHIND = mc.DrawState(depth_write=True)


def between(time: float, start: str, end: str | tuple[str, float]) -> float:
    """Eases from 0 to 1 between two moments of the score."""
    return mc.smoothstep(SCORE.time(start), SCORE.time(end), time)


def hop(times: Sequence[float], time: float) -> tuple[int, float, float]:
    """The last of `times` to have come, the share of the way to the next, and how long that is."""
    index = bisect(times, time, 1, len(times) - 1) - 1
    length_s = times[index + 1] - times[index]
    return index, mc.phase(time, times[index], length_s), length_s


def wobble(since_s: float) -> float:
    """Of a jelly that landed that long ago."""
    return 0.45 * exp(-6 * since_s) * sin(min(since_s, 9) * 22 + 1)


class Act(mc.Scene):
    lines = 1620
    shadow_px = 2048

    def load(self) -> None:
        self.sites = mc.Texture((MAX_SITES, 1), "rgba32f", filter="nearest")
        """Where things stand, and how large they are."""
        self.shadow, self.picture = mc.SunShadow(size=self.shadow_px), mc.PictureCopy()
        self.shared: dict[str, Any] = {"noise_map": NOISE, "sites": self.sites}
        """Uniforms for every pass, the sun's too."""
        self.defines = SCORE.defines
        """Constants for every program."""

    def set_sites(self, numbers: "array[float]") -> None:
        """Four to a site."""
        self.sites.write(numbers + array("f", [0]) * (4 * MAX_SITES - len(numbers)))

    def program(self, fragment: Sequence[str], vertex: Sequence[str] = ()) -> mc.Program:
        """With no `vertex` it covers the screen."""
        return mc.Program(
            *([f"../{file}" for file in stage] for stage in (vertex, fragment) if stage),
            defines=self.defines,
            blocks=[WORLD],
        )

    def tile(self, baker: mc.Program, **uniforms: Any) -> mc.Target:
        tile = mc.Target((1024, 1024), filter="mipmap", wrap="repeat")
        baker.draw(tile, noise_map=NOISE, **uniforms)
        tile.color.update_mipmaps()
        return tile

    def look(self, frame: mc.Frame, view: Sequence[float], jolt: float = 0.0) -> None:
        """`view` is the eye, its target, the field of view, and how soft the background is."""
        tremble, time = mc.shake(frame.show_time, jolt), frame.show_time
        eye, target = mc.Vec3(*view[:3]), tremble + view[3:6]
        near = min(eye.distance(target) * 0.05, 0.1)
        frame.look(mc.Camera(eye, target, fov_y=view[6], near=near, far=400))
        frame.post.depth_of_field = view[7]
        self.shared["eye_position"] = eye
        frame.target.uniforms = self.shared | frame.target.uniforms
        WORLD.update(time=time, time_before=time - frame.delta, pulse=frame.pulse("kick", 1.5))

    def draw_casters(self, things: "list[Thing]") -> None:
        for thing in things:
            thing.cast(self)

    def cast_shadows(self, frame: mc.Frame, sun: Sequence[float], things: "list[Thing]") -> None:
        self.shadow.cast(sun, lambda: self.draw_casters(things))
        frame.target.uniforms |= self.shadow.uniforms


class Thing:
    """Copies of a mesh. Those in `shown` are drawn."""

    def __init__(
        self, act: Act, file: str, mesh: mc.GpuMesh, copies: int = 1, is_ghost: bool = False
    ) -> None:
        """A ghost is only light, which is added to what is behind it."""
        is_sculpted = type(mesh) is not mc.GpuMesh  # and so not a plain grid
        vertex = file, "common/creature.vert" if is_sculpted else "common/thing.vert"
        self.mesh, self.shown, self._state = mesh, range(copies), GLOWING if is_ghost else SOLID
        self._lit = act.program((file, f"common/{'ghost' if is_ghost else 'thing'}.frag"), vertex)
        if not is_ghost:
            self._caster = act.program((file, "common/caster.frag"), vertex)
        self.uniforms: dict[str, Any] = {}

    def draw(self) -> None:
        self._with(self._lit, self.uniforms)

    def cast(self, act: Act) -> None:
        self._with(self._caster, act.shared | self.uniforms)

    def _with(self, program: mc.Program, uniforms: dict[str, Any]) -> None:
        self.mesh.draw(program, self._state, len(self.shown), last=self.shown.stop - 1, **uniforms)
