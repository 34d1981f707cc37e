"""Python for Windows, under Wine."""

import pytest

from ports import trials, wine

pytestmark = trials.MARKS


@pytest.fixture(scope="module")
def windows(x_server):
    with wine.windows(x_server) as port:
        yield port


def test_it_films(windows, write):
    trials.assert_films(windows, write)


def test_it_plays(windows, desktop, write):
    trials.assert_plays(windows, desktop, write)


def test_it_is_heard(windows, desktop, speakers, write):
    trials.assert_is_heard(wine.heard_by(windows, speakers), desktop, speakers, write)
