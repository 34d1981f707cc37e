"""Takes out what is never used, and puts simple constants where they are used."""

from collections import Counter
from collections.abc import Callable

from microcosm64.compilers.glsl.built_in_names import PURE_FUNCTIONS, is_built_in_type
from microcosm64.compilers.glsl.literals import type_of
from microcosm64.compilers.glsl.symbols import Symbol, qualifiers_of
from microcosm64.compilers.glsl.syntax import Node
from microcosm64.compilers.glsl.tokens import Token, top_level
from microcosm64.compilers.glsl.writer import ASSIGNMENTS

IsNeeded = Callable[[Symbol], bool]
"""Whether something outside the shader uses a global."""


def prune(unit: Node, is_needed: IsNeeded) -> None:
    _inline_constants(unit, is_needed)
    unit.parts = [single for part in unit.parts for single in _singly(part)]
    while _drop_unused_locals(unit) | _drop_unreached(unit, is_needed):
        pass


def has_effect(node: Node) -> bool:
    """Any call of the shader's own functions might."""
    for each in node.walk():
        if each.text in ASSIGNMENTS or each.text in ("++", "--"):
            return True
        if each.kind == "call" and (callee := each.parts[0]).kind == "name":
            if callee.symbol and callee.symbol.is_function:
                return True
            is_known = callee.text in PURE_FUNCTIONS or is_built_in_type(callee.text)
            if not callee.symbol and not is_known:
                return True
    return False


def _singly(node: Node) -> list[Node]:
    """A declaration as one for each of its variables, unless it also defines their struct."""
    if node.kind != "variables" or node.parts[0].parts[-1].kind == "struct":
        return [node] * (node.kind != "empty")
    return [Node("variables", "", [node.parts[0], variable]) for variable in node.parts[1:]]


def _inline_constants(unit: Node, is_needed: IsNeeded) -> None:
    """Only where the value is plainly of the declared type: `const float a = 4;` stays."""
    uses = Counter(node.symbol for node in unit.walk() if node.kind == "name")
    owners = {node.parts[0].symbol for node in unit.walk() if node.kind == "member"}
    values: dict[Symbol, Node] = {}
    for node in unit.walk():
        if node.kind != "variables" or "const" not in qualifiers_of(node.parts[0]):
            continue
        for variable in node.parts[1:]:
            symbol = variable.symbol
            if len(variable.parts) == 1 and symbol and not is_needed(symbol):
                value = variable.parts[0]
                is_short = value.kind == "number" and len(value.text) < 7 and symbol not in owners
                names = (each for each in value.walk() if each.kind == "name")
                is_once = uses[symbol] == 1 and all(is_built_in_type(n.text) for n in names)
                if type_of(value) == node.parts[0].parts[-1].text != "" and (is_short or is_once):
                    values[symbol] = value
    for node in unit.walk():
        node.parts = [values.get(p.symbol, p) if p.kind == "name" else p for p in node.parts]


def _drop_unused_locals(unit: Node) -> bool:
    used = {node.symbol for node in unit.walk() if node.kind == "name"}
    has_changed = False
    for block in [node for node in unit.walk() if node.kind == "block"]:
        for statement in block.parts:
            if statement.kind == "variables" and statement.parts[0].parts[-1].kind != "struct":
                kept = [v for v in statement.parts[1:] if v.symbol in used or has_effect(v)]
                has_changed |= len(kept) < len(statement.parts) - 1
                statement.kind = "variables" if kept else "empty"
                statement.parts = statement.parts[:1] + kept if kept else []
    return has_changed


def _drop_unreached(unit: Node, is_needed: IsNeeded) -> bool:
    declared: dict[Node, set[Symbol]] = {}
    for part in unit.parts:
        symbols = (node.symbol for node in part.walk() if node.kind != "name" and node.symbol)
        declared[part] = {symbol for symbol in symbols if symbol.is_global}
    live = {symbol for symbols in declared.values() for symbol in symbols if is_needed(symbol)}
    kept: set[Node] = set()
    while reached := [
        part
        for part, symbols in declared.items()
        if part not in kept
        and (symbols & live or not symbols or (part.kind == "variables" and has_effect(part)))
    ]:
        kept.update(reached)
        live.update(node.symbol for part in reached for node in part.walk() if node.symbol)
    unit.parts = [part for part in unit.parts if part in kept]
    return len(kept) < len(declared)


def without_uncalled_functions(tokens: list[Token]) -> list[Token]:
    """Most of a stage is library that it never calls, and this is far quicker than to parse it."""
    parts = [*top_level(tokens)]
    words = {name: set[str]() for name, _ in parts}
    for name, part in parts:
        words[name].update(token.text for token in part)
    live, waiting = set(), ["", "main"]
    while waiting:
        if (name := waiting.pop()) in words and name not in live:
            live.add(name)
            waiting += words[name]
    return [token for name, part in parts if name in live for token in part]
