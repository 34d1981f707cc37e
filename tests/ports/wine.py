"""Python for Windows, under Wine, with this checkout on its path."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import tomllib
from filelock import FileLock
from packaging.requirements import Requirement

from ports.trials import KEPT, Port, conda_environment
from support import ROOT

WINDOWS = {"sys_platform": "win32", "platform_system": "Windows", "platform_machine": "AMD64"}
# No offers to fetch Mono or Gecko, no debugger, no menu entries, and the C library NumPy needs.
OVERRIDES = "mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d;ucrtbase=n,b"
COARSE_CLOCKS = """import time
for name in "time", "monotonic":
    setattr(time, name, lambda fine=getattr(time, name): fine() * 64 // 1 / 64)
"""
"""As on Windows, and not in Wine. Dask waits for ever for a clock that repeats itself."""


def windows_path(path):
    """What Windows programs call one of our files."""
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


@contextmanager
def windows(desktop):
    """Gives a `Port` whose windows open on `desktop`, and ends all that it left running."""
    KEPT.mkdir(parents=True, exist_ok=True)
    with FileLock(KEPT / "wine.lock"):
        python, installed = _python(), _installed_prefix(desktop)
    # A prefix has one server, and a server one screen, so each use gets a copy.
    with tempfile.TemporaryDirectory(prefix="wine-", dir=KEPT) as prefix:
        shutil.copytree(installed, prefix, symlinks=True, copy_function=os.link, dirs_exist_ok=True)
        env = _environment(prefix, desktop) | {
            "WINEPATH": ";".join(map(windows_path, (python, python / "Library" / "bin"))),
            "PYTHONPATH": windows_path(ROOT / "src"),
            "PYTHONPYCACHEPREFIX": windows_path(KEPT / "windows-bytecode"),
        }
        port = Port((_program("wine64"), str(python / "python.exe")), env)
        _wine(env, "wineserver", "-p900")  # it stays for so many idle seconds
        try:
            _wine(env, "wine64", "wineboot")  # or its services would hold a test's pipes open
            yield port
        finally:
            _wine(env, "wineserver", "--kill")
            _wine(env, "wineserver", "--wait")


def heard_by(port, speakers):
    """The same port, with its sound sent to `speakers`."""
    server = f"unix:{speakers.alsa_config.with_name('socket')}"
    return Port(port.python, port.env | {"PULSE_SERVER": server})


def _python():
    folder = conda_environment("windows-python", "python=3.11", platform="win-64")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = map(Requirement, project["dependencies"] + project["optional-dependencies"]["cluster"])
    # pip reads markers as this system's, and so would also miss what click needs on Windows.
    wanted = [f"{n.name}{n.specifier}" for n in needs if not n.marker or n.marker.evaluate(WINDOWS)]
    wanted.append("colorama")
    constraints, record = ROOT / "constraints.txt", folder / "installed.txt"
    summary = "\n".join([*wanted, constraints.read_text()])
    packages = folder / "Lib" / "site-packages"
    if not record.exists() or record.read_text() != summary:
        shutil.rmtree(packages, ignore_errors=True)
        flags = "-q --no-compile --platform win_amd64 --python-version 3.11 --only-binary :all:"
        pip = sys.executable, "-m", "pip", "install", *flags.split()
        subprocess.run([*pip, "-c", constraints, "--target", packages, *wanted], check=True)
        record.write_text(summary)
    metadata = packages / "microcosm64.dist-info" / "METADATA"  # for the version's number
    metadata.parent.mkdir(exist_ok=True)
    metadata.write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (packages / "sitecustomize.py").write_text(COARSE_CLOCKS)
    _add_random_library(folder)
    return folder


def _add_random_library(folder):
    """Wine 8 lacks the DLL from which all Rust code takes random bytes. This one forwards."""
    library, exports = folder / "bcryptprimitives.dll", folder / "bcryptprimitives.def"
    if not library.exists():
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        subprocess.run(
            ["ld", *"-m i386pep --shared -e 0".split(), exports, "-o", library], check=True
        )


def _installed_prefix(desktop):
    prefix = KEPT / "windows-prefix"
    if not (prefix / ".ready").exists():
        shutil.rmtree(prefix, ignore_errors=True)
        env = _environment(prefix, desktop)
        _wine(env, "wine64", "wineboot", "--init")
        _wine(env, "wine64", "winecfg", "-v", "win10")
        _wine(env, "wineserver", "--wait")
        (prefix / ".ready").touch()
    return prefix


def _environment(prefix, desktop):
    return {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": OVERRIDES,
        "DISPLAY": desktop.name,
        "WAYLAND_DISPLAY": None,
        "LC_ALL": "C.UTF-8",  # in which Wine reads our files' names
        "PULSE_SERVER": f"unix:{os.devnull}",
    }


def _program(name):
    """Debian's `wine` is a script that complains of having no 32-bit half."""
    found = shutil.which(name, path=f"/usr/lib/wine:{os.environ['PATH']}")
    found = found or shutil.which(name.removesuffix("64"))
    assert found, "these tests need Wine"
    return found


def _wine(env, program, *arguments):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    command = [_program(program), *arguments]
    subprocess.run(command, env=Port(env=env).environment(), check=True, **quiet)
