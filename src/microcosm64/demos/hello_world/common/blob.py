"""The hero."""

from collections.abc import Sequence
from typing import Any

import microcosm64 as mc

from .act import SOLID, WORLD, Act


class Blob:
    def __init__(self, act: Act, world: str) -> None:
        self._picture, self._hull = act.picture, mc.GpuMesh.grid(12, 8)
        self._program = act.program((world, "common/blob.frag"), (world, "common/blob.vert"))

    def place(self, centre: Sequence[float], before: Sequence[float], radius: float) -> None:
        """Before anything is lit, since it casts a shadow."""
        self._moved = mc.Vec3(*centre) - before
        WORLD["blob"] = *centre, radius

    def draw(self, frame: mc.Frame, eyes: float = 1.0, **pose: Any) -> None:
        """Last, since all else shows through it. blob.frag lists what a pose has."""
        picture = self._picture.take(frame)
        self._hull.draw(self._program, SOLID, picture=picture, moved=self._moved, eyes=eyes, **pose)
