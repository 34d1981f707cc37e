"""What a room looks like from one point in it, for shiny things to reflect."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief

MAX_PROBES = 8


def is_box(low: Sequence[float], high: Sequence[float]) -> None:
    checks.vector("low", low)
    checks.vector("high", high)
    if any(a >= b for a, b in zip(low, high, strict=True)):
        raise ArgumentError(f"low, {brief(low)}, must be under high, {brief(high)}, on each axis")


@checks.validated
class ReflectionProbe:
    """The view from `position`, which things in the box from `low` to `high` reflect.

    That view is taken to lie on the box's sides, so give it a room's walls. With `props`, those are
    drawn once, in the light that the `World` was made with. With None, each frame's props are drawn
    in each frame, which is six more views. Whatever is within `near` of `position` is left out.
    """

    position: Annotated[Sequence[float], checks.vector]
    near: Annotated[float, checks.Range(1e-4, 1e4)]

    def __init__(
        self,
        position: Sequence[float],
        low: Sequence[float],
        high: Sequence[float],
        props: Iterable[Any] | None = None,
        *,
        near: float = 0.05,
    ) -> None:
        if __debug__:
            is_box(low, high)
        self.position, self.near, self._low, self._high = position, near, low, high
        self._props = None if props is None else tuple(props)


def are_probes(name: str, probes: Sequence[ReflectionProbe]) -> None:
    checks.kind(name, probes, Sequence)
    for probe in probes:
        checks.kind(f"each of {name}", probe, ReflectionProbe)
    if len(probes) > MAX_PROBES:
        raise ArgumentError(f"{name} may hold {MAX_PROBES} probes, not {len(probes)}")
