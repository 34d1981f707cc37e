"""Each word that a released argument took is still taken. A signature does not show those."""

import microcosm64 as mc
import pytest

COLOR_FORMATS = "r8", "rgba8", "rgba16f", "rgba32f"
FILTERS, WRAPS = ("nearest", "linear", "mipmap"), ("clamp", "repeat", "mirror")
CALLS = {
    "Target format": (lambda word: mc.Target((1, 1), word, depth=True), (*COLOR_FORMATS, None)),
    "Target filter": (lambda word: mc.Target((1, 1), filter=word), FILTERS),
    "Target wrap": (lambda word: mc.Target((1, 1), wrap=word), WRAPS),
    "Texture format": (
        lambda word: mc.Texture((1, 1), word),
        (*COLOR_FORMATS, "srgba8", "depth24"),
    ),
    "Texture filter": (lambda word: mc.Texture((1, 1), filter=word), FILTERS),
    "Texture wrap": (lambda word: mc.Texture((1, 1), wrap=word), WRAPS),
    "Sampler filter": (lambda word: mc.Sampler(filter=word), FILTERS),
    "Sampler wrap": (lambda word: mc.Sampler(wrap=word), WRAPS),
    "DrawState cull": (lambda word: mc.DrawState(cull=word), ("back", "front", None)),
    "DrawState blend": (
        lambda word: mc.DrawState(blend=word),
        ("alpha", "premultiplied", "add", "multiply", None),
    ),
    "Post tone_map": (lambda word: mc.Post(tone_map=word), ("filmic", "agx", "neutral", None)),
    "fin flat": (lambda word: mc.sculpt.fin((0, 0, 0), 1, (1, 1, 1), 1, word), "xyz"),
}


@pytest.mark.parametrize(("call", "words"), CALLS.values(), ids=CALLS)
def test_it_takes_each_released_word_and_no_other(window, call, words):
    for word in words:
        call(word)
    with pytest.raises(mc.ArgumentError, match="nonsense"):
        call("nonsense")
