"""SVG shapes have the areas, places and colours that their files give them."""

from math import pi

import pytest

import microcosm64 as mc

from drawings import ORANGE, covered, drawn, volume

SQUARE = '<rect width="4" height="4"/>'
RINGS = "M0 0H8V8H0Z M2 2H6V6H2Z"
LINE = '<path d="M1 5H9" stroke="white" stroke-width="2" {}/>'


def page(body, head='viewBox="0 0 10 10"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {head}><g fill="white">{body}</g></svg>'


@pytest.mark.parametrize(
    ("body", "area"),
    [
        ('<circle cx="5" cy="5" r="4"/>', 16 * pi),
        ('<path d="M1 5a4 2 0 0 0 8 0z"/>', 4 * pi),
        (f'<path d="{RINGS}"/>', 64),
        (f'<path d="{RINGS}" fill-rule="evenodd"/>', 48),
        ('<path d="M0 0H8V8H0Z M2 2V6H6V2Z"/>', 48),
        ('<polygon points="0,0 8,8 8,0 0,8"/>', 32),
        (f'<g transform="translate(9 1) scale(-1 2)">{SQUARE}</g>', 32),
        ('<defs><rect id="a" width="2" height="2"/></defs><use href="#a" x="3"/>', 4),
        (f'{SQUARE}<rect width="9" height="9" style="display:none"/>', 16),
        (LINE.format('stroke-linecap="round"'), 16 + pi),
        (LINE.format('stroke-dasharray="2"'), 8),
        (LINE.format('transform="scale(1 0.5)"'), 8),
    ],
)
def test_a_shape_has_its_area_drawn_and_extruded(window, body, area, caplog):
    drawing = mc.Svg(page(body))
    assert covered(window, drawing, at=(0.503, 0.5), size=0.9) == pytest.approx(area / 100, 0.004)
    assert volume(drawing.extruded(1)) == pytest.approx(area / 100, 0.004)
    assert not caplog.messages


@pytest.mark.parametrize("head", ['viewBox="0 0 10 10" width="3in"', 'width="10" height="10"'])
def test_places_colors_and_order(window, head):
    body = f"""<rect class="brand" width="10" height="5"/>
    <g opacity="0.5"><g opacity="40%" fill="blue">{SQUARE}</g></g>
    <style>.brand {{ fill: #ff5a1f }}</style>"""
    drawing = mc.Svg(page(body, head))
    picture = drawn(window, lambda frame: frame.canvas.paint(drawing))
    assert (picture[50:, 40:] == ORANGE).all()
    assert abs(picture[60:, :40] - (204, 72, 76)).max() <= 1
    assert not picture[:50].any()
    assert drawing.pieces()[1].base_color == (0, 0, 1)


@pytest.mark.parametrize(
    ("sheet", "attributes", "named"),
    [
        ("", 'style="fill:#FF5A1F;fill:color(display-p3 1 0.35 0.12)"', "display-p3"),  # Figma's
        ("", 'fill="#ff5a1f icc-color(print, 0, 0.7, 0.9, 0)"', ""),
        ("", 'fill="rgb(255 90 31 / 100%)"', ""),
        ("", 'fill="rgb(100%, 35.3%, 12.2%)"', ""),
        ("", 'fill="currentcolor" color="#ff5a1f"', ""),
        ("g{fill:#ff5a1f}", 'fill="inherit"', ""),
        ("g{fill:#ff5a1f}", 'fill="orang"', "the colour 'orang'"),
        (".a{fill:#ff5a1f !important}", 'class="a" style="fill:red"', ""),
        (".b{fill:red}/* } */.c,.a{fill:#ff5a1f}", 'class="a b" fill="red"', ""),
        ("#i{fill:#ff5a1f}rect.a{fill:red}", 'class="a" id="i"', ""),
        ("*{stroke:none}rect{fill:#ff5a1f}", "", ""),
        (".a{fill:#ff5a1f}@media print{.b{fill:red}.a{fill:red}}", 'class="a"', "@media"),
        ("@import url(a.css);.a{fill:#ff5a1f}", 'class="a"', "@import"),
        ("g > rect{opacity:1}", 'fill="#ff5a1f"', "the selector 'g > rect'"),
    ],
)
def test_a_colour_is_the_one_that_css_gives(window, caplog, sheet, attributes, named):
    drawing = mc.Svg(page(f'<rect width="10" height="10" {attributes}/><style>{sheet}</style>'))
    assert (drawn(window, lambda frame: frame.canvas.paint(drawing)) == ORANGE).all()
    assert named in caplog.text if named else not caplog.messages


def test_a_file_as_illustrator_saves_it(window, tmp_path):
    text = f"""<?xml version="1.0" encoding="UTF-16"?>
    <!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>
    <svg xmlns="&ns;" viewBox="0,0,10,10"><switch><g fill="#FFF">{SQUARE}</g></switch></svg>"""
    (tmp_path / "logo.svg").write_text(text, "utf-16")
    assert covered(window, mc.Svg(tmp_path / "logo.svg"), at=(0.5, 0.5)) == pytest.approx(
        0.16, 0.01
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<text>Hi</text>", "<text>, which is left out (convert it to paths)"),
        ('<image href="photo.png"/>', "<image>"),
        ('<use href="other.svg#a"/>', "<use>"),
        (f'<g clip-path="url(#c)">{SQUARE}</g>', "clip-path"),
        (f'<g style="filter:url(#f)">{SQUARE}</g>', "filter"),
        ('<rect x="8" width="9" height="1"/>', "leave the page"),
        (
            '<linearGradient id="g"><stop stop-color="red"/></linearGradient>'
            '<rect width="1" height="1" fill="url(#g)"/>',
            "a gradient",
        ),
    ],
)
def test_what_is_not_supported_is_named(body, words, caplog):
    mc.Svg(page(SQUARE + body))
    assert words in caplog.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<svg><g></svg>", "not well-formed"),
        ("<html/>", "its root is <html>"),
        (page(""), "no shape"),
        (page('<path d="M0 0L1 1L3"/>'), "not valid"),
        (page('<rect width="1e300" height="1e300"/>'), "not valid"),
        (page('<path d="M5 1a4 1e-9 0 1 0 0 8z"/>'), "not valid"),
        (page('<g id="a"><use href="#a"/></g>'), "100 deep"),
        (page(f'<path d="M0 0{"h1v1" * 8001}"/>'), "16,000 curves"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused(text, words):
    with pytest.raises(mc.SourceError, match=words):
        mc.Svg(text)
