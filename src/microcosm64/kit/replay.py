"""A simulation as a function of time."""

from collections.abc import Callable
from math import ceil

from microcosm64 import checks
from microcosm64.gl.conversion import Data


class Replay:
    """`step(time)` takes `state`, a writable buffer, from that time to 1 / `rate` seconds later.

    A copy of the state is kept for each second that has been reached, so going back is quick.
    """

    def __init__(self, state: Data, step: Callable[[float], object], rate: int = 120) -> None:
        checks.whole("rate", rate, 1, 100_000)
        self._state, self._step, self._rate = memoryview(state).cast("B"), step, rate
        self._seconds = [bytes(self._state)]
        self._taken = 0

    def seek(self, time: float) -> float:
        """Bring the state to the first step that is not before `time`, and give its time."""
        checks.number("time", time, -1e7, 1e7)
        wanted = max(ceil(time * self._rate), 0)
        second = min(wanted // self._rate, len(self._seconds) - 1)
        if not second * self._rate <= self._taken <= wanted:
            self._state[:], self._taken = self._seconds[second], second * self._rate
        while self._taken < wanted:
            self._step(self._taken / self._rate)
            self._taken += 1
            if self._taken == len(self._seconds) * self._rate:
                self._seconds.append(bytes(self._state))
        return wanted / self._rate
