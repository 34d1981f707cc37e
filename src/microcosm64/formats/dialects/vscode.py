"""The shader-toy extension of VS Code, whose directives wire a Shadertoy's inputs."""

import logging
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import ascii_uppercase, digits

from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.errors import ShaderError
from microcosm64.formats.dialects.detection import VSCODE_DIRECTIVE, text_of, uncommented
from microcosm64.formats.dialects.pictures import shown_last
from microcosm64.formats.dialects.translation import Translated, input_tweak
from microcosm64.formats.shadertoy import media
from microcosm64.formats.shadertoy.description import Description, InputSpec, Pass
from microcosm64.formats.tweaks import Tweak, as_value

log = logging.getLogger(__name__)

MAX_PASSES = 64
_SHADERS = ".glsl", ".frag", ".fs", ".fsh"
_FACES = (
    "px nx py ny pz nz",
    "posx negx posy negy posz negz",
    "e w u d n s",
    "east west up down north south",
)
_KEYS = {name: ord(name) for name in ascii_uppercase + digits}
_KEYS |= {"Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Ctrl": 17, "Alt": 18, "Escape": 27}
_KEYS |= {"Space": 32, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36}
_KEYS |= {"LeftArrow": 37, "UpArrow": 38, "RightArrow": 39, "DownArrow": 40}
_KEYBOARD = (
    "uniform sampler2D mc_keys;",
    *(f"const int Key_{name} = {code};" for name, code in _KEYS.items()),
    *(
        f"bool isKey{state}(int k) {{ return texelFetch(mc_keys, ivec2(k, {row}), 0).r > 0.5; }}"
        for row, state in enumerate(("Down", "Pressed", "Toggled", "Released"))
    ),
)
_UNIFORM = (
    r"#iUniform\s+(float|int|i?vec[234]|color3)\s+([A-Za-z_]\w*)\s*(?:=(.*?))?"
    r"(?:\bin\s*\{(.*)\})?\s*(?:\bstep\b.*?)?;?"
)
_NUMBER = r"(?<![\w.])[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def describe(file: Path) -> Description:
    passes: dict[Path, Pass | None] = {}

    def add(shader: Path) -> None:
        """After those that it reads."""
        passes[shader] = None
        lines = [*_directives(shader)]
        inputs = [*_channels(shader, lines, file.parent)]
        for spec in inputs:
            if spec.kind == "pass" and Path(spec.name) not in passes:
                if len(passes) == MAX_PASSES:
                    raise ShaderError(f"{spec.place}: there may be only {MAX_PASSES} passes")
                add(Path(spec.name))
        if any(line.text.startswith("#iKeyboard") for line in lines):
            inputs.append(
                InputSpec(-1, "keyboard", "", "", "nearest", uniform="mc_keys", details=(4,))
            )
        del passes[shader]
        passes[shader] = Pass("buffer", str(shader), _stage(shader, lines), inputs)

    add(file)
    return shown_last(file, [*filter(None, passes.values())])


def _directives(file: Path) -> Iterator[Line]:
    for number, text in enumerate(uncommented(text_of(file)).split("\n"), 1):
        if re.match(VSCODE_DIRECTIVE, text):
            yield Line(text.strip(), file, number)


def _stage(file: Path, lines: list[Line]) -> Translated:
    before, tweaks, edits = ["vec4 iMouseButton = vec4(iMouse.z > 0.0, 0, 0, 0);"], [], []
    for line in lines:
        if line.text.startswith("#iUniform"):
            kind, tweak = _uniform(line)
            tweaks.append(tweak)
            before.append(f"{kind} {tweak.name} = {kind}({tweak.uniform});")
        elif line.text.startswith("#iKeyboard") and _KEYBOARD[0] not in before:
            before += _KEYBOARD
        elif line.text.startswith("#Strict"):
            edits.append((r"\bmain\b", "mc_unused_main"))
            edits.append((r"\bgl_FragColor\b", "mc_output"))
        elif line.text.startswith("#iFirstP"):
            before.append("mat4 iViewMatrix = mat4(1.0);")
            _warn_once(
                f"{line.place}: there are no first-person controls, so the view stands still"
            )
        elif line.text.startswith("#iVertex"):
            raise ShaderError(f"{line.place}: #iVertex is not supported", [file])
    return Translated(file, before, tweaks, edits=edits, has_shadertoys_names=True)


