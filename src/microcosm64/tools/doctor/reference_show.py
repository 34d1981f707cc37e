"""A few moments of the reference show, against stored pictures.

After a change to the show's look, `python -m microcosm64.tools.doctor.reference_show` stores them
again.
"""

from pathlib import Path
from time import perf_counter

import numpy as np
from PIL import Image

from microcosm64.gl.table import GL
from microcosm64.gl.target import Target
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools.doctor.trial import FPS, Picture, Trial
from microcosm64.tools.film.recorder import offscreen_window
from microcosm64.tools.film.writers import as_image
from microcosm64.tools.sources.source import Source

MOMENTS = {"toys": 41, "orbit": 55, "reef": 81, "forest": 162, "beach": 223.2}
STORED = Path(__file__).with_name("moments")
DRAWN_SIZE, TIMED_SIZE = (160, 90), (1280, 720)
TILE_PX = 5
"""Of a stored picture. Means of tiles are compared, since edges and noise differ among drivers."""
TILE_TOLERANCE, MEAN_TOLERANCE = 32 / 255, 3 / 255
"""More than comes of moving the whole picture by an eighth of a pixel."""


def the_show(trial: Trial) -> None:
    began = perf_counter()
    with LoadedShow(Source().load()) as loaded:
        trial.notes.append(f"it loads in {perf_counter() - began:.1f} s")
        for name, time in MOMENTS.items():
            compare(trial, name, still(loaded, time))
        times = (f"{name} {_frame_ms(loaded, time):.1f} ms" for name, time in MOMENTS.items())
        trial.notes.append("a frame of {}x{}: {}".format(*TIMED_SIZE, ", ".join(times)))


def still(loaded: LoadedShow, time: float) -> Image.Image:
    with Target(DRAWN_SIZE) as target:
        loaded.forget()
        loaded.draw(target, FrameInfo(time=time))
        return as_image(target.read(), DRAWN_SIZE)


def compare(trial: Trial, name: str, drawn: Image.Image) -> None:
    found, wanted = found_and_wanted(name, drawn)
    errors = tile_errors(found, wanted)
    trial.expect(f"{name}, the worst tile's error", errors.max(), 0, TILE_TOLERANCE)
    trial.expect(f"{name}, the mean tile's", errors.mean(), 0, MEAN_TOLERANCE)
    trial.keep(f"{name}, found", found)
    trial.keep(f"{name}, wanted", wanted)


def store() -> None:
    STORED.mkdir(exist_ok=True)
    with offscreen_window(), LoadedShow(Source().load()) as loaded:
        for name, time in MOMENTS.items():
            still(loaded, time).reduce(2).save(STORED / f"{name}.png", optimize=True)


def found_and_wanted(name: str, drawn: Image.Image) -> tuple[Picture, Picture]:
    with Image.open(STORED / f"{name}.png") as stored:
        return np.asarray(drawn.reduce(2))[::-1] / 255, np.asarray(stored)[::-1] / 255


def tile_errors(found: Picture, wanted: Picture) -> Picture:
    rows, columns = (side // TILE_PX for side in found.shape[:2])
    tiles = (found - wanted).reshape(rows, TILE_PX, columns, TILE_PX, 3)
    errors: Picture = abs(tiles.mean(axis=(1, 3)))
    return errors


def _frame_ms(loaded: LoadedShow, time: float) -> float:
    """The third frame's. The first two meet the programs, with no history and with it."""
    with Target(TIMED_SIZE) as target:
        for index in range(3):
            began = perf_counter()
            loaded.draw(target, FrameInfo(time=time + index / FPS))
            GL.Finish()
        return 1000 * (perf_counter() - began)


if __name__ == "__main__":
    store()
