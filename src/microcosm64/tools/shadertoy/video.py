"""A video file as a channel. It loops, and its picture follows from the time alone."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from microcosm64.errors import SourceError
from microcosm64.gl.texture import Texture
from microcosm64.paths import shown
from microcosm64.show.frame import Frame
from microcosm64.show.shader.channels import Channel
from microcosm64.tools.reads import Stamp, stamp

if TYPE_CHECKING:
    import av

# A playlist could name any file or address, so only these are read, whatever a file is called.
_OPTIONS = {"format_whitelist": "mov,matroska,ogg,avi", "protocol_whitelist": "file"}
_SEEK_PAST_S = 2.0


def require_video(file: Path) -> Stamp:
    """Gives its stamp, which makes a scene another one when the file is saved."""
    with _decoding(file), _opened(file):
        return stamp(file)


class Video(Channel):
    _now: av.VideoFrame
    _next: av.VideoFrame | None

    def __init__(self, file: Path, saved: Stamp, is_upright: bool, is_srgb: bool) -> None:
        self._file, self._is_upright = file, is_upright
        with _decoding(file):
            self._container = _opened(file)
            self._stream = stream = self._container.streams.video[0]
            packets = [(p.pts, p.duration or 0) for p in self._container.demux(stream) if p.size]
            self._tick_s = float(stream.time_base or 0)
            self._first = min(start or 0 for start, _ in packets)
            end = max((start or 0) + length for start, length in packets)
            self._length_s = max(end - self._first, 1) * self._tick_s
            self._seek(0.0)
        size, self._on_show = (self._now.width, self._now.height), -1.0
        super().__init__(Texture(size, "srgba8" if is_srgb else "rgba8", filter="mipmap"))

    def update(self, frame: Frame) -> None:
        self.time = frame.time % self._length_s
        time = (frame.time + 1e-3) % self._length_s  # containers round to milliseconds
        with _decoding(self._file):
            if not 0 <= time - self._time_of(self._now) < _SEEK_PAST_S:
                self._seek(time)
            while self._next and self._time_of(self._next) <= time:
                self._now, self._next = self._next, next(self._frames, None)
            if self._time_of(self._now) != self._on_show:
                self._on_show = self._time_of(self._now)
                width, height = self.texture.size
                rows = self._now.to_ndarray(format="rgba", width=width, height=height)
                self.texture.write(rows[::-1] if self._is_upright else rows)

    def _time_of(self, picture: av.VideoFrame) -> float:
        return ((picture.pts or 0) - self._first) * self._tick_s

    def _seek(self, time: float) -> None:
        self._container.seek(self._first + int(time / self._tick_s), stream=self._stream)
        self._frames = self._container.decode(self._stream)
        self._now, self._next = next(self._frames), next(self._frames, None)


def _opened(file: Path) -> av.container.InputContainer:
    import av

    container = av.open(f"file:{file}", options=_OPTIONS, metadata_errors="ignore")
    if not container.streams.video:
        container.close()
        raise SourceError(f"cannot play {shown(file)}: it has no picture")
    return container


@contextmanager
def _decoding(file: Path) -> Iterator[None]:
    import av

    try:
        yield
    except (av.FFmpegError, ValueError, StopIteration) as error:
        reason = getattr(error, "strerror", None) or "no frames"
        problem = f"it is damaged, or is not video ({reason})"
        raise SourceError(f"cannot play {shown(file)}: {problem}") from None
