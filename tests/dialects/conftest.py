import numpy as np
import pytest

from microcosm64 import tools


@pytest.fixture
def picture(write):
    """Writes a shader, and gives its picture at a time as rows of RGB from the bottom."""

    def picture(code, at=0.0, size=(8, 4), name="a.fs", **options):
        source = tools.Source(write(name, code), **options)
        return np.asarray(tools.snapshot(source, at, size=size))[::-1, :, :3].astype(int)

    return picture


@pytest.fixture
def color(picture):
    """That of the bottom left pixel."""
    return lambda *arguments, **options: picture(*arguments, **options)[0, 0].tolist()
