"""lumen's clips: a scene as an mp4 and a GIF, or side by side with its bloom off and on."""

from fractions import Fraction
from functools import partial
from pathlib import Path

from microcosm64.files.staging import reserved
from microcosm64.show.shader.bloom import Bloom
from microcosm64.tools.film.assembly import write_film
from microcosm64.tools.film.export import render
from microcosm64.tools.film.outputs import output_for
from microcosm64.tools.film.recorder import FrameSettings, Recorder, offscreen_window
from microcosm64.tools.film.schedule import FrameSchedule
from microcosm64.tools.film.write_chunks import record_here
from microcosm64.tools.film.writers import as_image
from microcosm64.tools.option_values import Time
from microcosm64.tools.sources.inputs import known_inputs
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
            path = folder / f"{source.name}-bloom{suffix}"
            with reserved(path, inputs=known_inputs(source)):
                _compare(source, path, clip_size, rate, duration)
        else:
            path = folder / f"{source.name}{suffix}"
            render(source, path, size=clip_size, fps=rate, duration=duration)


class _SideBySide:
    """A `FrameSource` that puts two recorders' frames in one, each with a label."""

    def __init__(self, off: Recorder, on: Recorder) -> None:
        self._halves = (off, "bloom off"), (on, "bloom on")

    def lead_in(self, times: list[float]) -> None:
        """A shader has no history."""

    def frame(self, time: float, into: bytearray) -> None:
        from PIL import Image, ImageDraw, ImageFont

        size = width, height = self._halves[0][0].settings.size
        text_px, picture = max(11, height // 18), Image.new("RGB", (2 * width, height))
        font, draw = ImageFont.load_default(text_px), ImageDraw.Draw(picture)
        for left, (recorder, label) in zip((0, width), self._halves, strict=True):
            picture.paste(as_image(recorder.frame(time), size), (left, 0))
            corner = left + text_px, height - text_px
            draw.text(corner, label, "white", font, "ls", stroke_width=1, stroke_fill="black")
        into[:] = picture.tobytes("raw", "RGBX")


def _compare(
    source: Source, path: Path, size: tuple[int, int], fps: Fraction, duration: Time
) -> None:
    plain, glowing = Source(source.path, hdr=True, bloom=Bloom(strength=0)).load(), source.load()
    schedule = FrameSchedule.of(glowing, fps, 0.0, duration, None)
    output = output_for(path, (2 * size[0], size[1]))
    output.check(fps)
    settings = FrameSettings(size=size, fps=float(fps))
    with offscreen_window(), Recorder(plain, settings) as off, Recorder(glowing, settings) as on:
        write_film(
            partial(record_here, _SideBySide(off, on), schedule, output), schedule, output, True
        )
