"""Ordinary Python that is easy to break prints the same once it is packed, or is refused."""

import pytest

import microcosm64 as mc

from optimising import packed_text, packed_trace, saved, source_trace

STATE = "level = 0.0\nIDLE = 'a long name for idle'\ndef read(): return level\n"

# Each has what it prints, and then `main`, with a line of "# name" before any other module.
CASES = {
    "another module's global is set": (
        "1.0 1.0 0.0 3.0",
        """
        import state
        from state import level
        def press(): state.level = 1.0
        def more(): state.level += 2
        def play():
            press()
            first = state.level, state.read(), level
            more()
            print(*first, state.read())
        """,
    ),
    "a module is given a global, and loses it": (
        "none 5 none",
        """
        import state
        def look():
            try: return state.fresh
            except AttributeError: return "none"
        class Giver:
            def give(self): state.fresh = 5
        def play():
            before = look()
            Giver().give()
            during = look()
            del state.fresh
            print(before, during, look())
        """,
    ),
    "a module that is imported late sets another's global": (
        "0.0 4",
        """
        import state
        def play():
            before = state.level
            import late
            print(before, state.read())
        # late
        import state
        state.level = 4
        """,
    ),
    "a library's function is replaced": (
        "7",
        "import math\ndef play():\n math.tau2, math.tan = math.tan, lambda x: 7\n"
        " print(math.tan(0))\n math.tan = math.tau2\n del math.tau2",
    ),
    "a global hides a built-in only later": (
        "> 1",
        "plain = print\ndef print(text): plain('>', text)\ndef play(): print(1)",
    ),
    "a module's constant is a pattern": (
        "other",
        "import state\ndef play():\n match 'busy':\n  case state.IDLE: print('idle')\n"
        "  case _: print('other')",
    ),
    "what is tried only for its error": (
        "True False False False False",
        """
        from contextlib import suppress
        def is_number(text):
            try:
                float(text)
                return True
            except ValueError:
                return False
        def has(table, key):
            with suppress(KeyError):
                table[key]
                return True
            return False
        def divides(x):
            try: unused = 1 / x
            except ZeroDivisionError: return False
            return True
        class Cache:
            def fill(self): self.cached = 1
            def is_full(self):
                try: self.cached
                except AttributeError: return False
                return True
        def play():
            Cache().fill()
            print(is_number("1"), is_number("x"), has({}, 1), divides(0), Cache().is_full())
        """,
    ),
    "an error that a caller catches, or nobody": (
        "caught it ended with KeyError",
        """
        def require(table): table["key"]
        def play():
            try: require({})
            except KeyError: print("caught")
            require({})
        """,
    ),
    "statements that run through something": (
        "[1, 2, 3, 4] ['w'] 2",
        """
        from collections import defaultdict
        seen, ids, numbers = [], defaultdict(int), iter(range(9))
        def add(x): seen.append(x)
        list(map(add, [1, 2]))
        ids["w"]
        1 in numbers
        def play():
            generator = (add(x) for x in (3, 4))
            [*generator]
            print(seen, list(ids), next(numbers))
        """,
    ),
    "private names": (
        "5 5 6",
        """
        class Tower:
            def __init__(self): self.__height = 5
            def height(self): return self.__height
        class Mast(Tower):
            def raise_it(self): self.__height = 6
        def play():
            mast = Mast()
            mast.raise_it()
            print(mast.height(), mast._Tower__height, mast._Mast__height)
        """,
    ),
    "a class's own names": (
        "4 8 11 10 3",
        """
        import sys
        SIZE, DEPTH = 10, 3
        class Grid:
            W = 4; H = W * 2
            SIZE += 1
            if not sys.argv: DEPTH = 0
            LAST = DEPTH
        def play(): print(Grid.W, Grid.H, Grid.SIZE, SIZE, Grid.LAST)
        """,
    ),
    "singledispatch": (
        "int text list other method",
        """
        from __future__ import annotations
        from functools import singledispatch, singledispatchmethod
        @singledispatch
        def kind(x: Unknown): return "other"
        @kind.register
        def _(x: int): return "int"
        @kind.register(str)
        def _(x: Unknown): return "text"
        def of_list(x: list): return "list"
        kind.register(of_list)
        class Reader:
            @singledispatchmethod
            def read(self, x): ...
            @read.register
            def _(self, x: int): return "method"
        def play(): print(kind(1), kind(""), kind([]), kind(1.0), Reader().read(1))
        """,
    ),
    "names in text": (
        "Colour.RED Box(width=1) Box(depth=2) Pair(left=3) play.<locals>.Inner(size=4) Late('x')",
        """
        import enum, typing, other
        from dataclasses import dataclass
        class Colour(enum.Enum): RED = 1
        @dataclass
        class Box: width: int
        class Pair(typing.NamedTuple): left: int
        class Late(Exception): pass
        def play():
            @dataclass
            class Inner: size: int
            print(f"{Colour.RED}", Box(1), other.Box(2), Pair(3), Inner(4), repr(Late("x")))
        # other
        from dataclasses import dataclass
        @dataclass
        class Box: depth: int
        """,
    ),
    "names in Python's own messages": (
        "True True",
        """
        class Lamp:
            def shine(self, power): self.colour = power
        def play():
            try: Lamp().shine()
            except TypeError as error: print("Lamp.shine()" in str(error) and "power" in str(error))
            try: Lamp().colour
            except AttributeError as error: print(error.name == "col" + "our")
        """,
    ),
    "a dataclass's kinds of field": (
        "Wave(length=2) ['int', 'list[Later]'] 3",
        """
        from __future__ import annotations
        from dataclasses import InitVar, dataclass, field, fields
        from typing import ClassVar
        @dataclass
        class Wave:
            count: ClassVar[int] = 3
            length: int
            seed: InitVar[Later] = 0
            parts: list[Later] = field(default_factory=list, repr=False)
        def play(): print(Wave(2, 5), [each.type for each in fields(Wave)], Wave.count)
        """,
    ),
    "a class that is made a dataclass later": (
        "Dot(x=1)",
        "import dataclasses\nclass Dot: x: int\nDot = dataclasses.dataclass(Dot)\n"
        "def play(): print(Dot(1))",
    ),
    "methods that only a library calls": (
        "['hi', '\\n'] {'k': 1}",
        """
        class Pen:
            marks = []
            def write(self, text): self.marks.append(text)
            def keys(self): return ["k"]
            def __getitem__(self, key): return 1
        def play():
            print("hi", file=Pen())
            print(Pen.marks, dict(Pen()))
        """,
    ),
    "a method that is only abstract and overridden": (
        "made",
        """
        from abc import ABC, abstractmethod
        class Shape(ABC):
            @abstractmethod
            def area(self): ...
        class Dot(Shape):
            def area(self): return 0
        def play(): print(Dot() and "made")
        """,
    ),
    "definitions that do something": (
        "default body hook",
        """
        def unused(x=print("default")): pass
        class Unused: size = print("body")
        class Base:
            def __init_subclass__(cls): print("hook")
        class Heir(Base): pass
        def play(): pass
        """,
    ),
    "a decorator that is only spelled like a built-in": (
        "1",
        "kept = []\ndef staticmethod(f): kept.append(f)\n@staticmethod\ndef unused(): pass\n"
        "def play(): print(len(kept))",
    ),
    "a variable that only keeps an object alive": (
        "used freed",
        """
        class Buffer:
            def __del__(self): print("freed")
        class Holder:
            def __init__(self, buffer): self.keeper = buffer
        def play():
            holder = Holder(Buffer())
            print("used")
        """,
    ),
    "keywords that are worked out": (
        "3 {'a': 1} 5",
        """
        def area(side_1, side_2): return side_1 + side_2
        def rest(first, /, **others): return others
        class Dial:
            def turn(self): return 5
        NAME = "tu" + "rn"
        def play():
            print(area(**{f"side_{n}": n for n in (1, 2)}), rest(0, **{chr(97): 1}))
            print(getattr(Dial(), NAME)())
        """,
    ),
    "an f-string's order": (
        "[1, 2] 2 [1]",
        "def play():\n x = [1, 2]\n print(f'{x} {x.pop()} {x}')",
    ),
    "an assert": (
        "no 1",
        "def play():\n items = [0, 0]\n try: assert items.pop(), 'no'\n"
        " except AssertionError as error: print(error, len(items))",
    ),
    "code that never runs, but makes a local": (
        "unbound 2",
        """
        size = 1
        def read():
            if False: size = 2
            return size
        def count():
            total: int
            def add():
                nonlocal total
                total = 2
            add()
            return total
        def play():
            try: read()
            except UnboundLocalError: print("unbound", count())
        """,
    ),
    "a constant that is not always set": (
        "unset",
        "def get(flag):\n if flag: size = 1\n return size\n"
        "def play():\n try: get(0)\n except NameError: print('unset')",
    ),
    "finally after an empty try": (
        "tidied it ended with KeyError",
        "def play():\n try: pass\n except OSError: pass\n else: {}[1]\n finally: print('tidied')",
    ),
    "half of a tuple's assignment": (
        "1",
        "def play():\n a = 1\n try: a, b = 2, {}[0]\n except KeyError: print(a)",
    ),
    "logging that has been set up": (
        "heard",
        """
        import logging, sys
        log = logging.getLogger("made up")
        def play():
            log.handlers = [logging.StreamHandler(sys.stdout)]
            log.setLevel("DEBUG")
            log.debug("heard")
        """,
    ),
    "an argument that the engine never reads": (
        "worked out it ended with ZeroDivisionError",
        """
        import engine
        def play(zero=0): engine.mix(1, print("worked out")) + engine.mix(2, 1 / zero)
        # engine
        def mix(first, unread): return first
        """,
    ),
    "the names of classes and functions": (
        "Lamp(3) ['spin'] KeyError",
        """
        REGISTRY = {}
        def effect(f): REGISTRY[f.__name__] = f
        @effect
        def spin(): pass
        class Lamp:
            def __repr__(self): return f"{type(self).__name__}(3)"
        def play(): print(Lamp(), list(REGISTRY), type(KeyError()).__name__)
        """,
    ),
    "a star's names that are made later": (
        "mine 8 8.0",
        """
        size, whole = "mine", pow(2, 3)
        from math import *
        from late import *
        def play():
            start()
            print(size, whole, pow(2, 3))
        # late
        def start():
            global size
            size = 1
        """,
    ),
    "a structure's fields that are worked out": (
        "b'\\x00\\x02'",
        """
        import ctypes
        class Pair(ctypes.Structure): _fields_ = [(n, ctypes.c_byte) for n in "pq"]
        def play():
            pair = Pair()
            pair.q = 2
            print(bytes(pair))
        """,
    ),
    "what cannot be packed, where it is not needed": (
        "1 1",
        """
        import numpy
        from pathlib import Path
        class Config: DEBUG = False
        class Terrain:
            ROWS = 1
            def write(self): open("never", "w")
        class Unused: GRID = numpy.zeros(3) * 2
        def count(path, dump=False):
            if dump or Config.DEBUG: numpy.save("never", 1)
            assert numpy.isfinite(1)
            return 1
        def play(): print(count(Path(__file__).parent / "a"), Terrain.ROWS)
        """,
    ),
    "a base that is worked out": (
        "4",
        """
        import engine
        def same(cls): return cls
        class Mine(same(engine.Lamp)):
            def power(self): return self.base() * 2
        def play(): print(Mine().shine())
        # engine
        class Lamp:
            def shine(self): return self.power()
            def power(self): return 1
            def base(self): return 2
        """,
    ),
}


