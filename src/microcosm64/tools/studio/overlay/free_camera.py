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
        self._scene_camera: Camera | None = None

    def __call__(self, scene_camera: Camera) -> Camera:
        if not self._scene_camera:
            self._eye = Vec3(*scene_camera.position)
            ahead = Vec3(*scene_camera.target) - self._eye
            self._target_distance, ahead = ahead.length(), ahead.normalized()
            self._yaw, self._pitch = atan2(ahead.x, -ahead.z), asin(clamp(ahead.y, -0.999, 0.999))
        self._scene_camera = scene_camera
        return replace(scene_camera, position=self._eye, target=self._target(), up=(0, 1, 0))

    def move(self, keys: frozenset[str], drag_px: tuple[float, float], seconds: float) -> None:
        """In a second it flies as far as its target is."""
        if self._scene_camera:
            self._yaw += drag_px[0] * _TURN_PER_PX
            self._pitch = clamp(self._pitch - drag_px[1] * _TURN_PER_PX, -1.52, 1.52)
            right = Vec3(cos(self._yaw), 0, sin(self._yaw)) * self._target_distance
            axes = self._target() - self._eye, right, Vec3(0, self._target_distance, 0)
            for (on, back), axis in zip((("w", "s"), ("d", "a"), ("e", "q")), axes, strict=True):
                self._eye += axis * (seconds * ((on in keys) - (back in keys)))

    def as_code(self) -> str:
        """Empty until a scene has looked."""
        if not self._scene_camera:
            return ""
        eye, target = (tuple(round(n, 3) for n in each) for each in (self._eye, self._target()))
        return f"mc.Camera(position={eye}, target={target}, fov_y={self._scene_camera.fov_y:.4g})"

    def _target(self) -> Vec3:
        flat = cos(self._pitch)
        ahead = Vec3(sin(self._yaw) * flat, sin(self._pitch), -cos(self._yaw) * flat)
        return self._eye + ahead * self._target_distance
