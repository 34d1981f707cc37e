"""The set of Scene 1 and of the end card: a mirror floor between towers, under a dusk sky."""

import microcosm64 as mc

from ..common.procedural import SHARED, Procedural, facing
from ..common.stage import stage
from ..common.timing import ease

MAGENTA, TEAL = mc.Vec3(1, 0.3, 0.3), mc.Vec3(0.2, 0.7, 0.9)
GATES_DEPTH = 75
"""How far under the floor the gates wait for the title."""


class City:
    def __init__(self) -> None:
        self._floor = Procedural("toys/floor", (8, 8), cell_px=0, reflections=mc.Mirror(scale=75))
        self._towers = Procedural("toys/towers", (4, 7), 1920, 1, 0)
        self._gates = Procedural("toys/rings", (720, 16), 6, cell_px=0.5)
        self._dusk = mc.Environment("dusk.glsl")
        self.lamp = mc.PointLight((0, 0, 0), (0, 0, 0), shadow=True, reach=20)
        """The seed's light."""

    def draw(
        self,
        frame: mc.Frame,
        props: list[mc.Prop],
        sun_height: float,
        awake: float = 1,
        teal: float = 0,
        shock: float = 999,
    ) -> None:
        """The GLSL files say what the last three are."""
        mood, fog = MAGENTA.lerp(TEAL, teal) * awake, stage.fog
        # The light stands above the sun's disc, so that its glare on the floor is out of view.
        stage.light((0, sun_height + 0.4, -1), mood * (0.3, 0.4, 0.25) * awake * awake)
        stage.sun.radius, stage.sun.shadow_reach, stage.sun.gobo = 0.1, 60, None
        fog.density, fog.color, fog.absorption = 0.005 * min(awake * 9, 1), (0.7, 0.6, 1), (0, 0, 0)
        fog.height, fog.falloff, fog.anisotropy = 0, 12, 0.8
        stage.beams.gain = 0.55 + 16 * ease(frame, "bang", 0.5, 0)
        # The surroundings are filtered again when these change. What only the eye sees, such as
        # the sun's disc, comes from the target's uniforms instead.
        self._dusk.uniforms = {"awake": awake, "teal": teal, "sky_map": SHARED["sky_map"]}
        frame.target.uniforms["sun_height"] = sun_height
        if awake:
            neon, sunk = mood * (1, 1.2, 1), GATES_DEPTH * ease(frame, "hook_b", 1, -1)
            props += (
                self._gates.prop(facing((0, -sunk, 0)), False, neon=neon, is_gate=True),
                self._towers.prop(neon=neon),
                self._floor.prop(shadow=False, shock=shock, neon=neon),
                stage.motes(mood * 1.5 + 0.2 * awake, 14, 0.2),
            )
        stage.draw(frame, self._dusk, props, stage.hero.lamp, self.lamp)
