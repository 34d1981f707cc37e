"""Finds and reads modules, and leaves out what is only for whoever reads or debugs them."""

import ast
import importlib.util
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from microcosm64.errors import PackError
from microcosm64.paths import shown
from microcosm64.tools.packer.python.nodes import LINES_IN_A_MODULE, Function, at, rewritten
from microcosm64.tools.reads import ENGINE, is_a_librarys

SEAMS = "microcosm64.tools.packer.seams"
OLDEST_PYTHON = 3, 10


@dataclass(eq=False)
class Module:
    name: str
    file: Path
    text: str
    package: str
    is_engine: bool
    namespace: dict[str, Any]
    """Its globals as the rehearsal left them."""
    number: int = 0
    tree: ast.Module = field(init=False)

    def read(self, number: int) -> None:
        try:
            self.tree = ast.parse(self.text, str(self.file), feature_version=OLDEST_PYTHON)
        except SyntaxError as error:
            problem = f"a packed file must run on Python 3.10: {error.msg}"
            raise PackError(f"{shown(self.file)}:{error.lineno}: {problem}") from None
        self.number = number
        ast.increment_lineno(rewritten(self.tree, _lean), number * LINES_IN_A_MODULE)

    def fault(self, node: Any, problem: str) -> PackError:
        return PackError(f"{shown(self.file)}:{node.lineno % LINES_IN_A_MODULE}: {problem}")


def find(name: str) -> Module | None:
    """A module of the runtime or of the production. Any other is not bundled."""
    module = sys.modules.get(name)
    try:
        spec = getattr(module, "__spec__", None) or (
            None if module else importlib.util.find_spec(name)
        )
    except ImportError:
        return None
    folders = list(
        getattr(module or spec, "__path__" if module else "submodule_search_locations", None) or ()
    )
    file = Path((spec and spec.origin) or getattr(module, "__file__", None) or "")
    if folders and not file.name:
        file = Path(folders[0], "__init__.py")  # a folder with none is an empty module
    is_runtime = file.is_relative_to(ENGINE) and not file.is_relative_to(ENGINE / "tools")
    is_engine = (is_runtime or name.startswith(SEAMS)) and is_a_librarys(file)
    if file.suffix.lower() != ".py" or (is_a_librarys(file) and not is_engine):
        return None
    text = importlib.util.decode_source(file.read_bytes()) if file.exists() else ""
    package = name if folders else name.rpartition(".")[0]
    return Module(name, file, text, package, is_engine, vars(module) if module else {})


def _is_unpacked(test: ast.expr) -> bool:
    match test:
        case ast.Name("__debug__" | "TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"):
            return True
        case ast.BoolOp(ast.And(), [first, *_]):
            return _is_unpacked(first)
    return False


def _lean(node: Any) -> Any:
    """A class's annotations stay for now, since they may be its fields."""
    match node:
        case ast.If(test) if _is_unpacked(test):
            return node.orelse
        case ast.Name("__debug__"):
            return at(node, ast.Constant(False))
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.Pass() | ast.ImportFrom("__future__"):
            return []
        case ast.arg():
            node.annotation = None
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            node.returns = None
        case ast.AnnAssign():
            # Only the kind of a dataclass's field means anything when the program runs.
            words = ast.unparse(node.annotation)
            kind = next((word for word in ("ClassVar", "InitVar", "KW_ONLY") if word in words), "")
            if kind == "ClassVar":
                return [at(node, ast.Assign([node.target], node.value))] if node.value else []
            if not kind:
                node.annotation = at(node, ast.Name("int", ast.Load()))
        case ast.alias(name, None) if "." not in name:
            node.asname = name
    if isinstance(node, Function | ast.Module):
        _drop_annotations(node)
    return node


def _drop_annotations(node: ast.AST) -> None:
    for _, statements in ast.iter_fields(node):
        for index, each in enumerate(statements if isinstance(statements, list) else ()):
            if isinstance(each, ast.AnnAssign):
                plain = ast.Assign([each.target], each.value) if each.value else ast.Pass()
                statements[index] = at(each, plain)
            elif isinstance(each, ast.AST) and not isinstance(each, Function | ast.ClassDef):
                _drop_annotations(each)
