"""A Shadertoy as files, one to a pass, which pragmas wire together."""

import re
from contextlib import suppress
from pathlib import Path

from microcosm64.errors import ShaderError
from microcosm64.gl.code import GlslFile
from microcosm64.gl.listing import Line, Listing
from microcosm64.tools import reads
from microcosm64.tools.shadertoy.description import Description, Pass, Wiring
from microcosm64.tools.shadertoy.media import kind_of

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
    """As much of the file as can be read. A fault in it is for its build to report."""
    listing = Listing()
    with suppress(ShaderError):
        listing.add_file(file)
    for each in *listing.files, *(tweak.sheet.path for tweak in listing.tweaks):
        reads.note(each)
    return listing


def describe(image: Path) -> Description:
    listings = {file: listing_of(file) for file in pass_files(image)}
    included = {file for listing in listings.values() for file in [*listing.files][1:]}
    passes = [
        Pass(kind, file.stem.casefold(), GlslFile(file), [*map(_wiring, listings[file].channels)])
        for file, kind in pass_files(image).items()
        if not (kind == "common" and file in included)  # then the author says where it goes
    ]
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
