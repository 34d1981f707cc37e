"""docs/api.md: each public Python name, with its signature and its docstring."""

import ast
import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import griffe
from loading import load_package, resolved
from markup import WIDTH, code_block, heading, on_one_line, page, prose

INTRODUCTION = """# API reference

<!-- `make reference` writes this page. Edit the docstrings, and not this file. -->

Every public Python name, with its signature and its docstring. The names are as they read after
`import microcosm64 as mc` and `from microcosm64 import tools`. Whatever is here keeps working in
every later release. Names that start with `_`, and modules that are not here, are private.
In a signature, `_T` and its like are type variables. Shaders have
[a reference of their own](glsl.md)."""

TOPICS = {
    "Shows and scenes": ("show", "baking", "tweaks"),
    "Shaders": ("show.shader",),
    "Time": ("timing",),
    "Camera, renderer and post effects": ("render",),
    "Light, materials and the kit": ("kit",),
    "Meshes": ("mesh",),
    "Songs and sound": ("audio", "platform.sink"),
    "Maths": ("math",),
    "Kernels": ("kernels",),
    "OpenGL": ("gl",),
    "Windows": ("platform",),
    "The tiny loop": ("tiny",),
    "Commands as functions": ("tools",),
    "Errors": ("errors",),
}
"""The packages whose names go under each heading. The longest match counts."""

OPERATORS = "add sub mul truediv matmul neg abs getitem setitem contains iter len call".split()


def docstring_of(member: Any) -> str:
    return prose(member.docstring.value) if member.docstring else ""


def annotation_text(annotation: Any) -> str:
    """Without the checks that `Annotated` carries, which the docstring puts in words."""
    if isinstance(annotation, griffe.ExprName) and annotation.name[0] == "_":
        alias = getattr(annotation.resolved, "value", None)
        annotation = alias if isinstance(alias, griffe.ExprSubscript) else annotation
    tree = ast.parse(str(annotation), mode="eval").body
    match tree:
        case ast.Subscript(ast.Name("Annotated"), ast.Tuple([inner, detail, *_])):
            if ast.unparse(detail).startswith(("checks.", "_")):
                return ast.unparse(inner)
    return ast.unparse(tree)


def declaration(name: str, annotation: Any, value: Any) -> str:
    text = f"{name}: {annotation_text(annotation)}" if annotation else name
    return text if value is None else f"{text}{' = ' if annotation else '='}{value}"


def parameters_of(function: griffe.Function, is_bound: bool) -> list[str]:
    kinds, words = griffe.ParameterKind, []
    parameters = [each for each in list(function.parameters)[is_bound:] if each.name[0] != "_"]
    for before, each in pairwise([None, *parameters, None]):
        kind_before, kind = before and before.kind, each and each.kind
        if kind_before is kinds.positional_only and kind is not kinds.positional_only:
            words.append("/")
        if kind is kinds.keyword_only and kind_before not in (kind, kinds.var_positional):
            words.append("*")
        if each:
            stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}.get(kind, "")
            default = None if stars else each.default
            words.append(declaration(stars + each.name, each.annotation, default))
    return words


def call(name: str, parameters: list[str], returns: Any = None, width: float = WIDTH) -> str:
    """On one line if that fits, and otherwise with a line for each parameter."""
    end = f" -> {annotation_text(returns)}" if returns else ""
    line = f"{name}({', '.join(parameters)}){end}"
    return (
        line if len(line) <= width else f"{name}(\n    " + ",\n    ".join(parameters) + f",\n){end}"
    )


def constructor_of(cls: griffe.Class) -> list[str] | None:
    for name in "__init__", "__new__":
        if name in cls.all_members:
            return parameters_of(cls.all_members[name], is_bound=True)
    for base in cls, *cls.mro():
        if "NamedTuple" in map(str, base.bases) or "record" in (
            str(d.value) for d in base.decorators
        ):
            fields = (each for each in base.attributes.values() if each.annotation)
            return [declaration(each.name, each.annotation, each.value) for each in fields]
    return None


