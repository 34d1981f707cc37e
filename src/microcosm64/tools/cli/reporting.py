"""How a command ends: one clear message, with a traceback only for the user's own code."""

import logging
import os
import signal
import sys
from typing import NoReturn

import click
from click.shell_completion import shell_complete

from microcosm64.tools.messages import describe
from microcosm64.tools.studio.watchdog import Watchdog


def run(command: click.Command, name: str) -> NoReturn:
    """Run a command as the whole of this process."""
    log = logging.getLogger("microcosm64")
    log.addHandler(_StderrHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    Watchdog.owns_process = True
    for stop in signal.Signals:
        # These tidy up as Ctrl-C does, unless nohup has asked for them to be ignored.
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    if wanted := os.environ.get(variable := completion_variable(name)):
        sys.exit(shell_complete(command, {}, name, variable, wanted))
    try:
        # Not command.main(), which has its own ideas about Ctrl-C and closed pipes.
        with command.make_context(name, sys.argv[1:]) as context:
            command.invoke(context)
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except SystemExit as stop:
        sys.exit(stop.code or f"{name}: the production called exit() before the end")
    except BrokenPipeError:
        _leave_now(0)
    except KeyboardInterrupt:
        print(f"{name}: interrupted", file=sys.stderr)
        _leave_now(130)
    except Exception as error:
        if os.environ.get("MICROCOSM_TRACEBACK"):
            raise
        print(describe(error, name), file=sys.stderr)
        _leave_now(1)
    sys.exit(0)


def completion_variable(name: str) -> str:
    """Through which a shell asks for completions."""
    return f"_{name.upper()}_COMPLETE"


def _leave_now(status: int) -> NoReturn:
    """Exit without waiting on standard output, whose reader may be gone or stuck.

    Everything has been closed by now, on the exception's way out.
    """
    sys.stderr.flush()
    os._exit(status)


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno == logging.WARNING else ""
        # sys.stderr is looked up each time, since the progress bar stands in for it.
        print(prefix + record.getMessage(), file=sys.stderr, flush=True)
