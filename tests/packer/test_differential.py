"""Made-up programs print the same before and after the optimiser.

For a longer run: PROGRAMS=10000 SEED=7 pytest tests/packer/test_differential.py -m slow -k many
"""

import os

import pytest
from hypothesis import HealthCheck, Phase, given, note, reject, seed, settings

from microcosm64.compilers.python import fold, side_effects

from optimising import packed_text, packed_trace, saved, source_trace
from programs import programs


def compare(count, number, is_plain=False):
    options = {"phases": [Phase.generate], "suppress_health_check": HealthCheck}

    @seed(number)
    @settings(max_examples=count, **options)
    @given(programs)
    def same_trace(files):
        with saved(files):
            try:
                wanted = source_trace()
            except Exception:  # it would not get through the rehearsal
                reject()
            note(text := packed_text(is_plain))
            assert packed_trace(text) == wanted, "the traces differ"
        traces.append(wanted)

    traces = []
    same_trace()
    assert len(traces) >= count
    assert len(set(traces)) > count / 2


@pytest.mark.background
def test_generated_programs_keep_their_meaning():
    compare(100, 0)


def test_they_do_with_no_optimiser_too():
    compare(30, 1, is_plain=True)


@pytest.mark.parametrize(
    ("owner", "rule"),
    [
        (side_effects.Effects, "changes_nothing"),
        pytest.param(fold.Folder, "_can_split", marks=pytest.mark.slow),
    ],
)
def test_a_careless_rule_is_caught(owner, rule, monkeypatch):
    monkeypatch.setattr(owner, rule, lambda *arguments: True)
    with pytest.raises(AssertionError, match="the traces differ"):
        compare(1000, 0)


@pytest.mark.slow
def test_many_more_keep_their_meaning():
    compare(int(os.environ.get("PROGRAMS", 1000)), int(os.environ.get("SEED", 2)))
