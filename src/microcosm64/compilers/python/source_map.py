"""Traces each token of minified Python back to where it was written.

There are three trees: the source's, the optimised one, and the one that the minified text parses
into. The last two have nearly the same shape, and an optimised node still has the position of the
source's node that it came from. So a token leads to its node, and that to a node of the source.
"""

import ast
import io
import keyword
import tokenize
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

from microcosm64.compilers.python.modules import Module
from microcosm64.compilers.python.nodes import (
    LINES_IN_A_MODULE,
    last_word,
    module_number,
    parameters,
)
from microcosm64.compilers.source_map import Mapped, SourceFile, Span, aligned

_LAYOUT = {tokenize.COMMENT, tokenize.INDENT}
_DISTINCTIVE_LENGTH = 7


class _Token(NamedTuple):
    start: int
    end: int
    key: str
    """What is left of it after minifying: a keyword or a sign itself, and otherwise its kind."""


class _Parsed:
    """A text with its tree and its tokens. Tokens are referred to by their indices."""

    def __init__(self, text: str) -> None:
        self.tree = ast.parse(text)
        self._lines = text.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self.tokens = [
            _Token(self._offset(*each.start), self._offset(*each.end), _key(each))
            for each in tokenize.generate_tokens(io.StringIO(text).readline)
            if each.type not in _LAYOUT and each.string.strip() not in ("", ";")
        ]
        self._token_starts = [each.start for each in self.tokens]

    def _offset(self, line: int, column: int) -> int:
        return self._line_starts[line - 1] + column

    def _index(self, line: int, utf8_column: int) -> int:
        before = self._lines[line - 1]
        if not before.isascii():
            utf8_column = len(before.encode()[:utf8_column].decode(errors="ignore"))
        return bisect_left(self._token_starts, self._offset(line, utf8_column))

    def within(self, node: Any) -> range:
        start = self._index(node.lineno, node.col_offset)
        end = self._index(node.end_lineno, node.end_col_offset)
        if decorators := getattr(node, "decorator_list", None):
            start = self.within(decorators[0]).start - 1
        return range(min(start, end - 1), end)  # before Python 3.12, an f-string is one token

    def own(self, node: ast.AST) -> list[int]:
        """Those that belong to none of its children."""
        theirs = {index for child in _placed_children(node) for index in self.within(child)}
        return [i for i in self.within(node) if i not in theirs] or [*self.within(node)]

    def code(self, node: ast.AST) -> list[int]:
        """All of them, bar docstrings and annotations."""
        left_out: set[int] = set()
        for each in ast.walk(node):
            match each:
                case ast.Expr(ast.Constant(str()) as free):
                    left_out.update(self.within(free))
            if hint := getattr(each, "annotation", None) or getattr(each, "returns", None):
                left_out.update([self.within(hint).start - 1], self.within(hint))
        return [index for index in self.within(node) if index not in left_out]

    def keys(self, indices: Sequence[int]) -> list[str]:
        return [self.tokens[index].key for index in indices]


class _Source(_Parsed):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(file.text)
        self.file = file
        self.nodes: dict[tuple[int, ...], list[ast.AST]] = {}
        """By position, the outermost first."""
        for node in ast.walk(self.tree):
            self.nodes.setdefault(_position(node), []).append(node)

    def spans(self, indices: Sequence[int]) -> list[Span]:
        return [Span(self.file, self.tokens[i].start, self.tokens[i].end) for i in indices]

    def matching(self, keys: list[str], indices: Sequence[int]) -> list[Sequence[Span]]:
        """For each minified token, its like among these."""
        return [self.spans(indices[r.start : r.stop]) for r in aligned(keys, self.keys(indices))]


