"""The file itself: a `#!` line, the coded payload, and a zip whose `__main__.py` decodes that.

Python runs a zip, and looks for it from the end of the file, so no shell has a part in this.
"""

import lzma
import struct
import zlib
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import zopfli.zlib

from microcosm64.tools.packer.codec import coder
from microcosm64.tools.packer.codec.arithmetic import decode
from microcosm64.tools.packer.codec.model import CACHE_LINE_BYTES
from microcosm64.tools.packer.codec.settings import Settings
from microcosm64.tools.packer.python import PAYLOAD_NAME

_MOST_FOR_ZOPFLI = 20_000
_FIRST_LINE = b"#!/usr/bin/env python3\n"
_READ = f"open(__loader__.archive,'rb').read()[{len(_FIRST_LINE)}:]"
_RUN = "{0}={1}.split(b'\\0',2);exec({0}[0])".format
_REQUIRE_CPU = "import os;'x86_64'in os.uname()or exit('needs an x86-64 CPU')\n".replace(
    "exit", "os.sys.exit"
)


class Executable(NamedTuple):
    coder: str
    file: bytes
    stream_bytes: int
    """The rest is the launcher."""


def with_library(payload: bytes, has_machine_code: bool) -> Executable:
    """By LZMA or deflate, which need no decoder."""
    before = _REQUIRE_CPU * has_machine_code
    choices = []
    for name, module, stream, more in (
        ("LZMA", "lzma", tuned_lzma(payload, lzma.FORMAT_ALONE), ""),
        ("deflate", "zlib", _deflated(payload), ",-15"),
    ):
        script = f"{before}import {module};" + _RUN(
            PAYLOAD_NAME, f"{module}.decompress({_READ}{more})"
        )
        choices.append(Executable(name, _FIRST_LINE + stream + _zip(script), len(stream)))
    return min(choices, key=lambda each: len(each.file))


def as_main(script: bytes) -> Executable:
    """The payload is the zip's own `__main__.py`, so nothing is needed to unpack it."""
    return Executable("deflate", _FIRST_LINE + _zip(script.decode()), len(_deflated(script)))


def uncompressed(payload: bytes) -> bytes:
    """A file that is only for checking."""
    return _FIRST_LINE + payload + _zip(_RUN(PAYLOAD_NAME, f"{_READ}[:{len(payload)}]"))


def with_model(payload: bytes, settings: Settings) -> Executable:
    """One mapping holds the decoder's code, its model and the payload. Advice 14 is large pages."""
    stream = coder.encoded(payload, settings).stream
    image, entry, _, _ = coder.built(decode)
    image += bytes(-len(image) % CACHE_LINE_BYTES)
    decoder = _deflated(image + coder.header(settings))
    text_at = len(image) + coder.MODEL_BYTES
    # The entry takes words: one for its result, and an address and a length for each argument.
    words = f"0,a+{len(image)},0,cast(d,c_void_p).value+{len(decoder)},0,a+{text_at},{len(payload)}"
    script = (
        f"{_REQUIRE_CPU}import mmap,zlib;from ctypes import*;d={_READ};"
        f"m=mmap.mmap(-1,{text_at + len(payload)},2,7);m.write(zlib.decompress(d,-15));"
        f"a=addressof(c_char.from_buffer(m));CDLL(None).madvise(c_long(a),len(m),14);"
        f"CFUNCTYPE(None)(a+{entry})((c_long*7)({words}));"
        + _RUN(PAYLOAD_NAME, f"m[{text_at}:]").replace(";exec", ";m.close();exec")
    )
    return Executable("context mixing", _FIRST_LINE + decoder + stream + _zip(script), len(stream))


def tuned_lzma(data: bytes, format: int = lzma.FORMAT_RAW) -> bytes:
    base = {"id": lzma.FILTER_LZMA1, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 2**22, "pb": 0}
    tries = (base | {"lc": lc, "nice_len": nice} for lc, nice in product(range(5), (16, 32, 273)))
    return min((lzma.compress(data, format, filters=[each]) for each in tries), key=len)


@lru_cache(8)
def _deflated(data: bytes) -> bytes:
    """Zopfli writes what zlib reads, a few percent smaller. It is too slow for a long text."""
    if len(data) > _MOST_FOR_ZOPFLI:
        return zlib.compress(data, 9, -15)
    return bytes(zopfli.zlib.compress(data, numiterations=60)[2:-4])  # without zlib's wrapping


def _zip(script: str) -> bytes:
    """The least that zipimport reads. The name need stand only in the directory."""
    name, text = b"__main__.py", script.encode()
    data = min(text, _deflated(text), key=len)
    method = 0 if data is text else 8
    local = struct.pack("<4s26x", b"PK\3\4") + data
    entry = struct.pack("<4s6xH8xIIH16x", b"PK\1\2", method, len(data), len(text), len(name)) + name
    return local + entry + struct.pack("<4s4xHHIIH", b"PK\5\6", 1, 1, len(entry), len(local), 0)
