"""Hashes and a seeded generator. `<noise.glsl>` has the same hashes, bit for bit."""

import math

from microcosm64.math.vectors import Vec3

_32_BITS = 0xFFFFFFFF


def hash_u32(x: int) -> int:
    """Scramble an integer's low 32 bits, with the constants of Chris Wellons's lowbias32."""
    x = int(x) & _32_BITS
    x = (x ^ x >> 16) * 0x7FEB352D & _32_BITS
    x = (x ^ x >> 15) * 0x846CA68B & _32_BITS
    return x ^ x >> 16


def hash2(x: int, y: int) -> int:
    """A hash of two whole numbers, as 32 unsigned bits."""
    return hash_u32(int(x) + hash_u32(int(y) + 0x9E3779B9))  # so that (0, 0) does not give 0


def hash_float(x: int, y: int = 0) -> float:
    """A number from 0 up to 1, with the 24 bits that a float32 can hold."""
    return (hash2(x, y) >> 8) / 16777216


class Rng:
    """Marsaglia's 32-bit xorshift. One seed gives one stream, on every machine."""

    def __init__(self, seed: int = 0) -> None:
        # Hashed, since a small state gives several small numbers first. Zero would stay zero.
        self.state = hash_u32(seed) or 0x9E3779B9

    def next(self) -> int:
        """32 random bits."""
        x = self.state
        x ^= x << 13 & _32_BITS
        x ^= x >> 17
        self.state = x ^ x << 5 & _32_BITS
        return self.state

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        """From `low` up to `high`."""
        return low + (high - low) * (self.next() >> 8) / 16777216

    def direction(self) -> Vec3:
        """A point on the unit sphere, with every part of it as likely as any other."""
        z, angle = self.uniform(-1, 1), self.uniform(0, math.tau)
        radius = math.sqrt(1 - z * z)
        return Vec3(radius * math.cos(angle), radius * math.sin(angle), z)
