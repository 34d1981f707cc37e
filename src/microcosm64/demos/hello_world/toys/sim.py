"""182 bodies that fall round the seed, collide, merge, and bounce on the floor."""

from array import array
from math import sqrt

import microcosm64 as mc

BODIES, RATE = 182, 120
RADIUS, VELOCITY, STRIDE = 3, 4, 8
"""A body is its place, its radius, its velocity and a spare."""
SEED_HEIGHT = 5.0
STIFFNESS, LARGEST = 900.0, 1.15
KING, KING_RADIUS = 5, 2.1
"""A beach ball that swells in the middle, where the others bounce off it."""


def at_the_bang() -> "array[float]":
    bodies, chance = array("f"), mc.Rng(3)
    for _ in range(BODIES):
        out, speed = chance.direction(), chance.uniform(3, 10)
        place = out * speed * 0.06 + (0, SEED_HEIGHT, 0)
        velocity = out * speed + (-out.z * 7, 0, out.x * 7)
        bodies.extend((*place, 0.24 + 0.36 * chance.uniform() ** 2, *velocity, 0))
    return bodies


@mc.kernel
def step(bodies: mc.Array[mc.f32], age_s: float) -> None:
    """Contacts are springs, so only velocity ever moves a body, and between steps it is a line."""
    firmness = min(age_s * age_s, 1.0) * STIFFNESS / RATE  # they start inside each other
    for a in range(0, len(bodies), STRIDE):
        for b in range(0, a, STRIDE):
            if abs(bodies[a] * 1.0 - bodies[b]) > bodies[a + RADIUS] * 1.0 + bodies[b + RADIUS]:
                continue
            squared = 1e-6
            for axis in range(3):
                squared += (bodies[a + axis] * 1.0 - bodies[b + axis]) ** 2
            reach = bodies[a + RADIUS] * 1.0 + bodies[b + RADIUS]
            if squared < reach * reach and bodies[a + RADIUS] * bodies[b + RADIUS] > 0:
                push = (reach / sqrt(squared) - 1) * firmness
                if (a - b) % (42 * STRIDE) == 0 and age_s > 2 and reach < LARGEST + 0.3:
                    push = -1.0  # two of a kind cling, and one drinks the other
                    bodies[a + RADIUS] += 0.012
                    bodies[b + RADIUS] = max(bodies[b + RADIUS] - 0.02, 0.0)
                for axis in range(3):
                    change = (bodies[a + axis] * 1.0 - bodies[b + axis]) * push
                    bodies[a + VELOCITY + axis] += change
                    bodies[b + VELOCITY + axis] -= change
        bodies[a + VELOCITY + 1] += (
            max(bodies[a + RADIUS] * 1.0 - bodies[a + 1], 0.0) * firmness * 2
        )
        # A stir round the vertical makes up for the drag.
        bodies[a + VELOCITY] -= bodies[a + 2] * 0.155 / RATE
        bodies[a + VELOCITY + 2] += bodies[a] * 0.155 / RATE
    bodies[KING * STRIDE + RADIUS] = min(0.3 + 0.6 * age_s, KING_RADIUS)
    for axis in range(3):
        offset = bodies[KING * STRIDE + axis] - (SEED_HEIGHT - 1.2) * (axis == 1)
        bodies[KING * STRIDE + VELOCITY + axis] = -2 * offset
    for a in range(0, len(bodies), STRIDE):
        for axis in range(3):
            pull = bodies[a + axis] - (SEED_HEIGHT - 1.2) * (axis == 1)
            velocity = bodies[a + VELOCITY + axis] * 0.9989 - pull * 1.1 / RATE
            bodies[a + VELOCITY + axis] = velocity
            bodies[a + axis] += velocity / RATE
