import subprocess

import pytest


@pytest.fixture
def other_python(tmp_path):
    """Fetches a version of Python from conda-forge, by micromamba, and gives its path."""

    def fetch(version):
        flags = "--yes --quiet --override-channels -c conda-forge".split()
        packages = f"python={version}", "pip"
        subprocess.run(
            ["micromamba", "create", *flags, "-p", tmp_path / "e", *packages], check=True
        )
        python = str(tmp_path / "e" / "bin" / "python")
        assert version in subprocess.check_output([python, "-V"], text=True)
        return python

    return fetch
