"""Which instances are mirrored. Their triangles wind the other way, so they are drawn apart."""

from array import array

from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32

_FLOATS = 20
"""In an instance, of which its matrix is the first 16."""


def _is_mirrored(m: Array[f32], at: int) -> bool:
    determinant = 0.0
    for axis in range(3):
        j, k = at + (axis + 1) % 3, at + (axis + 2) % 3
        determinant += m[at + axis] * (1.0 * m[j + 4] * m[k + 8] - 1.0 * m[k + 4] * m[j + 8])
    return determinant < 0


@kernel
def run_end(instances: Array[f32], first: int, is_mirrored: bool) -> int:
    """The next instance from `first` on that differs in being mirrored, or else their number."""
    while (
        first * _FLOATS < len(instances) and _is_mirrored(instances, first * _FLOATS) == is_mirrored
    ):
        first += 1
    return first


def mirror_runs(instances: bytes) -> list[tuple[range, bool]]:
    """Each stretch of instances that are alike, and whether they are mirrored."""
    floats, runs, first, is_mirrored = array("f", instances), [], 0, False
    while first * _FLOATS < len(floats):
        end = run_end(floats, first, is_mirrored)
        if end > first:
            runs.append((range(first, end), is_mirrored))
        first, is_mirrored = end, not is_mirrored
    return runs
