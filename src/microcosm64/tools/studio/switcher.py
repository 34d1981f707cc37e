"""Switches between a set's members, with a cross-fade. The next one is built ahead."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from microcosm64.gl.context import Closing, ResourceGroup
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Target
from microcosm64.math.scalars import smoothstep
from microcosm64.show import loaded_show
from microcosm64.tools.sources.source import Source
from microcosm64.tools.studio.reloadable_show import ReloadableShow
from microcosm64.tools.studio.reloading_player import Prepared, ReloadingPlayer

log = logging.getLogger(__name__)

_CROSS_FADE = Path(loaded_show.__file__).with_name("cross_fade.frag")


class Switcher(Closing):
    def __init__(
        self, player: ReloadingPlayer, members: Sequence[Source], index: int, fade_s: float
    ) -> None:
        self._player, self._members, self._fade_s = player, members, fade_s
        self.names, self.index = [member.name for member in members], index
        self._ahead: tuple[int, Prepared | None] = -1, None
        self._outgoing: ReloadableShow | None = None
        self._resources = ResourceGroup()
        if members[1:] and fade_s:
            with self._resources.collecting():
                self._blend, self._picture = Program(_CROSS_FADE), Target((1, 1))

    def switch_to(self, index: int) -> bool:
        """Says whether it loaded."""
        self.index = index  # even if it fails, so that Page Down can get past a broken one
        player, (built, prepared) = self._player, self._ahead
        if prepared and built == index and not prepared.edited.dependencies.has_unreported_save():
            self._ahead = -1, None
        else:
            prepared = None
        frames = player._index
        if not (outgoing := player.open(prepared or self._members[index])):
            return False
        self._end_fade()
        self._outgoing, self._frames, self._began = outgoing, frames, perf_counter()
        log.info("playing %s", self.names[index])
        return True

    def build_ahead(self) -> None:
        """Before a frame is drawn. Any fault is reported when that member is asked for."""
        following = (self.index + 1) % max(len(self._members), 1)
        is_quiet = self._player._last and not self._outgoing
        if self._members[1:] and is_quiet and self._ahead[0] != following:
            self._drop_ahead()
            self._ahead = following, None
            with suppress(Exception):
                self._ahead = following, self._player.prepare(self._members[following])

    def draw_fade(self) -> None:
        """After a frame is drawn, lay what is left of the last member over it."""
        info, output = self._player._last, self._player.window.output
        if self._outgoing and perf_counter() - self._began >= self._fade_s:
            self._end_fade()
        if self._outgoing and info:
            self._frames += not self._player.clock.paused
            self._picture.resize(output.size)
            with suppress(Exception):  # it has been reported already
                self._outgoing.draw(self._picture, replace(info, index=self._frames))
            share = smoothstep(self._fade_s, 0, perf_counter() - self._began)
            self._blend.draw(output, DrawState(blend="alpha"), incoming=self._picture, share=share)

    def close(self) -> None:
        self._end_fade()
        self._drop_ahead()
        self._resources.close()

    def _end_fade(self) -> None:
        if self._outgoing:
            self._player.discard(self._outgoing)
        self._outgoing = None

    def _drop_ahead(self) -> None:
        if prepared := self._ahead[1]:
            self._player.discard(prepared.loaded)
        self._ahead = -1, None
