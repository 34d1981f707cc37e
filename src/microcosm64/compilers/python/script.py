"""A module's `main` as the shortest script, for one setting of that module's constants.

It is for a small module that was written for it. Names in capitals are constants, and no name of
the module's own is also a built-in's or a keyword argument's.
"""

import ast
import runpy
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import python_minifier


def as_script(file: Path, settings: Mapping[str, Any]) -> str:
    module = ast.parse(file.read_text())
    imports = [each for each in module.body if isinstance(each, ast.ImportFrom)]
    imported = {alias.name for each in imports for alias in each.names}
    values = {**runpy.run_path(str(file)), **settings}
    constants = {name: values[name] for name in values.keys() - imported if name.isupper()}
    (main,) = (each for each in module.body if isinstance(each, ast.FunctionDef))
    body = _Settled(constants).visit(ast.Module(main.body, []))
    _rename(body)
    used = {node.id for node in ast.walk(body) if isinstance(node, ast.Name)}
    head = (
        f"from {each.module} import*\n" for each in imports if used & {a.name for a in each.names}
    )
    text = "".join(head) + ast.unparse(ast.fix_missing_locations(body))
    return python_minifier.minify(
        text, remove_literal_statements=True, hoist_literals=False, rename_locals=False
    )


class _Settled(ast.NodeTransformer):
    def __init__(self, constants: Mapping[str, Any]) -> None:
        self._constants = constants

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(self._constants[node.id]) if node.id in self._constants else node

    def visit_If(self, node: ast.If) -> Any:
        self.generic_visit(node)
        if isinstance(node.test, ast.Constant):
            return node.body if node.test.value else node.orelse
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        """A starred tuple only groups arguments for the reader."""
        self.generic_visit(node)
        groups = (
            each.value.elts
            if isinstance(each, ast.Starred) and isinstance(each.value, ast.Tuple)
            else [each]
            for each in node.args
        )
        node.args = [each for group in groups for each in group]
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        node.type = None
        return self.generic_visit(node)


def _rename(tree: ast.Module) -> None:
    """The commonest names get the letters that are commonest in the rest of the text."""
    nodes = [*ast.walk(tree)]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    uses = Counter(
        n.id for n in nodes if isinstance(n, ast.Name) and n.id in own and n.id[0] != "_"
    )
    uses.update(name for name in sorted(own) if name[0] != "_")
    in_text = Counter(ast.unparse(ast.fix_missing_locations(tree)))
    letters = sorted(ascii_lowercase + ascii_uppercase, key=lambda letter: -in_text[letter])
    new = {name: letter for (name, _), letter in zip(uses.most_common(), letters, strict=False)}
    for node in nodes:
        for field in "id", "arg", "name":
            if getattr(node, field, None) in new:
                setattr(node, field, new[getattr(node, field)])
