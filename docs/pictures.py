"""Renders the manual's pictures: `make pictures`."""

import tempfile
from pathlib import Path

from PIL import Image

import microcosm64 as mc
from microcosm64.tools import Source, sheet, snapshot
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


def reference_show():
    still = snapshot("hello-world", 41, size=(1120, 630), samples=8, shutter=0)
    still.convert("RGB").save(DOCS / "pictures" / "hello-world.jpg", quality=86, subsampling=0)
    times = 5, 18, 36, 55, 67.6, 81, 93, 108, 122.6, 136, 143.5, 166, 178, 195, 223.2, 247
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sheet.png")
        sheet("hello-world", file, at=times, size=(320, 180), scale=200, columns=4)
        Image.open(file).convert("RGB").save(DOCS / "pictures" / "show.jpg", quality=84)


if __name__ == "__main__":
    save("scenes", [("raymarch", 3), ("fractal", 3), ("plasma", 3), ("tunnel", 2)], (640, 360), 2)
    reference_show()
    save("knot-large", [(DOCS.parent / "examples" / "knot.py", 2.5)], (960, 540))
    save("template", [(TEMPLATE, 10.9), (TEMPLATE, 33)], (400, 225), 2)
    save("bloom", [(Source("raymarch", bloom=mc.Bloom(0)), 3), ("raymarch", 3)], (400, 225), 2)
    for example in sorted((DOCS.parent / "examples").glob("[a-z]*")):
        if example.name != "own_loop":
            save(example.stem, [(example, 2.5)], (400, 225))
