import pytest

from lit import stage


@pytest.fixture
def light():
    with stage() as light:
        yield light
