"""What GLSL has and Python's `math` lacks. Kernels can call all of these."""

from math import floor


def sign(x: float) -> float:
    """-1, 0 or 1."""
    return 1.0 if x > 0 else -1.0 if x < 0 else 0.0


def clamp(x: float, low: float = 0.0, high: float = 1.0) -> float:
    """`x`, held between `low` and `high`."""
    return min(max(x, low), high)


def lerp(a: float, b: float, t: float) -> float:
    """`a` at t = 0 and `b` at t = 1."""
    return a * (1 - t) + b * t


def fract(x: float) -> float:
    """`x - floor(x)`, as in GLSL, so it is never negative."""
    return x - floor(x)


def remap(x: float, from_low: float, from_high: float, to_low: float, to_high: float) -> float:
    """`x`, moved from one range to another. It is not clamped."""
    return lerp(to_low, to_high, (x - from_low) / (from_high - from_low))


def smoothstep(start: float, end: float, x: float) -> float:
    """From 0 at `start` to 1 at `end`, with no slope at either. They may come in any order."""
    if start == end:
        return 0.0 if x < start else 1.0
    t = clamp((x - start) / (end - start), 0.0, 1.0)
    return t * t * (3 - 2 * t)


def smootherstep(t: float) -> float:
    """Perlin's quintic for t from 0 to 1, which has no curvature at its ends either."""
    return t * t * t * (t * (t * 6 - 15) + 10)
