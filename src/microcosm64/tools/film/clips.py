"""lumen's clips: a scene as an mp4 and a GIF, or side by side with its bloom off and on."""

from fractions import Fraction
from pathlib import Path

from microcosm64.show.shader.bloom import Bloom
from microcosm64.tools.film.export import Reel, render, write_film
from microcosm64.tools.film.outputs import Output
from microcosm64.tools.film.recorder import Exposure, Recorder, offscreen_window
from microcosm64.tools.film.writers import as_image
from microcosm64.tools.notation import Time
from microcosm64.tools.sources.source import Source

GIF_WIDTH_PX, GIF_FPS = 480, Fraction(20)
"""The most that a clip's GIF has, since GIFs are large."""


def record(
    shader: Path,
    folder: Path,
    *,
    size: tuple[int, int],
    fps: Fraction,
    duration: Time,
    bloom: Bloom | None,
    compare: bool,
) -> None:
    """Write NAME.mp4 and NAME.gif or, to `compare`, NAME-bloom.mp4 and .gif, twice as wide."""
    source = Source(shader, hdr=True, bloom=bloom)
    shrink = min(1, GIF_WIDTH_PX / size[0])
    gif_size = round(size[0] * shrink), max(1, round(size[1] * shrink))
    for suffix, clip_size, rate in (".mp4", size, fps), (".gif", gif_size, min(fps, GIF_FPS)):
        if compare:
            _compare(source, folder / f"{source.name}-bloom{suffix}", clip_size, rate, duration)
        else:
            path = folder / f"{source.name}{suffix}"
            render(source, path, size=clip_size, fps=rate, duration=duration)


def _compare(
    source: Source, path: Path, size: tuple[int, int], fps: Fraction, duration: Time
) -> None:
    from PIL import Image, ImageDraw, ImageFont

    plain, glowing = Source(source.path, hdr=True, bloom=Bloom(strength=0)).load(), source.load()
    reel = Reel.of(glowing, fps, 0.0, duration, None)
    exposure = Exposure(size=size, fps=float(fps))
    width, height = size
    text_px = max(11, height // 18)
    font = ImageFont.load_default(text_px)
    page = Image.new("RGB", (2 * width, height))
    pen = ImageDraw.Draw(page)
    with offscreen_window(), Recorder(plain, exposure) as off, Recorder(glowing, exposure) as on:

        def side_by_side(time: float, pixels: bytearray) -> None:
            for left, recorder, label in (0, off, "bloom off"), (width, on, "bloom on"):
                page.paste(as_image(recorder.frame(time), size), (left, 0))
                corner = left + text_px, height - text_px
                pen.text(corner, label, "white", font, "ls", stroke_width=1, stroke_fill="black")
            pixels[:] = page.tobytes("raw", "RGBX")

        write_film(side_by_side, reel, page.size, Output(path), progress=True)
