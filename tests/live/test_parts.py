"""What needs no device."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.formats import tweaks
from microcosm64.formats.performance import ROWS_PER_SECOND
from microcosm64.formats.rocket import read_tracks
from microcosm64.formats.tweaks import Tweak
from microcosm64.show.frame import FrameInfo
from microcosm64.tools.live.beat import LiveBeat
from microcosm64.tools.live.controls import Controls
from microcosm64.tools.live.keyboard import KeyboardSynth
from microcosm64.tools.live.osc_input import messages_in
from microcosm64.tools.live.recorded_tracks import RecordedTracks
from microcosm64.tools.live.recording import Recording

from controllers import bundle, packet
from support import rendered

NESTED = bundle(packet("/a", 1, 0.5), bundle(packet("/b", "x", True)), packet("/c"))


def test_bundles_are_opened_in_order():
    assert [*messages_in(NESTED)] == [("/a", [1, 0.5]), ("/b", ["x", True]), ("/c", [])]


@given(st.lists(st.tuples(st.integers(0, len(NESTED) - 1), st.integers(0, 255))), st.integers(0))
def test_a_damaged_packet_raises_nothing_and_ends(changes, length):
    damaged = bytearray(NESTED)
    for at, byte in changes:
        damaged[at] = byte
    assert len([*messages_in(bytes(damaged[:length]))]) <= len(NESTED) // 4


@pytest.mark.parametrize("bpm", [60, 128, 174])
def test_a_jittery_clock_gives_its_tempo_and_place(bpm):
    beat, chance, tick_s = LiveBeat(), random.Random(bpm), 60 / bpm / 24
    beat.locate(0, 16)
    for n in range(193):
        beat.tick(5 + n * tick_s + chance.uniform(0, 0.002))
    assert beat.bpm == pytest.approx(bpm, rel=0.003)
    assert beat.at(5 + 216 * tick_s) == pytest.approx(13, abs=0.02)


def test_taps_start_a_bar_and_give_the_tempo():
    beat = LiveBeat()
    for time in 10, 10.01, 10.5, 11, 11.5:  # the second is a key that bounced
        beat.tap(time, 6.9, 4)
    assert (beat.bpm, beat.at(12.25)) == pytest.approx((120, 12.5))


@given(st.lists(st.tuples(st.integers(1, 99), st.floats(-9, 9)), min_size=1, max_size=20))
def test_a_gliding_track_passes_through_all_that_it_was_told(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("take")
    recorded, rows = RecordedTracks(folder), np.cumsum([step for step, _ in steps]).tolist()
    for row, (_, value) in zip(rows, steps, strict=True):
        recorded.glide("a/é:b", row, value)
    recorded.close()
    for path in folder / "controls", folder / "controls.rocket":
        values = [mc.Tracks(path).at("a/é:b", row / ROWS_PER_SECOND) for row in rows]
        assert values == pytest.approx([value for _, value in steps], abs=3e-3)


def test_a_steady_beat_takes_two_keys_and_a_crash_loses_only_what_was_not_flushed(tmp_path):
    recorded = RecordedTracks(tmp_path)
    for row in range(0, 1000, 4):
        recorded.glide("beat", row, row / 120)
        recorded.hold("knob", row, row // 400)
    recorded.flush()
    assert read_tracks(tmp_path / "controls")[0]["knob"] == [(0, 0, 0), (400, 1, 0), (800, 2, 0)]
    recorded.close()
    assert len(read_tracks(tmp_path / "controls")[0]["beat"]) == 2


def test_a_key_sounds_as_that_note_of_the_song_would_and_the_pedal_holds_it():
    part, chunk_s = mc.Part(mc.instruments.SUB), 2048 / 44100
    synth, chunks = KeyboardSynth(mc.Song(None, {"a": part, "b": part}), 0), []
    for message in [0x91, 57, 127], [0xB1, 64, 127], [0x81, 57, 0], [0xB1, 64, 0]:
        synth.take(message)
        chunks += (np.array(synth._chunk()) for _ in range(5))
    written = mc.Part(mc.instruments.SUB, notes=[(chunk_s, 15 * chunk_s, 57, 1)])
    expected = rendered(mc.Song(None, {"a": part, "b": written}), 1).ravel()
    played = np.concatenate(chunks)
    assert abs(played).max() > 0.1
    assert played == pytest.approx(expected[4096 - 254 :][: len(played)], abs=2e-3)


def test_a_knob_moves_a_menu_a_colour_or_what_bonzomatics_config_says(write, monkeypatch):
    monkeypatch.setattr(tweaks, "declared", {})
    header = '[{"NAME": "m", "TYPE": "long", "VALUES": [9, 2, 5]}, {"NAME": "c", "TYPE": "color"}]'
    tools.Source(write("a.fs", f'/*{{"INPUTS": {header}}}*/ void main() {{}}')).files()
    write("config.json", '{"midi": {"fKnob": 16}}')
    code = "uniform vec2 v2Resolution; uniform float fKnob; void main() { fKnob; }"
    tools.Source(write("b.glsl", code)).files()
    (menu, color, knob), controls = tweaks.declared.values(), Controls(lambda *move: None)
    for tweak, numbers in (menu, [1]), (color, [2, 2, 3, 4, 5]):
        controls.learn(tweak)
        for number in numbers:
            controls.turn(1, number, number / 10 + 0.4, 0)
    assert [controls.turn(9, number, 1, 0) for number in (1, 16)] == [False, True]
    assert (menu.value, color.value, knob.value) == (2, (0.6, 0.7, 0.8, 0.9), 1)
    controls.learn(menu)
    controls.turn(1, 3, 1, 0)
    assert (menu.value, color.value[1]) == (5, 0.7)


@pytest.mark.parametrize("late_s", [0, 0.002, 0.1])
def test_an_event_is_recorded_once_however_late_its_frame_comes(tmp_path, monkeypatch, late_s):
    hit = Tweak(tmp_path / "a.fs", "hit", 0, 0, 1, form="event")
    monkeypatch.setattr(tweaks, "declared", {"hit": hit})
    with Recording(tmp_path / "take", False, 0) as recording:
        for time, has_happened in (0, False), (0.5 + late_s, True), (1, False):
            hit.choose(int(has_happened))
            if has_happened:
                recording.note_tweak(hit, 0.5)
            recording.note_frame(FrameInfo(time=time, delta=0.001), (1, 1))
    keys = read_tracks(tmp_path / "take" / "controls")[0]["a.fs:hit"]
    assert [row for row, since, _ in keys if since < 1e-6] == [120]
