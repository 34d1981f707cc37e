"""Video files, through PyAV."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from microcosm64.errors import SourceError
from microcosm64.files.reads import Stamp, kept_until_saved, stamp
from microcosm64.formats.images import upright
from microcosm64.paths import shown

if TYPE_CHECKING:
    import av

# A playlist could name any file or address, so only these are read, whatever a file is called.
_OPTIONS = {"format_whitelist": "mov,matroska,ogg,avi", "protocol_whitelist": "file"}
_SEEK_PAST_S = 2.0


def require_video(file: Path) -> Stamp:
    """Gives its stamp, which makes a scene another one when the file is saved."""
    with _decoding(file), _opened(file):
        return stamp(file)


class Clip(NamedTuple):
    file: Path
    size: tuple[int, int]
    fps: Fraction | None
    length_s: float
    has_sound: bool


@kept_until_saved
def clip_in(file: Path) -> Clip:
    video = VideoFile(file)
    with video._container as container:
        fps = video._stream.guessed_rate or video._stream.average_rate
        return Clip(file, video.size, fps, video.length_s, bool(container.streams.audio))


class VideoFile:
    """It loops, and its picture follows from the time alone."""

    _now: av.VideoFrame
    _next: av.VideoFrame | None

    def __init__(self, file: Path) -> None:
        self._file = file
        with _decoding(file):
            self._container = _opened(file)
            self._stream = stream = self._container.streams.video[0]
            self._tick_s = float(stream.time_base or 0)
            self._first, end = _extent(self._container)
            self.length_s = max(end - self._first, 1) * self._tick_s
            self._seek(0.0)
            self._opening, self._on_show = self._now, -1.0
            self.size = self._rows().shape[1::-1]

    def new_picture(self, time: float) -> Any:
        """RGBA rows from the top, or None if the picture is the one that was last given."""
        time = (time + 1e-3) % self.length_s  # containers round to milliseconds
        with _decoding(self._file):
            is_far = self._next and time - self._time_of(self._next) > _SEEK_PAST_S
            if is_far or time < self._time_of(self._now):
                self._seek(time)
            while self._next and self._time_of(self._next) <= time:
                self._now, self._next = self._next, next(self._frames, None)
            if self._time_of(self._now) == self._on_show:
                return None
            self._on_show = self._time_of(self._now)
            return self._rows()

    def _rows(self) -> Any:
        """The present picture from the top, at the size and turn of the opening one."""
        opening = self._opening
        rows = self._now.to_ndarray(format="rgba", width=opening.width, height=opening.height)
        return upright(rows, opening)

    def _time_of(self, picture: av.VideoFrame) -> float:
        return ((picture.pts or 0) - self._first) * self._tick_s

    def _seek(self, time: float) -> None:
        """To a picture at or before `time`.

        An index goes by the order of decoding, so at an uneven rate it may lead past the time.
        """
        ticks, step = int(time / self._tick_s), int(_SEEK_PAST_S / self._tick_s) + 1
        while True:
            self._container.seek(self._first + max(ticks, 0), stream=self._stream)
            self._frames = self._container.decode(self._stream)
            self._now, self._next = next(self._frames), next(self._frames, None)
            if ticks <= 0 or self._time_of(self._now) <= time:
                return
            ticks, step = ticks - step, 2 * step


def _extent(container: av.container.InputContainer) -> tuple[int, int]:
    """When the first picture begins and the last one ends, in ticks."""
    # A clip that was trimmed, as a phone does it, still holds the frames that were cut.
    kept = (p for p in container.demux(video=0) if p.size and not p.is_discard)
    packets = [(packet.pts or 0, packet.duration or 0) for packet in kept]
    start, length = max(packets)
    if "mp4" in container.format.name:  # its lengths are in the order of decoding, not of showing
        length = packets[-1][1]
    return min(packets)[0], start + length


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
