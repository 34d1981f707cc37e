"""Numbers, vectors, rotations, randomness, noise and curves. Angles are in radians."""
