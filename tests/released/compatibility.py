"""Says how one listing of the API breaks a program that was written for an earlier one."""

import ast
import re
from typing import NamedTuple

from glsl_listing import name_of

RESERVED = "mc_", "MC_"
"""Users keep off these prefixes, so a released include or function may gain such a name."""


class Api:
    """The lines of an api.txt, sorted by kind."""

    def __init__(self, lines):
        self.signatures, self.flags, self.facts = {}, {}, {}
        self.includes, self.pragmas = {}, set()
        for line in lines:
            if line.startswith("#pragma"):
                self.pragmas.add(line)
            elif line.startswith("<"):
                include, declaration = line.split(" ", 1)
                self.includes.setdefault(include, []).append(declaration)
            elif fact := re.fullmatch(r"(.+?) \| (\w+): (.*)", line):
                self.facts[fact[1], fact[2]] = fact[3].split()
            elif python := re.fullmatch(r"(\w+\.[\w.]+)(\(.*\))?", line):
                self.signatures[python[1]] = python[2]
            else:
                words, _, default = line.partition(" = ")
                command, *spellings = words.split(" -")
                for name in [f"{command} -{each}" for each in spellings] or [command]:
                    self.flags[name] = default


class Signature(NamedTuple):
    positional: list[str]
    keywords: set[str]
    """The names by which arguments may be given."""
    defaults: dict[str, ast.expr | None]
    has_args: bool
    has_kwargs: bool

    @classmethod
    def of(cls, text):
        text = re.sub(r"<(\w+)>", r"\1", text)
        arguments = ast.parse(f"def f{text}: ...").body[0].args
        only, either, named = (
            [each.arg for each in kind]
            for kind in (arguments.posonlyargs, arguments.args, arguments.kwonlyargs)
        )
        required = [None] * (len(only + either) - len(arguments.defaults))
        values = required + arguments.defaults + arguments.kw_defaults
        defaults = dict(zip(only + either + named, values, strict=True))
        starred = bool(arguments.vararg), bool(arguments.kwarg)
        return cls(only + either, {*either, *named}, defaults, *starred)


def is_same_default(old, new):
    """0 and 0.0 are the same, and so is an object that has only gained a field."""
    if isinstance(old, ast.Call) and isinstance(new, ast.Call):
        fields = {each.arg: each.value for each in new.keywords}
        return [*map(ast.dump, (old.func, *old.args))] == [
            *map(ast.dump, (new.func, *new.args))
        ] and all(is_same_default(each.value, fields.get(each.arg)) for each in old.keywords)
    try:
        return ast.literal_eval(old) == ast.literal_eval(new)
    except ValueError:
        return new is not None and ast.dump(old) == ast.dump(new)


def signature_breaks(old, new):
    places = dict(zip(old.positional, new.positional, strict=False))
    kept = set()
    for name, default in old.defaults.items():
        now = name if name in old.keywords else places.get(name)
        kept.add(now)
        if now not in new.defaults:
            yield f"lost the argument {name}"
            continue
        if name in old.positional and places.get(name) != now:
            yield f"no longer takes {name} at position {old.positional.index(name)}"
        if name in old.keywords - new.keywords:
            yield f"no longer takes {name} by keyword"
        if default and not new.defaults[now]:
            yield f"now requires {name}"
        elif default and not is_same_default(default, new.defaults[now]):
            yield f"has another default for {name}"
    for name, default in new.defaults.items():
        if name not in kept and not default:
            yield f"now requires {name}"
    if old.has_args and not (new.has_args and len(new.positional) == len(old.positional)):
        yield "no longer takes the same *arguments"
    if old.has_kwargs and not new.has_kwargs:
        yield "no longer takes any **keyword"
    for name in sorted(new.keywords - old.keywords) if old.has_kwargs else ():
        if not name.startswith(RESERVED):
            yield f"takes the name {name} from its **keywords"


def python_breaks(old, new):
    for name, text in old.signatures.items():
        now = new.signatures.get(name)
        if name not in new.signatures:
            yield f"{name} is gone"
        elif text and now:
            found = signature_breaks(Signature.of(text), Signature.of(now))
            yield from (f"{name} {each}" for each in found)
        elif text:
            yield f"{name} can no longer be called"
        elif now and name.rpartition(".")[2][0].islower():  # a class may gain a constructor
            yield f"{name} must now be called"


def flag_breaks(old, new):
    for name, default in old.flags.items():
        if name not in new.flags:
            yield f"{name} is gone"
        elif new.flags[name].removesuffix(".0") != default.removesuffix(".0"):
            yield f"{name} has another default"


def fact_breaks(old, new):
    for (name, relation), words in old.facts.items():
        now = new.facts.get((name, relation), [])
        if relation == "fields" and now != words:
            yield f"{name} no longer unpacks as {', '.join(words)}"
        elif relation == "arguments" and now[: len(words)] != words:
            yield f"{name} no longer takes {', '.join(words)} first"
        elif relation != "requires":
            yield from (f"{name} lost {w} from its {relation}" for w in words if w not in now)
    released = old.signatures.keys() | old.flags.keys() | {name for name, _ in old.facts}
    for (name, relation), words in new.facts.items():
        if relation == "requires" and name in released:
            before = old.facts.get((name, relation), [])
            yield from (f"{name} now requires {word}" for word in words if word not in before)


def glsl_breaks(old, new):
    for include, declarations in old.includes.items():
        now = new.includes.get(include, [])
        yield from (f"{include} lost {each}" for each in declarations if each not in now)
        for each in now:
            if each in declarations:
                continue
            if each.startswith("expects"):
                yield f"{include} now {each}"
            elif not name_of(each).startswith(RESERVED):
                yield f"{include} gained {each}, which may clash with a user's: start it with mc_"
    yield from (f"{each} is gone" for each in sorted(old.pragmas - new.pragmas))


def breaks(released_lines, lines):
    old, new = Api(released_lines), Api(lines)
    checks = python_breaks, flag_breaks, fact_breaks, glsl_breaks
    return [problem for check in checks for problem in check(old, new)]
