"""lumen's way from linear HDR light to the display: bloom, tone map and gamma."""

from dataclasses import dataclass
from typing import Annotated

from microcosm64 import checks
from microcosm64.gl.program import Program
from microcosm64.gl.target import Surface, Target


@checks.validated
@dataclass
class Bloom:
    """The glow round bright light. Its fields may be changed while a show runs."""

    strength: Annotated[float, checks.Range(0, 10)] = 0.6
    """How much of the glow is added, from 0 (off) to 10."""
    threshold: Annotated[float, checks.Range(0, 1000)] = 1.0
    """The brightness above which light glows, from 0 to 1000. White is 1."""
    rounds: Annotated[int, checks.Range(1, 32, is_whole=True)] = 4
    """How often the glow is blurred, from 1 to 32. Its width grows with the square root."""


class HdrPipeline:
    """A target for linear light, and the passes that take it to the display."""

    def __init__(self) -> None:
        self._scene = Target((1, 1), "rgba16f")
        self._across = Target((1, 1), "rgba16f")
        self._glow = Target((1, 1), "rgba16f")
        self._bright_blur = Program("blur.frag", defines={"BRIGHT_PASS": 1})
        self._blur = Program("blur.frag")
        self._composite = Program("composite.frag")

    def redefine(self, defines: dict[str, int]) -> None:
        """For a film with alpha, or in linear light."""
        self._composite.close()
        self._composite = Program("composite.frag", defines=defines)

    def begin(self, size: tuple[int, int]) -> Target:
        """The target for the scene's light. It still holds the last frame's."""
        self._scene.resize(size)
        return self._scene

    def tone_map_into(self, output: Surface, bloom: Bloom) -> None:
        """Put the scene's light on `output`, which is of the same size."""
        if bloom.strength:
            self._spread(bloom)
        glow = self._glow if bloom.strength else None
        self._composite.draw(output, scene=self._scene, glow=glow, strength=bloom.strength)

    def _spread(self, bloom: Bloom) -> None:
        # The blur hides the detail that half the resolution loses, and costs a quarter as much.
        width, height = ((side + 1) // 2 for side in self._scene.size)
        self._across.resize((width, height))
        self._glow.resize((width, height))
        right, up = (1 / width, 0.0), (0.0, 1 / height)
        self._bright_blur.draw(
            self._across, source=self._scene, texel_uv=right, threshold=bloom.threshold
        )
        self._blur.draw(self._glow, source=self._across, texel_uv=up)
        for _ in range(bloom.rounds - 1):
            self._blur.draw(self._across, source=self._glow, texel_uv=right)
            self._blur.draw(self._glow, source=self._across, texel_uv=up)
