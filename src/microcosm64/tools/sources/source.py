"""Whatever the user names on a command line, as something that loads into a show."""

from __future__ import annotations

import copy
import logging
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

from microcosm64 import checks
from microcosm64.audio.files import read_music
from microcosm64.compilers.glsl.stage_text import LIBRARY
from microcosm64.errors import ArgumentError, SourceError
from microcosm64.files import reads
from microcosm64.files.reads import file_called
from microcosm64.formats import models
from microcosm64.formats.dialects.detection import DIALECTS, dialect_of
from microcosm64.formats.performance import CONTROLS, Performance, read_performance
from microcosm64.formats.rocket import ROWS_PER_SECOND
from microcosm64.formats.shadertoy.media import kind_of
from microcosm64.formats.tweaks import Overrides, override
from microcosm64.formats.video import Clip, clip_in
from microcosm64.paths import StrPath, shown, why_missing
from microcosm64.show.shader.bloom import Bloom
from microcosm64.show.show import SceneLike, Show
from microcosm64.tools.overrides import overrides_for
from microcosm64.tools.sources import entry, folders
from microcosm64.tools.sources.entry import Shader, run_generated
from microcosm64.tools.sources.production import Loader, run_file
from microcosm64.tools.sources.replay import replay_in

log = logging.getLogger(__name__)

BUNDLED_SHADERS = "raymarch", "fractal", "plasma", "tunnel"
"""In the order of their keys, 1 to 4."""
DEFAULT_SOURCE = "hello-world"

_DEMOS = Path(__file__).parents[2] / "demos"
_overrides_of: WeakKeyDictionary[Show, tuple[Overrides, frozenset[str]]] = WeakKeyDictionary()


def bundled(name: str) -> Path:
    return _DEMOS / "hello_world" if name == DEFAULT_SOURCE else _DEMOS / "shaders" / f"{name}.frag"


