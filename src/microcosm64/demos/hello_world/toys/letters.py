"""Letters, sculpted along strokes."""

from itertools import pairwise

import microcosm64 as mc

# A stroke is its control points, as digits of x and y. Cutting their corners makes the curves.
STROKES = {
    "C": "554606004051",
    "D": "0006 06565000",
    "E": "0006 0646 0333 0040",
    "H": "0006 0343 4046",
    "I": "0006",
    "L": "0600 0040",
    "M": "0006 0632 3266 6660",
    "O": "030656500003",
    "R": "0006 06464303 2340",
    "S": "4536060343401001",
    "W": "0610 1034 3450 5066",
    " ": "",
}
UNIT, STEM, GAP = 0.28, 0.26, 3.0
"""The size of a step between digits, a stroke's radius, and the steps between two letters."""


def word(text: str) -> mc.GpuMesh:
    """It starts at x = 0 and stands on y = 0."""
    parts, left = [], 0.0
    for letter in text:
        for stroke in STROKES[letter].split():
            digits = [*map(int, stroke)]
            points = [
                mc.Vec3(left + x, y + 1, 0) * UNIT
                for x, y in zip(digits[::2], digits[1::2], strict=True)
            ]
            for _ in range(3):
                cuts = [a.lerp(b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
                points = [points[0], *cuts[1:-1], points[-1]]
            parts += [mc.sculpt.cone(a, STEM, b, STEM, 0, 0.005) for a, b in pairwise(points)]
        left += int(max(STROKES[letter].replace(" ", "")[::2], default=0)) + GAP
    return mc.sculpt.mesh(0.04, *parts, mirrored=False)
