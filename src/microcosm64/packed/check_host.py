"""Hands `main` a window, a sink and a clock that belong to the packer's check.

It is bundled and renamed along with the program, and is then split off.
"""

from typing import Any

from microcosm64.gl.context import Context
from microcosm64.gl.target import Screen
from microcosm64.packed.main import main
from microcosm64.platform.window import Mouse


class CheckHost:
    """A window, a sink and a clock in one. `calls` holds the check's own, by name."""

    def __init__(self, calls: dict[str, Any]) -> None:
        self.calls = calls
        Context(calls["?lookup"])
        self.output, self.mouse, self.keys = Screen(calls["?size"]()), Mouse(), frozenset[str]()

    def poll(self) -> Any:
        goes_on = self.calls["?poll"]()
        self.output.size = self.calls["?size"]()
        self.keys, self.mouse = self.calls["?keys"](), Mouse(*self.calls["?mouse"]())
        return goes_on

    def swap(self) -> None:
        self.calls["?swap"]()

    def write(self, block: Any) -> None:
        self.calls["?write"](block)

    def now(self) -> Any:
        return self.calls["?now"]()

    def date(self) -> Any:
        return self.calls["?date"]()

    @property
    def backlog(self) -> Any:
        return self.calls["?backlog"]()

    @property
    def time(self) -> Any:
        return self.calls["?now"]()


def check(calls: dict[str, Any]) -> None:
    host: Any = CheckHost(calls)
    main(host, host, calls["?scale"], host)
