"""What a song is made of: parts, and the buses that group them."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from microcosm64 import checks
from microcosm64.audio.arrange import Note
from microcosm64.audio.music import MAX_MUSIC_S
from microcosm64.audio.units import Effect, Instrument, Knob
from microcosm64.errors import ArgumentError, brief
from microcosm64.math.random import Rng


class Part:
    """An instrument, what it plays, and its place in the mix. docs/songs.md has the notation.

    `patterns` go by places in the score, and `notes` by seconds. `pitch` is what `x` plays, and
    the lowest that is taken from a chord. `delay` and `reverb` are sends, and `duck` is how far it
    dips under the sidechain. Those, `gain_db`, `pan` and the instrument's `knobs` may all move.
    """

    _humanize: "Humanize | None" = None

    def __init__(
        self,
        instrument: Instrument,
        patterns: Mapping[Any, str] | None = None,
        *,
        notes: Iterable[Sequence[Any]] = (),
        pitch: str | float = "C4",
        steps_per_bar: int | None = None,
        swing: float | None = None,
        effects: Sequence[Effect] = (),
        gain_db: Knob = 0,
        pan: Knob = 0,
        delay: Knob = 0,
        reverb: Knob = 0,
        duck: Knob = 0,
        **knobs: Knob,
    ) -> None:
        # Little is checked until the song is made, which knows the part's name.
        checks.kind("a part's notes", notes, Iterable)
        self.instrument, self.patterns, self.notes = instrument, patterns or {}, list(notes)
        self.pitch, self.steps_per_bar, self.swing = pitch, steps_per_bar, swing
        self.effects, self.knobs = effects, knobs
        self._mix = {"gain_db": gain_db, "pan": pan, "delay": delay, "reverb": reverb, "duck": duck}

    def humanized(self, time_s: float = 0.01, level_db: float = 2.0) -> "Part":
        """A copy whose notes are each early or late, and softer or louder, by up to that much.

        The song's `seed` and the part's name settle how, and the picture sees the moved notes.
        """
        checks.number("time_s", time_s, 0, 1)
        checks.number("level_db", level_db, 0, 40)
        other = copy(self)
        other._humanize = Humanize(time_s, level_db)
        return other

    def _check(self, has_score: bool) -> None:
        if not isinstance(self.instrument, Instrument):
            raise ArgumentError(f"it needs an Instrument first, not {brief(self.instrument)}")
        if not isinstance(self.patterns, Mapping) or (self.patterns and not has_score):
            raise ArgumentError('patterns go by places in a score, as in {"intro": "x...x..."}')
        for index, note in enumerate(self.notes):
            if not isinstance(note, Sequence) or not 2 <= len(note) <= 4:
                raise ArgumentError(f"a note is (time, length, pitch, velocity), not {brief(note)}")
            checks.number(f"note {index}'s time", note[0], 0, MAX_MUSIC_S)
            checks.number(f"note {index}'s length", note[1], 0, MAX_MUSIC_S - note[0])
            checks.number(f"note {index}'s velocity", Note(*note).velocity, 0, 1)


class Humanize:
    def __init__(self, time_s: float, level_db: float) -> None:
        self._time_s, self._level_db = time_s, level_db

    def moved(self, notes: list[Note], seed: int) -> list[Note]:
        random = Rng(seed)

        def error() -> float:
            """From -1 to 1, and most often small."""
            return (random.next() - random.next()) / 2**32

        return [
            Note(
                max(time + self._time_s * error(), 0),
                length,
                pitch,
                min(velocity * 10 ** (self._level_db * error() / 20), 1),
            )
            for time, length, pitch, velocity in notes
        ]


class Bus:
    """A group of parts, or of other buses, with effects and a fader of its own.

    `members` are their names, as a list or with commas between them. The rest is as for a `Part`.
    A member's sends go straight to the song's delay and reverb, and not through the bus.
    """

    def __init__(
        self,
        members: str | Iterable[str],
        *,
        effects: Sequence[Effect] = (),
        gain_db: Knob = 0,
        pan: Knob = 0,
        delay: Knob = 0,
        reverb: Knob = 0,
        duck: Knob = 0,
    ) -> None:
        checks.kind("a bus's members", members, Iterable)
        names = map(str.strip, members.split(",")) if isinstance(members, str) else members
        self.members, self.effects = list(names), effects
        self._mix = {"gain_db": gain_db, "pan": pan, "delay": delay, "reverb": reverb, "duck": duck}
