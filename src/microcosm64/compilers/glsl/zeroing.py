"""Gives every variable a first value of zero, as WebGL does and desktop drivers do not.

It runs at every save, and parsing is slow. So only the functions and globals that seem to need it
are parsed, and each text only once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING

from microcosm64.compilers.glsl.built_in_names import is_built_in_type
from microcosm64.compilers.glsl.preprocessor import Preprocessor
from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.compilers.glsl.tokens import Token, tokens_of
from microcosm64.errors import ShaderError

if TYPE_CHECKING:
    from microcosm64.compilers.glsl.syntax import Node

MAX_ZEROS = 16384
"""A variable of more parts than this is left as it is."""
_DEPTHS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_NOT_TYPES = {"return", "else", "do", "case"}


def zeroed(
    lines: list[Line],
    defines: Mapping[str, str],
    rewrite: Callable[[list[list[str]]], list[list[str]]] = list,
) -> list[Line]:
    """With macros expanded. If nothing changes, or it cannot be read, it comes back untouched.

    `rewrite` may change the tokens of each function and global too, one for one.
    """
    try:
        parts = list(_top_level(Preprocessor(defines).run(lines)))
    except (ShaderError, RecursionError):
        return lines
    before = [[token.text for token in part] for part in parts]
    after = [
        [word + added.get(index, "") for index, word in enumerate(words)]
        for words, added in zip(rewrite(before), _additions(parts), strict=True)
    ]
    if after == before:
        return lines
    runs = groupby(zip(chain(*parts), chain(*after), strict=True), lambda pair: pair[0].line)
    return [line._replace(text=" ".join(text for _, text in run)) for line, run in runs]


def _additions(parts: list[list[Token]]) -> list[dict[int, str]]:
    suspects, zeros = [_may_leave_unset(part) for part in parts], _Zeros()
    if any(suspects):
        with suppress(ShaderError, RecursionError):
            return [
                zeros.additions(part) if is_suspect or part[0].text in ("const", "struct") else {}
                for part, is_suspect in zip(parts, suspects, strict=True)
            ]
    return [{} for _ in parts]


def _top_level(tokens: list[Token]) -> Iterator[list[Token]]:
    start = depth = 0
    is_function = False
    for index, token in enumerate(tokens):
        if token.text == "{" and not depth:
            is_function = tokens[index - 1].text == ")"
        depth += _DEPTHS.get(token.text, 0)
        if not depth and (token.text == ";" or (token.text == "}" and is_function)):
            yield tokens[start : index + 1]
            start = index + 1
    if tokens[start:]:
        yield tokens[start:]


def _may_leave_unset(tokens: list[Token]) -> bool:
    """Whether it has an `out`, or a name with no value where a declaration could have one."""
    openers = []
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if token.text == "out":
            return True
        if token.text == "(":
            openers.append(before.text)
        elif token.text == ")" and openers:
            openers.pop()
        elif token.kind == "name" and after.text in ";,[" and openers in ([], ["for"]):
            is_type = before.kind == "name" and before.text not in _NOT_TYPES
            if (is_type or before.text in ",]") and tokens[0].text != "uniform":
                return True
    return False


@lru_cache(1024)
def _parsed(text: str) -> Node:
    from microcosm64.compilers.glsl.syntax import parse

    return parse(tokens_of(text, Line("", Path(), 0)))


class _Zeros:
    """Learns structs and whole constants as it goes through a shader."""

    def __init__(self) -> None:
        self._structs: dict[str, str] = {}
        self._constants: dict[str, int] = {}

    def additions(self, tokens: list[Token]) -> dict[int, str]:
        """The text to put after each token that needs any, by its index."""
        words = [token.text for token in tokens]
        added: dict[int, str] = {}
        members: set[Node] = set()
        for node in _parsed(" ".join(words)).walk():
            if node.kind == "members":
                members.update(node.parts)
            elif node.kind == "lone_struct":
                self._of_type(node.parts[-1])
            elif node.kind == "function":
                sets = (
                    f" {each.parts[1].text} = {zero};"
                    for each in node.parts[0].parts[1:]
                    if each.parts[1:] and _qualifiers(each.parts[0]) & {"out", "in"} == {"out"}
                    if (zero := self._of_variable(*each.parts))
                )
                if text := "".join(sets):
                    added[words.index("{")] = text
            elif node.kind == "variables" and node not in members:
                for variable in node.parts[1:]:
                    if zero := self._if_unset(node.parts[0], variable):
                        added[_last_token(variable.at, words)] = f" = {zero}"
        return added

    def _if_unset(self, type: Node, variable: Node) -> str:
        value = [part for part in variable.parts if part.kind != "size"]
        if value and "const" in _qualifiers(type) and (number := self._whole(value[0])) is not None:
            self._constants[variable.text] = number
        if value or _qualifiers(type) - {"lowp", "mediump", "highp"}:
            return ""
        return self._of_variable(type, variable)

    def _of_variable(self, type: Node, variable: Node) -> str:
        """Empty if it has no zero that can be written."""
        base, sizes = type.parts[-1], [size.parts for size in variable.parts]
        if base.kind == "index":
            base, sizes = base.parts[0], [*sizes, base.parts[1:]]
        zero = self._of_type(base)
        if not zero or not sizes:
            return zero
        count = self._whole(sizes[0][0]) if len(sizes) == len(sizes[0]) == 1 else None
        if not count or not 0 < count * zero.count("(0)") <= MAX_ZEROS:
            return ""
        return f"{base.text}[{count}]({','.join([zero] * count)})"

    def _of_type(self, type: Node) -> str:
        if type.kind == "struct":
            fields = [each.parts for each in type.parts[0].parts if each.kind == "variables"]
            zeros = [self._of_variable(kind, name) for kind, *names in fields for name in names]
            zero = f"{type.text}({','.join(zeros)})"
            is_sound = type.text and all(zeros) and zero.count("(0)") <= MAX_ZEROS
            self._structs[type.text] = zero if is_sound else ""
        return (
            f"{type.text}(0)" if is_built_in_type(type.text) else self._structs.get(type.text, "")
        )

    def _whole(self, node: Node) -> int | None:
        from microcosm64.compilers.glsl.if_directive import value_of

        try:
            return value_of(node, self._constants.__getitem__)
        except (KeyError, ValueError, ArithmeticError):
            return None


def _qualifiers(type: Node) -> set[str]:
    return {word.text for part in type.parts if part.kind == "qualifiers" for word in part.parts}


def _last_token(name_at: int, words: list[str]) -> int:
    """Of a variable, with any sizes."""
    at, depth = name_at, 0
    while depth or words[at + 1] == "[":
        at += 1
        depth += _DEPTHS.get(words[at], 0)
    return at
