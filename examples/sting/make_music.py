"""Writes music.ogg, which stands for the track that a client would send."""

import tempfile
from pathlib import Path

import av

import microcosm64 as mc
from microcosm64 import instruments, tools

song = mc.Song(
    mc.Score(bpm=120, sections={"rise": 2, "land": 1}),
    chords={"rise": "F G", "land": "C"},
    parts={
        "kick": mc.Part(instruments.KICK, {"rise": "X.X.|X.XX", "land": "X..."}),
        "bell": mc.Part(
            instruments.KALIMBA,
            {"rise": "F4 A4 C5 F5 A4 C5 F5 A5 | G4 B4 D5 G5 B4 D5 G5 B5", "land": "C6 - - ."},
            reverb=0.4,
            gain_db=4,
        ),
    },
)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        wav = Path(folder, "music.wav")
        tools.render(mc.Show(print, music=song, duration=6), wav)
        with av.open(wav) as source, av.open(Path(__file__).with_name("music.ogg"), "w") as ogg:
            stream = ogg.add_stream("libopus", 48000, bit_rate=64000)
            for frame in *source.decode(audio=0), None:
                ogg.mux(stream.encode(frame))
