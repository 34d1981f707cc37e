"""A lone file, or all the stages of a production together."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from microcosm64.compilers.glsl import literals
from microcosm64.compilers.glsl.preprocessor import Preprocessor
from microcosm64.compilers.glsl.prune import prune, without_uncalled_functions
from microcosm64.compilers.glsl.rename import rename
from microcosm64.compilers.glsl.stage_text import Line, StageText
from microcosm64.compilers.glsl.symbols import INTERFACE, Symbol, resolve
from microcosm64.compilers.glsl.syntax import MAX_NESTING, Node, parse
from microcosm64.compilers.glsl.tokens import Token, tokens_of
from microcosm64.compilers.glsl.writer import Declaration, declarations

_ENTRIES = {"main", "mainImage", "mainSound", "mainCubemap", "mainVR"}


def minify(stage_text: StageText) -> str:
    """A lone shader or library. What its host knows by name keeps that name."""
    lines = [
        *filter(None, [stage_text.version]),
        *stage_text.extensions,
        *stage_text.pragmas.values(),
    ]
    lines += stage_text.channels
    preprocessor = Preprocessor({"HW_PERFORMANCE": "1"})  # as a ShaderScene has it
    with _room_to_recurse():
        tokens = preprocessor.run(lines + stage_text.lines)
        if "mainImage" in preprocessor.macros and all(t.text != "mainImage" for t in tokens):
            last = stage_text.lines[-1]  # the shortest shaders define it as a macro
            tokens += tokens_of("void mainImage(out vec4 mc_color, vec2 mc_pixel) {", last)
            tokens += preprocessor.expand(tokens_of("mainImage(mc_color, mc_pixel);}", last))
        unit = parse(tokens)
        is_library = not any(part.parts[0].text in _ENTRIES for part in unit.parts if part.parts)

        def is_hosts(symbol: Symbol) -> bool:
            is_named = symbol.name in _ENTRIES or symbol.qualifiers & INTERFACE
            return symbol.is_global and bool(is_library or is_named)

        (text,) = _minified([unit], [tokens], is_hosts, is_hosts)
    head = "".join(f"#{line}\n" for line in preprocessor.directives)
    return head + "".join(each.text for each in text) + "\n"


def minify_stages(stages: Sequence[Sequence[Line]]) -> list[list[Declaration]]:
    """Each stage's declarations. Uniforms, blocks and the output `motion` keep their names."""

    def is_needed(symbol: Symbol) -> bool:
        return symbol.is_global and (symbol.name == "main" or "out" in symbol.qualifiers)

    def keeps_name(symbol: Symbol) -> bool:
        return symbol.name in ("main", "motion") or bool(symbol.qualifiers & {"uniform", "block"})

    preprocessors = [Preprocessor({}) for _ in stages]
    with _room_to_recurse():
        pairs = zip(preprocessors, stages, strict=True)
        tokens = [without_uncalled_functions(each.run(lines)) for each, lines in pairs]
        known: dict[tuple[str, ...], object] = {}
        texts = _minified([parse(each, known) for each in tokens], tokens, is_needed, keeps_name)
    for each, text in zip(preprocessors, texts, strict=True):
        head = "".join(f"#{line.removesuffix(' core')}\n" for line in each.directives)
        text.insert(0, Declaration(None, head))
    return texts


def _minified(
    units: list[Node],
    tokens: list[list[Token]],
    is_needed: Callable[[Symbol], bool],
    keeps_name: Callable[[Symbol], bool],
) -> list[list[Declaration]]:
    for unit in units:
        resolve(unit)
        literals.shorten(unit)
        prune(unit, is_needed)
        literals.loosen_constructors(unit)
    rename(units, keeps_name)
    return [*map(declarations, units, tokens)]


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + 5 * MAX_NESTING)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
