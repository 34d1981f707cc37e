import json
import math
import random
import subprocess
import sys
import zlib
from array import array

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from microcosm64.errors import PackError
from microcosm64.kernels.frontend import compile_kernel
from microcosm64.tools.packer import launcher
from microcosm64.tools.packer.codec import alphabet, arithmetic, coder, logistic, syntax
from microcosm64.tools.packer.codec.contexts import CONTEXTS, FEATURES, FIRST_GUESS, Feature
from microcosm64.tools.packer.codec.model import CACHE_LINE_BYTES, Model
from microcosm64.tools.packer.codec.rates import RATES
from microcosm64.tools.packer.codec.search import search, steps
from microcosm64.tools.packer.codec.settings import Settings, built_in, read_settings

from support import ROOT

CODE = (ROOT / "src/microcosm64/demos/shaders/raymarch.frag").read_bytes()
SAMPLES = ROOT / "tests/packer/samples"
sections = st.one_of(
    st.binary(max_size=300),
    st.text("ab1_(){}[],;\n\t", max_size=100).map(str.encode),
    st.builds(bytes.__mul__, st.binary(max_size=9), st.integers(0, 300)),
)
payloads = st.lists(sections, max_size=3).map(b"\0".join)


def random_model(seed):
    chance = random.Random(seed)
    contexts = (chance.sample([*Feature][1:], chance.randint(0, 4)) for _ in range(2 * CONTEXTS))
    rates = (chance.choice((1, 255, chance.randint(1, 255))) for _ in range(RATES))
    return Settings(tuple(map(tuple, contexts)), tuple(rates))


models = st.integers(0, 2**32).map(random_model)


def round_trip(payload, chosen):
    stream = coder.encoded(payload, chosen).stream
    assert coder.decoded(stream, len(payload), chosen) == payload
    return stream


@settings(max_examples=20)
@given(payloads, st.one_of(st.just(built_in()), models))
def test_any_payload_comes_back_under_any_model(payload, chosen):
    round_trip(payload, chosen)


@pytest.mark.parametrize(
    ("payload", "most"),
    [
        (b"", 0),
        (bytes(20_000), 200),
        (b"\xff" * 20_000, 200),
        (random.Random(1).randbytes(9000), 9200),
    ],
    ids=["empty", "zeros", "ones", "random"],
)
def test_extremes_come_back_at_about_their_entropy(payload, most):
    assert len(round_trip(payload, built_in())) <= most


def test_it_beats_lzma_on_code():
    assert len(round_trip(CODE, built_in())) < 0.8 * len(launcher.tuned_lzma(CODE))


def test_the_costs_of_the_bytes_add_up_to_the_stream():
    noise = random.Random(1).randbytes(200)
    stream, sizes, bits = coder.encoded(b"\0\0" + noise * 2, built_in())
    assert sizes[-1] == len(stream)
    assert 0 <= len(stream) - sum(bits) / 8 <= 4
    assert sum(bits[2:202]) > 8 * 200 > 10 * sum(bits[202:])


def test_plain_python_and_checked_code_give_the_stream_that_packed_code_does():
    python = b")def a(b):\n\treturn b[0]\n"
    payload = b"\0".join((python, CODE[2000:2060] + "{é}".encode(), bytes(range(236, 256)) * 2))
    wanted = coder.encoded(payload, built_in())
    for encode in (
        arithmetic.encode.python,
        lambda *a: compile_kernel(arithmetic.encode.python, "machine")(*a)(),
    ):
        state = Model.from_buffer(coder._fresh_model(built_in()))
        stream, text = bytearray(4000), bytearray(len(payload))
        length = encode(state, bytearray(payload), text, stream, wanted.sizes[:], wanted.bits[:])
        assert stream[:length] == wanted.stream


def test_the_counters_start_on_a_cache_line():
    assert Model.counters.offset % CACHE_LINE_BYTES == 0


def test_the_tables_follow_the_logistic_curve():
    logistic.fill_tables(tables := logistic.Tables())
    for logit in range(-1500, 1500, 50):
        probability = tables.squash[logit + logistic.LOGIT_LIMIT]
        assert probability / 2**16 == pytest.approx(1 / (1 + math.exp(-logit / 256)), abs=0.002)
        assert logistic.stretch(tables, probability - 2**15 << 16) == pytest.approx(logit, abs=25)


@pytest.mark.parametrize("root", [alphabet.TEXT_ROOT, alphabet.BINARY_ROOT])
def test_every_byte_has_a_code_and_every_path_ends(root):
    alphabet.fill_alphabet(codes := alphabet.Alphabet(), alphabet.RANGES)
    for byte in range(256):
        leaves = (codes.leaves[alphabet.path_after(codes, root, byte, n)] for n in range(12))
        assert next(filter(None, leaves)) == 256 + byte
    assert all(any(codes.leaves[(root << 12 | n) >> up] for up in range(12)) for n in range(4096))


def features_after(text):
    state, features = syntax.Syntax(), array("I", [0] * FEATURES)
    for byte in text.encode():
        syntax.read_byte(state, features, byte)
    return features


