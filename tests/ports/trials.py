"""What every port must do: film what this system films, play in a window, and be heard."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest

from support import ROOT, decode, decode_sound, main_image, onsets, wait_until

MARKS = [pytest.mark.slow, pytest.mark.ports]
KEPT = ROOT / "build" / "ports"
"""Other Pythons and drivers are installed here, and kept from run to run."""
CLICKS = """import microcosm64 as mc
pip = mc.instruments.TONE.replace(release_s=0.002, level=0.8)
notes = [(1 + n / 2, 0.004, "A6", 1) for n in range(6)]
song = mc.Song(None, {"pip": mc.Part(pip, notes=notes)})
show = mc.Show(lambda frame: frame.target.clear((0, 1, 0)), music=song, duration=60)
"""


@dataclass
class Port:
    """How to start Python on another system, or with another driver."""

    python: Sequence[str] = (sys.executable,)
    env: dict[str, str | None] = field(default_factory=dict)
    """Changes to the environment. None takes a variable out."""
    focus: Callable[..., object] = lambda desktop, title: desktop.focus(title)
    """Puts the window of that title at the top left of the X screen, and gives it the keyboard."""

    def environment(self):
        return {name: value for name, value in (os.environ | self.env).items() if value is not None}

    def run(self, *arguments):
        """Run `microcosm`, which must succeed, and give all that it printed."""
        result = subprocess.run(
            [*self.python, "-m", "microcosm64", *map(str, arguments)],
            env=self.environment(),
            input=b"",
            capture_output=True,
        )
        printed = (result.stdout + result.stderr).decode(errors="replace")
        assert result.returncode == 0, printed
        return printed

    @contextmanager
    def playing(self, desktop, source, *options):
        """`play` for the length of the block, and then Esc, which must end it cleanly."""
        words = [*self.python, "-m", "microcosm64", "play", source, "--size", "64x48", *options]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(words, env=self.environment(), **pipes) as process:
            try:
                self.focus(desktop, Path(source).stem)
                yield
                desktop.do("key", "Escape")
                printed = process.communicate(timeout=60)[0].decode(errors="replace")
                assert process.returncode == 0, printed
            finally:
                process.kill()


def conda_environment(name, *packages, platform="linux-64"):
    """A folder with those packages of conda-forge's."""
    folder = KEPT / name
    if not (folder / ".ready").exists():
        assert shutil.which("micromamba"), "these tests fetch what they need with micromamba"
        shutil.rmtree(folder, ignore_errors=True)
        flags = "--yes --quiet --override-channels -c conda-forge --platform".split()
        subprocess.run(
            ["micromamba", "create", *flags, platform, "-p", folder, *packages], check=True
        )
        (folder / ".ready").touch()
    return folder


def assert_alike(frames, wanted):
    """As two drivers' pictures are: a few pixels on edges and in noise may differ."""
    assert frames.shape == wanted.shape
    assert wanted.std() > 10, "the picture is blank"
    assert (abs(frames - wanted).max(axis=-1) > 24).mean() < 0.01


def assert_films(port, write):
    """A lit 3D scene and a song come out as they do here. `write` is the fixture."""
    shutil.copy(ROOT / "examples" / "knot.py", "knot.py")
    write("clicks.py", CLICKS)
    for name, system in ("theirs", port), ("ours", Port()):
        system.run("render", "knot.py", "-o", f"{name}.mov", "--size", "160x90", "--frames", 3)
        system.run("render", "clicks.py", "-o", f"{name}.wav", "--duration", 4)
    assert_alike(decode("theirs.mov"), decode("ours.mov"))
    assert len(onsets(decode_sound("ours.wav"))) == 6
    assert decode_sound("theirs.wav") == pytest.approx(decode_sound("ours.wav"), abs=1e-4)


def assert_plays(port, desktop, write):
    """The picture reaches the screen, follows a save, and ends at Esc."""

    def shows(*color):
        wait_until(lambda: (desktop.screen() == color).all(axis=2).sum() > 2000, f"{color}")

    write("plain.frag", main_image("color = vec4(200, 100, 10, 255) / 255.0;"))
    with port.playing(desktop, "plain.frag"):
        shows(200, 100, 10)
        write("plain.frag", main_image("color = vec4(10, 100, 200, 255) / 255.0;"))
        shows(10, 100, 200)


def assert_is_heard(port, desktop, speakers, write):
    """Each click comes out of the sound server, half a second after the last."""
    write("clicks.py", CLICKS)
    with port.playing(desktop, "clicks.py"):
        wait_until(lambda: len(onsets(speakers.heard())) >= 6, "six clicks")
    assert np.diff(onsets(speakers.heard())) == pytest.approx([0.5] * 5, abs=0.002)
