"""Stems, sound files, MIDI files and the sheet of a mix."""

import json
import re
import subprocess
from pathlib import Path
from typing import Annotated

import mido
import numpy as np
import pyloudnorm
import pytest
from PIL import Image
from scipy.io import wavfile

import microcosm64 as mc
from microcosm64 import effects, tools
from microcosm64 import instruments as kit
from microcosm64.tools.film import sound_sheet

from signals import RATE, decibels
from support import clicks, decode_sound, onsets, rendered, run

SCORE = mc.Score(120, {"intro": 1, "más": 1}, beats_per_bar=3)


def song(**options):
    parts = {
        "kick": mc.Part(kit.KICK, {"intro, más": "Xxo"}),
        "hat": mc.Part(kit.HAT.replace(level=0.5), {"más": ".x.x.x"}, reverb=0.3),
        "Flûte": mc.Part(kit.FLUTE, {"intro": "C5 E5+G5 -"}, delay=0.5, duck=0.5),
    }
    buses = {"drums": mc.Bus("kick, hat", effects=[effects.SATURATOR], gain_db=-6)}
    return mc.Song(SCORE, parts, buses=buses, **options)


def show(music):
    return mc.Show(print, music=music)


def stems_in(folder):
    files = Path(folder).rglob("*.wav")
    return {file.relative_to(folder).as_posix(): wavfile.read(file)[1] for file in files}


@mc.record
class Tape:
    at: int
    samples: Annotated[mc.Array[mc.f32], 2 * 4 * 44100]


@mc.kernel
def record(own: Tape, samples: mc.Array[mc.f32]) -> None:
    for n in range(len(samples)):
        own.samples[own.at + n] = samples[n]
    own.at += len(samples)


