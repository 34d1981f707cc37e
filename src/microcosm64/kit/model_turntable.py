"""A model in a photographer's studio, framed whatever its size and the picture's shape."""

from math import cos, hypot, sin, tan, tau
from typing import Any

from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.kit.material import Material, Prop
from microcosm64.kit.model import Model
from microcosm64.kit.world import World
from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3
from microcosm64.mesh.primitives import plane
from microcosm64.render.camera import Camera
from microcosm64.render.lighting.environment import Environment
from microcosm64.render.lighting.lights import Sun
from microcosm64.show.frame import Frame
from microcosm64.show.show import Show

_TURN_S = 8
_FIRST_ANGLE = -0.5
"""A three-quarter view, in radians."""
_FOV_Y, _ELEVATION = 0.42, 0.36
"""The camera looks down by more than half its view, so the floor fills the background."""
_MARGIN, _NEAREST = 1.2, 0.5
"""The model's longest side is 1, but an animation may shrink it to nothing."""
_MOST_POSES, _PROPS_IN_ALL = 48, 4000
"""How much of an animation is looked at, to see how far it goes."""
_HEIGHT_DIGITS = 3
_FLOOR_GAP = 0.002
"""So that a flat model does not fight the floor for depth."""


def model_turntable(model: Model) -> Show:
    """One turn, in 8 s or in as long as its animation lasts."""
    place = model.fit()
    rings = _rings(model, place)
    bottom, middle = min(rings), Vec3(0, (min(rings) + max(rings)) / 2, 0)
    key = Sun((-0.6, 0.9, 0.6), (0.75, 0.72, 0.68), radius=0.06)
    world = World([key], Environment("model_studio.glsl"))
    paper = Material((0.1, 0.105, 0.12), roughness=1, ior=1)
    floor = GpuMesh(plane(2))

    def draw(frame: Frame) -> None:
        distance = max(_distance(rings[y], y - middle.y, frame.aspect) for y in rings)
        distance = max(distance, _NEAREST)
        eye = middle + Vec3(0, sin(_ELEVATION), cos(_ELEVATION)) * distance
        frame.look(Camera(eye, middle, fov_y=_FOV_Y, near=distance / 20, far=distance * 6))
        post = frame.post
        post.tone_map, post.split_tone = "neutral", 0
        post.exposure = post.saturation = 1
        post.chromatic_aberration = post.grain = 0
        post.occlusion, post.occlusion_radius = 1, 0.15
        turn = Mat4.rotation((0, 1, 0), _FIRST_ANGLE + frame.phase * tau)
        under = Mat4.trs((0, bottom - _FLOOR_GAP, 0), scale=distance * 6)
        world.draw(
            frame, [*model.props(frame.time, turn @ place), Prop(floor, paper, under, False)]
        )

    return Show(draw, duration=max(_TURN_S, model.duration))


def _rings(model: Model, place: Mat4) -> dict[float, float]:
    """By height, how far from the axis the model reaches, at any moment of its animation."""
    rings: dict[float, float] = {}
    poses = min(_MOST_POSES, 1 + _PROPS_IN_ALL // len(model.props())) if model.duration else 1
    for pose in range(poses):
        time = model.duration * pose / max(poses - 0.999, 1)  # the very end would loop
        mesh: Any
        for mesh, _, matrix, _ in model.props(time, place):
            for x, y, z in map(matrix.point, mesh.outer_points):
                height = round(y, _HEIGHT_DIGITS)
                rings[height] = max(rings.get(height, 0), hypot(x, z))
    return rings


def _distance(radius: float, height: float, aspect: float) -> float:
    """How far off the camera must be to see all of a ring, `height` above where it looks."""
    slope, rise, run = tan(_FOV_Y / 2) / _MARGIN, sin(_ELEVATION), cos(_ELEVATION)
    past_the_side = radius * hypot(run, 1 / (aspect * slope))
    past_the_top = radius * abs(run - rise / slope) + height * run / slope
    past_the_bottom = radius * (run + rise / slope) - height * run / slope
    return height * rise + max(past_the_side, past_the_top, past_the_bottom)
