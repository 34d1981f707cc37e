"""The times, input and sound device of the packer's check, which are the same every time.

It needs only the standard library. As a script it plays a packed file:
`python3 -I -S scripted_playback.py PACKED`. It reads a job from standard input, which names
the file for the result.
"""

import ctypes
import datetime
import hashlib
import marshal
import os
import runpy
import sys
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any

SCRIPT = "times inputs samples size resized".split()
"""The arguments of `ScriptedPlayback`, as a job names them."""
_CALLS = "poll swap size keys mouse now date write backlog".split()
_SOUND_PATIENCE_S = 60
"""For which the sound may come no further."""

Size = tuple[int, int]
Input = tuple[list[str], tuple[Any, ...]]
"""The keys that are held in a frame, and the fields of its `Mouse`."""
Ending = tuple[str, str, list[int]]
"""An error: its nearest built-in class, its words, and the packed Python's lines that led to it."""
Result = tuple[list[bytes], str, Ending | None]
"""Frames of RGBA8, bottom row first, the sound's digest, and any error that cut them short."""


def ending_of(error: BaseException) -> Ending:
    kind = next(each for each in type(error).__mro__ if each.__module__ == "builtins")
    frames = traceback.extract_tb(error.__traceback__)
    return kind.__name__, str(error), [f.lineno or 0 for f in frames if f.filename == "<string>"]


class ScriptedPlayback:
    """Shows one of `times` in each frame, and takes `samples` of sound as fast as they come.

    `inputs` has one for each of the times, or none at all. Frames are of `size`, bar those whose
    times are in `resized`.
    """

    def __init__(
        self,
        times: Sequence[float],
        inputs: Sequence[Input],
        samples: int,
        size: Size,
        resized: Mapping[float, Size],
    ) -> None:
        self._size, self._resized = size, resized
        # The clock starts with the first frame, which is therefore at 0.
        self._times, self._samples_left = [0.0, *times], samples
        self._inputs: list[Input] = [([], ()), *inputs]
        self.read: Callable[[], bytes] = bytes
        self._frames: list[bytes] = []
        self._sound = hashlib.sha256()
        self._polls = 0

    def poll(self) -> bool:
        self._polls += 1
        return self._polls <= len(self._times)

    def swap(self) -> None:
        if self._polls > 1:
            self._frames.append(self.read())

    def now(self) -> float:
        return self._times[min(max(self._polls, 1), len(self._times)) - 1]

    def size(self) -> Size:
        return self._resized.get(self.now(), self._size)

    def date(self) -> datetime.datetime:
        return datetime.datetime(2001, 2, 3, 4, 5, 6)

    def keys(self) -> frozenset[str]:
        return frozenset(self._inputs[min(self._polls, len(self._inputs)) - 1][0])

    def mouse(self) -> tuple[Any, ...]:
        return self._inputs[min(self._polls, len(self._inputs)) - 1][1]

    def write(self, block: Any) -> None:
        self._sound.update(block[: self._samples_left])
        self._samples_left = max(self._samples_left - len(block), 0)

    def backlog(self) -> float:
        return 1.9 if self._samples_left else 3.0

    def result(self, error: BaseException | None = None) -> Result:
        waited, left = 0, self._samples_left
        while self._samples_left and not error and waited < 100 * _SOUND_PATIENCE_S:
            time.sleep(0.01)
            waited, left = (waited + 1) * (left == self._samples_left), self._samples_left
        return self._frames, self._sound.hexdigest(), ending_of(error) if error else None


