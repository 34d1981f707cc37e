"""Where a packed file's bytes go."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple


class Part(NamedTuple):
    """A stretch of the payload."""

    kind: str
    name: str
    data: bytes


class Share(NamedTuple):
    kind: str
    """One of "launcher", "module", "shader", "kernel" and "data"."""
    name: str
    raw_bytes: int
    packed_bytes: int
    """What it added to all before it. Of two parts that are alike, the first pays for both."""


def shares_of(
    parts: Sequence[Part], sizes: Sequence[int], stream_bytes: int, file_bytes: int
) -> list[Share]:
    """`sizes` are the model's after each byte. They are scaled to the stream that was taken."""
    raw: Counter[tuple[str, str]] = Counter()
    packed: Counter[tuple[str, str]] = Counter()
    place = paid = 0
    for kind, name, data in parts:
        place += len(data)
        so_far = sizes[place - 1] * stream_bytes // sizes[-1] if place else 0
        raw[kind, name] += len(data)
        packed[kind, name] += so_far - paid
        paid = so_far
    launcher = file_bytes - stream_bytes
    rest = (Share(*key, raw[key], size) for key, size in packed.most_common() if raw[key])
    return [Share("launcher", "", launcher, launcher), *rest]


def table(shares: Sequence[Share]) -> str:
    def row(name: str, rows: Sequence[Share]) -> str:
        raw, packed = sum(s.raw_bytes for s in rows), sum(s.packed_bytes for s in rows)
        return f"{packed:8,} {raw:9,}  {name}"

    lines = [f"{'packed':>8} {'raw':>9}"]
    for kind in "launcher", "module", "shader", "kernel", "data":
        if rows := [each for each in shares if each.kind == kind]:
            lines.append(row(kind + "s" * (kind not in ("launcher", "data")), rows))
            rows.sort(key=lambda each: each.name.startswith("microcosm64/"))  # the author's first
            lines += (row(f"  {each.name}", [each]) for each in rows if each.name)
    return "\n".join([*lines, row("in all", shares)])
