"""Scenes that each try one pass of the renderer or the kit, with all other effects off.

The camera looks down -z at the plane z = 0, on which one unit is one pixel and (0, 0) is the
picture's bottom left. A pass that samples or estimates is held to the ideal that it stands for.
"""

from collections.abc import Callable
from math import asin, atan, inf, pi, tan
from typing import Any

import numpy as np

import microcosm64 as mc
from microcosm64.render.post.bloom import LEVELS
from microcosm64.tools.doctor.driver_scenes import LARGEST_HALF
from microcosm64.tools.doctor.shader_scenes import aces
from microcosm64.tools.doctor.trial import Picture, Trial, channels, film, pixel_centres

SIDE, MIDDLE, DISTANCE = 128, 64, 256
X, Y = pixel_centres(SIDE)
GAMMA = 2.2

_WALL = mc.Mat4.trs((MIDDLE, MIDDLE, 0), scale=(2 * SIDE, 2 * SIDE, 0))
_VERTEX = """#include <prop.glsl>
    void main() { place(vertex_position, vertex_position, vertex_normal); }"""
_UNLIT = """#include <view.glsl>
    in vec3 position, position_before, normal;
    layout(location = 0) out vec4 color;
    layout(location = 1) out vec4 motion;
    void main() {
        color = vec4(vec3(LIGHT), 1.0);
        motion = motion_of(position, position_before);
    }"""


def tone_maps(trial: Trial) -> None:
    """Greys from 1/256 to 16, through each curve and gamma."""
    ramp = _unlit("exp2(12.0 * position.x / 128.0 - 8.0)")
    light = 2 ** (12 * X / SIDE - 8)
    offset = light - np.where(light < 0.08, light - 6.25 * light**2, 0.04)
    agx = 15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232
    curves = {
        None: np.minimum(light, 1),
        "filmic": aces(light),
        "neutral": np.where(offset < 0.76, offset, 1 - 0.24**2 / (offset - 0.52)),
        "agx": np.polyval(agx, (np.log2(light) + 12.47393) / 16.5) ** GAMMA,
    }
    for name, wanted in curves.items():
        found = _film(lambda frame: ramp(), tone_map=name)
        trial.compare(name or "none", found, wanted ** (1 / GAMMA), 0.005)


def sunlight(trial: Trial) -> None:
    """A rough grey ball follows Lambert's cosine law."""
    sun, radius = mc.Vec3(0.48, 0.6, 0.64), 48
    ball = _prop(mc.mesh.uv_sphere(radius), MIDDLE, MIDDLE, 0)
    found = _in_sunlight(sun, [ball._replace(casts_shadow=False)]) ** GAMMA
    normals, is_inside = _ball_normals(radius)
    wanted = 0.5 * np.maximum(normals @ sun, 0)[..., None]
    # Its sheen and the sun's halo add up to 0.04.
    trial.compare("light", found * is_inside, wanted * is_inside, 0.05)


def shadows(trial: Trial) -> None:
    """A square floats 40 above a wall, and the sun is 45 degrees to the right."""
    wall = _prop(mc.mesh.box((SIDE, SIDE, 1)), MIDDLE, MIDDLE, -1)
    square = _prop(mc.mesh.box((12, 12, 0.01)), 84, 72, 40)
    picture = _in_sunlight(mc.Vec3(1, 0, 1), [wall, square])
    trial.keep("found", picture)
    light = picture[..., :1] ** GAMMA
    shade = np.clip(1 - light / np.median(light), 0, 1)
    shade *= shade > 0.05  # the sheen varies a little over the wall
    trial.expect("the shadow's centre", _centroid(shade), (84 - 40, 72), 1.5)
    trial.expect("its side", shade.sum() ** 0.5, 24, 1)


def sculpting(trial: Trial) -> None:
    """A sculpted ball's outline and normals."""
    radius = 48
    ball = mc.sculpt.mesh(3, mc.sculpt.ellipsoid((0, 0, 0), (radius,) * 3, blend=0.1))
    paint = _unlit("0.5 + 0.5 * normalize(normal)", ball)
    found = _film(lambda frame: paint(mc.Mat4.translation((MIDDLE, MIDDLE, 0)))) ** GAMMA
    normals, is_inside = _ball_normals(radius)
    trial.compare("normals", found * is_inside, (0.5 + 0.5 * normals) * is_inside, 0.03)
    outline_px = (np.count_nonzero(found.max(axis=2)) / pi) ** 0.5
    trial.expect("the outline's radius", outline_px, DISTANCE * tan(asin(radius / DISTANCE)), 0.5)


