"""Predicts each bit of a payload from all that came before, in the manner of Mahoney's lpaq.

Each *context* is a hash of some *features* of the text so far, and remembers what followed it.
Small neural networks mix the contexts' opinions. It is all integers, so every machine agrees, and
it is written for size too, since the decoder's machine code is part of each packed file.

Probabilities are of a 1, in 16 bits. Their logits have 8 bits after the point.
"""

from typing import Annotated

from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, i16, i32, record, u8, u32

CONTEXTS, MIXERS, RATES = 14, 5, 12
_INPUTS = 2 * CONTEXTS + 4
_SLOTS, _SETS, _HISTORIES, _RECENT, _LOGIT = 2**24, 2048, 8192, 2**20, 3072

# Features 0 to 5 are the last bytes, the latest first.
WORD, WORD_BEFORE, THIRD_WORD, CALLEE, ARGUMENT, OPENER = range(6, 12)
SIGNS, LAST_SIGN, SHAPE, AFTER_BYTE, AFTER_PAIR, AFTER_WORD, EXPECTED, AGREED, DEPTH = range(12, 21)
FEATURES = 21
# The rates, which the search tunes along with the masks.
LEARNING, EARLY_LEARNING, FINAL_LEARNING, FIRST_WEIGHT, COUNTER_LIMIT, MAP_LIMIT = range(6)
MATCH_BYTES, SKIPPED_ERROR, MEMORY, NEAR_MATCH_BYTES, FORGIVEN, BOLDNESS = range(6, 12)


@record
class Model:
    """It starts as zeros, after the masks and the rates."""

    masks: Annotated[Array[u32], CONTEXTS]
    """The features of each context, one to a bit."""
    rates: Annotated[Array[u8], RATES]
    padding: Annotated[Array[u8], 128 - 4 * CONTEXTS - RATES]
    """So that a nibble's slots share one line of the cache."""
    table: Annotated[Array[i32], _SLOTS]
    """A probability less a half in 14 bits, a history in 10, and a check in 8."""
    place: int
    partial: int
    """The bits of this byte so far, after a leading 1."""
    nibble: int
    bits: int
    fetched: int
    features: Annotated[Array[i32], 32]
    hashes: Annotated[Array[u32], CONTEXTS]
    slots: Annotated[Array[u32], CONTEXTS]
    mapped: Annotated[Array[u32], CONTEXTS + 2]
    match_at: Annotated[Array[u32], 2]
    match_length: Annotated[Array[i32], 2]
    inputs: Annotated[Array[i32], 2 * _INPUTS]
    """The first layer's, and then the last mixer's."""
    chosen: Annotated[Array[u32], MIXERS + 1]
    opinions: Annotated[Array[i32], MIXERS + 1]
    squash: Annotated[Array[i32], 2 * _LOGIT]
    stretch: Annotated[Array[i16], 4096]
    steps: Annotated[Array[i32], 2 * _LOGIT]
    """How far an average of n values moves towards the next: 1 / (n + 1.5), in 16 bits."""
    brackets: Annotated[Array[i32], 512]
    followers: Annotated[Array[i32], 3 * 2**16]
    maps: Annotated[Array[i32], (CONTEXTS + 2) * _HISTORIES]
    """What has followed each history: a probability less a half in 22 bits, and a count in 10."""
    uses: Annotated[Array[u32], (MIXERS + 1) * _SETS]
    weights: Annotated[Array[i32], (MIXERS + 1) * _SETS * _INPUTS]
    recent: Annotated[Array[u32], _RECENT]


def _hash(seed: int, value: int) -> int:
    mixed = (seed + value + 1) * 0x2C9277B5 & 0xFFFFFFFF
    return mixed ^ mixed >> 15


def _start(model: Model) -> None:
    """The logistic curve, by Euler's method on p' = p (1 - p), and its inverse."""
    p, filled = 26_700, 0
    for x in range(2 * _LOGIT):
        model.squash[x], model.steps[x] = (p >> 16) | 1, 2**17 // (2 * x + 3)
        while filled < (p + 2**19) >> 20:
            model.stretch[filled + 2048 & 4095] = x - _LOGIT
            filled += 1
        p += p * (2**32 - p) >> 40
    for index in range(len(model.weights)):
        is_last = index >= MIXERS * _SETS * _INPUTS
        model.weights[index] = 65536 // MIXERS if is_last else model.rates[FIRST_WEIGHT] * 32
    model.partial = 1


