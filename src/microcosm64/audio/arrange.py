"""Lays patterns and chord progressions out along a score, as notes."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from microcosm64 import checks
from microcosm64.audio.notation import chord_of, pitch_of, steps_of, stretches, voiced
from microcosm64.errors import ArgumentError, brief
from microcosm64.timing.score import Score

_NEAR_BARS = 1e-6


class Note(NamedTuple):
    """In seconds, with a MIDI pitch, and a velocity from 0 to 1."""

    time: float
    length: float
    pitch: float = 60
    velocity: float = 0.8


Timeline = list[tuple[float, float, Any]]
"""Things with their start and their length, in bars."""


def _lay(timeline: Timeline, score: Score, place: Any, loop: Timeline, bars: int) -> None:
    """Fill each of a place's stretches with a loop, in place of whatever started there."""
    for start, end in stretches(score, place):
        end = end or min(start + bars, score.bars)
        low, high = start - _NEAR_BARS, end - _NEAR_BARS
        timeline[:] = [each for each in timeline if not low <= each[0] < high]
        while start < high:
            for offset, length, thing in loop:
                if start + offset < high:
                    timeline.append((start + offset, min(length, end - start - offset), thing))
            start += bars


def lay_chords(score: Score, progressions: Mapping[Any, str]) -> Timeline:
    """A progression has a word for each bar, with commas between chords that share one."""
    timeline: Timeline = []
    for place, progression in progressions.items():
        with checks.within(f"the chords at {place!r}"):
            if not isinstance(progression, str) or not progression.strip("| "):
                raise ArgumentError(f'write such as "C G Am F,G", not {brief(progression)}')
            bars = [
                word.split(",") for word in progression.replace(", ", ",").replace("|", " ").split()
            ]
            loop = [
                (bar + index / len(names), 1 / len(names), chord_of(name))
                for bar, names in enumerate(bars)
                for index, name in enumerate(names)
            ]
            _lay(timeline, score, place, loop, len(bars))
    return timeline


def lay_notes(
    score: Score,
    chords: Timeline,
    patterns: Mapping[Any, str],
    pitch: float,
    steps_per_bar: int,
    swing: float,
) -> Iterator[Note]:
    timeline: Timeline = []
    for place, pattern in patterns.items():
        with checks.within(f"at {place!r}"):
            steps, bars = steps_of(pattern, steps_per_bar)
            _lay(timeline, score, place, [(*step[:2], step) for step in steps], bars)

    def swung(bar: float) -> float:
        """As seconds, with every second step late."""
        return (bar + swing * (1 - abs(bar * steps_per_bar % 2 - 1)) / steps_per_bar) * score.bar_s

    for bar, length, step in timeline:
        for sound in step.sounds.split("+"):
            runs: Timeline
            if sound in "xXo" or len(sound) > 1:
                runs = [(bar, bar + length, [pitch_of(sound) if len(sound) > 1 else pitch])]
            else:
                runs = [
                    (max(start, bar), min(start + lasts, bar + length), voiced(chord, sound, pitch))
                    for start, lasts, chord in chords
                    if bar + _NEAR_BARS - lasts < start < bar + length - _NEAR_BARS
                ]
                if __debug__ and not any(run[0] < bar + _NEAR_BARS for run in runs):
                    section = score.section_at((bar + _NEAR_BARS) * score.bar_s)
                    raise ArgumentError(f"at bar {bar:g}, in {section!r}: {sound!r} needs a chord")
            for start, end, pitches in runs:  # a note that is held over a change follows it
                for each in pitches:
                    yield Note(swung(start), swung(end) - swung(start), each, step.velocity)
