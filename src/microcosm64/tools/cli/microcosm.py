"""The `microcosm` command."""

import json
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from click.shell_completion import shell_complete

from microcosm64 import tools
from microcosm64.files.staging import reserved, write_whole
from microcosm64.formats.timecode import format_time
from microcosm64.tools.cli import options, reporting
from microcosm64.tools.packer.pack import LIMIT_BYTES


@click.group(context_settings=options.SETTINGS)
@click.version_option(package_name="microcosm64")
def microcosm() -> None:
    """Real-time audiovisual work in Python and GLSL.

    SOURCE is a shader file, a Shadertoy JSON, a model, a .py file that defines `show`, a folder,
    or a bundled name: hello-world (the default), raymarch, fractal, plasma or tunnel.

    \b
      microcosm play tunnel
      microcosm render --help
    """


@microcosm.command()
@options.source
@options.start
@options.size("1280x720", "The window's size.")
@click.option(
    "--scale", type=float, metavar="PCT", help="25 to 200.  [default: as each scene asks]"
)
@click.option("--fullscreen", is_flag=True, help="Cover the screen.")
@click.option("--loop", is_flag=True, help="Start again at the end, rather than hold.")
@click.option("--mute", is_flag=True, help="Play no sound.")
@click.option(
    "--rocket",
    is_flag=False,
    flag_value="localhost:1338",
    metavar="[HOST:PORT]",
    help="Follow Rocket's editor, which is at localhost:1338 unless given.",
)
@click.option(
    "--input",
    is_flag=False,
    flag_value="",
    metavar="[DEVICE]",
    help="Listen to the default sound input, to one by its name, or to loopback: what is playing.",
)
@click.option(
    "--midi",
    is_flag=False,
    flag_value="",
    metavar="[PORT]",
    help="Take knobs, notes and the clock from every MIDI port, or from one by its name.",
)
@click.option(
    "--osc", metavar="[HOST:]PORT", help="Take OSC, from this machine if no host is named."
)
@click.option("--record", metavar="DIR", help="Keep the performance, for render --performance.")
@click.option(
    "--fade", default=0.5, metavar="S", help="Seconds for which a set's members cross-fade."
)
def play(source: tools.Source, **flags: Any) -> None:
    """Play in a window, and follow every file as it is saved.

    Tab shows the overlay. Space pauses, Left and Right jump 5 s, comma and full stop step a frame,
    Up and Down double and halve the speed, F12 takes a screenshot, and Esc quits. In a set of
    shaders, 1 to 9, Page Up and Page Down switch between them. T taps the tempo.

    \b
      microcosm play sea.frag --channel0 noise.png
      microcosm play export.json --media ~/shadertoy-media
      microcosm play piece --start drop --rocket
      microcosm play set --input --midi --osc 9000 --record friday
    """
    flags |= {name: flags[name] == "" or flags[name] or False for name in ("input", "midi")}
    tools.play(source, **flags)


@microcosm.command()
@options.source
@click.option("-o", "--output", metavar="OUT", help="Where the film goes.")
@click.option("--stems", metavar="DIR", help="Write a wav for each part of the song there.")
@options.size("1920x1080", "The picture's size.")
@click.option("--fps", metavar="N", help="Such as 24 or 30000/1001.  [default: 60; 50 for a GIF]")
@options.start
@click.option("--duration", metavar="T", help="[default: the rest of the show; 10 s if endless]")
@click.option("--frames", type=int, metavar="N", help="A number of frames, in place of --duration.")
@options.scale
@options.samples
@options.average
@click.option("--shutter", default=0.5, metavar="X", help="The share of a frame that samples span.")
@click.option("--crf", type=int, metavar="N", help="Lower is better.  [default: 18; 24 for webm]")
@click.option(
    "--bits", type=int, metavar="N", help="10 for deep video, or 16 for PNG.  [default: 8]"
)
@click.option("--alpha", is_flag=True, help="Leave the background clear. Not for mp4, mkv or gif.")
@click.option("--workers", type=int, metavar="N", help="Share the work among N processes here.")
@click.option("--scheduler", metavar="ADDRESS", help="Share it among a Dask cluster's workers.")
def render(source: tools.Source, **flags: Any) -> None:
    """Render a film that is the same on every run.

    OUT is an .mp4, .webm, .mkv, .mov (ProRes) or .gif; a .png for one still; name%04d.png, .ppm or
    .exr for a sequence; - for raw RGBA8, top row first, on standard output; a .wav, .flac, .mp3
    or .ogg for the music alone; or a .mid for its notes. If it is interrupted, the same command
    resumes it.

    \b
      microcosm render tunnel -o tunnel.mp4 --size 1280x720 --duration 8
      microcosm render glitch.fs --channel0 clip.mp4 -o out.mp4
      microcosm render piece -o piece.mov --size 3840x2160 --scheduler tcp://studio:8786
      microcosm render fractal -o poster.png --size 30000x20000 --start 3 --bits 16
    """
    if flags["output"] is None and flags["stems"] is None:
        raise click.UsageError("Missing option '-o' / '--output'.")
    if click.get_current_context().get_parameter_source("size") is ParameterSource.DEFAULT:
        del flags["size"]  # so that a video effect may take its clip's
    tools.render(source, **flags)


