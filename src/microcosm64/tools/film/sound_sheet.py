"""`sheet --sound`: a mix, for checking by eye."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf, log10

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from microcosm64.audio.music import Music
from microcosm64.audio.song import Song
from microcosm64.formats.timecode import format_time
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.timing.score import Score
from microcosm64.tools.film.loudness import READINGS_PER_S, Meter
from microcosm64.tools.film.page import BACKGROUND, TEXT_COLOR, plain_letters
from microcosm64.tools.film.soundtrack import Frames
from microcosm64.tools.film.stems import RETURNS, StemSynth

_WIDTH, _LEFT, _RIGHT, _GAP, _ROW = 1500, 120, 90, 10, 15
_SPECTRUM_HEIGHT, _ROLL_HEIGHT, _CURVE_HEIGHT = 300, 260, 110
_WINDOW, _LOW_HZ, _HIGH_HZ = 4096, 30, 20000
_SPECTRUM_DB, _PART_LUFS, _MIX_LUFS = (-100, -15), (-54, -12), (-42, -6)
_HEAT = (0, 0, 4), (45, 17, 96), (140, 41, 129), (222, 73, 104), (254, 159, 109), (252, 253, 191)
_TICKS_S = 0.1, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1e6
_FAINT = 255, 255, 255, 56


@dataclass
class Survey:
    """All that is drawn of a piece of music."""

    duration: float
    mix: Meter = field(default_factory=lambda: Meter(has_peak=True))
    stems: dict[str, Meter] = field(default_factory=dict)
    power: Frames = field(default_factory=lambda: np.zeros((_WIDTH, _WINDOW // 2 + 1), np.float32))
    """The mean spectrum in each column of the picture."""
    products: Frames = field(default_factory=lambda: np.zeros((2, 2), np.float32))
    """Of left and right, with themselves and each other."""


def survey(music: Music, duration: float, seconds: Iterable[float]) -> Survey:
    """The music is heard up to each of `seconds` in turn."""
    found, heard, counts = Survey(duration), 0, np.zeros(_WIDTH)
    synth = StemSynth(music) if isinstance(music, Song) else None
    pull, meters = synth or music.stream(), []
    if synth:
        meters = [Meter() for _ in (*synth.names, *RETURNS)]
        found.stems = dict(zip((*synth.names, *RETURNS), meters, strict=True))
    hop = int(min(max(duration * SAMPLE_RATE / _WIDTH, 1), _WINDOW / 2))
    window, recent = np.blackman(_WINDOW).astype(np.float32), np.zeros(_WINDOW, np.float32)
    for until in seconds:
        mix = np.zeros((round(until * SAMPLE_RATE) - heard, 2), np.float32)
        if not len(mix):
            continue
        if synth:
            mix, stems = synth.take(len(mix))
            for meter, stem in zip(meters, stems, strict=True):
                meter.hear(stem)
        else:
            pull(mix.reshape(-1).data)
        found.mix.hear(mix := np.nan_to_num(mix))
        found.products += mix.T @ mix
        recent = np.concatenate([recent[-_WINDOW:], mix.mean(axis=1)])
        starts = np.arange(-heard % hop, len(mix), hop)
        frames = np.lib.stride_tricks.sliding_window_view(recent, _WINDOW)[starts] * window
        middles = (heard + starts - _WINDOW / 2) / SAMPLE_RATE
        columns = (middles / duration * _WIDTH).astype(int).clip(0, _WIDTH - 1)
        np.add.at(found.power, columns, abs(np.fft.rfft(frames) * 2 / window.sum()) ** 2)
        np.add.at(counts, columns, 1)
        heard += len(mix)
    found.power /= counts.clip(1)[:, None]
    return found


def summary(found: Survey) -> str:
    (left, both), (_, right) = found.products.astype(float)
    return (
        f"{found.mix.integrated:.1f} LUFS, range {found.mix.range_lu:.1f} LU, "
        f"true peak {found.mix.true_peak_db:.1f} dBTP, "
        f"correlation {both / ((left * right) ** 0.5 or inf):.2f}"
    )


def _heat(values: Frames, low: float, high: float) -> Image.Image:
    places = (np.nan_to_num(values, neginf=low) - low) / (high - low) * (len(_HEAT) - 1)
    channels = [np.interp(places, range(len(_HEAT)), each) for each in zip(*_HEAT, strict=True)]
    return Image.fromarray(np.stack(channels, axis=-1).astype(np.uint8))


def _mean_lufs(readings: Iterable[float]) -> float:
    powers = [10 ** (each / 10) for each in readings]
    return 10 * log10(sum(powers) / len(powers)) if any(powers) else -inf


class _Page:
    """Panels, one under another, that share the time axis."""

    def __init__(self, found: Survey, music: Music, score: Score | None) -> None:
        self._found, self._font, self._top = found, ImageFont.load_default(11), _GAP
        self._song = music if isinstance(music, Song) else None
        names = [*self._song.parts] if self._song else []
        self._colors = {
            name: ImageColor.getrgb(f"hsl({index * 137.5 % 360:.0f}, 85%, 64%)")
            for index, name in enumerate(names)
        }
        self._sections = [score.span(name) for name in score.sections] if score else []
        self._sections = [each for each in self._sections if each.start < found.duration]
        height = _SPECTRUM_HEIGHT + _ROLL_HEIGHT + _CURVE_HEIGHT + _ROW * (len(found.stems) + 12)
        self._image = Image.new("RGB", (_LEFT + _WIDTH + _RIGHT, height), BACKGROUND)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def drawn(self) -> Image.Image:
        self._text(_LEFT, self._top, summary(self._found))
        self._top += _ROW + _GAP
        for index, span in enumerate(self._sections):  # staggered, so that short ones have room
            self._text(self._x(span.start) + 2, self._top + _ROW * (index % 3), span.name)
        first, self._top = self._top - _ROW // 2, self._top + 3 * _ROW
        self._spectrogram()
        self._curve()
        if self._song:
            self._piano_roll(self._song)
            self._stems()
        for span in self._sections:
            self._draw.line([(self._x(span.start), y) for y in (first, self._top - _GAP)], _FAINT)
        step = next(each for each in _TICKS_S if self._found.duration <= 12 * each)
        for index in range(int(self._found.duration / step) + 1):
            self._text(self._x(index * step), self._top, format_time(index * step), "mm")
        return self._image.crop((0, 0, self._image.width, self._top + _ROW))

    def _x(self, time: float) -> float:
        return _LEFT + _WIDTH * min(time / self._found.duration, 1)

    def _text(
        self, x: float, y: float, text: str, anchor: str = "lm", color: object = None
    ) -> None:
        self._draw.text((x, y), plain_letters(text), color or TEXT_COLOR, self._font, anchor)  # type: ignore[arg-type]

    def _level(self, share: float, height: int, label: str) -> None:
        """A labelled line across the panel, that far up it."""
        y = self._top + height * (1 - share)
        self._draw.line([(_LEFT, y), (_LEFT + _WIDTH, y)], _FAINT)
        self._text(_LEFT - 6, y, label, "rm")

    def _spectrogram(self) -> None:
        """A row shows the strongest of its bins, so no high partial falls between two rows."""
        edges = np.geomspace(_LOW_HZ, _HIGH_HZ, _SPECTRUM_HEIGHT + 1) * _WINDOW / SAMPLE_RATE
        rows = np.maximum.reduceat(self._found.power, edges.round().astype(int), axis=1)[:, :-1]
        decibels = 10 * np.log10(rows.T[::-1] + 1e-20)
        self._image.paste(_heat(decibels, *_SPECTRUM_DB), (_LEFT, self._top))
        for hz in 100, 1000, 10000:
            share = log10(hz / _LOW_HZ) / log10(_HIGH_HZ / _LOW_HZ)
            self._level(share, _SPECTRUM_HEIGHT, f"{hz:,} Hz")
        self._top += _SPECTRUM_HEIGHT + _GAP

    def _columns(self, meter: Meter) -> Frames:
        """Its loudness in each column. A reading is of the 0.4 s before it."""
        readings = np.nan_to_num([-inf, *meter.momentary], nan=-inf).clip(-200)
        energy = np.cumsum(10 ** (readings / 10))
        edges = (np.linspace(0, self._found.duration, _WIDTH + 1) + 0.15) * READINGS_PER_S
        means = np.diff(np.interp(edges, range(len(energy)), energy)) / np.diff(edges)
        return np.asarray(10 * np.log10(means.clip(1e-20)), np.float32)

    def _curve(self) -> None:
        (low, high), readings = _MIX_LUFS, self._found.mix.momentary
        for lufs in -36, -24, -12:
            self._level((lufs - low) / (high - low), _CURVE_HEIGHT, f"{lufs} LUFS")
        heights = ((high - self._columns(self._found.mix)) / (high - low)).clip(0, 1)
        points = [(_LEFT + x, self._top + _CURVE_HEIGHT * float(y)) for x, y in enumerate(heights)]
        self._draw.line(points, _HEAT[4])
        for start, end, _ in self._sections:
            mean = _mean_lufs(readings[int(start * READINGS_PER_S) + 3 : int(end * READINGS_PER_S)])
            if self._x(end) - self._x(start) > 24 and mean > -70:
                middle = (self._x(start) + self._x(end)) / 2
                self._text(middle, self._top + _CURVE_HEIGHT - 6, f"{mean:.1f}", "mm")
        self._top += _CURVE_HEIGHT + _GAP

    def _piano_roll(self, song: Song) -> None:
        pitches = [note.pitch for name in song.parts for note in song.notes(name)] or [60]
        low, high = int(min(pitches)) - 2, int(max(pitches)) + 3
        step = _ROLL_HEIGHT / (high - low)
        for pitch in range(low + -low % 12, high, 12):
            self._level((pitch + 0.5 - low) / (high - low), _ROLL_HEIGHT, f"C{pitch // 12 - 1}")
        for name, color in self._colors.items():
            for time, length, pitch, velocity in song.notes(name):  # type: ignore[assignment]
                if time < self._found.duration:
                    left, top = self._x(time), self._top + (high - 1 - pitch) * step
                    box = left, top, max(self._x(time + length) - 2, left), top + max(step - 2, 0)
                    self._draw.rectangle(box, (*color[:3], int(70 + 185 * velocity)))
        self._top += _ROLL_HEIGHT + _GAP

    def _stems(self) -> None:
        for name in dict.fromkeys([*self._colors, *self._found.stems]):
            meter, middle = self._found.stems[name], self._top + _ROW / 2
            row = _heat(self._columns(meter)[None], *_PART_LUFS).resize((_WIDTH, _ROW - 1))
            self._image.paste(row, (_LEFT, self._top))
            self._text(_LEFT - 6, middle, name[:20], "rm", self._colors.get(name))
            if meter.integrated > -70:
                self._text(_LEFT + _WIDTH + 6, middle, f"{meter.integrated:.1f} LUFS")
            self._top += _ROW
        self._top += _GAP


def sound_sheet(found: Survey, music: Music, score: Score | None) -> Image.Image:
    return _Page(found, music, score).drawn()
