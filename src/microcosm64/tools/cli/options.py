"""Options that several commands share."""

import functools
import glob
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from microcosm64.formats.dialects.detection import DIALECTS
from microcosm64.show.shader.bloom import Bloom
from microcosm64.tools.option_values import parse_size
from microcosm64.tools.overrides import parse_settings
from microcosm64.tools.sources.source import BUNDLED_SHADERS, DEFAULT_SOURCE, Source

Command = Callable[..., None]

SETTINGS = {"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 100}

start = click.option(
    "--start", default="0", metavar="T", help="Seconds, m:ss.s, a section or a cue."
)
scale = click.option(
    "--scale", default=100.0, metavar="PCT", help="Draw at this share of the size, 25 to 200."
)
samples = click.option(
    "--samples", default=1, metavar="N", help="Average N sub-frames: smooth edges and motion blur."
)
average = click.option(
    "--average",
    type=click.Choice(["display", "linear"]),
    default="display",
    help="What the samples average. In linear light, a fast highlight stays bright.",
)
tweaks = click.option(
    "--set",
    "tweaks",
    multiple=True,
    metavar="NAME=VALUE",
    help="Set a tweak to a number, or to three such as 1,0.5,0. It may be repeated.",
    callback=lambda context, option, texts: parse_settings(texts),
)


def size(default: str, help: str) -> Callable[[Command], Command]:
    return click.option(
        "--size",
        default=default,
        metavar="WxH",
        help=help,
        callback=lambda context, option, text: parse_size(text),
    )


def bloom(command: Command) -> Command:
    """Three flags, which reach the command as `bloom`: a Bloom, or None if none was given."""
    usual = Bloom()

    @click.option(
        "--bloom",
        "strength",
        type=float,
        metavar="X",
        help=f"The bloom's strength in HDR, 0 for none.  [default: {usual.strength}]",
    )
    @click.option(
        "--bloom-threshold",
        "threshold",
        type=float,
        metavar="X",
        help=f"The brightness above which light blooms.  [default: {usual.threshold}]",
    )
    @click.option(
        "--bloom-rounds",
        "rounds",
        type=int,
        metavar="N",
        help=f"More rounds of blur spread it wider.  [default: {usual.rounds}]",
    )
    @functools.wraps(command)
    def with_bloom(**options: Any) -> None:
        fields = {name: options.pop(name) for name in ("strength", "threshold", "rounds")}
        given = {name: value for name, value in fields.items() if value is not None}
        command(bloom=Bloom(**given) if given else None, **options)

    return with_bloom


def _sources(context: click.Context, argument: click.Parameter, begun: str) -> list[CompletionItem]:
    names = [name for name in (DEFAULT_SOURCE, *BUNDLED_SHADERS) if name.startswith(begun)]
    if begun and names and not any(Path().glob(f"{glob.escape(begun)}*")):
        return [*map(CompletionItem, names)]
    return [CompletionItem(begun, type="file")]


def source(command: Command) -> Command:
    """SOURCE and the flags for shaders, which reach the command as one Source."""

    @click.argument("source", default=DEFAULT_SOURCE, shell_complete=_sources)
    @click.option(
        "--channel0",
        metavar="FILE",
        help="An image, volume, video or music for iChannel0, or a filter's picture.",
    )
    @click.option("--channel1", metavar="FILE", help="The same for iChannel1.")
    @click.option("--channel2", metavar="FILE", help="The same for iChannel2.")
    @click.option("--channel3", metavar="FILE", help="The same for iChannel3.")
    @click.option(
        "--hdr", is_flag=True, help="The shader gives linear light: bloom and tone map it."
    )
    @bloom
    @click.option("--media", metavar="DIR", help="Where a Shadertoy's media files are.")
    @click.option("--tracks", metavar="FILE", help="Rocket's tracks, for a shader.")
    @click.option(
        "--rows-per-second", type=float, metavar="N", help="How fast a shader's tracks run."
    )
    @click.option("--music", metavar="FILE", help="An audio or MIDI file to go with the picture.")
    @click.option(
        "--dialect",
        type=click.Choice(DIALECTS, case_sensitive=False),
        help="Which tool a shader was written for.  [default: as its content tells]",
    )
    @click.option("--performance", metavar="DIR", help="Play again what play --record kept there.")
    @tweaks
    @functools.wraps(command)
    def with_source(source: str, **options: Any) -> None:
        channels = [options.pop(f"channel{number}") for number in range(4)]
        names = "hdr", "bloom", "music", "media", "tracks", "rows_per_second", "tweaks"
        own = {name: options.pop(name) for name in (*names, "dialect", "performance")}
        command(Source(source, channels=channels, **own), **options)

    return with_source
