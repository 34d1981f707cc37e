"""Makes a whole desktop fragment shader of a `mainImage` that was written for WebGL."""

import re
from collections.abc import Sequence
from pathlib import Path

from microcosm64.gl.code import Piece
from microcosm64.gl.listing import Line, Listing
from microcosm64.paths import shown

_HERE = Path(__file__).parent

_RESERVED_ON_THE_DESKTOP = (
    "active|buffer|coherent|common|filter|noise[1-4]|packed|partition|patch|precise|readonly"
    "|resource|restrict|row_major|sample|shared|subroutine|writeonly"
)
"""Ordinary names in one WebGL or the other, which later GLSL took for itself."""

_OLD_NAMES = {
    "iGlobalTime": "iTime",
    "iGlobalFrame": "iFrame",
    "iGlobalDelta": "iTimeDelta",
    "texture2D": "texture",
    "texture2DLod": "textureLod",
    "texture2DLodEXT": "textureLod",
    "texture2DGradEXT": "textureGrad",
    "texture2DProj": "textureProj",
    "textureCube": "texture",
    "textureCubeLod": "textureLod",
}


_ENTRIES = {
    "image": "void mainImage(out vec4 color, in vec2 pixel)",
    "buffer": "void mainImage(out vec4 color, in vec2 pixel)",
    "cubemap": "void mainCubemap(out vec4 color, in vec2 pixel, in vec3 origin, in vec3 ray)",
    "sound": "vec2 mainSound(int number, float time)",
}


class MainImage(Piece):
    """A pass of that `kind`, between Shadertoy's uniforms and a `main` that calls it.

    `samplers` are the types of its channels, if its pragmas or its JSON have been read.
    """

    def __init__(
        self, pieces: Sequence[Piece], kind: str = "image", samplers: Sequence[str] | None = None
    ) -> None:
        self._pieces, self._kind, self._samplers = pieces, kind, samplers
        self.file = pieces[-1].file

    def _add_to(self, listing: Listing) -> None:
        listing.add_file(_HERE / "inputs.glsl")
        for number, sampler in enumerate(self._samplers or ()):
            usual = f"uniform sampler2D iChannel{number};"
            at = [line.text for line in listing.lines].index(usual)
            listing.lines[at] = listing.lines[at]._replace(text=usual.replace("sampler2D", sampler))
        ours = [line.text for line in listing.lines]
        for piece in self._pieces:
            piece._add_to(listing)
        listing.version = None  # "300 es" would not go with our lines, and ours reads it as well
        listing.extensions.clear()  # all that WebGL's extensions give is in desktop GLSL
        theirs = listing.lines[len(ours) :]
        text = "\n".join(line.text for line in theirs)
        self._check(listing, text)
        adapted = zip(theirs, _adapted(text, ours).split("\n"), strict=True)
        # An error in our main() comes of theirs, an unclosed brace say: it gets their last line.
        last = next(line for line in reversed(theirs) if line.text.strip())
        lines = [line._replace(text=new) for line, new in adapted]
        lines += (last._replace(text=each) for each in self._main(text))
        listing.lines[len(ours) :] = _zeroed(lines)

    def _main(self, text: str) -> list[str]:
        main = Listing()
        main.add_file(_HERE / f"main_{self._kind}.glsl")
        is_old = re.search(r"\bmainSound\s*\((\s*(in|const|highp)\b)*\s*float\b", text)
        defines = [f"#define MC_SAMPLE_NUMBER {'' if is_old else 'mc_sample_number,'}"]
        if re.search(r"\bvoid\s+mainImage\s*\(", text):
            # A wrapper, for anti-aliasing say, renames the inner mainImage with a macro.
            defines.append("#undef mainImage")
        return defines + [line.text for line in main.lines]

    def _check(self, listing: Listing, text: str) -> None:
        entry = re.split("[ (]", _ENTRIES[self._kind])[1]
        if not re.search(rf"\b{entry}\b", text):
            problem = f"there is no {entry}: define {_ENTRIES[self._kind]}"
            if re.search(r"\bvoid\s+main\s*\(", text):
                problem += " in place of main(), or draw this from Python with Program or tiny"
            raise listing.error(shown(self.file), problem)
        for pragma, line in listing.pragmas.items():
            if pragma != "hdr":
                known = "hdr, channel0 to channel3, tweak and track"
                raise listing.error(line.place, f"unknown pragma {pragma!r}: there are {known}")
        if listing.channels and self._samplers is None:
            raise listing.error(listing.channels[0].place, "to wire channels, use mc.Shadertoy")


def _zeroed(lines: list[Line]) -> list[Line]:
    from microcosm64.tools.minifier.zeroing import zeroed

    return zeroed(lines, {"HW_PERFORMANCE": "1"})


def _adapted(text: str, our_lines: list[str]) -> str:
    """`text` as desktop GLSL, line for line."""
    text = text.replace("\u00a0", " ")  # as web pages indent
    if re.search(r"#\s*define\s+HW_PERFORMANCE\b", text):
        text = re.sub(r"\bHW_PERFORMANCE\b", "MC_HW_PERFORMANCE", text)
    text = re.sub(r"\bst_assert\b(?=\s*\((?!\s*bool\b))", "mc_assert", text)
    # Shadertoy's own list of inputs is often pasted along with a shader.
    text = re.sub(r"uniform +samplerXX +iChannel0\.\.3;", "", text)
    for declaration in our_lines:
        if declaration.startswith("uniform"):
            pattern = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", declaration)))
            text = re.sub(pattern, lambda found: "\n" * found[0].count("\n"), text)
    # An `out` parameter starts undefined, but many shaders add to theirs before they set it.
    text = re.sub(r"(main(?:Image|Cubemap)\w*\s*\(\s*)out\b", r"\1inout", text)
    text = re.sub(rf"\b({_RESERVED_ON_THE_DESKTOP})\b", r"mc_\1", text)
    text = re.sub(r"\bgl_FragCoord\b", "mc_frag_coord", text)
    # Old shaders were free to call a function of their own `texture`.
    if "texture2D" in text and re.search(r"\b(float|vec[234])\s+texture\b", text):
        text = re.sub(r"\btexture\b", "mc_texture", text)
    for old, new in _OLD_NAMES.items():
        if old in text and not re.search(
            rf"(?<!uniform )\b(define|float|int|vec4)\s+{old}\b", text
        ):
            text = re.sub(rf"\buniform float {old}\s*?;", "", text)
            text = re.sub(rf"\b{old}\b", new, text)
    return text
