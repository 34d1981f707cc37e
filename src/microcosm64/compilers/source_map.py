"""What the source maps of Python and of GLSL have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple


@dataclass(eq=False)
class SourceFile:
    """Readable text. For code that was generated, no file of that name exists."""

    path: Path
    text: str


class Span(NamedTuple):
    """The characters `file.text[start:end]`."""

    file: SourceFile
    start: int
    end: int


class Mapped(NamedTuple):
    """A token of minified text, with the space after it, and where it was written."""

    text: str
    origin: Sequence[Span]
    """Empty if the compiler made it up."""


def aligned(new: Sequence[str], old: Sequence[str]) -> list[range]:
    """For each of `new`, the indices in `old` that it came from.

    That is its equal if it has one, or else all that it replaced. What was inserted goes with the
    item before it. So a range is empty only if `old` is.
    """
    if new == old:
        return [range(at, at + 1) for at in range(len(old))]
    found: list[range] = []
    for kind, first, last, start, end in SequenceMatcher(None, new, old, False).get_opcodes():
        if kind == "equal" or last - first == end - start:
            found += (range(at, at + 1) for at in range(start, end))
        elif start == end:
            found += [range(len(old))[max(start - 1, 0) :][:1]] * (last - first)
        else:
            found += [range(start, end)] * (last - first)
    return found