def taa(trial: Trial) -> None:
    """A slanting edge, whose place in each row is known to a small part of a pixel."""
    paint = _unlit("position.x < 56.0 + position.y / 8.0")
    picture = _film(lambda frame: paint(), frames=24, taa=True)
    trial.keep("found", picture)
    misses_px = picture[..., 0].sum(axis=1) - (56 + Y[:, 0, 0] / 8)
    # With no TAA, the stair steps make it 0.29.
    trial.expect("the edge's RMS error in pixels", np.sqrt(np.mean(misses_px**2)), 0, 0.12)


def motion_blur(trial: Trial) -> None:
    """An edge that moves 47 pixels in a frame is smeared over 16: by itself, or by the camera."""
    paint, step = _unlit("position.x < 64.0"), 8 / 0.17
    wanted = np.clip((MIDDLE - X) / 16 + 0.5, 0, 1)
    before = mc.Mat4.translation((step, 0, 0)) @ _WALL
    found = _film(lambda frame: paint(_WALL, before), frames=2, motion_blur=0.1)
    trial.compare("a moving thing", found**GAMMA, wanted, 0.02)
    found = _film(lambda frame: paint(), frames=2, pan_px=step, motion_blur=0.1)
    trial.compare("a moving camera", found**GAMMA, wanted, 0.02)


def occlusion(trial: Trial) -> None:
    """Two walls meet at a right angle. Each hides half of the sky from the other, at the crease."""
    paint = _unlit("1.0")

    def draw(frame: mc.Frame) -> None:
        for angle in -pi / 4, pi / 4:
            turn = mc.Mat4.trs((MIDDLE, MIDDLE, 0), mc.Quat.axis_angle((0, 1, 0), angle))
            paint(turn @ mc.Mat4.scaling((2 * SIDE, 2 * SIDE, 0)))

    picture = _film(draw, occlusion=1, occlusion_radius=24)
    trial.keep("found", picture)
    columns = (picture[32:-32, :, 0] ** GAMMA).mean(axis=0)
    # The pass skips the nearest two pixels, and is then blurred, so it finds about 0.7.
    trial.expect("the crease", columns[MIDDLE - 1 : MIDDLE + 1], (0.5, 0.5), 0.3)
    trial.expect("open wall", columns[[16, -17]], (1, 1), 0.02)


def depth_of_field(trial: Trial) -> None:
    """An edge in focus stays sharp. At five times the distance it is blurred by a disc."""
    paint = _unlit("position.x < 64.0 ? 0.125 : 0.0")  # too dim to count as a highlight
    radius_px = (1 - 1 / 5) * 100 * SIDE / 1080
    sharp = _film(lambda frame: paint(), depth_of_field=100, focus=DISTANCE)
    trial.compare("in focus", 8 * sharp**GAMMA, X < MIDDLE, 0.01)
    blurred = _film(lambda frame: paint(), depth_of_field=100, focus=DISTANCE / 5)
    chord = np.clip((X - MIDDLE) / radius_px, -1, 1)
    segment = (np.arccos(chord) - chord * np.sqrt(1 - chord**2)) / pi
    trial.compare("out of focus", 8 * blurred**GAMMA, segment, 0.12)


def bloom(trial: Trial) -> None:
    """How much glow even light has, and where a lamp's lies."""
    even = _unlit("3.0")
    glow = LEVELS * 2**2 / (2 + 0.5)  # 2 over the threshold, through the knee, at every level
    found = _film(lambda frame: even(), bloom=0.5, exposure=0.1)
    trial.compare("even light", found**GAMMA, 0.1 * (3 + 0.5 * glow), 0.01)
    lamp = _lamp(LARGEST_HALF)
    trial.keep("a lamp", lamp)
    trial.expect("the centre of a lamp's halo", _centroid(_halo(lamp)), (MIDDLE, MIDDLE), 0.25)


