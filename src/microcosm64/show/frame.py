"""What a scene is told about the picture that it is to draw."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from microcosm64.gl.target import Surface
from microcosm64.platform.window import Mouse


@dataclass(frozen=True, kw_only=True)
class Tick:
    """What the player, or a film, knows about one frame. Only `time` must be given."""

    time: float
    """Seconds since the show began."""
    index: int | None = None
    """Frames since the scene began. None stands for the scene's time in frames, rounded."""
    delta: float = 1 / 60
    fps: float = 60.0
    date: datetime | None = None
    """None stands for a fixed date plus `time`, so that a film is the same on any day."""
    mouse: Mouse = Mouse()  # noqa: RUF009 (it is immutable)
    keys: frozenset[str] = frozenset()
    jitter: tuple[float, float] = (0.0, 0.0)


class Frame:
    """One picture's time, place and input. A scene needs no clock and no window of its own."""

    def __init__(
        self, tick: Tick, target: Surface, mouse: Mouse, start: float, end: float | None
    ) -> None:
        self.target = target
        """Where to draw. It starts black, and its values go to the display as they are."""
        self.size = target.size
        """The target's (width, height) in pixels."""
        self.time = tick.time - start
        """Seconds since this scene began."""
        self.show_time = tick.time
        """Seconds since the show began."""
        self.phase = 0.0 if end is None else self.time / (end - start)
        """How much of this scene has passed, from 0 to 1. Always 0 if it is endless."""
        self.index = round(self.time * tick.fps) if tick.index is None else tick.index
        """Frames since this scene began."""
        self.delta = tick.delta
        """Seconds since the frame before."""
        self.fps = tick.fps
        """Frames a second."""
        self.date = tick.date or datetime(2000, 1, 1) + timedelta(seconds=tick.time)
        """The local date and time when live. In a film, midnight of 2000-01-01 plus show time."""
        self.mouse = mouse
        """The mouse, in the target's pixels. In a film it is never touched."""
        self.keys = tick.keys
        """The names of the keys that are held."""
        self.jitter = tick.jitter
        """Where in its pixel to sample, from the centre. It is (0, 0) unless a film has samples."""

    @property
    def aspect(self) -> float:
        """Width over height."""
        return self.size[0] / self.size[1]
