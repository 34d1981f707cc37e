"""Note names, chords and step patterns, as a song writes them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.timing.score import Score
from microcosm64.timing.span import Span

Place = str | float | Span
"""Sections, with commas between them; a span; or a cue or a bar, which is only a start."""

_LETTER = "[A-Ga-g][#b]?"
_SOUND = rf"(?:{_LETTER}\d|[xXo*rRv1-9])"
_STEP = rf"({_SOUND}(?:\+{_SOUND})*)([!?]*)|([-.])|(\S)"
# Semitones above the root, in hexadecimal.
_QUALITIES = dict(
    pair.split("=")
    for pair in """=047 m=037 5=07 6=0479 m6=0379 7=047a maj7=047b m7=037a 9=0247a maj9=0247b
    m9=0237a add9=0247 madd9=0237 sus2=027 sus4=057 7sus4=057a dim=036 dim7=0369 m7b5=036a
    aug=048""".split()
)
PLAIN_VELOCITY, SOFTER = 0.8, 0.6


class Step(NamedTuple):
    """A note of a pattern, before it has a place in the song. Its times are in bars."""

    start: float
    length: float
    sounds: str
    velocity: float


class Chord(NamedTuple):
    """Pitch classes, in which C is 0."""

    bass: int
    tones: list[int]
    """The root comes first."""


def _pitch_class(letter: str) -> int:
    return "C D EF G A B".index(letter[0].upper()) + letter.count("#") - letter[1:].count("b")


def pitch_of(name: str | float) -> float:
    """A note's MIDI pitch: "A4" is 69, and "C4" is middle C. A number is already one."""
    if not isinstance(name, str):
        checks.number("a pitch", name, 0, 127)
        return name
    if not re.fullmatch(_LETTER + r"\d", name):
        raise ArgumentError(f"{name!r} is not a note: write such as C4, F#3 or Bb2")
    return _pitch_class(name[:-1]) + 12 * int(name[-1]) + 12


def chord_of(name: str) -> Chord:
    match = re.fullmatch(rf"([A-G][#b]?)(\w*)(?:/({_LETTER}))?", name)
    if not match or match[2] not in _QUALITIES:
        kinds = ", ".join(filter(None, _QUALITIES))
        raise ArgumentError(
            f"{name!r} is not a chord: write a capital root, then nothing or one of {kinds}, "
            "then any /bass"
        )
    root = _pitch_class(match[1])
    tones = [root + int(digit, 16) for digit in _QUALITIES[match[2]]]
    return Chord(_pitch_class(match[3] or match[1]), tones)


def voiced(chord: Chord, sound: str, lowest: float) -> list[float]:
    """The pitches that a pattern's symbol takes from a chord.

    Every chord is folded into the octave above `lowest`. So a tone that two chords share is held,
    and the other voices move by the smallest steps. One that would rub a semitone under
    another goes up an octave.
    """
    folded = [lowest + (tone - lowest) % 12 for tone in chord.tones]
    tones = sorted(tone + 12 * (tone + 1 in folded) for tone in folded)
    if sound.isdigit():
        octave, index = divmod(int(sound) - 1, len(tones))
        return [tones[index] + 12 * octave]
    bass = lowest + (chord.bass - lowest) % 12
    if sound == "v":
        fifth = min(chord.tones, key=lambda tone: abs(tone - chord.tones[0] - 7))
        return [bass + ((fifth - bass) % 12 or 12)]
    return tones if sound == "*" else [bass + 12 * (sound == "R")]


def steps_of(pattern: str, steps_per_bar: int) -> tuple[list[Step], int]:
    """A pattern's notes, and its length in bars."""
    if not isinstance(pattern, str):
        raise ArgumentError(f'a pattern is text, such as "x...x...x...x...", not {brief(pattern)}')
    steps: list[Step] = []
    bars, can_tie = 0, False
    for text in pattern.strip().strip("|").split("|"):
        found = re.findall(_STEP, text)
        if __debug__:
            _check_bar(text, found, steps_per_bar, bars)
        length = 1 / min(len(found), steps_per_bar)
        for index, (sounds, accents, sign, _) in enumerate(found):
            if sounds:
                velocity = 1 if "!" in accents or sounds == "X" else PLAIN_VELOCITY
                velocity *= SOFTER ** (accents.count("?") + (sounds == "o"))
                steps.append(Step(bars + index * length, length, sounds, velocity))
            elif sign == "-" and can_tie:
                steps[-1] = steps[-1]._replace(length=steps[-1].length + length)
            can_tie = bool(sounds) or (can_tie and sign == "-")
        bars += round(len(found) * length)
    return steps, bars


def _check_bar(text: str, found: list[tuple[str, ...]], steps_per_bar: int, bar: int) -> None:
    for step in re.finditer(_STEP, text):
        if step[4]:
            word = text[step.start() :].split()[0][:12]
            raise ArgumentError(
                f"cannot read {word!r} in the pattern's bar {bar + 1}: a step is a note such as "
                "F#4, one of x X o * r R v 1-9, a tie (-) or a rest (.)"
            )
    if not found or (steps_per_bar % len(found) and len(found) % steps_per_bar):
        raise ArgumentError(
            f"the pattern's bar {bar + 1}, {text.strip()!r}, has {len(found)} steps, which do not "
            f"fit a bar of {steps_per_bar}: mend it, or give the part other steps_per_bar"
        )


def stretches(score: Score, place: Place) -> Iterator[tuple[float, float | None]]:
    """The first bar and the end of each stretch that a place names. A moment has no end."""
    if isinstance(place, Span):
        start, end = (round(score.bars_at(time), 9) for time in place[:2])
        yield start, end
    elif isinstance(place, str):
        for name in map(str.strip, place.split(",")):
            start = score.bar(name)
            yield start, start + score.sections[name] if name in score.sections else None
    else:
        yield score.bar(place), None
