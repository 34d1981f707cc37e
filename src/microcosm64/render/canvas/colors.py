"""Colours as a brand's guide gives them: in the display's own values."""

import re
from collections.abc import Sequence

from microcosm64.errors import ArgumentError, brief

Color = str | Sequence[float]
"""Such as "#ff5a1f" or "#ff5a1f80", or three or four numbers from 0 to 1."""


def rgba(color: Color) -> Sequence[float]:
    if __debug__:
        _check(color)
    if isinstance(color, str):
        color = [level / 255 for level in bytes.fromhex(color[1:])]
    return (*color, 1)[:4]


def _check(color: Color) -> None:
    if isinstance(color, str):
        is_good = bool(re.fullmatch("#([0-9a-fA-F]{2}){3,4}", color))
    else:
        try:
            is_good = len(color) in (3, 4) and all(0 <= part <= 1 for part in color)
        except TypeError:
            is_good = False
    if not is_good:
        forms = '"#rrggbb", "#rrggbbaa", or 3 or 4 numbers from 0 to 1'
        raise ArgumentError(f"a color must be {forms}, not {brief(color)}")
