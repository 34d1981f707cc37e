"""Particles that keep no state: the vertex stage works each one out from its number and its age."""

from collections.abc import Sequence
from copy import copy
from itertools import chain
from math import cos, pi
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.gl.gpu_mesh import MAX_INSTANCES, GpuMesh
from microcosm64.gl.program import Program
from microcosm64.gl.shader_code import Code
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface
from microcosm64.kit.generated_mesh import GeneratedMesh
from microcosm64.kit.particle_births import Births, bursts_at, stream_at
from microcosm64.kit.particle_emitters import emitter_table
from microcosm64.kit.particle_taa import exempt_from_taa
from microcosm64.mesh.mesh import Mesh
from microcosm64.packing import report
from microcosm64.show.frame import Frame
from microcosm64.timing.span import MAX_TIME_S

MAX_PARTICLES, MAX_LIFE_S = 2**20, 1e4
MAX_KEYS, _BIRTHS_IN_A_DRAW, _SPRITES_IN_AN_INSTANCE = 8, 32, 64
"""As in particle.vert. An instance of only one sprite would leave most of a GPU idle."""
_FAR = 1e30

Numbers = float | Sequence[float]
Colors = Sequence[float] | Sequence[Sequence[float]]


def _listed(value: Any) -> Any:
    """A lone number stands for a list of one."""
    return value if hasattr(value, "__len__") else (value,)


def _color_keys(color: Any) -> Any:
    return color if hasattr(color[0], "__len__") else (color,)


def _are_numbers(most: int, low: float, high: float) -> Any:
    def rule(name: str, value: Any) -> None:
        checks.whole(f"the length of {name}", len(_listed(value)), 1, most)
        for number in _listed(value):
            checks.number(name, number, low, high)

    return rule


def _are_colors(name: str, value: Any) -> None:
    checks.whole(f"the length of {name}", len(_listed(value)), 1, MAX_KEYS)
    for color in _color_keys(_listed(value)):
        checks.color(name, color)


def _are_bursts(name: str, value: Any) -> None:
    try:
        is_good = isinstance(value, str) or all(abs(time) <= MAX_TIME_S for time in value[:])
    except (TypeError, KeyError, ValueError):
        is_good = False
    if not is_good:
        raise ArgumentError(f"{name} must be a part's name or a list of times, not {brief(value)}")


def _is_span(name: str, value: Any) -> None:
    checks.vector(name, value[:2] if isinstance(value, tuple | list) else value, 2)
    checks.number(f"the end of {name}", value[1], value[0], MAX_TIME_S)


_Length = Annotated[float, checks.Range(0, 1e6)]


