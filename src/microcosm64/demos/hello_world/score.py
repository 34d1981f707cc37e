"""When everything happens. The song and the scenes all take their times from here."""

import microcosm64 as mc

# fmt: off
SCORE = mc.Score(
    bpm=124,
    sections={
        # A big bang of toys
        "intro": 4, "build": 4, "hook_a": 4, "breakdown": 4, "hook_b": 7, "outro": 3,
        # From orbit to the reef
        "space": 5, "dive": 5, "deep": 8,
        "clearing": 7, "peak": 9, "stalk": 4, "chase": 3, "change": 4, "flight": 6, "burn_out": 3,
        # Jungle and beach
        "white": 1, "forest": 8, "canopy": 5, "descent": 3, "ladybug": 8, "take_off": 2, "glide": 4,
        "warning": 1, "rex": 4, "retreat": 4, "relief": 2, "ashore": 7, "swash": 6, "cadence": 4,
        # The end card
        "coda": 5,
    },
    cues={
        "bang": "build", "logo": ("hook_b", 0.9), "wink": ("hook_b", 5),
        "collapse": ("outro", 0.04), "black": ("outro", 2.42), "clouds": ("dive", 2.55),
        "breach": "deep", "whale": ("clearing", 3.5),
        "white_out": ("white", -1.29), "stare": ("rex", 2.17), "surfacing": ("ashore", -0.2),
        "wave": ("ashore", 5), "fade": ("coda", -1.03),
    },
)
# fmt: on

# Rails are keyed in story seconds, which follow the score at any tempo.
TOYS = mc.StoryClock(SCORE, {"intro": 0, "space": 26}, bar_s=2)
SEA = mc.StoryClock(
    SCORE,
    {"breach": 0, "clearing": 7, "peak": 13, "stalk": 21, 66: 27, "flight": 31, "white": 40},
    bar_s=2.6125,
)
JUNGLE = mc.StoryClock(
    SCORE,
    {
        "forest": 0,
        "canopy": 7,
        "descent": 11,
        "ladybug": 14,
        "take_off": 21,
        "glide": 23,
        "warning": 26,
        "coda": 54,
    },
    bar_s=1.9355,
)

for name, story_s in {"predator": 56, "near_miss": 64, "eyes": 72, "lift_off": 84}.items():
    SCORE.add_cue(name, SCORE.bars_at(SEA.show_time(story_s)))
