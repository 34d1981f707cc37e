import pytest

from support import run


@pytest.mark.background
def test_the_show_packs_and_verifies_within_65536_bytes(tmp_path):
    result = run(
        "microcosm", "pack", "hello-world", "-o", tmp_path / "out", "--quick", timeout=1800
    )
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "out").stat().st_size <= 65536
