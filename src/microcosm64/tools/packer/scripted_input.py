"""The keys and the mouse with which a production is played for the second time."""

import re
from itertools import cycle
from string import ascii_lowercase, digits

from microcosm64.platform.window import Mouse
from microcosm64.platform.xlib import KEY_NAMES
from microcosm64.tools.packer.scripted_playback import Input

_KEYS = sorted({*ascii_lowercase, *digits, *KEY_NAMES.values()} - {"escape"})


def script(size: tuple[int, int], text: str) -> list[Input]:
    """One for each frame. Each key that the production's `text` names is pressed, and then all."""
    strings = set(re.findall(r"""(?<=["'])\w+(?=["'])""", text)) if "keys" in text else set()
    named = sorted(strings & {*_KEYS}, key=lambda key: (key == "q", key))  # which may quit
    keys = [*(held for key in named for held in ([key], [])), _KEYS]
    mice = _drag(size)
    keys[:0] = [[]] * (len(mice) - len(keys))
    return [(held, tuple(mouse)) for held, mouse in zip(keys, cycle(mice))]


def _drag(size: tuple[int, int]) -> list[Mouse]:
    """It hovers, is pressed in one corner, and is dragged to the other and let go."""
    middle, low, high = (size[0] / 2, size[1] / 2), (0.0, 0.0), (size[0] - 1.0, size[1] - 1.0)
    return [
        Mouse(middle),
        Mouse(low, True, True, low, low),
        Mouse(middle, True, False, low, middle),
        Mouse(high, True, False, low, high),
        Mouse(high, False, False, low, high),
    ]
