"""Follows `#if` and `#define`, to tell whether a line is live, dead, or for the driver to decide.

Only the driver knows its own macros, such as `GL_ARB_gpu_shader5`. So each definition is kept with
the assumptions under which it was met, and holds for certain only where the same are made.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from microcosm64.compilers.glsl.constant_expressions import evaluate, split

_MAX_HISTORY, _MAX_EXPANSIONS = 256, 1000
"""Past these a macro or a condition is left to the driver, which is always right."""
_UNKNOWN = "_unknown"
"""The body of a macro that is not followed."""


@dataclass(frozen=True)
class Branch:
    """A place in the text. Its mappings are never changed."""

    assumed: dict[Hashable, bool]
    """What the driver must have made of each undecided condition to get here."""
    copies: dict[Hashable, int]
    """Which copy of each open file this is. At most one copy of a file is live."""
    is_dead: bool = False

    def assuming(self, condition: Hashable, holds: bool) -> "Branch":
        return replace(self, assumed=self.assumed | {condition: holds})

    def implies(self, other: "Branch") -> bool:
        return other.assumed.items() <= self.assumed.items()

    def rules_out(self, other: "Branch") -> bool:
        return any(self.assumed.get(key, v) != v for key, v in other.assumed.items()) or any(
            self.copies.get(key, number) != number for key, number in other.copies.items()
        )


class _Group(NamedTuple):
    """An open `#if`."""

    outside: Branch
    otherwise: Branch
    """Where an `#else` would lead."""


class Branches:
    def __init__(self) -> None:
        self.here = Branch({}, {})
        self.knows_defines = False
        """If not, a name that the text has not defined may be among a program's `defines`."""
        self.guards: set[str] = set()
        """The names of include guards, which are taken not to be."""
        self._groups: list[_Group] = []
        self._history: dict[str, list[tuple[Branch, str | None]]] = {}

    @property
    def is_certain(self) -> bool:
        """Whether the driver is sure to read this place."""
        return not self.here.is_dead and not self.here.assumed

    def follow(self, directive: str, rest: str) -> None:
        """Take in a directive. A malformed one is for the driver to report."""
        if directive in ("if", "ifdef", "ifndef"):
            condition = {"ifdef": "defined ", "ifndef": "!defined "}.get(directive, "") + rest
            outside = self.here
            self.here, otherwise = self._fork(condition)
            self._groups.append(_Group(outside, otherwise))
        elif directive in ("elif", "else") and self._groups:
            outside, self.here = self._groups.pop()
            self.here, otherwise = self._fork(rest if directive == "elif" else "1")
            self._groups.append(_Group(outside, otherwise))
        elif directive == "endif" and self._groups:
            self.here = self._groups.pop().outside
        elif directive in ("define", "undef") and rest and not self.here.is_dead:
            body = rest[len(name := split(rest)[0]) :]
            body = _UNKNOWN if body.startswith("(") else body.strip()
            self.define(name, body if directive == "define" else None)

    def define(self, name: str, body: str | None) -> None:
        self._history.setdefault(name, []).append((self.here, body))

    def leave_to_driver(self, names: Iterable[str]) -> None:
        """Forget whether these are defined, and as what."""
        for name in names:
            self._history[name] = [(self.here, ""), (self.here.assuming(object(), True), None)]

    def enter_copy(self, file: Hashable, number: int) -> None:
        """It lasts until the `#endif` of the guard round that copy."""
        self.here = replace(self.here, copies=self.here.copies | {file: number})

    def is_defined(self, name: str) -> bool:
        """Whether it is sure to be."""
        return self._defined(name) == "1"

    def _fork(self, condition: str) -> tuple[Branch, Branch]:
        """Where the condition leads if it holds, and if it does not."""
        here, dead = self.here, replace(self.here, is_dead=True)
        if here.is_dead:
            return dead, dead
        words = self._expanded(condition)
        value = evaluate(words)
        is_negated = words[:1] == ["!"] and len(words) == 2
        # The driver's macros never change, so a condition of those alone is the same everywhere.
        key = object() if _UNKNOWN in words else tuple(words[is_negated:])
        if value is None and key in here.assumed:
            value = here.assumed[key] != is_negated
        if value is None:
            return here.assuming(key, not is_negated), here.assuming(key, is_negated)
        return (here, dead) if value else (dead, here)

    def _expanded(self, condition: str) -> list[str]:
        words: list[str] = []
        left = split(condition)[::-1]
        for _ in range(_MAX_EXPANSIONS):
            if not left:
                return words
            word = left.pop()
            if word == "defined" and left:
                name = left.pop()
                if name == "(" and len(left) > 1:
                    name, _ = left.pop(), left.pop()
                words.append(self._defined(name))
            elif not word.isidentifier() or not (bodies := self._bodies(word)):
                words.append(word)
            elif len(bodies) > 1 or _UNKNOWN in bodies:
                words.append(_UNKNOWN)
            else:
                body = bodies.pop()
                left += ["0"] if body is None else split(body)[::-1]
        return [_UNKNOWN]

    def _defined(self, name: str) -> str:
        """A word for `defined(name)`."""
        if not (bodies := self._bodies(name)):
            word = f"defined {name}"
            return {True: "1", False: "0", None: word}[self.here.assumed.get((word,))]
        return "1" if None not in bodies else "0" if len(bodies) == 1 else _UNKNOWN

    def _bodies(self, name: str) -> set[str | None]:
        """All that it may be here, with None for undefined. Empty if it is set from outside."""
        bodies: set[str | None] = set()
        history = self._history.get(name, [])
        for branch, body in reversed(history[-_MAX_HISTORY:]):
            if not self.here.rules_out(branch):
                bodies.add(body)
                if self.here.implies(branch):
                    return bodies
        if len(history) > _MAX_HISTORY or name == "__LINE__":
            return {None, _UNKNOWN}
        if name.startswith(("GL_", "__")) or not (self.knows_defines or name in self.guards):
            return {None, _UNKNOWN} if bodies else set()
        return bodies | {None}
