"""The sculptures. Each faces +z, and only its half at +x is given."""

from math import cos, sin

import microcosm64 as mc

cone, ellipsoid, fin = mc.sculpt.cone, mc.sculpt.ellipsoid, mc.sculpt.fin


def crab() -> mc.GpuMesh:
    parts = [
        ellipsoid((0, 0.4, 0), (0.5, 0.2, 0.36)),
        cone((0.12, 0.5, 0.25), 0.04, (0.15, 0.72, 0.3), 0.05),
        cone((0.35, 0.36, 0.2), 0.07, (0.68, 0.42, 0.42), 0.06),
        cone((0.6, 0.5, 0.55), 0.14, (0.22, 0.6, 0.82), 0.03),
    ]
    for leg in range(4):
        knee = 0.8, 0.46, 0.2 - 0.25 * leg
        parts += (
            cone((0.4, 0.34, knee[2] / 2), 0.05, knee, 0.045, 1 + leg, 0.03),
            cone(knee, 0.045, (1, 0, knee[2] * 1.4), 0.03, 1 + leg, 0.03),
        )
    return mc.sculpt.mesh(0.035, *parts)


def whale() -> mc.GpuMesh:
    parts = [
        ellipsoid((0, -0.1, 1), (1.5, 1.55, 3.9)),
        cone((0, 0.1, -1), 1.3, (0, 0.15, -6), 0.25, 0, 0.5, (0.7, 1, 1)),
        ellipsoid((0, 0.35, 3.6), (1, 0.6, 2.3), 0, 0.4),
        ellipsoid((0, -0.45, 3.2), (1.2, 1, 2.6), 0, 0.3),
        fin((0, 1, -2.2), 0.5, (0, 1.5, -2.9), 0.2, "x"),
    ]
    # A flipper and a fluke are rows of discs, which scallop their edges.
    for n in range(14):
        out = n / 13
        flipper, fluke = 0.2 + 0.42 * sin(0.9 + 2.2 * out), 0.12 + 0.7 * cos(1.55 * out)
        parts += (
            ellipsoid(
                (1.2 + 3.7 * out, -0.7, 1.9 - 2 * out * out),
                (0.45, 0.07 + flipper / 9, flipper),
                0,
                0.08 + 0.6 * (n < 1),
            ),
            ellipsoid((0.3 + 2 * out, 0.15, -6.5 - out * out), (0.35, 0.09, fluke), 0, 0.05),
        )
    return mc.sculpt.mesh(0.06, *parts)