def _follow_syntax(model: Model, byte: int) -> None:
    """Words, signs and brackets, which mean much the same in Python and in GLSL."""
    f = model.features
    is_letter = 96 < byte | 32 < 123 or byte == 95
    is_digit = 47 < byte < 58
    f[SHAPE] = (
        f[SHAPE] << 4 | (byte >> 5 if is_letter else 1 if is_digit else 4 + byte % 11)
    ) & 65535
    if is_letter or is_digit:
        f[WORD] = _hash(f[WORD], byte) >> 1
        return
    if f[WORD]:
        f[THIRD_WORD], f[WORD_BEFORE] = f[WORD_BEFORE], f[WORD]
        f[OPENER] = f[OPENER] or f[WORD]
    if byte == 40 or byte | 32 == 123:  # ( [ {
        at = 2 * f[DEPTH] & 511
        model.brackets[at], model.brackets[at + 1] = f[CALLEE], f[ARGUMENT]
        f[CALLEE], f[ARGUMENT], f[DEPTH] = f[WORD], byte, f[DEPTH] + 1
    if (byte == 41 or byte | 32 == 125) and f[DEPTH]:  # ) ] }
        f[DEPTH] -= 1
        at = 2 * f[DEPTH] & 511
        f[CALLEE], f[ARGUMENT] = model.brackets[at], model.brackets[at + 1]
    if byte == 44:  # ,
        f[ARGUMENT] = f[ARGUMENT] + 256 & 2047
    if byte == 59 or byte == 10 or byte > 122:
        f[OPENER] = 0
    f[WORD], f[LAST_SIGN], f[SIGNS] = 0, byte, (f[SIGNS] & 65535) << 8 | byte


