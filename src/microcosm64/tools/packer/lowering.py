"""Replaces what is marked: a kernel by its machine code, a baked function by its result."""

import ast
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.compilers.kernels.cache import machine_code
from microcosm64.compilers.python import plain_classes
from microcosm64.compilers.python.bundle import Bundle
from microcosm64.compilers.python.fold import UNKNOWN, constant
from microcosm64.compilers.python.nodes import (
    LINES_IN_A_MODULE,
    Place,
    at,
    last_word,
    literal,
    names_in,
    parsed,
    rewritten,
    written,
)
from microcosm64.compilers.python.usage import Usage
from microcosm64.formats.tweaks import Tweak, chosen_in
from microcosm64.gl.constants import Constants
from microcosm64.gl.table import Table, real, text
from microcosm64.kernels.frontend.planner import plan_of
from microcosm64.kernels.kernel import Kernel
from microcosm64.tools.packer.features import attributes_read, features_of
from microcosm64.tools.packer.program_keys import (
    after_effects,
    lower_programs,
    warn_of_unrehearsed,
)
from microcosm64.tools.packer.rehearsal_facts import Rehearsed

STAND_INS = {
    "errors.WindowError": "packed.lookup.WindowError",
    "gl.program_source.ProgramSource": "packed.program_source.ProgramSource",
    "gl.table.GL": "packed.table.GL",
    "paths.beside": "packed.lookup.beside",
}
"""What a packed file has in place of each of these."""
_ONLY_FINDING_GLSL = (
    "paths.caller_file gl.shader_code.Glsl gl.shader_code.parts_of show.shader.main_image.MainImage"
)
_LEAST_BINARY_BYTES = 32
_MANY_PROGRAMS = 30


class Binary(NamedTuple):
    """A stretch of the payload's binary section."""

    name: str
    data: bytes
    is_code: bool


class _Late(NamedTuple):
    """Data that is spelled as a function, since it holds what is defined further down the file."""

    value: Any


