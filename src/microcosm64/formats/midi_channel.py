"""What one MIDI channel does with its messages: which notes are held, and where its knobs stand."""

from collections import defaultdict, deque
from dataclasses import dataclass

NOTE_OFF, NOTE_ON, CONTROL, PROGRAM, BEND = 0x80, 0x90, 0xB0, 0xC0, 0xE0
MODULATION, GLIDE_TIME, VOLUME, PAN, EXPRESSION, REVERB = 1, 5, 7, 10, 11, 91
_BANK, _DATA, _FINE_DATA, _PEDAL, _GLIDE, _SOSTENUTO = 0, 6, 38, 64, 65, 66
_NRPN, _FINE_RPN, _RPN = (98, 99), 100, 101
_ALL_SOUND_OFF, _RESET, _ALL_NOTES_OFF, _MONO, _POLY = 120, 121, 123, 126, 127
_IS_DRUM_BANK = {120: True, 121: False}
"""General MIDI 2's, by which any channel can change its role."""
_BEND_RANGE, _FINE_TUNING, _COARSE_TUNING, _MODULATION_RANGE = (0, 0), (0, 1), (0, 2), (0, 5)
_AFTER_RESET = {MODULATION: 0, EXPRESSION: 127, _PEDAL: 0, _GLIDE: 0, _SOSTENUTO: 0}
_AFTER_RESET |= {_RPN: 127, _FINE_RPN: 127}
_MOST_CENTS = 4800

Changes = list[tuple[int, int]]
"""A knob's ticks and values, from tick 0 on."""


@dataclass(eq=False)
class HeldNote:
    start: int
    key: int
    velocity: int
    program: int
    end: int | None = None


class Channel:
    """`changes` has each controller by its number, and by name what follows from several:
    "level" is volume times expression, "bend" and "vibrato" are in cents, and "glide" is its time.
    """

    def __init__(self, is_drums: bool) -> None:
        self.is_drums, self._program, self._bend, self._is_mono = is_drums, 0, 0.0, False
        self._controls = defaultdict(int, {VOLUME: 100, PAN: 64, REVERB: 40} | _AFTER_RESET)
        self._parameters = {_BEND_RANGE: [2, 0], _MODULATION_RANGE: [0, 64]}
        self._parameters |= {_FINE_TUNING: [64, 0], _COARSE_TUNING: [64, 0]}
        self._down: defaultdict[int, deque[HeldNote]] = defaultdict(deque)
        self._released: list[HeldNote] = []
        self._latched: set[HeldNote] = set()
        self.changes: dict[int | str, Changes] = {}
        self._record(0, *self._controls)

    def hear(self, tick: int, kind: int, data: bytes) -> HeldNote | None:
        """Gives the note that it starts, if it starts one."""
        if kind == NOTE_ON and data[1]:
            if self._is_mono:
                self._end_all(tick)
            self._down[data[0]].append(note := HeldNote(tick, data[0], data[1], self._program))
            return note
        if kind in (NOTE_ON, NOTE_OFF) and self._down[data[0]]:
            self._released.append(self._down[data[0]].popleft())
        elif kind == PROGRAM:
            self._program = data[0]
            self.is_drums = _IS_DRUM_BANK.get(self._controls[_BANK], self.is_drums)
        elif kind == BEND:
            self._bend = (data[1] * 128 + data[0]) / 8192 - 1
            self._record(tick)
        elif kind == CONTROL:
            self._control(tick, *data)
        if self._controls[_PEDAL] < 64:
            for note in self._released:
                note.end = None if note in self._latched else tick
            self._released = [note for note in self._released if note.end is None]
        return None

    def _control(self, tick: int, number: int, value: int) -> None:
        controls = self._controls
        parameter = self._parameters.get((controls[_RPN], controls[_FINE_RPN]))
        if number in (_DATA, _FINE_DATA) and parameter:
            parameter[:] = (value, 0) if number == _DATA else (parameter[0], value)
        elif number in _NRPN:  # the data that follows is for some maker's own parameter
            controls[_RPN] = controls[_FINE_RPN] = 127
        elif number == _SOSTENUTO and (value >= 64) != (controls[number] >= 64):
            self._latched = {note for notes in self._down.values() for note in notes if value >= 64}
        elif number == _RESET:
            controls |= _AFTER_RESET
            self._bend, self._latched = 0.0, set()
        elif number == _ALL_SOUND_OFF or number >= _ALL_NOTES_OFF:
            self._is_mono = number == _MONO or (self._is_mono and number != _POLY)
            self._end_all(tick)
        controls[number] = value
        self._record(tick, *(_AFTER_RESET if number == _RESET else [number]))

    def _end_all(self, tick: int) -> None:
        """The pedal's too. The standard would let those ring, but many files never lift it."""
        for note in *self._released, *(note for notes in self._down.values() for note in notes):
            note.end = tick
        self._released.clear()
        self._down.clear()

    def _record(self, tick: int, *numbers: int) -> None:
        controls, parameters = self._controls, self._parameters
        (semitones, cents), (coarse, _) = parameters[_BEND_RANGE], parameters[_COARSE_TUNING]
        fine, depth = (
            100 * (high + low / 128)
            for high, low in (parameters[_FINE_TUNING], parameters[_MODULATION_RANGE])
        )
        bend = self._bend * (100 * semitones + cents) + 100 * (coarse - 64) + fine / 64 - 100
        values: dict[int | str, int] = {
            "level": controls[VOLUME] * controls[EXPRESSION],
            "bend": round(min(max(bend, -_MOST_CENTS), _MOST_CENTS)),
            "vibrato": round(min(depth * controls[MODULATION] / 127, _MOST_CENTS)),
            "glide": (controls[GLIDE_TIME] + 1) * (controls[_GLIDE] >= 64),
            **{number: controls[number] for number in numbers},
        }
        for name, value in values.items():
            changes = self.changes.setdefault(name, [(0, 0)])
            if changes[-1][0] == tick:
                changes.pop()
            if not changes or changes[-1][1] != value:
                changes.append((tick, value))
