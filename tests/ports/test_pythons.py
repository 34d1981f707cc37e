"""Each version of Python, the oldest libraries, and the systems that they have wheels for."""

import os
import subprocess
import sys

import pytest

from ports import pythons, trials
from support import ROOT

pytestmark = trials.MARKS

INTEL_MAC, APPLE_SILICON = "x86_64-apple-darwin", "aarch64-apple-darwin"
PINNED = "--constraints", ROOT / "constraints.txt"


@pytest.fixture(scope="module")
def oldest(tmp_path_factory):
    """The lowest versions that an Intel Mac may have, which no other system goes below.

    It is told that it is not on x86-64, so that its kernels run through Numba, as a Mac's do.
    """
    python = pythons.bare_python("3.11", "python-oldest")
    pins = resolved(INTEL_MAC, "3.11", "--resolution=lowest-direct")
    pythons.install(python, *pins, "hypothesis", "psutil", "pytest", "pytest-timeout", "scipy")
    pythons.install(python, "--no-deps", "-e", ROOT)
    cache = {"NUMBA_CACHE_DIR": str(tmp_path_factory.mktemp("numba"))}
    return trials.Port(["setarch", "linux32", python], cache)


@pytest.fixture(scope="module", params=["3.11", "3.12", "3.13", "3.14", "oldest"])
def port(request):
    if request.param == "oldest":
        return request.getfixturevalue("oldest")
    return trials.Port([pythons.python_with_package(request.param)])


def resolved(platform, version, *options, macos="11.0"):
    """What there is to install from wheels. uv reads markers as that system would, and pip not."""
    uv = trials.conda_environment("uv", "uv") / "bin" / "uv"
    flags = "--quiet --no-header --no-annotate --only-binary=:all:".split()
    system = "--python", sys.executable, "--python-platform", platform, "--python-version", version
    command = [uv, "pip", "compile", ROOT / "pyproject.toml", *flags, *system, *options]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos}
    return subprocess.check_output(command, env=env, text=True).split()


def test_it_films(port, write):
    trials.assert_films(port, write)


def test_it_plays(port, desktop, write):
    trials.assert_plays(port, desktop, write)


def test_it_is_heard(port, desktop, speakers, write):
    trials.assert_is_heard(port, desktop, speakers, write)


@pytest.mark.parametrize(
    "tests",
    [
        "tests/test_kernels.py -k numba",
        "tests/audio/test_playback.py -m slow -k stuck",
        "tests/audio/test_files.py tests/shadertoy/test_media.py tests/tools/test_deep.py",
    ],
    ids=["kernels", "sound", "media"],
)
def test_the_oldest_libraries_pass_the_tests_that_lean_on_them(oldest, tests):
    command = [*oldest.python, "-m", "pytest", "-p", "no:cacheprovider", *tests.split()]
    subprocess.run(command, cwd=ROOT, env=oldest.environment(), check=True)


@pytest.mark.parametrize(
    ("platform", "macos", "versions", "options"),
    [
        (INTEL_MAC, "11.0", "3.11 3.12 3.13", PINNED),
        (APPLE_SILICON, "14.0", "3.11 3.12 3.13 3.14", PINNED),
        ("x86_64-pc-windows-msvc", "", "3.11 3.12 3.13 3.14", PINNED),
        ("aarch64-pc-windows-msvc", "", "3.12 3.13 3.14", ()),  # the pinned glfw has none
    ],
    ids=["Intel Mac", "Apple silicon", "Windows", "Windows on ARM"],
)
def test_every_library_has_a_wheel_for_the_systems_that_the_manual_names(
    platform, macos, versions, options
):
    for version in versions.split():
        names = {pin.split("==")[0] for pin in resolved(platform, version, *options, macos=macos)}
        assert {"av", "numba", "sounddevice"} <= names
        assert ("slimgui" in names) == (platform in (APPLE_SILICON, "x86_64-pc-windows-msvc"))
