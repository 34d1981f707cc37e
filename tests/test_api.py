"""The public names, signatures and flags. As a script, this records them in api.txt."""

import ast
import inspect
import re
from pathlib import Path
from types import ModuleType

import click

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.kernels.kernel import Kernel
from microcosm64.tools.cli.lumen import lumen
from microcosm64.tools.cli.microcosm import microcosm

RECORD = Path(__file__).with_name("api.txt")
NAMES = RECORD.parents[1] / "docs" / "names.md"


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


def described(name, value):
    if isinstance(value, ModuleType):
        own = [n for n, v in vars(value).items() if n[0] != "_" and _is_defined_in(v, n, value)]
        for member in sorted(getattr(value, "__all__", own)):
            yield from described(f"{name}.{member}", getattr(value, member))
    elif isinstance(value, type) and value.__module__.startswith("microcosm64"):
        yield name + signature(value)
        for member in members(value):
            found = getattr(value, member, None)
            yield f"{name}.{member}{signature(found) if inspect.isroutine(found) else ''}"
    else:
        is_function = inspect.isfunction(value) or isinstance(value, Kernel)
        yield name + (signature(value) if is_function else "")


def _is_defined_in(value, name, module):
    return name.isupper() or getattr(value, "__module__", "") == module.__name__


def flags(name, command):
    for each in command.params:
        default = each.default if isinstance(each.default, str | int | float) else None
        yield f"{name} {' '.join(each.opts)}" + ("" if default is None else f" = {default}")
    for word, inner in sorted(command.commands.items()) if isinstance(command, click.Group) else ():
        yield f"{name} {word}"
        yield from flags(f"{name} {word}", inner)


def api():
    python = *described("mc", mc), *described("tools", tools)
    return [*python, *flags("microcosm", microcosm), *flags("lumen", lumen)]


def test_the_api_is_as_recorded():
    assert api() == RECORD.read_text().splitlines()


def test_each_of_our_names_in_the_table_of_the_originals_exists():
    known = {word for line in api() for word in re.findall(r"[\w-]+", line)}
    theirs = "logging assert __debug__ python with math abs min max time perf_counter save"
    stand_ins = "window program player target surface scene song frame v a b name path in value O"
    known |= {*theirs.split(), *stand_ins.split(), "space", "location", "empty_vertex_array"}
    rows = re.findall(r"^\|.*?\|(.*)\|$", NAMES.read_text(), re.MULTILINE)
    codes = [code for row in rows for code in re.findall(r"`(.+?)`", row)]
    ours = {word for code in codes for word in re.findall(r"(?:--)?[A-Za-z_][\w-]*", code)}
    assert len(ours) > 150
    assert ours - known == set()


if __name__ == "__main__":
    RECORD.write_text("\n".join([*api(), ""]))
