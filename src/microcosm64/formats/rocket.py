"""The editor's .rocket document, and the .track files that a demo saves."""

import math
import os
import re
import struct
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from microcosm64.errors import SourceError
from microcosm64.files import reads
from microcosm64.files.staging import write_whole, writing
from microcosm64.paths import shown, why_missing

Key = tuple[int, float, int]
"""A row, a value, and the way on to the next key: 0 step, 1 linear, 2 smooth, 3 squared."""
Stored = tuple[dict[str, list[Key]], float, float]
"""Each track's keys in order, the tempo or else 0, and the rows to a beat."""
ROWS_PER_SECOND = 0.01, 20000
"""The least and the most."""
MAX_FILE_BYTES = 16 * 2**20
USUAL_ROWS_PER_BEAT = 8.0
_COUNT, _KEY = struct.Struct("<i"), struct.Struct("<ifB")


def read_tracks(path: Path) -> Stored:
    """`path` is a .rocket file, or the base of its name and of the .track files' names."""
    base = base_of(path)
    document = path if path != base else base.with_name(f"{base.name}.rocket")
    if path != base and not path.is_file():
        raise SourceError(f"cannot open {shown(path)}: {why_missing(path)}")
    document = reads.file_called(document.name, document.parent) or document
    reads.note(document)
    tracks: dict[str, list[Key]] = {}
    bpm, rows, saved_at = 0.0, USUAL_ROWS_PER_BEAT, -1
    if document.is_file():
        tracks, bpm, rows = parse_document(_contents(document), document)
        saved_at = document.stat().st_mtime_ns
    for name, file in track_files(base).items() if path == base else ():
        if file.stat().st_mtime_ns > saved_at or name not in tracks:
            tracks[name] = parse_track(_contents(file), file)
    return tracks, bpm, rows


def base_of(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".rocket" else path


def track_files(base: Path) -> dict[str, Path]:
    """By the track's name. A name with a slash in it is in a folder."""
    start, files = f"{base.name}_", {}
    for entry in sorted(base.parent.iterdir()) if base.parent.is_dir() else ():
        if entry.name.startswith(start):
            for file in sorted(entry.rglob("*.track")) if entry.is_dir() else [entry]:
                if file.suffix.lower() == ".track":
                    coded = os.fsencode(file.relative_to(base.parent).as_posix()[len(start) : -6])
                    name = re.sub(rb"-([0-9A-F]{2})", lambda m: bytes([int(m[1], 16)]), coded)
                    files[name.decode(errors="replace")] = file
    return files


def write_tracks(path: Path, tracks: Mapping[str, list[Key]]) -> None:
    for name, keys in tracks.items():
        data = _COUNT.pack(len(keys)) + b"".join(_KEY.pack(*key) for key in keys)
        write_whole(_track_file(base_of(path), name), data)


def append_keys(base: Path, name: str, keys: list[Key]) -> None:
    """To a track's file, which may be new. Of two keys in one row, the later counts."""
    file = _track_file(base, name)
    file.touch()
    with file.open("r+b") as stream:
        count = max(stream.seek(0, os.SEEK_END) - _COUNT.size, 0) // _KEY.size
        stream.seek(_COUNT.size + count * _KEY.size)
        stream.write(b"".join(_KEY.pack(*key) for key in keys))
        stream.seek(0)
        stream.write(_COUNT.pack(count + len(keys)))


def write_document(
    base: Path, tracks: Mapping[str, list[Key]], bpm: float, rows_per_beat: float
) -> None:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    rows = str(max((keys[-1][0] for keys in tracks.values() if keys), default=0) + 1)
    root = Element("sync", rows=rows)
    tempo = {"beatsPerMin": f"{bpm:g}", "rowsPerBeat": f"{rows_per_beat:g}"}
    parent = SubElement(root, "tracks", tempo, rows=rows)
    for name, keys in tracks.items():
        if name.isprintable():  # XML cannot hold the others, which keep to their own files
            track = SubElement(parent, "track", name=name)
            for row, value, kind in keys:
                SubElement(track, "key", row=str(row), value=str(value), interpolation=str(kind))
    indent(root)
    write_whole(base.with_name(f"{base.name}.rocket"), tostring(root, "utf-8") + b"\n")


def _track_file(base: Path, name: str) -> Path:
    """In a folder that is there."""
    # A slash stays one, unless it could then lead out of the folder.
    is_safe = all(part.strip(".") for part in name.split("/"))
    others = rb"[^A-Za-z0-9._/]" if is_safe else rb"[^A-Za-z0-9._]"
    coded = re.sub(others, lambda found: b"-%02X" % found[0][0], name.encode()).decode()
    file = base.parent / f"{base.name}_{coded}.track"
    with writing(file):
        file.parent.mkdir(parents=True, exist_ok=True)
    return file


def parse_track(data: bytes, file: Path) -> list[Key]:
    count = _COUNT.unpack_from(data)[0] if len(data) >= _COUNT.size else 0
    if len(data) != _COUNT.size + count * _KEY.size:
        raise _fault(file, f"it is damaged: {len(data)} bytes do not hold {count} keys")
    try:
        return _in_order(key_of(*fields) for fields in _KEY.iter_unpack(data[_COUNT.size :]))
    except ValueError as error:
        raise _fault(file, error) from None


def parse_document(data: bytes, file: Path) -> Stored:
    from defusedxml import ElementTree

    try:
        root = ElementTree.fromstring(data)
        if root.tag not in ("sync", "tracks", "rootElement"):
            raise ValueError(f"its root is <{root.tag:.40}>, so it is not Rocket's")
        tracks = {track.attrib["name"]: _in_order(_keys_of(track)) for track in root.iter("track")}
        settings = next(root.iter("tracks"), root)
        bpm = float(settings.get("beatsPerMin", 0))
        rows = float(settings.get("rowsPerBeat", USUAL_ROWS_PER_BEAT))
        if (bpm and not 1 <= bpm <= 1000) or not 1 <= rows <= 1000:
            raise ValueError("beatsPerMin and rowsPerBeat must each be from 1 to 1000")
    except KeyError as error:
        raise _fault(file, f"a track or a key has no {error}") from None
    except ElementTree.ParseError as error:
        raise _fault(file, f"it is damaged XML ({error})") from None
    except (ValueError, LookupError) as error:  # the second for an unknown encoding
        raise _fault(file, error) from None
    return tracks, bpm, rows


def _keys_of(track: Any) -> Iterator[Key]:
    for key in track.iter("key"):
        row, value, kind = key.attrib["row"], key.attrib["value"], key.get("interpolation", 0)
        try:
            yield key_of(int(row), float(value), int(kind))
        except ValueError as error:
            raise ValueError(f"in {track.get('name')!r} at row {row}: {error}") from None


def key_of(row: int, value: float, kind: int) -> Key:
    """Its value has the fewest digits that give the same float32, since digits are packed."""
    if not (0 <= row < 2**31 and math.isfinite(value) and abs(value) < 3e38 and 0 <= kind <= 3):
        raise ValueError(f"there can be no key at row {row} with value {value} of kind {kind}")
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18))
    return row, next(r for r in rounded if struct.pack("f", r) == struct.pack("f", value)), kind


def _in_order(keys: Iterable[Key]) -> list[Key]:
    return sorted({key[0]: key for key in keys}.values())


def _contents(file: Path) -> bytes:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise _fault(file, f"it is past {MAX_FILE_BYTES >> 20} MiB")
    return file.read_bytes()


def _fault(file: Path, problem: object) -> SourceError:
    return SourceError(f"cannot read {shown(file)}: {problem!s:.200}")
