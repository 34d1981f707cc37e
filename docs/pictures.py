"""Renders the manual's pictures: `make pictures`."""

import shutil
import sys
import tempfile
from pathlib import Path

import anatomy
from PIL import Image, ImageDraw, ImageOps

import microcosm64 as mc
from microcosm64.tools import Source, render, sheet, snapshot
from microcosm64.tools.live.performer import Performer
from microcosm64.tools.sources.template import TEMPLATE
from microcosm64.tools.studio.edited_source import EditedSource
from microcosm64.tools.studio.overlay.overlay import Overlay
from microcosm64.tools.studio.reloading_player import ReloadingPlayer

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from lighting.path_tracer import flip, live, traced
from lighting.traced_scenes import CASES

DOCS = Path(__file__).parent
HERO = {
    25.3: (200, 350),
    79.3: (412, 335),
    109.3: (412, 315),
    133.3: (335, 350),
    241.3: (650, 345),
    265.3: (640, 350),
}
"""Where it is at those times, in a picture of 960x540."""


def save(name, shots, size, columns=1):
    """A grid of (source, time) stills."""
    width, height = size
    page = Image.new("RGB", (width * columns, height * len(shots) // columns))
    for index, (source, time) in enumerate(shots):
        still = snapshot(source, time, size=size, samples=12, shutter=0)
        page.paste(still, (index % columns * width, index // columns * height))
    page.save(DOCS / "pictures" / f"{name}.jpg", quality=86, optimize=True, subsampling=0)


def reference_show():
    still = snapshot("hello-world", 161, size=(1120, 630), samples=8, shutter=0)
    still.convert("RGB").save(DOCS / "pictures" / "hello-world.jpg", quality=86, subsampling=0)
    times = 5, 18, 41, 61, 67.6, 85, 95, 110, 119, 137, 143, 166, 179, 190, 222, 255
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sheet.png")
        sheet("hello-world", file, at=times, size=(320, 180), scale=200, columns=4)
        Image.open(file).convert("RGB").save(DOCS / "pictures" / "show.jpg", quality=84)


def color_script():
    """The sheet of the show as thumbnails of 240x135, in colour and in grey."""
    colored = ImageOps.scale(Image.open(DOCS / "pictures" / "show.jpg"), 240 / 320)
    page = Image.new("RGB", (2 * colored.width, colored.height))
    page.paste(colored)
    page.paste(colored.convert("L"), (colored.width, 0))
    page.save(DOCS / "pictures" / "color-script.jpg", quality=65, optimize=True)


def hero(side=220):
    page = Image.new("RGB", (side * len(HERO), side))
    for index, (time, (x, y)) in enumerate(HERO.items()):
        still = snapshot("hello-world", time, size=(960, 540), samples=4, shutter=0)
        left, top = x - side // 2, y - side // 2
        page.paste(still.crop((left, top, left + side, top + side)), (index * side, 0))
    page.save(DOCS / "pictures" / "hero.jpg", quality=84, optimize=True)


def loop():
    """A few seconds of the show, played forwards and then backwards so that they loop."""
    with tempfile.TemporaryDirectory() as folder:
        frames = Path(folder, "%02d.png")
        render("hello-world", frames, size=(640, 360), fps=15, start=91, duration=2.4, samples=2)
        first, *rest = (
            Image.open(each).convert("RGB") for each in sorted(frames.parent.glob("*.png"))
        )
    there_and_back = [*rest, *rest[-2::-1]]
    file = DOCS / "pictures" / "whale.webp"
    first.save(file, save_all=True, append_images=there_and_back, duration=67, loop=0, quality=70)


def mix():
    with tempfile.TemporaryDirectory() as folder:
        sheet("hello-world", file := Path(folder, "sheet.png"), sound=True)
        page = Image.open(file).convert("RGB")
    smaller = page.resize((1200, 1200 * page.height // page.width), Image.Resampling.LANCZOS)
    smaller.save(DOCS / "pictures" / "mix.jpg", quality=72, optimize=True)


def overlay():
    with tempfile.TemporaryDirectory() as folder, mc.HeadlessWindow((1024, 576)) as window:
        piece = shutil.copytree(TEMPLATE, Path(folder, "piece"))
        with ReloadingPlayer(
            EditedSource(Source(piece)), window, start=10.9, scale=100, mute=True
        ) as bench:
            bench.draw()
            bench.clock.paused = True
            bench.clock.seek(10.9)
            with Performer() as performer, Overlay(bench, performer) as controls:
                opens_parts = [((800, 576 - 112), True), ((800, 576 - 112), False)]
                for step in range(12):
                    controls.draw_show()
                    controls.draw(True, opens_parts * (step == 2))
            picture = Image.frombytes("RGB", window.size, window.read(), "raw", "RGBX")
    picture.save(DOCS / "pictures" / "overlay.jpg", quality=84, subsampling=0)


def path_tracer():
    """Each scene as Mitsuba traces it and as it plays live, with the mean FLIP between the two."""
    gap, caption = 6, 20
    column, row = 2 * (192 + gap) + gap, 128 + caption + gap
    cells = {"A point light": (0, 0), "A spot": (1, 0), "Area lights": (0, 1), "A beam": (1, 1)}
    cells |= {"A Cornell box": (0, 2), "Metals": (0, 3)}
    page = Image.new("RGB", (2 * column, 4 * row - 48), (24, 24, 24))
    for name, (across, down) in cells.items():
        make, size, most_flip, _ = CASES[name]
        pair = traced(make(), size), live(make(), size)
        left, top = across * column + gap, down * row
        words = f"{name}: Mitsuba, then live. FLIP {flip(*pair).mean():.3f}, target {most_flip}"
        ImageDraw.Draw(page).text((left, top + 3), words, font_size=13)
        for side, picture in enumerate(pair):
            page.paste(Image.fromarray(picture), (left + side * (size[0] + gap), top + caption))
    page.save(DOCS / "pictures" / "path-tracer.jpg", quality=88, optimize=True, subsampling=0)


if __name__ == "__main__":
    save("scenes", [("raymarch", 3), ("fractal", 3), ("plasma", 3), ("tunnel", 2)], (640, 360), 2)
    reference_show()
    color_script()
    hero()
    loop()
    mix()
    overlay()
    path_tracer()
    anatomy.main()
    save("knot-large", [(DOCS.parent / "examples" / "knot.py", 2.5)], (960, 540))
    save("hall-large", [(DOCS.parent / "examples" / "hall", 2.5)], (960, 540))
    save("template", [(TEMPLATE, 10.9), (TEMPLATE, 33)], (400, 225), 2)
    save("bloom", [(Source("raymarch", bloom=mc.Bloom(0)), 3), ("raymarch", 3)], (400, 225), 2)
    for example in sorted((DOCS.parent / "examples").glob("[a-z]*")):
        if example.name != "own_loop":
            save(example.stem, [(example, 2.5)], (400, 225))
