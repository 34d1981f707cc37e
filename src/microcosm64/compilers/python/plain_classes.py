"""Records as plain ctypes structures, and the engine's dataclasses as plain classes."""

import ast
import ctypes
from copy import deepcopy
from itertools import takewhile
from typing import Any, cast

from microcosm64.compilers.python.bundle import Bundle
from microcosm64.compilers.python.nodes import MARK, at, parsed, written
from microcosm64.compilers.python.symbols import External
from microcosm64.compilers.python.usage import Usage

_FIELDS = "_fields_" + MARK


def ctypes_name(bundle: Bundle, kind: Any) -> str:
    if kind is None:
        return "None"
    if issubclass(kind, ctypes.Array):
        return f"{ctypes_name(bundle, kind._type_)}*{kind._length_}"
    if issubclass(kind, ctypes.Structure) and kind is not ctypes.Structure:
        return bundle.variable(f"{kind.__module__}.{kind.__name__}")
    return bundle.variable_of(External("ctypes", kind.__name__))


def lower_record(node: ast.ClassDef, kind: Any, bundle: Bundle) -> None:
    node.decorator_list, node.bases = [], [parsed(ctypes_name(bundle, ctypes.Structure), node)]
    fields = ast.Assign([ast.Name(_FIELDS, ast.Store())], _listed(kind._fields_, bundle, node))
    node.body = [at(node, fields), *(e for e in node.body if not isinstance(e, ast.AnnAssign))]


def _listed(fields: list[tuple[str, Any]], bundle: Bundle, place: ast.AST) -> ast.expr:
    names = " ".join(name for name, _ in fields)
    kinds = ",".join(ctypes_name(bundle, kind) for _, kind in fields)
    return parsed(f"[*zip({names!r}.split(),[{kinds}])]", place)


def trim_records(usage: Usage, records: dict[ast.ClassDef, Any]) -> None:
    """Fields that only kernels use lose their names, and a last run of them becomes padding."""
    lists = {node: node.body[0] for node in records if node in usage.parent}
    ours = {each for statement in lists.values() for each in ast.walk(statement)}
    texts = (n.value for n in usage.parent if isinstance(n, ast.Constant) and n not in ours)
    named = {word for text in texts if isinstance(text, str) for word in text.split()}
    named |= usage.attribute_loads.keys() | usage.attribute_stores.keys()
    named |= {each.arg for call in usage.calls for each in call.keywords if each.arg}
    for node, statement in lists.items():
        kind, fields = records[node], list(records[node]._fields_)
        unnamed = [*takewhile(lambda field: field[0] not in named, reversed(fields))][::-1]
        # A number may still be given by its position.
        bulk = next((f for f in unnamed if not issubclass(f[1], ctypes._SimpleCData)), None)
        offset = getattr(kind, bulk[0]).offset if bulk else 1
        if bulk and offset % 8 == 0 and ctypes.alignment(kind) == 8:
            words = (ctypes.sizeof(kind) - offset) // 8
            fields[fields.index(bulk) :] = [("", ctypes.c_double * words)]
        fields = [(f[0] if f[0] in named else str(n), f[1]) for n, f in enumerate(fields)]
        assert isinstance(statement, ast.Assign)
        statement.value = _listed(fields, usage.externals.bundle, node)


def merge_bases(node: ast.ClassDef, fields: dict[str, list[ast.AnnAssign]]) -> None:
    """Copy in the fields of the dataclasses that it derives from. `fields` has those, by class."""
    merged = [each for each in node.bases if getattr(each, "id", "") in fields]
    inherited = [deepcopy(each) for base in reversed(merged) for each in fields[ast.unparse(base)]]
    node.bases = [each for each in node.bases if each not in merged]
    node.body[:0] = inherited
    if all(isinstance(each, ast.AnnAssign) for each in node.body):  # so nothing is left behind
        fields[node.name] = cast(list[ast.AnnAssign], [*node.body])


def lower_dataclass(node: ast.ClassDef, bundle: Bundle) -> None:
    """It loses its equality, but its constructor can now be fitted to its callers."""
    own = bundle.fresh(node, "self")
    fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
    names = [written(ast.unparse(each.target)) for each in fields]
    variables = [bundle.fresh(each, name) for each, name in zip(fields, names, strict=True)]
    body = "".join(f"\n {own}.{n}={v}" for n, v in zip(names, variables, strict=True))
    method: Any = ast.parse(f"def __init__{MARK}({','.join([own, *variables])}):{body}").body[0]
    for each in ast.walk(method):
        ast.copy_location(each, node)
    method.args.defaults = [each.value for each in fields if each.value]
    node.decorator_list = []
    checks = [each for each in node.body if written(getattr(each, "name", "")) == "__post_init__"]
    node.body = [method, *(each for each in node.body if each not in (*fields, *checks))]
