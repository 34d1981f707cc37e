"""Makes a whole desktop fragment shader of a `mainImage` that was written for WebGL."""

import re
from pathlib import Path

from microcosm64.gl.code import Piece
from microcosm64.gl.listing import Listing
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
}


class MainImage(Piece):
    """A `mainImage` shader, between Shadertoy's uniforms and a `main` that calls it."""

    def __init__(self, code: Piece) -> None:
        self._code, self.file = code, code.file

    def _add_to(self, listing: Listing) -> None:
        listing.add_file(_HERE / "inputs.glsl")
        ours = [line.text for line in listing.lines]
        self._code._add_to(listing)
        listing.version = None  # "300 es" would not go with our lines, and ours reads it as well
        theirs = listing.lines[len(ours) :]
        text = "\n".join(line.text for line in theirs)
        self._check(listing, text)
        adapted = _adapted(text, ours).split("\n")
        listing.lines[len(ours) :] = (
            line._replace(text=new) for line, new in zip(theirs, adapted, strict=True)
        )
        # An error in our main() comes of theirs, an unclosed brace say: it gets their last line.
        last = next(line for line in reversed(theirs) if line.text.strip())
        main_at = len(listing.lines)
        if re.search(r"\bvoid\s+mainImage\s*\(", text):
            # A wrapper, for anti-aliasing say, renames the inner mainImage with a macro.
            listing.lines.append(last._replace(text="#undef mainImage"))
        listing.add_file(_HERE / "main.glsl")
        listing.lines[main_at:] = (
            last._replace(text=line.text) for line in listing.lines[main_at:]
        )

    def _check(self, listing: Listing, text: str) -> None:
        if not re.search(r"\bmainImage\b", text):
            problem = "there is no mainImage: define void mainImage(out vec4 color, in vec2 pixel)"
            if re.search(r"\bvoid\s+main\s*\(", text):
                problem += " in place of main(), or draw this from Python with Program or tiny"
            raise listing.error(shown(self.file), problem)
        for pragma, line in listing.pragmas.items():
            if pragma != "hdr":
                raise listing.error(line.place, f"unknown pragma {pragma!r}: did you mean 'hdr'?")


def _adapted(text: str, our_lines: list[str]) -> str:
    """`text` as desktop GLSL, line for line."""
    text = text.replace("\u00a0", " ")  # as web pages indent
    if re.search(r"#\s*define\s+HW_PERFORMANCE\b", text):
        text = re.sub(r"\bHW_PERFORMANCE\b", "MC_HW_PERFORMANCE", text)
    # Shadertoy's own list of inputs is often pasted along with a shader.
    text = re.sub(r"uniform +samplerXX +iChannel0\.\.3;", "", text)
    for declaration in our_lines:
        if declaration.startswith("uniform"):
            pattern = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", declaration)))
            text = re.sub(pattern, lambda found: "\n" * found[0].count("\n"), text)
    # An `out` parameter starts undefined, but many shaders add to theirs before they set it.
    text = re.sub(r"(mainImage\w*\s*\(\s*)out\b", r"\1inout", text)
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
