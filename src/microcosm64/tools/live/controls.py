"""Moves tweaks for MIDI controllers and OSC messages."""

import logging
from collections.abc import Callable, Iterator
from typing import Any

from microcosm64.errors import suggestion
from microcosm64.formats import tweaks
from microcosm64.formats.tweaks import Tweak, TweakFile, as_value

log = logging.getLogger(__name__)

_MOST_WARNINGS = 16


class Controls:
    def __init__(self, on_move: Callable[[Tweak, float], None]) -> None:
        """`on_move` is told of each move, and of when it was."""
        self._on_move = on_move
        self.learning: Tweak | None = None
        """The next knobs that turn are bound to its numbers, one to each."""
        self._learnt: list[list[int]] = []
        self._moved: set[TweakFile] = set()
        self._warnings: set[str] = set()

    def learn(self, tweak: Tweak | None) -> None:
        self.learning, self._learnt = tweak, []

    def turn(self, channel: int, controller: int, share: float, time: float) -> bool:
        """Channels count from 1. Says whether that knob is bound."""
        knob = [channel, controller]
        if self.learning and knob not in self._learnt:
            self._bind(self.learning, knob)
        bound = [*self._bound_to(knob)]
        for tweak, place in bound:
            value = _at_share(tweak, share)
            if isinstance(tweak.default, tuple):
                value = tuple(value if n == place else old for n, old in enumerate(tweak.value))
            self._move(tweak, value, time)
        return bool(bound)

    def take_osc(self, address: str, arguments: list[Any], time: float) -> None:
        """/NAME has the tweak's own numbers, and /knob/NAME has them from 0 to 1."""
        name = address.removeprefix("/knob/") if address.startswith("/knob/") else address[1:]
        named = [each for each in tweaks.declared.values() if each.name == name]
        if not named:
            hint = suggestion(name, (each.name for each in tweaks.declared.values()))
            self.warn(f"OSC's {address!r:.80} is no tweak of this show{hint}")
        for tweak in named:
            given = [float(a) if isinstance(a, bool) else a for a in arguments]
            given = given or [1.0] * (tweak.form == "event")
            if len(given) != len(tweak.tracks) or None in map(as_value, given):
                self.warn(f"OSC's {address!r:.80} takes {len(tweak.tracks)} finite number(s)")
                continue
            if address.startswith("/knob/"):
                given = [_at_share(tweak, min(max(each, 0), 1)) for each in given]
            whole = round(given[0]) if isinstance(tweak.default, int) else float(given[0])
            self._move(tweak, tuple(map(float, given)) if given[1:] else whole, time)

    def warn(self, problem: str) -> None:
        """Once, and only a few in all, so that a flood does not fill the terminal."""
        if problem not in self._warnings and len(self._warnings) < _MOST_WARNINGS:
            self._warnings.add(problem)
            log.warning("%s", problem)

    def save(self) -> None:
        """It is left until the end, since a production may reload when tweaks.json is saved."""
        while self._moved:
            self._moved.pop().save()

    def _move(self, tweak: Tweak, value: Any, time: float) -> None:
        if tweak.form != "event" or value:  # a quick release must not undo the press
            tweak.choose(value)
            self._moved.add(tweak.store)
            self._on_move(tweak, time)

    def _bind(self, tweak: Tweak, knob: list[int]) -> None:
        for other, place in [*self._bound_to(knob)]:
            if other.file == tweak.file:  # in one file, a knob moves one thing
                knobs = knobs_of(other) or [None]
                knobs[place] = None
                other.store.knobs_of(other.file)[other.name] = knobs
        self._learnt.append(knob)
        tweak.store.knobs_of(tweak.file)[tweak.name] = [*self._learnt]
        tweak.store.save()
        log.info("controller %d of channel %d now moves %s", *knob[::-1], tweak.name)
        if len(self._learnt) == len(tweak.tracks):
            self.learn(None)

    def _bound_to(self, knob: list[int]) -> Iterator[tuple[Tweak, int]]:
        for tweak in tweaks.declared.values():
            knobs = knobs_of(tweak)
            if knob in knobs:
                yield tweak, knobs.index(knob)
            elif not knobs and tweak.controller == knob[1]:
                yield tweak, 0


def knobs_of(tweak: Tweak) -> list[Any]:
    stored = tweak.store.knobs_of(tweak.file).get(tweak.name)
    return stored[: len(tweak.tracks)] if isinstance(stored, list) else []


def _at_share(tweak: Tweak, share: float) -> Any:
    """One of its numbers, for a knob that is turned that far."""
    if tweak.menu:
        return tweak.menu[min(int(share * len(tweak.menu)), len(tweak.menu) - 1)][0]
    value = tweak.low + share * (tweak.high - tweak.low)
    return round(value) if isinstance(tweak.default, int) else float(f"{value:.6g}")
