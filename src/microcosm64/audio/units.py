"""Instruments and effects: a kernel, the record that it works with, and knobs that may ramp."""

import ctypes
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, get_args, get_type_hints

from microcosm64 import checks
from microcosm64.audio.curves import Curve, Lfo, Modulation
from microcosm64.errors import ArgumentError, brief
from microcosm64.kernels.kernel import Kernel
from microcosm64.kernels.types import Array, f32, record

Knob = float | Mapping[Any, Any] | Modulation
"""A value, a curve, an LFO, or a mapping from places to values, LFOs and ramps of (from, to)."""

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
            if isinstance(knob, Mapping) or isinstance(knob, Modulation):  # noqa: SIM101 (to fold)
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
                if isinstance(value, tuple | list | Modulation):
                    _check_ramp(name, value, isinstance(knob, Mapping), check is checks.whole)
                ends = value if isinstance(value, tuple) else [value]
                for end in value._values() if isinstance(value, Modulation) else ends:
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
    elif isinstance(value, Curve) and has_place:
        problem = "takes a Curve by itself, and not for one place"
    elif isinstance(value, Curve | Lfo):
        return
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


class SmoothInstrument(Instrument):
    """Its ramps are followed as closely as curves are. A plain instrument's move once a chunk."""


class SmoothEffect(Effect):
    """Its ramps are followed as closely as curves are. A plain effect's move once a chunk."""


class TableInstrument(SmoothInstrument):
    """Its kernel takes one more array, which `table` gives, and which all its notes share."""

    table: Callable[[], Any]

    def replace(self, **knobs: Knob) -> "TableInstrument":
        other = super().replace(**knobs)
        other.table = self.table
        return other

    def _wanted_types(self) -> list[Any]:
        return [*super()._wanted_types()[:-1], get_args(Array[f32]), bool]


class KeyedEffect(SmoothEffect):
    """Its kernel takes one more array: the frames of the part or bus that `sidechain` names."""

    sidechain: str | None = None

    def replace(self, **knobs: Any) -> "KeyedEffect":
        sidechain = knobs.pop("sidechain", self.sidechain)
        other = super().replace(**knobs)
        other.sidechain = sidechain
        return other

    def _wanted_types(self) -> list[Any]:
        return [*super()._wanted_types()[:-1], get_args(Array[f32]), type(None)]


class Keymap(Instrument):
    """Several instruments as one part's. A zone is (from when in seconds, pitch, instrument).

    A note takes the last zone that has begun, of those with its pitch or with None.
    """

    def __init__(self, zones: Sequence[tuple[float, int | None, Instrument]]) -> None:
        self.zones = zones

    def replace(self, **knobs: Knob) -> "Keymap":
        return Keymap([(time, pitch, each.replace(**knobs)) for time, pitch, each in self.zones])
