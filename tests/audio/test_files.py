"""Music from files, and in films."""

import subprocess

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import tools

from midi_files import midi, off, on
from support import clicks, decode, decode_sound, onsets, rendered, run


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
