"""The transport's buttons, and a strip of sections, cues and waveform to click and drag."""

from collections.abc import Callable
from math import ceil

import numpy as np
from slimgui import imgui

from microcosm64.audio.clock import MusicClock
from microcosm64.audio.prerender import Prerender
from microcosm64.formats.timecode import format_time
from microcosm64.gl.context import Closing
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.show.show import Show
from microcosm64.timing.span import Span
from microcosm64.tools.option_values import place_name
from microcosm64.tools.studio import transport
from microcosm64.tools.studio.reloading_player import ReloadingPlayer

# As ImGui has them: alpha, blue, green, red.
_BANDS, _LOOPED = (0xFF3A2A22, 0xFF4A382E), 0xFF2A5A30
_WAVE, _CUE, _PLAYHEAD, _TEXT = 0xFFD9A050, 0xFF50C8FF, 0xFF6050FF, 0xFFE8E8E8
_PEAK_SAMPLES = 1024
"""The waveform keeps one peak for this many."""


class Waveform(Closing):
    """Grows as the music is rendered."""

    def __init__(self) -> None:
        self._prerender: Prerender | None = None
        self._own: Prerender | None = None
        self._peaks = np.zeros(0, np.float32)

    def peaks(self, player: ReloadingPlayer) -> np.typing.NDArray[np.float32]:
        music, prerender = player.show.music, None
        if self._own and self._own._music is not music:
            self.close()
        if isinstance(player.clock, MusicClock):
            prerender = player.clock._prerender
        elif music:  # it is muted
            prerender = self._own = self._own or Prerender(music, player.show.duration)
        if prerender is not self._prerender:
            self._prerender, self._peaks = prerender, self._peaks[:0]
        if prerender:
            new = np.asarray(prerender._samples[len(self._peaks) * _PEAK_SAMPLES : prerender.ready])
            blocks = new[: len(new) // _PEAK_SAMPLES * _PEAK_SAMPLES].reshape(-1, _PEAK_SAMPLES)
            self._peaks = np.append(self._peaks, np.nan_to_num(abs(blocks).max(axis=1)))
        return self._peaks

    def close(self) -> None:
        if self._own:
            self._own.close()
        self._own = None


class Timeline(Closing):
    def __init__(self, player: ReloadingPlayer) -> None:
        self._player, self._waveform = player, Waveform()
        self._dragged_to: float | None = None
        self._length_s = 1.0

    def draw(self) -> None:
        self._buttons()
        player, draw_list = self._player, imgui.get_window_draw_list()
        if self._dragged_to is None:
            self._length_s = player.show.duration or 30.0 * ceil(player.time / 30 + 0.2)
        (left, top), (width, height) = (
            imgui.get_cursor_screen_pos(),
            imgui.get_content_region_avail(),
        )
        width, height = max(width, 1), max(height, 1)
        bottom, line = top + height, imgui.get_text_line_height()

        def x_of(time: float) -> float:
            return left + width * min(time / self._length_s, 1)

        for index, span in enumerate(_sections(player.show)):
            corners = (x_of(span.start), top), (x_of(span.end), bottom)
            draw_list.add_rect_filled(
                *corners, _LOOPED if span == player.looped else _BANDS[index % 2]
            )
            draw_list.push_clip_rect(*corners, True)
            draw_list.add_text((corners[0][0] + 3, top), _TEXT, span.name)
            draw_list.pop_clip_rect()
        self._draw_wave(draw_list, left, width, top + line, bottom)
        imgui.invisible_button("strip", (width, height))
        self._draw_cues(draw_list, x_of, top + line, bottom)
        draw_list.add_line((x_of(player.time), top), (x_of(player.time), bottom), _PLAYHEAD, 2)
        pointed = min(max((imgui.get_mouse_pos()[0] - left) / width, 0), 1) * self._length_s
        if imgui.is_item_active() and pointed != self._dragged_to:
            player.clock.seek(pointed)
            if player.looped:
                player.looped = _section_at(player.show, pointed)
        self._dragged_to = pointed if imgui.is_item_active() else None

    def close(self) -> None:
        self._waveform.close()

    def _buttons(self) -> None:
        player, clock = self._player, self._player.clock
        for label, key in (
            ("Play " if clock.paused else "Pause", "space"),
            ("<", "comma"),
            (">", "period"),
        ):
            if imgui.button(f"{label}###{key}"):
                transport.press(key, clock)
            imgui.same_line()
        has_changed, is_looped = imgui.checkbox("Loop section", bool(player.looped))
        if has_changed:
            player.looped = _section_at(player.show, player.time) if is_looped else None
        score = player.show.score
        bar = f"bar {score.bars_at(player.time):.2f}" if score else ""
        words = (
            format_time(player.time),
            bar,
            place_name(player.show, player.time),
            f"x{clock.speed:g}",
        )
        imgui.same_line(spacing=2 * imgui.get_font_size())
        imgui.text("   ".join(filter(None, (*words, f"{1 / player._frame_s:.0f} fps"))))

    def _draw_wave(
        self, draw_list: imgui.DrawList, left: float, width: float, top: float, bottom: float
    ) -> None:
        peaks = self._waveform.peaks(self._player)
        per_px = self._length_s * 2 * SAMPLE_RATE / _PEAK_SAMPLES / width
        starts = (np.arange(0, width, 2) * per_px).astype(int)
        middle, half_height = (top + bottom) / 2, (bottom - top) / 2
        if len(starts := starts[starts < len(peaks)]):
            for index, peak in enumerate(np.maximum.reduceat(peaks, starts).clip(0, 1).tolist()):
                x, half = left + 2 * index, max(peak * half_height, 0.5)
                draw_list.add_rect_filled((x, middle - half), (x + 1, middle + half), _WAVE)

    def _draw_cues(
        self, draw_list: imgui.DrawList, x_of: Callable[[float], float], top: float, bottom: float
    ) -> None:
        score, free_from = self._player.show.score, 0.0
        names = score.marks.keys() - score.sections.keys() if score else ()
        for x, name in sorted((x_of(score.time(name)), name) for name in names if score):
            draw_list.add_line((x, top), (x, bottom), _CUE)
            if x > free_from:
                width, height = imgui.calc_text_size(name)
                draw_list.add_rect_filled(
                    (x + 1, bottom - height), (x + width + 4, bottom), 0xC0000000
                )
                draw_list.add_text((x + 3, bottom - height), _CUE, name)
                free_from = x + width + 4
            if imgui.is_item_hovered() and abs(imgui.get_mouse_pos()[0] - x) < 4:
                imgui.set_tooltip(name)


def _sections(show: Show) -> list[Span]:
    return [*map(show.score.span, show.score.sections)] if show.score else [*show.scenes]


def _section_at(show: Show, time: float) -> Span | None:
    return next((span for span in reversed(_sections(show)) if span.start <= time), None)