def _uniform(line: Line) -> tuple[str, Tweak]:
    form = "#iUniform float name = 1.0 in { 0.0, 2.0 }, with a float, an int, a vector or a color3"
    if not (found := re.fullmatch(_UNIFORM, line.text)):
        raise ShaderError(f"{line.place}: write {form}", [line.file])
    kind, name = found[1], found[2]
    given, limits = ([*map(float, re.findall(_NUMBER, text or ""))] for text in found.groups()[2:])
    count = int(kind[-1]) if kind[-1].isdigit() else 1
    given = given or limits[:1] or [0.0]
    numbers = tuple(given * count if len(given) == 1 else given)
    if len(numbers) != count or any(as_value(each) is None for each in (*numbers, *limits)):
        raise ShaderError(f"{line.place}: write {form}", [line.file])
    default = numbers if count > 1 else int(numbers[0]) if kind == "int" else numbers[0]
    low, high = min(limits or (0, *numbers)), max(limits or (1, *(2 * n for n in numbers)))
    form = "" if kind == "color3" else "vector"
    tweak = input_tweak(line.file, name, default, low=low, high=high, form=form)
    return kind.replace("color", "vec"), tweak


def _channels(file: Path, lines: list[Line], folder: Path) -> Iterator[InputSpec]:
    settings: dict[int, dict[str, str]] = {}
    for line in (each for each in lines if each.text.startswith("#iChannel")):
        found = re.fullmatch(r"""#iChannel(\d)(?:::(\w+))?\s*(["'])(.*)\3\s*;?""", line.text)
        if not found:
            raise ShaderError(f'{line.place}: write #iChannel0 "file://picture.png"', [file])
        own = settings.setdefault(int(found[1]), {})
        own |= {found[2]: found[4].lower()} if found[2] else {"": found[4], "place": line.place}
    for channel, own in settings.items():
        if "" in own:
            filters = own.get("MinFilter", "") + own.get("MagFilter", "")
            filter = "mipmap" if "mip" in filters else "nearest" if "near" in filters else "linear"
            wrap = own.get("WrapMode") if own.get("WrapMode") in ("clamp", "mirror") else "repeat"
            spec = InputSpec(channel, "", "", own["place"], filter, str(wrap))
            yield _with_source(spec, own[""], own.get("Type") == "cubemap", file, folder)


def _with_source(spec: InputSpec, source: str, is_cube: bool, file: Path, top: Path) -> InputSpec:
    """Every file must lie in the folder `top`, which is the first shader's."""
    if source == "self":
        return spec._replace(kind="pass", name=str(file))
    path = source.removeprefix("file://").replace("\\", "/")
    kind = "cubemap" if is_cube else media.kind_of(path)
    if "://" in path:
        _warn_once(f"{spec.place}: a web address is never fetched, so it has a stand-in")
        return spec._replace(kind=kind, name="")
    name = (file.parent.relative_to(top) / path).as_posix()
    if name.lower().endswith(_SHADERS):
        if not (found := media.find(name, [top], spec.place)):
            raise ShaderError(f"{spec.place}: there is no shader {path!r:.200}", [top / name])
        return spec._replace(kind="pass", name=str(found))
    if is_cube:
        sets = [tuple(name.replace("{}", face) for face in faces.split()) for faces in _FACES]
        faces = next((each for each in sets if media.find(each[0], [top], spec.place)), sets[0])
        return spec._replace(kind=kind, name=name, details=faces, is_upright=False)
    return spec._replace(kind=kind, name=name)


@cache
def _warn_once(message: str) -> None:
    log.warning("%s", message)
