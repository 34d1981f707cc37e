"""A way to judge a mesh before it is in a scene."""

from collections.abc import Callable
from math import tau

from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.kit.daylight import Daylight
from microcosm64.kit.material import Material, Prop
from microcosm64.kit.model import Model
from microcosm64.kit.model_turntable import model_turntable
from microcosm64.kit.shadow import SunShadow
from microcosm64.math.matrix import Mat4
from microcosm64.math.quaternion import Quat
from microcosm64.render.camera import Camera
from microcosm64.show.frame import Frame
from microcosm64.show.show import Scene, Show


class _Turntable(Scene):
    def __init__(self, make: Callable[[], GpuMesh]) -> None:
        self._make = make

    def load(self) -> None:
        self._mesh, self._clay = self._make(), Material((0.45, 0.2, 0.12))
        self._light = Daylight(clouds=0, fog=0, shadow=SunShadow(1))

    def draw(self, frame: Frame) -> None:
        frame.look(Camera(position=(0, 0.8, 3.2), fov_y=0.5))
        frame.post.occlusion, frame.post.occlusion_radius = 1, 0.1
        turn = Quat.axis_angle((0, 1, 0), frame.phase * tau)
        model = Mat4.trs(rotation=turn, scale=1 / self._mesh.radius)
        self._light.draw(frame, [Prop(self._mesh, self._clay, model)])


def turntable(make: Callable[[], GpuMesh] | Model) -> Show:
    """One turn in 8 s, in clay, of the mesh that `make` gives. `sheet` shows it from all sides.

    Given a `Model`, it shows that in its own materials, in a studio.
    """
    if isinstance(make, Model):
        return model_turntable(make)
    return Show(_Turntable(make), duration=8)
