"""Which files are read, and whether they have been saved since."""

import glob
import os
import re
import shlex
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

ENGINE = Path(__file__).parents[1]
_LIBRARIES = *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), "/proc"
"""Found now, since `sysconfig` imports a module to answer, and import hooks ask about these."""
_T = TypeVar("_T")
_KEPT_FILES = 32
_COMPILED = ".pyc", ".nbi", ".nbc"
"""Python's and Numba's caches, which come and go while the code stays the same."""
_listener = threading.local()
_auditors: list[Callable[[Path], None]] = []
noted: set[Path] = set()
"""Every file that the engine's readers have been asked for in this process."""
self_written: set[Path] = set()
"""The files that were opened for writing by code that was being listened to."""

Stamp = tuple[int, int, int] | None


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("MICROCOSM_CACHE") or user_cache_path("microcosm64"))


def stamp(path: Path) -> Stamp:
    """It is another after any save. A file that is not there has None."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@lru_cache(4096)
def is_a_librarys(file: Path) -> bool:
    """Whether it belongs to Python, to a package, or to the engine bar its demos."""
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    places = *_LIBRARIES, str(ENGINE)
    is_library = is_installed or not file.is_absolute() or any(map(file.is_relative_to, places))
    return is_library and not file.is_relative_to(ENGINE / "demos")


def file_called(name: str, folder: Path) -> Path | None:
    """The file of that name in `folder`, or else one that differs only in its letter case."""
    if os.path.isfile(folder / name):
        return folder / name
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    return next((f for f in files if f.name.casefold() == name.casefold() and f.is_file()), None)


def note(path: Path) -> None:
    """Tell any listener of a file that matters, but that Python itself may not open."""
    noted.add(path.absolute())
    _audit(path)
    if on_read := getattr(_listener, "on_read", None):
        on_read(path)


@contextmanager
def listening(on_read: Callable[[Path], None]) -> Iterator[None]:
    """Call `on_read` before each file that this thread reads inside the block, bar code caches."""
    _add_hook()
    outer, _listener.on_read = getattr(_listener, "on_read", None), on_read
    try:
        yield
    finally:
        _listener.on_read = outer


@contextmanager
def auditing(on_read: Callable[[Path], None]) -> Iterator[None]:
    """Call `on_read` before each file that any thread may be about to read inside the block.

    Unlike `listening` it errs towards too many: it counts whatever is named to another program,
    or to PyAV, which opens files in C.
    """
    import av

    def open_container(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if mode == "r" and isinstance(file, str | os.PathLike):
            _audit_name(os.fsdecode(file))
        return av_open(file, mode, *more, **options)

    _add_hook()
    av_open: Any = av.open
    vars(av)["open"] = vars(av.container)["open"] = open_container
    _auditors.append(on_read)
    try:
        yield
    finally:
        _auditors.remove(on_read)
        vars(av)["open"] = vars(av.container)["open"] = av_open


@contextmanager
def unaudited() -> Iterator[None]:
    """For what this thread reads only to take a digest or a copy of it."""
    outer, _listener.is_unaudited = getattr(_listener, "is_unaudited", False), True
    try:
        yield
    finally:
        _listener.is_unaudited = outer


def kept_until_saved(read: Callable[[Path], _T]) -> Callable[[Path], _T]:
    """Keeps what was decoded from a file, so that a reload does not decode it again."""
    by_stamp = lru_cache(_KEPT_FILES)(lambda path, _: read(path))

    def kept(path: Path) -> _T:
        note(path)
        return by_stamp(path, stamp(path))

    return kept


def _audit(path: Path) -> None:
    for on_read in () if getattr(_listener, "is_unaudited", False) else tuple(_auditors):
        on_read(path.absolute())


def _audit_name(name: str, folder: str = "") -> None:
    """As FFmpeg takes it: perhaps after "file:", and with such as %04d for a sequence."""
    path = os.path.join(folder, name.removeprefix("file:"))
    with suppress(ValueError):  # it is no path at all
        for file in {path, *glob.glob(re.sub(r"%\d*d", "[0-9]*", glob.escape(path)))}:
            _audit(Path(file))


def _audit_command(command: Any, folder: Any = None) -> None:
    for argument in map(os.fsdecode, command if isinstance(command, list) else [command]):
        _audit_name(argument, os.fsdecode(folder or ""))
        for line in argument, argument.replace("\\", "\\\\"):  # on Windows, \ escapes nothing
            with suppress(ValueError):  # it is not a line for a shell
                for word in shlex.split(line):
                    _audit_name(word, os.fsdecode(folder or ""))


@cache
def _add_hook() -> None:
    """Once, since an audit hook cannot be taken away."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            name, _, flags = arguments
            if isinstance(name, int):
                return
            if _auditors and not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
                _audit(Path(os.fsdecode(name)))
            if on_read := getattr(_listener, "on_read", None):
                file = Path(os.path.abspath(os.fsdecode(name)))
                if flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT):
                    self_written.add(file)
                if file.suffix not in _COMPILED and not flags & (os.O_WRONLY | os.O_CREAT):
                    on_read(file)
        elif event == "subprocess.Popen" and _auditors:
            _audit_command(arguments[1], arguments[2])
        elif event in ("os.system", "sqlite3.connect") and _auditors:
            _audit_command(arguments[0])

    sys.addaudithook(hook)
