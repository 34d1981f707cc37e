"""A source that is being edited."""

import linecache
from collections.abc import Collection
from pathlib import Path
from unittest import mock

from microcosm64.formats import tweaks
from microcosm64.gl.context import Context, Resource
from microcosm64.show.show import Show
from microcosm64.tools.sources.production import Imports
from microcosm64.tools.sources.source import Source
from microcosm64.tools.studio.dependencies import Dependencies


class EditedSource:
    """Gives its show again after each save, running as little of its Python as it can."""

    def __init__(self, source: Source | Show, dependencies: Dependencies | None = None) -> None:
        self.source = source if isinstance(source, Source) else None
        self.name = source.name if isinstance(source, Source) else "MICROCOSM"
        self.dependencies = dependencies or Dependencies()
        if self.source:
            tweaks.declared.clear()
        self.first = source if isinstance(source, Show) else self.rerun(None)

    def rerun(self, changed: Collection[Path] | None) -> Show:
        """Run what the `changed` files invalidate or, with None, all of it."""
        assert self.source
        is_python = self.source._is_python
        if is_python and changed is not None:
            Imports.forget(self.dependencies.invalidated_by(changed))
        linecache.checkcache()
        Resource._claim_declared()  # those of a run that failed
        # With no context in sight, what a module makes is declared, just as on its first run.
        with self.dependencies.listening(), mock.patch.object(Context, "current", None):
            show = self.source._run(afresh=changed is None)
        if is_python:
            show._declared = [*dict.fromkeys([*Imports.declared(), *show._declared])]
            self.dependencies.invalidated_by(())  # which reads the imports, ahead of need
        return show
