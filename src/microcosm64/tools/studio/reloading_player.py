"""A player that follows its files as they are saved. An error leaves the last good version on."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from microcosm64.audio.music import Music
from microcosm64.errors import GLError, MicrocosmError, ShaderError
from microcosm64.formats import tweaks
from microcosm64.gl.program import BaseProgram
from microcosm64.paths import shown
from microcosm64.platform.alsa import open_sink
from microcosm64.platform.sink import Sink
from microcosm64.platform.window import Mouse, Window
from microcosm64.show.frame import FrameInfo
from microcosm64.show.player import Player
from microcosm64.show.show import Show
from microcosm64.show.warm_up import warm_up
from microcosm64.timing.clock import Clock
from microcosm64.timing.span import Span
from microcosm64.tools.messages import describe
from microcosm64.tools.sources.folders import production_files
from microcosm64.tools.sources.source import Source
from microcosm64.tools.studio.edited_source import EditedSource
from microcosm64.tools.studio.fingerprint import Fingerprint
from microcosm64.tools.studio.mute_solo import MuteSolo
from microcosm64.tools.studio.reloadable_show import ReloadableShow
from microcosm64.tools.studio.watcher import Watcher

log = logging.getLogger(__name__)

_RESCAN_S = 0.5
"""While a reload is failing, a file that was missing is looked for this often."""


class Prepared(NamedTuple):
    """A source that is loaded and warm, but not yet on."""

    edited: EditedSource
    loaded: ReloadableShow
    declared: dict[tuple[Path, str], tweaks.Tweak]


class ReloadingPlayer(Player):
    _loaded: ReloadableShow
    _own_sink: Sink | None = None

    def __init__(self, edited: EditedSource, window: Window, **options: Any) -> None:
        self.edited, self.mute_solo = edited, MuteSolo()
        self.errors: dict[object, str] = {}
        """What is wrong at present, by the step or the program that it is wrong with."""
        self.looped: Span | None = None
        self.has_input = True
        """Whether the mouse and the keys reach the show."""
        self._music_fingerprint = Fingerprint(edited.first.music)
        self._watcher = Watcher()
        self._pending_saves: set[Path] = set()
        """The files that were saved since the last reload that worked."""
        self._known_files: Collection[Path] = ()
        self._scanned_at, self._is_patched, self._mouse = 0.0, False, Mouse()
        self._off_air: list[ReloadableShow] = []
        self._has_switched = False
        tweaks.are_live = True
        try:
            super().__init__(edited.first, window, **options)
        except BaseException:
            tweaks.are_live = False
            if self._own_sink:
                self._own_sink.close()
            raise

    @property
    def time(self) -> float:
        """That of the last frame."""
        return self._last.time if self._last else 0.0

    def update(self) -> None:
        """Call this once a frame."""
        dependencies, programs = self.edited.dependencies, self._programs()
        watched = frozenset(dependencies.files).union(*(each.files for each in programs))
        saved = self._watcher.saved_among(watched)
        changed = dependencies.changed_among(saved)
        # Those that are still there are declared again, as each of these is read again.
        tweaks.forget([*changed, *(file for each in programs for file in each.files & saved)])
        if self.edited.source and (changed or self._has_new_file()):
            self._reload(changed)
        rebuilt = [each for each in programs if each._handle and each.files & saved]
        for name in dict.fromkeys(filter(None, map(self._rebuild, rebuilt))):
            log.info("reloaded %s", name)
        for key in [k for k in self.errors if isinstance(k, BaseProgram) and not k._handle]:
            del self.errors[key]

    def recheck(self) -> None:
        """Have the next `update` look at every file, after one that was cut short."""
        self._watcher.report_all()

    def draw(self) -> None:
        try:
            if self.looped and not self.looped.start - 1e-6 <= self.clock.time < self.looped.end:
                self.clock.seek(self.looped.start)
            for program in self._programs():
                for tweak in program._source.tweaks:
                    name = tweak.uniform or tweak.name
                    if program._lasting.get(name) != (value := tweak.value):
                        program[name] = value
            super().draw()
            self.errors.pop("draw", None)
        except Exception as error:
            if isinstance(error, GLError) and self._is_patched:
                self._reload(None)
            else:
                self._report("draw", error)
            self.window.output.clear()

    def prepare(self, source: Source) -> Prepared:
        """It is then to be opened or discarded. The show that is on is left as it was."""
        on_air = dict(tweaks.declared)
        try:
            edited = EditedSource(source)
            loaded = ReloadableShow(edited.first, self._scale, edited.dependencies, None)
            self._off_air.append(loaded)
            try:
                warm_up(loaded, self.window.output, self._scale is None)
            except BaseException:
                self.discard(loaded)
                raise
            return Prepared(edited, loaded, dict(tweaks.declared))
        finally:
            _declare_only(on_air)

    def open(self, source: Source | Prepared) -> ReloadableShow | None:
        """Carry on with another source at the same time, but with its frames counted from 0.

        If it loads, this gives the one that was on, which is then to be discarded.
        """
        with self.guarded("reload"):
            edited, loaded, declared = (
                self.prepare(source) if isinstance(source, Source) else source
            )
            outgoing = self._loaded
            self._switch_to(edited.first, lambda: loaded)
            self._off_air[self._off_air.index(loaded)] = outgoing
            _declare_only(declared)
            self.edited, self._pending_saves, self.looped = edited, set(), None
            self._has_switched = True
            return outgoing
        self._known_files = self._production_files()
        return None

    def discard(self, loaded: ReloadableShow) -> None:
        self._off_air.remove(loaded)
        loaded.close()

    def remix(self) -> None:
        """Call this after a change to `mute_solo`."""
        self._switch_music(self.show.music, self.show.duration)

    @contextmanager
    def guarded(self, step: str) -> Iterator[None]:
        """An error inside the block goes to the screen, until that step next succeeds."""
        try:
            yield
            self.errors.pop(step, None)
        except (Exception, SystemExit) as error:
            self._report(step, error)

    def close(self) -> None:
        tweaks.are_live = False
        self._watcher.close()
        super().close()
        if self._own_sink:
            self._own_sink.close()

    def _programs(self) -> list[BaseProgram]:
        off_air = {each for loaded in self._off_air for each in loaded.resources()}
        resources = self.window.context.resources
        return [each for each in resources if isinstance(each, BaseProgram) and each not in off_air]

    def _report(self, key: object, error: BaseException) -> None:
        message = describe(error)
        if message not in self.errors.values():  # programs that share an include all say the same
            log.error("%s", message)
        self.errors[key] = message

    def _rebuild(self, program: BaseProgram) -> str:
        """Gives its name, if it has changed or been mended."""
        try:
            has_changed = program.reload()
        except ShaderError as error:
            self._report(program, error)
            return ""
        return shown(program._source.main_file) if self.errors.pop(program, has_changed) else ""

    def _production_files(self) -> Collection[Path]:
        with suppress(MicrocosmError, OSError):
            if (source := self.edited.source) and source._is_python:
                return production_files(source.path.parent)
        return ()

    def _has_new_file(self) -> bool:
        if not self._pending_saves or perf_counter() - self._scanned_at < _RESCAN_S:
            return False
        before = self._known_files
        self._known_files, self._scanned_at = self._production_files(), perf_counter()
        return bool({*self._known_files} - {*before})

    def _reload(self, changed: Collection[Path] | None) -> None:
        """With None, all of the production is run again."""
        self._pending_saves |= {*(changed or ())}
        self._known_files, self._is_patched = self._production_files(), False
        dependencies = self.edited.dependencies
        with self.guarded("reload"):
            try:
                show = self.edited.rerun(None if changed is None else self._pending_saves)
                has_changed = self._replace_with(show)
                self._is_patched = changed is not None
            except ShaderError as error:
                for file in error.files:  # no program is left to watch them
                    dependencies.add(file, "")
                raise
            except GLError:  # a module that was kept may hold what an old scene made
                has_changed = self._replace_with(self.edited.rerun(None))
            if has_changed or "reload" in self.errors:
                log.info("reloaded %s", ", ".join(map(shown, sorted(self._pending_saves))))
            self._pending_saves.clear()

    def _replace_with(self, show: Show) -> bool:
        """A new version of the present show. Says whether anything had changed."""

        def load() -> ReloadableShow:
            loaded = ReloadableShow(show, self._scale, self.edited.dependencies, old)
            try:
                loaded.draw_new_scenes(self.window.output, self._last or FrameInfo(time=0))
            except BaseException:
                loaded.close()
                raise
            return loaded

        old = self._loaded
        is_new_music = self._switch_to(show, load)
        old.close()
        if self.looped and show.score and self.looped.name in show.score.sections:
            self.looped = show.score.span(self.looped.name)
        return is_new_music or bool(self._loaded.new_parts)

    def _switch_to(self, show: Show, load: Callable[[], ReloadableShow]) -> bool:
        """Says whether its music is another."""
        old, music = self.show, self._music_fingerprint
        if show.music is not old.music:
            music = Fingerprint(show.music)
            show.music = old.music if music.matches(self._music_fingerprint) else show.music
        is_new_music = (show.music, show.duration) != (old.music, old.duration)
        if is_new_music:  # first, so that it need not wait for a scene
            self._switch_music(show.music, show.duration)
        try:
            self._loaded, self._music_fingerprint = load(), music
        except BaseException:
            if is_new_music:
                self._switch_music(old.music, old.duration)
            raise
        return is_new_music

    def _count_frame(self, time: float, last: FrameInfo | None, has_jumped: bool) -> None:
        super()._count_frame(time, last, has_jumped)
        if self._has_switched:  # or feedback would first have to go through every frame so far
            self._index, self._has_switched = 0, False

    def _switch_music(self, music: Music | None, duration: float | None) -> None:
        super()._switch_music(self.mute_solo.mixed(music), duration)

    def _clock_for(self, music: Music | None, duration: float | None, loop: bool) -> Clock:
        if music and not self._mute and not self._sink:  # one device serves every version
            self._sink = self._own_sink = open_sink()
        return super()._clock_for(music, duration, loop)

    def _new_loaded(self, show: Show) -> ReloadableShow:
        return ReloadableShow(show, self._scale, self.edited.dependencies, None)

    def _next_info(self) -> FrameInfo:
        info = super()._next_info()
        if self.has_input:
            self._mouse = info.mouse._replace(down=False, pressed=False)
            return replace(info, keys=info.keys.union(self.window.key_presses))  # a quick tap too
        drag = self._mouse.drag_start, self._mouse.drag_end
        self.window.mouse = info.mouse._replace(drag_start=drag[0], drag_end=drag[1])
        return replace(info, mouse=self._mouse, keys=frozenset())


def _declare_only(declared: dict[tuple[Path, str], tweaks.Tweak]) -> None:
    tweaks.declared.clear()
    tweaks.declared.update(declared)