def test_stems_add_up_to_the_mix_before_its_master_effects(write, monkeypatch):
    tape, effect = Tape(), mc.Effect(record, Tape())
    music = song(effects=[effect, effects.CRUSHER], gain_db=-9)
    tools.render(show(music), stems="stems é", start=0.5)
    stems = stems_in("stems é")
    top = "Flûte.wav", "delay return.wav", "drums.wav", "reverb return.wav"
    assert sorted(stems) == sorted([*top, "drums/hat.wav", "drums/kick.wav"])
    assert all(abs(stem).max() > 0.003 for stem in stems.values())
    monkeypatch.setattr(music._returns["the mix"][0], "new_settings", lambda: tape)
    rendered(music)
    mix = np.array(tape.samples).reshape(-1, 2)[RATE // 2 : 3 * RATE]
    assert sum(stems[name] for name in top) == pytest.approx(mix, abs=1e-6)


def test_a_parts_name_cannot_lead_out_of_the_folder_or_onto_another(write):
    names = "../up", "a/b", "A_B", "nul", "", "reverb return", "x" * 300
    part = mc.Part(kit.TONE, notes=[(0, 0.1)], gain_db=20)
    tools.render(show(mc.Song(None, dict.fromkeys(names, part))), stems="out", frames=6)
    assert [path.name for path in Path().iterdir()] == ["out"]
    stems = stems_in("out")
    assert len({name.casefold() for name in stems if "/" not in name}) == len(names) + 2
    assert stems["_nul.wav"].max() > 3, "a stem is not clipped"


def test_stems_never_replace_a_sample_and_go_with_a_film(write):
    tools.render(show(clicks([0.1])), "pip.wav", frames=20)
    before = Path("pip.wav").read_bytes()
    text = """import microcosm64 as mc
part = mc.Part(mc.instruments.sampler("pip.wav"), notes=[(0, 1)])
show = mc.Show(lambda frame: 0, music=mc.Song(None, {"pip": part}))"""
    result = run("microcosm", "render", write("a.py", text), "--stems", ".")
    assert (result.returncode, "pip.wav" in result.stderr) == (1, True)
    assert Path("pip.wav").read_bytes() == before
    assert run("microcosm", "render", "a.py", "--stems", "s", "-o", "a.flac").returncode == 0
    assert onsets(4 * stems_in("s")["pip.wav"][:, 0]) == pytest.approx([0.1], abs=0.001)
    assert Path("a.flac").exists()


@pytest.mark.parametrize(
    ("suffix", "codec", "error_db"),
    [("flac", "flac", -130), ("MP3", "mp3", -40), ("ogg", "opus", -35)],
)
def test_a_sound_file_has_the_music(write, suffix, codec, error_db):
    tools.render(show(song()), f"a.{suffix}")
    flags = "-v error -show_streams -of json".split()
    (stream,) = json.loads(subprocess.check_output(["ffprobe", *flags, f"a.{suffix}"]))["streams"]
    exact, decoded = rendered(song())[:, 0], decode_sound(f"a.{suffix}")
    assert (stream["codec_name"], len(decoded)) == (codec, pytest.approx(len(exact), abs=1200))
    assert decibels((decoded[: len(exact)] - exact).std()) < error_db


def test_a_songs_notes_come_back_from_its_midi_file(write):
    tools.render(show(song()), "a.mid")
    file = mc.Midi(Path("a.mid").absolute())
    assert (file.score.bpm, file.score.beats_per_bar, [*file.score.sections]) == (
        120,
        3,
        [*SCORE.sections],
    )
    for name, key in ("kick", 36), ("hat", 42), ("Flûte", None):
        wanted = [note._replace(pitch=key or note.pitch) for note in song().notes(name)]
        assert np.array(file.song().notes(name)) == pytest.approx(np.array(wanted), abs=0.004)
    assert [m.program for m in mido.MidiFile("a.mid") if m.type == "program_change"] == [73]


def test_more_parts_than_channels_keep_apart(write):
    parts = {f"p{n}": mc.Part(kit.LEAD, notes=[(n / 8, 4 - n / 8, 60)]) for n in range(20)}
    parts["p0"] = mc.Part(kit.LEAD, notes=[(0, 5, 60)])
    tools.render(show(mc.Song(None, parts)), "a.mid")
    assert [
        n[0] + n[1] for (n,) in tools.read_midi(Path("a.mid").absolute()).values()
    ] == pytest.approx([5] + [4] * 19)


def test_notes_and_stems_need_a_song(write):
    tools.render(show(song()), "a.wav", frames=9)
    for options in {"output": "a.mid"}, {"stems": "s"}:
        with pytest.raises(mc.ArgumentError, match=r"needs a song .* only recorded sound"):
            tools.render(tools.Source("plasma", music="a.wav"), **options)
    assert [path.name for path in Path().iterdir()] == ["a.wav"]


def test_the_sheets_figures_agree_with_another_meter():
    found, mix = sound_sheet.survey(song(), 3, [1, 2, 3]), rendered(song())
    assert found.mix.integrated == pytest.approx(
        pyloudnorm.Meter(RATE).integrated_loudness(mix), abs=0.15
    )
    assert 0 <= found.mix.true_peak_db - decibels(abs(mix).max()) + 0.03 < 0.5
    correlation = float(re.search(r"correlation (\S+)", sound_sheet.summary(found))[1])
    assert correlation == pytest.approx(np.corrcoef(mix.T)[0, 1], abs=0.01)
    assert found.stems["hat"].momentary[12] < -100 < -40 < found.stems["hat"].momentary[22]


@pytest.mark.parametrize("is_recorded", [False, True])
def test_the_sheet_shows_a_tone_where_it_is(write, is_recorded):
    music = mc.Song(
        None, {"a": mc.Part(kit.TONE, notes=[(1, 1, 69 + 12 * np.log2(2000 / 440), 1)])}
    )
    if is_recorded:
        tools.render(show(music), "a.wav")
    tools.sheet(
        tools.Source("plasma", music="a.wav") if is_recorded else show(music), "a.png", sound=True
    )
    page = np.asarray(Image.open("a.png"), int)
    rows, columns = np.nonzero(abs(page[:380, 120:1620] - sound_sheet._HEAT[-1]).sum(axis=2) < 30)
    assert np.percentile(columns, [1, 99]) / 1500 * 4 == pytest.approx([1, 2], abs=0.06)
    assert np.median(rows) - 80 == pytest.approx(300 * np.log(10) / np.log(20000 / 30), abs=2)
