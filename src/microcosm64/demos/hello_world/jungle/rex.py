"""The tyrannosaurus, which walks on the song's footfalls."""

from math import sin

import microcosm64 as mc

from ..common.procedural import Procedural
from ..common.timing import bars_since, ease
from .story import STEPS

cone, ellipsoid = mc.sculpt.cone, mc.sculpt.ellipsoid
THIGH, SHIN, FOOT, JAW, IVORY = 1, 2, 3, 4, 16
"""Its bones. A tooth or a claw has its limb's number too."""
FIRST_PRINT, STRIDE, TRACK = mc.Vec3(9.3, -0.44, -53.75), 2.1, 1.5
"""Where the first footfall lands, and how far the next is along and across. See gait.glsl."""


def _sculpture() -> mc.GpuMesh:
    """It faces +z, and only the half at +x is given."""
    slim = 0.7, 1, 1
    parts = [
        # Hips, a deep chest, the tail, the neck and its wattle
        cone((0, 2.95, -0.2), 0.92, (0, 2.7, 1.3), 1.1, 0, 0.3, (0.8, 1, 1)),
        cone((0, 3.1, -0.6), 0.85, (0, 3.15, -2.9), 0.5, 0, 0.3, slim),
        cone((0, 3.15, -2.9), 0.5, (0, 3.5, -6.4), 0.04, 0, 0.1, slim),
        cone((0, 3.1, 1.9), 0.8, (0, 3.95, 2.8), 0.6, 0, 0.3, (0.8, 1, 1)),
        cone((0, 2.9, 2.5), 0.3, (0, 3.45, 3.3), 0.25, 0, 0.2, slim),
        # The skull: wide cheeks, a narrow snout, and hollows between its bones
        ellipsoid((0, 4.15, 3.35), (0.56, 0.5, 0.5), 0, 0.25),
        cone((0.1, 4.2, 3.7), 0.42, (0.07, 4.08, 4.7), 0.3, 0, 0.1, (0.6, 1, 1)),
        cone((0.46, 3.95, 3.3), 0.14, (0.22, 3.92, 4.7), 0.09),
        ellipsoid((0.46, 4.22, 4.15), (0.15, 0.14, 0.26), 0, -0.1),
        ellipsoid((0.52, 4.38, 3.68), (0.17, 0.12, 0.15), 0, -0.08),
        cone((0.38, 4.48, 3.45), 0.11, (0.27, 4.43, 4), 0.07, 0, 0.1),
        ellipsoid((0.35, 4.38, 3.68), (0.08, 0.08, 0.08), 0, 0.02),
        ellipsoid((0.2, 4.24, 4.82), (0.06, 0.05, 0.11), 0, -0.04),
        cone((0.26, 3.58, 3.25), 0.42, (0.09, 3.08, 4.5), 0.18, JAW, 0.05, slim),
        cone((0.55, 2.7, 1.8), 0.2, (0.75, 2.1, 1.95), 0.09),
        cone((0.75, 2.1, 1.95), 0.09, (0.66, 2.1, 2.4), 0.06),
        cone((0.66, 2.1, 2.4), 0.06, (0.62, 1.85, 2.55), 0.02, IVORY, 0.02),
        cone((0.6, 2.7, 0.05), 0.85, (0.8, 1.85, 0.62), 0.46, THIGH, 0.15, (0.55, 1, 1)),
        cone((0.8, 1.8, 0.55), 0.36, (0.75, 0.9, -0.25), 0.22, SHIN),
        ellipsoid((0.8, 1.55, 0.13), (0.28, 0.45, 0.36), SHIN, 0.15),
        cone((0.75, 0.9, -0.25), 0.2, (0.75, 0.2, 0.05), 0.22, FOOT),
    ]
    for toe in -0.45, 0, 0.45:
        tip = 0.75 + toe, 0.1, 0.9 - abs(toe) * 0.5
        parts += (
            cone((0.75, 0.16, 0.1), 0.14, tip, 0.1, FOOT, 0.05),
            cone(tip, 0.08, (0.75 + toe * 1.3, 0.03, tip[2] + 0.28), 0.02, FOOT + IVORY, 0.02),
        )
    for n in range(10):
        x, z, long = 0.36 - 0.003 * n * n, 3.85 + 0.11 * n, 0.05 * sin(n * 2.4)
        parts += (
            cone((x, 3.87, z), 0.05, (x, 3.7 + long, z - 0.04), 0.013, IVORY, 0.01),
            cone(
                (x - 0.09, 3.5 - 0.035 * n, z - 0.2),
                0.04,
                (x - 0.08, 3.68 - 0.035 * n + long, z - 0.17),
                0.012,
                JAW + IVORY,
                0.01,
            ),
        )
    # A row of scutes, which stand on the back wherever that is.
    for n in range(30):
        z = 2.9 - 0.27 * n
        y = max(3.82 + 0.065 * min(z + 1, 0), 2.15 + 0.83 * z) + 0.04 * sin(n * n)
        parts.append(cone((0, y - 0.2, z), 0.14, (0, y + 0.1, z - 0.1), 0.025, 0, 0.03, slim))
    return mc.sculpt.mesh(0.027, *parts)


def last_print(steps: float) -> mc.Vec3:
    number = int(steps + 1e-3)
    return FIRST_PRINT + mc.Vec3(-STRIDE * number, 0, TRACK * (number % 2))


class Rex(Procedural):
    def __init__(self) -> None:
        super().__init__("jungle/rex", _sculpture(), cell_px=6)

    def pose(self, frame: mc.Frame, steps: float) -> mc.Prop:
        turned = mc.ease.out_back(bars_since(frame, "stare") * 1.8)
        return self.prop(
            steps=steps,
            pace=(steps - STEPS.at(frame.show_time - 0.01)[0]) * 100,
            scene_time=frame.time,
            stare=turned * ease(frame, "retreat", 0.5, -0.2),
            snort=frame.pulse("snort", 2.5) * mc.smoothstep(0, 0.1, frame.since("snort")),
        )
