"""From a Shadertoy's description to what `mc.Shadertoy` draws."""

import logging
import os
from collections.abc import Sequence, Sized
from functools import cache
from pathlib import Path
from typing import Any

from microcosm64 import checks
from microcosm64.audio import files
from microcosm64.audio.music import Music
from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.errors import ArgumentError, SourceError, brief
from microcosm64.files import reads
from microcosm64.formats import video
from microcosm64.formats.dialects.pictures import with_pictures
from microcosm64.formats.shadertoy import folder, media
from microcosm64.formats.shadertoy.description import Description, InputSpec, Pass
from microcosm64.formats.shadertoy.reader import describe
from microcosm64.packing import report
from microcosm64.paths import StrPath, beside, shown, why_missing
from microcosm64.show.shader.bonzomatic import Fft, ImageSets
from microcosm64.show.shader.channels import (
    Input,
    Keyboard,
    cubemap,
    noise_cubemap,
    noise_picture,
    noise_volume,
    picture,
)
from microcosm64.show.shader.main_image import MainImage, with_desktop_names
from microcosm64.show.shader.passes import BufferPass, CubePass, Plan
from microcosm64.show.shader.sized_passes import QuadPass, SizedPass
from microcosm64.show.shader.sound import ShaderSound
from microcosm64.show.shader.spectrum import AudioImage, Spectrum
from microcosm64.show.shader.video import Video

log = logging.getLogger(__name__)

_SAMPLERS = {"cubemap": "samplerCube", "volume": "sampler3D"}
_STAND_INS = {"music": "audio", "microphone": "audio", "video": "texture", "webcam": "texture"}


_MADE_HERE = {"keyboard": Keyboard, "fft": Fft, "audio image": AudioImage, "images": ImageSets}
_CHANNELS: dict[str, Any] = {
    **_MADE_HERE,
    "video": Video,
    "texture": picture,
    "volume": picture,
    "cubemap": cubemap,
}
_NOISES = {"texture": noise_picture, "volume": noise_volume, "cubemap": noise_cubemap}

_Read = tuple[int | str, str, Any, Any, Any]
"""A channel's number or name, its kind, what it holds or else None, its filter and its wrap."""


def read_shadertoy(
    caller: Path,
    path: StrPath,
    index: int,
    media_folder: StrPath | None,
    channels: Sequence[StrPath | None],
    dialect: str | None,
) -> Plan:
    if isinstance(channels, str) or not isinstance(channels, Sized):
        raise ArgumentError(f"channels must be a list of files, not {brief(channels)}")
    checks.whole("the number of channels", len(channels), 0, 4)
    description = describe(Path(os.path.abspath(beside(caller, path))), index, dialect)
    folders = [description.folder]
    if media_folder is not None:
        folders.insert(0, beside(caller, media_folder))
        if not folders[0].is_dir():
            raise SourceError(f"there is no media folder {shown(folders[0])}")
    given = {n: beside(caller, file) for n, file in enumerate(channels) if file is not None}

    def is_there(spec: InputSpec) -> bool:
        is_found = spec.channel in given or media.find(spec.name, folders, spec.place)
        if not is_found and (spec.name or spec.stand_in == "logo"):
            _warn_once(folders[0], repr(spec.name or spec.uniform), False)
        return bool(is_found)

    return _Reader(with_pictures(description, is_there), folders).plan(given)


