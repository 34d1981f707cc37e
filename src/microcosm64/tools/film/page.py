"""Pictures and labels on one page."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

BACKGROUND, TEXT_COLOR = (18, 18, 22), (225, 225, 230)


def plain_letters(label: str) -> str:
    """On one line. Pillow's own font has no accents, and would draw a box for each."""
    letters = (c for c in unicodedata.normalize("NFKD", label) if not unicodedata.combining(c))
    return " ".join("".join(letters).split())


def lay_out(cells: Sequence[tuple[Image, str]], columns: int) -> Image:
    """Pictures of one size in a grid, each with its label under it."""
    from PIL import Image, ImageDraw, ImageFont

    width, height = cells[0][0].size
    text_px = max(11, height // 18)
    gap, strip = text_px // 2, text_px * 3 // 2
    pitch_x, pitch_y = width + gap, height + strip + gap
    rows = math.ceil(len(cells) / columns)
    page = Image.new("RGB", (gap + columns * pitch_x, gap + rows * pitch_y), BACKGROUND)
    font = ImageFont.load_default(text_px)
    for index, (picture, label) in enumerate(cells):
        left, top = gap + index % columns * pitch_x, gap + index // columns * pitch_y
        # A long label is cut at the cell's edge.
        caption = Image.new("RGB", (width, strip), BACKGROUND)
        ImageDraw.Draw(caption).text((0, strip // 2), plain_letters(label), TEXT_COLOR, font, "lm")
        page.paste(picture, (left, top))
        page.paste(caption, (left, top + height))
    return page
