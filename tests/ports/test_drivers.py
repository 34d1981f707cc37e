"""Other OpenGL drivers on this system, and this one held to what a Mac has."""

import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from microcosm64 import tools

from ports.trials import (
    MARKS,
    Port,
    assert_alike,
    assert_films,
    assert_is_heard,
    assert_plays,
    conda_environment,
)
from support import AS_A_MAC, EXAMPLES, ROOT, wait_until

pytestmark = MARKS
MOMENTS = "--size", "240x135", "--at", "18,41,55,67.6,93,122.6,145,162,195,223.2,247,273.4"


def current_mesa():
    folder = conda_environment("mesa", "mesalib>=26")
    vendors = folder / "share/glvnd/egl_vendor.d"
    return {
        "LD_LIBRARY_PATH": str(folder / "lib"),
        "__EGL_VENDOR_LIBRARY_DIRS": str(vendors),
        "MESA_SHADER_CACHE_DIR": str(folder / "cache"),  # two versions cannot share its index
    }


DRIVERS = {
    "OpenGL 4.1 on llvmpipe": lambda: AS_A_MAC,
    # Without the loader's override, Mesa 22 draws but puts no program's picture in its window.
    "zink": lambda: {
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "GALLIUM_DRIVER": "zink",
        "MESA_LOADER_DRIVER_OVERRIDE": "zink",
    },
    "Mesa 26": current_mesa,
}
"""By words that `doctor --test` must print, which shows that the driver is the one in use."""


@pytest.fixture(params=DRIVERS)
def port(request):
    return Port(env=DRIVERS[request.param]())


def sheet(port, source, file, *options):
    port.run("sheet", source, "-o", file, *options)
    return np.asarray(Image.open(file), int)


@pytest.mark.parametrize("words", DRIVERS)
def test_the_doctor_names_it_and_finds_no_difference(words, write):
    assert words in Port(env=DRIVERS[words]()).run("doctor", "--test")


def test_it_films(port, write):
    assert_films(port, write)


def test_it_plays(port, desktop, write):
    assert_plays(port, desktop, write)


def test_it_is_heard(port, desktop, speakers, write):
    assert_is_heard(port, desktop, speakers, write)


@pytest.fixture(scope="module")
def show_here(tmp_path_factory):
    return sheet(Port(), "hello-world", tmp_path_factory.mktemp("show") / "a.png", *MOMENTS)


def test_the_show_looks_the_same(port, show_here, tmp_path):
    assert_alike(sheet(port, "hello-world", tmp_path / "a.png", *MOMENTS), show_here)


@pytest.mark.parametrize(
    "source",
    [*EXAMPLES, ROOT / "src/microcosm64/demos/template"],
    ids=lambda each: each.name,
)
def test_every_example_but_the_one_about_compute_is_the_same_at_4_1(source, tmp_path):
    port, flags = Port(env=AS_A_MAC), ("--size", "96x54", "--start", 2, "--frames", 1)
    if source.name == "fireflies":
        with pytest.raises(AssertionError, match=r"needs OpenGL 4\.3, but this driver has 4\.1"):
            port.run("render", source, "-o", tmp_path / "a.png", *flags)
    else:
        port.run("render", source, "-o", tmp_path / "a.png", *flags)
        wanted = np.asarray(tools.snapshot(source, 2, size=(96, 54)), int)
        assert abs(np.asarray(Image.open(tmp_path / "a.png"))[..., :3] - wanted).max() <= 1


def test_a_creature_packed_at_4_5_plays_at_4_1(desktop, tmp_path):
    file = tmp_path / "creature.bin"
    tools.pack(ROOT / "examples/creature", file, quick=True)
    with subprocess.Popen([sys.executable, "-I", "-S", file], env=os.environ | AS_A_MAC) as process:
        try:
            wait_until(lambda: desktop.screen().std() > 15 or process.poll(), "the picture")
            assert process.poll() is None
        finally:
            process.kill()