def _open_context(
    driver: Sequence[int], size: tuple[int, int], is_core: bool
) -> Callable[[str], int]:
    """A context whose own framebuffer is off screen. Gives its `GetProcAddress`."""
    display_kind, device, major, minor = driver
    egl = ctypes.CDLL("libEGL.so.1")
    pointer: Any = type("Pointer", (ctypes.c_void_p,), {})
    for name in "GetPlatformDisplay", "CreateContext", "CreatePbufferSurface":
        getattr(egl, "egl" + name).restype = pointer
    egl.eglGetProcAddress.restype = ctypes.c_void_p

    def attributes(*numbers: int) -> Any:
        return (ctypes.c_int * (len(numbers) + 1))(*numbers, 0x3038)

    def lookup(name: str) -> int:
        return int(egl.eglGetProcAddress(name.encode()))

    devices, config, found = (pointer * 32)(), pointer(), ctypes.byref(ctypes.c_int())
    if device >= 0:
        ctypes.CFUNCTYPE(ctypes.c_uint)(lookup("eglQueryDevicesEXT"))(32, devices, found)
    display = egl.eglGetPlatformDisplay(display_kind, devices[device], None)
    egl.eglInitialize(display, None, None)
    egl.eglBindAPI(0x30A2)
    # A pbuffer for OpenGL. Asked for no colours, EGL gives the fewest bits that reach 24.
    egl.eglChooseConfig(
        display, attributes(0x3033, 1, 0x3040, 8, 0x3020, 24), ctypes.byref(config), 1, found
    )
    surface = egl.eglCreatePbufferSurface(
        display, config, attributes(0x3057, size[0], 0x3056, size[1])
    )
    wanted = (0x3098, major, 0x30FB, minor, 0x30FD, 1) if is_core else ()
    context = egl.eglCreateContext(display, config, None, attributes(*wanted))
    if not egl.eglMakeCurrent(display, surface, surface, context):
        sys.exit("EGL gives no off-screen surface")
    return lookup


def _stand_in_for_libraries(playback: ScriptedPlayback, lookup: Callable[[str], int]) -> None:
    """The small player has no seams. So its window, its sound device and its clock are replaced."""

    def window_attributes(display: object, window: object, numbers: Any) -> None:
        numbers[2:4] = playback.size()

    def next_key(display: object, kind: int, event: Any) -> None:
        event[21] = 0 if playback.poll() else 9  # Esc

    calls: dict[str, Callable[..., object]] = {
        "XGetWindowAttributes": window_attributes,
        "XCheckTypedEvent": next_key,
        "eglSwapBuffers": lambda *_: playback.swap(),
        "snd_pcm_open": lambda *_: 0,
        "snd_pcm_writei": lambda _, samples, frames: playback.write(
            memoryview(samples).cast("B").cast("f")[: 2 * frames]
        ),
    }

    class Library:
        _func_restype_: Any = ctypes.c_int

        def __init__(self, name: object) -> None:
            """It opens nothing."""

        def __getattr__(self, name: str) -> Any:
            if name.startswith("gl"):
                return ctypes.CFUNCTYPE(self._func_restype_)(lookup(name))
            return calls.get(name, lambda *_: self._func_restype_(1))

    vars(ctypes)["CDLL"], vars(time)["perf_counter"] = Library, playback.now
    playback.poll()


def _play_packed(file: str, job: dict[str, Any]) -> Result:
    widths, heights = zip(job["size"], *job["resized"].values(), strict=True)
    lookup = _open_context(job["driver"], (max(widths), max(heights)), bool(job["check"]))

    def read() -> bytes:
        width, height = playback.size()
        pixels = ctypes.create_string_buffer(4 * width * height)
        ctypes.CFUNCTYPE(None)(lookup("glBindFramebuffer"))(0x8CA8, 0)
        ctypes.CFUNCTYPE(None)(lookup("glReadPixels"))(0, 0, width, height, 0x1908, 0x1401, pixels)
        return pixels.raw

    playback = ScriptedPlayback(*(job[name] for name in SCRIPT))
    playback.read = read
    calls = {"lookup": lookup, "scale": 100}
    calls |= {name: getattr(playback, name) for name in _CALLS}
    sys.path += job["libraries"]
    try:
        if not job["check"]:
            _stand_in_for_libraries(playback, lookup)
            runpy.run_path(file)
            return playback.result()
        program = runpy.run_path(file)
        exec(compile(job["check"], "<check>", "exec"), program)
        program["check"]({f"?{name}": call for name, call in calls.items()})
    except (Exception, SystemExit) as error:
        return playback.result(error)
    return playback.result()


if __name__ == "__main__":
    given = marshal.load(sys.stdin.buffer)
    with open(given["result"], "wb") as result:
        marshal.dump(_play_packed(sys.argv[1], given), result)
    os._exit(0)
