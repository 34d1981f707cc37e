"""`play` in a real window, and what a test sees of it."""

import subprocess
from contextlib import contextmanager

import pytest

from support import command, wait_until


class Session:
    def __init__(self, desktop, log):
        self.desktop, self._log = desktop, log

    def color(self):
        return tuple(self.desktop.screen()[20, 20].tolist())

    def shows(self, *color):
        wait_until(lambda: self.color()[: len(color)] == color, f"the colour {color}")

    def messages(self):
        return self._log.read_text().splitlines()

    def click(self, x, y):
        self.desktop.do("mousemove", x, y, "click", 1)

    def press(self, key):
        """Press a key, and give the line that it prints."""
        before = len(self.messages())
        self.desktop.do("key", key)
        return wait_until(lambda: self.messages()[before:], f"an answer to {key}")[0]


@pytest.fixture
def playing(desktop, tmp_path_factory):
    @contextmanager
    def playing(name, *arguments, title, size="64x48"):
        log = tmp_path_factory.mktemp("play") / "stderr"
        words = [command(name), *map(str, arguments), "--size", size]
        with (
            log.open("w") as stream,
            subprocess.Popen(words, stderr=stream, stdout=stream) as process,
        ):
            try:
                desktop.focus(title)
                yield Session(desktop, log)
                desktop.do("key", "Escape")
                assert process.wait(30) == 0, log.read_text()
            finally:
                process.kill()

    return playing
