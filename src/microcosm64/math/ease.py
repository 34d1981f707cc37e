"""Robert Penner's easing curves. Each clamps t to 0..1, and gives 0 at 0 and 1 at 1."""

import math

from microcosm64.math.scalars import clamp

__all__ = [
    "in_cubic",
    "in_out_cubic",
    "in_out_quad",
    "in_out_sine",
    "in_quad",
    "linear",
    "out_back",
    "out_bounce",
    "out_cubic",
    "out_elastic",
    "out_quad",
]


def linear(t: float) -> float:
    return clamp(t)


def in_quad(t: float) -> float:
    return clamp(t) ** 2


def out_quad(t: float) -> float:
    return 1 - in_quad(1 - t)


def in_out_quad(t: float) -> float:
    return (in_quad(2 * t) + out_quad(2 * t - 1)) / 2


def in_cubic(t: float) -> float:
    return clamp(t) ** 3


def out_cubic(t: float) -> float:
    return 1 - in_cubic(1 - t)


def in_out_cubic(t: float) -> float:
    return (in_cubic(2 * t) + out_cubic(2 * t - 1)) / 2


def in_out_sine(t: float) -> float:
    return (1 - math.cos(math.pi * clamp(t))) / 2


def out_back(t: float) -> float:
    """Overshoots by a tenth, and settles."""
    t = clamp(t)
    return 1 + (1 - t) ** 2 * (2.70158 * t - 1)


def out_elastic(t: float) -> float:
    """Rings like a spring."""
    return 1.0 if t >= 1 else 1 - 2.0 ** (-10 * clamp(t)) * math.cos(clamp(t) * math.tau / 0.3)


def out_bounce(t: float) -> float:
    """Falls, and bounces three times, each half as long as the one before."""
    t = clamp(t) * 2.75
    if t < 1:
        return t * t
    middle, half = (1.5, 0.5) if t < 2 else (2.25, 0.25) if t < 2.5 else (2.625, 0.125)
    return 1 - half * half + (t - middle) ** 2
