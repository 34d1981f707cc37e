import pytest

from ports.pythons import bare_python


@pytest.fixture
def other_python():
    """Fetches a version of Python from conda-forge, and gives its path."""
    return bare_python
