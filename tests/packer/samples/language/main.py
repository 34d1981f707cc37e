"""Python that is easy to break by shaking, inlining or renaming. The picture is its digest."""

import enum
import functools
import logging
import zlib
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

import microcosm64 as mc

from . import parts
from .parts import *  # noqa: F403
from .parts import size as size_of_parts

log = logging.getLogger(__name__)
seen = []
size, count = "mine", 0


def note(value):
    seen.append(value)
    return value


def bump():
    global count
    count += 1
    return count


def once(first, second=2, *, third=3):
    return note(first) - note(second) * third


def ignores(value, unused):
    return value


def early(value):  # noqa: RET503
    if value > 2:
        return "big"
    note("small")


def adder(step):
    return lambda value: value + step


def remembers(item, items=[]):  # noqa: B006
    items.append(item)
    return len(items)


class Color(enum.Enum):
    RED = 1
    BLUE = 2


@dataclass(frozen=True)
class Box:
    width: int
    depth: int = 4


class Pair(NamedTuple):
    left: int
    right: int = 7


class Base:
    scale = 2

    def __init__(self, amount):
        self.amount = amount

    def total(self):
        return self.amount * self.scale + self.extra()

    def extra(self):
        return 0

    @property
    def doubled(self):
        return note(self.amount * 2)

    @doubled.setter
    def doubled(self, value):
        self.amount = value // 2

    @classmethod
    def of(cls, amount):
        return cls(amount)

    def __matmul__(self, other):
        return self.amount * other

    def __repr__(self):
        return f"<{self.amount:03d}>"


class Derived(Base):
    scale = 3

    def extra(self):
        return super().extra() + 1

    def change(self):
        self.amount += 10
        return 1


@contextmanager
def bracket():
    note("in")
    yield 5
    note("out")


@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@mc.baked
def table():
    import numpy

    return {"squares": (numpy.arange(40) ** 2 % 251).astype("u1").tobytes(), "pi": [3.14, None]}


@mc.kernel
def scaled(value: float, factor: float = 2.0) -> float:
    return value * factor


def order():
    before = count
    taken = bump()
    note((count, before, taken, note("a"), once(note("b") and 1, third=note(5))))
    ignores(1, note("an argument that is never read"))
    thing = Derived(1)
    old = thing.amount
    note(thing.change() + old)
    late = thing.change()
    note((thing.amount, late))
    thing.doubled = 50
    thing.doubled  # noqa: B018
    skipped = note("evaluated even so")
    note(0 if count else skipped)
    left, right = 1, 2
    left, right = right, left
    note((left, right, early(count), [f(1) for f in [adder(n) for n in range(3)]]))
    note([remembers(n) for n in range(3)])
    value = 1
    for n in range(3):
        note(value)
        if n == 1:
            value = 9
    state = "start"
    try:
        state = "trying"
        raise KeyError(state)
    except KeyError as error:
        note((state, error.args))
    finally:
        note("finally")


def objects():
    note(
        (
            Color.RED.name,
            Color(2).name,
            replace(Box(1), depth=9) == Box(1, 9),
            Pair(right=1, left=2)[0],
        )
    )
    note(
        (
            Derived.of(4).total(),
            Base(4).total(),
            Base(3) @ 2,
            repr(Base(7)),
            hasattr(Base(1), "amount"),
        )
    )
    note(("{0.amount}".format(Base(6)), dict(amount=1), Box(**{"width": 3}).width))  # noqa: C408, PIE804, UP030, UP032
    match Box(2, 3):
        case Box(width=2, depth=depth):
            note(depth)
    with bracket() as inside:
        note(f"{inside:>{inside}}|{'é'!r}|{{}}")
    note(
        (
            fibonacci(30),
            table()["squares"][17],
            table()["pi"],
            scaled(2.0),
            scaled(factor=3.0, value=1.0),
        )
    )
    note((size, size_of_parts, parts.size, parts.grow(), parts.size, SHARED))  # noqa: F405


order()
objects()
log.debug("%s", note("logged"))
if __debug__:
    note("only while it is made")
DIGEST = zlib.crc32(repr(seen).encode())
BITS = mc.Program(
    mc.Glsl("""uniform uint digest; in vec2 uv; out vec4 color;
    void main() { color = vec4(float(digest >> int(uv.x * 32.0) & 1u)); }""")
)
show = mc.Show(lambda frame: BITS.draw(frame.target, digest=DIGEST), duration=1)
