"""Makes one position-independent image of an x86-64 object file."""

import ctypes
import io
import struct
from typing import Any

from elftools.elf.elffile import ELFFile

from microcosm64.compilers.kernels import windows

ENTRY = "entry"
_PC_RELATIVE, _THROUGH_A_SLOT = {2, 4}, {9, 41, 42}  # PC32 and PLT32; the three GOTPCRELs
_JUMP_THROUGH_SLOT = b"\xff\x25"


class MissingSymbolError(Exception):
    """The code calls something that a bare system does not have."""


def _is_in_the_system(name: str) -> bool:
    if windows.IS_HOST:
        return bool(windows.address_of(name))
    return hasattr(ctypes.CDLL("libm.so.6"), name)


def link(object_file: bytes) -> tuple[bytes, int, tuple[str, ...]]:
    """The image, where in it to start, and the imports whose addresses go in its first slots."""
    elf: Any = ELFFile(io.BytesIO(object_file))
    symbols = list(elf.get_section_by_name(".symtab").iter_symbols())
    imports = tuple(s.name for s in symbols if s.name and s["st_shndx"] == "SHN_UNDEF")
    for name in imports:
        if not _is_in_the_system(name):
            raise MissingSymbolError(name)
    image = bytearray(8 * len(imports))
    stubs = {}
    for slot, name in enumerate(imports):
        stubs[name] = len(image)
        image += _JUMP_THROUGH_SLOT + struct.pack("<i", 8 * slot - len(image) - 6)
    starts = {}
    for number, section in enumerate(elf.iter_sections()):
        if section.name.startswith((".text", ".rodata")):
            image += bytes(-len(image) % max(section["sh_addralign"], 1))
            starts[number] = len(image)
            image += section.data()

    def address(symbol: Any, kind: int) -> int:
        if symbol.name in stubs and kind in _THROUGH_A_SLOT:
            return 8 * imports.index(symbol.name)
        if symbol.name in stubs and kind in _PC_RELATIVE:
            return stubs[symbol.name]
        if kind not in _PC_RELATIVE or symbol["st_shndx"] not in starts:
            raise MissingSymbolError(symbol.name or "data that is not constant")
        return starts[symbol["st_shndx"]] + int(symbol["st_value"])

    # Constants have relocations too: a `match` becomes a table of jumps.
    for section in elf.iter_sections("SHT_RELA"):
        if section["sh_info"] in starts:
            for each in section.iter_relocations():
                place = starts[section["sh_info"]] + each["r_offset"]
                target = address(symbols[each["r_info_sym"]], each["r_info_type"])
                struct.pack_into("<i", image, place, target + each["r_addend"] - place)
    entry = next(symbol for symbol in symbols if symbol.name == ENTRY)
    return bytes(image), address(entry, 2), imports
