"""A test that hangs is ended, with its processes. Each case here is a run of pytest of its own."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from time_limits import LONG_LIMIT_S

from support import wait_until

pytestmark = pytest.mark.background
HANGS = """
import ctypes, pathlib, signal, subprocess, pytest

def start_a_grandchild():
    shell = subprocess.Popen("sleep 300 & echo $!; wait", shell=True, stdout=subprocess.PIPE)
    pathlib.Path("pid").write_bytes(shell.stdout.readline())
    return shell

def deadlock(libc):
    mutex = ctypes.create_string_buffer(64)
    for _ in range(2):
        libc.pthread_mutex_lock(mutex)

@pytest.fixture(scope="session")
def server():
    with subprocess.Popen(["sleep", "300"]) as process:
        yield process
        process.kill()

@pytest.mark.timeout(1, func_only=True)
def test_waits(server):
    with start_a_grandchild():
        signal.pause()

def test_next(server):
    assert server.poll() is None

@pytest.mark.timeout(1)
def test_deadlocks():
    shell = start_a_grandchild()
    deadlock(ctypes.CDLL(None))

@pytest.mark.timeout(1)
def test_holds_the_gil():
    deadlock(ctypes.PyDLL(None))
"""


def run_pytest(file, *flags, before=""):
    words = (
        sys.executable,
        "-m",
        "pytest",
        "-p",
        "pytest_timeout",
        "-p",
        "time_limits",
        file,
        *flags,
    )
    own = {"PYTHONPATH": str(Path(__file__).parent), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    shell = "sh", "-c", f'{before} exec "$@"', "sh"
    return subprocess.run([*shell, *words], env=os.environ | own, capture_output=True, text=True)


def grandchild_has_ended():
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(int(Path("pid").read_text())).status() == psutil.STATUS_ZOMBIE
    return True


def test_a_hung_test_fails_and_loses_its_processes_and_the_next_one_runs(write):
    result = run_pytest(write("test_it.py", HANGS), "-k", "waits or next")
    assert "Timeout (>1.0s)" in result.stdout
    assert "1 failed, 1 passed" in result.stdout
    wait_until(grandchild_has_ended, "the end of the grandchild")


def test_a_test_that_hangs_in_native_code_ends_the_run(write):
    result = run_pytest(write("test_it.py", HANGS), "-k", "deadlocks")
    assert (result.returncode, "test_deadlocks could not be stopped" in result.stderr) == (1, True)
    wait_until(grandchild_has_ended, "the end of the grandchild")


def test_so_does_one_that_hangs_with_the_gil_held(write):
    result = run_pytest(write("test_it.py", HANGS), "-k", "gil")
    assert (result.returncode, "in test_holds_the_gil" in result.stderr) == (1, True)


def test_children_take_the_signals_that_the_run_was_told_to_ignore(write):
    test = """import subprocess, pytest
@pytest.mark.parametrize("name", ["INT", "HUP", "TERM"])
def test_it(name):
    assert subprocess.run(["sh", "-c", f"kill -{name} $$"]).returncode < 0"""
    result = run_pytest(write("test_it.py", test), before="trap '' INT HUP TERM;")
    assert "3 passed" in result.stdout


def test_a_long_test_gets_a_long_limit(request):
    assert request.node.get_closest_marker("timeout").args == (LONG_LIMIT_S,)
    assert 0 < float(request.config.getini("timeout")) < LONG_LIMIT_S
