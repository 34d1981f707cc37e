"""The pragmas for values that change: `tweak`, `track` and `rows_per_second`."""

import re
from collections.abc import Iterable

from microcosm64.compilers.glsl.stage_text import Line, StageText
from microcosm64.errors import ArgumentError, ShaderError
from microcosm64.formats import tweaks
from microcosm64.formats.rocket import ROWS_PER_SECOND

MAX_TRACK_NAME_BYTES = 255

_NAME = r"\s*([A-Za-z_][A-Za-z0-9_]*)\s*"
_NUMBER = r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)\s*"


def declarations(text: str, line: Line, stage_text: StageText) -> list[str]:
    """The GLSL for what follows `#pragma microcosm`."""
    arguments = text[len("tweak") :].strip().rstrip(";")
    return (
        _track(arguments)
        if text.lower().startswith("track")
        else _tweak(arguments, line, stage_text)
    )


def rows_per_second(stage_texts: Iterable[StageText]) -> float | None:
    """What their pragmas say. They share one set of tracks, and so must agree."""
    rates: dict[float, Line] = {}
    for text, line in (each for stage_text in stage_texts for each in stage_text.pragmas.items()):
        if text.startswith("rows_per_second"):
            low, high = ROWS_PER_SECOND
            match = re.fullmatch(rf"rows_per_second(?: ?\({_NUMBER}\)| {_NUMBER});?", text)
            if not match or not low <= (rate := float(match[1] or match[2])) <= high:
                form = f"rows_per_second(24), with a number from {low:g} to {high:g}"
                raise ShaderError(f"{line.place}: write {form}", [line.file])
            if rates and rate not in rates:
                other, there = rates.popitem()
                problem = f"rows_per_second is {rate:g} here, but {other:g} at {there.place}"
                raise ShaderError(f"{line.place}: {problem}", [line.file, there.file])
            rates[rate] = line
    return next(iter(rates), None)


def _tweak(arguments: str, line: Line, stage_text: StageText) -> list[str]:
    if color := re.fullmatch(
        rf"\({_NAME},\s*vec3\s*\({_NUMBER},{_NUMBER},{_NUMBER}\)\s*\)", arguments
    ):
        tweak = tweaks.declare(line.file, color[1], tuple(map(float, color.groups()[1:])), 0, 1)
    elif number := re.fullmatch(rf"\({_NAME},{_NUMBER}(?:,{_NUMBER},{_NUMBER})?\)", arguments):
        name, default, low, high = number.groups()
        kind = "int" if re.fullmatch(r"[-+]?\d{1,9}", default) else "float"
        value = int(default) if kind == "int" else float(default)
        tweak = tweaks.declare(line.file, name, value, float(low or 0), float(high or 1))
    else:
        forms = "tweak(glow, 0.5), tweak(glow, 0.5, 0, 2) or tweak(tint, vec3(1, 0.5, 0))"
        raise ArgumentError(f"write {forms}")
    return declaration_of(tweak, stage_text)


def declaration_of(tweak: tweaks.Tweak, stage_text: StageText) -> list[str]:
    """A constant, a uniform while it is played, or a variable that follows a performance."""
    stage_text.tweaks.append(tweak)
    value, name = tweak.value, tweak.uniform or tweak.name
    kind = f"vec{len(value)}" if isinstance(value, tuple) else type(value).__name__
    if tweak.is_replayed:
        uniforms = ", ".join(map(_uniform_of, tweak.tracks))
        if tweak.form == "event":  # its track is the time since it happened
            uniforms += " < iTimeDelta - 1e-5"
        lines = (line for track in tweak.tracks for line in _track_uniform(track))
        return [*lines, f"{kind} {name} = {kind}({uniforms});"]
    literal = f"{kind}{value!r}" if isinstance(value, tuple) else repr(value)
    return [f"{'uniform' if tweaks.are_live else 'const'} {kind} {name} = {literal};"]


def _track(arguments: str) -> list[str]:
    match = re.fullmatch(rf'\({_NAME}(?:,\s*"([^"]+)"\s*)?\)', arguments)
    if not match:
        raise ArgumentError('write track(fade), or track(camera_x, "camera:x")')
    name = match[2] or match[1]
    if len(name.encode()) > MAX_TRACK_NAME_BYTES:
        raise ArgumentError(f"a track's name may not pass {MAX_TRACK_NAME_BYTES} bytes")
    return [*_track_uniform(name), f"#define {match[1]} {_uniform_of(name)}"]


def _uniform_of(track: str) -> str:
    """By this name the show knows to set it."""
    return f"mc_track_{track.encode().hex()}"


def _track_uniform(track: str) -> list[str]:
    guard = f"MC_HAS_{track.encode().hex()}"  # two files may each ask for the same track
    return [
        f"#ifndef {guard}",
        f"#define {guard}",
        f"uniform float {_uniform_of(track)};",
        "#endif",
    ]
