"""The sculptures. Each faces +z, and only its half at +x is given."""

from math import cos, sin

import microcosm64 as mc

cone, ellipsoid, fin = mc.sculpt.cone, mc.sculpt.ellipsoid, mc.sculpt.fin


def macaw() -> mc.GpuMesh:
    parts = [
        ellipsoid((0, 0, 0.03), (0.1, 0.1, 0.28)),
        cone((0, 0.04, 0.33), 0.075, (0, -0.03, 0.47), 0.02),
        fin((0, 0, -0.25), 0.1, (0, -0.04, -1), 0.05, "y"),
        fin((0.1, 0.04, 0), 0.17, (0.5, 0.04, 0.07), 0.15, "y"),
    ]
    for n in range(7):
        tip = 0.5 + 0.5 * cos(n * 0.26), 0.04, 0.1 - 0.4 * sin(n * 0.26)
        parts.append(cone((0.5, 0.04, 0.12), 0.05, tip, 0.035, 0, 0.005, (1, 0.4, 1)))
    return mc.sculpt.mesh(0.016, *parts)


def ladybug() -> mc.GpuMesh:
    """Without its wing cases. Bones 1 to 3 are its pairs of legs, and 4 its feelers."""
    parts = [
        ellipsoid((0, 0.48, -0.1), (0.68, 0.27, 0.88)),
        ellipsoid((0, 0.55, 0.7), (0.58, 0.33, 0.34), 0, 0.02),
        ellipsoid((0, 0.4, 1.1), (0.34, 0.28, 0.2), 0, -0.03),
        ellipsoid((0, 0.43, 1.02), (0.28, 0.17, 0.22), 0, 0.02),
        ellipsoid((0.22, 0.46, 1.1), (0.07, 0.08, 0.09), 0, 0.02),
        cone((0.1, 0.35, 1.18), 0.02, (0.14, 0.27, 1.3), 0.03, 0, 0.02),
    ]
    for n in range(9):
        bead = 0.15 + 0.03 * n, 0.44 + 0.1 * sin(n * 0.3), 1.22 + 0.025 * n
        parts.append(ellipsoid(bead, (0.018 + 0.0002 * n * n,) * 3, 4, 0.03))
    for pair in -1, 0, 1:
        knee, ankle = mc.Vec3(0.92, 0.28, 0.15 + 0.6 * pair), mc.Vec3(1.04, 0.08, 0.1 + 0.85 * pair)
        parts += (
            cone((0.3, 0.28, 0.2 + 0.3 * pair), 0.085, knee, 0.045, pair + 2, 0.03),
            cone(knee, 0.024, ankle, 0.038, pair + 2, 0.02),
            *(
                ellipsoid(
                    ankle + mc.Vec3(0.045, -0.016, 0.03 * pair) * n,
                    (0.04 - 0.005 * n,) * 3,
                    pair + 2,
                    0.01,
                )
                for n in range(1, 5)
            ),
        )
    return mc.sculpt.mesh(0.014, *parts)
