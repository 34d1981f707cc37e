"""Hot reload of GLSL."""

import logging
from weakref import WeakKeyDictionary

from microcosm64.errors import ShaderError
from microcosm64.gl.context import Closing, Context
from microcosm64.gl.program import BaseProgram
from microcosm64.paths import shown
from microcosm64.tools.studio.watcher import Watcher

log = logging.getLogger(__name__)


class Reloader(Closing):
    """Rebuilds the context's programs as their files are saved. A typo keeps the old program."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._watcher = Watcher()
        self._errors: WeakKeyDictionary[BaseProgram, str] = WeakKeyDictionary()

    def update(self) -> None:
        """Call this once a frame."""
        programs = [each for each in self._context.resources if isinstance(each, BaseProgram)]
        saved = self._watcher.saved_among(frozenset().union(*(each.files for each in programs)))
        # Programs that share a broken include all have the same to say.
        reports = dict.fromkeys(self._reload(each) for each in programs if each.files & saved)
        for report in filter(None, reports):
            log.log(*report)

    def close(self) -> None:
        self._watcher.close()

    def _reload(self, program: BaseProgram) -> tuple[int, str] | None:
        """What there is to tell the author, if anything, and at which level."""
        error_before = self._errors.pop(program, None)
        try:
            has_changed = program.reload()
        except ShaderError as error:
            self._errors[program] = str(error)
            return None if str(error) == error_before else (logging.ERROR, str(error))
        if has_changed or error_before:
            return logging.INFO, f"reloaded {shown(program._recipe.main_file)}"
        return None