def _take_byte(model: Model, text: Array[u8], byte: int) -> None:
    f, place = model.features, model.place
    text[place] = byte
    model.place = place + 1
    for index in range(3):  # what followed the same byte, pair and word the last times
        key = (
            index << 16
            | (f[WORD] + f[LAST_SIGN] if index == 2 else f[0] + (f[1] << 8) * index) & 65535
        )
        model.followers[key] = (model.followers[key] & 255) << 8 | byte
    for index in range(5):
        f[5 - index] = f[4 - index]
    f[0] = byte
    _follow_syntax(model, byte)
    for index in range(3):  # the key is spelled twice: a function for it costs 37 bytes
        key = (
            index << 16
            | (f[WORD] + f[LAST_SIGN] if index == 2 else f[0] + (f[1] << 8) * index) & 65535
        )
        f[AFTER_BYTE + index] = model.followers[key]
    for index in range(2):  # the last place that had the same short, and the same long, run
        key, run = 0, model.rates[MATCH_BYTES if index else NEAR_MATCH_BYTES] + 0
        for back in range(min(run, place)):
            key = _hash(key, text[place - back] + 0)
        at, length = model.match_at[index] + 1, model.match_length[index] + 1
        if text[at - 1] != byte:  # it may be only a name that differs, so it is not given up yet
            length = 0
        if (
            length < model.rates[FORGIVEN if index else NEAR_MATCH_BYTES]
            and model.recent[key % _RECENT]
        ):
            at = model.recent[key % _RECENT] + 0
            length = 0
            while length < min(at, 40) and text[at - length - 1] == text[place - length]:
                length += 1
        model.match_at[index], model.match_length[index] = min(at, place), length
        model.recent[key % _RECENT] = place + 1
    f[EXPECTED], f[AGREED] = text[model.match_at[1]], min(model.match_length[1] // 4, 7)


def _hash_contexts(model: Model) -> None:
    for index in range(CONTEXTS):
        key, mask, feature = index, model.masks[index] + 0, 0
        while mask:
            key = (key + (model.features[feature & 31] + 1) * (mask & 1)) * 0x2C9277B5 & 0xFFFFFFFF
            mask, feature = mask >> 1, feature + 1
        model.hashes[index] = key


def _predict(model: Model, text: Array[u8]) -> int:
    partial, bits, seen, agreement = model.partial, model.bits & 7, 0, 0
    if bits % 4 == 0:  # a nibble's slots lie together, which saves three cache misses in four
        model.nibble = 1
        for index in range(CONTEXTS):
            key = model.hashes[index] = _hash(model.hashes[index] + 0, partial)
            model.fetched += model.table[key % _SLOTS]  # so that the misses overlap
    for index in range(CONTEXTS + 2):
        direct = 0
        if index < CONTEXTS:
            key = model.hashes[index] + 0
            slot = model.slots[index] = (key ^ model.nibble) % _SLOTS
            entry = model.table[slot] + 0
            entry = model.table[slot] = key >> 24 if (entry ^ key >> 24) & 255 else entry
            history = entry >> 8 & 1023
            direct = model.stretch[entry >> 20 & 4095] + 0
            seen += history > 0
            history += 1024 * (bits > 0) + 2048 * (seen * model.steps[index + 1] >> 14)
        else:
            expected = (text[model.match_at[index & 1]] + 256) >> 7 - bits
            is_right = expected >> 1 == partial
            agreement = agreement * 3 + is_right * (1 + (expected & 1))
            history = min(model.match_length[index & 1], 40) * is_right * 9 + agreement
        at = model.mapped[index] = index * _HISTORIES + history % _HISTORIES
        model.inputs[2 * index] = model.stretch[model.maps[at] >> 20 & 4095]
        model.inputs[2 * index + 1] = direct * model.rates[BOLDNESS] >> 6
    last_sign = (model.features[LAST_SIGN] & 127) * 2 + (model.features[WORD] == 0)
    model.chosen[0] = partial
    model.chosen[1] = seen * 8 + bits
    model.chosen[2] = agreement * 8 + model.features[AGREED]
    model.chosen[3] = (model.features[SHAPE] & 255) * 8 + bits
    model.chosen[4] = last_sign * 8 + bits
    model.chosen[MIXERS] = bits
    for mixer in range(MIXERS + 1):
        is_last = mixer == MIXERS
        chosen = model.chosen[mixer] = mixer * _SETS + model.chosen[mixer] % _SETS
        total = 0
        for index in range(MIXERS if is_last else _INPUTS):
            total += (
                model.weights[chosen * _INPUTS + index] * model.inputs[is_last * _INPUTS + index]
            )
        logit = min(max(total >> 16, 1 - _LOGIT), _LOGIT - 1)
        model.inputs[_INPUTS + mixer], model.opinions[mixer] = logit, model.squash[logit + _LOGIT]
    return model.opinions[MIXERS] + 0


def _learn(model: Model, text: Array[u8], bit: int) -> None:
    for mixer in range(MIXERS + 1):
        is_last, chosen = mixer == MIXERS, model.chosen[mixer] + 0
        error = (bit << 16) - model.opinions[mixer]
        if abs(error) > model.rates[SKIPPED_ERROR] * 16:
            uses = model.uses[chosen] = model.uses[chosen] + 1
            early = model.rates[EARLY_LEARNING] * model.steps[min(uses + 100, 4095)] >> 7
            error *= model.rates[FINAL_LEARNING] if is_last else model.rates[LEARNING] + early
            for index in range(MIXERS if is_last else _INPUTS):
                change = model.inputs[is_last * _INPUTS + index] * error + 2**21 >> 22
                model.weights[chosen * _INPUTS + index] += change
    target = (bit << 22) - 2**21 - bit
    for index in range(CONTEXTS + 2):
        entry = model.maps[model.mapped[index]] + 0
        count = entry & 1023
        step = ((target - (entry >> 10)) * model.steps[count] >> 16) + 1 - bit
        is_young = count < 4 * model.rates[MAP_LIMIT]
        model.maps[model.mapped[index]] = entry + (step << 10) + is_young
        if index < CONTEXTS:
            entry = model.table[model.slots[index]] + 0
            # The history is how often the last bit has come, how often the other, and the last two.
            same, other, last = entry >> 14 & 15, entry >> 10 & 15, entry >> 8 & 1
            if last != bit:
                same, other = other, min(same, (same + model.rates[MEMORY]) * 11 >> 5)
            p, age = entry >> 18, min(same + other, model.rates[COUNTER_LIMIT])
            p += (((target >> 8) - p) * model.steps[age] >> 16) + 1 - bit
            history = min(same + 1, 15) << 6 | other << 2 | last << 1 | bit
            model.table[model.slots[index]] = p << 18 | history << 8 | entry & 255
    model.partial += model.partial + bit
    model.nibble += model.nibble + bit
    model.bits = (model.bits + 1) % 8
    if not model.bits:
        _take_byte(model, text, model.partial & 255)
        _hash_contexts(model)
        model.partial = 1


@kernel
def encode(
    model: Model, source: Array[u8], text: Array[u8], stream: Array[u8], sizes: Array[i32]
) -> int:
    """A binary range coder. Gives the stream's length, and in `sizes` that after each byte.

    `text` is for the model's own copy of what has been coded, so that it sees what a decoder does.
    """
    _start(model)
    low, width, length = 0, 1, 0
    for place in range(len(source) * 8):
        while width < 2**24:
            length += 1
            width <<= 8
        bit, split = source[place >> 3] >> (7 - place % 8) & 1, width * _predict(model, text) >> 16
        low, width = (0, split) if bit else (split, width - split)
        at = length - 1
        while low:  # add it to the stream's end, with carries
            low += stream[at]
            stream[at], low, at = low & 255, low >> 8, at - 1
        _learn(model, text, bit)
        sizes[place >> 3] = length
    return length


@kernel
def decode(model: Model, stream: Array[u8], text: Array[u8]) -> None:
    _start(model)
    value, width, length = 0, 1, 0
    while model.place < len(text):
        while width < 2**24:
            value, width, length = value << 8 | stream[length], width << 8, length + 1
        split = width * _predict(model, text) >> 16
        bit = int(value < split)
        value, width = (value, split) if bit else (value - split, width - split)
        _learn(model, text, bit)
