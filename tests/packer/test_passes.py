"""Each pass of the optimiser by itself: the code before it, and after."""

import ast
from textwrap import dedent

import pytest

from microcosm64.compilers.python import emit
from microcosm64.compilers.python.fold import Folder
from microcosm64.compilers.python.inline import inline_functions, inline_variables
from microcosm64.compilers.python.shake import Shaker
from microcosm64.compilers.python.specialise import specialise
from microcosm64.compilers.python.strip import strip, strip_unheard_logging

from optimising import bundled, packed_text, readable, saved

SAME = None


def shake(usage):
    Shaker(usage).shake()


def fold(usage):
    Folder(usage).fold()


def tidy(text):
    return ast.unparse(ast.parse(dedent(text)))


def check(step, before, after, whose="main", **others):
    """`before` defines `play`, in the production's code or in the engine's."""
    with saved({"main": "from engine import play", whose: before, **others}):
        passes, _ = bundled()
        if step:
            step(passes.usage())
        assert tidy(readable(passes)) == tidy(after or before)


def cases(*pairs):
    return pytest.mark.parametrize(("before", "after"), pairs)


def in_play(*pairs):
    """Pairs of lines in a function, of which nothing is known about x and y."""
    whole = ([text and f"def play(x, y):\n {text}" for text in pair] for pair in pairs)
    return cases(*whole)


@cases(
    ('"""Words."""\ndef play(x: int) -> int:\n "More."\n y: int = x', "def play(x):\n y = x"),
    ("def play():\n if __debug__: f()", "def play():\n if False: f()"),
    ("from typing import TYPE_CHECKING\nif TYPE_CHECKING: import a\nplay = 1", "play = 1"),
    ("def play(x):\n assert x, 'why'\n y: int", "def play(x):\n assert x, 'why'\n y: 0"),
    ("class play:\n __x = y.__x", "class play:\n _play__x = y._play__x"),
    ("class play:\n x: list[str] = 1", "class play:\n x: int = 1"),
    ("play = f'{x!r:>4}{y}'", "play = '{!r:>4}{}'.format(x, y)"),
    ("play = f'{x}-{f()}'", "play = '{}-'.format(x) + '{}'.format(f())"),
)
def test_reading_leaves_out_what_is_for_people(before, after):
    check(None, before, after)


def test_the_engines_asserts_go():
    check(None, "def play(x):\n assert x\n return x", "def play(x):\n return x", "engine")


@cases(
    ("import a\nplay = a.f(a.SIZE)", "SIZE = 1\nf = int\nplay = f(SIZE)"),
    ("from a import SIZE as play", "SIZE = 1\nf = int"),
    ("import a\ndef play(): a.SIZE = 2", "SIZE = 1\nf = int\ndef play():\n global SIZE\n SIZE = 2"),
    (
        "import a\nfrom a import SIZE as play\na.SIZE = 2",
        "SIZE = 1\nf = int\nplay = SIZE\nSIZE = 2",
    ),
    (
        "def play():\n import a",
        "def load():\n global load, SIZE, f\n load = int\n SIZE = 1\n f = int\ndef play(): load()",
    ),
    ("import math, sys\nplay = math.pi, sys.stdout, __name__[-4:]", None),
)
def test_bundling(before, after):
    after = after or "play = pi, sys.stdout, '_microcosm_production.main'[-4:]"
    check(None, before, after, a="SIZE = 1\nf = int")


