"""What every act stands on: one world with its sun, two baked textures, the hero and the motes."""

from collections.abc import Sequence
from math import sin

import microcosm64 as mc

from .hero import Hero
from .procedural import SHARED, Procedural


class Stage:
    """Acts share its world, and so the programs of the hero and the motes too."""

    def __init__(self) -> None:
        self._tile = mc.Target((1024, 1024), "rgba16f", filter="mipmap", wrap="repeat")
        self._sky = mc.Target((2048, 384), "rgba16f")
        SHARED.update(tile_map=self._tile, sky_map=self._sky)
        self.beams = mc.ScreenBeams()
        self.sun, self.fog = mc.Sun((0, 1, 0), (0, 0, 0)), mc.Fog(beams=self.beams)
        self.hero = Hero()
        self._world = mc.World([self.sun, self.hero.lamp], fog=self.fog, shadow_scale=50)
        self._motes = Procedural("common/motes", (1, 1), 1600, blend="add", unlit=True)

    def bake(self) -> None:
        """The first act calls this as it loads."""
        mc.Program("tile.frag").draw(self._tile)
        self._tile.color.update_mipmaps()
        mc.Program("sky.frag").draw(self._sky)

    def look(
        self, frame: mc.Frame, view: Sequence[float], far: float, jolt: float = 0, roll: float = 0
    ) -> None:
        """`view` is the eye, its target, the field of view, and how soft the background is."""
        time = frame.show_time
        fov_y, frame.post.depth_of_field = view[6:]
        self.eye, target = mc.Vec3(*view[:3]), mc.shake(time, jolt) + view[3:6]
        near = max(min(self.eye.distance(target) * 0.05, 0.1), far * 1e-4)
        up = roll + 0.015 * sin(time * 0.4), 1, 0
        frame.look(mc.Camera(self.eye, target, up, fov_y, near, far))
        frame.post.bloom, frame.post.bloom_threshold = 0.06, 0.8
        frame.post.motion_blur = 0.006
        SHARED.update(clock=time, pulse=frame.pulse("kick", 1.5))

    def light(self, direction: Sequence[float], color: Sequence[float]) -> None:
        self.sun.direction, self.sun.color = direction, color
        SHARED.update(sunward=mc.Vec3(*direction).normalized(), sunlight=color)

    def motes(self, color: Sequence[float], box: float, rise: float, bubbles: float = 0) -> mc.Prop:
        """Dust, marine snow or sparks, in a box of that size round the eye."""
        return self._motes.prop(mote_color=color, box=box, rise=rise, bubbles=bubbles)

    def draw(
        self,
        frame: mc.Frame,
        environment: mc.Environment,
        props: Sequence[mc.Prop],
        *lamps: mc.PointLight,
    ) -> None:
        self._world.environment = environment
        self._world.lights = [self.sun, *lamps]
        frame.target.uniforms |= SHARED
        self._world.draw(frame, props)


stage = Stage()
