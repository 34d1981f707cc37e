"""A show as a notebook displays it."""

import tempfile
from base64 import b64encode
from pathlib import Path

from microcosm64.show.show import Show
from microcosm64.tools.film.export import render

LONGEST_S, FPS, LONG_SIDE_PX, CRF = 4.0, 30, 640, 23
"""The film is kept inside the notebook's file, so it is small."""


def film_html(show: Show) -> str:
    """The show's first seconds, with their music, as a video element that holds its own data."""
    aspect = show.aspect or 16 / 9
    shares = min(aspect, 1), min(1 / aspect, 1)
    width, height = (2 * max(round(LONG_SIDE_PX * share / 2), 1) for share in shares)
    with tempfile.TemporaryDirectory() as folder:
        file, seconds = Path(folder, "show.mp4"), min(show.duration or LONGEST_S, LONGEST_S)
        render(show, file, size=(width, height), fps=FPS, duration=seconds, crf=CRF, progress=False)
        data = b64encode(file.read_bytes()).decode()
    flags = "controls loop autoplay muted playsinline"
    return f'<video {flags} width="{width}" src="data:video/mp4;base64,{data}"></video>'
