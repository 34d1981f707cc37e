import logging
import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

import microcosm64 as mc
from microcosm64.gl.context import Context
from microcosm64.gl.table import flag, returned, uint

from desktop import Desktop
from speakers import Speakers

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

DELETE_STATUS = 0x8B80
OBJECT_KINDS = "Buffer", "Framebuffer", "Program", "Sampler", "Shader", "Texture", "VertexArray"


def live_objects():
    """Every object that the driver itself says is alive."""
    alive = []
    for kind in OBJECT_KINDS:
        is_alive = mc.GL.resolve(f"glIs{kind}", flag, uint)
        names = filter(is_alive, range(1, 1000))
        if kind in ("Program", "Shader"):  # the driver may hold on to one that has been deleted
            status = getattr(mc.GL, f"Get{kind}iv")
            names = [name for name in names if not returned(status, name, DELETE_STATUS)]
        alive += [(kind, name) for name in names]
    return [each for each in alive if each != ("VertexArray", Context.current.empty_vertex_array)]


@pytest.fixture(autouse=True)
def gl_faults(monkeypatch):
    """Any test fails on a GL debug error, on an object that outlives its context's closing, or
    on a window that it leaves open. A test that provokes an error takes it off this list."""
    faults = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: faults.append(record.getMessage())
    logger = logging.getLogger("microcosm64.gl.context")
    logger.addHandler(handler)
    close = Context.close

    def close_and_count(context):
        for resource in list(context.resources):
            resource.close()
        faults.extend(f"leaked {each}" for each in live_objects())
        close(context)

    monkeypatch.setattr(Context, "close", close_and_count)
    yield faults
    logger.removeHandler(handler)
    if Context.current:
        faults.append("a window was left open")
        Context.current.close()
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


@pytest.fixture
def speakers(no_sound_device, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        speakers = Speakers(Path(folder))
        monkeypatch.setenv("ALSA_CONFIG_PATH", str(speakers.alsa_config))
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
