"""Time in musical terms."""

from microcosm64.math.scalars import clamp, fract


def beats(time: float, bpm: float) -> float:
    """Seconds as beats."""
    return time * bpm / 60


def beat_pulse(time: float, bpm: float, sharpness: float = 4.0) -> float:
    """1 on each beat, falling to 0 before the next."""
    return float((1 - fract(beats(time, bpm))) ** sharpness)


def during(time: float, start: float, length: float) -> bool:
    """Whether `time` is from `start` up to `length` later."""
    return start <= time < start + length


def phase(time: float, start: float, length: float) -> float:
    """0 until `start`, rising to 1 over `length`."""
    return clamp((time - start) / length) if length else 1.0 * (time >= start)
