"""Songs as plain data, which the picture can read without running the synth."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from microcosm64 import checks
from microcosm64.audio import dsp, mixer
from microcosm64.audio.arrange import Note, lay_chords, lay_notes
from microcosm64.audio.automation import Automation, Zones, automated
from microcosm64.audio.effects import DELAY, REVERB
from microcosm64.audio.music import MAX_MUSIC_S, Callback, Music
from microcosm64.audio.notation import pitch_of
from microcosm64.audio.part import Bus, Humanize, Part
from microcosm64.audio.routing import check_effects, check_routing, running_order, sidechains_of
from microcosm64.audio.synth import Synth
from microcosm64.audio.units import Effect, Keymap, Knob, Unit
from microcosm64.errors import ArgumentError, brief
from microcosm64.math.random import hash2
from microcosm64.timing.score import Score

RING_OUT_S = 2.0
"""How long a song with no score lasts after its last note."""
RETURN_DUCK = 0.5


def _fader(**knobs: Knob) -> Unit:
    return Unit(mixer.mix, mixer.Fader(), **knobs)  # type: ignore[call-arg]


class Song(Music):
    """Parts along a score. With no score, they may have only `notes`.

    `swing` makes every second step late by that share of a step. The part named by `sidechain`
    ducks the others, which recover over `duck_s`. Parts may be grouped in `buses`. The mix goes
    through `effects`, `gain_db`, and a limiter at `ceiling_db`. `seed` changes only such things as
    start phases, noise and humanized notes.
    """

    def __init__(
        self,
        score: Score | None,
        parts: Mapping[str, Part],
        *,
        chords: Mapping[Any, str] | None = None,
        swing: float = 0.0,
        buses: Mapping[str, Bus] | None = None,
        delay: Effect | None = None,
        reverb: Effect = REVERB,
        effects: Sequence[Effect] = (),
        sidechain: str = "kick",
        duck_s: float = 0.7,
        gain_db: Knob = 0,
        ceiling_db: float = -1.5,
        seed: int = 0,
    ) -> None:
        if not isinstance(score, Score | None) or not isinstance(parts, Mapping):
            raise ArgumentError("a song takes a Score or None, and a mapping from names to parts")
        checks.kind('chords, such as {"intro": "C G Am F"},', chords or {}, Mapping)
        if __debug__ and not isinstance(sidechain, str | None):
            raise ArgumentError(f"sidechain is the name of one part, not {brief(sidechain)}")
        if chords and not score:
            raise ArgumentError("chords need a score")
        checks.number(
            "the song's length in seconds", score.duration if score else 0, 0, MAX_MUSIC_S
        )
        checks.number("duck_s", duck_s, 0.001, 10)
        checks.number("ceiling_db", ceiling_db, -60, 0)
        checks.whole("seed", seed, -(2**63), 2**63)
        checks.kind('buses, such as {"drums": mc.Bus("kick, snare")},', buses or {}, Mapping)
        if __debug__:
            check_routing(parts, buses or {}, sidechain)
        self.score, self.parts, self.seed = score, dict(parts), seed
        self.sidechain, self.duck_s, self.ceiling_db = sidechain, duck_s, ceiling_db
        self._chords = lay_chords(score, chords) if score and chords else []
        self._notes: dict[str, list[Note]] = {}
        self._instruments: dict[str, Automation | Zones] = {}
        self._strips: dict[str, list[Automation]] = {}
        """The effects and then the fader of each part and bus, in the order in which they run."""
        for name, part in parts.items():
            with checks.within(f"the part {name!r}"):
                self._add(name, part, swing)
        self._bus_of: dict[str, str] = {}
        if buses or tuple(each for each in parts.values() if sidechains_of(each.effects)):
            self._route(buses or {})
        ends = (note.time + note.length for notes in self._notes.values() for note in notes)
        self.duration = score.duration if score else max(ends, default=0) + RING_OUT_S
        if __debug__:
            for name, effect in {"delay": delay or DELAY, "reverb": reverb}.items():
                if not isinstance(effect, Effect):
                    wanted = f"an Effect, such as effects.{name.upper()}, not {brief(effect)}"
                    raise ArgumentError(f"a song's {name} is {wanted}: the level is a part's")
        delay = delay or DELAY.replace(time_s=min(0.75 * score.beat_s, 2.9) if score else 0.375)
        returns = {
            "the delay": [delay, _fader(reverb=0.3, duck=RETURN_DUCK)],
            "the reverb": [reverb, _fader(duck=RETURN_DUCK)],
            "the mix": [*effects, _fader(gain_db=gain_db)],
        }
        self._returns: dict[str, list[Automation]] = {}
        for name, units in returns.items():
            with checks.within(name):
                if __debug__:
                    check_effects(units[:-1], {**parts, **(buses or {})})
                self._returns[name] = [automated(unit, score) for unit in units]

    def stream(self, start: float = 0.0) -> Callback:
        checks.number("start", start, 0, 2 * MAX_MUSIC_S)
        return Synth(self, start)

    def notes(self, part: str) -> list[Note]:
        """All of a part's notes, in order."""
        if __debug__ and (not isinstance(part, str) or part not in self._notes):
            checks.choice("the part", part, self._notes)
        return self._notes[part]

    def note(self, part: str, time: float) -> Note | None:
        """The last note that has started: of a chord, the highest."""
        notes = self.notes(part)
        started = bisect_right(notes, (time + 1e-9, inf))
        return notes[started - 1] if started else None

    def since(self, part: str, time: float) -> float:
        """Seconds since the last note started. Before the first it is infinite."""
        note = self.note(part, time)
        return max(time - note.time, 0.0) if note else inf

    def pulse(self, part: str, time: float, decay_s: float = 1.0) -> float:
        """The last note's velocity, falling to a thousandth of it in `decay_s`."""
        note = self.note(part, time)
        return note.velocity * dsp.fall(max(time - note.time, 0.0), decay_s) if note else 0.0

    def pitch(self, part: str, time: float) -> float:
        """The last note's MIDI pitch. Before the first it is 0."""
        note = self.note(part, time)
        return note.pitch if note else 0.0

    def _add(self, name: str, part: Part, swing: float) -> None:
        if __debug__:
            part._check(bool(self.score))
        score, swing = self.score, swing if part.swing is None else part.swing
        checks.number("swing", swing, 0, 0.9)
        notes = [Note(*fields) for fields in part.notes]
        notes = [note._replace(pitch=pitch_of(note.pitch)) for note in notes]
        if score:
            steps = part.steps_per_bar or 4 * score.beats_per_bar
            checks.whole("steps_per_bar", steps, 1, 1024)
            pitch = pitch_of(part.pitch)
            notes += lay_notes(score, self._chords, part.patterns, pitch, steps, swing)
        if isinstance(part._humanize, Humanize):
            notes = part._humanize.moved(notes, self._seed_of(name))
        self._notes[name] = sorted(notes, key=lambda note: (note.time, note.pitch))
        played = part.instrument.replace(**part.knobs)
        self._instruments[name] = (
            Zones(played, score) if isinstance(played, Keymap) else automated(played, score)
        )
        self._add_strip(name, part)

    def _add_strip(self, name: str, track: Part | Bus) -> None:
        units = *track.effects, _fader(**track._mix)
        self._strips[name] = [automated(unit, self.score) for unit in units]

    def _route(self, buses: Mapping[str, Bus]) -> None:
        for name, bus in buses.items():
            with checks.within(f"the bus {name!r}"):
                self._add_strip(name, bus)
            self._bus_of |= dict.fromkeys(bus.members, name)
        self._strips = {name: self._strips[name] for name in running_order({**self.parts, **buses})}

    def _seed_of(self, part: str) -> int:
        return hash2(self.seed, sum(part.encode()))
