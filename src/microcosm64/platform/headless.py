"""A window that is only a context and a target, for a machine with no display."""

from collections.abc import Iterator
from typing import Literal

from microcosm64 import checks
from microcosm64.errors import WindowError
from microcosm64.gl.context import Context
from microcosm64.gl.table import GL
from microcosm64.gl.target import Target
from microcosm64.platform import install_advice
from microcosm64.platform.egl import PLATFORM_DEVICE, PLATFORM_SURFACELESS, Egl
from microcosm64.platform.libraries import Handle
from microcosm64.platform.window import Window


class HeadlessWindow(Window):
    """Draws off screen. It reports no input and never asks to close.

    `platform` insists on one of EGL's two ways to work without a display. Left out, a real GPU
    is tried first, then Mesa's surfaceless platform, then a software device.
    """

    def __init__(
        self, size: tuple[int, int], *, platform: Literal["device", "surfaceless"] | None = None
    ) -> None:
        super().__init__(size)
        checks.choice("platform", platform, ("device", "surfaceless", None))
        self._egl = Egl()
        try:
            for kind, number, device in self._displays(platform):
                if self._egl.open(device, 0, None, False, kind):
                    self._display = kind, number
                    break
                self._egl.release()
            else:
                raise WindowError(
                    f"EGL has no driver that gives OpenGL 3.3: {install_advice.for_driver()}"
                )
            self.context = Context(self._egl.lookup)
            self.output = Target(size)
        except BaseException:
            self.close()
            raise

    def _displays(self, platform: str | None) -> Iterator[tuple[int, int, Handle | None]]:
        """EGL's platform, and a device's number and handle."""
        # Where NVIDIA's driver and Mesa are both installed, surfaceless may lead to llvmpipe.
        devices = [] if platform == "surfaceless" else list(enumerate(self._egl.devices()))
        yield from ((PLATFORM_DEVICE, n, device) for n, (device, is_gpu) in devices if is_gpu)
        if platform != "device":
            yield PLATFORM_SURFACELESS, -1, None
        yield from ((PLATFORM_DEVICE, n, device) for n, (device, is_gpu) in devices if not is_gpu)

    def _take_events(self) -> None:
        """There are none."""

    def _present(self) -> None:
        GL.Finish()

    def _destroy(self) -> None:
        self._egl.release()
