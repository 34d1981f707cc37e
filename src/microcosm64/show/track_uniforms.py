"""Sets the uniforms that `#pragma microcosm track` declares."""

from functools import partial

from microcosm64.formats import tweaks
from microcosm64.gl.program import BaseProgram
from microcosm64.gl.uniforms import Uniforms
from microcosm64.timing.rocket_tracks import Tracks

TRACK_PREFIX = "mc_track_"
"""With a track's name in hex after it, a uniform that follows that track."""


def follow_tracks(tracks: Tracks | None, time: float) -> None:
    """Every draw from now on gets their values at that time."""
    BaseProgram._on_use = partial(_set, tracks, time) if tracks else None
    if __debug__:
        tweaks.track_now = partial(tracks.at, time=time) if tracks else None


def _set(tracks: Tracks, time: float, uniforms: Uniforms) -> None:
    for key, uniform in uniforms.by_key.items():
        if isinstance(key, str) and key.startswith(TRACK_PREFIX):
            uniform.set(tracks.at(bytes.fromhex(key[len(TRACK_PREFIX) :]).decode(), time))
