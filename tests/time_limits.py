"""A plugin that keeps a test from hanging the run, on top of pytest-timeout."""

import faulthandler
import os
import signal
import threading
from contextlib import suppress

import psutil
import pytest
from pytest_timeout import is_debugging

LONG_LIMIT_S = 3600
"""For tests marked `slow` or `background`. The limit for the rest is in pyproject.toml."""
MOST_GRACE_S = 60

_STDERR = pytest.StashKey[int]()
_SPARED = pytest.StashKey[set[psutil.Process]]()
_LAST_RESORT = pytest.StashKey[threading.Timer]()


def pytest_configure(config):
    config.stash[_STDERR] = os.dup(2)  # which a test's capture will replace
    config.add_cleanup(lambda: os.close(config.stash[_STDERR]))
    reset_signals()


def reset_signals():
    """`nohup` and a shell's `&` ignore signals, and a child would inherit that.

    A handler is not inherited, so with one that does nothing, only this process ignores them.
    SIGINT gets Python's own handler, since a test may send Ctrl-C to this process too.
    """
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda number, frame: None)


def pytest_collection_modifyitems(items):
    for item in items:
        marks = {mark.name for mark in item.iter_markers()}
        if marks & {"slow", "background"} and "timeout" not in marks:
            item.add_marker(pytest.mark.timeout(LONG_LIMIT_S))


def descendants():
    return set(psutil.Process().children(recursive=True))


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.hookimpl(wrapper=True)
def pytest_timeout_set_timer(item, settings):
    """The test's processes are killed first, or `with Popen(...)` would go on waiting for them."""
    result = yield
    item.stash[_SPARED] = descendants()
    fail = signal.getsignal(signal.SIGALRM)

    def kill_and_fail(number, frame):
        __tracebackhide__ = True
        if not is_debugging():
            kill(descendants() - item.stash[_SPARED])
        fail(number, frame)

    if settings.method == "signal":
        signal.signal(signal.SIGALRM, kill_and_fail)
    grace_s = min(settings.timeout, MOST_GRACE_S)
    timer = threading.Timer(settings.timeout + grace_s, end_the_run, [item])
    item.stash[_LAST_RESORT], timer.daemon = timer, True
    timer.start()
    if not is_debugging():  # not even that thread runs while a kernel holds the GIL
        stderr = item.config.stash[_STDERR]
        faulthandler.dump_traceback_later(settings.timeout + 2 * grace_s, exit=True, file=stderr)
    return result


def end_the_run(item):
    """No signal's handler runs inside native code, and a failed test's teardown has no limit."""
    if not is_debugging():
        stderr = item.config.stash[_STDERR]
        os.write(stderr, f"\n{item.nodeid} could not be stopped, so the run ends here\n".encode())
        faulthandler.dump_traceback(stderr)
        kill(descendants())
        os._exit(1)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    """Fixtures end their own processes, and later tests may share those."""
    item.stash[_SPARED] = descendants()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    try:
        return (yield)
    finally:
        if timer := item.stash.get(_LAST_RESORT, None):
            timer.cancel()
            faulthandler.cancel_dump_traceback_later()