@checks.validated
class Particles(GeneratedMesh):
    """Sprites, streaks or copies of a `mesh`, for a `Prop`, whose material lights them.

    There are `count` in each of the `bursts`, or with none, in a steady stream. They start from the
    `emitter`: a point, a list of points, or the surface of a `Mesh`. Places and directions are in
    the prop's space, and times are the show's. The fields may be changed in any frame, and then
    hold for the whole life of each particle.
    """

    count: Annotated[int, checks.Range(0, MAX_PARTICLES, is_whole=True)]
    bursts: Annotated[str | Sequence[float] | None, checks.Optional(_are_bursts)]
    """Times, or the name of a song's part. A note's velocity is the share that it lets out."""
    burst_s: Annotated[float, checks.Range(0, MAX_LIFE_S)]
    """How long a burst takes to come out."""
    span: Annotated[tuple[Any, ...] | None, checks.Optional(_is_span)]
    """The start and end of the births. With None, a stream has always been running."""
    life: Annotated[Numbers, _are_numbers(2, 1e-3, MAX_LIFE_S)]
    """Seconds, or the two ends of a range."""
    radius: _Length
    """Of a ball round the emitter's point, anywhere in which one may start."""
    box: Annotated[Sequence[float], checks.vector]
    """The same for a box, by half of each side."""
    direction: Annotated[Sequence[float] | None, checks.Optional(checks.direction)]
    """With None, it is the normal of a mesh, or up from a point."""
    spread: Annotated[float, checks.Range(0, pi)]
    """The most that one strays from that, in radians. At pi they go every way."""
    speed: Annotated[Numbers, _are_numbers(2, -1e6, 1e6)]
    """At birth: a number, or the two ends of a range."""
    gravity: Annotated[Sequence[float], checks.vector]
    """An acceleration. With `drag` it is a wind too, of `gravity / drag`."""
    drag: Annotated[float, checks.Range(0, 1e3)]
    """Speed falls to 1/e in `1 / drag` seconds."""
    curl: _Length
    """The speed of the eddies that carry them."""
    curl_size: Annotated[float, checks.Range(1e-6, 1e6)]
    """The width of the largest eddies."""
    size: Annotated[Numbers, _are_numbers(MAX_KEYS, 0, 1e6)]
    """A sprite's radius, or a mesh's scale. Up to 8 of them are spread evenly over the life."""
    size_jitter: Annotated[float, checks.Range(0, 1)]
    """Each one is smaller by up to this share."""
    color: Annotated[Colors, _are_colors]
    """It multiplies the material's. Up to 8 are spread evenly over the life."""
    alpha: Annotated[Numbers, _are_numbers(MAX_KEYS, 0, 1)]
    """The same for the material's alpha."""
    streak_s: Annotated[float, checks.Range(0, 10)]
    """A sprite is drawn out to where it was this long ago."""
    spin: Annotated[float, checks.Range(0, 1e4)]
    """The fastest that one turns, in radians a second. At 0 all are upright."""
    soft: _Length
    """A blended one fades out over this distance in front of a surface."""
    seed: Annotated[int, checks.Range(0, 2**24, is_whole=True)]

    def __init__(
        self,
        count: int,
        emitter: Mesh | Sequence[float] | Sequence[Sequence[float]] = (0.0, 0.0, 0.0),
        *,
        mesh: GpuMesh | None = None,
        bursts: str | Sequence[float] | None = None,
        burst_s: float = 0.0,
        span: tuple[Any, ...] | None = None,
        life: Numbers = (1.0, 2.0),
        radius: float = 0.0,
        box: Sequence[float] = (0.0, 0.0, 0.0),
        direction: Sequence[float] | None = None,
        spread: float = 0.5,
        speed: Numbers = (0.5, 1.0),
        gravity: Sequence[float] = (0.0, 0.0, 0.0),
        drag: float = 0.0,
        curl: float = 0.0,
        curl_size: float = 1.0,
        size: Numbers = 0.02,
        size_jitter: float = 0.5,
        color: Colors = (1.0, 1.0, 1.0),
        alpha: Numbers = (1.0, 1.0, 0.0),
        streak_s: float = 0.0,
        spin: float = 0.0,
        soft: float = 0.0,
        seed: int = 0,
    ) -> None:
        self.count, self.bursts, self.burst_s, self.span = count, bursts, burst_s, span
        self.life, self.radius, self.box, self.seed = life, radius, box, seed
        self.direction, self.spread, self.speed = direction, spread, speed
        self.gravity, self.drag, self.curl, self.curl_size = gravity, drag, curl, curl_size
        self.size, self.size_jitter, self.color, self.alpha = size, size_jitter, color, alpha
        self.streak_s, self.spin, self.soft = streak_s, spin, soft
        self._table, self._triangles = emitter_table(emitter)
        self._defines, self._blocks = {}, ()
        self._distances = 0.0, _FAR
        self._is_sprite = mesh is None
        if mesh is None:
            sprites = range(0, 4 * _SPRITES_IN_AN_INSTANCE, 4)
            mesh = GpuMesh.procedural(
                [n + corner for n in sprites for corner in (0, 1, 2, 2, 1, 3)]
            )
            self._defines["MC_SPRITES"] = 1
        checks.kind("mesh", mesh, GpuMesh)
        self._mesh = mesh
        self._note_features()
        if __debug__:
            report("procedural mesh", self)

    def _note_features(self) -> None:
        """One that it has had stays in its shader, so that it can fade through 0."""
        if self.curl:
            self._defines["MC_CURL"] = 1
        if self.soft:
            self._defines["MC_SOFT"] = 1

    def _stages(self, fragment: Any) -> tuple[Code, Code]:
        parts = fragment if isinstance(fragment, tuple) else (fragment,)
        return "particle.vert", fragment if fragment == "depth.frag" else ("particle.frag", *parts)

    def _between(self, near: float, far: float) -> "Particles":
        """Only those at such a distance from the eye."""
        part = copy(self)
        part._distances = near, far
        return part

    def _prepare(self, frame: Frame | None) -> None:
        """A bake must not depend on the time, and so sees none."""
        self._births: Births = []
        if not frame or not self.count:
            return
        self._note_features()
        life_s = max(_listed(self.life))
        span = self.span[:2] if self.span else (-_FAR, _FAR)
        if self.bursts is None:
            self._births = stream_at(frame.show_time, self.count, life_s, *span)
        else:
            self._births = bursts_at(frame, self.bursts, self.count, life_s, self.burst_s, *span)
        has_history = frame.renderer._frame._age
        if self._births and has_history:
            exempt_from_taa(frame.renderer)
        self._options = self._packed_options(frame.delta if has_history else 0.0)

    def _packed_options(self, step_s: float) -> tuple[float, ...]:
        """As particle.vert reads them. One array takes far less Python than a dozen uniforms."""
        colors, sizes, alphas = _color_keys(self.color), _listed(self.size), _listed(self.alpha)
        life, speed = _listed(self.life), _listed(self.speed)
        direction = (0, 0, 0) if self.direction is None else self.direction
        keys = *chain(*colors), *sizes, *alphas
        return (
            *(*self.box, self.radius),
            *(*direction, cos(self.spread)),
            *(life[0], life[-1], speed[0], speed[-1]),
            *(*self.gravity, self.drag),
            *(self.size_jitter, self.streak_s, self.spin, self.soft),
            *(self.curl, 2 * pi / self.curl_size, step_s, 0),
            *(self.count, self._triangles, self.seed, 0),
            *(len(colors), len(sizes), len(alphas), 0),
            *keys + (0,) * (-len(keys) % 4),
        )

    def _draw(
        self,
        program: Program,
        states: Sequence[DrawState],
        target: Surface,
        uniforms: dict[str, Any],
    ) -> None:
        if __debug__ and self._mesh._mirror_runs:
            raise ArgumentError("the mesh of Particles has instances, which would be lost")
        if not self._births:
            return
        state = states[not self._is_sprite and uniforms["model"].is_mirror()]
        uniforms = uniforms | {"mc_emitter": self._table, "mc_options": self._options}
        in_an_instance = _SPRITES_IN_AN_INSTANCE if self._is_sprite else 1
        in_a_draw = min(_BIRTHS_IN_A_DRAW, MAX_INSTANCES // self.count)
        for first in range(0, len(self._births), in_a_draw):
            births = self._births[first : first + in_a_draw]
            total = (len(births) - 1) * self.count + births[-1][2]
            uniforms["mc_births"] = tuple(chain(*births))
            uniforms["mc_draw"] = *self._distances, target.size[1], total
            self._mesh.draw(program, state, -(-total // in_an_instance), target, **uniforms)
