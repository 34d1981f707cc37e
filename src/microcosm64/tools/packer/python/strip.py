"""Takes out what only helps while a piece is made: logging, and the engine's checks and tidying.

The rehearsal has passed those checks, and a packed program leaves its tidying to the system.
"""

import ast
from typing import Any

from microcosm64.tools.packer.python.nodes import MARK, at, rewritten, statement_of, written
from microcosm64.tools.packer.python.purity import Purity
from microcosm64.tools.packer.python.survey import Survey, last_word

_CHECKS = "number whole choice size vector positive kind".split()
_ONLY_CHECKING = {"require", "require_room", "_require_open", "_require_effects"}
_ONLY_WRAPPING = {"within", "allocating", "collecting"}
_MISTAKES = {"ArgumentError", "GLError", "ShaderError", "IndexError", "NotImplementedError"}
_CLOSED_WHILE_PLAYING = {"Resource", "Targets"}
_ONLY_FOR_TYPES = {"ABC", "Generic", "Protocol"}


def strip(survey: Survey) -> None:
    surroundings, is_pure = survey.surroundings, Purity(survey)
    checks = {surroundings.bundle.variable(f"microcosm64.checks.{name}") for name in _CHECKS}

    users = (*survey.attribute_loads["close"], *(e for e in survey.parent if type(e) is ast.With))
    closes_things = not all(map(surroundings.is_engines, users))

    def is_logging(node: ast.AST) -> bool:
        match node:
            case ast.Call(inner) | ast.Attribute(inner):
                return is_logging(inner)
            case ast.Name(name) if name in survey.stores:
                values = map(survey.value_of, survey.stores[name])
                return all(isinstance(v, ast.Call) and last_word(v) == "getLogger" for v in values)
        return surroundings.outside_name(node).partition(".")[0] == "logging"

    def rewrite(node: Any) -> Any:
        match node:
            case ast.Expr(ast.Call(_, arguments) as call) if is_logging(call):
                is_engines = surroundings.is_engines(node)
                return [
                    statement_of(a)
                    for a in arguments
                    if not (is_engines or is_pure(a) or isinstance(a, ast.Starred))
                ]
            case ast.Expr(ast.Call(ast.Name(name))) if name in checks:
                return []
            case ast.FunctionDef(name) if name == "close" + MARK and not closes_things:
                kin = {written(each.name) for each in survey.lineage(survey.parent[node])}
                if surroundings.is_engines(node) and kin.isdisjoint(_CLOSED_WHILE_PLAYING):
                    return []
            case ast.AnnAssign(target, _, value):
                cls = survey.owner(target)
                if not (cls and survey.influences(cls) - _ONLY_FOR_TYPES):
                    return [at(node, ast.Assign([target], value))] if value else []
        return _engines(node) if hasattr(node, "lineno") and surroundings.is_engines(node) else node

    rewritten(survey.tree, rewrite)


def _engines(node: ast.AST) -> Any:
    match node:
        case ast.Expr(call) if last_word(call) in _ONLY_CHECKING:
            return []
        case ast.With([item], body) if last_word(item.context_expr) in _ONLY_WRAPPING:
            return body
        case ast.If(_, [*_, ast.Raise(ast.Name("ValueError"))], orelse):
            return orelse
        case ast.Try():
            node.handlers = [each for each in node.handlers if not _only_rewords(each)]
        case ast.FunctionDef(_, _, _, decorators):
            if {"abstractmethod", "overload"} & set(map(last_word, decorators)):
                return []
        case ast.ClassDef():
            bases = (each.value if isinstance(each, ast.Subscript) else each for each in node.bases)
            node.bases = [each for each in bases if last_word(each) not in _ONLY_FOR_TYPES]
        case ast.Raise(ast.Call(ast.Name(name))) if written(name) in _MISTAKES:
            return at(node, ast.Raise(ast.Name("ValueError", ast.Load())))
        case ast.Raise():
            node.cause = None
        case ast.Call(ast.Name("zip")):
            node.keywords = []
        case ast.Call(_, _, keywords) if last_word(node) == "Thread":
            node.keywords = [each for each in keywords if each.arg != "name"]
    return node


def _only_rewords(handler: ast.ExceptHandler) -> bool:
    """Whether it tidies up and raises again, or raises a mistake in other words."""
    last = handler.body[-1] if handler.body else None
    return isinstance(last, ast.Raise) and (not last.exc or last_word(last.exc) == "ValueError")
