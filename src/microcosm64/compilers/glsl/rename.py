"""Names that suit a compressor.

A global or a member has one new name in all the shaders, so what they share stays the same text.
Globals start with a capital. Locals are small letters in the order of their declaration, so that
functions look like each other. Names are never reused within a scope, and so hide nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, product
from string import ascii_letters, ascii_lowercase, ascii_uppercase
from typing import Any

from microcosm64.compilers.glsl.built_in_names import (
    SHORT_KEYWORDS,
    could_be_built_in_member,
    is_built_in_function,
)
from microcosm64.compilers.glsl.symbols import Symbol
from microcosm64.compilers.glsl.syntax import Node


def _names(first_letters: str, taken: set[str]) -> Iterator[str]:
    for length in count():
        for letters in product(first_letters, *[ascii_letters] * length):
            name = "".join(letters)
            if name not in taken and name not in SHORT_KEYWORDS and not is_built_in_function(name):
                yield name


def rename(units: Sequence[Node], keeps_name: Callable[[Symbol], bool]) -> None:
    nodes = [node for unit in units for node in unit.walk()]
    symbols = dict.fromkeys(node.symbol for node in nodes if node.symbol)
    kept = {
        symbol.name
        for symbol in symbols
        if symbol.is_global
        # A function may be one more overload of a built-in one, which its callers still reach.
        and (keeps_name(symbol) or (symbol.is_function and is_built_in_function(symbol.name)))
    }
    kept |= {symbol.name for symbol in symbols if symbol.name.startswith("gl_")}
    foreign = {
        node.text for node in nodes if node.kind in ("name", "interface") and not node.symbol
    }
    # A built-in may be used before a declaration takes its name.
    taken, new = kept | foreign, dict[Any, str]()
    fresh = _names(ascii_uppercase, taken)
    global_names = {s.name: "" for s in symbols if s.is_global and s.name not in kept}
    global_names = dict(zip(global_names, fresh, strict=False))
    for unit in units:
        for part in unit.parts:
            _name_locals(part, _free_letters(part, taken), new, 0)
    for node in nodes:
        if node.symbol:
            name = node.symbol.name
            node.text = new.get(node.symbol) or global_names.get(name, name)
    _rename_members(nodes, kept)


def _free_letters(declaration: Node, taken: set[str]) -> list[str]:
    """Only what this declaration mentions is avoided, so it reads the same in every shader."""
    nodes = list(declaration.walk())
    mentioned = {node.text for node in nodes if not node.symbol or node.symbol.is_global}
    needed = sum(node.kind in ("variable", "struct") for node in nodes)
    names = _names(ascii_lowercase, taken & mentioned)
    return [next(names) for _ in range(needed)]


def _name_locals(node: Node, letters: list[str], new: dict[Symbol, str], used: int) -> int:
    """Gives how many letters are in use after the node. A block gives its own back."""
    before = used
    if node.kind in ("variable", "struct") and node.symbol and not node.symbol.is_global:
        new[node.symbol] = letters[used]
        used += 1
    for part in node.parts:
        used = _name_locals(part, letters, new, used)
    return before if node.kind in ("block", "for", "while") else used


def _rename_members(nodes: list[Node], kept: set[str]) -> None:
    """With no types to go by, a name changes wherever it follows a dot, or else nowhere."""

    def members_of(owner: Node) -> list[Node]:
        lists = (node for node in owner.walk() if node.kind == "members")
        return [v for members in lists for line in members.parts for v in line.parts[1:]]

    structs = [node for node in nodes if node.kind == "struct"]
    is_seen = {node.symbol for node in structs if node.symbol and node.symbol.name in kept}
    for node in nodes:
        is_host_variable = node.kind == "variables" and any(
            variable.symbol and variable.symbol.is_global and variable.symbol.name in kept
            for variable in node.parts[1:]
        )
        if is_host_variable or node.kind == "interface":
            is_seen.update(each.symbol or each for each in node.parts[0].walk())
            is_seen.update(each.symbol for each in node.walk())
    if any((struct.symbol or struct) in is_seen for struct in structs):
        return  # the host names the members of a uniform
    fixed = {v.text for node in nodes if node.kind == "interface" for v in members_of(node)}
    variables = [variable for struct in structs for variable in members_of(struct)]
    names = dict.fromkeys(
        v.text for v in variables if v.text not in fixed and not could_be_built_in_member(v.text)
    )
    after_dots = [node for node in nodes if node.kind == "member"]
    fresh = _names(ascii_uppercase, fixed | {node.text for node in after_dots})
    new = dict(zip(names, fresh, strict=False))
    for node in dict.fromkeys(variables + after_dots):
        node.text = new.get(node.text, node.text)
