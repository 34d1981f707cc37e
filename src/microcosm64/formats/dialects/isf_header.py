"""The JSON in an ISF file's first comment, in version 1 or 2."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from microcosm64.errors import ShaderError
from microcosm64.formats.dialects.detection import ISF_HEADER, text_of
from microcosm64.paths import shown

MAX_PASSES, MAX_INPUTS = 64, 256

_Name = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,99}$")]
_Number = Annotated[float, Field(gt=-(2**31), lt=2**31)]
_Flag = Annotated[bool, BeforeValidator(lambda v: v != 0 if isinstance(v, int | float) else v)]
_Numbers = Annotated[
    list[_Number], BeforeValidator(lambda v: v if isinstance(v, list) else [v] * (v is not None))
]


class _Model(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, given: Any) -> Any:
        return {k.lower(): v for k, v in given.items()} if isinstance(given, dict) else given


class Input(_Model):
    name: _Name
    type: Literal[
        "float", "bool", "event", "long", "point2D", "color", "image", "audio", "audioFFT"
    ]
    default: _Numbers = []
    min: _Numbers = []
    max: _Numbers = []
    values: list[_Number] = []
    labels: list[str] = []


class Buffer(_Model):
    target: _Name | Literal[""] = ""
    persistent: _Flag = False
    float: _Flag = False
    width: str = ""
    height: str = ""


class Imported(_Model):
    name: _Name
    path: str


def _listed(key: str) -> BeforeValidator:
    """Such things come as a list, or as an object that has their names for its keys."""

    def as_list(given: Any) -> Any:
        if isinstance(given, dict):
            return [{key: k, **v} if isinstance(v, dict) else v for k, v in given.items()]
        if isinstance(given, list):
            return [{key: each} if isinstance(each, str) else each for each in given]
        return given

    return BeforeValidator(as_list)


class Header(_Model):
    inputs: list[Input] = Field([], max_length=MAX_INPUTS)
    passes: list[Buffer] = Field([], max_length=MAX_PASSES)
    imported: Annotated[list[Imported], _listed("name")] = []
    persistent_buffers: Annotated[list[Buffer], _listed("target")] = []
    """Version 1's."""


def header_of(file: Path) -> Header:
    text = text_of(file)
    if not (found := ISF_HEADER.match(text)):
        raise fault(file, "an ISF file starts with a /* comment */ that holds a JSON object")
    try:
        stored = json.JSONDecoder(strict=False).raw_decode(found[1])[0]
        return Header.model_validate(stored)
    except json.JSONDecodeError as error:
        line = text.count("\n", 0, found.start(1)) + error.lineno
        raise ShaderError(f"{shown(file)}:{line}: in the JSON: {error.msg}", [file]) from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part).upper() for part in first["loc"][:3])
        problem = f"{where}: {first['msg'].lower()}"
        raise fault(file, problem, json.dumps(first["input"])) from None
    except (RecursionError, ValueError):
        raise fault(file, "its JSON nests too deeply, or has too long a number") from None


def fault(file: Path, problem: str, near: str = "") -> ShaderError:
    """At the first line that has the text `near`."""
    line = text_of(file).count("\n", 0, max(text_of(file).find(near), 0)) + 1
    return ShaderError(f"{shown(file)}:{line}: {problem:.300}", [file])
