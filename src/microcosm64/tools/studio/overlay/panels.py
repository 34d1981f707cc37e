"""The side panel's lists: tweaks, parts and passes."""

from collections.abc import Sequence
from typing import Any

from slimgui import imgui

from microcosm64.audio.song import Song
from microcosm64.formats import tweaks
from microcosm64.tools.stopwatch import Pass
from microcosm64.tools.studio.reloading_player import ReloadingPlayer


def draw_tweaks(player: ReloadingPlayer) -> None:
    if not tweaks.declared:
        imgui.text_disabled('mc.tweak("glow", 0.5) makes a slider.')
    for index, tweak in enumerate(list(tweaks.declared.values())):
        imgui.push_id(index)
        with player.guarded(f"tweak {index}"):
            _draw_tweak(tweak)
        imgui.pop_id()


def _draw_tweak(tweak: tweaks.Tweak) -> None:
    value: Any = tweak.value
    if is_reset := imgui.button("x"):
        tweak.choose(None)
    imgui.set_item_tooltip(f"Back to {tweak.default}, as in {tweak.file.name}")
    imgui.same_line()
    imgui.set_next_item_width(0.62 * imgui.get_content_region_avail()[0])
    if isinstance(tweak.default, tuple):
        has_moved, value = imgui.color_edit3(tweak.name, value, imgui.ColorEditFlags.FLOAT)
        value = tuple(round(part, 3) for part in value)
    elif isinstance(tweak.default, int):
        has_moved, value = imgui.slider_int(tweak.name, value, int(tweak.low), int(tweak.high))
    else:
        has_moved, value = imgui.slider_float(tweak.name, value, tweak.low, tweak.high, "%.4g")
        value = float(f"{value:.4g}")
    if has_moved:
        tweak.choose(value)
    if is_reset or imgui.is_item_deactivated_after_edit():
        tweak.store.save()


def draw_parts(player: ReloadingPlayer) -> None:
    song, mute_solo = player.show.music, player.mute_solo
    if not isinstance(song, Song):
        imgui.text_disabled("The show has no Song.")
        return
    for name in song.parts:
        imgui.push_id(name)
        for label, chosen in ("mute", mute_solo.muted), ("solo", mute_solo.soloed):
            if imgui.checkbox(label, name in chosen)[0]:
                chosen.symmetric_difference_update({name})
                with player.guarded("remix"):
                    player.remix()
            imgui.same_line()
        imgui.progress_bar(song.pulse(name, player.time), overlay=name)
        imgui.pop_id()


def draw_passes(passes: Sequence[Pass]) -> None:
    columns: list[Any] = [*zip(*passes, strict=True)][1:] or [(), (), ()]
    total = Pass("total", sum(columns[0]), sum(columns[1]), sum(columns[2]))
    if imgui.begin_table(
        "passes", 4, imgui.TableFlags.ROW_BG | imgui.TableFlags.SIZING_STRETCH_PROP
    ):
        rows = [
            (p.name, str(p.draws), f"{p.python_ms:.2f}", f"{p.gpu_ms:.2f}")
            for p in (*passes, total)
        ]
        for row in ("", "draws", "Python ms", "GPU ms"), *rows:
            for cell in row:
                imgui.table_next_column()
                imgui.text(cell)
        imgui.end_table()
