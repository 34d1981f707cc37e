"""182 bodies. Springs draw each to its place in a formation, and they collide on the way."""

from array import array
from math import cos, exp, sin, sqrt, tau

import microcosm64 as mc

BODIES, RATE = 182, 120
RADIUS, VELOCITY, STRIDE = 3, 4, 8
"""A body is its place, its radius, its velocity and a spare. Body 0 is the seed."""
RINGS, GROWTH = 6, 1.3
"""Each shape has a ring of the rose window, which is that much larger than the one inside it."""
SEED_HEIGHT, STIFFNESS = 8.5, 500.0
SPIRAL, SCATTER, COLLAPSE = 16, 24, 37.5
"""Story seconds from the bang to each formation after the rose window. A beat is half of one."""


def at_the_bang() -> "array[float]":
    bodies, chance = array("f"), mc.Rng(3)
    for n in range(BODIES):
        velocity = (
            (mc.Vec3(*_place(n, 0)) - (0, SEED_HEIGHT, 0) + chance.direction()) * 1.5 * (n > 0)
        )
        bodies.extend(
            (*velocity * 0.03 + (0, SEED_HEIGHT, 0), 0.19 * GROWTH ** (n % RINGS), *velocity, 0)
        )
    return bodies


def _place(n: int, age: float) -> tuple[float, float, float]:
    ring, seat = n % RINGS * 1.0, (n - 1) // RINGS
    angle = (seat + ring / 2) * tau / 30 + age * 0.15 * (n % 2 - 0.5)
    if age > SPIRAL:  # five arms
        ring += seat % 6 / 6
        angle = seat // 6 * tau / 5 + ring * 0.75 + age * 0.1
    # Each beat runs outwards through the rings.
    reach = 2.2 * GROWTH**ring * (n > 0) * (1 + 0.08 * cos(age * 2 * tau - ring))
    if age > COLLAPSE:
        reach *= 2 * exp(COLLAPSE - age)
    elif age > SCATTER:
        reach *= 4
        ring += 26
    return (
        reach * cos(angle),
        SEED_HEIGHT + reach * sin(angle),
        ring * ring * 0.2 * (n > 0) / (1 + ring / 12),
    )


@mc.kernel
def step(bodies: mc.Array[mc.f32], age: float) -> None:
    """Contacts are springs, so only velocity ever moves a body, and between steps it is a line."""
    firmness = min(age * age, 1.0) * STIFFNESS / RATE  # they start inside each other
    pull = min(3 + 2 * age, 12.0) / RATE
    for a in range(0, len(bodies), STRIDE):
        for b in range(STRIDE, a, STRIDE):
            squared, reach = 1e-6, bodies[a + RADIUS] * 1.0 + bodies[b + RADIUS]
            for axis in range(3):
                squared += (bodies[a + axis] * 1.0 - bodies[b + axis]) ** 2
            if squared < reach * reach and age < COLLAPSE:
                for axis in range(3):
                    push = (bodies[a + axis] * 1.0 - bodies[b + axis]) * (reach / sqrt(squared) - 1)
                    bodies[a + VELOCITY + axis] += push * firmness
                    bodies[b + VELOCITY + axis] -= push * firmness
        x, y, z = _place(a // STRIDE, age)
        y += max(bodies[a + RADIUS] * 1.0 - bodies[a + 1], 0.0) * firmness * 2 / pull  # the floor
        for axis in range(3):
            offset = (x if axis < 1 else y if axis < 2 else z) - bodies[a + axis]
            bodies[a + VELOCITY + axis] += (offset - bodies[a + VELOCITY + axis] * 0.45) * pull
            bodies[a + axis] += bodies[a + VELOCITY + axis] / RATE
