"""Fonts and pictures for the canvas's tests. Every shape has an area that is known."""

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

from support import pixels

ORANGE = 255, 90, 31
ADVANCE, KERNING = 0.6, -0.2
ARCH_AREA = 2 / 3 * 0.4 * 0.5
# Each glyph is boxes of (left, bottom, right, top), and one that is given backwards is a hole.
BOXES = {
    ".notdef": [(0, 0, 50, 50)],
    "space": [],
    "H": [(0, 0, 500, 700)],
    "A": [(0, 0, 400, 600)],
    "V": [(0, 0, 400, 500)],
    "O": [(0, 0, 500, 500), (400, 100, 100, 400)],
    "plus": [(0, 200, 500, 300), (200, 0, 300, 500)],
    "f": [(0, 0, 100, 100)],
    "i": [(0, 0, 100, 200)],
    "f_i": [(0, 0, 100, 300)],
    "acute": [(0, 0, 100, 110)],
    "alef": [(0, 0, 100, 410)],
    "bet": [(0, 0, 100, 420)],
    "beh": [(0, 0, 100, 510)],
    "beh.init": [(0, 0, 100, 520)],
    "beh.fina": [(0, 0, 100, 530)],
    "sun": [(0, 0, 500, 500)],
    "n": [],
}
CHARACTERS = {"space": " ", "plus": "+", "acute": "\u0301", "sun": "日"}
CHARACTERS |= {"alef": "\u05d0", "bet": "\u05d1", "beh": "\u0628"} | {c: c for c in "HAVOfin"}
FEATURES = """
languagesystem DFLT dflt; languagesystem latn dflt; languagesystem arab dflt;
markClass acute <anchor 50 0> @TOP;
feature liga { sub f i by f_i; } liga;
feature init { sub beh by beh.init; } init;
feature fina { sub beh by beh.fina; } fina;
feature kern { pos A V -200; } kern;
feature mark { pos base A <anchor 200 650> mark @TOP; } mark;
"""


def built_font(path, is_variable=False):
    """TrueType, or for an .otf CFF. In a variable one, H is twice as wide at a weight of 900."""
    is_truetype = path.suffix == ".ttf"
    builder, glyphs = FontBuilder(1000, isTTF=is_truetype), {}
    builder.setupGlyphOrder(list(BOXES))
    builder.setupCharacterMap({ord(each): name for name, each in CHARACTERS.items()})
    for name, boxes in BOXES.items():
        pen = TTGlyphPen(None) if is_truetype else T2CharStringPen(600, None)
        for left, bottom, right, top in boxes:
            pen.moveTo((left, bottom))
            for point in (left, top), (right, top), (right, bottom):
                pen.lineTo(point)
            pen.closePath()
        if name == "n":  # a parabola
            pen.moveTo((0, 0))
            pen.qCurveTo((200, 1000), (400, 0))
            pen.closePath()
        glyphs[name] = pen.glyph() if is_truetype else pen.getCharString()
    if is_truetype:
        builder.setupGlyf(glyphs)
    else:
        builder.setupCFF("Boxes", {}, glyphs, {})
    builder.setupHorizontalMetrics({name: (0 if name == "acute" else 600, 0) for name in BOXES})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    builder.setupPost()
    builder.addOpenTypeFeatures(FEATURES)
    if is_variable:
        builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])
        moves = [(0, 0), (0, 0), (500, 0), (500, 0), *[(0, 0)] * 4]
        builder.setupGvar({"H": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    builder.save(path)
    return path


def drawn(window, scenes, time=0, scale=100, aspect=None, **info):
    """RGB, in rows from the bottom."""
    with LoadedShow(mc.Show(scenes, aspect=aspect), scale) as loaded:
        loaded.draw(window.output, FrameInfo(time=time, **info))
    return pixels(window)[::-1, :, :3].astype(int)


def covered(window, drawing, **options):
    """The area that it covers in white, in its own units."""
    options = {"at": (0.213, 0.187), "size": 0.6} | options
    picture = drawn(window, lambda frame: frame.canvas.paint(drawing, **options))
    return picture[..., 0].sum() / 255 / (options["size"] * window.size[1]) ** 2


def volume(mesh):
    a, b, c = np.reshape(mesh.vertices, (-1, 8))[np.reshape(mesh.indices, (-1, 3)).T, :3]
    return (a * np.cross(b, c)).sum() / 6


def boxes(drawing):
    return np.array([each.bounds for each in drawing.pieces()])
