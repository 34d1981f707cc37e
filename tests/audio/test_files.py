"""Music from files, and in films."""

import io
import subprocess

import mido
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64 import tools

from support import clicks, decode, decode_sound, onsets, rendered, run


def midi(*tracks, **options):
    file = mido.MidiFile(ticks_per_beat=options.pop("division", 100), **options)
    file.tracks += map(mido.MidiTrack, tracks)
    file.save(file=(data := io.BytesIO()))
    return data.getvalue()


def on(time, note, velocity=127, channel=0):
    return mido.Message("note_on", time=time, note=note, velocity=velocity, channel=channel)


def off(time, note, channel=0):
    return mido.Message("note_off", time=time, note=note, channel=channel)


def pedal(time, value):
    return mido.Message("control_change", time=time, control=64, value=value)


REAL_MIDI = midi(
    [mido.MetaMessage("track_name", name="Piano"), on(100, 60), on(200, 60, 0), on(0, 64)],
    [
        on(0, 36, channel=9),
        off(0, 36, channel=9),
        mido.MetaMessage("set_tempo", tempo=10**6, time=200),
    ],
    [on(0, 70, channel=1), off(400, 70, channel=1)],
)


def test_midi_as_real_files_have_it(write):
    write("mélodie 1.MID", REAL_MIDI)
    notes = tools.read_midi(write("a.mid", REAL_MIDI))
    assert notes == {
        "kick": [(0, 0.03, 60, 1)],
        "part": [(0, 3, 70, 1)],
        "Piano": [(0.5, 1.5, 60, 1), (2, 1, 64, 1)],
    }
    assert mc.baked(lambda: notes)() is notes
    assert rendered(tools.read_music("mélodie 1.MID"), 1).std() > 0.02


def test_the_pedal_holds_notes_and_time_may_count_video_frames(write):
    track = [pedal(0, 127), on(0, 60), off(100, 60), pedal(400, 0), on(500, 61)]
    notes = tools.read_midi(write("a.mid", midi(track, division=-25 * 256 + 40)))
    assert notes["part"][0] == pytest.approx((0, 0.5, 60, 1))


def test_damaged_midi_is_refused_or_read_but_never_crashes(write):
    with pytest.raises(mc.SourceError, match=r"cut\.mid: it is damaged at byte 30: it ends too"):
        tools.read_music(write("cut.mid", REAL_MIDI[:30]))

    @given(st.integers(0, len(REAL_MIDI) - 1), st.integers(0, 255))
    def check(place, value):
        file = write("bad.mid", REAL_MIDI[:place] + bytes([value]) + REAL_MIDI[place + 1 :])
        try:
            outcome = tools.read_music(file).duration > 0
        except mc.SourceError as error:
            outcome = "bad.mid" in str(error)
        assert outcome

    check()


@pytest.fixture
def pips(write):
    tools.render(mc.Show(print, music=clicks([0.5, 1.5])), "pips.wav")
    return "pips.wav"


@pytest.mark.parametrize(
    ("name", "flags"),
    [("a b é.FLAC", "-ar 96000"), ("a.mp3", "-ac 1"), ("a.ogg", "-ar 48000"), ("a.wav", "-ac 1")],
)
def test_an_audio_file_plays_in_time(pips, name, flags):
    subprocess.run(["ffmpeg", "-v", "error", "-i", pips, *flags.split(), name], check=True)
    music = tools.read_music(name)
    assert music.duration == pytest.approx(3.504, abs=0.03)
    assert onsets(rendered(music, 9, 0.25)[:, 1]) == pytest.approx([0.25, 1.25], abs=0.001)


def test_a_damaged_audio_file_is_refused_before_anything_plays(pips, write):
    subprocess.run(["ffmpeg", "-v", "error", "-i", pips, "a.flac"], check=True)
    flac = write("b", "").with_name("a.flac").read_bytes()
    playlist = "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\npips.wav\n#EXT-X-ENDLIST\n"
    for name, data in ("cut.flac", flac[:-4000]), ("text.mp3", "hello"), ("list.m3u8", playlist):
        write(name, data)
        result = run("microcosm", "render", "plasma", "--music", name, "-o", "a.mp4")
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert f"cannot play {name}: it is " in result.stderr


def flashing(times):
    def draw(frame):
        frame.target.clear([float(frame.since("pip") < 0.1)] * 3)

    return mc.Show(draw, music=clicks(times))


def flash_and_click_times(film, fps):
    bright = decode(film).mean(axis=(1, 2, 3)) > 128
    return np.flatnonzero(np.diff(bright * 1, prepend=0) > 0) / fps, onsets(decode_sound(film))


@pytest.mark.parametrize("suffix", ["mp4", "webm", "mkv"])
def test_a_film_has_its_sound_in_step_and_cut_to_length(tmp_path, suffix):
    film = tmp_path / f"a.{suffix}"
    tools.render(flashing([0.5, 1.5, 2.5, 3.5]), film, size=(16, 16), start=1, duration=2)
    flashes, heard = flash_and_click_times(film, 60)
    assert list(flashes) == [0.5, 1.5]
    assert heard == pytest.approx(flashes, abs=0.002)
    assert len(decode_sound(film)) / 44100 == pytest.approx(2, abs=0.03)


@pytest.mark.slow
def test_a_flash_and_its_click_agree_after_five_minutes(tmp_path):
    tools.render(flashing([1, 300]), tmp_path / "a.mp4", size=(16, 16), fps="60000/1001")
    flashes, heard = flash_and_click_times(tmp_path / "a.mp4", 60000 / 1001)
    assert heard == pytest.approx([1, 300], abs=0.002)
    assert heard == pytest.approx(flashes, abs=1001 / 60000)


def test_a_wav_from_later_on_is_the_exact_song(write):
    song = mc.Song(None, {"a": mc.Part(mc.instruments.BELL, notes=[(0, 0.1)], reverb=1)})
    tools.render(mc.Show(print, music=song), "a.wav", start=1, duration=0.51)
    assert np.array_equal(decode_sound("a.wav"), rendered(song)[44100 : 44100 + 22491, 0])
    with pytest.raises(mc.ArgumentError, match="no music"):
        tools.render("plasma", "a.wav")


def test_a_shader_with_music_lasts_as_long_and_a_productions_is_beside_it(pips, write):
    assert tools.Source("plasma", music=pips).load().duration == pytest.approx(3.504, abs=1e-4)
    write("piece/main.py", "import microcosm64 as mc\nshow = mc.Show(print, music='../pips.wav')")
    assert tools.Source("piece").load().duration == pytest.approx(3.504, abs=1e-4)


def test_a_productions_music_is_found_beside_it_or_else_in_the_working_directory(write):
    text = """import microcosm64 as mc
from microcosm64 import tools
show = mc.Show(print, music=tools.read_music("a.mid"))"""
    source = tools.Source(write("piece/main.py", text))

    def pitch():
        (part,) = (music := source.load().music).parts
        return music.notes(part)[0].pitch

    with pytest.raises(mc.SourceError, match=r"piece/a\.mid: no such file; nor a\.mid"):
        source.load()
    write("a.mid", midi([on(0, 60), off(100, 60)]))
    assert pitch() == 60
    write("piece/a.mid", midi([on(0, 72), off(100, 72)]))
    assert pitch() == 72
