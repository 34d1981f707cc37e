import pytest

import microcosm64 as mc

from drawings import built_font


@pytest.fixture
def window():
    with mc.HeadlessWindow((100, 100)) as opened:
        yield opened


@pytest.fixture(scope="session")
def font_file(tmp_path_factory):
    return built_font(tmp_path_factory.mktemp("fonts") / "boxes.ttf")


@pytest.fixture
def font(font_file):
    return mc.Font(font_file)
