"""What has followed each context: a counter for each decision, in one big hash table.

A counter holds a probability and a *bit history*, as in Mahoney's PAQ8 and lpaq. The probability is
an average of the bits seen. The history tells more when there are only a few: whether "0, 0, 0"
means that the next is surely 0 depends on the context, and a map learns that.

A counter's 32 bits, from the top:

    14  the probability less a half
     4  the history: how often the latest bit has come,
     4               how often the other one has,
     2               and the last two bits
     8  a check: more of the context's hash, which tells whose counter this is
"""

from typing import Annotated

from microcosm64.kernels.types import Array, i32, record, u32
from microcosm64.tools.packer.codec.contexts import COUNTERS, FIRST_COUNTER, hashed
from microcosm64.tools.packer.codec.logistic import Tables, step_towards

_SLOT_BITS = 24
_SLOTS = 1 << _SLOT_BITS
_CHECK_BITS, _LAST_BITS, _COUNT_BITS = 8, 2, 4
_HISTORY_BITS = _LAST_BITS + 2 * _COUNT_BITS
_HISTORIES = 1 << _HISTORY_BITS
_CHECKS, _COUNTS = 1 << _CHECK_BITS, 1 << _COUNT_BITS
_BUCKET_SLOTS = 16
"""The 15 counters for four decisions in a row share a cache line, and so one cache miss."""
_DISCOUNT_OFFSET, _DISCOUNT_32NDS = 6, 11

UNSEEN, ONLY_ZEROS, ONLY_ONES, MIXED = range(4)
SUMMARIES = 4


@record
class Counters:
    table: Annotated[Array[i32], _SLOTS]
    keys: Annotated[Array[u32], COUNTERS]
    """Each context's hash, with the path at which its bucket was chosen."""
    slots: Annotated[Array[u32], COUNTERS]
    """The counters that are predicting now."""
    node: u32
    """The decisions since the buckets were chosen, after a leading 1."""
    prefetched: int


def choose_buckets(counters: Counters, hashes: Array[u32], path: int, depth: int) -> None:
    """At the start of a byte, and after every four decisions."""
    if depth == 0 or counters.node >= _BUCKET_SLOTS:
        counters.node = 1
        for index in range(COUNTERS):
            key = counters.keys[index] = hashed(hashes[FIRST_COUNTER + index] + 0, path)
            counters.prefetched += counters.table[key % _SLOTS]  # so that the misses overlap


def find_counter(counters: Counters, index: int) -> int:
    """A context's counter for this decision. One that was another context's starts afresh."""
    key = counters.keys[index] + 0
    slot = counters.slots[index] = (key ^ counters.node) % _SLOTS
    check, counter = key >> _SLOT_BITS, counters.table[slot] + 0
    if counter & _CHECKS - 1 != check:
        counter = counters.table[slot] = check
    return counter


def history_of(counter: int) -> int:
    return counter >> _CHECK_BITS & _HISTORIES - 1


def summary_of(history: int) -> int:
    if (history >> _LAST_BITS) % _COUNTS:
        return MIXED
    return ONLY_ZEROS + history % 2 if history else UNSEEN


def update_counters(counters: Counters, tables: Tables, bit: int) -> None:
    counters.node = 2 * counters.node + bit
    for index in range(COUNTERS):
        counter = counters.table[counters.slots[index]] + 0
        history = history_of(counter)
        same, other = history >> _LAST_BITS + _COUNT_BITS, (history >> _LAST_BITS) % _COUNTS
        latest = history % 2
        if bit != latest:
            # Code changes its habits, so a surprise discounts most of a long run.
            discounted = (same + _DISCOUNT_OFFSET) * _DISCOUNT_32NDS // 32
            same, other = other, min(same, discounted)
        counter += step_towards(tables, counter, _HISTORY_BITS + _CHECK_BITS, bit, same + other)
        counts = min(same + 1, _COUNTS - 1) << _COUNT_BITS | other
        new_history = counts << _LAST_BITS | latest << 1 | bit
        counters.table[counters.slots[index]] = counter + (new_history - history << _CHECK_BITS)