@cases(
    ("def unused(): f()\nclass Unused: x = 1\nplay = 1", "play = 1"),
    ("import math\nA = 2\nB = [math.sin(A * n) for n in range(9)]\nplay = 1", "play = 1"),
    (
        "def f(n):\n s = ''\n for i in range(n): s += str(i)\n return s\nA = f(3)\nplay = 1",
        "play = 1",
    ),
    (
        "from pathlib import Path\ndef play():\n text = Path(__file__).read_text()",
        "def play(): pass",
    ),
    (
        "class A:\n def used(self): pass\n def other(self): pass\nplay = A().used",
        "class A:\n def used(self): pass\nplay = A().used",
    ),
    ("class A: pass\nplay = isinstance(1, A)", "play = isinstance(1, ())"),
    ("def play(x):\n y = 1\n x\n (x, [2])", "def play(x): pass"),
    ("def play(x):\n y = x + 1\n x.size\n x[0]\n z = x", SAME),
    ("def play():\n unknown", SAME),
    ("try: A = int('x')\nexcept ValueError: pass\nplay = 1", SAME),
    ("class A:\n def __neg__(self): f()\nB = A()\nC = -B\nplay = 1", SAME),
    ("A = iter([1])\nB = list(A)\nplay = A", SAME),
    ("A = []\ndef f(): A.append(1)\nB = f()\nplay = A", SAME),
    ("def unused(x=f()): pass\n@f\ndef kept(): pass\nplay = 1", SAME),
    ("class A:\n def write(self): pass\n def __init__(self): self.x = 1\nplay = A", SAME),
)
def test_shaking_a_production(before, after):
    check(shake, before, after)


@cases(
    ("A = f()\ndef play(x):\n y = x + 1\n x.size\n z = f()", "def play(x): f()"),
    (
        "class A:\n def __init__(self): self.unread = 1\n def __repr__(self): pass\nplay = A",
        "class A:\n def __init__(self): pass\nplay = A",
    ),
)
def test_shaking_the_engine(before, after):
    check(shake, before, after, "engine")


@in_play(
    ("a = 2\n return a * 3, -a, len('ab'), a is None", "a = 2\n return 6, -2, 2, a is None"),
    ("return 1 / 3, 1 / 0, 'a' * 99, 1j * -1", SAME),
    ("if 0: f()\n else: g()", "g()"),
    ("if 0: y = z = 1\n return z", "y: 0\n z: 0\n return z"),
    ("return x\n f()", "return x"),
    ("while False: f()\n for _ in (): g()", "_: 0"),
    ("return True and x, False and f(), f(*(x, y))", "return x, False, f(x, y)"),
    ("a, b = 1, 2", "a = 1\n b = 2"),
    ("a, b = x, f()", "a = x\n b = f()"),
    ("x, b = 1, f()", SAME),
    ("if x: a = 1\n return a", SAME),
    ("if x and False: f()\n if y: pass\n not x\n x = x", SAME),
    ("if False: yield", SAME),
)
def test_folding_a_production(before, after):
    check(fold, before, after)


@in_play(
    ("if x: a = 1\n return a", "if x: a = 1\n return 1"),
    ("if x and False: f()\n if y: pass\n x = x", "y"),
    ("a, b = x, f()", "a = x\n b = f()"),
    ("x, y = y, x", SAME),
    ("match x:\n  case 1 if False: f()\n  case 2: g()", "match x:\n  case 2: g()"),
)
def test_folding_the_engine(before, after):
    check(fold, before, after, "engine")


def test_a_constant_attribute_is_folded_only_in_the_engine():
    code = "class A:\n def __init__(self): self.width = 4\n def f(self): return {}\nplay = A"
    check(fold, code.format("self.width"), code.format(4), "engine")
    check(fold, code.format("self.width"), SAME)


FITTED = [
    ("def f(a, b): return a\nplay = f(g(), 2)", "def f(a): return a\nplay = f(g())"),
    ("def f(a=3): return a\nplay = f(), f(3)", "def f():\n a = 3\n return a\nplay = f(), f()"),
    ("def f(a, *, b=1): return a, b\nplay = f(g, b=h)", "def f(a, b): return a, b\nplay = f(g, h)"),
    ("def f(a): pass\nplay = f(g())", SAME),
    ("def f(a): pass\nplay = f(1), f", SAME),
    ("def f(a): pass\nplay = f(1, a=2)", SAME),
]
INLINED = [
    (
        "def f(a):\n g(a)\n return a + 1\ndef play(x): return f(x)",
        "def f(a): pass\ndef play(x):\n a = x\n g(a)\n return a + 1",
    ),
    ("def f(): return g()\ndef play(): return f(), f()", SAME),
    ("def f(): return g()\ndef play(): return h() + f()", SAME),
    ("def f(): yield\ndef play(): return f()", SAME),
]
PASSED_ON = [
    ("def play():\n a = f()\n return g(a)", "def play(): return g(f())"),
    ("def play(x):\n a = x\n return a, a", "def play(x): return x, x"),
    ("def play():\n a = 1\n f(a)\n a = g()\n h(a, a)", "def play():\n f(1)\n a = g()\n h(a, a)"),
    ("def play():\n a = f()\n return g() + a", SAME),
]


