"""Lays a unit's knobs out in time, and runs its kernel with them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Any

from microcosm64.audio.arrange import Note
from microcosm64.audio.curves import Leg, Lfo, Modulation
from microcosm64.audio.effects.delay import ping_pong, ping_pong_smoothly
from microcosm64.audio.mixer import CHUNK_FRAMES, TICK_FRAMES, mix, mix_smoothly
from microcosm64.audio.notation import stretches
from microcosm64.audio.units import (
    Keymap,
    SmoothEffect,
    SmoothInstrument,
    TableInstrument,
    Unit,
    Voice,
)
from microcosm64.errors import ArgumentError
from microcosm64.math.scalars import lerp
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.timing.score import Score

Run = Callable[[float], Any]
"""Makes the chunk that starts at a time in seconds."""

_LARGEST_STEP = 0.001
"""Of a knob that moves smoothly, as a share of its value."""
_DELAY_SCALE_S = 0.002
"""A delay's change is heard as pitch however long the delay is, so its step is a share of this."""
_SHORTEST_FRAMES = 8
_FOR_CURVES: dict[Any, Any] = {mix: mix_smoothly, ping_pong: ping_pong_smoothly}
"""Kernels that stand in for others, so that a song with no curve need not carry their code."""


class Automation:
    """The knobs move once in each chunk."""

    def __init__(self, unit: Unit, score: Score | None) -> None:
        self.unit, self._score = unit, score
        self._courses = {name: self._legs(name, knob) for name, knob in unit._ramps.items()}

    def new_settings(self) -> Any:
        return type(self.unit.settings).from_buffer_copy(self.unit.settings)

    def set_knobs(self, settings: Any, time: float) -> None:
        for name in self._courses:
            setattr(settings, name, self._value(name, time))

    def bind(self, voices: Sequence[Voice], *chunks: Any) -> Run:
        """A new use of the unit. An instrument has one of `voices`, and an effect none."""
        settings = self.new_settings()
        call = self._call(voices, settings, chunks)

        def run(time: float) -> Any:
            self.set_knobs(settings, time)
            return call()

        return run

    def _call(self, voices: Sequence[Voice], settings: Any, blocks: Sequence[Any]) -> Any:
        unit = self.unit
        if isinstance(unit, TableInstrument):
            blocks = *blocks, unit.table()
        return unit.kernel.bind(*voices, settings, *blocks)

    def _legs(self, name: str, knob: Any) -> list[Leg]:
        """A knob keeps its last value, and until its first place it is unmoved."""
        score, usual = self._score, getattr(self.unit.settings, name)
        if isinstance(knob, Modulation):
            return knob._legs(score)
        if not score:
            raise ArgumentError(f"{name} has a ramp, which needs a score")
        legs: list[Leg] = [(-1, -1, usual, usual)]
        for place, value in knob.items():
            first, last = value if isinstance(value, tuple) else (value, value)
            for start, end in stretches(score, place):
                if end is None and isinstance(value, tuple | Lfo):
                    raise ArgumentError(f"{name} cannot ramp over {place!r}, a mere moment")
                legs.append((start * score.bar_s, (end or start) * score.bar_s, first, last))
        return sorted(legs, key=lambda leg: leg[:2])

    def _value(self, name: str, time: float) -> Any:
        time += 1e-4  # a note is rounded to its sample, which may be just short of its bar
        legs = self._courses[name]
        start, end, first, last = legs[bisect_right(legs, (time, inf)) - 1]
        if isinstance(first, Lfo) and self._score:
            share = first._share(min(time, end), self._score.beat_s)
            first, last = first._values()
        elif time >= end or first == last:
            return last
        else:
            share = (time - start) / (end - start)
        if name.endswith("_hz") and first > 0 < last:  # evenly in pitch
            return first * (last / first) ** share
        return lerp(first, last, share)


class SmoothAutomation(Automation):
    """Each chunk is cut into blocks so short that no knob's step can be heard.

    That suits any kernel, a user's too, and costs little while the knobs stand still.
    """

    def new_settings(self) -> Any:
        settings = super().new_settings()
        if hasattr(settings, "_moves_smoothly"):  # it would otherwise glide from step to step
            settings._moves_smoothly = True
        return settings

    def bind(self, voices: Sequence[Voice], *chunks: Any) -> Run:
        settings, calls = self.new_settings(), {}
        # Voices and faders work in ticks, and slide their levels from one to the next.
        shortest = TICK_FRAMES if voices or len(chunks) > 2 else _SHORTEST_FRAMES

        def run(time: float) -> Any:
            frames = self._block_frames(time, shortest)
            if frames not in calls:
                blocks = [memoryview(bytearray(8 * frames)).cast("f") for _ in chunks]
                calls[frames] = self._call(voices, settings, blocks), [*zip(chunks, blocks)]  # noqa: B905
            call, pairs = calls[frames]
            for end in range(frames, CHUNK_FRAMES + 1, frames):
                self.set_knobs(settings, time + end / SAMPLE_RATE)
                place = slice(2 * (end - frames), 2 * end)
                for chunk, block in pairs:
                    block[:] = chunk[place]
                sounds = call()
                for chunk, block in reversed(pairs):  # an effect may be its own sidechain
                    chunk[place] = block
                for voice in voices:
                    if not sounds:
                        return False
                    voice.frame += frames
            for voice in voices:
                voice.frame -= CHUNK_FRAMES
            return True

        return run

    def _block_frames(self, time: float, shortest: int) -> int:
        frames = CHUNK_FRAMES
        for name in self._courses:
            values = [
                self._value(name, time + n * CHUNK_FRAMES / 8 / SAMPLE_RATE) for n in range(9)
            ]
            travel = sum(abs(after - before) for before, after in pairwise(values))
            size = _DELAY_SCALE_S if name == "time_s" else max(map(abs, values))
            allowed = _LARGEST_STEP * CHUNK_FRAMES * size
            while frames > shortest and travel * frames > allowed:
                frames //= 2
        return frames


class Zones:
    """A keymap's instruments."""

    def __init__(self, keymap: Keymap, score: Score | None) -> None:
        self._zones = [(time, pitch, automated(each, score)) for time, pitch, each in keymap.zones]

    def playing(self, note: Note) -> Automation:
        begun = (zone for zone in reversed(self._zones) if zone[0] <= note.time)
        return next(each for _, pitch, each in begun if pitch in (None, note.pitch))


def values_in(knobs: Mapping[str, Any]) -> Iterator[object]:
    for knob in knobs.values():
        yield from knob.values() if isinstance(knob, Mapping) else [knob]


def automated(unit: Unit, score: Score | None) -> Automation:
    is_smooth = isinstance(unit, SmoothEffect) or isinstance(unit, SmoothInstrument)  # noqa: SIM101
    curves = tuple(each for each in values_in(unit._ramps) if isinstance(each, Modulation))
    if curves:
        unit = unit.replace()
        unit.kernel = _FOR_CURVES.get(unit.kernel, unit.kernel)
    if curves or (is_smooth and unit._ramps):
        return SmoothAutomation(unit, score)
    return Automation(unit, score)
