"""Plays a packed file on a bare Python, and holds it to what its source did."""

import marshal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from microcosm64.files.reads import ENGINE
from microcosm64.formats.timecode import format_time
from microcosm64.tools.packer import scripted_playback
from microcosm64.tools.packer.rehearsal import SIZE, Rehearsal, Run

LEVELS, SHARE, TILE_PX = 2, 0.999, 16
"""A real GPU varies a little from run to run."""
CAUSES = (
    "Does the production read a clock, take random numbers with no seed, go by the order of a set, "
    "or change something from a baked function?"
)


def fault_in(
    file: bytes,
    stub: str,
    rehearsal: Rehearsal,
    python: str = sys.executable,
    places: Mapping[int, str] | None = None,
) -> str:
    """Empty if there is none.

    Plain Python comes with `places`, the production's file and line for each of its own. It may
    still have unused code that reads files or needs libraries, so it is given those.
    """

    def fault(run: Run) -> str:
        result = _played(file, stub, run, rehearsal.driver, python, places is None)
        return _difference(result, run, places or {})

    with ThreadPoolExecutor() as pool:
        return next(filter(None, [*pool.map(fault, rehearsal.runs)]), "")


def _difference(result: scripted_playback.Result, run: Run, places: Mapping[int, str]) -> str:
    (frames, sound, ending), (wanted_frames, wanted_sound, wanted_ending) = result, run.result
    for number, (frame, wanted) in enumerate(zip(frames, wanted_frames, strict=False)):
        if difference := how_they_differ(
            frame, wanted, run.resized.get(run.times[number], run.size)
        ):
            return (
                f"{_when(run, number)} the packed file's picture is not its source's: {difference}"
            )
    is_as_long = len(frames) == len(wanted_frames)
    if ending and not (is_as_long and wanted_ending and ending[0] == wanted_ending[0]):
        kind, words, lines = ending
        place = next((f"{places[line]}: " for line in reversed(lines) if line in places), "")
        problem = "the packed file does not run, although its source does"
        return f"{place}{_when(run, len(frames))} {problem}: {kind}{f': {words}' * bool(words)}"
    if not is_as_long:
        return f"the packed file drew {len(frames)} frames, and its source {len(wanted_frames)}"
    return "" if sound == wanted_sound else "the packed file's sound is not its source's"


def _when(run: Run, frame: int) -> str:
    frame = min(frame, len(run.times) - 1)
    when = f"by {format_time(run.times[frame]) if run.times else 0}"
    if not run.inputs:
        return when
    keys = run.inputs[frame][0]
    held = f"the key {keys[0]!r}" if len(keys) == 1 else "all keys" if keys else "no key"
    return f"{when}, at {run.size[0]}x{run.size[1]} with the mouse moved and {held} held,"


def how_they_differ(frame: bytes, wanted: bytes, size: tuple[int, int] = SIZE) -> str:
    """Empty if they agree."""
    ours, theirs = (
        np.frombuffer(each, np.uint8).reshape(*size[::-1], 4) for each in (frame, wanted)
    )
    errors = abs(ours[..., :3].astype(int) - theirs[..., :3]).max(axis=2)
    share = (errors <= LEVELS).mean()
    tiles = errors.reshape(-1, TILE_PX, size[0] // TILE_PX, TILE_PX).mean(axis=(1, 3))
    if share >= SHARE and tiles.max() <= LEVELS:
        return ""
    return f"{1 - share:.2%} of its pixels differ, and its worst tile by {tiles.max():.1f} levels"


def _played(
    file: bytes, stub: str, run: Run, driver: tuple[int, ...], python: str, is_alone: bool
) -> scripted_playback.Result:
    with tempfile.TemporaryDirectory() as folder:  # in which it finds no file of the source's
        packed, result = Path(folder, "packed"), Path(folder, "result")
        packed.write_bytes(file)
        job: dict[str, Any] = {"check": stub, "result": str(result), "driver": driver}
        job["libraries"] = [] if is_alone else [str(ENGINE.parent)]  # wherever it is installed
        job |= {name: getattr(run, name) for name in scripted_playback.SCRIPT}
        child = subprocess.run(
            [python, "-I", *["-S"] * is_alone, scripted_playback.__file__, packed],
            input=marshal.dumps(job, 4),
            capture_output=True,
            cwd=folder if is_alone else None,
        )
        if child.returncode or not result.exists():
            last_words = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            return [], "", (f"it ended with status {child.returncode}", last_words, [])
        played: scripted_playback.Result = marshal.loads(result.read_bytes())
        return played
