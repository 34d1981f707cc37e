"""A line as runs of one direction and one script, from left to right.

It follows the implicit rules of Unicode's bidirectional algorithm (UAX #9). Explicit embeddings and
isolates are left out.
"""

import re
from itertools import groupby
from unicodedata import bidirectional

from fontTools.unicodedata import script

# One letter to a class, so that each rule is a substitution. A is AL, E is EN and D is AN.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "E", "AN": "D", "ES": "+", "ET": "%", "CS": ","}
_CLASSES |= {"NSM": "m", "BN": "m"}
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_SHARED_SCRIPTS = "Zyyy", "Zinh", "Zzzz"


def runs(line: str) -> list[tuple[int, int, bool]]:
    """Each one's start and end, and whether it reads from right to left."""
    levels, found, start = _levels(line), [], 0
    for (level, _), members in groupby(zip(levels, _scripts(line), strict=True)):
        end = start + len(list(members))
        found.append((start, end, level))
        start = end
    for least in 2, 1:  # L2
        groups = groupby(found, lambda run: run[2] >= least)  # noqa: B023 (it is used at once)
        found = [run for flips, group in groups for run in list(group)[:: -1 if flips else 1]]
    return [(start, end, level == 1) for start, end, level in found]


def _levels(line: str) -> list[int]:
    kinds = "".join(_CLASSES.get(bidirectional(each), " ") for each in line)
    base = "R" if re.match("[^LRA]*[RA]", kinds) else "L"  # P2
    kinds = base + kinds + base
    kinds = re.sub("([^m])m+", lambda m: m[1] * len(m[0]), kinds)  # W1
    kinds = re.sub("A[^LRA]*", lambda m: m[0].replace("E", "D"), kinds).replace("A", "R")  # W2, W3
    kinds = re.sub("(?<=D),(?=D)", "D", re.sub("(?<=E)[+,](?=E)", "E", kinds))  # W4
    kinds = re.sub("[%E]+", lambda m: "E" * len(m[0]) if "E" in m[0] else m[0], kinds)  # W5
    kinds = re.sub("[+%,]", " ", kinds)  # W6
    kinds = re.sub("L[^LR]*", lambda m: m[0].replace("E", "L"), kinds)  # W7
    kinds = _with_brackets(kinds, f" {line} ", base)
    for way, sides in ("L", "L"), ("R", "[RED]"):  # N1
        kinds = re.sub(f"(?<={sides}) +(?={sides})", lambda m: way * len(m[0]), kinds)  # noqa: B023
    levels = {"L": 0 if base == "L" else 2, "R": 1, "E": 2, "D": 2}
    return [levels[kind] for kind in kinds[1:-1].replace(" ", base)]  # N2, I1, I2


def _with_brackets(kinds: str, line: str, base: str) -> str:
    """N0: both of a pair take one direction, from what they hold and what comes before."""
    opened, pairs = [], []
    for at, each in enumerate(line):
        if each in _BRACKETS:
            opened.append(at)
        elif opened and each == _BRACKETS[line[opened[-1]]]:
            pairs.append((opened.pop(), at))
    result, strong = list(kinds), list(re.sub("[ED]", "R", kinds))
    for start, end in sorted(pairs):
        if inside := set(strong[start:end]) - {" "}:
            before = next(strong[at] for at in reversed(range(start)) if strong[at] != " ")
            way = base if base in inside else before
            result[start] = result[end] = strong[start] = strong[end] = way
    return "".join(result)


def _scripts(line: str) -> list[str]:
    """Spaces, digits and marks go with the letters before them."""
    own = [script(each) for each in line]
    last, result = next((each for each in own if each not in _SHARED_SCRIPTS), ""), []
    for each in own:
        last = last if each in _SHARED_SCRIPTS else each
        result.append(last)
    return result
