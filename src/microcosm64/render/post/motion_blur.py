"""Motion blur: each surface is smeared along its movement, over whatever is behind it."""

from dataclasses import dataclass
from typing import Annotated

from microcosm64 import checks
from microcosm64.gl.blocks import UniformBlock
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.render.post.effect import PostEffect, PostFrame, reduced


@dataclass(kw_only=True)
class MotionBlurOptions:
    motion_blur: Annotated[float, checks.Range(0, 0.1)] = 0.0025
    """How far a smear may reach each way, as a share of the picture's width, up to 0.1."""


class MotionBlur(PostEffect):
    def __init__(self, lens: UniformBlock) -> None:
        self._search = Program("motion_tiles.frag", blocks=[lens])
        self._tiles = Target((1, 1), "rgba16f", filter="nearest")
        self._spread = Target((1, 1), "rgba16f", filter="nearest")

    def draw(self, frame: PostFrame, post: MotionBlurOptions, /) -> None:
        reach_px = post.motion_blur * frame.color.size[0]
        if frame._age and reach_px:
            tile_px = 8 + reach_px // 8 * 2  # so that no smear crosses more than four
            # Every second pixel of a tile, and then every tile in reach.
            for target, tiles, step_px, extent_px in (
                (self._tiles, None, 2, tile_px / 2 - 1),
                (self._spread, self._tiles, tile_px, (reach_px // tile_px + 1) * tile_px),
            ):
                target.resize(reduced(frame.color.size, int(tile_px)))
                self._search.draw(
                    target,
                    tile_map=tiles,
                    reads_tiles=bool(tiles),
                    tile_px=tile_px,
                    step_px=step_px,
                    extent_px=extent_px,
                    longest_smear_px=reach_px,
                    **frame._maps(),
                )
            frame._fused |= {"tile_map": self._spread, "longest_smear_px": reach_px}
