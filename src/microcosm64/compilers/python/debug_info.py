"""Leaves out what is only for whoever reads or debugs the code."""

import ast
from typing import Any

from microcosm64.compilers.python.nodes import (
    MARK,
    Function,
    at,
    declaration,
    last_word,
    parameters,
    parsed,
    rewritten,
    walk,
    words_of,
)

_KINDS_OF_FIELD = "ClassVar", "InitVar", "KW_ONLY"


def drop_debugging(tree: ast.Module, is_engine: bool) -> None:
    """`__debug__` is false, and docstrings and the engine's asserts go. A production's stay."""
    is_postponed = any(
        isinstance(each, ast.ImportFrom) and each.module == "__future__" for each in tree.body
    )

    def rewrite(node: Any) -> Any:
        match node:
            case ast.If(test) if last_word(test) == "TYPE_CHECKING":
                return node.orelse
            case ast.If(ast.BoolOp(ast.Or(), [first, _])) if (
                is_engine and last_word(first) == "TYPE_CHECKING"
            ):
                return node.body  # imports that are lazy until they are packed
            case ast.Name("__debug__"):
                return at(node, ast.Constant(False))
            case ast.Expr(ast.Constant()) | ast.Pass() | ast.ImportFrom("__future__"):
                return []
            case ast.Assert() if is_engine:
                return []
            case ast.arg(_, annotation):
                node.annotation = None if is_engine else _unquoted(annotation)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                node.returns = None
            case ast.AnnAssign(target, annotation, value):
                kind = last_word(_unquoted(annotation))
                if kind == "ClassVar":
                    return [at(node, ast.Assign([target], value))] if value else []
                if kind in _KINDS_OF_FIELD:
                    node.annotation = _named(_unquoted(annotation))
                elif is_engine:
                    node.annotation = at(node, ast.Name("int", ast.Load()))
                elif is_postponed:
                    node.annotation = at(node, ast.Constant(ast.unparse(annotation)))
            case ast.alias(name, None) if "." not in name:
                node.asname = name
        if isinstance(node, Function | ast.Module):
            _drop_variables_annotations(node, isinstance(node, Function) and not is_engine)
        return node

    rewritten(tree, rewrite)


def drop_annotations(own: ast.Module) -> None:
    """The rest of a production's annotations, bar those that the program itself goes by."""
    annotated = [each for each in walk(own) if isinstance(each, ast.arg | ast.AnnAssign)]
    annotations = {each: each.annotation for each in annotated}
    for each in annotated:
        if isinstance(each, ast.arg):
            each.annotation = None
        elif (
            getattr(each.target, "id", MARK).endswith(MARK)
            and last_word(each.annotation) not in _KINDS_OF_FIELD
        ):
            each.annotation = at(each, ast.Name("int", ast.Load()))
    words = set(words_of(own))
    needed: list[Any] = []
    if "__annotations__" in words or {"fields", "type"} <= words:
        needed += (each for each in annotated if isinstance(each, ast.AnnAssign))
    if words & {"singledispatch", "singledispatchmethod"}:
        for function in _registered(own):
            needed += [each for each in parameters(function.args) if annotations[each]][:1]
    for each in needed:
        each.annotation = annotations[each]


def _registered(own: ast.Module) -> list[Function]:
    """The functions that are given to a `register` with no class beside them."""
    calls = (each for each in walk(own) if isinstance(each, ast.Call))
    given = {
        getattr(call.args[0], "id", "")
        for call in calls
        if last_word(call.func) == "register" and len(call.args) == 1
    }
    return [
        each
        for each in walk(own)
        if isinstance(each, Function)
        and (
            each.name in given
            or any(
                last_word(decorator) == "register" and not isinstance(decorator, ast.Call)
                for decorator in each.decorator_list
            )
        )
    ]


def _unquoted(annotation: Any) -> Any:
    if not isinstance(annotation, ast.Constant) or not isinstance(annotation.value, str):
        return annotation
    try:
        return parsed(annotation.value, annotation)
    except SyntaxError:  # it is a remark, and no type
        return annotation


def _named(annotation: ast.expr) -> ast.expr:
    """`InitVar` of `InitVar[Later]`."""
    return annotation.value if isinstance(annotation, ast.Subscript) else annotation


def _drop_variables_annotations(node: ast.AST, keeps_locals: bool) -> None:
    """One with no value still makes its variable a local. A class's may be its fields."""
    for _, statements in ast.iter_fields(node):
        for index, each in enumerate(statements if isinstance(statements, list) else ()):
            match each:
                case ast.AnnAssign(target, _, value) if value:
                    statements[index] = at(each, ast.Assign([target], value))
                case ast.AnnAssign(ast.Name(name)) if keeps_locals:
                    statements[index] = declaration(name, each)
                case ast.AnnAssign():
                    statements[index] = at(each, ast.Pass())
                case ast.AST() if not isinstance(each, Function | ast.ClassDef):
                    _drop_variables_annotations(each, keeps_locals)
