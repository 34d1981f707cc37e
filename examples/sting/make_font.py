"""Writes starfair.ttf, which stands for a client's typeface. It has only the brand's letters."""

from pathlib import Path

import pathops
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

EM, CAP_HEIGHT, HAIRLINE = 1000, 700, 26
# Each letter's advance, its heavy parts as filled SVG paths, and its hairlines as strokes. Y is up.
LETTERS = {
    "A": (720, "M335 700H385L660 0H510L286 585zM64 0H36L335 700L352 674z", "M140 210H520"),
    "F": (520, "M70 0H210V700H70z", "M70 687H490M70 360H420"),
    "I": (280, "M70 0H210V700H70z", ""),
    "R": (
        630,
        "M70 0H210V700H70zM270 700C460 700 550 630 550 512C550 395 460 322 270 322V348"
        "C370 348 405 410 405 512C405 615 370 674 270 674zM255 335H390L610 0H450z",
        "M70 687H280M70 335H280",
    ),
    "S": (
        550,
        "M270 712C140 712 55 630 55 515C55 270 375 330 375 150C375 70 330 14 255 14V-12"
        "C405 -12 505 75 505 205C505 450 175 400 175 570C175 640 210 686 270 686z",
        "M265 699C350 699 420 665 460 590M260 1C165 1 85 50 45 140",
    ),
    "T": (600, "M230 0H370V700H230z", "M25 687H575"),
}
KERNING = "feature kern { pos T A -70; pos F A -70; pos A T -70; pos S T -10; } kern;"


def glyph(heavy, hairlines):
    filled, stroked = pathops.Path(), pathops.Path()
    parse_path(heavy, filled.getPen())
    parse_path(hairlines, stroked.getPen())
    stroked.stroke(HAIRLINE, pathops.LineCap.BUTT_CAP, pathops.LineJoin.MITER_JOIN, 4)
    pen = TTGlyphPen(None)
    pathops.op(filled, stroked, pathops.PathOp.UNION, clockwise=True).draw(Cu2QuPen(pen, 0.5))
    return pen.glyph()


shapes = {".notdef": (500, "", "M80 13H420V687H80z"), "space": (300, "", ""), **LETTERS}
font = FontBuilder(EM)
font.setupGlyphOrder([*shapes])
font.setupCharacterMap({ord(" "): "space"} | {ord(letter): letter for letter in LETTERS})
font.setupGlyf({name: glyph(*paths) for name, (_, *paths) in shapes.items()})
outlines = font.font["glyf"]
font.setupHorizontalMetrics({name: (shapes[name][0], outlines[name].xMin) for name in shapes})
font.setupHorizontalHeader(ascent=800, descent=-200)
font.setupNameTable({"familyName": "Starfair", "styleName": "Regular"})
font.setupOS2(sCapHeight=CAP_HEIGHT)
font.setupPost()
font.addOpenTypeFeatures(KERNING)
font.save(Path(__file__).with_name("starfair.ttf"))
