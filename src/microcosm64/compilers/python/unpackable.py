"""What a packed file cannot do: read files, use other libraries, or look at its own code."""

import ast
import sys

from microcosm64.compilers.python.nodes import LINES_IN_A_MODULE, walk
from microcosm64.compilers.python.resolve import A_MODULE
from microcosm64.compilers.python.usage import BY_NAME, Usage

_BAKE = "do that in a @baked function, whose result is packed"
_DYNAMIC = "is too dynamic to pack, since names are dropped and changed"
_FILES = {"open", "__file__", "io.open", "os.open", "os.listdir", "os.scandir", "glob.glob"}
_ANY_NAME = set(
    """eval exec compile globals locals vars dir __import__ __doc__ __annotations__ __builtins__
    __module__ __package__ __spec__ sys.modules sys._getframe typing.get_type_hints""".split()
)
_ABOUT_CODE = set(
    """__doc__ __module__ __code__ __globals__ __closure__ __kwdefaults__ f_locals f_globals f_code
    f_lineno tb_frame tb_lineno gi_frame gi_code""".split()
)
_NEWER_THAN_3_10 = {"tomllib", "annotationlib", "compression"}
_GONE_SINCE_3_10 = set("aifc audioop cgi chunk crypt distutils imghdr imp sndhdr sunau uu".split())


def is_missing(library: str) -> bool:
    """Whether some Python from 3.10 on does not come with it."""
    top = library.partition(".")[0]
    return top not in sys.stdlib_module_names or top in _NEWER_THAN_3_10 | _GONE_SINCE_3_10


def problem_with(usage: Usage, node: ast.AST) -> str:
    """Why this very node cannot be packed, and what to do. Empty if it can."""
    if not isinstance(node, ast.Name | ast.Attribute | ast.Call):
        return ""
    externals, line = usage.externals, node.lineno % LINES_IN_A_MODULE
    module, variable = externals.bundle.module_of(node), getattr(node, "id", "")
    if (outside := externals.bundle.outside.get(variable)) and is_missing(outside.module):
        problem = f"{outside.module} is not in the standard library of every Python from 3.10"
        return f"{problem}, and line {line} uses it: {_BAKE}"
    if variable == A_MODULE:
        return f"a module as a value {_DYNAMIC}: name each of its members, in a dict if need be"
    if module.is_engine:
        return ""
    name, user = externals.outside_name(node), usage.parent.get(node)
    if name in _FILES or (type(node) is ast.Call and (str(module.file), line) in externals.reads):
        return f"a packed file has no other files to read: {_BAKE}"
    is_prying = name.startswith(("importlib.", "inspect.")) and name != "inspect.cleandoc"
    if name in _ANY_NAME or (is_prying and not (name[-1] == "." and type(user) is ast.Attribute)):
        return f"{name.rstrip('.')} {_DYNAMIC}: use a dict, or {_BAKE}"
    if isinstance(node, ast.Attribute) and _is_about_code(usage, node):
        return f"{node.attr} {_DYNAMIC}: write the text out"
    if name in BY_NAME:
        given = usage.names_given(user) if isinstance(user, ast.Call) and user.func is node else []
        if not given or not all(isinstance(each, ast.Constant) for each in given):
            return f"{name} with a name that varies {_DYNAMIC}: use a dict"
        for word in _ABOUT_CODE & {getattr(each, "value", "") for each in given}:
            return f"{word} {_DYNAMIC}: write the text out"
    return ""


def _is_about_code(usage: Usage, node: ast.Attribute) -> bool:
    if node.attr == "__annotations__":  # a class keeps its own
        return isinstance(node.value, ast.Name) and any(
            isinstance(each, ast.FunctionDef) for each in usage.stores_of(node.value)
        )
    return node.attr in _ABOUT_CODE


def is_unpackable(usage: Usage, code: ast.AST) -> bool:
    """Whether it leads to such a node, through the production's variables and functions."""
    waiting, seen = [code], set()
    while waiting:
        for node in walk(waiting.pop()):
            if problem_with(usage, node):
                return True
            if not isinstance(node, ast.Name | ast.Attribute):
                continue
            if (name := node.id if isinstance(node, ast.Name) else node.attr) not in seen:
                seen.add(name)
                stores = (s for s in usage.stores_of(node) if not usage.externals.is_engines(s))
                waiting += (_source(usage, each) for each in stores if type(each) is not ast.arg)
    return False


def _source(usage: Usage, store: ast.AST) -> ast.AST:
    """What gives a variable its value."""
    match statement := usage.statement_of(store):
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if store in targets:
            return values[targets.index(store)] if len(values) == len(targets) else statement
        case ast.For(_, source):
            return source
    return usage.value_of(store) or statement
