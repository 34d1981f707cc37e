"""Keyframes."""

from bisect import bisect_right
from collections.abc import Callable, Sequence, Sized
from itertools import pairwise
from numbers import Real
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.math import ease
from microcosm64.math.quaternion import Quat
from microcosm64.math.scalars import lerp
from microcosm64.math.vectors import Vec2, Vec3, Vec4

Ease = Callable[[float], float]
Key = tuple[float, Any] | tuple[float, Any, Ease]


class Track:
    """A number, vector or `Quat` over time: `Track([(0, 1.0), (2, 5.0, ease.out_back)])`.

    A key's ease shapes the way into it. Before the first key and after the last, the value holds.
    Two keys at one time make a jump.
    """

    def __init__(self, keys: Sequence[Key]) -> None:
        if __debug__:
            _check_keys(keys)
        self._times = [key[0] for key in keys]
        self._values = [_value(key[1]) for key in keys]
        self._eases = [key[2] if len(key) == 3 else ease.linear for key in keys]
        checks.vector("the times of keys", self._times, len(keys))
        for earlier, later in pairwise(self._times):
            if later < earlier:
                raise ArgumentError(f"keys must be in order of time, but {later} follows {earlier}")
        if len({type(value) for value in self._values}) > 1 or not all(map(callable, self._eases)):
            raise ArgumentError(
                "keys must all have values of one kind, and eases that are functions"
            )

    def at(self, time: float) -> Any:
        following = bisect_right(self._times, time)
        if following in (0, len(self._times)):
            return self._values[max(following - 1, 0)]
        start, end = self._times[following - 1 : following + 1]
        before, after = self._values[following - 1 : following + 1]
        t = self._eases[following]((time - start) / (end - start))
        if isinstance(before, float):
            return lerp(before, after, t)
        return before.slerp(after, t) if isinstance(before, Quat) else before.lerp(after, t)


def _check_keys(keys: Sequence[Key]) -> None:
    form = "(time, value) or (time, value, ease)"
    if not isinstance(keys, Sized):
        raise ArgumentError(f"keys must be a list of {form}, not {brief(keys)}")
    checks.whole("the number of keys", len(keys), 1, 10**6)
    for key in keys:
        if not isinstance(key, Sized) or len(key) < 2 or not isinstance(key[1], Real | Sized):
            raise ArgumentError(f"a key is {form}, not {brief(key)}")


def _value(value: Any) -> Any:
    numbers = [value] if isinstance(value, Real) else value
    checks.vector("a key's value", numbers, min(max(len(numbers), 1), 4))
    return (
        value if isinstance(value, Quat) else (float, Vec2, Vec3, Vec4)[len(numbers) - 1](*numbers)
    )
