"""Tokens as a tree."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import lark

from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.compilers.glsl.tokens import Token, fault, top_level
from microcosm64.files.reads import cache_folder

MAX_NESTING = 1000
"""Of statements and expressions. A sum of many terms is as deep as it is long."""

# WebGL lets these be names, which they are unless another word follows.
_LATE_QUALIFIERS = "buffer|shared|sample|patch|precise|coherent|restrict|readonly|writeonly"
_NUMBER = (
    r"(0[xX][\da-fA-F]+|0[0-7]*|[1-9]\d*)[uU]?"
    r"|((\d+\.\d*|\.\d+)([eE][-+]?\d+)?|\d+[eE][-+]?\d+)([fF]|lf|LF)?"
)


@dataclass(eq=False)
class Node:
    """`kind` is the grammar's rule, `text` is its one name or sign, and `parts` are the rest."""

    kind: str
    text: str = ""
    parts: list[Node] = field(default_factory=list)
    symbol: Any = None
    """What a name stands for, if the shader declares it."""
    file: Path | None = None
    """Where something at the top level was written."""
    at: int = 0
    """The index of the token that is its `text`."""

    def walk(self) -> Iterator[Node]:
        left = [self]
        while left:
            yield (node := left.pop())
            left += reversed(node.parts)


def integer(text: str) -> int:
    digits = text.rstrip("uU")
    return int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0)


class _AsIs(lark.lexer.Lexer):
    def __init__(self, configuration: Any) -> None:
        pass

    def lex(self, tokens: Any) -> Any:  # type: ignore[override]
        return tokens


@functools.cache
def _parser() -> lark.Lark:
    options: dict[str, Any] = {"parser": "lalr", "lexer": _AsIs, "start": ["unit", "expression"]}
    with suppress(OSError):  # with nowhere to keep its tables, it is only slower to start
        cache_folder().mkdir(parents=True, exist_ok=True)
        return lark.Lark.open("glsl.lark", __file__, cache=str(cache_folder() / "glsl"), **options)
    return lark.Lark.open("glsl.lark", __file__, **options)


@functools.cache
def _terminal(text: str) -> str:
    fits = (t.name for t in _parser().terminals if re.fullmatch(t.pattern.to_regexp(), text))
    return next(fits, "NAME" if re.fullmatch(r"\w+", text, re.ASCII) else "UNKNOWN")


def _sorted(tokens: list[Token]) -> Iterator[lark.Token]:
    for index, (text, kind, line, *_) in enumerate(tokens):
        terminal = "NUMBER" if kind == "number" else _terminal(text)
        if kind == "number" and not re.fullmatch(_NUMBER, text):
            raise fault(line, f"{text} is not a number")
        is_before_word = [token.kind for token in tokens[index + 1 : index + 2]] == ["name"]
        if terminal == "QUALIFIER" and re.fullmatch(_LATE_QUALIFIERS, text) and not is_before_word:
            is_default = text == "buffer" and index and tokens[index - 1].text == ")"
            terminal = "QUALIFIER" if is_default else "NAME"
        yield lark.Token(terminal, text, index)


def _line_of(tree: Any, tokens: list[Token]) -> Line:
    while isinstance(tree, lark.Tree) and tree.children:
        tree = next(filter(lambda part: getattr(part, "children", True), tree.children), None)
    return tokens[getattr(tree, "start_pos", 0)].line


def _node(tree: Any, depth: int, tokens: list[Token], offset: int) -> Node:
    if depth > MAX_NESTING:
        problem = f"statements and expressions may nest only {MAX_NESTING} deep"
        raise fault(_line_of(tree, tokens), problem)
    if isinstance(tree, lark.Token):
        return Node("word", str(tree), at=offset + (tree.start_pos or 0))
    parts = [_node(child, depth + 1, tokens, offset) for child in tree.children]
    for part, child in zip(parts, tree.children, strict=True) if not depth else ():
        part.file = _line_of(child, tokens).file
    words = [part for part in parts if part.kind == "word"]
    if tree.data in ("qualifiers", "requalify", "precision") or not words:
        return Node(str(tree.data), "", parts)
    rest = [part for part in parts if part is not words[0]]
    return Node(str(tree.data), words[0].text, rest, at=words[0].at)


def _tree(tokens: list[Token], start: str, last_line: Line) -> Any:
    try:
        return _parser().parse(_sorted(tokens), start)
    except lark.UnexpectedToken as error:
        if error.token.type == "$END":
            raise fault(last_line, "the GLSL ends too soon: is a bracket left open?") from None
        token = tokens[error.token.start_pos or 0]
        raise fault(token.line, f"the minifier cannot read the {token.text!r} here") from None


def parse_expression(tokens: list[Token], line: Line) -> Node:
    return _node(_tree(tokens, "expression", line), 0, tokens, 0)


def parse(tokens: list[Token], known: dict[tuple[str, ...], Any] | None = None) -> Node:
    """`known` keeps each declaration's parse, for the other stages that have the same one."""
    unit, offset, known = Node("unit"), 0, {} if known is None else known
    for _, part in top_level(tokens):
        if (words := tuple(token.text for token in part)) not in known:
            known[words] = _tree(part, "unit", part[-1].line)
        unit.parts += _node(known[words], 0, part, offset).parts
        offset += len(part)
    return unit
