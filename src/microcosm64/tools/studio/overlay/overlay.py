"""The overlay's windows, and who gets the mouse."""

from collections.abc import Sequence
from time import perf_counter

from slimgui import imgui

from microcosm64.audio.song import Song
from microcosm64.formats import tweaks
from microcosm64.gl.context import Closing, ResourceGroup
from microcosm64.tools.live.performer import Performer
from microcosm64.tools.stopwatch import Pass, Stopwatch
from microcosm64.tools.studio.overlay import panels
from microcosm64.tools.studio.overlay.canvas import Canvas
from microcosm64.tools.studio.overlay.free_camera import FreeCamera
from microcosm64.tools.studio.overlay.target_viewer import TargetViewer, drawn_textures
from microcosm64.tools.studio.overlay.timeline import Timeline
from microcosm64.tools.studio.reloading_player import ReloadingPlayer

_Flags = imgui.WindowFlags
_FIXED = _Flags.NO_TITLE_BAR | _Flags.NO_RESIZE | _Flags.NO_MOVE
TIMELINE_PX, PANEL_PX = 104, 330
_TIMED_EVERY_S = 0.5
"""Timing waits for the GPU after each pass, so most frames are left alone."""


class Overlay(Closing):
    def __init__(self, player: ReloadingPlayer, performer: Performer) -> None:
        self._performer = performer
        self._player, self._resources = player, ResourceGroup()
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self._io = io = imgui.get_io()
        io.ini_filename = None
        io.backend_flags |= imgui.BackendFlags.RENDERER_HAS_TEXTURES
        with self._resources.collecting():
            self._canvas = Canvas()
            self._viewer = TargetViewer(player, self._canvas)
        self._timeline, self._stopwatch = Timeline(player), Stopwatch()
        self._passes: Sequence[Pass] = ()
        self._has_targets, self._searched_at = False, 0.0
        self._free_camera: FreeCamera | None = None
        self._wants_passes, self._timed_at, self._drawn_at = False, 0.0, perf_counter()

    def draw_show(self) -> None:
        """In place of the player's own `draw`, while the overlay is shown."""
        player = self._player
        player.has_input = not (self._io.want_capture_mouse or self._free_camera)
        self._steer()
        if self._wants_passes and perf_counter() - self._timed_at > _TIMED_EVERY_S:
            self._passes, self._timed_at = self._stopwatch.measure(player.draw), perf_counter()
        else:
            player.draw()

    def draw(
        self,
        has_controls: bool,
        clicks: Sequence[tuple[tuple[float, float], bool]] = (),
        scroll: float = 0.0,
        zoom: float = 1.0,
    ) -> None:
        """Errors are shown even without the controls."""
        window, io, now = self._player.window, self._io, perf_counter()
        width, height = io.display_size = window.size
        io.delta_time, self._drawn_at = max(now - self._drawn_at, 1e-4), now
        for (x, y), is_down in *clicks, (window.mouse.position, window._button_is_down):
            io.add_mouse_pos_event(x, height - 1 - y)
            io.add_mouse_button_event(0, is_down and has_controls)
        io.add_mouse_wheel_event(0, scroll)
        imgui.get_style().font_scale_main = zoom
        with self._resources.collecting():
            imgui.new_frame()  # type: ignore[no-untyped-call]
            bottom = height - TIMELINE_PX * zoom * has_controls
            if has_controls:
                _place((0, bottom), (width, height - bottom))
                imgui.begin("Timeline", flags=_FIXED | _Flags.NO_SCROLLBAR)
                imgui.begin_disabled(bool(self._performer.recording))
                with self._player.guarded("timeline"):
                    self._timeline.draw()
                imgui.end_disabled()
                imgui.end()
                self._draw_panel(width, bottom, PANEL_PX * zoom)
            if self._player.errors:
                self._draw_errors(width, bottom)
            imgui.render()
            self._canvas.draw(imgui.get_draw_data(), window.output)

    def close(self) -> None:
        self._timeline.close()
        self._resources.close()
        imgui.destroy_context(self._context)

    def _steer(self) -> None:
        for viewport in self._player._loaded._viewports.values():
            viewport.steer = self._free_camera

    def _draw_panel(self, right: float, bottom: float, width: float) -> None:
        imgui.set_next_window_size_constraints((width, 0), (width, max(bottom, 1)))
        _place((right - width, 0), (width, 0))
        imgui.begin("Panel", flags=_FIXED | _Flags.ALWAYS_AUTO_RESIZE)
        player, performer = self._player, self._performer
        if self._free_camera or any(each._renderer for each in player._loaded._viewports.values()):
            self._draw_free_camera()
        panels.draw_live(performer)
        is_open = imgui.TreeNodeFlags.DEFAULT_OPEN
        if tweaks.declared and imgui.collapsing_header("Tweaks", flags=is_open)[0]:
            panels.draw_tweaks(player, performer.controls if performer.midi else None)
        if isinstance(player.show.music, Song) and imgui.collapsing_header("Parts")[0]:
            panels.draw_parts(player, player.show.music)
        self._wants_passes = imgui.collapsing_header("Frame time")[0]
        if self._wants_passes:
            panels.draw_passes(self._passes)
        if perf_counter() - self._searched_at > _TIMED_EVERY_S:
            self._has_targets, self._searched_at = bool(drawn_textures(player)), perf_counter()
        if self._has_targets and imgui.collapsing_header("Targets")[0]:
            self._viewer.draw()
        imgui.end()

    def _draw_free_camera(self) -> None:
        if imgui.checkbox("Free camera", bool(self._free_camera))[0]:
            self._free_camera = None if self._free_camera else FreeCamera()
        if free_camera := self._free_camera:
            io, keys = self._io, self._player.window.keys
            is_dragged = (
                imgui.is_mouse_dragging(imgui.MouseButton.LEFT, 0) and not io.want_capture_mouse
            )
            free_camera.move(
                keys, io.mouse_delta if is_dragged else (0, 0), min(io.delta_time, 0.25)
            )
            imgui.same_line()
            if imgui.button("Print pose") or "p" in self._player.window.key_presses:
                print(free_camera.as_code(), flush=True)
            is_3d = free_camera.as_code()
            imgui.text_disabled(
                "WASD, Q and E fly. Drag to look." if is_3d else "It has no camera."
            )

    def _draw_errors(self, width: float, bottom: float) -> None:
        text = (
            "\n".join(dict.fromkeys(self._player.errors.values())).encode(errors="replace").decode()
        )
        padding = imgui.get_style().window_padding
        needed = imgui.calc_text_size(text, wrap_width=width - 2 * padding[0])[1] + 2 * padding[1]
        height = min(needed, 0.4 * bottom)
        _place((0, bottom - height), (width, height))
        imgui.push_style_color(imgui.Col.WINDOW_BG, (0.35, 0.02, 0.04, 1.0))
        imgui.push_style_var(imgui.StyleVar.WINDOW_MIN_SIZE, (1, 1))
        imgui.begin("Errors", flags=_FIXED)
        imgui.text_wrapped(text)
        imgui.end()
        imgui.pop_style_var()
        imgui.pop_style_color()


def _place(corner: tuple[float, float], size: tuple[float, float]) -> None:
    imgui.set_next_window_pos(corner)
    imgui.set_next_window_size(size)
    imgui.set_next_window_bg_alpha(0.9)
