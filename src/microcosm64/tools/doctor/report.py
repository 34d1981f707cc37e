"""The report of `doctor --test`: plain text for a bug, and a sheet of the pictures that differ."""

import os
import platform
import re
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from microcosm64.errors import GLError, OutputError
from microcosm64.files.staging import reserved, staged, writing
from microcosm64.paths import shown
from microcosm64.tools.doctor import self_test
from microcosm64.tools.doctor.isolation import ChildProcess
from microcosm64.tools.doctor.trial import Picture, Trial
from microcosm64.tools.film.page import lay_out

SHEET = Path("microcosm-doctor.png")
_CELL_SIZE, _SHEET_COLUMNS = (320, 192), 4
_LIBRARIES = "numpy", "numba", "pillow", "av", "glfw"


def write_report(echo: Callable[[str], object]) -> bool:
    """Try every scene, and tell of each as it ends. Says whether none failed."""

    def tell(lines: Iterable[str]) -> None:
        echo(without_paths("\n".join(lines)))

    tell(_heading(_system()))
    trials = []
    with ChildProcess() as child:
        try:
            tell([*_heading(self_test.driver_in(child)), ""])
        except GLError as error:
            tell(_heading({"Driver": f"FAILED: {error}"}))
            return False
        for name in self_test.SCENES:
            trials.append(self_test.run_in(child, name))
            tell(_verdict(trials[-1]))
    failed = [trial for trial in trials if trial.has_failed]
    tell(["", _summary(trials, failed)])
    if any(trial.pictures for trial in failed):
        try:
            write_sheet(failed, SHEET)
            tell([f"Their pictures are in {SHEET}: please attach it to the report."])
        except OutputError as error:
            tell([f"{error}. For their pictures, run this in another folder."])
    return not failed


def write_sheet(trials: Sequence[Trial], path: Path) -> None:
    cells = [
        (_cell(picture), f"{trial.name}: {label}")
        for trial in trials
        for label, picture in trial.pictures
    ]
    with reserved(path), staged(path) as stand_in, writing(path):
        lay_out(cells, min(len(cells), _SHEET_COLUMNS)).save(stand_in, "PNG")


def without_paths(text: str) -> str:
    """The user's folders would tell strangers their name, and what they are working on."""
    package = Path(__file__).parents[2]
    names = {
        os.getcwd(): ".",
        os.path.expanduser("~"): "~",
        tempfile.gettempdir(): "<temp>",
        sys.base_prefix: "<python>",
        sys.prefix: "<python>",
        shown(package): package.name,
        str(package): package.name,
    }
    for folder in sorted(names, key=len, reverse=True):
        if Path(folder).name:  # and so neither a root nor "."
            text = re.sub(rf"(?<![\w/\\]){re.escape(folder)}(?![\w-])", names[folder], text)
    return text


def _system() -> dict[str, str]:
    libraries = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    return {
        "Version": f"microcosm64 {version('microcosm64')}",
        "Python": f"{platform.python_implementation()} {platform.python_version()}, {libraries}",
        "System": f"{platform.platform()}, {platform.machine()}, {os.cpu_count()} cores",
    }


def _heading(facts: dict[str, str]) -> Iterator[str]:
    for subject, fact in facts.items():
        yield from textwrap.wrap(
            without_paths(fact), 100, initial_indent=f"{subject:10}", subsequent_indent=" " * 10
        )


def _verdict(trial: Trial) -> Iterator[str]:
    if trial.lacks:
        yield f"{'skipped':10}{trial.name}: {trial.lacks}"
        return
    yield f"{'FAILED' if trial.has_failed else 'ok':10}{trial.name} ({1000 * trial.seconds:.0f} ms)"
    for holds, text in (*trial.checks, *((True, note) for note in trial.notes)):
        yield textwrap.indent(text, f"{'' if holds else '!':>10}  ")


def _summary(trials: Sequence[Trial], failed: Sequence[Trial]) -> str:
    skipped = sum(bool(trial.lacks) for trial in trials)
    passed = len(trials) - len(failed) - skipped
    names = ": " + ", ".join(trial.name for trial in failed) if failed else ""
    return f"{passed} passed, {skipped} skipped, {len(failed)} failed{names}"


def _cell(picture: Picture) -> Image.Image:
    """Enlarged, with its pixels kept square and sharp. What is not a number is magenta."""
    rgb = np.broadcast_to(picture[::-1, :, :3], (*picture.shape[:2], 3))
    rgb = np.where(np.isnan(rgb).any(axis=2, keepdims=True), (1, 0, 1), rgb.clip(0, 1))
    image = Image.fromarray(np.round(255 * rgb).astype(np.uint8))
    return ImageOps.pad(image, _CELL_SIZE, Image.Resampling.NEAREST, (40, 40, 48))