class PythonMap:
    """`modules` are a bundle's, and `file_of` gives the one `SourceFile` of each."""

    def __init__(self, modules: Sequence[Module], file_of: Callable[[Module], SourceFile]) -> None:
        self._modules, self._file_of = modules, file_of
        self._sources: dict[int, _Source] = {}
        self._literals: dict[tuple[str, str], tuple[_Source, ast.AST]] = {}
        """Those that the optimiser may have moved, by name and value, until they are met."""
        for module in modules:
            source = self._source(module.number)
            for name, value in _movable_literals(source.tree, module.is_engine):
                key = name, _value(value)
                if not module.is_engine or key not in self._literals:
                    self._literals[key] = source, value

    def tokens(self, statement: ast.stmt, text: str) -> list[Mapped]:
        """`text` is the optimised `statement`, minified. The tokens' texts add up to it."""
        minified = _Parsed(text)
        origins: dict[int, Sequence[Span]] = {}
        left: list[tuple[ast.AST, ast.AST, Sequence[Span]]] = [
            (each, statement, ()) for each in minified.tree.body
        ]
        while left:
            node, optimised, outer = left.pop()
            if moved := self._moved_literal(optimised):
                source, literal = moved
                whole = minified.within(node)
                found = source.matching(minified.keys(whole), source.within(literal))
                origins.update(zip(whole, found, strict=True))
                continue
            own = minified.own(node)
            found = self._origins(minified.keys(own), type(node), optimised) or [outer] * len(own)
            origins.update(zip(own, found, strict=True))
            left += ((*pair, found[0]) for pair in reversed([*_paired(node, optimised)]))
        cuts = [0, *(each.start for each in minified.tokens[1:]), len(text)]
        return [
            Mapped(text[cuts[index] : cuts[index + 1]], origins.get(index, ()))
            for index in range(len(cuts) - 1)
        ]

    def whole(self, optimised: ast.AST) -> list[Span]:
        """All the code that a node has replaced, such as a kernel's function."""
        source, node = self._original(optimised)
        return source.spans(source.code(node)) if node else []

    def _source(self, number: int) -> _Source:
        if number not in self._sources:
            self._sources[number] = _Source(self._file_of(self._modules[number]))
        return self._sources[number]

    def _original(self, optimised: ast.AST) -> tuple[_Source, ast.AST | None]:
        source = self._source(module_number(optimised))
        nodes = source.nodes.get(position, []) if (position := _position(optimised)) else []
        alike = (each for each in nodes if type(each) is type(optimised))
        return source, next(alike, nodes[-1] if nodes else None)

    def _moved_literal(self, optimised: ast.AST) -> tuple[_Source, ast.AST] | None:
        """A value may have been put where it is used. The first time, its literal is what costs."""
        if not (value := _value(optimised)):
            return None
        _, node = self._original(optimised)
        if _value(node):
            return None
        names = [last_word(node)]
        if isinstance(node, ast.FunctionDef):  # a parameter that always had this value
            names = [each.arg for each in parameters(node.args)]
        found = (self._literals.pop((name, value), None) for name in (*names, ""))
        return next(filter(None, found), None)

    def _origins(self, keys: list[str], kind: type, optimised: ast.AST) -> list[Sequence[Span]]:
        """Of each of a node's own tokens. There are none if the node was written nowhere."""
        source, node = self._original(optimised)
        if not node:
            return []
        is_replaced = isinstance(node, ast.expr) and not type(node) is type(optimised) is kind
        if is_replaced or isinstance(node, ast.Constant):
            return [source.spans(source.code(node))] * len(keys)
        own = [index for index in source.own(node) if source.tokens[index].key != "->"]
        return source.matching(keys, own)


def _value(node: ast.AST | None) -> str:
    """A literal's `repr`, and otherwise nothing."""
    if isinstance(node, ast.Constant | ast.Tuple | ast.UnaryOp):
        with suppress(ValueError, TypeError):
            return repr(ast.literal_eval(node))
    return ""


def _movable_literals(tree: ast.Module, is_engine: bool) -> Iterator[tuple[str, ast.AST]]:
    """Global constants, and a production's arguments, which may be built into the engine's code.

    A long one has the name "" too, since its value alone tells it from any other.
    """
    for node in tree.body if is_engine else ast.walk(tree):
        match node:
            case (
                ast.Assign([ast.Name(name)], value)
                | ast.AnnAssign(ast.Name(name), _, ast.expr() as value)
                | ast.keyword(str(name), value)
            ) if _value(value):
                yield name, value
            case _ if len(_value(node)) >= _DISTINCTIVE_LENGTH:
                yield "", node


def _key(token: tokenize.TokenInfo) -> str:
    is_fixed = token.type == tokenize.OP or keyword.iskeyword(token.string)
    return token.string if is_fixed else tokenize.tok_name[token.type]


def _position(node: Any) -> tuple[int, ...]:
    """Within its module. It is empty for such nodes as a list of parameters, which have none."""
    if getattr(node, "end_lineno", None) is None:
        return ()
    lines = node.lineno % LINES_IN_A_MODULE, node.end_lineno % LINES_IN_A_MODULE
    return *lines, node.col_offset, node.end_col_offset


def _placed_children(node: ast.AST) -> Iterator[ast.AST]:
    """Its children, with theirs in place of any whose kind has no position."""
    for child in ast.iter_child_nodes(node):
        if "lineno" in child._attributes:
            yield child
        else:
            yield from _placed_children(child)


def _paired(node: ast.AST, optimised: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each child with its like. The minifier drops a few, such as a last `return None`."""
    ours = [*_placed_children(node)]
    theirs = [*_placed_children(optimised)] if type(node) is type(optimised) else []
    kinds = ([type(each).__name__ for each in nodes] for nodes in (ours, theirs))
    for child, indices in zip(ours, aligned(*kinds), strict=True):
        yield child, theirs[indices[0]] if indices else optimised
