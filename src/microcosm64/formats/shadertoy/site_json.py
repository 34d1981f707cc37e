"""The JSON of Shadertoy's API, and that of the site's export."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.compilers.glsl.stage_text import StageText
from microcosm64.errors import SourceError
from microcosm64.files.reads import kept_until_saved
from microcosm64.formats.shadertoy.description import Description, InputSpec, Pass
from microcosm64.paths import shown, why_missing

MAX_JSON_BYTES = 64 * 2**20

# The API's ids, and the export's for the same passes.
_IDS = {"257": "4dXGR8", "258": "XsXGR8", "259": "4sXGR8", "260": "XdfGR8", "41": "4dX3Rr"}
_TITLES = dict(zip(_IDS.values(), [*(f"Buffer {n}" for n in "ABCD"), "Cube A"], strict=True))
_KINDS = {"buffer": "pass", "musicstream": "music", "mic": "microphone"}
_MOST = {"image": 1, "buffer": 4, "cubemap": 1, "sound": 1, "common": 1}


class _Model(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Sampler(_Model):
    """It has an "srgb" too, which the site's player ignores."""

    filter: Literal["nearest", "none", "linear", "mipmap"] = "linear"
    wrap: Literal["clamp", "repeat"] = "clamp"
    vflip: bool = True


class _Input(_Model):
    channel: Annotated[int, Field(ge=0, le=3)]
    type: Literal[
        "texture", "buffer", "cubemap", "volume", "keyboard",
        "music", "musicstream", "mic", "video", "webcam",
    ] = Field(validation_alias=AliasChoices("type", "ctype"))  # fmt: skip
    id: str = ""
    path: str = Field("", validation_alias=AliasChoices("filepath", "src"))
    sampler: _Sampler = _Sampler()


class _Output(_Model):
    id: str


class _Pass(_Model):
    type: Literal["image", "buffer", "common", "sound", "cubemap"]
    code: str
    inputs: list[_Input] = []
    outputs: list[_Output] = []


class _Info(_Model):
    name: str = ""


class _Shader(_Model):
    renderpass: list[_Pass]
    info: _Info = _Info()


class _Tab(StagePart):
    """A pass's code. Its errors read `ocean.json (Buffer A):12: ...`."""

    def __init__(self, file: Path, title: str, text: str) -> None:
        self.file = file.with_name(f"{file.name} ({title})")
        self._text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def _add_to(self, stage_text: StageText) -> None:
        stage_text._charge(len(self._text), shown(self.file))
        stage_text.add_text(self._text.replace("\0", " "), self.file)


def names_in(file: Path) -> list[str]:
    """The name of each shader in it."""
    names = ("".join(filter(str.isprintable, each.info.name)) for each in _shaders(file))
    return [name or f"shader {number}" for number, name in enumerate(names, 1)]


def describe(file: Path, index: int) -> Description:
    shader = _shaders(file)[index]
    kinds: list[str] = [each.type for each in shader.renderpass]
    for kind, most in _MOST.items():
        if kinds.count(kind) > most or "image" not in kinds:
            counted = f"{kinds.count(kind)} {kind} passes, and may have {most}"
            raise SourceError(f"{shown(file)} has {counted}")
    ids = {_id_of(each) for each in shader.renderpass if each.type in ("buffer", "cubemap")} - {""}
    passes = []
    for each in shader.renderpass:
        id = _id_of(each)
        title = (
            _TITLES.get(id, "Buffer") if each.type in ("buffer", "cubemap") else each.type.title()
        )
        code = _Tab(file, title, each.code)
        inputs = [_spec(given, shown(code.file), ids) for given in each.inputs]
        passes.append(Pass(each.type, id, code, inputs))
    return Description(file.parent, passes)


def _id(text: str) -> str:
    return _IDS.get(text, text)


def _id_of(given: _Pass) -> str:
    usual = _IDS["41"] if given.type == "cubemap" else ""
    return _id(given.outputs[0].id) if given.outputs else usual


def _spec(given: _Input, place: str, passes: Collection[str]) -> InputSpec:
    kind, sampler = _KINDS.get(given.type, given.type), given.sampler
    if kind == "cubemap" and _id(given.id) == _IDS["41"]:
        kind = "pass"
    # Only a file's own name counts, so no path leads out of the folder.
    name = _id(given.id) if kind == "pass" else given.path.replace("\\", "/").rpartition("/")[2]
    if kind == "pass" and name not in passes:  # the site keeps the input when a tab is deleted
        kind, name = f"lost {given.type}", _TITLES.get(name, f"the buffer {name!r:.60}")
    filter = "nearest" if sampler.filter == "none" else sampler.filter
    return InputSpec(given.channel, kind, name, place, filter, sampler.wrap, sampler.vflip)


@kept_until_saved
def _shaders(file: Path) -> list[_Shader]:
    def fault(problem: str) -> SourceError:
        return SourceError(f"cannot read {shown(file)}: {problem}")

    if not file.is_file():
        raise fault(why_missing(file))
    if file.stat().st_size > MAX_JSON_BYTES:
        raise fault(f"it is past {MAX_JSON_BYTES >> 20} MiB")
    try:
        stored: Any = json.loads(file.read_text(encoding="utf-8-sig", errors="replace"))
    except json.JSONDecodeError as error:
        if "\0" in error.doc:
            raise fault("it is binary or UTF-16: save it as UTF-8 text") from None
        is_cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if is_cut else "it is not JSON, or is cut short"
        raise fault(f"{cause} (line {error.lineno}: {error.msg})") from None
    except (RecursionError, ValueError):
        raise fault("it nests too deeply, or has too long a number") from None
    items = stored if isinstance(stored, list) else [stored]
    for item in items:
        if isinstance(item, dict) and "Error" in item:
            raise fault(f"it is an error from Shadertoy's API: {item['Error']!r:.200}")
    bare = [item.get("Shader", item) if isinstance(item, dict) else item for item in items]
    try:
        shaders = TypeAdapter(list[_Shader]).validate_python(bare)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"][not isinstance(stored, list) :])) or "the whole"
        problem = first["msg"].partition(" or instance")[0].lower()
        raise fault(f"it is not a Shadertoy ({where}: {problem})") from None
    if not shaders:
        raise fault("its list of shaders is empty")
    return shaders
