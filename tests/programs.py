"""Makes up programs of several modules, which print what they do.

They use few names, so that those meet in every scope, and they make mistakes on purpose.
In a template, E is an expression, V a variable to set, T a test, and a line `B` a block.
A name in <> is a definition, which is imported in one way or another.
"""

import re
from textwrap import dedent, indent

from hypothesis import strategies as st

VARIABLES = "a", "b", "level", "min", "__deep"

EXPRESSIONS = """0; 1; 2; -3; 70000; 2.5; True; 'ab'.find('b'); (1, 2)[1]; 2 ** 3; len('abc')
E + E; E * E; -E; (E if T else E); (E and E); (E or E); (E < E); max(E, E); abs(E); [E, E][0]
<note>(E); <note>(E); <note>(E); (lambda a=E: a + b)(); sum(a + E for a in (1, 2)); int(T)
[b for b in (E, E) if T or 1][-1]; len(f'{a}{<note>(b):>{level % 3 + 1}}'); (*[E], E)[0]
{'k': E}['k']; 7 // 2"""
RISKY_EXPRESSIONS = """1 // E; [5, 6][int(E)]; {1: 2}[E]; int('x' * (E > 1) + '1')
float('1' * int(E > 0)); (None if T else 1) + 1; <note>(E, E); <note>(wrong=E); nowhere"""
TESTS = "True; False; 0; E; E > 1; not E; E == E; T and T; T or T; E is None; E in (1, 2); DEBUG"
STATEMENTS = [
    *"V = E; V = E; V = 1; V += E; V = V = E; V, V = E, E; V, V = 1, 2; E; E; T; not E".split("; "),
    *"print(E); print(E); print(E, E); typed: int = E; unused = E; assert E or 1; pass".split("; "),
    "if T:\n B",
    "if T:\n B\nelse:\n B",
    "for V in range(2):\n B",
    "for V in ():\n B",
    "for n in (1, 2):\n B\n if T: break\n B\nelse:\n B",
    "while False:\n B",
    "list(map(<note>, [E, E]))",
    "[*(<note>(n) for n in (E, E))]",
    "unused = [<note>(n) for n in (E,)]",
    "match E:\n case 1 | 2:\n  B\n case V if T:\n  B",
    "xs = [E, E]\nprint(f'{xs} {xs.pop()} {xs}')",
    "def local(a=E):\n return a + E\nV = E\nprint(local())",
    "fs = []\nfor n in (1, 2):\n def local(k=n): return k, n\n fs.append(local)\n"
    "print([f() for f in fs])",
    "def never(a=<note>(E)): pass",
    "class Never:\n size = <note>(E)",
    "class Sizes:\n a = E; b = a * 2; level += 1\n if T: min = 4\nprint(Sizes.b, Sizes.level)",
]
RISKY_STATEMENTS = "del a; del level; assert E, 'no'; raise KeyError(E); V, V = E; V = V".split(
    "; "
)
CATCHING = [
    "try:\n B\n print('fine')\nexcept (ValueError, ArithmeticError, LookupError):\n B",
    "try:\n B\nexcept KeyError as error:\n print(error.args)\nelse:\n B\nfinally:\n B",
    "try:\n B\nfinally:\n B",
]
CATCHING_ALL = [
    "try:\n B\n print('fine')\nexcept Exception:\n print('failed')",
    "try:\n E\nexcept NameError:\n print('name')\nexcept AttributeError:\n print('attribute')",
    "try:\n <note>(1, 2)\nexcept TypeError as error:\n print(error)",
    "from contextlib import suppress\nwith suppress(Exception):\n B\n print('fine')",
]
IN_FUNCTIONS = [
    "if T: return E",
    "if False: V = 1",
    "def inner():\n nonlocal kept\n kept = E\nkept: int\ninner()\nprint(kept)",
    "step = 2\ndef inner():\n nonlocal step\n step += E\n return step\nprint(step, inner(), step)",
    "import late\nprint(late.count, late.step())",
    "from late import count\nimport late\nlate.count += 1\nprint(count)",
]

