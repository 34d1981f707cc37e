"""Songs in packed files. `pack` itself checks that they give their source's very bits."""

from pathlib import Path

import pytest
from scipy.io import wavfile

from microcosm64 import tools

from midi_files import bend, control, midi, name, off, on, program
from signals import tone

SHOW = """import microcosm64 as mc
from pathlib import Path
{}
show = mc.Show(lambda frame: frame.target.clear((frame.pulse("Lead"), 0, 0)), music=song)
"""
TUNE = midi(
    [name("Lead"), on(0, 60), bend(20, 4000), control(9, 74, 99), off(20, 60), control(0, 7, 50)],
    [name("Bass"), program(0, 38).copy(channel=1), on(0, 40, channel=1), off(40, 40, channel=1)],
    [name("Choir"), program(0, 52).copy(channel=2), on(0, 40, channel=2), off(9, 40, channel=2)],
    [on(0, 36, channel=9), on(9, 42, channel=9)],
)


def parts_of(write, song):
    packed = tools.pack(write("a.py", SHOW.format(song)), "a.bin", quick=True)
    return {Path(share.name).stem for share in packed.shares}


@pytest.mark.parametrize(
    "file",
    [
        pytest.param('"é.mid"', marks=pytest.mark.background),
        pytest.param('Path(__file__).with_name("é.mid")', marks=pytest.mark.slow),
    ],
)
def test_a_midi_file_a_controller_and_a_sample_pack_with_only_the_voices_that_play(write, file):
    write("é.mid", TUNE)
    wavfile.write("pip.wav", 44100, tone(440, 0.05).astype("f4"))
    song = f"""tune = mc.Midi({file})
pip = mc.instruments.sampler("pip.wav", rate=8000, bits=5)
lead = tune.part("Lead", pip, cutoff_hz=tune.controller("Lead", 74, 300, 3000)).humanized()
song = tune.song({{"Lead": lead, "Choir": None}}, buses={{"all": mc.Bus("Lead, Bass")}})"""
    held = parts_of(write, song)
    assert {"play_sample", "play_tone", "mix_smoothly"} <= held
    assert not held & {"play_formant", "play_modal", "play_wavetable", "compress"}


@pytest.mark.slow
def test_a_plain_song_holds_nothing_of_the_rack_or_of_curves(write):
    held = parts_of(
        write, 'song = mc.Song(None, {"Lead": mc.Part(mc.instruments.LEAD, notes=[(0, 1)])})'
    )
    effects = {
        path.stem for path in Path(tools.__file__).parents[1].glob("audio/effects/[a-z]*.py")
    }
    assert held & effects == {"delay", "reverb"}
    assert {each for each in held if each.startswith("play_")} == {"play_tone"}
    assert not held & {"curves", "routing", "midi", "mix_smoothly", "ping_pong_smoothly"}
