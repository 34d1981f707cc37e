"""Whatever the user names on a command line, as something that loads into a show."""

from __future__ import annotations

import copy
import os
from collections.abc import Sequence
from pathlib import Path

from microcosm64 import checks
from microcosm64.errors import ArgumentError, SourceError
from microcosm64.paths import StrPath, shown, why_missing
from microcosm64.show.shader.bloom import Bloom
from microcosm64.show.show import SceneLike, Show
from microcosm64.tools.sound.files import read_music
from microcosm64.tools.sources import entry, folders

BUNDLED_SHADERS = "raymarch", "fractal", "plasma", "tunnel"
"""In the order of their keys, 1 to 4."""
DEFAULT_SOURCE = "hello-world"

_DEMOS = Path(__file__).parents[2] / "demos"


def bundled(name: str) -> Path:
    return _DEMOS / "hello_world" if name == DEFAULT_SOURCE else _DEMOS / "shaders" / f"{name}.frag"


class Source:
    """An entry module, the files that it reads, and options. It can be pickled.

    `where` is a shader file, a `.py` file that defines `show`, a folder, or a bundled name.
    `music` is an audio or MIDI file, to play in place of any that the show has. The other options
    are for shaders: `channels` are up to four image files, and the rest as `ShaderScene`.
    """

    def __init__(
        self,
        where: StrPath = DEFAULT_SOURCE,
        *,
        channels: Sequence[StrPath | None] = (),
        hdr: bool = False,
        bloom: Bloom | None = None,
        music: StrPath | None = None,
    ) -> None:
        if not os.fspath(where):
            raise SourceError("the source's name is empty")
        if isinstance(channels, str | os.PathLike) or not isinstance(bloom, Bloom | None):
            raise ArgumentError("channels must be a list of files, and bloom a Bloom")
        checks.whole("the number of channels", len(channels), 0, 4)
        self._channels = tuple(None if file is None else _absolute(file) for file in channels)
        self._hdr, self._bloom = hdr, bloom or Bloom()
        self._music = None if music is None else _absolute(music)
        self._neighbours: Sequence[Path] = ()
        self.path = _absolute(where)
        """The file that is run or drawn, or a set's folder."""
        if not self.path.exists() and str(where).casefold() in BUNDLED_SHADERS:
            self.path = bundled(str(where).casefold())
            self._neighbours = [bundled(name) for name in BUNDLED_SHADERS]
        self.name = entry.short_name(self.path) if self.path.is_file() else self.path.name
        if not self.path.exists() and str(where).casefold() == DEFAULT_SOURCE:
            self.path = bundled(DEFAULT_SOURCE)
        if self.path.is_dir():
            self._look_inside()
        else:
            self._check_file()
        if self._is_python and (hdr or bloom or any(self._channels)):
            raise SourceError(
                f"channels, hdr and bloom are for shaders, and {shown(self.path)} is Python: "
                "give them to its ShaderScene"
            )

    @property
    def code(self) -> str:
        """The entry module's text. A shader's is a few generated lines."""
        if self._is_python:
            return self.path.read_text(encoding="utf-8-sig", errors="replace")
        return entry.shader_entry(
            self._shaders, self.path.is_dir(), self._channels, self._hdr, self._bloom
        )

    def files(self) -> list[Path]:
        """Every file that it needs: a production's folder, and all that its GLSL includes."""
        if self._is_python:
            own = folders.production_files(self.path.parent)
        else:
            own = [*self._shaders, *filter(None, self._channels)]
        return sorted({*own, *folders.included_by(own), *filter(None, [self._music])})

    def load(self) -> Show:
        """Run the entry module. A production is code, and runs with your rights."""
        show = entry.run_file(self.path) if self._is_python else entry.run_generated(self.code)
        if self._music:
            show.music = read_music(self._music)
            show.duration = show.duration or show.music.duration
        return show

    def playlist(self) -> list[Source]:
        """What the number keys switch between: a set's members, or the bundled shaders."""
        return [self._member(shader) for shader in self._neighbours] or [self]

    def __repr__(self) -> str:
        return f"Source({str(self.path)!r})"

    @property
    def _is_python(self) -> bool:
        return self.path.suffix.lower() == ".py" and not self.path.is_dir()

    @property
    def _shaders(self) -> Sequence[Path]:
        return self._neighbours if self.path.is_dir() else [self.path]

    def _member(self, shader: Path) -> Source:
        member = copy.copy(self)
        member.path, member.name = shader, entry.short_name(shader)
        return member

    def _look_inside(self) -> None:
        folder = self.path
        if main := folders.file_called("main.py", folder):
            self.path = main
        elif image := folders.file_called("image.frag", folder):
            if any(file.name.lower().startswith("buffer_") for file in folder.iterdir()):
                raise SourceError(f"{shown(folder)} has buffer passes: only one pass is supported")
            self.path = image
        else:
            self._neighbours = folders.shaders_in(folder)
            if not self._neighbours:
                raise SourceError(f"{shown(folder)} holds no main.py and no mainImage shader")

    def _check_file(self) -> None:
        suffix, name = self.path.suffix.lower(), shown(self.path)
        if not self.path.is_file():
            names = ", ".join((DEFAULT_SOURCE, *BUNDLED_SHADERS))
            others = "" if suffix else f" (the bundled ones are {names})"
            raise SourceError(f"cannot open {name}: {why_missing(self.path)}{others}")
        if suffix == ".json":
            raise SourceError(f"{name}: JSON is not supported: paste its Image pass into a .frag")
        if suffix not in (".py", ".txt", *folders.SHADER_SUFFIXES):
            known = ", ".join(folders.SHADER_SUFFIXES)
            raise SourceError(f"{name} has an unknown extension: a source is .py or {known}")


def _absolute(path: StrPath) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))


Playable = StrPath | Source | Show | SceneLike
"""What the commands take."""


def resolve(source: Playable) -> Source | Show:
    """A name or a path as its source, and a scene as a show of that scene alone."""
    if isinstance(source, str | os.PathLike):
        return Source(source)
    return source if isinstance(source, Source | Show) else Show(source)


def load(source: Playable) -> Show:
    resolved = resolve(source)
    return resolved.load() if isinstance(resolved, Source) else resolved
