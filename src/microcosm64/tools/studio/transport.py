"""The keys that move show time."""

from microcosm64.formats.timecode import format_time
from microcosm64.show.player import NOMINAL_FPS
from microcosm64.show.shader.channels import Keyboard
from microcosm64.show.shader.shadertoy import Shadertoy
from microcosm64.show.show import Show
from microcosm64.timing.clock import MAX_SPEED, MIN_SPEED, Clock
from microcosm64.tools.option_values import place_name

JUMP_S = 5.0
KEYS = "space", "left", "right", "comma", "period", "up", "down"


def press(key: str, clock: Clock) -> bool:
    """Act on a key. Says whether it was one of the transport's."""
    match key:
        case "space":
            clock.paused = not clock.paused
        case "left":
            clock.seek(clock.time - JUMP_S)
        case "right":
            clock.seek(clock.time + JUMP_S)
        case "comma" | "period":
            clock.paused = True
            clock.seek(
                (round(clock.time * NOMINAL_FPS) + (1 if key == "period" else -1)) / NOMINAL_FPS
            )
        case "up":
            clock.speed = min(clock.speed * 2, MAX_SPEED)
        case "down":
            clock.speed = max(clock.speed / 2, MIN_SPEED)
        case _:
            return False
    return True


def show_reads_keyboard(show: Show) -> bool:
    """If so the transport leaves the keys alone: a game needs its arrows and its space bar."""
    plans = (scene._plan for scene in show.scenes.values() if isinstance(scene, Shadertoy))
    sources = (each[1] for plan in plans for *_, inputs in plan for each in inputs)
    return any(source in ((Keyboard,), (Keyboard, 4)) for source in sources)


def status(clock: Clock, show: Show) -> str:
    """Such as "0:12.50  x2  paused  intro"."""
    time = clock.time
    place = place_name(show, time)
    words = format_time(time), f"x{clock.speed:g}", clock.paused and "paused", place
    return "  ".join(word for word in words if word)
