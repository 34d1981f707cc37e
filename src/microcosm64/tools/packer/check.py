"""Plays a packed file on a bare Python, and holds it to what its source did."""

import marshal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from microcosm64.errors import PackError
from microcosm64.tools.notation import format_time
from microcosm64.tools.packer import stand
from microcosm64.tools.packer.rehearsal import SIZE, Rehearsal

LEVELS, SHARE, TILE_PX = 2, 0.999, 16
"""A real GPU varies a little from run to run."""
_CAUSES = "Does it read a clock, take random numbers with no seed, or keep state between loads?"


def check(file: bytes, stub: str, rehearsal: Rehearsal, python: str = sys.executable) -> None:
    frames, sound = _played(file, stub, rehearsal, python)
    wanted_frames, wanted_sound = rehearsal.take
    if len(frames) != len(wanted_frames):
        raise PackError(f"the packed file drew {len(frames)} of {len(wanted_frames)} frames")
    for time, frame, wanted in zip(rehearsal.times, frames, wanted_frames, strict=True):
        if difference := how_they_differ(frame, wanted):
            place = f"at {format_time(time)} the packed file's picture is not its source's"
            raise PackError(f"{place}: {difference}. {_CAUSES}")
    if sound != wanted_sound:
        raise PackError(f"the packed file's sound is not its source's. {_CAUSES}")


def how_they_differ(frame: bytes, wanted: bytes) -> str:
    """Empty if they agree."""
    ours, theirs = (
        np.frombuffer(each, np.uint8).reshape(*SIZE[::-1], 4) for each in (frame, wanted)
    )
    errors = abs(ours[..., :3].astype(int) - theirs[..., :3]).max(axis=2)
    share = (errors <= LEVELS).mean()
    tiles = errors.reshape(-1, TILE_PX, SIZE[0] // TILE_PX, TILE_PX).mean(axis=(1, 3))
    if share >= SHARE and tiles.max() <= LEVELS:
        return ""
    return f"{1 - share:.2%} of its pixels differ, and its worst tile by {tiles.max():.1f} levels"


def _played(file: bytes, stub: str, rehearsal: Rehearsal, python: str) -> stand.Take:
    with tempfile.TemporaryDirectory() as folder:  # in which it finds no file of the source's
        packed, result = Path(folder, "packed"), Path(folder, "result")
        packed.write_bytes(file)
        job: dict[str, Any] = {"check": stub, "size": SIZE, "result": str(result)}
        job |= {
            "display": rehearsal.display,
            "times": rehearsal.times,
            "samples": rehearsal.samples,
        }
        child = subprocess.run(
            [python, "-I", "-S", stand.__file__, packed],
            input=marshal.dumps(job, 4),
            capture_output=True,
            cwd=folder,
        )
        if child.returncode or not result.exists():
            last_words = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            problem = last_words or f"it ended with status {child.returncode}"
            raise PackError(f"the packed file does not run, although its source does: {problem}")
        take: stand.Take = marshal.loads(result.read_bytes())
        return take