def overflow(trial: Trial) -> None:
    """A lamp too bright for a half float, which a GPU may store as infinity, keeps its glow."""
    infinite, finite = _lamp(inf), _lamp(LARGEST_HALF)
    trial.keep("found", infinite)
    trial.keep("wanted", finite)
    trial.expect("an infinite lamp", infinite[MIDDLE, MIDDLE], (1, 1, 1), 0.005)
    ratio = _halo(infinite).sum() / _halo(finite).sum()
    trial.expect("its halo, over that of the brightest finite one", ratio, 1, 0.5)


def _unlit(light: str, mesh: mc.GpuMesh | None = None) -> Callable[..., None]:
    """Gives a function that draws a mesh, or else a wall, whose light is that GLSL expression."""
    fragment = "uniform float power;\n" + _UNLIT.replace("LIGHT", light)
    program = mc.Program(mc.Glsl(_VERTEX), mc.Glsl(fragment))
    shape = mesh or mc.GpuMesh(mc.mesh.box())

    def paint(model: mc.Mat4 = _WALL, before: mc.Mat4 | None = None, power: float = 0) -> None:
        shape.draw(program, model=model, model_before=before or model, power=power)

    return paint


def _film(
    draw: Callable[[mc.Frame], object],
    frames: int = 1,
    taa: bool = False,
    pan_px: float = 0,
    **effects: Any,
) -> Picture:
    """The camera moves by `pan_px` in each frame, and ends in its usual place."""

    def scene(frame: mc.Frame) -> None:
        x = MIDDLE + pan_px * (frames - 1 - frame.index)
        eye, fov_y = (x, MIDDLE, DISTANCE), 2 * atan(MIDDLE / DISTANCE)
        frame.look(mc.Camera(eye, (x, MIDDLE, 0), fov_y=fov_y, near=16, far=1024), taa=taa)
        draw(frame)
        frame.post = mc.Post.off()
        for name, value in effects.items():
            setattr(frame.post, name, value)

    return film(scene, SIDE, frames)


def _prop(mesh: mc.Mesh, *place: float) -> mc.Prop:
    grey = mc.Material((0.5, 0.5, 0.5), roughness=1)
    return mc.Prop(mc.GpuMesh(mesh), grey, mc.Mat4.translation(place))


def _in_sunlight(direction: mc.Vec3, props: list[mc.Prop]) -> Picture:
    """A white sun, in a black sky."""
    black: dict[str, Any] = dict.fromkeys(("sky_color", "horizon_color", "ground_color"), (0, 0, 0))
    shadow = mc.SunShadow(SIDE, (MIDDLE, MIDDLE, 0), size=1024)
    daylight = mc.Daylight(direction, sun_color=(1, 1, 1), fog=0, clouds=0, shadow=shadow, **black)
    return _film(lambda frame: daylight.draw(frame, props))


def _ball_normals(radius: float) -> tuple[Picture, Picture]:
    """Those of a ball in the picture's middle, and which pixels are well inside its outline."""
    eye, rays = np.array([0, 0, DISTANCE]), channels(X - MIDDLE, Y - MIDDLE, -DISTANCE)
    rays /= np.linalg.norm(rays, axis=2, keepdims=True)
    nearest = -(rays @ eye)[..., None]
    half_chord = np.sqrt(np.maximum(nearest**2 - DISTANCE**2 + radius**2, 0))
    return (eye + rays * (nearest - half_chord)) / radius, half_chord > 0.4 * radius


def _lamp(power: float) -> Picture:
    """A square of 16 pixels a side in the picture's middle, with bloom."""
    paint = _unlit("all(lessThan(abs(position.xy - 64.0), vec2(8.0))) ? power : 0.0")
    return _film(lambda frame: paint(power=power), bloom=1, exposure=1e-4)


def _halo(lamp: Picture) -> Picture:
    """The light that is outside the square."""
    return np.where(np.maximum(abs(X - MIDDLE), abs(Y - MIDDLE)) > 8, lamp[..., :1] ** GAMMA, 0)


def _centroid(weights: Picture) -> Picture:
    return np.array([(weights * axis).sum() / weights.sum() for axis in (X, Y)])
