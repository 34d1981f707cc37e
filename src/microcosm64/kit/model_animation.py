"""Keyframes that move a model's nodes, as appendix C of the glTF 2.0 specification has them."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence

from microcosm64.math.quaternion import Quat

ROTATION = 1
"""Its place between a node's translation and its scale."""


class Channel:
    """One node's translation, rotation or scale over time. It holds its first and last values."""

    def __init__(
        self, node: int, part: int, interpolation: str, times: bytes, values: bytes
    ) -> None:
        self.target = node, part
        self.times, self._values = array("f", times), array("f", values)
        self._interpolation, self._is_rotation = interpolation, part == ROTATION

    def at(self, time: float) -> Sequence[float]:
        times, is_cubic = self.times, self._interpolation == "CUBICSPLINE"
        key = max(bisect_right(times, time) - 1, 0)
        # A cubic's key has three rows: the tangent in, the value, and the tangent out.
        row = 3 * key + 1 if is_cubic else key
        start = self._row(row)
        if self._interpolation == "STEP" or not times[0] < time < times[-1]:
            return start
        length = times[key + 1] - times[key]
        t = (time - times[key]) / length
        if is_cubic:
            rows = zip(
                start, self._row(row + 1), self._row(row + 2), self._row(row + 3), strict=True
            )
            return [
                a
                + (b - a) * t * t * (3 - 2 * t)
                + length * t * (1 - t) * (out * (1 - t) - into * t)
                for a, out, into, b in rows
            ]
        end = self._row(row + 1)
        if self._is_rotation:
            return Quat(*start).normalized().slerp(Quat(*end).normalized(), t)
        return [a + (b - a) * t for a, b in zip(start, end, strict=True)]

    def _row(self, row: int) -> Sequence[float]:
        width = 4 if self._is_rotation else 3
        return self._values[row * width : (row + 1) * width]


def length_of(channels: Sequence[Channel]) -> float:
    """In seconds."""
    return max([0.0] + [channel.times[-1] for channel in channels])


def together(animations: Sequence[Sequence[Channel]]) -> list[Channel]:
    """The channels of each animation that moves nothing which an earlier one moves.

    Some files have an animation for each object, to be played at once. Others have alternatives.
    """
    chosen: dict[tuple[int, int], Channel] = {}
    for channels in animations:
        if not any(channel.target in chosen for channel in channels):
            chosen |= {channel.target: channel for channel in channels}
    return list(chosen.values())
