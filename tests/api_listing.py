"""The public API as lines of text: names with their signatures, flags, GLSL and pragmas.

A line such as `mc.Prop | fields: mesh material ...` says what a signature cannot.
"""

import ast
import ctypes
import inspect
import re
from contextlib import suppress
from types import ModuleType
from typing import get_args, get_type_hints

import click
from glsl_listing import glsl_lines, pragma_lines

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.kernels.kernel import Kernel
from microcosm64.tools.cli.lumen import lumen
from microcosm64.tools.cli.microcosm import microcosm

ARITHMETIC = "add sub mul truediv matmul".split()
OPERATORS = (
    *(side + name for side in ("", "r") for name in ARITHMETIC),
    *"neg getitem setitem contains iter len call enter".split(),
)


def signature(function):
    """Annotations are left out, since Pythons print them differently."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return ""
    text = str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))
    return re.sub(r"<([\w ]+?\.)*(\w+ )?(\w+)[^<>]*>", r"<\3>", text)


def members(cls):
    """With the attributes that its methods set."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.startswith("microcosm64"):
            names |= {*vars(base), *vars(base).get("__annotations__", ())}
            for node in ast.walk(ast.parse(inspect.getsource(base))):
                if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                    names |= {node.attr} if getattr(node.value, "id", "") == "self" else set()
    return sorted(name for name in names if name[0] != "_")


def public(name, value):
    """Each name with its value, through modules."""
    if isinstance(value, ModuleType):
        own = [n for n, v in vars(value).items() if n[0] != "_" and _is_defined_in(v, n, value)]
        for member in sorted(getattr(value, "__all__", own)):
            yield from public(f"{name}.{member}", getattr(value, member))
    else:
        yield name, value


def is_ours(value):
    return isinstance(value, type) and value.__module__.startswith("microcosm64")


def described(name, value):
    if is_ours(value):
        yield name + signature(value)
        for member in members(value):
            found = getattr(value, member, None)
            yield f"{name}.{member}{signature(found) if inspect.isroutine(found) else ''}"
    else:
        is_function = inspect.isfunction(value) or isinstance(value, Kernel)
        yield name + (signature(value) if is_function else "")


def _is_defined_in(value, name, module):
    return name.isupper() or getattr(value, "__module__", "") == module.__name__


def facts(name, **relations):
    for relation, words in relations.items():
        if words := " ".join(words):
            yield f"{name} | {relation}: {words}"


def shape(cls):
    """Of a tuple, which is unpacked, or a record, whose bytes may come from an array."""
    if issubclass(cls, ctypes.Structure):
        names = (name for name, *_ in cls._fields_ if name[0] != "_")
        return {"offsets": [f"{name}@{getattr(cls, name).offset}" for name in names]}
    if issubclass(cls, tuple):
        return {"fields": getattr(cls, "_fields", None) or map(str, range(len(cls())))}
    return {}


def tuples_within(name, annotation, known):
    """The fields of the tuples that a function gives, which have no public name of their own."""
    if is_ours(annotation) and issubclass(annotation, tuple) and annotation not in known:
        yield from facts(name, **shape(annotation))
        for field, inner in get_type_hints(annotation).items():
            yield from tuples_within(f"{name}.{field}", inner, known | {annotation})
    for inner in get_args(annotation):
        yield from tuples_within(name, inner, known)


def details(name, value, classes):
    if is_ours(value):
        bases = (base.__name__ for base in value.__mro__[1:] if base in classes or _is_basic(base))
        own = {member for base in value.__mro__ if is_ours(base) for member in vars(base)}
        yield from facts(
            name,
            bases=bases,
            **shape(value),
            operators=(each for each in OPERATORS if f"__{each}__" in own),
            requires=sorted(n for n in getattr(value, "__abstractmethods__", ()) if n[0] != "_"),
        )
    elif isinstance(value, mc.Instrument | mc.Effect):
        yield from facts(name, knobs=sorted(n for n, *_ in value.settings._fields_ if n[0] != "_"))
    elif value is mc.GL:
        yield from (f"{name}.{each}" for each in dir(type(value)) if each[0].isupper())
    elif inspect.isfunction(value):
        with suppress(NameError):  # a type that is imported only for the type checker
            yield from tuples_within(f"{name}()", get_type_hints(value).get("return"), classes)


def _is_basic(base):
    return base.__module__ == "builtins" and base is not object


def commands(name, command):
    yield name, command
    for word, inner in sorted(command.commands.items()) if isinstance(command, click.Group) else ():
        yield from commands(f"{name} {word}", inner)


def flags(name, command):
    yield from [name] * (" " in name)
    for each in command.params:
        default = each.default if isinstance(each.default, str | int | float) else None
        yield f"{name} {' '.join(each.opts)}" + ("" if default is None else f" = {default}")


def usage(name, command):
    """A switch stands alone and an option takes a value. A flag may be both."""
    options = [each for each in command.params if isinstance(each, click.Option)]
    yield from facts(
        name,
        arguments=(each.name for each in command.params if each not in options),
        requires=(each.opts[-1] for each in command.params if each.required),
        switches=(each.opts[-1] for each in options if each.is_flag or each._flag_needs_value),
        options=(each.opts[-1] + "*" * (each.nargs - 1) for each in options if not each.is_flag),
        repeatable=(each.opts[-1] for each in command.params if each.multiple or each.nargs < 0),
    )
    for each in command.params:
        yield from facts(f"{name} {each.opts[-1]}", choices=getattr(each.type, "choices", ()))


def api():
    names = [*public("mc", mc), *public("tools", tools)]
    classes = {value for _, value in names if is_ours(value)}
    programs = [*commands("microcosm", microcosm), *commands("lumen", lumen)]
    return [
        *(line for each in names for line in described(*each)),
        *(line for each in programs for line in flags(*each)),
        *(line for each in names for line in details(*each, classes)),
        *(line for each in programs for line in usage(*each)),
        *glsl_lines(),
        *pragma_lines(),
    ]
