"""Mute and solo."""

from copy import copy

from microcosm64.audio.automation import Automation
from microcosm64.audio.mixer import SILENT_DB
from microcosm64.audio.music import Music
from microcosm64.audio.song import Song, _fader


class MuteSolo:
    """Which of a song's parts are heard. It keeps their names, and so lasts through a reload."""

    def __init__(self) -> None:
        self.muted: set[str] = set()
        self.soloed: set[str] = set()

    def mixed(self, music: Music | None) -> Music | None:
        """A silenced part still plays, so that the others duck as they would."""
        if not isinstance(music, Song):
            return music
        heard = self.soloed & music.parts.keys() or music.parts.keys() - self.muted
        if heard == music.parts.keys():
            return music
        song, silent = copy(music), Automation(_fader(gain_db=SILENT_DB), None)
        song._strips = music._strips | {
            name: [*music._strips[name][:-1], silent] for name in music.parts.keys() - heard
        }
        return song
