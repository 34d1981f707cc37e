"""Entry modules: writing a shader's, and running any."""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from microcosm64.errors import SourceError
from microcosm64.paths import shown
from microcosm64.show.shader.bloom import Bloom
from microcosm64.show.show import Show

SET_MEMBER_S = 10
PACKAGE = "_microcosm_production"
"""A production's folder is this package, so that its relative imports work."""


def shader_entry(
    shaders: Sequence[Path], is_set: bool, channels: Sequence[Path | None], hdr: bool, bloom: Bloom
) -> str:
    """The few lines of Python that make a show of shaders. Every name in it is a `repr`."""
    lines = ["import microcosm64 as mc"]
    options = ", hdr=True" if hdr else ""
    if bloom != Bloom():
        fields = float(bloom.strength), float(bloom.threshold), int(bloom.rounds)
        options += f", bloom=mc.Bloom{fields!r}"
    if any(channels):
        lines += "from microcosm64.tools import read_image", "channels = [None] * 4"
        for number, file in enumerate(channels):
            if file:
                image = f"mc.baked(lambda: read_image({str(file)!r}))()"
                lines.append(
                    f"channels[{number}] = mc.Texture(*{image}, filter='mipmap', wrap='repeat')"
                )
        options += ", channels=channels"
    scenes = [f"mc.ShaderScene({str(shader)!r}{options})" for shader in shaders]
    if not is_set:
        return "\n".join([*lines, f"show = mc.Show({scenes[0]})", ""])
    lines.append("show = mc.Show({")
    for index, (shader, scene) in enumerate(zip(shaders, scenes, strict=True)):
        span = index * SET_MEMBER_S, (index + 1) * SET_MEMBER_S, short_name(shader)
        lines.append(f"    mc.Span{span!r}: {scene},")
    return "\n".join([*lines, "})", ""])


def short_name(file: Path) -> str:
    """Its name without .frag, .glsl or both."""
    return file.stem[:-5] if file.stem.lower().endswith(".frag") else file.stem


def run_generated(code: str) -> Show:
    module = ModuleType("_microcosm_shader")
    exec(compile(code, "<shader entry>", "exec"), vars(module))
    show: Show = module.show
    return show


class _Imports:
    """The production whose folder is on `sys.path`. It stays there, for imports made late."""

    folder: Path | None = None
    modules_before: frozenset[str] = frozenset()

    @classmethod
    def switch_to(cls, folder: Path) -> None:
        """Forget the last production's modules, so that two may each have a `helpers.py`."""
        if cls.folder:
            for name in sys.modules.keys() - cls.modules_before:
                top = cls.folder / name.partition(".")[0]
                file = Path(getattr(sys.modules[name], "__file__", None) or top)
                is_ours = file == top.with_suffix(".py") or (
                    top.is_dir() and file.is_relative_to(top)
                )
                if top.name == PACKAGE or (is_ours and top.name != "microcosm64"):
                    del sys.modules[name]
            if str(cls.folder) in sys.path:
                sys.path.remove(str(cls.folder))
        cls.folder, cls.modules_before = folder, frozenset(sys.modules)
        sys.path.insert(0, str(folder))
        importlib.invalidate_caches()


def run_file(file: Path) -> Show:
    """Run a production's entry module afresh, and give its `show`."""
    code = SourceFileLoader(PACKAGE, str(file)).source_to_code(file.read_bytes(), str(file))
    _Imports.switch_to(file.parent)
    package, module = ModuleType(PACKAGE), ModuleType(f"{PACKAGE}.{file.stem}")
    package.__path__ = [str(file.parent)]
    module.__file__, module.__package__ = str(file), PACKAGE
    sys.modules.update({PACKAGE: package, module.__name__: module})
    exec(code, vars(module))
    show = vars(module).get("show")
    if not isinstance(show, Show):
        found = (
            "defines no `show`" if show is None else f"has a {type(show).__name__} as its `show`"
        )
        raise SourceError(f"{shown(file)} {found}: it needs a line like show = mc.Show(scene)")
    return show
