"""A free camera."""

from dataclasses import replace
from math import asin, atan2, cos, sin

from microcosm64.math.scalars import clamp
from microcosm64.math.vectors import Vec3
from microcosm64.render.camera import Camera

_TURN_PER_PX = 0.005


class FreeCamera:
    """It starts where the scene's camera is, and keeps that one's lens."""

    def __init__(self) -> None:
        self._lens: Camera | None = None

    def __call__(self, scenes: Camera) -> Camera:
        if not self._lens:
            self._eye = Vec3(*scenes.position)
            ahead = Vec3(*scenes.target) - self._eye
            self._reach, ahead = ahead.length(), ahead.normalized()
            self._yaw, self._pitch = atan2(ahead.x, -ahead.z), asin(clamp(ahead.y, -0.999, 0.999))
        self._lens = scenes
        return replace(scenes, position=self._eye, target=self._target(), up=(0, 1, 0))

    def move(self, keys: frozenset[str], drag_px: tuple[float, float], seconds: float) -> None:
        """In a second it flies as far as its target is."""
        if self._lens:
            self._yaw += drag_px[0] * _TURN_PER_PX
            self._pitch = clamp(self._pitch - drag_px[1] * _TURN_PER_PX, -1.52, 1.52)
            right = Vec3(cos(self._yaw), 0, sin(self._yaw)) * self._reach
            ways = self._target() - self._eye, right, Vec3(0, self._reach, 0)
            for (on, back), way in zip((("w", "s"), ("d", "a"), ("e", "q")), ways, strict=True):
                self._eye += way * (seconds * ((on in keys) - (back in keys)))

    def as_code(self) -> str:
        """Empty until a scene has looked."""
        if not self._lens:
            return ""
        eye, target = (tuple(round(n, 3) for n in each) for each in (self._eye, self._target()))
        return f"mc.Camera(position={eye}, target={target}, fov_y={self._lens.fov_y:.4g})"

    def _target(self) -> Vec3:
        flat = cos(self._pitch)
        ahead = Vec3(sin(self._yaw) * flat, sin(self._pitch), -cos(self._yaw) * flat)
        return self._eye + ahead * self._reach
