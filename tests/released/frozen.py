"""What is kept of the release, and how it was measured.

As a script, this made every file that SHA256SUMS lists. It takes a checkout of the release, and
must be run on that checkout's code:

    PYTHONPATH=CHECKOUT/src:tests python -m released.frozen CHECKOUT
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path

import microcosm64 as mc
import numpy as np
from api_listing import api
from microcosm64.tools import Source, snapshot
from released.compatibility import Api
from released.glsl_calls import answers

from support import rendered

HERE = Path(__file__).parent
API, SUMS = HERE / "api.txt", HERE / "SHA256SUMS"
EXAMPLES, REFERENCE = HERE / "examples", HERE / "reference"
ANSWERS = REFERENCE / "glsl.json"
MOMENTS = {"knot.py": 2.0, "creature": 1.0, "shafts": 4.0, "rosette": 5.0, "first_song.py": 12.9}
SONGS = "rosette", "first_song.py"
SIZE, STORED_SIZE = (320, 180), (160, 90)
SOUND_STRIDE = 127
"""One frame in so many is kept, from the whole song. It is prime, so as to follow no beat."""
PURE_INCLUDES = "<color.glsl>", "<distance.glsl>", "<lighting.glsl>", "<noise.glsl>"


def released_api():
    return Api(API.read_text().splitlines())


def reference_file(example, suffix):
    return (REFERENCE / example).with_suffix(suffix)


def picture_of(source, at, **options):
    return snapshot(source, at, size=SIZE, **options).reduce(SIZE[0] // STORED_SIZE[0])


def sound_of(show):
    return rendered(show.music)[::SOUND_STRIDE]


def every_preset():
    """A song on each released instrument and effect, with every kind of ramp."""
    kit, effects, score = mc.instruments, mc.effects, mc.Score(200, {"a": 2, "b": 2})
    names = (
        key.split(".")[2].split()[0] for key in API.read_text().splitlines() if "| knobs" in key
    )
    played = [getattr(kit, name) for name in names if hasattr(kit, name)]
    played += (
        kit.TONE.replace(wave=kit.TRIANGLE, unison=3, detune_cents=9),
        kit.LEAD.replace(transpose=60),
    )
    inserts = effects.DRIVE, effects.FILTER, effects.DELAY.replace(dry=1), effects.REVERB
    moves = (
        {"amount": (0, 9)},
        {"cutoff_hz": (99, 9000)},
        {"time_s": (0.01, 0.2)},
        {"decay_s": (9, 1)},
    )
    ramped = [
        e.replace(**{k: {"a": v} for k, v in m.items()})
        for e, m in zip(inserts, moves, strict=True)
    ]
    parts = {
        "kick" if each is kit.KICK else f"part {n}": mc.Part(
            each,
            {n % 8 / 4: "C3!-E5?-G4+C7.-."},
            effects=ramped[n % 6 : n % 6 + 1],
            cutoff_hz={"b": (300, 5000)},
            level={"a": (0.02, 0.1)},
            gain_db={"a": (-12, 0)},
            pan={"b": (1, -1)},
            delay={"a": (0, 1)},
            reverb=n % 2,
            duck={"b": (1, 0)},
        )
        for n, each in enumerate(played)
    }
    return mc.Show(print, music=mc.Song(score, parts, gain_db=4))


def freeze_presets():
    sound = np.round(sound_of(every_preset()) * 2**15).astype("<i2")
    np.save(reference_file("presets", ".npy"), sound)


def sums():
    files = API, *sorted(EXAMPLES.rglob("*")), *sorted(REFERENCE.iterdir())
    return [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.relative_to(HERE).as_posix()}"
        for file in files
        if file.is_file() and "__pycache__" not in file.parts
    ]


def freeze(checkout):
    if not Path(mc.__file__).is_relative_to(checkout):
        sys.exit(f"this is {mc.__file__}: put {checkout / 'src'} on PYTHONPATH")
    API.write_text("\n".join([*api(), ""]))
    for example, time in MOMENTS.items():
        original = checkout / "examples" / example
        if original.is_dir():
            no_caches = shutil.ignore_patterns("__pycache__")
            shutil.copytree(original, EXAMPLES / example, ignore=no_caches, dirs_exist_ok=True)
        else:
            shutil.copyfile(original, EXAMPLES / example)
        picture = picture_of(original, time, samples=16, shutter=0)
        picture.save(reference_file(example, ".png"), optimize=True)
        if example in SONGS:
            sound = np.round(sound_of(Source(original).load()) * 2**15).astype("<i2")
            np.save(reference_file(example, ".npy"), sound)
    freeze_presets()
    with mc.HeadlessWindow((1, 1)):
        includes = released_api().includes
        found = (answers(each, includes[each]) for each in PURE_INCLUDES)
        rows = [f"{json.dumps(k)}: {json.dumps(v)}" for each in found for k, v in each.items()]
    ANSWERS.write_text("{\n" + ",\n".join(rows) + "\n}\n")
    SUMS.write_text("\n".join([*sums(), ""]))


if __name__ == "__main__":
    freeze(Path(sys.argv[1]).absolute())
