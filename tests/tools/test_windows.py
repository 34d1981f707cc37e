"""Facts about Windows that Wine does not reproduce, each imitated here."""

import ast
import errno
import logging
import os
import pickle
import select
import socket
import stat
import subprocess
from fractions import Fraction
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.files import reads, staging
from microcosm64.timing.clock import Clock
from microcosm64.tools.film import job_bundle
from microcosm64.tools.film.manifest import Manifest, engine_version
from microcosm64.tools.film.outputs import output_for
from microcosm64.tools.film.recorder import FrameSettings
from microcosm64.tools.film.schedule import FrameSchedule
from microcosm64.tools.film.writers import RawWriter
from microcosm64.tools.studio import rocket_link

from support import ROOT, main_image

COARSE_CLOCKS = {"monotonic", "monotonic_ns", "time", "time_ns"}


def test_no_clock_is_one_that_ticks_only_64_times_a_second():
    used = set()
    for file in (ROOT / "src").rglob("*.py"):
        nodes = [*ast.walk(ast.parse(file.read_bytes()))]
        imports = (a for node in nodes if isinstance(node, ast.Import) for a in node.names)
        aliases = {each.asname or each.name for each in imports if each.name == "time"}
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.module == "time":
                used |= {(file.name, alias.name) for alias in node.names}
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in aliases:
                used.add((file.name, node.attr))
    assert ("clock.py", "perf_counter") in used
    assert [each for each in used if each[1] in COARSE_CLOCKS] == []


@pytest.mark.parametrize("name", ["a.mp4", "a%d.png"])
def test_no_output_is_made_in_a_private_folder(tmp_path, monkeypatch, name):
    """A file inherits its folder's rights, and keeps them when it is moved."""
    modes = []
    for method in "rename", "replace":

        def move(file, place, usual=getattr(os, method)):  # noqa: B008
            inside = (each for each in file.parents if tmp_path in each.parents)
            modes.extend(stat.S_IMODE(each.stat().st_mode) for each in inside)
            usual(file, place)

        monkeypatch.setattr(Path, method, move)
    umask = os.umask(0o022)
    try:
        tools.render("plasma", tmp_path / name, size=(2, 2), frames=2)
    finally:
        os.umask(umask)
    assert set(modes) == {0o755}


def test_rocket_is_dialled_again_when_only_selects_third_set_tells_of_a_refusal(
    tmp_path, monkeypatch, caplog
):
    def as_winsock(readers, writers, failing, timeout):
        select.select([], readers + writers, [], 10)  # until it has been refused
        return [], [], failing

    monkeypatch.setattr(rocket_link, "select", SimpleNamespace(select=as_winsock))
    monkeypatch.setattr(rocket_link, "GREETING_TIMEOUT_S", 9999)
    with socket.socket() as deaf, caplog.at_level(logging.INFO):
        deaf.bind(("127.0.0.1", 0))
        with rocket_link.RocketLink(f"127.0.0.1:{deaf.getsockname()[1]}") as editor:
            editor.update(mc.Tracks(tmp_path / "sync", bpm=60), Clock(None))
    assert "waiting for Rocket" in caplog.text


def test_a_job_holds_no_path_of_one_system_alone(write, tmp_path):
    class OnWindows(pickle.Unpickler):
        def find_class(self, module, name):
            assert name != "PosixPath"
            return super().find_class(module, name)

        def persistent_load(self, path):
            return path

    write("sync.rocket", "<sync><tracks/></sync>")
    source = tools.Source(write("a.frag", main_image("")), tracks="sync", media="media")
    output = output_for(write("a.mp4", ""), (2, 2))
    with staging.reserved(output.path):
        job = job_bundle.JobBundle.of(
            source, Manifest(), FrameSchedule(0, Fraction(1), 1), FrameSettings(), output
        )
    assert job.replaced
    for pickled in pickle.dumps(job), job.source_and_output:
        with write("job", pickled).open("rb") as stream:
            OnWindows(stream).load()


def test_the_files_of_a_job_from_windows_keep_their_places_and_their_names(tmp_path):
    names = r"C:\My piece\a.frag", r"D:\My piece\a.frag", r"\\nas\art\é\b.png"
    files = {PureWindowsPath(name): (name.encode(), 0) for name in names}
    pickled = job_bundle._pickled((tools.Source("plasma"), None))
    job = job_bundle.JobBundle("", files, pickled, {}, None, None, [])
    job.unpack(tmp_path)
    places = [tmp_path / p for p in ("C/My piece/a.frag", "D/My piece/a.frag", "nasart/é/b.png")]
    for name, place in zip(names, places, strict=True):
        assert place.read_text() == name
        assert job.with_client_paths(f"{place}:2: typo", tmp_path) == f"{name}:2: typo"


def test_the_engines_version_does_not_depend_on_how_paths_sort_or_lines_end(write, monkeypatch):
    files = [write(f"engine/{name}", f"{name}\n") for name in ("B.glsl", "a.py")]
    monkeypatch.setattr(reads, "ENGINE", files[0].parent)
    here = engine_version.__wrapped__()
    monkeypatch.setattr(Path, "__lt__", lambda a, b: PureWindowsPath(a) < PureWindowsPath(b))
    files[0].write_bytes(b"B.glsl\r\n")
    assert engine_version.__wrapped__() == here


def test_a_closed_pipe_is_known_though_it_is_called_an_invalid_argument():
    def refuse(*data):
        raise OSError(errno.EINVAL, "Invalid argument")

    writer = RawWriter(SimpleNamespace(write=refuse, flush=refuse))
    for step in (lambda: writer.write(0, bytearray(4))), writer.finish:
        with pytest.raises(BrokenPipeError):
            step()


def test_a_file_is_seen_in_a_command_line_with_backslashes():
    """There a subprocess's arguments are audited as one line."""
    names, seen = [r"C:\art\a.mp4", r"C:\My art\b.mp4"], []
    with reads.auditing(seen.append):
        reads._audit_command(subprocess.list2cmdline(["ffprobe", *names]))
    assert {file.name for file in seen} >= {*names}


def test_files_are_told_apart_on_a_disk_that_has_no_inode_numbers(write, monkeypatch):
    def without_inode(path, **options):
        mode, _, *rest = os.stat(path, **options)
        return os.stat_result((mode, 0, *rest))

    source, output = write("a.frag", ""), write("a.png", "")
    monkeypatch.setattr(Path, "stat", without_inode)
    with staging.reserved(output, inputs=[source]):
        pass
    with pytest.raises(mc.OutputError, match="reads it"), staging.reserved(source, inputs=[source]):
        pass
