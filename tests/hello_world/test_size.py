"""The packed show. `pack` itself refuses a file that is over 65,536 bytes or that plays wrongly."""

import re
from types import SimpleNamespace

import pytest

from support import ROOT, run

pytestmark = pytest.mark.background
BUDGET_BYTES = 62_200
"""A few hundred bytes over what the show takes, so that growth is a decision."""
UNUSED = (
    "checks.py gl/program_source.py kit/daylight.py kit/particles.py kit/turntable.py "
    "platform/headless.py show/shader/scene.py show/shader/shadertoy.py show/cross_fade.frag "
    "timing/rocket_tracks.py tiny.py tweaks.py glsl/daylight.glsl"
).split()


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    flags = "-o", folder / "out", "--quick", "--report"
    result = run("microcosm", "pack", "hello-world", *flags, timeout=None)
    assert result.returncode == 0, result.stderr
    rows = re.findall(r"^ *([\d,]+) +[\d,]+  ( *)(.+)$", result.stdout.decode(), re.MULTILINE)
    sizes = [(bool(indent), name, int(size.replace(",", ""))) for size, indent, name in rows]
    return SimpleNamespace(
        size=(folder / "out").stat().st_size,
        totals={name: size for is_part, name, size in sizes if not is_part},
        parts=[(name, size) for is_part, name, size in sizes if is_part],
    )


def test_it_keeps_to_its_budget(packed):
    assert packed.size <= BUDGET_BYTES
    assert packed.size > 0.95 * BUDGET_BYTES, "lower the budget, to keep the gain"


def test_the_report_accounts_for_every_byte(packed):
    in_parts = sum(size for _, size in packed.parts)
    assert packed.totals["launcher"] + in_parts == packed.totals["in all"] == packed.size


def test_it_holds_none_of_the_engine_that_it_does_not_use(packed):
    assert [name for name in UNUSED if not (ROOT / "src/microcosm64" / name).exists()] == []
    held = {name.removeprefix("microcosm64/") for name, size in packed.parts}
    assert "render/renderer.py" in held
    assert held.intersection(UNUSED) == set()