class Source:
    """An entry module, the files that it reads, and options. It can be pickled.

    `where` is a shader file, a Shadertoy JSON, a model, a `.py` file that defines `show`, a folder,
    or a bundled name. `music` is an audio or MIDI file, to play in place of any that the show has.
    The other options are for shaders: `channels` are up to four media files, `tracks` and
    `rows_per_second` are for a `Tracks`, and the rest are as for a `Shadertoy`.
    `tweaks` sets any of its tweaks by name, as `--set` does. `performance` is a folder from
    `play`'s `record`, whose controls and sound are then played again.
    """

    def __init__(
        self,
        where: StrPath = DEFAULT_SOURCE,
        *,
        channels: Sequence[StrPath | None] = (),
        hdr: bool = False,
        bloom: Bloom | None = None,
        music: StrPath | None = None,
        media: StrPath | None = None,
        tracks: StrPath | None = None,
        rows_per_second: float | None = None,
        tweaks: Mapping[str, float | Sequence[float]] | None = None,
        dialect: str | None = None,
        performance: StrPath | None = None,
    ) -> None:
        checks.choice("dialect", dialect, (*DIALECTS, None))
        if not os.fspath(where):
            raise SourceError("the source's name is empty")
        if isinstance(channels, str | os.PathLike) or not isinstance(bloom, Bloom | None):
            raise ArgumentError("channels must be a list of files, and bloom a Bloom")
        checks.whole("the number of channels", len(channels), 0, 4)
        if rows_per_second is not None:
            checks.number("rows_per_second", rows_per_second, *ROWS_PER_SECOND)
        self._music, media, tracks, *files = (
            None if path is None else _absolute(path) for path in (music, media, tracks, *channels)
        )
        self._options = entry.Options(files, hdr, bloom or Bloom(), media, tracks, rows_per_second)
        self._neighbours: Sequence[Shader] = ()
        self._is_set, self._dialect = False, dialect
        self.path = _absolute(where)
        """The file that is run or drawn, or a set's folder."""
        if not self.path.exists() and str(where).casefold() in BUNDLED_SHADERS:
            self.path = bundled(str(where).casefold())
            self._neighbours = [Shader.of(bundled(name)) for name in BUNDLED_SHADERS]
        self.name = Shader.of(self.path).name if self.path.is_file() else self.path.name
        if not self.path.exists() and str(where).casefold() == DEFAULT_SOURCE:
            self.path = bundled(DEFAULT_SOURCE)
        if self.path.is_dir():
            self._look_inside()
        else:
            self._check_file()
        self._shader = Shader.of(self.path, dialect)
        has_shader_options = any((hdr, bloom, media, tracks, rows_per_second, dialect, *files))
        if has_shader_options and (self._is_python or self._is_model):
            way = "Python: give them to its scene, its show or its Tracks"
            raise SourceError(
                "dialect, channels, media, tracks, rows_per_second, hdr and bloom are for shaders, "
                f"and {shown(self.path)} is {way if self._is_python else 'a model'}"
            )
        self._performance: Performance | None = None
        self._has_recorded_sound = True
        if performance is not None:
            if tracks or rows_per_second:
                raise ArgumentError("a performance has the tracks that were played: give no others")
            self._replay(read_performance(_absolute(performance)))
        self._overrides: Overrides = {}
        if tweaks is not None and tweaks != {}:
            self._overrides = overrides_for(tweaks, self._files_with_code(), shown(self.path))

    @property
    def code(self) -> str:
        """The entry module's text. A shader's is a few generated lines."""
        if self._is_python:
            return self.path.read_text(encoding="utf-8-sig", errors="replace")
        if self._is_model:
            return entry.model_entry(self.path)
        return entry.shader_entry(self._shaders, self._is_set, self._options, self._performance)

    def files(self) -> list[Path]:
        """Every file that it needs: a production's folder, a shader's media, and all includes."""
        if self._is_python:
            own = folders.production_files(self.path.parent)
            own += folders.included_by(own)
        else:
            own = [
                *(shader.file for shader in self._shaders),
                *filter(None, self._options.channels),
            ]
            with reads.listening(own.append):
                run_generated(self.code)
            own = [file for file in own if file.is_file() and not reads.is_a_librarys(file)]
            if self._is_model:  # whose meshes run kernels
                own = [file for file in own if file.parent != reads.cache_folder() / "kernels"]
            stage_texts = (
                stage_text for shader in self._shaders for stage_text in shader.stage_texts()
            )
            glsl = (
                file for stage_text in stage_texts for file in stage_text.files if file.is_file()
            )
            own += (file for file in glsl if not file.is_relative_to(reads.ENGINE / "formats"))
            own = [file for file in own if not file.is_relative_to(LIBRARY)]
        if self._performance:
            own += filter(Path.is_file, self._performance.folder.rglob("*"))
        return sorted({*own, *filter(None, [self._music])})

    def load(self) -> Show:
        """Run the entry module. A production is code, and runs with your rights."""
        return self._run(afresh=True)

    def playlist(self) -> list[Source]:
        """What the number keys switch between: a set's members, or the bundled shaders."""
        members = () if self._performance else self._neighbours
        return [self._member(shader) for shader in members] or [self]

    def __repr__(self) -> str:
        return f"Source({str(self.path)!r})"

    @property
    def _is_python(self) -> bool:
        return self.path.suffix.lower() == ".py" and not self.path.is_dir()

    @property
    def _is_model(self) -> bool:
        return self.path.suffix.lower() in models.SUFFIXES and not self.path.is_dir()

    @property
    def _clip(self) -> Clip | None:
        """The video that it is an effect on: the first picture of an ISF filter or transition."""
        file = next(iter(self._options.channels), None)
        if not file or not file.is_file() or kind_of(file.name) != "video" or self._is_set:
            return None
        return clip_in(file) if (self._dialect or dialect_of(self.path)) == "isf" else None

    @property
    def _shaders(self) -> Sequence[Shader]:
        if self._is_model:
            return []
        return self._neighbours if self._is_set else [self._shader]

    def _replay(self, performance: Performance) -> None:
        """Its shaders become those that were played."""
        self._performance, by_name = performance, {each.name: each for each in self._neighbours}
        names = dict.fromkeys(name for *_, name in performance.members)
        if missing := [name for name in names if name not in by_name]:
            problem = f"{shown(performance.folder)} played {missing[0]!r}"
            raise SourceError(f"{problem}, which is no member of {shown(self.path)}")
        if names:
            self._neighbours = [by_name[name] for name in names]
            self._shader, self._is_set = self._neighbours[0], len(performance.members) > 1

    def _files_with_code(self) -> list[Path]:
        try:
            return self.files()
        except SourceError:
            if not self._is_python:
                raise
            return [*filter(Path.is_file, self.path.parent.iterdir())]  # it lies among much else

    def _run(self, afresh: bool, loader: type[Loader] = Loader) -> Show:
        performance = self._performance
        controls = self._overrides, performance.tracks if performance else frozenset()
        override(*controls)
        show = (
            run_file(self.path, afresh=afresh, loader=loader)
            if self._is_python
            else run_generated(self.code)
        )
        _overrides_of[show] = controls
        if performance:
            replay_in(show, performance, self._has_recorded_sound)
        elif clip := self._clip:
            show.music = read_music(clip.file) if clip.has_sound else None
        if self._options.rows_per_second and not show.tracks:
            log.warning("%s reads no tracks, so rows_per_second does nothing", shown(self.path))
        if self._music:
            show.music = read_music(self._music)
            show.duration = show.duration or show.music.duration
        return show

    def _member(self, shader: Shader) -> Source:
        member = copy.copy(self)
        member.path, member.name, member._shader = shader.file, shader.name, shader
        member._is_set = False
        return member

    def _look_inside(self) -> None:
        folder = self.path
        if inner := file_called("main.py", folder) or file_called("image.frag", folder):
            self.path = inner
        else:
            self._neighbours = [Shader.of(f, self._dialect) for f in folders.shaders_in(folder)]
            self._is_set = True
            if not self._neighbours and (folder / f"{CONTROLS}.rocket").is_file():
                way = f"name the piece that was played, with --performance {shown(folder)}"
                raise SourceError(f"{shown(folder)} is a recorded performance: {way}")
            if not self._neighbours:
                raise SourceError(f"{shown(folder)} holds no main.py and no mainImage shader")

    def _check_file(self) -> None:
        suffix, name = self.path.suffix.lower(), shown(self.path)
        if not self.path.is_file():
            names = DEFAULT_SOURCE, *BUNDLED_SHADERS
            others = "" if suffix else f" (the bundled ones are {', '.join(names)})"
            reason = why_missing(self.path, () if suffix else names)
            raise SourceError(f"cannot open {name}: {reason}{others}")
        if suffix == ".json":
            from microcosm64.formats.shadertoy.site_json import names_in

            if len(listed := names_in(self.path)) > 1:
                self._neighbours = [Shader(self.path, each, n) for n, each in enumerate(listed)]
                self._is_set = True
        elif suffix not in (".py", ".txt", *folders.SHADER_SUFFIXES, *models.SUFFIXES):
            known = ", ".join([*folders.SHADER_SUFFIXES, *models.SUFFIXES])
            raise SourceError(f"{name} has an unknown extension: a source is .py, .json or {known}")


def _absolute(path: StrPath) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))


Playable = StrPath | Source | Show | SceneLike
"""What the commands take."""


def resolve(source: Playable) -> Source | Show:
    """A name or a path as its source, and a scene as a show of that scene alone."""
    if isinstance(source, str | os.PathLike):
        return Source(source)
    if isinstance(source, Source):
        return source
    use_tweaks_of(show := source if isinstance(source, Show) else Show(source))
    return show


def use_tweaks_of(show: Show) -> None:
    """Those that its source set. They are read as it draws, and another may have loaded since."""
    override(*_overrides_of.get(show, ({}, frozenset())))


def load(source: Playable) -> Show:
    resolved = resolve(source)
    return resolved.load() if isinstance(resolved, Source) else resolved
