"""The side panel's lists: tweaks, parts and passes."""

from collections.abc import Sequence
from typing import Any

from slimgui import imgui

from microcosm64.audio.song import Song
from microcosm64.formats import tweaks
from microcosm64.tools.live.controls import Controls
from microcosm64.tools.live.performer import Performer
from microcosm64.tools.stopwatch import Pass
from microcosm64.tools.studio.reloading_player import ReloadingPlayer


def draw_live(performer: Performer) -> None:
    words = (
        performer.beat.is_set and f"{performer.beat.bpm:.1f} bpm",
        performer.recording and "recording",
    )
    if text := "   ".join(word for word in words if word):
        imgui.text(text)


def draw_tweaks(player: ReloadingPlayer, controls: Controls | None) -> None:
    """With MIDI's `controls`, a click on one waits for a knob."""
    for index, tweak in enumerate(list(tweaks.declared.values())):
        imgui.push_id(index)
        with player.guarded(f"tweak {index}"):
            _draw_tweak(tweak, controls)
        imgui.pop_id()


def _draw_tweak(tweak: tweaks.Tweak, controls: Controls | None) -> None:
    value: Any = tweak.value
    if is_reset := imgui.button("x"):
        tweak.choose(None)
    imgui.set_item_tooltip(f"Back to {tweak.default}, as in {tweak.file.name}")
    imgui.same_line()
    imgui.set_next_item_width(0.62 * imgui.get_content_region_avail()[0])
    has_moved, value = _widget(tweak, value)
    if has_moved:
        tweak.choose(value)
    is_done = imgui.is_item_deactivated_after_edit() or (has_moved and tweak.menu)
    if is_reset or (is_done and tweak.form != "event"):
        tweak.store.save()
    if controls and imgui.is_item_activated():
        controls.learn(tweak)
    if controls and controls.learning == tweak:
        imgui.text_disabled("Turn a knob to bind it, or press Tab.")


def _widget(tweak: tweaks.Tweak, value: Any) -> tuple[bool, Any]:
    name, low, high = tweak.name, tweak.low, tweak.high
    if tweak.form == "event":
        return imgui.button(name), 1
    if tweak.form == "switch":
        has_moved, is_on = imgui.checkbox(name, bool(value))
        return has_moved, int(is_on)
    if tweak.menu:
        values, labels = zip(*tweak.menu, strict=True)
        at = values.index(value) if value in values else -1
        has_moved, at = imgui.combo(
            name, at, [each.encode(errors="replace").decode() for each in labels]
        )
        return has_moved, values[at]
    if isinstance(value, int):
        return imgui.slider_int(name, value, int(low), int(high))
    if isinstance(value, float):
        format = "by itself" if tweak.form == "progress" and value < 0 else "%.4g"
        has_moved, value = imgui.slider_float(name, value, low, high, format)
        return has_moved, float(f"{value:.4g}")
    if tweak.form == "vector":
        has_moved, value = getattr(imgui, f"slider_float{len(value)}")(name, value, low, high)
    else:
        edit = getattr(imgui, f"color_edit{len(value)}")
        has_moved, value = edit(name, value, imgui.ColorEditFlags.FLOAT)
    return has_moved, tuple(round(part, 3) for part in value)


def draw_parts(player: ReloadingPlayer, song: Song) -> None:
    mute_solo = player.mute_solo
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
