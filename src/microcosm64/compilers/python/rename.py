"""Short names that suit a compressor.

Locals are small letters in the order of their first appearance, so that functions look alike.
Globals start with a capital. An attribute or a keyword has one new name in the whole program, and
keeps its old one wherever anything but our own code might go by that. A production's classes keep
theirs, since text may show them.
"""

import ast
import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, product
from string import ascii_letters, ascii_lowercase, ascii_uppercase
from typing import Any

from microcosm64.compilers.python.nodes import (
    MARK,
    Function,
    at,
    binding_field,
    last_word,
    parameters,
    rewritten,
    walk,
    written,
)
from microcosm64.compilers.python.scopes import Scope, scopes_of
from microcosm64.compilers.python.usage import Usage

_TAKEN = {*keyword.kwlist, *dir(builtins)}


def _names(first_letters: str, taken: set[str], least: int = 1) -> Iterator[str]:
    for length in count(least - 1):
        for letters in product(first_letters, *[ascii_letters] * length):
            if (name := "".join(letters)) not in taken and name not in _TAKEN:
                yield name


def _in_order(node: ast.AST) -> Iterator[Any]:
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _in_order(child)


def rename(usage: Usage, kept: dict[str, str]) -> None:
    """`kept` gives the names that some globals must have."""
    nodes = list(_in_order(usage.tree))
    keywords = {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
    shown = _shown(usage)
    given = _given_by_any_name(usage)
    members = _member_names(usage, nodes, given | {written(each.name) for each in shown})
    by_keyword = _keyword_parameters(usage, given)
    top = scopes_of(usage.tree)
    new = {name: members.get(written(name), written(name)) for name in by_keyword}
    # A name in a class's body hides a global, and a parameter does too.
    taken = {*new.values(), *members.values(), *(usage.attribute_stores.keys() - members.keys())}
    taken |= {name for name in usage.loads if MARK not in name} | {*kept.values()}
    new |= kept | _names_kept(shown, top[usage.tree], taken)
    taken |= {written(each.name) for each in shown}
    for name, outside in usage.externals.bundle.outside.items():
        plain = outside.name or outside.module
        is_free = plain not in taken | _TAKEN and len(plain) > 1 and "." not in plain
        if name in usage.loads and is_free:
            new[name] = plain
            taken.add(plain)
    taken |= keywords - members.keys()
    fresh = _names(ascii_uppercase, taken)
    unbound = [n for n in usage.loads if MARK in n and n not in usage.stores]
    new |= {name: next(fresh) for name in (*top[usage.tree].bindings, *unbound) if name not in new}
    _name_locals(top, new, taken - {*members.values()} | {new[name] for name in by_keyword})
    _rename_all(usage, nodes, shown, new, members)


def rename_plainly(usage: Usage, kept: dict[str, str]) -> None:
    """Each variable keeps its number, and all else is spelled as it was written."""
    nodes = list(_in_order(usage.tree))
    shown = _shown(usage)
    variables = usage.loads.keys() | usage.stores.keys() | usage.shared
    new = {name: name for name in variables} | kept
    new |= {each.arg: written(each.arg) for each in nodes if isinstance(each, ast.arg)}
    _rename_all(usage, nodes, shown, new, {})


def _rename_all(
    usage: Usage, nodes: list[Any], shown: list[Any], new: dict[str, str], members: dict[str, str]
) -> None:
    """A definition that is shown is made under its own name, and then handed to its variable."""
    names = {each: written(each.name) for each in shown if not each.name.endswith(MARK)}
    top = scopes_of(usage.tree)[usage.tree]
    are_global = {each for each in names if each.name in top.bindings}
    for node in nodes:
        _apply(node, new, members)

    def handed_over(node: Any) -> Any:
        if node not in names or node.name == (name := names[node]):
            return node
        steps = ast.parse(f"{node.name}={name}\ndel {name}").body
        node.name, hosts = name, usage.ancestors(node)
        host = next((e for e in hosts if isinstance(e, Function | ast.ClassDef)), None)
        if host and node in are_global:
            declared.append((host, at(node, ast.Global([name]))))
        return [node, *(_moved(each, node) for each in steps)]

    declared: list[tuple[Any, ast.stmt]] = []
    rewritten(usage.tree, handed_over)
    for host, statement in declared:
        host.body.insert(0, statement)


def _moved(statement: ast.stmt, place: ast.AST) -> ast.stmt:
    for each in walk(statement):
        ast.copy_location(each, place)
    return statement


def _shown(usage: Usage) -> list[Any]:
    """The definitions whose names may appear in text, with those that they stand in."""
    externals = usage.externals
    names = "__name__", "__qualname__"
    asked = [each for name in names for each in usage.attribute_loads.get(name, ())]
    asks_any = not usage.by_string.isdisjoint(names) or not all(map(_asks_its_own_class, asked))
    own = (
        each
        for each in usage.parent
        if isinstance(each, Function | ast.ClassDef)
        if (asks_any and isinstance(each, ast.ClassDef))
        or (
            not externals.is_engines(each)
            and (asks_any or externals.reads_mistakes or isinstance(each, ast.ClassDef))
        )
    )
    around = (outer for each in own for outer in (each, *usage.ancestors(each)))
    return [each for each in dict.fromkeys(around) if isinstance(each, Function | ast.ClassDef)]


def _asks_its_own_class(load: ast.expr) -> bool:
    owner = re.sub(rf"{MARK}\d+", "", ast.unparse(getattr(load, "value", load)))
    return owner in ("type(self)", "self.__class__", "cls")


def _names_kept(shown: list[Any], top: Scope, taken: set[str]) -> dict[str, str]:
    """A local hides only what it hid before. A global must be the only one of its name."""
    variables = {each.name for each in shown if not each.name.endswith(MARK)}
    uses = Counter(map(written, variables))
    return {
        name: written(name)
        for name in variables
        if name not in top.bindings
        or (uses[written(name)] == 1 and written(name) not in taken | _TAKEN)
    }


def _given_by_any_name(usage: Usage) -> set[str]:
    """The parameters and attributes that the production may name in a way that cannot be seen."""
    externals = usage.externals
    signatures = (e for s in externals.own.body for e in walk(s) if type(e) is ast.arg)
    own = {written(each.arg) for each in signatures}
    names = own | externals.own_words if externals.reads_mistakes else own & usage.words
    for call in usage.calls:
        if not externals.is_engines(call) and not all(each.arg for each in call.keywords):
            callees = [each for each in usage.callees(call) or () if isinstance(each, Function)]
            named = (
                p
                for each in callees
                for p in each.args.args[usage.has_self(each) :] + each.args.kwonlyargs
            )
            names |= {written(each.arg) for each in named} if callees else own
    return names


def _name_locals(scopes: dict[ast.AST, Scope], new: dict[str, str], taken: set[str]) -> None:
    """An inner scope carries on from the letters of those around it, so it hides nothing."""
    inner = dict.fromkeys(scope for scope in scopes.values() if scope.parent)
    most = sum(len(scope.bindings) for scope in inner)
    names = _names(ascii_lowercase, taken)
    letters = [next(names) for _ in range(most)]
    used: dict[Scope | None, int] = Counter()

    def name_all(scope: Scope | None) -> None:
        if scope and scope.parent and scope not in used:
            name_all(scope.parent)
            own = [name for name in scope.bindings if name not in new and name[-1] != MARK]
            new.update(zip(own, letters[used[scope.parent] :], strict=False))
            used[scope] = used[scope.parent] + len(own)

    for scope in inner:
        name_all(scope)


def _apply(node: Any, new: dict[str, str], members: dict[str, str]) -> None:
    def renamed(name: str) -> str:
        plain = written(name)
        return members.get(plain, plain) if name[-1] == MARK else new.get(name, plain)

    match node:
        case ast.Name():
            node.id = renamed(node.id)
        case ast.Attribute():
            node.attr = members.get(node.attr, node.attr)
        case ast.keyword(str(name)):
            node.arg = members.get(name, name)
        case ast.Global() | ast.Nonlocal():
            node.names = list(dict.fromkeys(map(renamed, node.names)))
        case _ if (field := binding_field(node)) and getattr(node, field):
            setattr(node, field, renamed(getattr(node, field)))
    if isinstance(node, ast.alias) and node.asname == node.name:
        node.asname = None


def _keyword_parameters(usage: Usage, given: set[str]) -> set[str]:
    """Those that may be given by name. For a function with `**`, any other name must stay free."""
    signatures = [node for node in usage.parent if isinstance(node, ast.arguments)]
    result: set[str] = set()
    loose: set[str | None] = {*given}
    for call in usage.calls:
        callees = usage.callees(call)
        names = {each.arg for each in call.keywords}
        names |= usage.words | _open_keywords(usage) if None in names else set()
        if not callees or not all(isinstance(each, Function) for each in callees):
            if not usage.externals.is_engines(call):
                loose |= names
            elif not usage.externals.outside_name(call.func) or last_word(call) == "partial":
                loose |= {each.arg for each in call.keywords}  # its ** is never for our code
            continue
        for callee in callees:
            named = callee.args.args[usage.has_self(callee) and not callee.args.posonlyargs :]
            result |= {p.arg for p in named + callee.args.kwonlyargs if written(p.arg) in names}
    for arguments in signatures:
        named = arguments.args + arguments.kwonlyargs
        result |= {each.arg for each in named if written(each.arg) in loose}
        if arguments.kwarg:
            result |= {each.arg for each in named}
    return result


def _open_keywords(usage: Usage) -> set[str]:
    """Those that may end up as strings, in a `**` parameter or in code that is not ours."""
    result = set()
    for call in usage.calls:
        for each in call.keywords:
            if each.arg and not _is_taken_by_name(usage, call, each.arg):
                result.add(each.arg)
    return result


def _is_taken_by_name(usage: Usage, call: ast.Call, name: str) -> bool:
    def takes(callee: Any) -> bool:
        if isinstance(callee, ast.ClassDef):
            members = (each for kin in usage.lineage(callee) for each in kin.body)
            targets = (each.target for each in members if isinstance(each, ast.AnnAssign))
            return name in map(last_word, targets) and not usage.is_opaque(callee)
        return name in (written(each.arg) for each in callee.args.args + callee.args.kwonlyargs)

    callees = usage.callees(call)
    return bool(callees) and all(map(takes, callees or ()))


def _member_names(usage: Usage, nodes: list[Any], shown: set[str]) -> dict[str, str]:
    def name_of(node: Any) -> str | None:
        if isinstance(node, ast.Attribute | ast.keyword):
            return node.attr if isinstance(node, ast.Attribute) else node.arg
        name = getattr(node, binding_field(node) or "id", None)
        return written(name) if name and name[-1] == MARK else None

    is_engines = usage.externals.is_engines
    uses = Counter(filter(None, map(name_of, nodes)))
    functions = (node for node in nodes if isinstance(node, ast.arguments))
    own = usage.attribute_stores.keys() | {written(p.arg) for f in functions for p in parameters(f)}
    kept = usage.words | _open_keywords(usage) | shown
    own_members = (n for n, s in usage.attribute_stores.items() if not all(map(is_engines, s)))
    kept |= {*filter(usage.externals.may_use, own_members)}

    def is_free(name: str) -> bool:
        is_known = name in usage.attribute_stores or name not in usage.attribute_loads
        is_theirs = usage.externals.may_have(name) or (name[0] == name[-1] == "_")
        return name in own and is_known and not (name in kept or is_theirs or usage.is_pinned(name))

    free = [name for name in uses if is_free(name)]
    taken = (uses.keys() - set(free)) | kept | {word for word in own if len(word) == 2}
    names = (
        name for name in _names(ascii_lowercase, taken, 2) if not usage.externals.may_have(name)
    )
    return dict(zip(free, names, strict=False))