# By name: a definition, the expressions that use it, and the statements that do.
DEFINITIONS = {
    "Box": (
        """class Box:
         size = 3
         def __init__(self, a, b=2):
          self.a, self.__height = a, b
          self.unread = E
         def tall(self): return self.__height + E
         def remember(self):
          self.cached = 7
          return 1
         def never(self): return 0
         @property
         def loud(self): return <note>(self.a)
         @loud.setter
         def loud(self, a): self.a = <note>(a)
         @classmethod
         def of(cls, a): return cls(b=a, a=1)""",
        "<Box>(E).tall(); <Box>(E, b=E).loud; <Box>.of(E).tall(); <Box>.size;"
        "<Box>(1)._Box__height; getattr(<Box>(E), 'a');"
        "hasattr(<Box>(1), 'cached'); isinstance(E, <Box>)",
        [
            "box = <Box>(E)\nif T: box.remember()\nprint(hasattr(box, 'cached'))",
            "box = <Box>(E)\nif T: box.remember()\n"
            "try: box.cached\nexcept AttributeError: print(0)",
            "box = <Box>(E)\nbox.loud = E\nbox.loud\nbox.size = E\nprint(box.size, <Box>.size)",
            "class Tall(<Box>):\n size = 9\n"
            " def tall(self): return super().tall() + self.size\nprint(Tall(E).tall())",
            "class Other:\n a = 5\n loud = <Box>.loud\nprint(Other().loud)",
            "print(<Box>(**{'ab'[0]: E}).a, '{0.a}'.format(<Box>(E)))",
        ],
    ),
    "Loud": (
        """class Loud:
         def __bool__(self): return bool(<note>(E))
         def __add__(self, other): return <note>(other)
         def __getitem__(self, key): return <note>(key)
         def __format__(self, spec): return str(<note>(8))
         def __del__(self): print('gone')""",
        "<Loud>() + E; <Loud>()[E]; (1 if <Loud>() else 2)",
        [
            "loud = <Loud>()\nloud + 1\nloud[2]\nnot loud\nif loud: pass\nf'{loud}'\ndel loud",
            "loud = <Loud>()\nif loud and False: print(1)\nloud = None\nprint('after')",
            "loud = <Loud>()\nkeeper = loud\nloud = None\nprint('kept')\nkeeper = None",
        ],
    ),
    "Colour": (
        "import enum\nclass Colour(enum.Enum):\n RED = 1\n BLUE = E * 0 + 2",
        "<Colour>.BLUE.value",
        [
            "print(f'{<Colour>.RED}', repr(<Colour>(2)), list(<Colour>))",
            "match <Colour>(1):\n case <Colour>.BLUE: print('blue')\n case _: print('other')",
        ],
    ),
    "Point": (
        "from dataclasses import dataclass\n@dataclass\nclass Point:\n a: int\n level: 'Later' = 2",
        "<Point>(E).level; <Point>(level=E, a=1).level; (<Point>(E) == <Point>(1))",
        ["print(<Point>(E))", "match <Point>(E):\n case <Point>(n, level=2): print(n)"],
    ),
    "Pair": (
        "import typing\nclass Pair(typing.NamedTuple):\n left: int\n b: int = 4",
        "<Pair>(E).b; <Pair>(E)._replace(b=E)[1]",
        ["print(<Pair>(E))"],
    ),
    "kind": (
        """from functools import singledispatch
        @singledispatch
        def kind(a): return 0
        @kind.register
        def _(a: int): return 1
        @kind.register
        def _(a: 'float', b=1): return 2""",
        "<kind>(E); <kind>('')",
        [],
    ),
    "IDS": (
        "import collections\nIDS = collections.defaultdict(int)",
        "len(<IDS>)",
        ["<IDS>[E]\nprint(len(<IDS>))", "unused = <IDS>[E]\nprint(len(<IDS>))"],
    ),
    "COUNTER": (
        "COUNTER = iter(range(999))",
        "next(<COUNTER>, 0)",
        ["3 in <COUNTER>", "any(<COUNTER>)", "unused = [n for n, _ in zip(<COUNTER>, 'ab')]"],
    ),
    "SEEN": (
        "SEEN = []\ndef see(a):\n out = []\n out.append(a)\n SEEN.extend(out)\nsee(1)",
        "len(<SEEN>)",
        ["<SEEN>.append(E)", "same = <SEEN>\nsame += [E]", "print(<SEEN>)"],
    ),
    "twice": (
        "def twice(a, /, b=2, *more, level=3, **named):\n"
        " return a * b + level + len(more) + len(named)",
        "<twice>(E); <twice>(E, level=E); <twice>(E, a=E);"
        "<twice>(*(E, E), E); <twice>(1, **{'b': E})",
        ["from functools import partial\nprint(partial(<twice>, level=E)(E))"],
    ),
    "Pen": (
        "class Pen:\n def write(self, text): <note>(len(text))\n def keys(self): return []",
        "len(dict(<Pen>()))",
        ["print(E, file=<Pen>())"],
    ),
    "Shape": (
        """import abc
        class Base(abc.ABC):
         @abc.abstractmethod
         def area(self): ...
         def __init_subclass__(cls): <note>(5)
        class Shape(Base):
         def area(self): return 1
        class Unnamed(Base): pass""",
        "isinstance(<Shape>(), int)",
        [],
    ),
    "mixed": (
        """def mixed(base):
         class Mixed(base):
          def total(self): return self.part() + E
         return Mixed
        class Part:
         def part(self): return 6
        mixed = mixed(Part)""",
        "<mixed>().total()",
        [],
    ),
    "steps": (
        "def steps(a):\n if False: yield\n <note>(a)",
        "len(list(<steps>(E)))",
        ["<steps>(E)", "[*<steps>(E)]"],
    ),
}
LATE = "print('late runs')\ncount = 1\ndef step():\n global count\n count += 1\n return count\n"
ENGINE = """
def blend(first, unread, share=2):
    return first * share

class Lamp:
    def __init__(self, power, unread=None):
        self.power, self.size = power, 4

    def shine(self):
        return self.dimmed() + self.size

    def dimmed(self):
        return self.power
"""
USING_THE_ENGINE = "engine.blend(E, E); engine.blend(unread=E, first=E); engine.Lamp(E, E).shine()"
EXTENDING_THE_ENGINE = [
    "class Dim(engine.Lamp):\n def dimmed(self): return <note>(E)\nprint(Dim(E).shine())",
    "lamp = engine.Lamp(E)\nlamp.size = E\nprint(lamp.shine())",
]


