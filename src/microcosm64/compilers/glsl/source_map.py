"""Traces each word of minified GLSL back to where it was written.

A name, a number or an operator is a node, which knows its token. Brackets and keywords are found
among the tokens between those. A token knows its line, but macros and the engine may have changed
that line, so its tokens are then aligned with those of the line in the file.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from pathlib import Path

from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.compilers.glsl.syntax import Node
from microcosm64.compilers.glsl.tokens import Token, tokens_of
from microcosm64.compilers.glsl.writer import Declaration, words_of
from microcosm64.compilers.source_map import Mapped, SourceFile, Span, aligned

GENERATED = Path("(GLSL that the engine generates)")
_COMMENT = r"//(?:\\\n|[^\n])*|/\*(?s:.*?)\*/"
_SKIPPED = 2
"""How many tokens may have been dropped, such as braces, between a word and its neighbour."""
_LEAST_LIKENESS = 0.3

_Row = list[tuple[str, Span]]
"""The tokens of a line, as it is in its file."""


class _Located(str):
    """A node's text, which passes through the writer with the index of its token."""

    at: int


class GlslMap:
    """`file_of` gives the one `SourceFile` of a path. Its text is empty if there is no such file.

    Lines that are in no file, such as those of a Shadertoy's JSON, are added to that text.
    """

    def __init__(self, file_of: Callable[[Path], SourceFile]) -> None:
        self._file_of = file_of
        self._rows: dict[Path, dict[int, _Row]] = {}
        self._added: dict[tuple[Path, int, str], _Row] = {}
        self._stages: dict[int, list[Sequence[Span]]] = {}

    def words(self, declaration: Declaration) -> list[Mapped]:
        """Their texts add up to the declaration's."""
        text, tokens = declaration.text, declaration.tokens
        if not declaration.node:
            return [Mapped(text, ())]
        if id(tokens) not in self._stages:
            self._stages[id(tokens)] = self._origins(tokens)
        origins = self._stages[id(tokens)]
        words = [*words_of(_located(declaration.node))]
        found, start = [], 0
        for word, index in zip(words, _indices(words, tokens), strict=True):
            end = start + len(word) + text.startswith(" ", start + len(word))
            found.append(Mapped(text[start:end], () if index is None else origins[index]))
            start = end
        return found

    def _origins(self, tokens: Sequence[Token]) -> list[Sequence[Span]]:
        """Of each of a stage's tokens."""
        by_place: dict[tuple[Path, int], dict[Line, list[int]]] = defaultdict(dict)
        for index, (_, _, line, *_) in enumerate(tokens):
            by_place[line.file, line.number].setdefault(line, []).append(index)
        origins: list[Sequence[Span]] = [()] * len(tokens)
        for (file, number), lines in by_place.items():
            written = self._rows_of(file).get(number, [])
            authors = _authors_lines([*lines], written)
            for line, indices in lines.items():
                row = written if line in authors else self._added_row(line)
                words = [tokens[index].text for index in indices]
                for index, found in zip(indices, aligned(words, [w for w, _ in row]), strict=True):
                    origins[index] = [row[at][1] for at in found]
        return origins

    def _rows_of(self, path: Path) -> dict[int, _Row]:
        """By the line's number. One that ends in a backslash includes the next."""
        if path not in self._rows:
            file, rows = self._file_of(path), self._rows.setdefault(path, {})
            code = re.sub(_COMMENT, lambda comment: re.sub(".", " ", comment[0]), file.text)
            start, number = 0, 1
            for text in re.split(r"(?<!\\)\n", code) if code else ():
                rows[number] = _row(Line(text, path, number), file, start)
                start, number = start + len(text) + 1, number + 1 + text.count("\n")
        return self._rows[path]

    def _added_row(self, line: Line) -> _Row:
        is_a_file = bool(self._rows_of(line.file))
        key = (GENERATED, 0, line.text) if is_a_file else (line.file, line.number, line.text)
        if key not in self._added:
            file = self._file_of(key[0])
            self._added[key] = _row(line, file, len(file.text))
            file.text += line.text + "\n"
        return self._added[key]


def _row(line: Line, file: SourceFile, start: int) -> _Row:
    """`line.text` is in `file` from `start` on."""
    row, column = [], 0
    for token in tokens_of(line.text, line):
        column = line.text.index(token.text, column) + len(token.text)
        row.append((token.text, Span(file, start + column - len(token.text), start + column)))
    return row


def _authors_lines(lines: list[Line], written: _Row) -> list[Line]:
    """Of lines that claim one place, those that are written there.

    The engine gives its own lines a place in the author's file, for the sake of error messages:
    the first line, or the place of another line. A pragma's place is that of all that it declares.
    """
    words = [word for word, _ in written]

    def likeness(line: Line) -> float:
        theirs = [token.text for token in tokens_of(line.text, line)]
        return SequenceMatcher(None, theirs, words, False).ratio()

    if not words or words[0] == "#":
        return (
            lines if words[1:4] in (["pragma", "microcosm", k] for k in ("tweak", "track")) else []
        )
    if len(lines) == 1 and lines[0].number > 1:
        return lines
    best = max(lines, key=likeness)
    return [best] if best.number > 1 or likeness(best) >= _LEAST_LIKENESS else []


def _located(node: Node) -> Node:
    """A copy. A node that the minifier made has no token, and an `at` of 0."""
    text = node.text
    if node.at:
        text = _Located(text)
        text.at = node.at
    return replace(node, text=text, parts=[*map(_located, node.parts)])


def _indices(words: list[str], tokens: Sequence[Token]) -> Iterator[int | None]:
    """Of each word's token."""
    runs = [[*run] for _, run in groupby(words, lambda word: isinstance(word, _Located))]
    before = None
    for run, following in pairwise([*runs, [""]]):
        if isinstance(run[-1], _Located):
            yield from (getattr(word, "at", None) for word in run)
            before = run[-1].at
            continue
        after, reach = getattr(following[0], "at", None), len(run) + _SKIPPED
        # An inlined constant is far from its neighbours, so the two need not be in order.
        if before is not None and after is not None and 1 < after - before <= 2 * reach:
            near = [*range(before + 1, after)]
        else:
            near = [] if before is None else [*range(len(tokens))[before + 1 :][:reach]]
            near += [] if after is None else range(after)[-reach:]
        texts = [tokens[index].text for index in near]
        for word, found in zip(run, aligned(run, texts), strict=True):
            is_there = len(found) == 1 and texts[found[0]].startswith(word)  # 2 for 2.0, as well
            yield near[found[0]] if is_there else after if before is None else before
