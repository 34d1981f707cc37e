"""Runs a production's Python: afresh, or with those modules kept that have not changed."""

import importlib
import sys
from collections.abc import Collection, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import ClassVar

from microcosm64.errors import SourceError
from microcosm64.gl.context import Resource
from microcosm64.paths import shown
from microcosm64.show.show import Show

PACKAGE = "_microcosm_production"
"""A production's folder is this package, so that its relative imports work."""


class Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Never from a .pyc, which cannot tell two saves in one second apart."""
        return self.source_to_code(self.get_data(self.path), self.path)

    def exec_module(self, module: ModuleType) -> None:
        before = set(Resource._unclaimed)
        super().exec_module(module)
        vars(module)["__declared__"] = [each for each in Resource._unclaimed if each not in before]


class Imports:
    """The production whose folder is on `sys.path`. It stays there, for imports made late."""

    folder: ClassVar[Path | None] = None
    _found: ClassVar[set[str]] = set()

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        top = name.partition(".")[0]
        is_inside = top == PACKAGE or top in cls._found
        if not cls.folder or top == "microcosm64" or (path and not is_inside):
            return None
        spec = PathFinder.find_spec(name, path or [str(cls.folder)])
        if not spec or not (spec.origin or is_inside):
            # A plain folder is a package only if there is no other of its name.
            usual = spec and PathFinder.find_spec(name)
            cls._found |= {name} if usual and not usual.origin else set()
            return None
        cls._found.add(name)
        if spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = Loader(name, spec.origin)
        return spec

    @classmethod
    def modules(cls) -> dict[str, ModuleType]:
        return {name: sys.modules[name] for name in cls._found if name in sys.modules}

    @classmethod
    def owns(cls, module: str) -> bool:
        return module in cls._found

    @classmethod
    def declared(cls) -> list[Resource]:
        """The OpenGL objects that its modules made as they ran."""
        modules = (sys.modules[name] for name in list(sys.modules) if name in cls._found)
        return [each for module in modules for each in vars(module).get("__declared__", ())]

    @classmethod
    def forget(cls, names: Collection[str]) -> None:
        for name in names:
            module = sys.modules.pop(name, None)
            parent, _, child = name.rpartition(".")
            if getattr(sys.modules.get(parent), child, None) is module is not None:
                delattr(sys.modules[parent], child)  # or `from . import child` would find it
        importlib.invalidate_caches()

    @classmethod
    def switch_to(cls, folder: Path) -> None:
        """Forget the last production's modules, so that two may each have a `helpers.py`."""
        cls.forget(cls.modules())
        if str(cls.folder) in sys.path:
            sys.path.remove(str(cls.folder))
        if cls not in sys.meta_path:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), cls)
        cls.folder, cls._found = folder, {PACKAGE}
        sys.path.insert(0, str(folder))
        package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
        package.__path__ = [str(folder)]


def run_file(file: Path, *, afresh: bool = True, loader: type[Loader] = Loader) -> Show:
    """Run a production's entry module, and give its `show`."""
    if afresh:
        Imports.switch_to(file.parent)
    module = ModuleType(f"{PACKAGE}.{file.stem}")
    module.__file__, module.__package__ = str(file), PACKAGE
    sys.modules[module.__name__] = module
    Imports._found.add(module.__name__)
    loader(module.__name__, str(file)).exec_module(module)
    show = vars(module).get("show")
    if not isinstance(show, Show):
        found = (
            "defines no `show`" if show is None else f"has a {type(show).__name__} as its `show`"
        )
        raise SourceError(f"{shown(file)} {found}: it needs a line like show = mc.Show(scene)")
    return show
