"""A packed file's entry."""

from microcosm64.packed.generated import show
from microcosm64.platform.sink import Sink
from microcosm64.platform.window import Window
from microcosm64.platform.x11 import X11Window
from microcosm64.show.player import Player
from microcosm64.timing.clock import WallClock


def main(
    window: Window | None = None,
    sink: Sink | None = None,
    scale: float | None = None,
    clock: WallClock | None = None,
) -> None:
    window = window or X11Window((1, 1), "", fullscreen=True)
    Player(show, window, scale=scale, sink=sink, _wall_clock=clock).run()
