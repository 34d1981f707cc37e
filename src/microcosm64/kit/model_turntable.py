"""A model in a photographer's studio, framed whatever its size and the picture's shape."""

from itertools import product
from math import cos, hypot, sin, tan, tau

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
_MARGIN = 1.08
_POSES = 24
"""How many moments of an animation are looked at, to see how far it goes."""
_FLOOR_GAP = 0.002
"""So that a flat model does not fight the floor for depth."""


def model_turntable(model: Model) -> Show:
    """One turn, in 8 s or in as long as its animation lasts."""
    place = model.fit()
    radius, bottom, top = _cylinder_round(model, place)
    key = Sun((-0.6, 0.9, 0.6), (0.75, 0.72, 0.68), radius=0.06)
    world = World([key], Environment("model_studio.glsl"))
    paper = Material((0.1, 0.105, 0.12), roughness=1, ior=1)
    floor = GpuMesh(plane(2))

    def draw(frame: Frame) -> None:
        distance = _distance(radius, (top - bottom) / 2, frame.aspect)
        middle = Vec3(0, (bottom + top) / 2, 0)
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


def _cylinder_round(model: Model, place: Mat4) -> tuple[float, float, float]:
    """Its radius, bottom and top. It holds the model at rest, and each part wherever that goes."""
    corner = place.point(model.bounds[1])
    radius, bottom, top = hypot(corner.x, corner.z), 0.0, corner.y
    first = model.props(0, place)
    for pose in range(_POSES + 1 if model.duration else 0):
        time = model.duration * pose / (_POSES + 1e-3)  # the very end would loop to the start
        for prop, start in zip(model.props(time, place), first, strict=True):
            if prop.model != start.model and isinstance(prop.mesh, GpuMesh):
                x, y, z = prop.model[12:15]
                reach = prop.mesh.radius * max(hypot(*prop.model[n : n + 3]) for n in (0, 4, 8))
                radius, top = max(radius, hypot(x, z) + reach), max(top, y + reach)
                # A wheel's sphere dips under the floor, and the wheel does not.
                bottom = min(bottom, y - min(reach, max(start.model[13], 0)))
    return radius, bottom, top


def _distance(radius: float, half_height: float, aspect: float) -> float:
    """From the middle of an upright cylinder, for the camera to see all of it."""
    slope, distances = tan(_FOV_Y / 2) / _MARGIN, []
    for step, y in product(range(32), (-half_height, half_height)):
        x, z = radius * cos(step * tau / 32), radius * sin(step * tau / 32)
        up, nearer = (
            y * cos(_ELEVATION) - z * sin(_ELEVATION),
            y * sin(_ELEVATION) + z * cos(_ELEVATION),
        )
        distances.append(nearer + max(abs(x) / aspect, abs(up)) / slope)
    return max(distances)
