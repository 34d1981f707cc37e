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
from microcosm64.formats.shadertoy import folder, media
from microcosm64.formats.shadertoy.description import Description, InputSpec, Pass
from microcosm64.formats.shadertoy.reader import describe
from microcosm64.packing import report
from microcosm64.paths import StrPath, beside, shown, why_missing
from microcosm64.show.shader.channels import (
    Input,
    Keyboard,
    cubemap,
    noise_cubemap,
    noise_picture,
    noise_volume,
    picture,
)
from microcosm64.show.shader.main_image import MainImage
from microcosm64.show.shader.passes import BufferPass, CubePass, Plan
from microcosm64.show.shader.sound import ShaderSound
from microcosm64.show.shader.spectrum import Spectrum
from microcosm64.show.shader.video import Video

log = logging.getLogger(__name__)

_SAMPLERS = {"cubemap": "samplerCube", "volume": "sampler3D"}
_STAND_INS = {"music": "audio", "microphone": "audio", "video": "texture", "webcam": "texture"}


_CHANNELS = {
    "keyboard": Keyboard,
    "video": Video,
    "texture": picture,
    "volume": picture,
    "cubemap": cubemap,
}
_NOISES = {"texture": noise_picture, "volume": noise_volume, "cubemap": noise_cubemap}
_PASSES = {"buffer": BufferPass, "cubemap": CubePass, "image": None}

_Read = tuple[int, str, Any, Any, Any]
"""A channel's number, its kind, what it holds or else None, its filter and its wrap."""


def read_shadertoy(
    caller: Path,
    path: StrPath,
    index: int,
    media_folder: StrPath | None,
    channels: Sequence[StrPath | None],
) -> Plan:
    if isinstance(channels, str) or not isinstance(channels, Sized):
        raise ArgumentError(f"channels must be a list of files, not {brief(channels)}")
    checks.whole("the number of channels", len(channels), 0, 4)
    description = describe(Path(os.path.abspath(beside(caller, path))), index)
    folders = [description.folder]
    if media_folder is not None:
        folders.insert(0, beside(caller, media_folder))
        if not folders[0].is_dir():
            raise SourceError(f"there is no media folder {shown(folders[0])}")
    given = {n: beside(caller, file) for n, file in enumerate(channels) if file is not None}
    return _Reader(description, folders).plan(given)


class _Reader:
    def __init__(self, description: Description, folders: list[Path]) -> None:
        self._folders, self._passes = folders, description.passes
        self._drawn = [p for kind in ("buffer", "cubemap", "image") for p in self._of(kind)]
        self._music: dict[Path, Music] = {}

    def plan(self, given: dict[int, Path]) -> Plan:
        for each in self._passes:
            for spec in filter(_is_lost, each.inputs):
                if each.kind != "image" or spec.channel not in given:
                    _warn_of_lost_pass(spec, self._folders[0])
        drawn = []
        for each in self._drawn:
            own = given if each.kind == "image" else {}
            wired = [w for w in each.inputs if w.channel not in own and not _is_lost(w)]
            inputs = [*map(self._input, wired)]
            drawn.append(inputs + [self._given(*pair) for pair in own.items()])
        passes = [
            (_PASSES[each.kind], self._code(each, inputs), _planned(inputs))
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

    def _of(self, kind: str) -> list[Pass]:
        return [each for each in self._passes if each.kind == kind]

    def _common(self) -> list[StagePart]:
        return [each.code for each in self._of("common")]

    def _code(self, each: Pass, inputs: list[_Read]) -> MainImage:
        kinds = {w.channel: "cubemap" for w in each.inputs if w.kind == "lost cubemap"}
        kinds |= {n: self._drawn[what].kind if k == "pass" else k for n, k, what, *_ in inputs}
        samplers = [_SAMPLERS.get(kinds.get(number, ""), "sampler2D") for number in range(4)]
        return MainImage([*self._common(), each.code], each.kind, samplers)

    def _given(self, channel: int, file: Path) -> _Read:
        if not file.is_file():
            raise SourceError(f"cannot open {shown(file)}: {why_missing(file)}")
        return self._read(folder.usual_spec(channel, media.kind_of(file.name), "", "", []), [file])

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
        elif kind != "keyboard":
            is_device = kind in ("microphone", "webcam")
            names = media.face_names(name) if kind == "cubemap" else [name] * (not is_device)
            found = {each: media.find(each, self._folders, spec.place) for each in names}
            missing = [repr(each) for each, file in found.items() if not file]
            if found and not missing:
                return self._read(spec, [*filter(None, found.values())])
            _warn_once(self._folders[0], missing[0] if missing else f"a {kind}", is_device)
            kind = _STAND_INS.get(kind, kind)
        return spec.channel, kind, what, spec.filter, spec.wrap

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
        return spec.channel, kind, what, spec.filter, spec.wrap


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
    problem = "is never opened" if is_device else f"is not in {shown(folder)}: see --media"
    log.warning("%.200s %s, and has a stand-in", name, problem)
