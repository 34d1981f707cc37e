"""Value noise from -1 to 1. Kernels can call all but `curl3`, and `<noise.glsl>` has the same."""

from collections.abc import Sequence
from math import floor

from microcosm64.math.random import hash2, hash_float
from microcosm64.math.scalars import lerp, smootherstep
from microcosm64.math.vectors import Vec3


def _layer(x: float, y: float, salt: int) -> float:
    """Noise from 0 to 1 in one plane of the lattice."""
    left, bottom = floor(x), floor(y)
    across = smootherstep(x - left)
    near, far = hash2(bottom, salt), hash2(bottom + 1, salt)
    return lerp(
        lerp(hash_float(left, near), hash_float(left + 1, near), across),
        lerp(hash_float(left, far), hash_float(left + 1, far), across),
        smootherstep(y - bottom),
    )


def noise2(x: float, y: float, seed: int = 0) -> float:
    """Smooth value noise from -1 to 1, with a cell to each unit."""
    return _layer(x, y, seed) * 2 - 1


def noise3(x: float, y: float, z: float, seed: int = 0) -> float:
    """As `noise2`, in three dimensions."""
    back = floor(z)
    near, far = _layer(x, y, hash2(back, seed)), _layer(x, y, hash2(back + 1, seed))
    return lerp(near, far, smootherstep(z - back)) * 2 - 1


def fbm2(
    x: float, y: float, octaves: int = 5, lacunarity: float = 2.0, gain: float = 0.5, seed: int = 0
) -> float:
    """Octaves of noise, each `lacunarity` times as fine and `gain` times as strong."""
    total, weights, weight, frequency = 0.0, 0.0, 1.0, 1.0
    for octave in range(max(octaves, 1)):
        total += weight * noise2(x * frequency, y * frequency, seed * 64 + octave)
        weights, weight, frequency = weights + weight, weight * gain, frequency * lacunarity
    return total / weights


def fbm3(
    x: float,
    y: float,
    z: float,
    octaves: int = 5,
    lacunarity: float = 2.0,
    gain: float = 0.5,
    seed: int = 0,
) -> float:
    """As `fbm2`, in three dimensions."""
    total, weights, weight, frequency = 0.0, 0.0, 1.0, 1.0
    for octave in range(max(octaves, 1)):
        total += weight * noise3(x * frequency, y * frequency, z * frequency, seed * 64 + octave)
        weights, weight, frequency = weights + weight, weight * gain, frequency * lacunarity
    return total / weights


def curl3(point: Sequence[float], seed: int = 0) -> Vec3:
    """A flow that never gathers or thins out: the curl of three noises (Bridson et al., 2007)."""
    step = 0.01

    def slope(field: int, axis: int) -> float:
        (ax, ay, az), (bx, by, bz) = (
            [value + side * (index == axis) for index, value in enumerate(point)]
            for side in (step, -step)
        )
        salt = seed * 3 + field
        return (noise3(ax, ay, az, salt) - noise3(bx, by, bz, salt)) / (2 * step)

    return Vec3(slope(2, 1) - slope(1, 2), slope(0, 2) - slope(2, 0), slope(1, 0) - slope(0, 1))