def listed(text):
    return [each.strip() for each in re.split("[;\n]", text) if each.strip()]


class Author:
    def __init__(self, random):
        self.pick = random.choice
        self.homes, self.expressions, self.statements = {}, listed(EXPRESSIONS), [*STATEMENTS]
        self.catching = [*CATCHING * self.pick([0, 1, 1]), *CATCHING_ALL * self.pick([0, 1])]
        self.files, self.uses_engine = {"late": LATE, "engine": ENGINE}, self.pick([0, 0, 1])
        if self.uses_engine:
            self.expressions += listed(USING_THE_ENGINE)
            self.statements += EXTENDING_THE_ENGINE
        for name in self.pick([["state"], ["state", "parts"], ["state", "kit/inner"]]):
            self.write_module(name)
        self.write_module("main")

    def write_module(self, path):
        self.module, self.imports = path.replace("/", "."), {}
        self.others = [each for each in self.files if each not in ("late", "engine")]
        parts = [f"DEBUG = {self.pick([False, False, 1])}"]
        parts += [f"{name} = {self.pick([1, 1, 2, 1000000])}" for name in VARIABLES]
        parts.insert(1, self.pick(["", "", "lowest = min(1, 2)"]))
        parts += ["_Sizes__deep = _Box__deep = 6"]
        if path == "state":
            parts += ["def note(value):\n print('note', value)\n return value"]
            self.homes["note"] = self.module
        for number in range(self.pick([1, 2, 3, 4])):
            kind = self.pick(["definition", "definition", "function", "statement"])
            name = self.pick([e for e in DEFINITIONS if self.homes.get(e) != self.module])
            if kind == "statement":
                parts.append(self.statement(2, is_top=True, is_risky=False))
            elif kind == "function":
                parts.append(self.function(name := f"f{number}", "a, b=2"))
                self.homes[name] = self.module
                self.expressions += [f"<{name}>(E)", f"<{name}>(b=E, a=E)"]
            else:
                text, expressions, statements = DEFINITIONS[name]
                lines = text.split("\n        ")
                parts.append(self.filled(dedent("\n".join(lines)), 1, False, False))
                self.homes[name] = self.module
                self.expressions += listed(expressions) * 2
                self.statements += statements * 3
        if path == "main":
            parts.append(self.function("play", "", self.pick([3, 6, 9])))
        parts += self.pick([[], ["level = 2"], ["later = 3"]])
        head = ["import engine"] * self.uses_engine + [*self.imports]
        self.files[path] = "\n".join([*head, *parts]) + "\n"

    def function(self, name, parameters, length=2):
        shared = self.pick(["level, min, __deep", "level, min, __deep", "level", "min, __deep"])
        steps = [f"global {shared}", *["a, b = 1, 2"] * (not parameters)]
        steps += [self.statement(2, False, False) for _ in range(length - 1)]
        steps.append(self.statement(2, False, self.pick([False, True])))
        steps.append(self.filled("print(a, b)\nreturn E", 1, False, False))
        return f"def {name}({parameters}):\n" + indent("\n".join(steps), " ")

    def statement(self, depth, is_top, is_risky):
        choices = [*self.statements, *self.catching * 3, *RISKY_STATEMENTS * is_risky]
        choices += [] if is_top else IN_FUNCTIONS
        if self.others:
            choices += [
                "M = E",
                "M += 1",
                "M = E\nprint(M)",
                "match E:\n case M: print('same')\n case _: pass",
            ] * 2
            choices += ["del M"] * is_risky
        template = self.pick([e for e in choices if depth or not re.search(r"\bB\b", e)])
        return self.filled(
            template, depth, is_top, is_risky or (template in self.catching and not is_top)
        )

    def filled(self, template, depth, is_top, is_risky):
        def hole(found):
            if found["indent"]:
                steps = (
                    self.statement(depth - 1, is_top, is_risky) for _ in range(self.pick([1, 2]))
                )
                return indent("\n".join(steps), found["indent"])
            if found["name"]:
                return self.reference(found["name"])
            match found[0]:
                case "V":
                    return self.pick(VARIABLES)
                case "M":
                    return self.attribute(is_risky)
                case "T":
                    choice = self.pick(listed(TESTS)) if depth > 0 else self.pick(["0", "1", "a"])
                case _:
                    choice = self.expression(depth, is_risky)
            return f"({self.filled(choice, depth - 1, is_top, is_risky)})"

        return re.sub(r"(?m)^(?P<indent> +)B$|<(?P<name>\w+)>|\b[EVTM]\b", hole, template)

    def expression(self, depth, is_risky):
        leaves = ["1", "2", *VARIABLES[:4], *["M", "imported"] * bool(self.others)]
        choices = [*self.expressions, *leaves * 2] if depth > 0 else leaves
        choices += [*listed(RISKY_EXPRESSIONS), "later", "__deep"] * (is_risky and depth > 0)
        if (choice := self.pick(choices)) == "imported":
            other = self.pick(self.others).replace("/", ".")
            choice = f"{other[-5:]}_level"
            self.imports[f"from {other} import level as {choice}"] = None
        return choice

    def attribute(self, is_risky):
        other = self.pick(self.others).replace("/", ".")
        self.imports[f"import {other}"] = None
        return f"{other}.{self.pick(['level', 'level', 'a', *['later'] * is_risky])}"

    def reference(self, name):
        home = self.homes[name]
        if home == self.module:
            return name
        if self.pick([0, 1]):
            self.imports[f"import {home}"] = None
            return f"{home}.{name}"
        self.imports[f"from {home} import {name} as {name}_of_{home[-5:]}"] = None
        return f"{name}_of_{home[-5:]}"


programs = st.randoms(use_true_random=True).map(lambda random: Author(random).files)
"""Each module's text, by its path. Choices drawn one by one would give many programs alike."""
