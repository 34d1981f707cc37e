"""An error in words: one clear message, with a traceback only for the user's own code."""

import traceback
from pathlib import Path

from microcosm64.errors import KernelError, MicrocosmError, ShaderError
from microcosm64.files.reads import is_a_librarys


def describe(error: BaseException, command: str = "") -> str:
    if isinstance(error, ShaderError | KernelError):
        return str(error)  # bare, so that an editor can jump to its path:line
    report = traceback.TracebackException.from_exception(error)
    # The engine's frames, and other libraries', would only be noise.
    users = [frame for frame in report.stack if not is_a_librarys(Path(frame.filename))]
    if users or isinstance(error, SyntaxError):
        heading = ["Traceback (most recent call last):\n"] if users else []
        lines = *heading, *traceback.format_list(users), *report.format_exception_only()
        return "".join(lines).replace("microcosm64.errors.", "").rstrip()
    prefix = command and f"{command}: "
    if isinstance(error, MicrocosmError | OSError):
        return f"{prefix}{error}"
    if isinstance(error, MemoryError):
        return f"{prefix}out of memory: try a smaller size"
    return f"{prefix}unexpected {error!r} (set MICROCOSM_TRACEBACK=1 to see where)"
