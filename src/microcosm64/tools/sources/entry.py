"""A shader's or a model's entry module: the few lines of Python that make a show of it."""

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from microcosm64.compilers.glsl.parts import GlslFile
from microcosm64.compilers.glsl.stage_text import StageText
from microcosm64.errors import MicrocosmError
from microcosm64.formats.dialects.detection import dialect_of
from microcosm64.formats.performance import CONTROLS, Performance
from microcosm64.formats.pragmas import rows_per_second
from microcosm64.formats.shadertoy.folder import pass_files, pass_stage_text, stage_texts
from microcosm64.formats.shadertoy.media import kind_of
from microcosm64.formats.shadertoy.reader import describe
from microcosm64.show.shader.bloom import Bloom
from microcosm64.show.show import Show
from microcosm64.show.track_uniforms import TRACK_PREFIX

SET_MEMBER_S = 10


class Shader(NamedTuple):
    file: Path
    name: str
    number: int = 0
    """Its place in a JSON's list."""
    dialect: str | None = None
    """If the user has named it."""

    @classmethod
    def of(cls, file: Path, dialect: str | None = None) -> "Shader":
        """Its name is the file's, without .frag, .glsl or both."""
        name = file.stem[:-5] if file.stem.lower().endswith(".frag") else file.stem
        return cls(file, name, 0, dialect)

    @property
    def is_shadertoy(self) -> bool:
        return (self.dialect or dialect_of(self.file)) == "shadertoy"

    def stage_texts(self) -> list[StageText]:
        """The GLSL of each of its passes. A fault is for its load to report."""
        try:
            return stage_texts(describe(self.file, self.number, self.dialect))
        except MicrocosmError:
            return []


class Options(NamedTuple):
    channels: Sequence[Path | None]
    hdr: bool
    bloom: Bloom
    media: Path | None
    tracks: Path | None
    rows_per_second: float | None = None


def shader_entry(
    shaders: Sequence[Shader],
    is_set: bool,
    options: Options,
    performance: Performance | None = None,
) -> str:
    """Every name in it is a `repr`."""
    lines = ["import microcosm64 as mc"]
    are_plain = [_is_plain(shader, options) for shader in shaders]
    if any(options.channels) and any(are_plain):
        lines += "from microcosm64.tools import read_image", "channels = [None] * 4"
        for number, file in enumerate(options.channels):
            if file:
                image = f"mc.baked(lambda: read_image({str(file)!r}))()"
                lines.append(
                    f"channels[{number}] = mc.Texture(*{image}, filter='mipmap', wrap='repeat')"
                )
    scenes = [_scene(*pair, options) for pair in zip(shaders, are_plain, strict=True)]
    more = _tracks(shaders, options)
    if performance:
        tracks = str(performance.folder / CONTROLS)
        more = f", tracks=mc.Tracks({tracks!r}), duration={performance.duration!r}"
    if performance and performance.members[1:]:
        return "\n".join([*lines, *_switching(shaders, scenes, performance), f"}}{more})", ""])
    if not is_set:
        more += "" if are_plain[0] else ", music=scene.music"
        return "\n".join([*lines, f"scene = {scenes[0]}", f"show = mc.Show(scene{more})", ""])
    lines.append("show = mc.Show({")
    for index, (shader, scene) in enumerate(zip(shaders, scenes, strict=True)):
        span = index * SET_MEMBER_S, (index + 1) * SET_MEMBER_S, shader.name
        lines.append(f"    mc.Span{span!r}: {scene},")
    return "\n".join([*lines, f"}}{more})", ""])


def _switching(shaders: Sequence[Shader], scenes: list[str], performance: Performance) -> list[str]:
    """The members as they were played, up to the end of the show's mapping."""
    names = [shader.name for shader in shaders]
    spans = (
        f"    mc.Span{span!r}: scenes[{names.index(span[2])}]," for span in performance.members
    )
    return [
        f"scenes = [{', '.join(scenes)}]",
        "for scene in scenes: scene._keeps_show_time = True",
        "show = mc.Show({",
        *spans,
    ]


def model_entry(file: Path) -> str:
    """It does not go through `mc.turntable`, whose clay and daylight would then be packed too."""
    return (
        "import microcosm64 as mc\n"
        "from microcosm64.kit.model_turntable import model_turntable\n"
        f"show = model_turntable(mc.Model({str(file)!r}))\n"
    )


def run_generated(code: str) -> Show:
    module = ModuleType("_microcosm_shader")
    exec(compile(code, "<shader entry>", "exec"), vars(module))
    show: Show = module.show
    return show


def _is_plain(shader: Shader, options: Options) -> bool:
    """Whether it is one pass that reads only images, and so packs without the rest."""
    if shader.file.suffix.lower() == ".json" or len(pass_files(shader.file)) > 1:
        return False
    if not shader.is_shadertoy:
        return False
    kinds = {kind_of(file.name) for file in options.channels if file}
    return kinds <= {"texture"} and not pass_stage_text(GlslFile(shader.file)).channels


def _tracks(shaders: Sequence[Shader], options: Options) -> str:
    """The show's argument, if it has tracks. A shader that reads any finds them under its name."""
    read = [(shader, stage_text) for shader in shaders for stage_text in shader.stage_texts()]
    named = (
        shader.file.with_suffix("")
        for shader, stage_text in read
        if any(TRACK_PREFIX in line.text for line in stage_text.lines)
    )
    stated = rows_per_second(stage_text for _, stage_text in read)
    if not (path := options.tracks or next(named, None)):
        return ""
    rate = options.rows_per_second or stated
    return (
        f", tracks=mc.Tracks({str(path)!r}{f', rows_per_second={float(rate)!r}' if rate else ''})"
    )


def _scene(shader: Shader, is_plain: bool, options: Options) -> str:
    arguments = [repr(str(shader.file))]
    if any(options.channels):
        files = [file and str(file) for file in options.channels]
        arguments.append("channels=channels" if is_plain else f"channels={files!r}")
    if shader.number:
        arguments.append(f"index={shader.number}")
    if shader.dialect and not is_plain:
        arguments.append(f"dialect={shader.dialect!r}")
    if options.media and not is_plain:
        arguments.append(f"media={str(options.media)!r}")
    if options.hdr:
        arguments.append("hdr=True")
    if (bloom := options.bloom) != Bloom():
        fields = float(bloom.strength), float(bloom.threshold), int(bloom.rounds)
        arguments.append(f"bloom=mc.Bloom{fields!r}")
    return f"mc.{'ShaderScene' if is_plain else 'Shadertoy'}({', '.join(arguments)})"