def files_of(text):
    first, *others = text.split("\n        # ")
    return {"state": STATE, "main": first} | dict(each.split("\n", 1) for each in others)


@pytest.mark.parametrize("is_plain", [False, True], ids=["optimised", "plain"])
@pytest.mark.parametrize("name", CASES)
def test_it_prints_what_python_does(name, is_plain):
    wanted, text = CASES[name]
    with saved(files_of(text)):
        assert " ".join(source_trace().split()) == wanted
        assert " ".join(packed_trace(packed_text(is_plain)).split()) == wanted


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("print(play.__code__)", "__code__ is too dynamic"),
        ("print(play.__annotations__)", "__annotations__ is too dynamic"),
        ("print(getattr(play, '__doc__'))", "__doc__ is too dynamic"),
        ("import inspect; inspect.signature(play)", "inspect.signature is too dynamic"),
        ("if not sys.argv: open('never')", "no other files"),
        ("print(__doc__)", "__doc__ is too dynamic"),
        ("print(sys.modules)", "sys.modules is too dynamic"),
        ("print(typing.get_type_hints(play))", "get_type_hints is too dynamic"),
        ("print(state.__dict__)", "a module as a value"),
        ("print(operator.attrgetter('real', str(sys.argv)))", "a name that varies"),
        ("[0 for state.level in (1, 2)]", "a comprehension that counts in a module's global"),
        ("global min; min = 1; del min", "hides a built-in"),
        ("global __getattr__; __getattr__ = print", "a module's __getattr__"),
    ],
)
def test_what_cannot_be_kept_is_refused_at_its_line(line, message):
    main = f"import operator, state, sys, typing\ndef play():\n {line}"
    with saved({"state": STATE, "main": main}):
        source_trace()
        with pytest.raises(mc.PackError, match=rf"main\.py:3: .*{message}"):
            packed_text()


def test_what_only_seemed_unneeded_stops_the_program():
    main = """
    import numpy
    class Pen:
        def write(self, text): self.length = f"{numpy.size(text)}"
    def play(): print("", file=Pen())
    """
    with saved({"main": main}), pytest.raises(SystemExit, match="a library that was not packed"):
        packed_trace(packed_text())