def member_item(cls: griffe.Class, name: str, member: Any) -> str:
    """One item of a list. A method with no docstring takes that of the one that it overrides."""
    if member.is_function:
        is_static = "staticmethod" in member.labels
        owner = f"{cls.name}." if is_static or "classmethod" in member.labels else ""
        parameters = parameters_of(member, is_bound=not is_static)
        returns = member.returns
        if "contextmanager" in (str(each.value) for each in member.decorators):
            returns = str(returns).replace("Iterator", "ContextManager", 1)
        signature = call(owner + name, parameters, returns, width=math.inf)
    else:
        signature = declaration(name, member.annotation, None)
    versions = (base.members[name] for base in (cls, *cls.mro()) if name in base.members)
    text = next(filter(None, map(docstring_of, versions)), "")
    return f"- `{signature}`" + (f": {on_one_line(text)}" if text else "")


def class_blocks(name: str, cls: griffe.Class, public: dict[str, str]) -> Iterator[str]:
    if (parameters := constructor_of(cls)) is not None:
        yield code_block("python", call(name, parameters))
    yield docstring_of(cls)
    if "__init__" in cls.members:
        yield docstring_of(cls.members["__init__"])
    bases = [
        f"[`mc.{base.name}`](#{public[base.path]})" for base in cls.mro() if base.path in public
    ]
    bases += [
        f"`{base}`"
        for base in map(str, cls.bases)
        if base.endswith(("Error", "Exception")) and base not in cls.parent.members
    ]
    facts = [f"Subclass of {' and '.join(bases)}."] * bool(bases)
    facts += ["It can be used in `with`."] * ("__enter__" in cls.all_members)
    yield " ".join(facts)
    members = cls.all_members
    # Fields come before methods, and a class's own before those that it inherits.
    names = sorted(
        (key for key in members if key[0] != "_"),
        key=lambda key: (members[key].is_function, key not in cls.members),
    )
    names += (key for each in OPERATORS if (key := f"__{each}__") in members)
    yield "\n".join(member_item(cls, key, members[key]) for key in names)


def constant_item(name: str, anchor: str, member: griffe.Attribute) -> str:
    value = "" if str(member.value) in ("...", "None") else f" = {member.value}"
    text = on_one_line(docstring_of(member))
    return f'- <a id="{anchor}"></a>`{name}{value}`' + (f": {text}" if text else "")


class Entry(NamedTuple):
    name: str
    """As a user writes it, such as `mc.mesh.box`."""
    anchor: str
    member: Any


def entries_of(module: griffe.Module, name: str, anchor: str) -> list[Entry]:
    names = sorted(map(str, module.exports), key=lambda each: (each.lower(), each))
    return [Entry(f"{name}.{each}", f"{anchor}.{each}", resolved(module, each)) for each in names]


def entry_blocks(entries: list[Entry], level: int, public: dict[str, str]) -> Iterator[str]:
    """The constants in one list, then the classes and functions, and then the modules."""
    yield "\n".join(constant_item(*each) for each in entries if each.member.is_attribute)
    for name, anchor, member in sorted(entries, key=lambda each: each.member.is_module):
        if member.is_attribute:
            continue
        yield heading(level, anchor, f"`{name}`")
        if member.is_class:
            yield from class_blocks(name, member, public)
        elif member.is_function:
            yield code_block("python", call(name, parameters_of(member, False), member.returns))
            yield docstring_of(member)
        else:
            yield docstring_of(member)
            yield from entry_blocks(entries_of(member, name, anchor), level + 1, public)


def topic_of(entry: Entry) -> str:
    path = entry.member.path.removeprefix("microcosm64.") + "."
    matches = [
        (len(p), topic)
        for topic, packages in TOPICS.items()
        for p in packages
        if path.startswith(p + ".")
    ]
    if not matches:
        raise LookupError(f"{entry.name} is in {entry.member.path}: add its package to TOPICS")
    return max(matches)[1]


def api_page(source: Path) -> str:
    package = load_package(source)
    entries = entries_of(package, "mc", "microcosm64")
    entries.append(Entry("tools", "microcosm64.tools", package["tools"]))
    public = {each.member.path: each.anchor for each in entries}
    rows, blocks = ["| Topic | Names |", "|---|---|"], []
    for topic in TOPICS:
        own = [each for each in entries if topic_of(each) == topic]
        links = (f"[`{each.name.removeprefix('mc.')}`](#{each.anchor})" for each in own)
        rows.append(f"| {topic} | {', '.join(links)} |")
        blocks += f"## {topic}", *entry_blocks(own, 3, public)
    return page(INTRODUCTION, "\n".join(rows), *blocks)
