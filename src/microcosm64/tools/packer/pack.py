"""`pack`: rehearse, shrink, compress, check, and only then write."""

import logging
import os
import platform
import sys
from copy import copy
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from microcosm64 import checks
from microcosm64.errors import ArgumentError, PackError
from microcosm64.files.staging import cannot_write, reserved, staged, write_whole, writing
from microcosm64.formats import models
from microcosm64.paths import StrPath, shown
from microcosm64.tools.film.progress import progress_bar
from microcosm64.tools.packer.report import Share, shares_of, table
from microcosm64.tools.sources.folders import SHADER_SUFFIXES
from microcosm64.tools.sources.inputs import known_inputs
from microcosm64.tools.sources.source import DEFAULT_SOURCE, Source

if TYPE_CHECKING:
    from microcosm64.tools.packer.codec.settings import Settings
    from microcosm64.tools.packer.launcher import Executable
    from microcosm64.tools.packer.payload import Payload
    from microcosm64.tools.packer.rehearsal import Rehearsal

log = logging.getLogger(__name__)

LIMIT_BYTES = 65536
MAX_PAYLOAD_BYTES = 2**24
MAX_EFFORT = 1000
_SEARCH_GAIN = 0.1
"""More than a search has been seen to save. A file that this would not help is not searched."""
_CODE_SUFFIXES = {".py", ".vert", ".comp", ".json", *SHADER_SUFFIXES}
"""Such a file is never replaced, even if this source does not read it."""


class Packed(NamedTuple):
    """What `pack` made."""

    size: int
    """The file's length in bytes."""
    coder: str
    """One of "context mixing", "LZMA" and "deflate"."""
    shares: list[Share]

    @property
    def report(self) -> str:
        """The shares as a table."""
        return table(self.shares)


def pack(
    source: StrPath | Source = DEFAULT_SOURCE,
    output: StrPath = "intro.bin",
    *,
    limit: int = LIMIT_BYTES,
    quick: bool = False,
    effort: float | None = None,
    save_model: bool = False,
    dump: StrPath | None = None,
    report_html: StrPath | None = None,
    full_player: bool = False,
) -> Packed:
    """Make one executable file of a production, and check that it plays as its source does.

    The compressor's model is searched for, starting from the production's model file if it has
    one. `effort` multiplies the search's steps, and `save_model` writes that file. `quick` does no
    search. `dump` names a file for the bytes that the compressor is given. `report_html` names one
    for a page that shades the source by the bits that it costs, which is written even if the
    packed file is over its `limit`. A shader that needs only its size and the time gets the small
    player, unless `full_player` asks for the engine's.
    """
    from microcosm64.tools.packer.codec import coder
    from microcosm64.tools.packer.codec.settings import built_in, read_settings
    from microcosm64.tools.packer.payload import payload_of
    from microcosm64.tools.packer.rehearsal import rehearse
    from microcosm64.tools.packer.small import small_payload

    checks.whole("limit", limit, 1, 2**31)
    checks.number("effort", 1 if effort is None else effort, 0.025, MAX_EFFORT)
    if quick and (save_model or effort):
        raise ArgumentError("quick does no search, so it goes with neither effort nor save_model")
    if not isinstance(source, str | os.PathLike | Source):
        raise ArgumentError("pack needs the production's code: give the path of its file or folder")
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        raise PackError("a packed file is for x86-64 Linux, and can be checked only there")
    source = source if isinstance(source, Source) else Source(source)
    if source._performance:
        source = _packable_performance(source)
    model_file = model_file_of(source)
    settings = read_settings(model_file) if model_file.exists() else built_in()
    places = _places({"output": output, "dump": dump, "report": report_html}, model_file)
    written = [*places.values(), model_file] if save_model else [*places.values()]
    with reserved(*written, inputs=known_inputs(source)), staged(places["output"]) as staged_file:
        rehearsal = rehearse(source)
        small = None if full_player else small_payload(source, rehearsal)
        payload = small or payload_of(source, rehearsal, is_traced=bool(report_html))
        data = bytes(payload)
        if len(data) > MAX_PAYLOAD_BYTES:
            raise PackError(
                f"there are {len(data):,} bytes to pack: the most is {MAX_PAYLOAD_BYTES:,}"
            )
        if dump:
            write_whole(places["dump"], data)
        executable = _smallest(payload, settings)
        _check(executable, payload, source, rehearsal)  # before a search, which takes minutes
        if not quick and len(executable.file) * (1 - _SEARCH_GAIN) <= limit:
            settings = _searched(data, settings, executable, effort or 1, save_model)
            if save_model:
                write_whole(model_file, settings.as_json().encode())
            if (searched := _smallest(payload, settings)) != executable:
                _check(executable := searched, payload, source, rehearsal)
        size, encoded = len(executable.file), coder.encoded(data, settings)
        shares = shares_of(payload.parts, encoded.sizes, executable.stream_bytes, size)
        if report_html:
            from microcosm64.tools.packer.costs import costs_of
            from microcosm64.tools.packer.html_report import page_of

            costs = costs_of(source, payload, encoded, executable)
            write_whole(places["report"], page_of(source.name, costs, executable, limit))
        if size > limit:
            excess = f"{size:,} bytes is {size - limit:,} over the limit of {limit:,}"
            but = f" but the report, {shown(places['report'])}" if report_html else ""
            advice = _advice_on_models(source, rehearsal)
            raise PackError(f"{excess}, so nothing was written{but}:\n{table(shares)}{advice}")
        with writing(places["output"]):
            staged_file.write_bytes(executable.file)
    mode = places["output"].stat().st_mode
    places["output"].chmod(mode | (mode & 0o444) >> 2)  # whoever may read it may run it
    return Packed(size, executable.coder, shares)