@pytest.mark.parametrize(
    ("step", "before", "after"),
    [
        *((specialise, *pair) for pair in FITTED),
        *((inline_functions, *pair) for pair in INLINED),
        *((inline_variables, *pair) for pair in PASSED_ON),
    ],
)
def test_only_the_engine_is_fitted_and_inlined(step, before, after):
    check(step, before, after, "engine")
    check(step, before, SAME)


@cases(
    ("def play(x):\n x.require(1)\n with x.collecting(): x.close()", SAME),
    (
        "def play():\n try: f()\n except OSError:\n  g()\n  raise",
        "def play():\n try: f()\n finally: pass",
    ),
    ("def play(x): return zip(x, x, strict=True)", "def play(x): return zip(x, x)"),
    ("def play(x, /, **uniforms): pass", SAME),
)
def test_only_the_engine_is_stripped(before, after):
    check(strip, before, after, "engine")
    check(strip, before, SAME)


def test_only_calls_that_must_reach_what_is_marked_are_stripped():
    marked = "from microcosm64.packing import authoring_only\n@authoring_only\nclass A:\n"
    marked += " def note(self): f()\n def shared(self): f()\nclass B:\n def shared(self): g()\n"
    play = "def play(x):\n x.note()\n with x.note(): x.shared()"
    with saved({"main": "from engine import play", "engine": marked + play}):
        passes, _ = bundled()
        strip(passes.usage())
        assert readable(passes).endswith("def play(x):\n    None\n    x.shared()\n")


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("log.debug('%s', f())", "log\n '%s'\n f()"),
        ("log.warning('heard')", SAME),
        ("log.setLevel(0)\n log.debug('heard')", SAME),
        ("g(log)\n log.debug('heard')", SAME),
    ],
)
def test_logging_goes_if_nobody_can_hear_it(line, after):
    code = "log = getLogger('a')\ndef play():\n {}"
    imported = "from logging import getLogger\n"
    check(strip_unheard_logging, imported + code.format(line), code.format(after or line))


@cases(
    (
        "SIZE = [1]\ndef play(first, second): return first(SIZE) + second",
        "A=[1]\ndef play(a,b):return a(A)+b",
    ),
    (
        "class Lamp:\n def shine(self): self.power = 1\nplay = Lamp().shine",
        "class Lamp:\n\tdef aa(a):a.ab=1\nplay=Lamp().aa",
    ),
    (
        "class range: pass\nplay = range",
        "class range:0\nA=range\ndel range\nplay=A",
    ),
    (
        "def f(width, depth): return width + depth\nplay = f(1, depth=2)",
        "def A(a,aa):return a+aa\nplay=A(1,aa=2)",
    ),
    (
        "class A:\n def shine(self): pass\nplay = getattr(A(), 'shine')",
        "class A:\n\tdef shine(a):0\nplay=getattr(A(),'shine')",
    ),
    (
        "class A:\n def text(self): pass\nplay = A().text",
        "class A:\n\tdef aa(a):0\nplay=A().aa",
    ),
    (
        "class A:\n def text(self): pass\nplay = A().text, SyntaxError().text",
        "class A:\n\tdef text(a):0\nplay=A().text,SyntaxError().text",
    ),
    ("from math import sin as wave\nplay = wave", "from math import sin\nplay=sin"),
)
def test_renaming_and_writing(before, after):
    with saved({"main": before}):
        assert packed_text() == after + "\n"


def test_plain_text_knows_where_each_line_came_from():
    with saved({"main": "import a\n\n\ndef play():\n\n a.f()", "a": "\ndef f(): pass"}):
        passes, play = bundled()
        passes.tree.body.pop()
        passes.finish({play: "play"}, is_plain=True)
        text = "".join(emit.plain(passes.tree.body))
        places = emit.places(passes.tree.body, text, passes.usage().externals.bundle)
    line = text.splitlines().index("def play():") + 1
    assert [places[line][-9:], places[line + 1][-9:]] == ["main.py:4", "main.py:6"]
