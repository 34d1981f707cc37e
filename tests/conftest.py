import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

import microcosm64 as mc

from desktop import Desktop
from leaks import live_objects, watching_gl
from speakers import Speakers

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

pytest_plugins = ["playing", "time_limits"]


@pytest.fixture(autouse=True)
def gl_faults():
    """Any test fails on a GL debug error, on an object that its owner did not close, or on a
    window that it leaves open. A test that provokes a fault takes it off this list."""
    with watching_gl() as faults:
        yield faults
    mc.Show(print)  # takes whatever the test declared and never showed
    assert not faults


@pytest.fixture
def window():
    with mc.HeadlessWindow((8, 6)) as window:
        yield window


@pytest.fixture
def count_objects():
    return lambda: len(live_objects())


@pytest.fixture(scope="session")
def x_server(tmp_path_factory):
    desktop = Desktop(tmp_path_factory.mktemp("x"))
    yield desktop
    desktop.close()


@pytest.fixture
def desktop(x_server, monkeypatch):
    monkeypatch.setenv("DISPLAY", x_server.name)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return x_server


@pytest.fixture(autouse=True)
def no_sound_device(monkeypatch):
    """No test plays through the speakers of whoever runs it."""
    monkeypatch.setenv("ALSA_CONFIG_PATH", os.devnull)
    monkeypatch.setenv("PULSE_SERVER", f"unix:{os.devnull}")
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "none")


@pytest.fixture
def speakers(no_sound_device, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        speakers = Speakers(Path(folder))
        monkeypatch.setenv("ALSA_CONFIG_PATH", str(speakers.alsa_config))
        monkeypatch.setenv("PULSE_SERVER", speakers.address)
        yield speakers
        speakers.close()


@pytest.fixture(scope="session")
def real_shaders(tmp_path_factory):
    """With a texture. They are other people's work, so they come from Debian and are never kept."""
    folder = tmp_path_factory.mktemp("real")
    subprocess.run(["apt-get", "download", "kodi-screensaver-shadertoy"], cwd=folder, check=True)
    subprocess.run(["dpkg", "-x", *folder.glob("*.deb"), folder], check=True)
    shaders = sorted(
        file for file in folder.rglob("shaders/*") if not file.name.startswith("main_")
    )
    assert len(shaders) == 48
    return shaders, next(folder.rglob("tex16.png"))


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in a scratch folder, which is the working directory, and gives its path."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
