"""Lights, surroundings and air, and the passes that draw props in them."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.context import current_context
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface, Target
from microcosm64.kit.batches import Batch, batched, check_props
from microcosm64.kit.generated_mesh import GeneratedMesh
from microcosm64.kit.light_bodies import draw_light_bodies
from microcosm64.kit.material import Prop
from microcosm64.kit.prop_drawer import PropDrawer
from microcosm64.kit.screen_beams import draw_screen_beams
from microcosm64.kit.second_passes import draw_traced, draw_transparent, far_to_near
from microcosm64.kit.world_lights import focus_of, prepare_lights
from microcosm64.kit.world_probes import WorldProbes
from microcosm64.packing import report
from microcosm64.paths import StrPath
from microcosm64.render.lighting.environment import Environment
from microcosm64.render.lighting.fog import Fog, ScreenBeams
from microcosm64.render.lighting.gobo import Gobo
from microcosm64.render.lighting.irradiance_grid import IrradianceGrid
from microcosm64.render.lighting.light_block import are_lights, features_of
from microcosm64.render.lighting.lights import AreaLight, Light
from microcosm64.render.lighting.reflection_probe import ReflectionProbe
from microcosm64.render.lighting.reflections import Mirror, ScreenReflections
from microcosm64.show.frame import Frame


def _is_environment(name: str, value: object) -> None:
    if not isinstance(value, Environment):
        checks.color(f"{name}, unless it is an Environment, a Sky or a Panorama,", value)


@checks.validated
class World:
    """Lights, what surrounds them, and the air between.

    An `environment` that is a colour lights a white matte surface to that colour. Without
    `background`, it lights the scene and is not drawn. Up to 64 lights may shine at once, 8 of them
    with shadows. The fields may be changed in any frame.

    `probes` give shiny things a room to reflect, and `bounce` adds light that has bounced.
    """

    lights: Annotated[Sequence[Light], are_lights]
    environment: Annotated[Environment | Sequence[float], _is_environment]
    fog: Annotated[Fog | None, checks.Optional(checks.Kind([Fog]))]
    background: bool
    shadow_scale: Annotated[float, checks.Range(10, 200)]
    """The shadow maps' sides, in percent of twice the frame's height."""
    _first_features: set[str]
    _probes: Any

    def __init__(
        self,
        lights: Sequence[Light] = (),
        environment: Environment | Sequence[float] = (0.0, 0.0, 0.0),
        fog: Fog | None = None,
        *,
        background: bool = True,
        shadow_scale: float = 100,
        probes: Sequence[ReflectionProbe] = (),
        bounce: IrradianceGrid | None = None,
    ) -> None:
        self.environment, self.fog, self.background = environment, fog, background
        self._set_up(lights)
        self.shadow_scale = shadow_scale
        self._first_features = {"MC_WORLD", *self._fog_features()}
        if probes or bounce:
            self._probes = WorldProbes(self, probes, bounce)

    def _set_up(self, lights: Sequence[Light]) -> None:
        self.lights, self._drawer = lights, PropDrawer()
        # What it was made with stays in its shaders, so that a light or the fog can come and go.
        first = tuple(light for light in lights if isinstance(light, Light))
        self._first_lights = features_of(first) if first else None
        self._first_features = set()
        self._probes = None
        self._history: dict[object, tuple[int, Sequence[Prop]]] = {}
        """By renderer: the number of the last frame that it drew, and that frame's props."""

    def draw(self, frame: Frame, props: Iterable[Prop]) -> None:
        """After `frame.look`: the props' shadows, the props, and the environment behind them.

        A prop is taken to have moved from the one with its mesh, at its place in the last list.
        """
        props, renderer, drawer = tuple(props), frame.renderer, self._drawer
        if __debug__:
            check_props(props)
            are_lights("World.lights", self.lights)
        scene, number = renderer.scene, current_context().frame_number
        drawn_in, earlier = self._history.get(renderer, (-2, ()))
        self._history[renderer] = number, props
        batches = batched(props, earlier if number == drawn_in + 1 else ())

        if isinstance(self._probes, WorldProbes):
            self._probes.bake(drawer)
        scene.uniforms |= self._prepare(batches, frame)
        if isinstance(self._probes, WorldProbes):
            scene.uniforms |= self._probes.capture(self, scene.uniforms, batches)
        mirrored = tuple(b for b in batches if isinstance(b.prop.material.reflections, Mirror))
        if mirrored:
            self._capture_mirrors(scene, batches, mirrored)
        self._draw_opaque(scene, batches)
        traced = tuple(
            b for b in batches if isinstance(b.prop.material.reflections, ScreenReflections)
        )
        if traced:
            draw_traced(drawer, scene, traced)
        area_lights = tuple(light for light in self.lights if isinstance(light, AreaLight))
        if area_lights:
            draw_light_bodies(drawer, scene, area_lights)
        transparent = tuple(b for b in batches if b.prop.material._is_transparent())
        if transparent:
            draw_transparent(drawer, scene, transparent)
        if isinstance(self.fog, Fog) and isinstance(self.fog.beams, ScreenBeams) and self.lights:
            draw_screen_beams(drawer, renderer, self.fog.beams)
        scene.bind()
        if __debug__:
            report("world", self, batches)

    def _prepare(self, batches: list[Batch], frame: Frame | None) -> dict[str, Any]:
        """Draw the shadow maps, settle the shaders' features, and give their uniforms."""
        drawer = self._drawer
        drawer.features = set(self._first_features)
        procedural = tuple(b.prop.mesh for b in batches if isinstance(b.prop.mesh, GeneratedMesh))
        if procedural:
            for mesh in dict.fromkeys(procedural):
                mesh._prepare(frame)
        uniforms = self._prepare_surroundings(batches, frame)
        uniforms["mc_noise_step"] = frame.renderer._noise_step if frame else 0
        lights = tuple(light for light in self.lights if isinstance(light, Light))
        if lights or self._first_lights:
            focus = (
                focus_of(frame, lights, self.shadow_scale) if frame else self._probes.shadow_focus()
            )
            uniforms |= prepare_lights(lights, self._first_lights, batches, focus, drawer)
        gobos = tuple(light.gobo for light in lights if isinstance(light.gobo, Gobo))
        if gobos:
            if __debug__ and len(set(gobos)) > 1:
                raise ArgumentError("a World's suns may share one Gobo, but not have several")
            drawer.features.add("MC_GOBO")
            uniforms |= gobos[0]._prepare(frame.time if frame else 0)
        if isinstance(self._probes, WorldProbes):
            uniforms |= self._probes.prepare(drawer)
        return uniforms

    def _prepare_surroundings(self, batches: list[Batch], frame: Frame | None) -> dict[str, Any]:
        uniforms: dict[str, Any] = {"mc_environment_color": self.environment}
        if isinstance(self.environment, Environment):
            self._drawer.features.add("MC_ENVIRONMENT")
            uniforms = self.environment._prepare()
        self._drawer.features |= self._fog_features()
        uniforms |= self.fog._uniforms() if isinstance(self.fog, Fog) else {}
        # In a film with alpha, a plain colour is only a backdrop.
        has_alpha = frame is not None and frame.renderer._backdrop
        self._is_backdrop = has_alpha and not isinstance(self.environment, Environment)
        uniforms["mc_far"] = frame.renderer._frame.camera.far if frame else 1000
        return uniforms

    def _fog_features(self) -> set[str]:
        if isinstance(self.fog, Fog):
            return {"MC_FOG", "MC_BEAMS"} if self.fog._has_own_beams() else {"MC_FOG"}
        return set()

    def _capture_mirrors(
        self, scene: Target, batches: list[Batch], mirrored: Sequence[Batch]
    ) -> None:
        mirror: Any
        for mirror in {batch.prop.material.reflections: None for batch in mirrored}:
            seen = [batch for batch in batches if batch.prop.material.reflections is not mirror]
            mirror._capture(scene, partial(self._draw_offscreen, scene.uniforms, seen))

    def _draw_offscreen(
        self, uniforms: dict[str, Any], batches: list[Batch], target: Surface
    ) -> None:
        """For a mirror or a probe. Glass there shows the environment, and not what is behind it."""
        target.uniforms = uniforms | target.uniforms
        self._draw_opaque(target, batches)
        transparent = tuple(b for b in batches if b.prop.material._is_transparent())
        for batch in far_to_near(target, transparent) if transparent else ():
            self._drawer.draw(target, batch)

    def _draw_opaque(self, target: Surface, batches: list[Batch]) -> None:
        for batch in batches:
            if not batch.prop.material._is_transparent():
                self._drawer.draw(target, batch)
        self._draw_background(target)  # last, so that it is worked out only where it shows

    def _draw_background(self, target: Surface) -> None:
        is_drawn = (
            self.background and not self._is_backdrop
        ) or "mc_is_offscreen" in target.uniforms
        fragment: tuple[StrPath, ...] = ("background.frag",)
        own = {}
        if isinstance(self.environment, Environment):
            fragment = self.environment._shader, *fragment
            own = self.environment._own_uniforms()
        if is_drawn or self.fog:
            program = self._drawer.program("sky.vert", fragment, self._drawer.features)
            state = DrawState(depth_test=True, blend=None if is_drawn else "premultiplied")
            program.draw(target, state, mc_background=is_drawn, **own)
