"""The last half minute of a sound that arrives in real time."""

from collections import deque
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from microcosm64.platform.sink import SAMPLE_RATE

Frames = NDArray[np.float32]
"""Of shape (n, 2)."""
_KEPT_FRAMES = 30 * SAMPLE_RATE
_TIMED_BLOCKS = 400


class SampleRing:
    """One thread writes it, and any may read it."""

    def __init__(self) -> None:
        self._frames = np.zeros((_KEPT_FRAMES, 2), np.float32)
        self.written = 0
        self.origin = perf_counter()
        """When its first frame sounded. No block comes early, so the promptest tell that."""
        self._origins = deque[float](maxlen=_TIMED_BLOCKS)

    def write(self, block: Frames) -> None:
        end = self.written + len(block)
        self._frames[np.arange(self.written, end) % _KEPT_FRAMES] = block
        self.written = end
        self._origins.append(perf_counter() - end / SAMPLE_RATE)
        self.origin = min(self._origins)

    def catch_up(self) -> None:
        """With silence, for a time in which nothing came."""
        missing = int((perf_counter() - self.origin) * SAMPLE_RATE) - self.written
        self.write(np.zeros((min(max(missing, 0), _KEPT_FRAMES), 2), np.float32))

    def read(self, start: int, count: int) -> Frames:
        """It is silent where nothing is kept."""
        places, written = np.arange(start, start + count), self.written
        is_kept = (places >= max(written - _KEPT_FRAMES, 0)) & (places < written)
        frames: Frames = self._frames[places % _KEPT_FRAMES] * is_kept[:, None]
        return frames
