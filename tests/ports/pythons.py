"""Other versions of Python."""

import subprocess

from ports.trials import conda_environment
from support import ROOT


def bare_python(version, name=None):
    folder = conda_environment(name or f"python-{version}", f"python={version}", "pip")
    python = str(folder / "bin" / "python")
    assert f" {version}." in subprocess.check_output([python, "-V"], text=True)
    return python


def install(python, *arguments):
    flags = "--quiet --disable-pip-version-check --only-binary=:all:".split()
    subprocess.run([python, "-m", "pip", "install", *flags, *arguments], check=True)


def python_with_package(version):
    """It runs this working tree, with the libraries that the tests usually have."""
    python = bare_python(version)
    install(python, "-c", ROOT / "constraints.txt", "-e", ROOT)
    return python
