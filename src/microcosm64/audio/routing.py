"""Which strip feeds which, and so the order in which they run."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from microcosm64 import checks
from microcosm64.audio.part import Bus, Part
from microcosm64.audio.units import Effect, KeyedEffect
from microcosm64.errors import ArgumentError, brief

Tracks = Mapping[str, Part | Bus]


def sidechains_of(effects: Sequence[Effect]) -> tuple[str, ...]:
    return tuple(e.sidechain for e in effects if isinstance(e, KeyedEffect) and e.sidechain)


def running_order(tracks: Tracks) -> list[str]:
    """Each comes after its members and its sidechains."""
    sources = {
        name: [*sidechains_of(each.effects), *(each.members if isinstance(each, Bus) else ())]
        for name, each in tracks.items()
    }
    return [*TopologicalSorter(sources).static_order()]


def check_effects(effects: object, tracks: Tracks) -> None:
    if not isinstance(effects, Sequence) or not all(isinstance(e, Effect) for e in effects):
        raise ArgumentError(f"effects must be a list of Effects, not {brief(effects)}")
    for name in sidechains_of(effects):
        checks.choice("an effect's sidechain", name, tracks)


def check_routing(parts: Mapping[str, Part], buses: Mapping[str, Bus], sidechain: object) -> None:
    tracks: Tracks = {**parts, **buses}
    bus_of: dict[str, str] = {}
    for kind, group in (Part, parts), (Bus, buses):
        for name, each in group.items():
            with checks.within(f"the {kind.__name__.lower()} {name!r}"):
                if not isinstance(name, str) or not isinstance(each, kind):
                    wanted = f"a {kind.__name__} with a str for its name"
                    raise ArgumentError(f"it must be {wanted}, not {brief(each)}")
                check_effects(each.effects, tracks)
                if each._mix["duck"] and sidechain not in parts:
                    raise ArgumentError(
                        f"it ducks, but the sidechain, {sidechain!r}, is not a part"
                    )
    for name, bus in buses.items():
        with checks.within(f"the bus {name!r}"):
            if name in parts:
                raise ArgumentError("a part has that name: rename one")
            for member in bus.members:
                checks.choice("a member", member, tracks)
                if bus_of.setdefault(member, name) != name:
                    raise ArgumentError(f"{member!r} is in {bus_of[member]!r} already")
    try:
        running_order(tracks)
    except CycleError as error:
        circle = " feeds ".join(map(repr, error.args[1]))
        raise ArgumentError(f"buses and sidechains cannot go in a circle: {circle}") from None
