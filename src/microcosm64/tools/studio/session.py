"""`play`: a show in a window, with the transport, hot reload, and keys that switch shaders."""

import logging
from collections.abc import Sequence

from microcosm64 import checks
from microcosm64.errors import MicrocosmError
from microcosm64.gl.context import Closing, ResourceGroup
from microcosm64.show.player import Player
from microcosm64.tools.notation import Time, parse_time
from microcosm64.tools.sources.source import DEFAULT_SOURCE, Playable, Source, resolve
from microcosm64.tools.studio import transport
from microcosm64.tools.studio.reloader import Reloader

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
) -> None:
    """Play until Esc. At the show's end the last frame is held, unless it is to `loop`.

    Space pauses, Left and Right jump 5 s, and Up and Down double and halve the speed. In a set
    of shaders, 1 to 9, Page Up and Page Down switch. GLSL is rebuilt as it is saved.
    """
    from microcosm64.tools.glfw_window import GlfwWindow

    checks.number("scale", 100 if scale is None else scale, 25, 200)
    resolved = resolve(source)
    if isinstance(resolved, Source):
        members = resolved.playlist()
        index, start = _opening(resolved, members, start)
        show, title = members[index].load(), members[index].name
    else:
        members, index, show, title = [], 0, resolved, "MICROCOSM"
    start = parse_time("start", start, show)
    with (
        GlfwWindow(size, title, fullscreen=fullscreen) as window,
        Player(show, window, start=start, scale=scale, loop=loop, mute=mute) as player,
        Playlist(members, index, player) as playlist,
        Reloader(window.context) as reloader,
    ):
        while window.poll():
            for key in window.key_presses:
                if transport.press(key, player.clock):
                    log.info("%s", transport.status(player.clock, player.show))
                elif member := playlist.press(key):
                    window.set_title(member.name)
            reloader.update()
            player.draw()
            window.swap()


def _opening(source: Source, members: Sequence[Source], start: Time) -> tuple[int, Time]:
    """Which member to open on, and at what time. A set's `start` is a moment of its film."""
    if not source.path.is_dir():
        return [member.path for member in members].index(source.path), start
    film = source.load()
    time = parse_time("start", start, film)
    span = film.span_at(time)
    assert span, "a set's spans leave no gaps"
    return list(film.scenes).index(span), time - span.start


class Playlist(Closing):
    """Switches a player between sources. One that does not load leaves the old one running."""

    def __init__(self, members: Sequence[Source], index: int, player: Player) -> None:
        self._members, self._index, self._player = members, index, player
        self._resources = ResourceGroup()
        if len(members) > 1:
            keys = (f"{key} {member.name}" for key, member in enumerate(members[:9], 1))
            more = ", Page Up and Page Down for the rest" if len(members) > 9 else ""
            log.info("keys: %s%s", ", ".join(keys), more)

    def press(self, key: str) -> Source | None:
        """Act on a key, and give the member that it switched to, if it did."""
        if len(self._members) < 2:
            return None
        if step := {"page_up": -1, "page_down": 1}.get(key):
            return self._switch_to((self._index + step) % len(self._members))
        if key.isdigit() and 1 <= int(key) <= len(self._members):
            return self._switch_to(int(key) - 1)
        return None

    def close(self) -> None:
        self._resources.close()

    def _switch_to(self, index: int) -> Source | None:
        self._index = index  # even if it fails, so that Page Down can get past a broken one
        member, resources = self._members[index], ResourceGroup()
        try:
            with resources.collecting():
                self._player.switch_to(member.load())
        except MicrocosmError as error:
            resources.close()
            log.error("%s", error)
            return None
        self._resources.close()
        self._resources = resources
        log.info("playing %s", member.name)
        return member
