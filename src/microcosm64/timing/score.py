"""The score: the one place where a production's timing is written."""

import re
import unicodedata
from collections.abc import Mapping

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.timing.span import MAX_TIME_S, Span

When = float | str | tuple[str, float]
"""A moment in a score: a bar's number, a section's start, a cue, or (a name, bars after it)."""


class Score:
    """A tempo, sections by their length in bars, and cues by their moment. Bars count from 0."""

    def __init__(
        self,
        bpm: float,
        sections: Mapping[str, float],
        cues: Mapping[str, When] | None = None,
        *,
        beats_per_bar: int = 4,
    ) -> None:
        checks.number("the tempo (bpm)", bpm, 1, 1000)
        checks.whole("beats_per_bar", beats_per_bar, 1, 64)
        if not isinstance(sections, Mapping) or not sections:
            raise ArgumentError('sections must give each one\'s bars, as {"intro": 4} does')
        self.bpm, self.beats_per_bar, self.sections = bpm, beats_per_bar, dict(sections)
        self.beat_s = 60 / bpm
        self.bar_s = self.beat_s * beats_per_bar
        self.marks: dict[str, float] = {}
        """The bar of every section's start and of every cue."""
        self.bars: float = 0
        for name, length in sections.items():
            checks.number(f"the bars of {name!r}", length, 1 / 64, MAX_TIME_S / self.bar_s)
            self.add_cue(name, self.bars)
            self.bars += length
        self.duration = self.bars * self.bar_s
        checks.kind('cues, such as {"drop": 8},', cues or {}, Mapping)
        for name in cues or ():
            self.add_cue(name, (cues or {})[name])

    def add_cue(self, name: str, when: When) -> None:
        """Name one more moment, such as one that a `StoryClock` has worked out."""
        if __debug__:
            self._check_name(name)
        self.marks[name] = self.bar(when)

    def bar(self, when: When) -> float:
        """A moment in bars."""
        if __debug__ and isinstance(when, tuple | list) and not _is_offset(when):
            raise ArgumentError(
                "a moment is a bar's number, a name, or a tuple of (a name, bars after it), not "
                f'{brief(when)}; in a song, several sections are written "intro, verse"'
            )
        name, offset = when if isinstance(when, tuple) else (when, 0)
        if isinstance(name, str):
            checks.choice("a section or cue", name, self.marks)
            name = self.marks[name]
        checks.vector("a moment's bar and offset", (name, offset), 2)
        checks.number(f"the bar of {when!r}", name + offset, 0, self.bars)
        return name + offset

    def time(self, when: When) -> float:
        """A moment in seconds."""
        return self.bar(when) * self.bar_s

    def bars_at(self, time: float) -> float:
        return time / self.bar_s

    def beats_at(self, time: float) -> float:
        return time / self.beat_s

    def section_at(self, time: float) -> str:
        """The section that is on. The first and the last reach past the score's ends."""
        begun = [name for name in self.sections if self.time(name) <= time]
        return begun[-1] if begun else next(iter(self.sections))

    def span(self, first: str, last: str | None = None) -> Span:
        """A section, or those from `first` to `last` with both included."""
        last = last or first
        for name in first, last:
            checks.choice("a section", name, self.sections)
        return self.between(first, (last, self.sections[last]))

    def between(self, start: When, end: When) -> Span:
        """From one moment up to another."""
        if self.bar(end) <= self.bar(start):
            raise ArgumentError(f"a span from {start!r} cannot end at {end!r}, which is no later")
        return Span(self.time(start), self.time(end), start if isinstance(start, str) else "")

    @property
    def defines(self) -> dict[str, float]:
        """For `Program(defines=...)`: BEAT_S, BAR_S, T_END, and T_NAME in seconds for each name."""
        times = {_constant(name): float(self.time(name)) for name in self.marks}
        return {"BEAT_S": self.beat_s, "BAR_S": self.bar_s, "T_END": float(self.duration)} | times

    def _check_name(self, name: str) -> None:
        if not isinstance(name, str) or "," in name or not re.search(r"[^\W\d]", name):
            raise ArgumentError(f"a section or cue needs a name with no comma, not {brief(name)}")
        for other in self.marks:
            if _constant(other) == _constant(name):
                raise ArgumentError(f"the score has both {other!r} and {name!r}: rename one")


def _is_offset(when: object) -> bool:
    return isinstance(when, tuple) and len(when) == 2 and not isinstance(when[1], str)


def _constant(name: str) -> str:
    """GLSL names are ASCII: an accent is dropped, and another script is spelled in numbers."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", "".join(letters).upper())
    return "_".join(["T", *words]).encode("ascii", "backslashreplace").decode().replace("\\", "")
