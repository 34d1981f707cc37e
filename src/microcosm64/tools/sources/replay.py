"""Gives a show the sound, the beat, the mouse and the keys of a recorded performance."""

from dataclasses import replace
from functools import partial

from microcosm64.audio.analysis import Analysis
from microcosm64.audio.files import read_music
from microcosm64.formats.performance import (
    BEAT,
    CONTROLS,
    HAS_INPUT,
    KEY,
    MOUSE,
    RUNNING,
    Performance,
)
from microcosm64.platform.window import Mouse
from microcosm64.show.frame import FrameInfo
from microcosm64.show.show import Show
from microcosm64.timing.rocket_tracks import Tracks

MOUSE_TRACKS = [MOUSE + name for name in "x y down start.x start.y end.x end.y".split()]
"""Places are shares of the window's sides. A drag's start is negative before the first."""


def replay_in(show: Show, performance: Performance, has_sound: bool) -> None:
    """The show's own tracks were recorded too, so the performance's take their place."""
    if not show.tracks or RUNNING not in show.tracks._keys:  # a shader's entry has done this
        show.tracks = Tracks(performance.folder / CONTROLS)
    show.duration = min(show.duration or performance.duration, performance.duration)
    if BEAT in performance.tracks:
        show._beat_at = partial(show.tracks.at, BEAT)
    if performance.sound and has_sound:
        show.music = read_music(performance.sound)
        show._input = Analysis(show.music) if HAS_INPUT in performance.tracks else None


def mouse_as_numbers(mouse: Mouse, size: tuple[int, int]) -> list[float]:
    """For `MOUSE_TRACKS`."""
    points = mouse.position, mouse.drag_start or (-size[0], -size[1]), mouse.drag_end
    x, y, *drag = (
        value / side for point in points for value, side in zip(point, size, strict=True)
    )
    return [x, y, mouse.down, *drag]


def with_recorded_input(info: FrameInfo, show: Show, size: tuple[int, int]) -> FrameInfo:
    tracks = show.tracks
    if not tracks or RUNNING not in tracks._keys:
        return info
    held = (name for name in tracks._keys if name.startswith(KEY) and tracks.at(name, info.time))
    info = replace(info, keys=frozenset(name.removeprefix(KEY) for name in held))
    if MOUSE_TRACKS[0] not in tracks._keys:
        return info
    x, y, down, *drag = (tracks.at(name, info.time) for name in MOUSE_TRACKS)
    is_new = not tracks.at(MOUSE_TRACKS[2], info.time - info.delta)
    shares = (x, y), drag[:2], drag[2:]
    position, start, end = ((u * size[0], v * size[1]) for u, v in shares)
    mouse = Mouse(position, bool(down), bool(down) and is_new, start if drag[0] > -1 else None, end)
    return replace(info, mouse=mouse)