class _Reader:
    def __init__(self, description: Description, folders: list[Path]) -> None:
        self._folders, self._passes = folders, description.passes
        self._main = description.main
        self._drawn = [p for kind in ("buffer", "cubemap", "image") for p in self._of(kind)]
        self._music: dict[Path, Music] = {}

    def plan(self, given: dict[int, Path]) -> Plan:
        for each in self._passes:
            for spec in filter(_is_lost, each.inputs):
                if each.kind != "image" or spec.channel not in given:
                    _warn_of_lost_pass(spec, self._folders[0])
        slots = {w.channel for each in self._passes for w in each.inputs if w.uniform}
        drawn = [self._inputs_of(each, given, slots) for each in self._drawn]
        passes = [
            (_maker_of(each), self._code(each, inputs), _planned(inputs))
            for each, inputs in zip(self._drawn, drawn, strict=True)
        ]
        sound = None
        for each in self._of("sound"):
            # It is drawn before the first frame, when all else is still black.
            stills = [self._input(w) for w in each.inputs if w.kind in _NOISES]
            others = [self._input(w) for w in each.inputs if w.kind == "pass"]
            code = self._code(each, stills + others)
            # By which a reload tells that the sound has changed.
            stage_text = folder.pass_stage_text(*self._common(), each.code)
            vars(code)["saved"] = [*map(reads.stamp, stage_text.files)]
            sound = ShaderSound, code, _planned(stills)
        return passes, sound, next(iter(self._music.values()), None)

    def _inputs_of(self, each: Pass, given: dict[int, Path], slots: set[int]) -> list[_Read]:
        """A user's file goes to the named samplers that have its number, or else to an iChannel."""
        is_main = each.id == self._main if self._main else each.kind == "image"
        own = {n: file for n, file in given.items() if is_main and n not in slots}
        if own and not getattr(each.code, "has_shadertoys_names", True):
            problem = f"{shown(each.code.file)} reads no picture {min(own)}"
            raise SourceError(f"{problem}, so it has no use for {shown(own[min(own)])}")
        inputs = [
            self._given(given[w.channel], w) if w.uniform and w.channel in given else self._input(w)
            for w in each.inputs
            if w.channel not in own and not _is_lost(w)
        ]
        usual = (
            folder.usual_spec(n, media.kind_of(file.name), "", "", []) for n, file in own.items()
        )
        return inputs + [self._given(own[spec.channel], spec) for spec in usual]

    def _of(self, kind: str) -> list[Pass]:
        return [each for each in self._passes if each.kind == kind]

    def _common(self) -> list[StagePart]:
        return [each.code for each in self._of("common")]

    def _code(self, each: Pass, inputs: list[_Read]) -> MainImage:
        kinds: dict[int | str, str] = {
            w.channel: "cubemap" for w in each.inputs if w.kind == "lost cubemap"
        }
        kinds |= {n: self._drawn[what].kind if k == "pass" else k for n, k, what, *_ in inputs}
        count = max([3, *(number for number in kinds if isinstance(number, int))]) + 1
        samplers = [_SAMPLERS.get(kinds.get(number, ""), "sampler2D") for number in range(count)]
        return MainImage([*self._common(), each.code], each.kind, samplers)

    def _given(self, file: Path, spec: InputSpec) -> _Read:
        if not file.is_file():
            raise SourceError(f"cannot open {shown(file)}: {why_missing(file)}")
        return self._read(spec._replace(kind=media.kind_of(file.name)), [file])

    def _input(self, spec: InputSpec) -> _Read:
        kind, name = spec.kind, spec.name
        what: Any = None
        if kind == "pass":
            ids = [each.id for each in self._drawn[:-1]]
            if not name or name not in ids:
                problem = f"iChannel{spec.channel} reads {name!r:.60}, but there is no such pass"
                raise SourceError(f"{spec.place}: {problem}")
            what = ids.index(name)
        elif kind == "show":
            kind = "audio"
        elif kind == "blank":
            kind, what = "texture", ((1, 1), "rgba8", bytes(4))
        elif kind in _MADE_HERE:
            what = spec.details
        elif self._main and not name:  # a web address, of which its reader has warned
            kind = _STAND_INS.get(kind, kind)
        else:
            is_device = kind in ("microphone", "webcam")
            names = spec.details or (
                media.face_names(name) if kind == "cubemap" else [name] * (not is_device)
            )
            found = {each: media.find(each, self._folders, spec.place) for each in names}
            missing = [repr(each) for each, file in found.items() if not file]
            if found and not missing:
                return self._read(spec, [*filter(None, found.values())])
            _warn_once(self._folders[0], missing[0] if missing else f"a {kind}", is_device)
            kind = _STAND_INS.get(kind, kind)
        return _key_of(spec), kind, what, spec.filter, spec.wrap

    def _read(self, spec: InputSpec, found: list[Path]) -> _Read:
        kind, file = spec.kind, found[0]
        what: Any
        reads.note(file)
        if kind == "music":
            kind, what = "audio", self._music.setdefault(file, files.read_music(file))
        elif kind == "video":
            report("video", file)
            what = file, video.require_video(file), spec.is_upright, spec.is_srgb
        elif kind == "volume":
            what = media.volume(file)
        else:
            what = media.picture(found, spec.is_upright, spec.is_srgb)
        return _key_of(spec), kind, what, spec.filter, spec.wrap


def _key_of(spec: InputSpec) -> int | str:
    return with_desktop_names(spec.uniform) or spec.channel


def _maker_of(each: Pass) -> tuple[Any, ...] | None:
    if each.kind != "buffer":
        return (CubePass,) if each.kind == "cubemap" else None
    if each.size or each.code._vertex or each.format != "rgba32f":
        maker = QuadPass if each.code._vertex else SizedPass
        return maker, each.format, each.size or ("WIDTH", "HEIGHT")
    return (BufferPass,)


def _planned(inputs: list[_Read]) -> list[Input]:
    def source(kind: str, what: Any) -> Any:
        if kind == "pass":
            return what
        if kind == "audio":
            return Spectrum, what
        return (
            (_NOISES[kind],) if kind in _NOISES and not what else (_CHANNELS[kind], *(what or ()))
        )

    return [
        (number, source(kind, what), filter, wrap) for number, kind, what, filter, wrap in inputs
    ]


def _is_lost(spec: InputSpec) -> bool:
    return spec.kind.startswith("lost")


@cache
def _warn_of_lost_pass(spec: InputSpec, folder: Path) -> None:
    """Once for each shader, however often it is loaded."""
    problem = f"iChannel{spec.channel} reads {spec.name}, which has no pass and so is black"
    log.warning("%s: %s", spec.place, problem)


@cache
def _warn_once(folder: Path, name: str, is_device: bool) -> None:
    problem = (
        "is not opened by a shader" if is_device else f"is not in {shown(folder)}: see --media"
    )
    until = " unless you play with --input" if name == "a microphone" else ""
    log.warning("%.200s %s, and has a stand-in%s", name, problem, until)
