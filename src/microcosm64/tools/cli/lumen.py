"""The `lumen` command: shaders in linear HDR, with lumen's own arguments."""

from dataclasses import replace
from pathlib import Path

import click

from microcosm64 import tools
from microcosm64.errors import SourceError, suggestion
from microcosm64.files.reads import file_called
from microcosm64.files.staging import writing
from microcosm64.show.shader.bloom import Bloom
from microcosm64.tools.cli import options, reporting
from microcosm64.tools.film import lumen_clips
from microcosm64.tools.option_values import parse_rate
from microcosm64.tools.sources.entry import Shader
from microcosm64.tools.sources.folders import shaders_in
from microcosm64.tools.sources.source import BUNDLED_SHADERS, Source, bundled

_LOCAL = Path("shaders")
_RENDER_ARGUMENTS = "SCENE OUT_DIR FRAMES FPS WIDTH HEIGHT BLOOM"


@click.command(context_settings=options.SETTINGS)
@click.argument("arguments", nargs=-1, metavar="[SCENE]")
@click.option("--render", is_flag=True, help=f"Write PPM frames. Takes {_RENDER_ARGUMENTS}.")
@click.option("--record", is_flag=True, help="Write an mp4 and a GIF of each SCENE, or of all.")
@click.option("--compare", is_flag=True, help="Record with the bloom off and on, side by side.")
@click.option("--out", default="clips", type=Path, metavar="DIR", help="Where clips go.")
@options.size("1280x720", "The size of the window or of a clip.")
@click.option("--fps", default="30", metavar="N", help="A clip's frame rate.")
@click.option("--duration", default="6", metavar="T", help="A clip's length.")
@options.bloom
def lumen(
    arguments: tuple[str, ...],
    render: bool,
    record: bool,
    compare: bool,
    out: Path,
    size: tuple[int, int],
    fps: str,
    duration: str,
    bloom: Bloom | None,
) -> None:
    """Play ./shaders/SCENE.frag, or a bundled scene: raymarch, fractal, plasma or tunnel.

    A scene gives linear light, which gets bloom, a tone map and gamma. The number keys switch
    scenes, and a scene is rebuilt when it is saved.

    \b
      lumen fractal
      lumen --render plasma frames 120 60 1280 720 1
      lumen --record tunnel plasma
      lumen --compare raymarch
    """
    others = "record", "compare", "out", "size", "fps", "duration"
    given_by = click.get_current_context().get_parameter_source
    for flag in others if render else ():
        if given_by(flag) is click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--render does not go with --{flag}")
    if render:
        _render(arguments, bloom or Bloom())
    elif record or compare:
        shaders, rate = [_find(name) for name in arguments] or _scenes(), parse_rate(fps)
        _make_folder(out)
        for shader in shaders:
            lumen_clips.record(
                shader, out, size=size, fps=rate, duration=duration, bloom=bloom, compare=compare
            )
    elif len(arguments) > 1:
        raise click.UsageError("give one SCENE to play")
    else:
        scenes = _scenes()
        first = _find(arguments[0]) if arguments else scenes[0]
        source = Source(first, hdr=True, bloom=bloom)
        source._neighbours = [*map(Shader.of, dict.fromkeys([*scenes, source.path]))]
        tools.play(source, size=size, fade=0)


def _scenes() -> list[Path]:
    """The four, of which ./shaders/ may have its own versions, and then the rest of ./shaders/."""
    four = [_find(name) for name in BUNDLED_SHADERS]
    local = shaders_in(_LOCAL.absolute()) if _LOCAL.is_dir() else []
    return four + [shader for shader in local if shader not in four]


def _find(name: str) -> Path:
    for candidate in f"{name}.frag", name:
        if local := file_called(candidate, _LOCAL.absolute()):
            return local
    if name.casefold() in BUNDLED_SHADERS:
        return bundled(name.casefold())
    if Path(name).is_file():
        return Path(name).absolute()
    hint = suggestion(name, [*BUNDLED_SHADERS, *(file.stem for file in _LOCAL.glob("*.frag"))])
    known = ", ".join(BUNDLED_SHADERS)
    raise SourceError(f"there is no {_LOCAL / name}.frag, and the bundled scenes are {known}{hint}")


def _render(arguments: tuple[str, ...], bloom: Bloom) -> None:
    if len(arguments) != len(_RENDER_ARGUMENTS.split()):
        raise click.UsageError(f"--render takes {_RENDER_ARGUMENTS}")
    scene, folder, frames, fps, width, height, has_bloom = arguments
    for name, text in ("FRAMES", frames), ("WIDTH", width), ("HEIGHT", height):
        if not text.isdecimal() or not int(text):
            raise click.UsageError(f"{name} must be a whole number above 0, not {text!r}")
    if has_bloom not in ("0", "1"):
        raise click.UsageError(f"BLOOM must be 0 or 1, not {has_bloom!r}")
    bloom = bloom if has_bloom == "1" else replace(bloom, strength=0)
    source = Source(_find(scene), hdr=True, bloom=bloom)
    _make_folder(Path(folder))
    size = int(width), int(height)
    tools.render(source, Path(folder, "frame%04d.ppm"), size=size, fps=fps, frames=int(frames))


def _make_folder(folder: Path) -> None:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def main() -> None:
    reporting.run(lumen, "lumen")
