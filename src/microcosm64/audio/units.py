"""Instruments and effects: a kernel, the record that it works with, and knobs that may ramp."""

import ctypes
import inspect
from collections.abc import Mapping
from typing import Any, TypeVar, get_args, get_type_hints

from microcosm64 import checks
from microcosm64.audio.notation import stretches
from microcosm64.errors import ArgumentError, brief
from microcosm64.kernels.kernel import Kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.math.scalars import lerp
from microcosm64.timing.score import Score

Knob = float | Mapping[Any, Any]
"""A value, or a mapping from places in the score to a value or to a ramp of (from, to)."""

_Self = TypeVar("_Self", bound="Unit")


@record
class Voice:
    """One note, as its instrument's kernel is told of it."""

    pitch: float
    """As in MIDI: 69 is A4."""
    velocity: float
    length_s: float
    """When it is released."""
    frame: int
    """How many frames of it have been played: 0 in the first call, unless the song is sought."""
    pitch_before: float
    """That of the part's note before, to glide from."""
    seed: int
    """32 random bits, for incidental detail."""


class Unit:
    """The record's fields are its knobs, except those that start with _, which are its state."""

    _FORM = ""

    def __init__(self, kernel: Kernel[..., Any], settings: Any, **knobs: Knob) -> None:
        self.kernel, self.settings = kernel, settings
        if __debug__:
            self._check(knobs)
        self.settings = type(settings).from_buffer_copy(settings)
        self._ramps: dict[str, Any] = {}
        for name, knob in knobs.items():
            if isinstance(knob, Mapping):
                self._ramps[name] = knob
            else:
                setattr(self.settings, name, knob)

    def replace(self: _Self, **knobs: Knob) -> _Self:
        """A copy with other values, or ramps, for these knobs."""
        return type(self)(self.kernel, self.settings, **self._ramps | knobs)

    def _wanted_types(self) -> list[Any]:
        return []

    def _check(self, knobs: Mapping[str, Knob]) -> None:
        if not isinstance(self.settings, ctypes.Structure):
            raise ArgumentError(
                f"settings must be an instance of a @record, not {brief(self.settings)}"
            )
        if self._FORM and self._given_types() != self._wanted_types():
            form = self._FORM.format(type(self.settings).__name__)
            raise ArgumentError(f"an {type(self).__name__.lower()}'s kernel must be {form}")
        fields = {field[0]: getattr(self.settings, field[0]) for field in self.settings._fields_}
        names = [n for n, v in fields.items() if n[0] != "_" and isinstance(v, float | int)]
        ranges = getattr(self.settings, "RANGES", {})
        for name, knob in knobs.items():
            checks.choice(f"a knob of {type(self.settings).__name__}", name, names)
            check = checks.number if isinstance(fields[name], float) else checks.whole
            for value in knob.values() if isinstance(knob, Mapping) else [knob]:
                if isinstance(value, tuple | list):
                    _check_ramp(name, value, isinstance(knob, Mapping), check is checks.whole)
                for end in value if isinstance(value, tuple) else [value]:
                    check(name, end, *ranges.get(name, (-(2**31), 2**31)))

    def _given_types(self) -> list[Any] | None:
        if not isinstance(self.kernel, Kernel):
            return None
        hints = get_type_hints(self.kernel.python, include_extras=True)
        names = *inspect.signature(self.kernel.python).parameters, "return"
        return [get_args(hints.get(name)) or hints.get(name, type(None)) for name in names]


def _check_ramp(name: str, value: Any, has_place: bool, is_whole: bool) -> None:
    if is_whole:
        problem = "takes whole numbers, and so can step but not ramp"
    elif not has_place:
        problem = 'ramps over a place in the score, as in {"intro": (from, to)}'
    elif len(value) != 2:
        problem = "ramps by (from, to), with a place in the score for each leg"
    elif isinstance(value, list):
        problem = "ramps by a tuple of (from, to)"
    else:
        return
    raise ArgumentError(f"{name} {problem}: it cannot be {brief(value)}")


class Instrument(Unit):
    """A kernel that fills `out` with a note's next stereo frames, and says whether it still sounds.

    `out` starts as zeros. Each note gets its own copy of `settings`, in which to keep its state.
    """

    _FORM = "a @kernel of (voice: Voice, own: {}, out: Array[f32]) -> bool"

    def _wanted_types(self) -> list[Any]:
        return [Voice, type(self.settings), get_args(Array[f32]), bool]


class Effect(Unit):
    """A kernel that changes stereo frames in place. Each use gets its own copy of `settings`."""

    _FORM = "a @kernel of (own: {}, samples: Array[f32]) -> None"

    def _wanted_types(self) -> list[Any]:
        return [type(self.settings), get_args(Array[f32]), type(None)]


class Automation:
    """A unit's knobs, laid out in time."""

    def __init__(self, unit: Unit, score: Score | None) -> None:
        self.kernel = unit.kernel
        self._settings = unit.settings
        self._ramps: list[tuple[str, float, list[tuple[float, ...]]]] = []
        for name, knob in unit._ramps.items():
            if not score:
                raise ArgumentError(f"{name} has a ramp, which needs a score")
            legs = []
            for place, value in knob.items():
                ends = value if isinstance(value, tuple) else (value, value)
                for start, end in stretches(score, place):
                    if end is None and isinstance(value, tuple):
                        raise ArgumentError(f"{name} cannot ramp over {place!r}, a mere moment")
                    legs.append((start * score.bar_s, (end or start) * score.bar_s, *ends))
            self._ramps.append((name, getattr(self._settings, name), sorted(legs, reverse=True)))

    def new_settings(self) -> Any:
        return type(self._settings).from_buffer_copy(self._settings)

    def set_knobs(self, settings: Any, time: float) -> None:
        """Set the knobs that move. Each keeps its last value, and until its first it is unmoved."""
        time += 1e-4  # a note is rounded to its sample, which may be just short of its bar
        for name, value, legs in self._ramps:
            for start, end, first, last in legs:
                if start <= time:
                    if time >= end or first == last:
                        value = last
                    elif name.endswith("_hz") and first > 0 < last:  # evenly in pitch
                        value = first * (last / first) ** ((time - start) / (end - start))
                    else:
                        value = lerp(first, last, (time - start) / (end - start))
                    break
            setattr(settings, name, value)
