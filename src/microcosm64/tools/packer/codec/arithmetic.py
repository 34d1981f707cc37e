"""The binary arithmetic coder, which stores a decision of probability p in -log2(p) bits.

The stream is one long number. Both sides keep an interval that holds it, and each decision splits
the interval by its probability: the lower part for a 1. Neither part is ever empty. When the width
runs short of bits, both sides move on by a byte, which makes this a range coder (Martin, 1979).
"""

from math import log2

from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, i32, u8
from microcosm64.tools.packer.codec.alphabet import path_after
from microcosm64.tools.packer.codec.logistic import PROBABILITY_BITS
from microcosm64.tools.packer.codec.model import Model, learn, predict, start

_LEAST_WIDTH = 2**24


@kernel
def encode(
    model: Model,
    payload: Array[u8],
    text: Array[u8],
    stream: Array[u8],
    sizes: Array[i32],
    bits: Array[float],
) -> int:
    """Gives the stream's length, in `sizes` that after each byte, and in `bits` each byte's cost.

    `text` is for the model's own copy of what has been coded, so that it sees what a decoder does.
    """
    start(model)
    width, length = 1, 0
    while model.size < len(payload):
        while width < _LEAST_WIDTH:
            width, length = width << 8, length + 1
        place = model.size + 0
        bit = path_after(model.alphabet, model.root + 0, payload[place] + 0, model.depth + 0) % 2
        split = width * predict(model) >> PROBABILITY_BITS
        rise, narrowed = (0, split) if bit else (split, width - split)
        sizes[place] = length
        bits[place] += log2(width / narrowed)
        width, digit = narrowed, length - 1
        while rise:  # the stream is the interval's lower end, so add to it, with carries
            rise += stream[digit]
            stream[digit], rise, digit = rise & 255, rise >> 8, digit - 1
        learn(model, text, bit)
    return length


@kernel
def decode(model: Model, stream: Array[u8], text: Array[u8]) -> None:
    """Fills `text`. `offset` is how far the stream's number is above the interval's lower end."""
    start(model)
    offset, width, length = 0, 1, 0
    while model.size < len(text):
        while width < _LEAST_WIDTH:
            offset, width, length = offset << 8 | stream[length], width << 8, length + 1
        split = width * predict(model) >> PROBABILITY_BITS
        bit = int(offset < split)
        offset, width = (offset, split) if bit else (offset - split, width - split)
        learn(model, text, bit)
