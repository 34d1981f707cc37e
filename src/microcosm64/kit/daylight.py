"""Sun, sky and fog, and the passes that draw props in them."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.gl.context import current_context
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.kit.material import Material, Prop
from microcosm64.kit.shadow import SunShadow
from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3
from microcosm64.packing import report
from microcosm64.paths import StrPath
from microcosm64.show.frame import Frame

_BEHIND = DrawState(depth_test=True)
_TWO_SIDED = DrawState(depth_test=True, depth_write=True)
_STATES = [
    [DrawState(depth_test=True, depth_write=True, cull=cull, winding=way) for way in ("ccw", "cw")]
    for cull in ("back", None)
]
"""By whether a prop is two-sided, and then by whether it is mirrored."""


_Vector = Annotated[Sequence[float], checks.vector]


@checks.validated
class Daylight:
    """Colours are linear light, in which white paper that faces the sun reads `sun_color`.

    At a distance of 1 / `fog`, about two thirds of a thing is lost in the haze. `clouds` is their
    cover, from 0 to 1. The fields may be changed in any frame.
    """

    sun_direction: _Vector
    sun_color: _Vector
    sky_color: _Vector
    horizon_color: _Vector
    ground_color: _Vector
    fog: Annotated[float, checks.Range(0, 1e6)]
    clouds: Annotated[float, checks.Range(0, 1)]
    shadow: Annotated[SunShadow, checks.Kind([SunShadow])]

    def __init__(
        self,
        sun_direction: Sequence[float] = (-0.6, 0.55, 0.45),
        *,
        sun_color: Sequence[float] = (1.7, 1.35, 0.95),
        sky_color: Sequence[float] = (0.03, 0.11, 0.34),
        horizon_color: Sequence[float] = (0.36, 0.41, 0.47),
        ground_color: Sequence[float] = (0.13, 0.1, 0.08),
        fog: float = 0.02,
        clouds: float = 0.4,
        shadow: SunShadow | None = None,
    ) -> None:
        self.sun_direction, self.sun_color, self.fog = sun_direction, sun_color, fog
        self.sky_color, self.horizon_color, self.ground_color = (
            sky_color,
            horizon_color,
            ground_color,
        )
        self.clouds = clouds
        self.shadow = shadow or SunShadow()
        self._sky = Program("sky.vert", "sky.frag")
        self._programs: dict[tuple[StrPath, StrPath], Program] = {}
        self._history: dict[object, tuple[int, Sequence[Prop]]] = {}
        """By renderer: the number of the last frame that it drew, and that frame's props."""
        if __debug__:
            report("daylight", self)

    @property
    def uniforms(self) -> dict[str, Any]:
        """For a program of your own that includes `<daylight.glsl>`."""
        return {
            "sun_direction": Vec3(*self.sun_direction).normalized(),
            "sun_color": self.sun_color,
            "sky_color": self.sky_color,
            "horizon_color": self.horizon_color,
            "ground_color": self.ground_color,
            "fog": self.fog,
            "clouds": self.clouds,
            **self.shadow.uniforms,
        }

    def draw(self, frame: Frame, props: Iterable[Prop]) -> None:
        """After `frame.look`: the props' shadows, the props, and the sky behind them.

        A prop is taken to have moved from the one with its mesh, at its place in the last list.
        """
        props = tuple(props)
        if __debug__:
            for prop in props:
                checks.kind("each of the list of props", prop, Prop)
                checks.kind("a prop's mesh", prop.mesh, GpuMesh)
                checks.kind("a prop's material", prop.material, Material)
                checks.kind("a prop's model", prop.model, Mat4)
        scene, number = frame.renderer.scene, current_context().frame_number
        drawn_in, earlier = self._history.get(frame.renderer, (-2, ()))
        earlier = earlier if number == drawn_in + 1 else ()
        self._history[frame.renderer] = number, props
        self.shadow.cast(self.sun_direction, lambda: self._draw_casters(props))
        scene.uniforms |= self.uniforms
        for index, (mesh, material, model, _) in enumerate(props):
            has_history = index < len(earlier) and earlier[index].mesh is mesh
            for span, is_mirrored in mesh._mirror_runs() if mesh._mirror_runs else [(None, False)]:
                mesh.draw(
                    self._program(material._vertex, material._fragment),
                    _STATES[bool(material.two_sided)][is_mirrored != model.is_mirror()],
                    span,
                    scene,
                    model=model,
                    model_before=earlier[index].model if has_history else model,
                    base_color=material.color,
                    roughness=material.roughness,
                    metallic=material.metallic,
                    emission=material.emission,
                    **material.uniforms,
                )
        self._sky.draw(scene, _BEHIND)  # last, so that it is worked out only where it shows
        frame.post.sun_direction = self.sun_direction

    def _draw_casters(self, props: Sequence[Prop]) -> None:
        for mesh, material, model, casts_shadow in props:
            if casts_shadow:
                program = self._program(material._vertex, "depth.frag")
                own = {name: value for name, value in material.uniforms.items() if name in program}
                mesh.draw(program, _TWO_SIDED, None, self.shadow._map, model=model, **own)

    def _program(self, vertex: StrPath, fragment: StrPath) -> Program:
        """Materials with the same shaders share a program, which lasts as long as its show."""
        program = self._programs.get((vertex, fragment))
        if not program or not program._handle:
            program = self._programs[vertex, fragment] = Program(vertex, fragment)
        return program
