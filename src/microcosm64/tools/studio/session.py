"""`play`: a show in a window, with the transport, hot reload, the overlay and Rocket."""

from __future__ import annotations

import logging
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from microcosm64 import checks
from microcosm64.errors import ArgumentError, OutputError
from microcosm64.files.staging import staged, writing
from microcosm64.gl.context import Closing
from microcosm64.tools.option_values import Time, parse_time
from microcosm64.tools.sources.source import DEFAULT_SOURCE, Playable, Source, resolve
from microcosm64.tools.studio import transport
from microcosm64.tools.studio.watchdog import Quit, Stopped, Watchdog

if TYPE_CHECKING:
    from microcosm64.platform.glfw_window import GlfwWindow
    from microcosm64.show.show import Show
    from microcosm64.tools.studio.edited_source import EditedSource
    from microcosm64.tools.studio.overlay.overlay import Overlay
    from microcosm64.tools.studio.reloading_player import ReloadingPlayer
    from microcosm64.tools.studio.rocket_link import RocketLink

log = logging.getLogger(__name__)

DEFAULT_WINDOW_SIZE = 1280, 720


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
) -> None:
    """Play until Esc, and follow every file as it is saved. Tab shows the overlay.

    At the show's end the last frame is held, unless it is to `loop`. `rocket` is the editor's
    "HOST:PORT", or True for this machine's. A show that is given as such reloads only its GLSL.
    """
    from microcosm64.platform.glfw_window import GlfwWindow
    from microcosm64.tools.studio.reloading_player import ReloadingPlayer
    from microcosm64.tools.studio.rocket_link import DEFAULT_ADDRESS, RocketLink

    checks.number("scale", 100 if scale is None else scale, 25, 200)
    link = RocketLink(DEFAULT_ADDRESS if rocket is True else rocket) if rocket else None
    resolved = resolve(source)
    members, index = [], 0
    if isinstance(resolved, Source):
        members = resolved.playlist()
        index, start = _opening(resolved, members, start)
    opening = members[index] if members else resolved
    with suppress(Quit), Watchdog() as watchdog, ExitStack() as stack:
        edited = _load_for_editing(opening, watchdog)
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
        session = stack.enter_context(Session(player, window, members, index, link))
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
    ) -> None:
        self._player, self._window, self._link = player, window, link
        self._members, self._index = members, index
        self._overlay: Overlay | None = None
        self._is_shown = False
        if len(members) > 1:
            keys = (f"{key} {member.name}" for key, member in enumerate(members[:9], 1))
            more = ", Page Up and Page Down for the rest" if len(members) > 9 else ""
            log.info("keys: %s%s", ", ".join(keys), more)

    def run_frame(self) -> None:
        player, window = self._player, self._window
        with player.guarded("transport"):
            for key in window.key_presses:
                self._press(key)
            if self._link and player.show.tracks and player._last:
                self._link.update(player.show.tracks, player.clock)
        player.update()
        if self._overlay and self._is_shown:
            self._overlay.draw_show()
        else:
            player.has_input = True
            player.draw()
        if "f12" in window.key_presses:
            self._save_screenshot()
        if self._is_shown or player.errors:
            self._ensure_overlay().draw(self._is_shown, window.clicks, window.scroll, window.zoom)

    def close(self) -> None:
        for part in filter(None, (self._link, self._overlay)):
            part.close()

    def _ensure_overlay(self) -> Overlay:
        from microcosm64.tools.studio.overlay.overlay import Overlay

        self._overlay = self._overlay or Overlay(self._player)
        return self._overlay

    def _press(self, key: str) -> None:
        player, members = self._player, self._members
        if key == "tab":
            self._is_shown = not self._is_shown
            self._window.show_pointer(self._is_shown)
        elif transport.show_reads_keyboard(player.show) and not self._is_shown:
            pass
        elif transport.press(key, player.clock):
            log.info("%s", transport.status(player.clock, player.show))
        elif (step := {"page_up": -1, "page_down": 1}.get(key)) and members[1:]:
            self._switch_to((self._index + step) % len(members))
        elif key.isdigit() and 1 <= int(key) <= len(members) and members[1:]:
            self._switch_to(int(key) - 1)

    def _switch_to(self, index: int) -> None:
        self._index = index  # even if it fails, so that Page Down can get past a broken one
        member = self._members[index]
        if self._player.open(member):
            self._window.set_title(member.name)
            log.info("playing %s", member.name)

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