def _packable_performance(source: Source) -> Source:
    if source._is_python or source._is_model:
        raise PackError("only a shader's performance can be packed: a production's can be filmed")
    if source._performance and source._performance.sound:
        log.warning("the performance's recorded sound cannot be packed, and is left out")
    source = copy(source)
    source._has_recorded_sound = False
    return source


def model_file_of(source: Source) -> Path:
    if source.path.is_dir():
        return source.path / "set.model.json"
    return source.path.with_suffix(".model.json")


def _advice_on_models(source: Source, rehearsal: "Rehearsal") -> str:
    options = "bits=11, texture_size=128"
    if source._is_model:
        line = f"show = mc.turntable(mc.Model({source.path.name!r}, {options}))"
        way = "pack a .py file beside it with these lines, and lower the numbers until it fits"
        return f"\nTo make the model smaller, {way}:\nimport microcosm64 as mc\n{line}"
    if any(str(each.name).lower().endswith(models.SUFFIXES) for each in rehearsal.learnt.records):
        return f"\nA model is smaller with fewer bits and texels, as in mc.Model(path, {options})."
    return ""


def _places(names: dict[str, StrPath | None], model_file: Path) -> dict[str, Path]:
    """The files that were asked for, by their roles, if each may be written."""
    places = {role: Path(os.path.expanduser(n)) for role, n in names.items() if n is not None}
    for one, other in combinations(places, 2):
        if os.path.realpath(places[one]) == os.path.realpath(places[other]):
            raise ArgumentError(f"the {one} and the {other} must be two files")
    for place in places.values():
        real_place = Path(os.path.realpath(place))
        if place.exists() and {place.suffix.lower(), real_place.suffix.lower()} & _CODE_SUFFIXES:
            raise cannot_write(place, "it would replace source code")
        if str(real_place) == os.path.realpath(model_file):
            raise cannot_write(place, "it is where the production's model is kept")
    return places


def _check(
    executable: "Executable", payload: "Payload", source: Source, rehearsal: "Rehearsal"
) -> None:
    """A file that fails is made again with no optimiser, which tells whose fault that is."""
    from microcosm64.tools.packer.check import CAUSES, fault_in
    from microcosm64.tools.packer.launcher import uncompressed
    from microcosm64.tools.packer.payload import payload_of

    if not (fault := fault_in(executable.file, payload.check, rehearsal)):
        return
    if payload.is_small:
        raise PackError(f"{fault}. That is on the small player: try --full-player")
    plain = payload_of(source, rehearsal, is_plain=True)
    if again := fault_in(uncompressed(bytes(plain)), plain.check, rehearsal, places=plain.places):
        raise PackError(f"{again}. It is so without the optimiser too. {CAUSES}")
    blame = "It is right without the optimiser, so the fault is the packer's: please report it"
    raise PackError(f"{fault}. {blame}")


def _smallest(payload: "Payload", settings: "Settings") -> "Executable":
    from microcosm64.tools.packer.launcher import as_main, with_library, with_model

    has_machine_code = any(part.kind == "kernel" for part in payload.parts)
    choices = [with_library(bytes(payload), has_machine_code), with_model(bytes(payload), settings)]
    choices += [as_main(bytes(payload))] if payload.is_small else []
    return min(choices, key=lambda each: len(each.file))


def _searched(
    data: bytes, settings: "Settings", executable: "Executable", effort: float, is_wanted: bool
) -> "Settings":
    from microcosm64.tools.packer.codec.search import search, steps
    from microcosm64.tools.packer.launcher import with_model

    modelled = with_model(data, settings)
    at_best = len(modelled.file) - _SEARCH_GAIN * modelled.stream_bytes
    if at_best > len(executable.file) and not is_wanted:
        return settings
    with progress_bar("Searching", steps(effort)) as advance:
        return search(data, settings, effort, advance)
