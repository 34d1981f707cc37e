"""Renders the manual's pictures: `make pictures`."""

from pathlib import Path

from PIL import Image

import microcosm64 as mc
from microcosm64.tools import Source, snapshot
from microcosm64.tools.sources.template import TEMPLATE

DOCS = Path(__file__).parent


def save(name, shots, size, columns=1):
    """A grid of (source, time) stills."""
    width, height = size
    page = Image.new("RGB", (width * columns, height * len(shots) // columns))
    for index, (source, time) in enumerate(shots):
        still = snapshot(source, time, size=size, samples=12, shutter=0)
        page.paste(still, (index % columns * width, index // columns * height))
    page.save(DOCS / "pictures" / f"{name}.jpg", quality=86, optimize=True, subsampling=0)


if __name__ == "__main__":
    save("scenes", [("raymarch", 3), ("fractal", 3), ("plasma", 3), ("tunnel", 2)], (640, 360), 2)
    save("knot-large", [(DOCS.parent / "examples" / "knot.py", 2.5)], (960, 540))
    save("template", [(TEMPLATE, 10.9), (TEMPLATE, 33)], (400, 225), 2)
    save("bloom", [(Source("raymarch", bloom=mc.Bloom(0)), 3), ("raymarch", 3)], (400, 225), 2)
    for example in sorted((DOCS.parent / "examples").glob("[a-z]*")):
        if example.name != "own_loop":
            save(example.stem, [(example, 2.5)], (400, 225))
