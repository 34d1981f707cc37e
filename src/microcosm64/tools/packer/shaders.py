"""Every program's minified GLSL as one text, in the form that packed/program_source.py reads."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from microcosm64.compilers.glsl.minify import minify_stages
from microcosm64.compilers.glsl.writer import Declaration
from microcosm64.gl.program_source import ProgramSource

_FIRST_CHARACTER = 128
_LEAST_SHARED = 12
"""A shorter piece costs less to repeat than to refer to."""


def pack_shaders(programs: Sequence[ProgramSource]) -> list[Declaration]:
    """The text in pieces. Those that only join the others together have no node."""
    stages = minify_stages([lines for program in programs for lines in program.lines.values()])
    runs = _shared_runs(stages)
    characters = {run[0].text: chr(_FIRST_CHARACTER + n) for n, run in enumerate(runs)}
    hidden = {each.text for run in runs for each in run[1:]}
    pieces: list[Declaration] = []
    for run in runs:
        pieces += [*run, Declaration(None, "`")]
    remaining = iter(stages)
    for program in programs:
        for index in range(len(program.lines)):
            pieces += [Declaration(program.main_file, "@")] * index
            for each in next(remaining):
                if each.text in characters:
                    pieces.append(Declaration(program.main_file, characters[each.text]))
                elif each.text not in hidden:
                    pieces.append(each)
        pragmas = "".join(f"//{word}" for word in sorted(program.pragmas))
        pieces.append(Declaration(program.main_file, pragmas + "$"))
    return pieces


def _shared_runs(stages: list[list[Declaration]]) -> list[list[Declaration]]:
    """Declarations that several stages have, joined where one always follows the other."""
    uses = Counter(each.text for stage in stages for each in stage)
    pairs = Counter((a.text, b.text) for stage in stages for a, b in pairwise(stage))
    runs: dict[str, list[Declaration]] = defaultdict(list)
    placed = set()
    for stage in stages:
        first = before = ""
        for each in stage:
            if not pairs[before, each.text] == uses[before] == uses[each.text]:
                first = each.text
            if uses[each.text] > 1 and each.text not in placed:
                placed.add(each.text)
                runs[first].append(each)
            before = each.text
    return [run for run in runs.values() if sum(len(each.text) for each in run) >= _LEAST_SHARED]
