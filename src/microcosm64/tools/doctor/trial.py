"""One scene of `doctor --test`: what it draws with, and what it finds."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from microcosm64.gl.target import Target
from microcosm64.show.show import SceneLike, Show
from microcosm64.tools.film.recorder import FrameSettings, Recorder

Picture: TypeAlias = NDArray[Any]
"""Floats, as [y, x, channel], with the bottom row first."""

FPS = 60


class Check(NamedTuple):
    holds: bool
    text: str
    """What was measured, and what was wanted and found."""


@dataclass
class Trial:
    """A scene fills this in."""

    name: str
    checks: list[Check] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pictures: list[tuple[str, Picture]] = field(default_factory=list)
    """Each with its label, in display values."""
    lacks: str = ""
    """Why the scene was not drawn, if the driver is too old for it."""
    seconds: float = 0.0

    @property
    def has_failed(self) -> bool:
        return not all(check.holds for check in self.checks)

    def fail(self, text: str) -> None:
        self.checks.append(Check(False, text))

    def keep(self, label: str, picture: Picture) -> None:
        self.pictures.append((label, picture))

    def expect(self, what: str, found: ArrayLike, wanted: ArrayLike, tolerance: float) -> None:
        """Of a number, or of a few."""
        holds = bool((_error(found, wanted) <= tolerance).all())
        self.checks.append(Check(holds, f"{what}: {_comparison(found, wanted, tolerance)}"))

    def compare(self, what: str, found: Picture, wanted: ArrayLike, tolerance: float) -> None:
        """Of every pixel. The worst is reported."""
        wanted = np.broadcast_to(wanted, found.shape)
        errors = _error(found, wanted).max(axis=2)
        y, x = np.unravel_index(errors.argmax(), errors.shape)
        pair = np.array([found[y, x], wanted[y, x]])
        ours, ideal = pair[:, 0] if (pair == pair[:, :1]).all() else pair  # a grey is one number
        text = f"{what}: {_comparison(ours, ideal, tolerance)}"
        if wrong := np.count_nonzero(errors > tolerance):
            text += f" at ({x}, {y}), the worst of {wrong} wrong in {errors.size}"
        self.checks.append(Check(not wrong, text))
        self.keep(f"{what}, found", found)
        self.keep(f"{what}, wanted", wanted)


def pixel_centres(side: int) -> tuple[Picture, Picture]:
    """Each pixel's x and y, as `gl_FragCoord` has them, in pictures of one channel."""
    y, x = np.mgrid[:side, :side][..., None] + 0.5
    return x, y


def channels(*parts: ArrayLike) -> Picture:
    """Pictures of one channel, or numbers, as one picture."""
    picture: Picture = np.concatenate(np.broadcast_arrays(*parts), axis=2, dtype=float)
    return picture


def texels(target: Target) -> Picture:
    """A target's RGBA."""
    values: Picture = np.reshape(target.color.read(), (*target.size[::-1], 4))
    return values / (255 if target.format == "rgba8" else 1.0)


def film(scene: SceneLike, side: int, frames: int = 1, samples: int = 1) -> Picture:
    """The last of a scene's first frames, as `render` gives it in 16 bits."""
    settings = FrameSettings(size=(side, side), fps=FPS, samples=samples, is_deep=True)
    with Recorder(Show(scene), settings) as recorder:
        for index in range(frames):
            pixels = recorder.frame(index / FPS)
    return np.frombuffer(pixels, np.uint16).reshape(side, side, 4)[::-1, :, :3] / 65535


def _error(found: ArrayLike, wanted: ArrayLike) -> Picture:
    """What is not a number is as wrong as can be."""
    error: Picture = np.nan_to_num(abs(np.subtract(found, wanted, dtype=float)), nan=np.inf)
    return error


def _comparison(found: ArrayLike, wanted: ArrayLike, tolerance: float) -> str:
    margin = f"within {tolerance:.2g}" if tolerance else "exactly"
    digits = 4 if tolerance >= 1e-3 else 7
    return f"wanted {_numbers(wanted, digits)} {margin}, found {_numbers(found, digits)}"


def _numbers(values: ArrayLike, digits: int) -> str:
    words = [f"{round(float(value), digits) + 0:.{digits + 1}g}" for value in np.ravel(values)]
    return words[0] if len(words) == 1 else f"({', '.join(words)})"
