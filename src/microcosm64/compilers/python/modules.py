"""Finds and reads modules."""

import ast
import importlib.util
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from microcosm64.compilers.python.debug_info import drop_debugging
from microcosm64.compilers.python.nodes import LINES_IN_A_MODULE
from microcosm64.compilers.python.private_names import mangle
from microcosm64.errors import PackError
from microcosm64.files.reads import is_a_librarys
from microcosm64.packing import is_runtime
from microcosm64.paths import shown

SUPPORT = "microcosm64.compilers.python.support"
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
        drop_debugging(self.tree, self.is_engine)
        if re.search(r"\b__\w+(?<!__)\b", self.text):
            mangle(self.tree)
        ast.increment_lineno(self.tree, number * LINES_IN_A_MODULE)

    def place(self, node: Any) -> str:
        return f"{shown(self.file)}:{node.lineno % LINES_IN_A_MODULE}"

    def fault(self, node: Any, problem: str) -> PackError:
        return PackError(f"{self.place(node)}: {problem}")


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
    is_engine = is_a_librarys(file) and (name == SUPPORT or is_runtime(name))
    if file.suffix.lower() != ".py" or (is_a_librarys(file) and not is_engine):
        return None
    text = importlib.util.decode_source(file.read_bytes()) if file.exists() else ""
    package = name if folders else name.rpartition(".")[0]
    return Module(name, file, text, package, is_engine, vars(module) if module else {})
