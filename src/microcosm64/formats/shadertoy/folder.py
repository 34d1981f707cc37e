"""A Shadertoy as files, one to a pass, which pragmas wire together."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from microcosm64.compilers.glsl.stage_text import Line, Listing
from microcosm64.errors import ShaderError
from microcosm64.files import reads
from microcosm64.formats.shadertoy.description import Description, Pass, Wiring
from microcosm64.formats.shadertoy.media import kind_of
from microcosm64.gl.code import GlslFile, Piece
from microcosm64.show.shader.main_image import LATE_MACROS

_PASSES = {
    "common.glsl": "common",
    "common.frag": "common",
    **{f"buffer_{letter}.frag": "buffer" for letter in "abcd"},
    "cube_a.frag": "cubemap",
    "sound.frag": "sound",
    "image.frag": "image",
}
_DEVICES = {"keyboard": "keyboard", "music": "show", "microphone": "microphone", "webcam": "webcam"}
_OPTIONS = "nearest", "linear", "mipmap", "clamp", "repeat", "noflip", "srgb", "cubemap"


def pass_files(image: Path) -> dict[Path, str]:
    """Each file's kind of pass. Only a file called image.frag has company."""
    if image.name.casefold() != "image.frag":
        return {image: "image"}
    for name in _PASSES:
        reads.note(image.with_name(name))  # it may yet be made
    files = {reads.file_called(name, image.parent): kind for name, kind in _PASSES.items()}
    return {file: kind for file, kind in files.items() if file}


def listing_of(file: Path) -> Listing:
    """Of any GLSL file. Its program's `defines` are not known, so it has all that it may need."""
    return _filled(Listing(), [GlslFile(file)])


def pass_listing(*pieces: Piece) -> Listing:
    """Of a pass, after any Common code."""
    listing = Listing(())
    listing.branches.leave_to_driver(LATE_MACROS)
    return _filled(listing, pieces)


def listings(description: Description) -> list[Listing]:
    """One for each pass, bar Common, which stands in them all."""
    common = [each.code for each in description.passes if each.kind == "common"]
    return [
        pass_listing(*common, each.code) for each in description.passes if each.kind != "common"
    ]


def _filled(listing: Listing, pieces: Sequence[Piece]) -> Listing:
    """With as much as can be read. A fault is for the program's build to report."""
    with suppress(ShaderError):
        for piece in pieces:
            piece._add_to(listing)
    for each in *listing.files, *(tweak.sheet.path for tweak in listing.tweaks):
        reads.note(each)
    return listing


def describe(image: Path) -> Description:
    kinds = pass_files(image)
    common = [GlslFile(file) for file, kind in kinds.items() if kind == "common"]
    with reads.listening(lambda _: None):  # without Common's macros, other files may be read
        alone = [pass_listing(GlslFile(file)) for file in kinds] if common else []
    included = {file for listing in alone for file in [*listing.files][1:]}
    common = [each for each in common if each.file not in included]  # or its author has placed it
    shared = pass_listing(*common).channels
    passes = [Pass("common", each.file.stem.casefold(), each, []) for each in common]
    for file, kind in kinds.items():
        if kind != "common":
            channels = pass_listing(*common, GlslFile(file)).channels[len(shared) :]
            passes.append(
                Pass(kind, file.stem.casefold(), GlslFile(file), [*map(_wiring, channels)])
            )
    return Description(image.parent, passes)


def _wiring(line: Line) -> Wiring:
    match = re.fullmatch(r'(?i).*?microcosm\s+channel([0-3])\s+(?:"([^"]+)"|(\w+))(.*)', line.text)
    if not match:
        form = 'channel0 to channel3, and then a pass, a device or a "file"'
        raise ShaderError(f"{line.place}: write #pragma microcosm {form}")
    file, word, options = match[2], (match[3] or "").lower(), match[4].lower().split()
    for option in options:
        if option not in _OPTIONS:
            known = ", ".join(_OPTIONS)
            raise ShaderError(f"{line.place}: a channel has no option {option!r}, only {known}")
    if file:
        kind = "cubemap" if "cubemap" in options else kind_of(file)
    else:
        kind = _DEVICES.get(word, "pass")
    return usual_wiring(int(match[1]), kind, (file or word).replace("\\", "/"), line.place, options)


def usual_wiring(channel: int, kind: str, name: str, place: str, options: list[str]) -> Wiring:
    """With the sampler that the site gives that kind of input, where `options` are silent."""
    is_still = kind in ("texture", "cubemap", "volume")
    filter = "mipmap" if is_still else "nearest" if kind == "keyboard" else "linear"
    filter = next((each for each in options if each in _OPTIONS[:3]), filter)
    repeats = "repeat" in options or (is_still and "clamp" not in options)
    is_upright = kind != "cubemap" and "noflip" not in options
    wrap = "repeat" if repeats else "clamp"
    return Wiring(channel, kind, name, place, filter, wrap, is_upright, "srgb" in options)
