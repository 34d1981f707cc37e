"""`play`: a show in a window, with the transport, hot reload, the overlay and Rocket."""

from __future__ import annotations

import logging
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from microcosm64 import checks
from microcosm64.errors import ArgumentError, OutputError
from microcosm64.files.staging import staged, writing
from microcosm64.formats import tweaks
from microcosm64.gl.context import Closing
from microcosm64.paths import StrPath
from microcosm64.tools.option_values import Time, parse_time
from microcosm64.tools.sources.source import DEFAULT_SOURCE, Playable, Source, resolve
from microcosm64.tools.studio import transport
from microcosm64.tools.studio.watchdog import Quit, Stopped, Watchdog

if TYPE_CHECKING:
    from microcosm64.platform.glfw_window import GlfwWindow
    from microcosm64.show.show import Show
    from microcosm64.tools.live.performer import Performer
    from microcosm64.tools.studio.edited_source import EditedSource
    from microcosm64.tools.studio.overlay.overlay import Overlay
    from microcosm64.tools.studio.reloading_player import ReloadingPlayer
    from microcosm64.tools.studio.rocket_link import RocketLink

log = logging.getLogger(__name__)

DEFAULT_WINDOW_SIZE = 1280, 720
DEFAULT_FADE_S = 0.5


def play(
    source: Playable = DEFAULT_SOURCE,
    *,
    start: Time = 0.0,
    size: tuple[int, int] = DEFAULT_WINDOW_SIZE,
    scale: float | None = None,
    fullscreen: bool = False,
    loop: bool = False,
    mute: bool = False,
    rocket: bool | str = False,
    input: bool | str = False,
    midi: bool | str = False,
    osc: int | str | None = None,
    record: StrPath | None = None,
    fade: float = DEFAULT_FADE_S,
) -> None:
    """Play until Esc, and follow every file as it is saved. Tab shows the overlay.

    At the show's end the last frame is held, unless it is to `loop`. `rocket` is the editor's
    "HOST:PORT", or True for this machine's. A show that is given as such reloads only its GLSL.

    `input` is a sound input to listen to: part of its name, "loopback" for what the machine plays,
    or True for the default. `midi` is part of a port's name, or True for all. `osc` is a port, or
    "HOST:PORT". `record` is a new folder for the performance. A set's members cross-fade for
    `fade` seconds.
    """
    from microcosm64.platform.glfw_window import GlfwWindow
    from microcosm64.tools.live.performer import Performer
    from microcosm64.tools.studio.reloading_player import ReloadingPlayer
    from microcosm64.tools.studio.rocket_link import DEFAULT_ADDRESS, RocketLink

    checks.number("scale", 100 if scale is None else scale, 25, 200)
    checks.number("fade", fade, 0, 60)
    if record is not None and (loop or rocket):
        raise ArgumentError(
            "a recording runs straight through, so it goes with neither loop nor rocket"
        )
    link = RocketLink(DEFAULT_ADDRESS if rocket is True else rocket) if rocket else None
    resolved = resolve(source)
    members, index = [], 0
    if isinstance(resolved, Source):
        members = resolved.playlist()
        index, start = _opening(resolved, members, start)
    opening = members[index] if members else resolved
    with suppress(Quit), Watchdog() as watchdog, ExitStack() as stack:
        sound_input, midi_input = ("" if each is True else each or None for each in (input, midi))
        folder = None if record is None else Path(record).expanduser()
        address = None if osc is None else str(osc)
        performer = Performer(sound_input, midi_input, address, folder, fade, mute)
        stack.enter_context(performer)
        edited = _load_for_editing(opening, watchdog)
        performer.attach(edited.first, 0)
        if link and not edited.first.tracks and edited.source and edited.source._is_python:
            raise ArgumentError('for Rocket, give the show tracks=mc.Tracks("sync")')
        start = parse_time("start", start, edited.first)
        window = stack.enter_context(GlfwWindow(size, edited.name, fullscreen=fullscreen))
        watchdog.is_closing = window.is_closing
        while True:
            try:
                player = ReloadingPlayer(
                    edited, window, start=start, scale=scale, loop=loop, mute=mute
                )
                break
            except Stopped:
                edited = _load_for_editing(opening, watchdog)
        stack.enter_context(player)
        session = stack.enter_context(
            Session(player, window, members, index, link, performer, fade)
        )
        while window.poll():
            try:
                session.run_frame()
                window.swap()
            except Stopped:
                player.recheck()


def _load_for_editing(source: Source | Show, watchdog: Watchdog) -> EditedSource:
    """If a save stops its code, the saved version is run."""
    from microcosm64.tools.studio.dependencies import Dependencies
    from microcosm64.tools.studio.edited_source import EditedSource

    while True:
        dependencies = Dependencies()
        watchdog.is_outdated = dependencies.has_unreported_save
        with suppress(Stopped):
            return EditedSource(source, dependencies)