@microcosm.command()
@options.source
@click.option("-o", "--output", required=True, metavar="OUT.png", help="Where the sheet goes.")
@click.option("--at", metavar="T,T,...", help="The moments.  [default: spread over each scene]")
@options.size("480x270", "Each picture's size.")
@options.scale
@options.samples
@options.average
@click.option("--columns", type=int, metavar="N", help="[default: about as many as rows]")
@click.option("--sound", is_flag=True, help="Draw the music: spectrogram, notes and loudness.")
def sheet(source: tools.Source, at: str | None, **flags: Any) -> None:
    """Make a labelled contact sheet of key moments.

    \b
      microcosm sheet fractal -o sheet.png --at 0,5,1:30
      microcosm sheet hello-world -o mix.png --sound
    """
    tools.sheet(source, at=None if at is None else at.split(","), **flags)


@microcosm.command()
@options.source
@click.option("--at", metavar="T,T,...", help="The moments.  [default: spread over each scene]")
@options.size("1280x720", "The picture's size.")
@options.scale
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of tables.")
def profile(source: tools.Source, at: str | None, as_json: bool, **flags: Any) -> None:
    """Show Python's time and the GPU's for a frame, pass by pass.

    \b
      microcosm profile examples/knot.py --at 2
    """
    with redirect_stdout(sys.stderr):  # a production may print
        moments = tools.profile(source, at=None if at is None else at.split(","), **flags)
    if as_json:
        described = (
            {"time": time, "passes": [each._asdict() for each in passes]}
            for time, passes in moments
        )
        click.echo(json.dumps(list(described), indent=2))
        return
    from rich.console import Console
    from rich.table import Column, Table

    for moment in moments:
        numbers = (Column(title, justify="right") for title in ("Draws", "Python ms", "GPU ms"))
        table = Table(f"At {format_time(moment.time)}", *numbers, box=None)
        total = "total", sum(each.draws for each in moment.passes), moment.python_ms, moment.gpu_ms
        for name, draws, python_ms, gpu_ms in (*moment.passes, total):
            table.add_row(name, str(draws), f"{python_ms:.2f}", f"{gpu_ms:.2f}")
        Console(markup=False).print(table, "")


@microcosm.command()
@options.source
@click.option("-o", "--output", required=True, metavar="OUT", help="Where the packed file goes.")
@click.option("--limit", default=LIMIT_BYTES, metavar="BYTES", help="Fail if it is any larger.")
@click.option("--quick", is_flag=True, help="Do not search for the compressor's model.")
@click.option("--effort", type=float, metavar="X", help="Search X times as long.  [default: 1]")
@click.option("--save-model", is_flag=True, help="Keep the model beside the production.")
@click.option("--report", is_flag=True, help="Print the bytes by module, shader and kernel.")
@click.option("--report-html", metavar="FILE", help="Write a page of the source, shaded by cost.")
@click.option("--dump", metavar="PAYLOAD", help="Write what the compressor is given, too.")
@click.option("--full-player", is_flag=True, help="Keep the engine's player, even for one shader.")
def pack(source: tools.Source, output: str, report: bool, **flags: Any) -> None:
    """Pack into one small file that runs on a Linux desktop, and check it against its source.

    \b
      microcosm pack plasma -o plasma.bin --report
    """
    with redirect_stdout(sys.stderr):  # a production may print
        packed = tools.pack(source, output, **flags)
    if report:
        click.echo(packed.report)
    spare = flags["limit"] - packed.size
    click.echo(f"{output}: {packed.size:,} bytes by {packed.coder}, {spare:,} to spare", err=True)


@microcosm.command()
@click.argument("file")
@click.option("-o", "--output", metavar="OUT", help="[default: standard output]")
@options.tweaks
def minify(file: str, output: str | None, tweaks: dict[str, Any]) -> None:
    """Make GLSL as short as it can be, keeping the names that its host needs.

    \b
      microcosm minify sea.frag -o sea.min.frag
    """
    from microcosm64.tools.minify import minify_file

    if output is None:
        click.echo(minify_file(file, tweaks), nl=False)
        return
    path = Path(output).expanduser()
    with reserved(path):
        write_whole(path, minify_file(file, tweaks).encode())


@microcosm.command()
@click.argument("folder", metavar="DIR")
def new(folder: str) -> None:
    """Start a production: a score, a song, a 3D scene and a shader. Nothing is overwritten.

    \b
      microcosm new piece && microcosm play piece
    """
    from microcosm64.tools.sources.template import copy_template

    copy_template(Path(folder).expanduser())
    click.echo(f"made {folder}: now try  microcosm play {shlex.quote(folder)}", err=True)


@microcosm.command()
@click.option("--test", is_flag=True, help="Check what the driver draws, and print a report.")
def doctor(test: bool) -> None:
    """Say what works on this machine, and what to install. Fails if `render` would.

    With --test it draws scenes whose answers are known, and fails if any differs. Then their
    pictures go to microcosm-doctor.png. Paste the report into a bug, and attach that file.

    \b
      microcosm doctor
      microcosm doctor --test
    """
    if test:
        from microcosm64.tools.doctor.report import write_report

        raise click.exceptions.Exit(0 if write_report(click.echo) else 1)
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from microcosm64.tools.doctor.findings import examine

    findings = list(examine())
    table = Table.grid(padding=(0, 2))
    for subject, works, detail, is_essential in findings:
        verdict = Text("ok", "green") if works else Text("no", "red" if is_essential else "yellow")
        table.add_row(verdict, subject, Text(detail))
    Console().print(table)
    if any(finding.is_essential and not finding.works for finding in findings):
        raise click.exceptions.Exit(1)


@microcosm.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script with which a shell completes commands, options and sources.

    \b
      eval "$(microcosm completion bash)"
    """
    for name in "microcosm", "lumen":
        variable = reporting.completion_variable(name)
        shell_complete(microcosm, {}, name, variable, f"{shell}_source")


def main() -> None:
    reporting.run(microcosm, "microcosm")