@pytest.mark.parametrize(
    ("feature", "text", "alike", "unlike"),
    [
        (Feature.TOKENS_6, ";a=mix(b,c,.5)*", ";d=mix(e,f*2.,g)*", ";a=max(b,c,.5)*"),
        (Feature.CALLEE, "mix(a,b[1],sin(c)", "mix(", "mix(a,sin(c"),
        (Feature.ARGUMENT, "f(a,g(b,c),", "g(1,2,", "f(a,"),
        (Feature.WORD_PART, "sun_color", "ClearColor", "suncolor"),
        (Feature.FIRST_WORD, "a;return b+", "return(", "return;b+"),
        (Feature.INDENT, "\tif a:\n", "b\n\telse:\n\t", "\tif a:b\n"),
        (Feature.FUNCTION, "def a():b={}", "\0void a(){if(b){}}", "\0void a(){if(b){}"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_feature_sees_what_it_should_and_no_more(feature, text, alike, unlike):
    assert features_after(text)[feature] == features_after(alike)[feature]
    assert features_after(text)[feature] != features_after(unlike)[feature]


@pytest.mark.parametrize(
    ("text", "letter"),
    [
        ("def F(a,b):c=a.x+b;", "d"),
        ("def F(a,b):c=a\ndef G(", "a"),
        ("def F(a,b,c,d,e,f,g,h):return 0,", "i"),
        ("A.ca=A.cb=A.ca+A.c", "c"),
        ("".join(f"B{letter}," for letter in "abcdefghijklmnopqrtuvwxyz") + "B", "A"),
    ],
)
def test_the_next_new_name_is_guessed(text, letter):
    assert chr(features_after(text)[Feature.NEW_LETTER]) == letter


def test_the_decoder_needs_no_library():
    image, _, imports, _ = coder.built(arithmetic.decode)
    assert (list(imports), len(zlib.compress(image)) < 3000) == ([], True)


def test_a_search_is_seeded_bounded_and_never_loses():
    start, taken = Settings(((),) * 2 * CONTEXTS, built_in().rates), []
    found = search(CODE[:500], start, 0.025, lambda: taken.append(1))
    assert len(taken) == steps(0.025)
    assert found == search(CODE[:500], start, 0.025, int)
    assert len(round_trip(CODE[:500], found)) < len(round_trip(CODE[:500], start))


def test_a_search_fits_the_contexts_of_the_kind_of_data_that_there_is():
    start = Settings(((),) * 2 * CONTEXTS, built_in().rates)
    found = search(b"\0\0" + CODE[:500], start, 0.025, int)
    assert (any(found.contexts[:CONTEXTS]), any(found.contexts[CONTEXTS:])) == (False, True)


def test_the_built_in_model_of_format_1_is_read_as_todays():
    assert read_settings(SAMPLES / "format-1.model.json") == built_in()


def test_a_model_of_format_1_keeps_the_contexts_that_were_found_for_it():
    stored, expected = read_settings(SAMPLES / "format-1-searched.model.json"), built_in()
    found = (Feature.BYTE_1, Feature.BYTE_3), (Feature.WORD, Feature.CALLEE, Feature.DEPTH)
    contexts = (*expected.contexts[: FIRST_GUESS - 2], *found, *expected.contexts[FIRST_GUESS:])
    assert stored == Settings(contexts, expected.rates)
    round_trip(CODE[:500], stored)


def test_a_model_of_format_2_is_read():
    file = SAMPLES / "format-2.model.json"
    assert read_settings(file).contexts[0] == (Feature.TOKENS_1, Feature.WORD)
    assert read_settings(file).as_json() == file.read_text()


@pytest.mark.parametrize("chosen", [built_in(), *map(random_model, range(3))])
def test_a_model_file_reads_back_however_it_is_saved(write, chosen):
    text = chosen.as_json()
    for each in text, "\ufeff" + text.replace("\n", "\r\n"):
        assert read_settings(write("a.model.json", each)) == chosen


@pytest.mark.parametrize(
    ("sample", "keys", "value", "problem"),
    [
        (2, ["format"], 3, "of format 3, and this version reads 1 and 2"),
        (2, ["text"], {}, "it has no 'followers'"),
        (2, ["binary", "mixers"], [[]], "binary.mixers must be a list of 5 contexts"),
        (2, ["text", "counters", 0], "word", "not a list of up to 4 features"),
        (2, ["text", "counters", 0], ["word"] * 5, "not a list of up to 4 features"),
        (2, ["text", "counters", 0], ["wrod"], "there is no feature 'wrod'"),
        (2, ["text", "counters", 0], [[]], "there is no feature"),
        (2, ["rates", "learning"], 256, "from 1 to 255"),
        (2, ["rates", "learning"], 2.0, "from 1 to 255"),
        (1, ["masks", 0], 2**21, "out of range"),
        (1, ["rates", 0], 0, "out of range"),
    ],
)
def test_what_is_wrong_with_a_model_file_is_named(write, sample, keys, value, problem):
    part = stored = json.loads((SAMPLES / f"format-{sample}.model.json").read_text())
    for key in keys[:-1]:
        part = part[key]
    part[keys[-1]] = value
    with pytest.raises(PackError, match=problem):
        read_settings(write("a.model.json", json.dumps(stored)))


@pytest.mark.parametrize("padding", [0, 4096 - 30, 9000])
def test_each_launcher_runs_its_payload(write, padding):
    payload = b"print(len(P[1]),P[2])\0" + CODE[:padding] + b"\0a\0b"
    for launched in launcher.with_library(payload, False), launcher.with_model(payload, built_in()):
        said = subprocess.check_output([sys.executable, "-I", "-S", write("a", launched.file)])
        assert said.decode() == f"{len(CODE[:padding])} b'a\\x00b'\n"
        assert len(launched.file) - launched.stream_bytes <= 3500
