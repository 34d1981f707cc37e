"""A packed file's entry."""

from microcosm64.platform.sink import Sink
from microcosm64.platform.window import Window
from microcosm64.platform.x11 import X11Window
from microcosm64.show.player import Player
from microcosm64.tools.packer.seams.given import show


def main(
    window: Window | None = None, sink: Sink | None = None, scale: float | None = None
) -> None:
    Player(show, window or X11Window((1, 1), fullscreen=True), scale=scale, sink=sink).run()
