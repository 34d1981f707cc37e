"""What `Midi` takes from its file, as plain data that a packed file holds in the file's place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

from microcosm64.audio import general_midi
from microcosm64.audio.music import MAX_MUSIC_S
from microcosm64.audio.song import RING_OUT_S
from microcosm64.errors import ArgumentError
from microcosm64.formats.midi import MidiPart, read_performance
from microcosm64.formats.midi_channel import PAN, REVERB
from microcosm64.math.scalars import clamp
from microcosm64.timing.score import Score

_T = TypeVar("_T")

_FIRST_SECTION = "start"
_SHORTEST_BARS = 1 / 64


class MidiReader:
    def __init__(self, file: Path) -> None:
        self._performance = read_performance(file, MAX_MUSIC_S)

    def outline(self) -> tuple[Any, ...]:
        """The tempo map and the parts' names, and then a score's bpm, beats and sections."""
        performance = self._performance
        beats, beat_value = performance.metre
        bpm = round(clamp(15 * beat_value / performance.quarter_s, 1, 1000), 3)
        ends = (performance.end_of(n) for part in performance.parts.values() for n in part.notes)
        duration = min(performance.seconds(max(ends)) + RING_OUT_S, MAX_MUSIC_S - 1e-3)
        score = Score(
            bpm,
            {_FIRST_SECTION: max(duration * bpm / 60 / beats, _SHORTEST_BARS)},
            beats_per_bar=beats,
        )
        for tick, name in performance.markers:
            bar = round(score.bars_at(performance.seconds(tick)), 4)
            if bar <= score.bars - _SHORTEST_BARS:
                with suppress(ArgumentError):  # it has no letter, or its name is taken
                    score.add_cue(name.replace(",", ""), bar)
        marks = pairwise([*score.marks.items(), ("", score.bars)])
        lengths = {name: end - start for (name, start), (_, end) in marks}
        sections = {name: bars for name, bars in lengths.items() if bars >= _SHORTEST_BARS}
        return performance.tempos, [*performance.parts], bpm, beats, sections

    def part(self, name: str, has_stand_ins: bool) -> tuple[Any, ...]:
        """Its notes, its stand-ins' zones, and the moves of six knobs."""
        performance, part = self._performance, self._performance.parts[name]
        is_tuned = has_stand_ins or part.drum in ("", "toms")
        notes = [
            (n.start, performance.end_of(n) - n.start, n.key if is_tuned else 60, n.velocity)
            for n in part.notes
        ]
        knobs: list[int | str] = ["level", PAN, REVERB, "bend", "vibrato", "glide"]
        moves = [_columns(part.changes[knob]) for knob in knobs]
        return _columns(notes), [*_zones(part)] if has_stand_ins else [], moves

    def controller(self, name: str, number: int) -> list[Sequence[int]]:
        changes = self._performance.parts[name].changes
        if number not in changes:
            known = ", ".join(map(str, sorted(n for n in changes if isinstance(n, int))))
            raise ArgumentError(f"the part {name!r} has no controller {number}: it has {known}")
        return _columns(changes[number])


def _columns(events: Iterable[Sequence[int]]) -> list[Sequence[int]]:
    ticks, *others = zip(*events, strict=True)
    return [tuple(after - before for before, after in pairwise((0, *ticks))), *others]


def _from(table: Mapping[int, _T], number: int) -> _T:
    return table[max(first for first in table if first <= number)]


def _zones(part: MidiPart) -> Iterator[tuple[int, int | None, general_midi.StandIn, int]]:
    """Each is the tick from which it holds, its key if it is a drum's, and a transposition."""
    if part.drum:
        for key in sorted({note.key for note in part.notes}):
            stand_in, pitch = _from(general_midi.DRUMS, key)
            yield 0, key, stand_in, pitch - key
        return
    yield 0, None, _from(general_midi.PROGRAMS, part.notes[0].program), 0
    for before, note in pairwise(part.notes):
        if note.program != before.program:  # midway, since humanizing may move either note
            tick = (before.start + note.start + 1) // 2
            yield tick, None, _from(general_midi.PROGRAMS, note.program), 0
