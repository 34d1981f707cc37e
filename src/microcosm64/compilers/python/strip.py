"""Takes out what only helps while a piece is made: the engine's logging, checks and tidying.

The rehearsal has passed those checks, and a packed program leaves its tidying to the system.
"""

import ast
from typing import Any

from microcosm64.compilers.python.nodes import (
    MARK,
    at,
    last_word,
    literal,
    rewritten,
    statement_of,
)
from microcosm64.compilers.python.unpackable import is_unpackable
from microcosm64.compilers.python.usage import Usage

_CHECKS, _AUTHORING_ONLY = "microcosm64.checks", "microcosm64.packing.authoring_only"
_MISTAKES = [f"microcosm64.errors.{name}Error" for name in ("Argument", "GL", "Shader")]
_ONLY_FOR_TYPES = {"ABC", "Generic", "Protocol"}
_LEVELS = {"debug", "info", "warning", "error", "exception", "critical"}
_UNHEARD = {"debug", "info"}


def strip(usage: Usage) -> None:
    externals = usage.externals
    mistakes = {"NotImplementedError", *map(externals.bundle.variable, _MISTAKES)}
    unneeded = _take_marked(usage)
    calls = {
        call
        for call in usage.calls
        if externals.is_engines(call) and unneeded.issuperset(usage.callees(call) or [None])
    }

    def rewrite(node: Any) -> Any:
        is_engines = hasattr(node, "lineno") and externals.is_engines(node)
        match node:
            case ast.AnnAssign(ast.Name(name) as target, _, value) if name.endswith(MARK):
                is_field = usage.influences(usage.class_of(target)) - _ONLY_FOR_TYPES
                if not is_field and (is_engines or not externals.may_inspect):
                    return [at(node, ast.Assign([target], value))] if value else []
            case _ if not is_engines:
                return node
            case ast.Call() if node in calls:
                return literal(None, node)
            case ast.With([ast.withitem(ast.Constant(None))], body):  # which was such a call
                return body
            case ast.Expr(ast.Call(ast.Attribute(logger))) if _is_logger(usage, logger):
                return []
            case ast.Raise(ast.Call(ast.Name(name))) if name in mistakes:
                return at(node, ast.Raise(ast.Name("ValueError", ast.Load())))
        return _without_diagnostics(usage, node) if is_engines else node

    rewritten(usage.tree, rewrite)


def _take_marked(usage: Usage) -> set[object]:
    """The functions of `checks`, and those under `@authoring_only`. The marks are taken off."""
    bundle = usage.externals.bundle
    marked: set[object] = {s for s in usage.tree.body if bundle.module_of(s).name == _CHECKS}
    marks = {getattr(each, "name", "") for each in marked} | {bundle.variable(_AUTHORING_ONLY)}
    for mark in marks:
        for load in usage.loads.get(mark, ()):
            definition = usage.parent[load]
            if load in getattr(definition, "decorator_list", ()):
                definition.decorator_list.remove(load)
                if mark == bundle.variable(_AUTHORING_ONLY):
                    marked |= {definition, *definition.body} - {usage.constructor([definition])}
    return marked


def drop_slashes(usage: Usage) -> None:
    """Once parameters have their last names, the engine's `/` matters only beside a `**`."""
    for node, function in usage.parent.items():
        if (
            isinstance(node, ast.arguments)
            and not node.kwarg
            and usage.externals.is_engines(function)
        ):
            node.args, node.posonlyargs = node.posonlyargs + node.args, []


def strip_unheard_logging(usage: Usage) -> None:
    """Unless the production sets logging up, Python shows nothing below a warning."""
    outside_name = usage.externals.outside_name
    calls = []
    for node, user in usage.parent.items():
        if _is_logger(usage, node) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            is_called = getattr(usage.parent.get(user), "func", None) is user
            if is_called and getattr(user, "attr", "") in _LEVELS:
                calls += [usage.parent[user]] * (user.attr in _UNHEARD)
            elif not (isinstance(user, ast.Assign) and isinstance(node, ast.Call)):
                return
        elif outside_name(node).startswith("logging.") and "getLogger" not in map(
            last_word, (node, user)
        ):
            return

    def rewrite(node: Any) -> Any:
        if not isinstance(node, ast.Expr) or node.value not in calls:
            return node
        call: Any = node.value
        if any(isinstance(e, ast.Starred) for e in call.args) or call.keywords or not call.args:
            return node
        parts = call.func.value, *call.args
        return [statement_of(each) for each in parts if not is_unpackable(usage, each)]

    if calls:
        rewritten(usage.tree, rewrite)


def _is_logger(usage: Usage, node: ast.AST | None) -> bool:
    if isinstance(node, ast.Name) and node.id in usage.stores:
        values = [*map(usage.value_of, usage.stores[node.id])]
        return all(isinstance(each, ast.Call) and _is_logger(usage, each) for each in values)
    return isinstance(node, ast.Call) and (
        usage.externals.outside_name(node.func) == "logging.getLogger"
    )


def _without_diagnostics(usage: Usage, node: ast.AST) -> Any:
    """What only a type checker, a debugger or the reader of an error would miss."""
    match node:
        case ast.If(_, [*_, ast.Raise(ast.Name("ValueError"))], orelse):
            return orelse
        case ast.Try():
            node.handlers = [each for each in node.handlers if not _only_rewords(each)]
        case ast.FunctionDef(_, _, _, decorators):
            if {"abstractmethod", "overload"} & set(map(usage.outside_word, decorators)):
                return []
        case ast.ClassDef():
            bases = (each.value if isinstance(each, ast.Subscript) else each for each in node.bases)
            node.bases = [each for each in bases if usage.outside_word(each) not in _ONLY_FOR_TYPES]
        case ast.Raise(ast.Call(ast.Name("IndexError") as kind)):  # a production's kernel needs it
            node.exc = kind
        case ast.Raise():
            node.cause = None
        case ast.Call(ast.Name("zip")):
            node.keywords = []
        case ast.Call(made, _, keywords) if (
            usage.externals.outside_name(made) == "threading.Thread"
        ):
            node.keywords = [each for each in keywords if each.arg != "name"]
    return node


def _only_rewords(handler: ast.ExceptHandler) -> bool:
    """Whether it tidies up and raises again, or raises a mistake in other words."""
    last = handler.body[-1] if handler.body else None
    return isinstance(last, ast.Raise) and (not last.exc or last_word(last.exc) == "ValueError")
