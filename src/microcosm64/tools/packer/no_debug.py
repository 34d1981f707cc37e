"""Imports a production's modules as a packed file has them: with `__debug__` false."""

import ast
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import decode_source
from types import CodeType
from typing import Any

from microcosm64.compilers.python.nodes import at, rewritten
from microcosm64.tools.packer.build_log import is_own_file
from microcosm64.tools.sources.production import Loader


@contextmanager
def importing_without_debug(texts: dict[str, str]) -> Iterator[type[Loader]]:
    """The production's modules run afresh, and `texts` gets their code. Gives their loader."""

    class NoDebugLoader(Loader):
        def get_code(self, fullname: str) -> CodeType:
            texts[self.path] = decode_source(self.get_data(self.path))
            tree = rewritten(ast.parse(texts[self.path], self.path), _without_debug)
            return self.source_to_code(tree, self.path)

    class Finder:
        @staticmethod
        def find_spec(
            name: str, path: Sequence[str] | None, target: Any = None
        ) -> ModuleSpec | None:
            others = (each for each in sys.meta_path if each is not finder)
            spec = next(filter(None, (each.find_spec(name, path, target) for each in others)), None)
            if spec and isinstance(spec.loader, SourceFileLoader) and is_own_file(spec.loader.path):
                spec.loader = NoDebugLoader(name, spec.loader.path)
            return spec

    earlier = {
        name: module
        for name, module in [*sys.modules.items()]
        if getattr(module, "__dict__", {}).get("__file__") in texts
    }
    for name in earlier:
        del sys.modules[name]
    sys.meta_path.insert(0, finder := Finder())
    try:
        yield NoDebugLoader
    finally:
        sys.meta_path.remove(finder)
    for name, module in earlier.items():  # the passes need those that only an earlier run imported
        sys.modules.setdefault(name, module)


def _without_debug(node: Any) -> Any:
    return at(node, ast.Constant(False)) if getattr(node, "id", "") == "__debug__" else node