def _opening(source: Source, members: Sequence[Source], start: Time) -> tuple[int, Time]:
    """Which member to open on, and at what time. A set's `start` is a moment of its film."""
    if source._performance:
        return 0, start
    if not source._is_set:
        return [member.path for member in members].index(source.path), start
    if start in (0, "0"):
        return 0, 0.0  # which needs none of the others to load
    film = source.load()
    time = parse_time("start", start, film)
    span = film.span_at(time)
    assert span, "a set's spans leave no gaps"
    return list(film.scenes).index(span), time - span.start


class Session(Closing):
    """What happens in each frame of `play`."""

    def __init__(
        self,
        player: ReloadingPlayer,
        window: GlfwWindow,
        members: Sequence[Source] = (),
        index: int = 0,
        link: RocketLink | None = None,
        performer: Performer | None = None,
        fade_s: float = 0.0,
    ) -> None:
        from microcosm64.tools.live.performer import Performer
        from microcosm64.tools.studio.switcher import Switcher

        self._player, self._window, self._link = player, window, link
        self._performer = performer or Performer()
        self._set = Switcher(player, members, index, fade_s)
        self._overlay: Overlay | None = None
        self._is_shown = False
        if len(members) > 1:
            keys = (f"{key} {member.name}" for key, member in enumerate(members[:9], 1))
            more = ", Page Up and Page Down for the rest" if len(members) > 9 else ""
            log.info("keys: %s%s", ", ".join(keys), more)

    def run_frame(self) -> None:
        player, window = self._player, self._window
        performer = self._performer
        self._set.build_ahead()
        with player.guarded("live"):
            asked = performer.update(
                player.show, player.clock.time, self._set.names, self._set.index
            )
            if asked:
                self._switch_to(*asked)
        with player.guarded("transport"):
            for key in window.key_presses:
                self._press(key)
            if self._link and player.show.tracks and player._last:
                self._link.update(player.show.tracks, player.clock)
        player.update()
        performer.attach(player.show, player.clock.time)
        if self._overlay and self._is_shown:
            self._overlay.draw_show()
        else:
            player.has_input = True
            player.draw()
        self._set.draw_fade()
        if player._last:
            with player.guarded("record"):
                performer.record_frame(player.show, player._last, window.size)
        for tweak in [each for each in tweaks.declared.values() if each.form == "event"]:
            with player.guarded("event"):
                tweak.choose(None)
        if "f12" in window.key_presses:
            self._save_screenshot()
        if self._is_shown or player.errors:
            self._ensure_overlay().draw(self._is_shown, window.clicks, window.scroll, window.zoom)

    def close(self) -> None:
        for part in filter(None, (self._link, self._overlay, self._set)):
            part.close()

    def _ensure_overlay(self) -> Overlay:
        from microcosm64.tools.studio.overlay.overlay import Overlay

        self._overlay = self._overlay or Overlay(self._player, self._performer)
        return self._overlay

    def _press(self, key: str) -> None:
        player, performer, count = self._player, self._performer, len(self._set.names)
        if key == "tab":
            self._is_shown = not self._is_shown
            self._window.show_pointer(self._is_shown)
            performer.controls.learn(None)
        elif transport.show_reads_keyboard(player.show) and not self._is_shown:
            pass
        elif key == "t":
            performer.tap(perf_counter())
        elif key in transport.KEYS and performer.recording:
            log.info("time runs straight on while it is recorded")
        elif transport.press(key, player.clock):
            log.info("%s", transport.status(player.clock, player.show))
        elif (step := {"page_up": -1, "page_down": 1}.get(key)) and count > 1:
            self._switch_to((self._set.index + step) % count)
        elif key.isdigit() and 1 <= int(key) <= count and count > 1:
            self._switch_to(int(key) - 1)

    def _switch_to(self, index: int, asked_at: float | None = None) -> None:
        """A film has the switch when it was asked for, however long the member took to load."""
        time = self._player.clock.time if asked_at is None else asked_at
        if self._set.switch_to(index):
            self._window.set_title(self._set.names[index])
            if recording := self._performer.recording:
                recording.note_member(self._set.names[index], time)

    def _save_screenshot(self) -> None:
        from microcosm64.tools.film.writers import as_image

        names = (Path(f"screenshot-{number:03}.png") for number in count(1))
        path = next(name for name in names if not os.path.lexists(name))
        try:
            with staged(path) as temporary, writing(path):
                as_image(self._window.read(), self._window.size).save(temporary)
            log.info("wrote %s", path)
        except OutputError as error:
            log.error("%s", error)
