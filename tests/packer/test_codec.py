import random
import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from microcosm64.kernels.frontend import compile_kernel
from microcosm64.tools.packer import launcher
from microcosm64.tools.packer.codec import coder, model
from microcosm64.tools.packer.codec.search import search, steps
from microcosm64.tools.packer.codec.settings import Settings, built_in, read_settings

from support import ROOT

CODE = (ROOT / "src/microcosm64/demos/shaders/raymarch.frag").read_bytes()
payloads = st.one_of(
    st.binary(max_size=600), st.builds(bytes.__mul__, st.binary(max_size=9), st.integers(0, 400))
)
models = st.builds(
    Settings,
    st.tuples(*[st.integers(0, 2**model.FEATURES - 1)] * model.CONTEXTS),
    st.tuples(*[st.integers(1, 255)] * model.RATES),
)


def round_trip(payload, chosen):
    stream = coder.encoded(payload, chosen).stream
    assert coder.decoded(stream, len(payload), chosen) == payload
    return stream


@settings(max_examples=30)
@given(payloads, st.one_of(st.just(built_in()), models))
def test_any_payload_comes_back_under_any_model(payload, chosen):
    round_trip(payload, chosen)


@pytest.mark.parametrize(
    ("payload", "most"),
    [
        (b"", 0),
        (bytes(50_000), 200),
        (b"\xff" * 50_000, 200),
        (random.Random(1).randbytes(9000), 9200),
    ],
    ids=["empty", "zeros", "ones", "random"],
)
def test_extremes_come_back_at_about_their_entropy(payload, most):
    assert len(round_trip(payload, built_in())) <= most


def test_it_beats_lzma_on_code():
    assert len(round_trip(CODE, built_in())) < 0.88 * len(launcher.tuned_lzma(CODE))


def test_plain_python_and_checked_code_give_the_stream_that_packed_code_does():
    payload = CODE[2000:2150] + bytes(range(200, 256))
    wanted = coder.encoded(payload, built_in())
    for encode in (
        model.encode.python,
        lambda *a: compile_kernel(model.encode.python, "machine")(*a)(),
    ):
        state = model.Model.from_buffer(coder._fresh_model(built_in()))
        stream, sizes = bytearray(4000), wanted.sizes[:]
        length = encode(state, bytearray(payload), bytearray(len(payload) + 1), stream, sizes)
        assert stream[:length] == wanted.stream


def test_the_decoder_needs_no_library():
    image, _, imports, _ = coder.built(model.decode)
    assert (list(imports), len(zlib.compress(image)) < 3000) == ([], True)


def test_a_search_is_seeded_bounded_and_never_loses():
    start, taken = Settings((0,) * model.CONTEXTS, built_in().rates), []
    found = search(CODE[:1500], start, 0.05, lambda: taken.append(1))
    assert len(taken) == steps(0.05)
    assert found == search(CODE[:1500], start, 0.05, int)
    assert len(round_trip(CODE[:1500], found)) < len(round_trip(CODE[:1500], start))


def test_a_model_of_format_1_is_read():
    stored = read_settings(ROOT / "tests/packer/samples/format-1.model.json")
    masks = 1, 3, 64, 22528, 4416, 1048576, 646, 139264, 263680, 6, 9792, 2112, 1073152, 12288
    assert stored == Settings(masks, (23, 94, 21, 107, 20, 69, 2, 70, 5, 4, 1, 90))
    round_trip(CODE[:1500], stored)


def test_a_model_file_reads_back_however_it_is_saved(write):
    text = built_in().as_json()
    for each in text, "\ufeff" + text.replace("\n", "\r\n"):
        assert read_settings(write("a.model.json", each)) == built_in()


@pytest.mark.parametrize("padding", [0, 4096 - 30, 9000])
def test_each_launcher_runs_its_payload(write, padding):
    payload = b"print(len(P[1]),P[2])\0" + CODE[:padding] + b"\0a\0b"
    for launched in launcher.with_library(payload, False), launcher.with_model(payload, built_in()):
        said = subprocess.check_output([sys.executable, "-I", "-S", write("a", launched.file)])
        assert said.decode() == f"{len(CODE[:padding])} b'a\\x00b'\n"
        assert len(launched.file) - launched.stream_bytes <= 3500