class Lowering:
    """Kernels and baked data stand as blanks until it is known which of them are used."""

    def __init__(self, bundle: Bundle, rehearsed: Rehearsed, is_plain: bool = False) -> None:
        """In plain Python nothing has been shaken out, so a blank that cannot be filled stays."""
        self._bundle, self._rehearsed, self._is_plain = bundle, rehearsed, is_plain
        self._varying: dict[object, list[Any]] = defaultdict(list)
        self._blanks: dict[ast.AST, Callable[[Usage], ast.expr]] = {}
        self._records: dict[ast.ClassDef, Any] = {}
        self.binary: list[Binary] = []

    def _named(self, path: str) -> str:
        return self._bundle.variable(f"microcosm64.{path}")

    def lower(self, analysed: Callable[[], Usage]) -> None:
        self._swap(analysed())
        usage = analysed()
        programs = lower_programs(usage, self._rehearsed.builds)

        def filled(node: Any) -> Any:
            match node:
                case ast.Assign([ast.Name(name)]) if name == self._generated("PAYLOAD"):
                    return []
                case ast.Assign([ast.Name(name)]) if name == self._generated("PROGRAMS"):
                    node.value = parsed(repr(programs or None), node)
                case ast.Assign([ast.Name(name)]) if name == self._generated("HAS_MANY_PROGRAMS"):
                    node.value = parsed(repr(len(self._rehearsed.builds) >= _MANY_PROGRAMS), node)
                case ast.Assign([ast.Name(name)], value) if name == self._generated("TYPES"):
                    self._blanks[value] = self._entry_point_types
                case ast.Assign([ast.Name(name)]) if name == self._generated("RECORDED"):
                    node.value = self._media(node, self._varying)
            return node

        usage.tree.body = [e for step in usage.tree.body if (e := filled(step))]

    def _generated(self, name: str) -> str:
        return self._named(f"packed.generated.{name}")

    def _place(self, node: Any) -> Place:
        return str(self._bundle.module_of(node).file), node.lineno % LINES_IN_A_MODULE

    def _swap(self, usage: Usage) -> None:
        named, constants = cache(self._named), self._rehearsed.constants
        own, own_words = usage.externals.own, usage.externals.own_words
        features = features_of(attributes_read(own), self._rehearsed)
        compares = any(map(_goes_by_fields, ast.walk(own)))
        compares |= "dataclasses" in usage.externals.libraries
        unpacked = {named(path) for path in _ONLY_FINDING_GLSL.split()}
        record = named("kernels.types.record")
        copies = "replace" in map(written, _outside(own, self._bundle))
        needs_dataclasses = self._is_plain or copies or usage.externals.may_inspect
        marks = {named("kernels.kernel.kernel"): self._kernel, named("baking.baked"): self._baked}
        fields: dict[str, list[ast.AnnAssign]] = {}

        def rewrite(node: Any) -> Any:
            match node:
                case ast.Attribute(ast.Name(name), member) if name == named("packing.FEATURES"):
                    return literal(getattr(features, member), node)
                case ast.Attribute(attr="platform") if usage.externals.is_engines(node):
                    if usage.externals.outside_name(node) == "sys.platform":
                        return literal("linux", node)
                case ast.Name("__file__") if self._is_plain:  # for what would have been left out
                    return literal(str(self._bundle.module_of(node).file), node)
                case ast.Attribute(ast.Name(name), member) if name == named("gl.table.GL"):
                    if member.isupper() and hasattr(Constants, member):
                        return literal(getattr(Constants, member), node)
                case ast.Call(ast.Name(name), [value]) if name == named("packing.baked_constant"):
                    place = self._place(node)
                    return literal(constants[place], node) if place in constants else value
                case ast.Call(ast.Name(name), [key, _]) if name == named("packing.baked_data"):
                    return self._baked_data(node, key)
                case ast.Call(ast.Name(name), [_, _, *_]) if name == named("tweaks.tweak"):
                    return self._tweak(usage, node)
                case ast.Call(ast.Name(name), arguments, keywords) if name in unpacked:
                    unused = [*arguments, *(each.value for each in keywords)]
                    return after_effects(usage, unused, literal(None, node))
                case ast.Call(ast.Name(name), [_]) if name in marks:
                    return marks[name](node)
                case ast.FunctionDef(_, _, _, [*outer, ast.Name(name)]) if name in marks:
                    value = marks[name](node)
                    for decorator in reversed(outer):
                        value = ast.Call(decorator, [value], [])
                    return at(node, ast.Assign([ast.Name(node.name, ast.Store())], value))
                case ast.ClassDef(decorator_list=[ast.Name(name)]) if name == record:
                    self._records[node] = self._evaluated(node)
                    plain_classes.lower_record(node, self._records[node], self._bundle)
                case ast.ClassDef(decorator_list=[made]) if last_word(made) == "dataclass":
                    is_watched = needs_dataclasses or (compares and written(node.name) in own_words)
                    if usage.externals.is_engines(node):
                        plain_classes.merge_bases(node, fields)
                        if not is_watched:
                            plain_classes.lower_dataclass(node, self._bundle)
            return node

        rewritten(usage.tree, rewrite)

    def fill_in(self, usage: Usage) -> None:
        if not self._is_plain:
            plain_classes.trim_records(usage, self._records)
            warn_of_unrehearsed(usage)
        blanks = self._blanks
        rewritten(usage.tree, lambda node: blanks[node](usage) if node in blanks else node)

    def _evaluated(self, node: Any) -> Any:
        """What a definition or a call made in the rehearsal, or else makes among its globals."""
        module = self._bundle.module_of(node)
        name, line = written(getattr(node, "name", "")), node.lineno % LINES_IN_A_MODULE
        is_wrapped = len(getattr(node, "decorator_list", [])) > 1
        if name in module.namespace and not node.col_offset and not is_wrapped:
            return module.namespace[name]
        original: Any = next(
            each
            for each in ast.walk(ast.parse(module.text))
            if type(each) is type(node)
            and (each.lineno, each.col_offset) == (line, node.col_offset)  # type: ignore[attr-defined]
        )
        scope = dict(module.namespace)
        if name:
            del original.decorator_list[:-1]
        statement = (
            original if name else at(original, ast.Assign([ast.Name("", ast.Store())], original))
        )
        exec(compile(ast.Module([statement], []), str(module.file), "exec"), scope)
        return scope[name]

    def _blank(self, node: ast.AST, text: str, fill: Callable[[Usage], ast.expr]) -> ast.expr:
        """`text` names what the filling will need, so that it is not shaken out."""

        def checked_fill(usage: Usage) -> ast.expr:
            if _is_local(usage, blank):
                stores = {each for name in names_in(node) for each in usage.stores.get(name, ())}
                if any(_is_local(usage, each) for each in stores - set(ast.walk(node))):
                    raise self._bundle.fault(node, _NOT_AT_THE_TOP)
            try:
                return fill(usage)
            except NameError:
                raise self._bundle.fault(node, _NOT_AT_THE_TOP) from None

        def lenient_fill(usage: Usage) -> ast.expr:
            with suppress(Exception):  # of a baked function that is never called, say
                return checked_fill(usage)
            return blank

        blank = parsed(f"[{text}]", node)
        self._blanks[blank] = lenient_fill if self._is_plain else checked_fill
        return blank

    def _stored(self, name: str, data: bytes, is_code: bool = False) -> str:
        if (stretch := Binary(name, data, is_code)) not in self.binary:
            self.binary.append(stretch)
        start = sum(len(each.data) for each in self.binary[: self.binary.index(stretch)])
        return f"{self._generated('PAYLOAD')}[2][{start}:{start + len(data)}]"

    def _kernel(self, node: Any) -> ast.expr:
        loader = self._named("kernels.loader.MachineCode")
        keyworded = self._named("packed.kernels.Keyworded")
        is_engines = self._bundle.module_of(node).is_engine

        def fill(usage: Usage) -> ast.expr:
            kernel: Kernel[..., Any] = self._evaluated(node)
            function: Any = kernel.python
            if self._is_plain and is_engines and not kernel._compiled:
                return literal(None, node)  # the rehearsal never ran it
            image, *rest = machine_code(plan_of(function), checked=not is_engines, portable=True)
            stored = self._stored(function.__name__, image, is_code=True)
            text = f"{loader}({stored},{','.join(map(repr, rest))})"
            names = function.__code__.co_varnames[: function.__code__.co_argcount]
            keywords = {k.arg for c in usage.calls for k in c.keywords if not usage.callees(c)}
            if not is_engines and (function.__defaults__ or keywords & {None, *names}):
                variables = [self._bundle.fresh((node, name), name) for name in names]
                text = f"{keyworded}({text},lambda {','.join(variables)}:[{','.join(variables)}])"
            result: Any = parsed(text, node)
            for each in ast.walk(result):
                if isinstance(each, ast.Lambda):
                    each.args.defaults = [literal(v, node) for v in function.__defaults__ or ()]
            return result  # type: ignore[no-any-return]

        return self._blank(node, loader if is_engines else f"{loader},{keyworded}", fill)

    def _baked(self, node: Any) -> ast.expr:
        name = written(getattr(node, "name", "baked data"))

        def fill(usage: Usage) -> ast.expr:
            kept = self._bundle.fresh(node, "kept")
            function = self._evaluated(node)
            value = self._spelled(getattr(function, "untouched", function)(), name)
            return parsed(f"lambda {kept}={value}:{kept}", node)

        return self._blank(node, "", fill)

    def _media(self, node: ast.AST, value: object) -> ast.expr:
        place = literal(None, node)
        needed = ",".join(map(self._variable_of, definitions_in(value)))
        return self._blank(place, needed, lambda _: parsed(self._spelled(value, "media"), node))

    def _variable_of(self, definition: Any) -> str:
        return self._bundle.variable(f"{definition.__module__}.{definition.__name__}")

    def _baked_data(self, node: ast.Call, name: ast.expr) -> ast.expr:
        records = [each for each in self._rehearsed.records if each.place == self._place(node)]
        if len(records) == 1:
            return self._media(node, records[0].value)
        is_named = all(type(each.name) is str and not os.path.isabs(each.name) for each in records)
        label = len(self._varying)
        is_late = any(definitions_in([each.value for each in records]))
        for each in records:
            value = _Late(each.value) if is_late else each.value
            self._varying[label, each.name if is_named else None].append(value)
        next_of = self._named("packed.lookup.next_of")
        found: Any = parsed(f"{next_of}({self._generated('RECORDED')},({label},None))", node)
        if is_named:
            found.args[1].elts[1] = name
        if is_late:
            found = at(node, ast.Call(found, [], []))
        return found if records else parsed(f"{self._named('packed.lookup.unrehearsed')}()", node)

    def _spelled(self, value: Any, name: str) -> str:
        if isinstance(value, bytes) and len(value) >= _LEAST_BINARY_BYTES:
            return self._stored(name, value)
        if isinstance(value, StagePart):  # a program is found by its number
            return "None"
        if isinstance(value, _Late):
            return f"lambda:{self._spelled(value.value, name)}"
        if callable(value):
            return self._variable_of(value)
        if isinstance(value, dict):
            pairs = (":".join(self._spelled(each, name) for each in pair) for pair in value.items())
            return "{" + ",".join(pairs) + "}"
        if isinstance(value, list | tuple):
            items = "".join(f"{self._spelled(item, name)}," for item in value)
            return f"[{items}]" if isinstance(value, list) else f"({items})"
        return ast.unparse(ast.Constant(value))

    def _tweak(self, usage: Usage, node: ast.Call) -> ast.expr:
        key, default, *unused = *node.args, *(each.value for each in node.keywords)
        file, usual = self._bundle.module_of(node).file, constant(default)
        chosen = chosen_in(file)
        if not isinstance(key, ast.Constant):
            value: ast.expr = at(
                node, ast.Call(parsed(f"{chosen!r}.get", node), [key, default], [])
            )
        elif (name := str(key.value)) not in chosen:
            value = default
        else:  # its line may never have run, and so its kind is not yet settled
            kept = chosen[name] if usual is UNKNOWN else Tweak(file, name, usual, 0, 0).value
            value, unused = literal(kept, node), [default, *unused]
        return after_effects(usage, unused, value)

    def _entry_point_types(self, usage: Usage) -> ast.expr:
        """The engine passes only small ints and pointers, but a production may pass anything."""
        items = []
        for name, loads in usage.attribute_loads.items():
            if types := getattr(vars(Table).get(name), "_types", ()):
                is_plain = real not in types and types[0] is not text and not name.endswith("Index")
                if not (is_plain and all(map(usage.externals.is_engines, loads))):
                    kinds = ",".join(
                        plain_classes.ctypes_name(self._bundle, each) for each in types
                    )
                    items.append(f"{name!r}:[{kinds}]")
        return parsed(f"{{{','.join(items)}}}", usage.tree.body[-1])


_NOT_AT_THE_TOP = (
    "a kernel, record or baked function that uses a function's variables cannot be packed: "
    "define it at the top of its module"
)


def definitions_in(value: Any) -> Iterator[Any]:
    """The classes and functions that some baked data holds."""
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from definitions_in(each)
    elif callable(value):
        yield value


def _is_local(usage: Usage, node: ast.AST) -> bool:
    return any(isinstance(each, ast.FunctionDef | ast.Lambda) for each in usage.ancestors(node))


def _outside(tree: ast.AST, bundle: Bundle) -> list[str]:
    return [name for name in names_in(tree) if name in bundle.outside]


def _goes_by_fields(node: ast.AST) -> bool:
    """Whether it may compare or take apart one of the engine's dataclasses."""
    match node:
        case ast.MatchClass() | ast.Call(ast.Attribute(_, "index" | "count" | "remove")):
            return True
    if not isinstance(node, ast.Compare):
        return False
    is_equality = any(isinstance(op, ast.Eq | ast.NotEq | ast.In | ast.NotIn) for op in node.ops)
    has_constant = any(isinstance(side, ast.Constant) for side in (node.left, *node.comparators))
    return is_equality and not has_constant
