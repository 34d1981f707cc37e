"""A packed file's entry."""

from microcosm64.packed.generated import show
from microcosm64.platform.sink import Sink
from microcosm64.platform.window import Window
from microcosm64.platform.x11 import X11Window
from microcosm64.show.player import Player


def main(
    window: Window | None = None, sink: Sink | None = None, scale: float | None = None
) -> None:
    Player(show, window or X11Window((1, 1), fullscreen=True), scale=scale, sink=sink).run()
