"""A MIDI file as the parts of a song."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate
from math import log10
from typing import Any

from microcosm64 import checks
from microcosm64.assets import asset
from microcosm64.audio.curves import Curve
from microcosm64.audio.mixer import SILENT_DB
from microcosm64.audio.part import Part
from microcosm64.audio.song import Song
from microcosm64.audio.units import Instrument, Keymap, Knob
from microcosm64.math.scalars import clamp, lerp
from microcosm64.paths import StrPath, beside, caller_file
from microcosm64.timing.score import Score

Columns = Sequence[Sequence[int]]
"""Events as a column for each field, which compresses best. The first has steps in ticks."""

_SLIDE_S = 0.02
"""A knob sets off for its next value this early, so that it is there in time and does not click."""
_SHORTEST_S = 0.03
_USUAL_LEVEL = 100 * 127
_VIBRATO_HZ = 5.5


class Midi:
    """A `.mid`, `.kar` or `.rmi` file. A packed file holds only what its song takes from it.

    It has a part for each track and channel, and for each kind of drum. `names` lists them.
    `score` has the opening tempo and metre, and a section for each marker.
    """

    def __init__(self, file: StrPath) -> None:
        self._file, self._path = file, beside(caller_file(), file)
        self._tempos, names, bpm, beats, sections = asset(file, lambda: self._reader().outline())
        self.names: list[str] = names
        self.score = Score(bpm, sections, beats_per_bar=beats)

    def part(self, name: str, instrument: Instrument | None = None, **options: Any) -> Part:
        """One part, with its volume, expression, pan, reverb, bends, modulation and portamento.

        With no `instrument`, it has stand-ins for its programs or drums. `options` are `Part`'s. A
        number for `gain_db`, `transpose` or `vibrato_semitones` is added to the file's, and all
        else takes the place of the file's.
        """
        checks.choice("a MIDI file's part", name, self.names)
        checks.kind("the instrument", instrument or Keymap([]), Instrument)
        (steps, *columns), zones, (level, pan, reverb, *moves) = asset(
            f"{self._file} {name} {not instrument}",
            lambda: self._reader().part(name, has_stand_ins=not instrument),
        )
        notes = []
        for start, length, key, velocity in zip(accumulate(steps), *columns, strict=True):
            time = self._seconds(start)
            length_s = max(self._seconds(start + length) - time, _SHORTEST_S)
            notes.append((time, length_s, key, velocity / 127))
        if isinstance(gain_db := options.get("gain_db", 0), float | int):  # General MIDI's curve
            options["gain_db"] = self._knob(
                level, lambda v: clamp(gain_db + 40 * log10(v / _USUAL_LEVEL + 1e-9), SILENT_DB, 40)
            )
        options.setdefault("pan", self._knob(pan, lambda value: max((value - 64) / 63, -1)))
        options.setdefault("reverb", self._knob(reverb, lambda value: value / 256))
        offsets = {
            knob: options.pop(knob)
            for knob in ("transpose", "vibrato_semitones")
            if isinstance(options.get(knob), float | int)
        }
        zones = [(self._seconds(tick), key, made(), shift) for tick, key, made, shift in zones]
        played = [
            (time, key, self._performed(each, shift, moves, offsets))
            for time, key, each, shift in zones or [(0, None, instrument, 0)]
        ]
        return Part(Keymap(played), notes=notes, **options)

    def controller(self, name: str, number: int, low: float, high: float) -> Curve:
        """A part's controller as a curve for any knob: 0 is `low`, and 127 is `high`."""
        checks.choice("a MIDI file's part", name, self.names)
        checks.whole("a controller's number", number, 0, 127)
        checks.vector("low and high", (low, high), 2)
        changes = asset(
            f"{self._file} {name} {number}", lambda: self._reader().controller(name, number)
        )
        return Curve(self._points(changes, lambda value: lerp(low, high, value / 127)))

    def song(self, parts: Mapping[str, Part | None] | None = None, **options: Any) -> Song:
        """All its parts, but with `parts` in place of those with their names. None leaves one out.

        `options` are `Song`'s.
        """
        checks.kind("parts", parts or {}, Mapping)
        every = {name: self.part(name) for name in self.names if name not in (parts or ())}
        every |= {name: part for name, part in (parts or {}).items() if part is not None}
        return Song(self.score, every, **options)

    def _reader(self) -> Any:
        from microcosm64.audio.midi_reader import MidiReader

        return MidiReader(self._path)

    def _seconds(self, tick: int) -> float:
        start, time, tick_s = self._tempos[bisect_right(self._tempos, (tick + 1,)) - 1]
        return float(time + (tick - start) * tick_s)

    def _points(
        self, changes: Columns, of: Callable[[int], float]
    ) -> Iterator[tuple[float, float]]:
        last_time, last = 0.0, of(changes[1][0])
        for tick, value in zip(accumulate(changes[0]), changes[1], strict=True):
            time = self._seconds(tick)
            yield max(time - _SLIDE_S, last_time), last
            last_time, last = time, of(value)
            yield last_time, last

    def _knob(self, changes: Columns, of: Callable[[int], float]) -> Knob:
        return Curve(self._points(changes, of)) if changes[0][1:] else of(changes[1][0])

    def _performed(
        self, instrument: Instrument, shift: int, moves: list[Columns], offsets: dict[str, float]
    ) -> Instrument:
        """With the bends, modulation and portamento that it has knobs for."""
        bend, vibrato, glide = moves
        instrument = instrument.replace(**offsets)
        own, knobs = instrument.settings, {}
        if hasattr(own, "transpose") and (shift or any(bend[1])):
            knobs["transpose"] = self._knob(
                bend, lambda cents: clamp(own.transpose + shift + cents / 100, -96, 96)
            )
        if hasattr(own, "vibrato_semitones") and hasattr(own, "lfo_hz") and any(vibrato[1]):
            knobs["vibrato_semitones"] = self._knob(
                vibrato, lambda cents: min(own.vibrato_semitones + cents / 100, 96)
            )
            knobs["lfo_hz"] = own.lfo_hz or _VIBRATO_HZ
        if hasattr(own, "glide_s") and any(glide[1]):
            knobs["glide_s"] = self._knob(glide, lambda time: time and 0.1 + (time / 40) ** 2)
        return instrument.replace(**knobs)
