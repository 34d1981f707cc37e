"""GLSL text as tokens that know where they were written."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.errors import ShaderError

_TOKEN = re.compile(
    r"""(?P<space>\s+)
    | (?P<number>0[xX]\w+ | \.?\d(?:[eE][-+]|[\w.])*)
    | (?P<name>[A-Za-z_]\w*)
    | (?P<sign><<= | >>= | \+\+ | -- | << | >> | && | \|\| | \^\^ | \#\# | [-+*/%<>=!&|^]= | .)""",
    re.VERBOSE | re.ASCII,
)


class Token(NamedTuple):
    text: str
    kind: str
    """number, name or sign."""
    line: Line
    follows_space: bool = False
    hidden: frozenset[str] = frozenset()
    """The macros that it came out of, which may not expand it again."""


def fault(line: Line, problem: str) -> ShaderError:
    return ShaderError(line.fault or f"{line.place}: {problem}")


def tokens_of(text: str, line: Line) -> list[Token]:
    tokens, follows_space = [], False
    for match in _TOKEN.finditer(text.replace("\u00a0", " ")):
        if match.lastgroup != "space":
            tokens.append(Token(match[0], match.lastgroup or "", line, follows_space))
        follows_space = match.lastgroup == "space"
    return tokens


def joined(words: Iterable[str]) -> str:
    """With a space only where two words would otherwise read as other ones."""
    parts, last = [], ";"
    for word in words:
        both = last + word
        first = _TOKEN.match(both)
        if (first and first[0] != last) or both[:2] in ("//", "/*"):
            parts.append(" ")
        parts.append(last := word)
    return "".join(parts)


def top_level(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    """Each function's definition with its name, and each other declaration with an empty one."""
    start = depth = 0
    name = called = ""
    for at, token in enumerate(tokens):
        before = tokens[at - 1].text
        if not depth and token.text in ("(", "{"):
            name = called if token.text == "{" and before == ")" else ""
            called = before
        depth += (token.text in ("(", "{")) - (token.text in (")", "}"))
        if not depth and (token.text == ";" or (token.text == "}" and name)):
            yield name, tokens[start : at + 1]
            start, name = at + 1, ""
    if tokens[start:]:
        yield "", tokens[start:]
