"""Each of our parsers under atheris. Usage: fuzz.py PARSER [libFuzzer's flags]

A parser may give a result or one of our errors. Anything else is a finding.
"""

import logging
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["microcosm64"]):
    import microcosm64 as mc
    from microcosm64.compilers.glsl import (
        zeroing,  # noqa: F401
    )
    from microcosm64.compilers.glsl.parts import GlslFile
    from microcosm64.compilers.glsl.stage_text import StageText
    from microcosm64.formats import rocket, rocket_protocol, svg, tweaks
    from microcosm64.formats.dialects import isf  # noqa: F401
    from microcosm64.formats.models.reader import read_model
    from microcosm64.formats.pragmas import declarations
    from microcosm64.formats.shadertoy import media, site_json  # noqa: F401
    from microcosm64.show.shader.main_image import MainImage
    from microcosm64.tools import Source
    from microcosm64.tools.live.osc_input import messages_in
    from microcosm64.tools.minify import minify_file

from model_files import SAMPLES

TESTS = Path(__file__).parent
GLSL = b"""#pragma microcosm tweak(a, 0.5, 0, 2)
#pragma microcosm track(b, "c:d")
#pragma microcosm channel0 "a.png" nearest
#define F(x) float x##y[N];
#if defined(F) && 1 + 2
const int N = 2; struct S { vec2 p; } s; F(q)
#endif
void f(out S t) { for (int i; i < N; i++) {} }
void mainImage(out vec4 c, vec2 p) { f(s); }"""

SVG = b"""<svg viewBox="0 0 9 9"><style>@media a{b{}} .a,#b{fill:rgb(1 2 3/4%)!important}</style>
<linearGradient id="g"><stop style="stop-color:red;stop-opacity:.5"/></linearGradient>
<g transform="rotate(9 1 1)" opacity="50%" stroke="hsl(1,2%,3%)" stroke-dasharray="2 1">
<path id="b" fill-rule="evenodd" d="M1 1h4q1 1 0 2a2 1 0 1 0-3 1c1 1 2 1 2 3z"/></g>
<use href="#b" x="1"/><rect class="a" width="3" height="4" rx="1"/><circle r="2" fill="url(#g)"/>
</svg>"""

ISF = b"""/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"},
{"NAME": "a", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 2},
{"NAME": "b", "TYPE": "long", "VALUES": [1, 2], "LABELS": ["x"]},
{"NAME": "c", "TYPE": "color", "DEFAULT": [1, 0, 0]}, {"NAME": "d", "TYPE": "audioFFT", "MAX": 8}],
"PASSES": [{"TARGET": "t", "PERSISTENT": true, "WIDTH": "max(floor($WIDTH / 2), $a)"}, {}]}*/
void main() { gl_FragColor = IMG_THIS_PIXEL(t) * a; }"""

OSC = b"#bundle\0" + bytes(11) + b"\x18/level\0\0,fs\0\x3f\0\0\0word\0\0\0\0"


def glsl(file):
    Source(file).load()
    MainImage([GlslFile(file)], samplers=[])._add_to(StageText(None, declarations))
    minify_file(file)


def messages(file):
    with suppress(ValueError):
        list(rocket_protocol.Decoder().feed(file.read_bytes()))


PARSERS = {
    **{name.replace(".", "-"): (name, data, read_model) for name, data in SAMPLES.items()},
    "glsl": ("a.frag", GLSL, glsl),
    "json": ("a.json", "shadertoy/samples/feedback-api.json", lambda f: Source(f).load()),
    "isf": ("a.fs", ISF, lambda f: Source(f).load()),
    "osc": ("a", OSC, lambda f: list(messages_in(f.read_bytes()))),
    "midi": ("a.mid", "../examples/groove/groove.mid", lambda f: mc.Midi(f).song()),
    "svg": ("a.svg", SVG, lambda f: svg.read_svg(f, 1024)),
    "volume": ("a.bin", b"BIN\0" + b"\1\0\0\0" * 4 + b"\7", media.volume),
    "rocket": ("a.rocket", "studio/samples/fade.rocket", rocket.read_tracks),
    "track": ("a.track", b"\1" + bytes(12), lambda f: rocket.parse_track(f.read_bytes(), f)),
    "messages": ("a", rocket_protocol.ANSWER + bytes(14) + b"\4\1\5", messages),
    "tweaks": (
        "tweaks.json",
        "studio/samples/tweaks.json",
        lambda f: tweaks.TweakFile(f.parent).of(f),
    ),
}

if __name__ == "__main__":
    name, seed, parse = PARSERS[sys.argv[1]]
    folder = Path(tempfile.mkdtemp())
    (folder / "corpus").mkdir()
    (folder / "corpus/seed").write_bytes(
        (TESTS / seed).read_bytes() if isinstance(seed, str) else seed
    )
    logging.disable()

    def one(data):
        (folder / name).write_bytes(data)
        with suppress(mc.MicrocosmError):
            parse(folder / name)

    atheris.Setup([sys.argv[0], *sys.argv[2:], str(folder / "corpus")], one)
    atheris.Fuzz()
