"""What needs a file or a library that a packed file does not have."""

import ast
import sys

from microcosm64.tools.packer.python.nodes import LINES_IN_A_MODULE
from microcosm64.tools.packer.python.surroundings import Surroundings
from microcosm64.tools.packer.python.survey import Survey

_FILES = {"open", "__file__", "io.open", "os.open", "os.listdir", "os.scandir", "glob.glob"}
_NEWER_THAN_3_10 = {"tomllib", "annotationlib", "compression"}
_GONE_SINCE_3_10 = set("aifc audioop cgi chunk crypt distutils imghdr imp sndhdr sunau uu".split())


def is_missing(library: str) -> bool:
    """Whether some Python from 3.10 on does not come with it."""
    top = library.partition(".")[0]
    return top not in sys.stdlib_module_names or top in _NEWER_THAN_3_10 | _GONE_SINCE_3_10


def needs_a_file(surroundings: Surroundings, node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        file = surroundings.bundle.module_of(node).file
        return (str(file), node.lineno % LINES_IN_A_MODULE) in surroundings.reads
    return surroundings.outside_name(node) in _FILES


def is_unpackable(survey: Survey, expression: ast.AST) -> bool:
    """Whether it leads to such a need, through the production's variables and functions."""
    surroundings = survey.surroundings
    waiting, seen = [expression], set()
    while waiting:
        for node in ast.walk(waiting.pop()):
            if needs_a_file(surroundings, node):
                return True
            if not isinstance(node, ast.Name | ast.Attribute):
                continue
            name = node.id if isinstance(node, ast.Name) else node.attr
            if name in surroundings.bundle.outside:
                if is_missing(surroundings.bundle.outside[name].module):
                    return True
            elif name not in seen:
                seen.add(name)
                stores = (s for s in survey.stores_of(node) if not surroundings.is_engines(s))
                waiting += (_source(survey, each) for each in stores if type(each) is not ast.arg)
    return False


def _source(survey: Survey, store: ast.AST) -> ast.AST:
    """What gives a variable its value."""
    match statement := survey.statement_of(store):
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if store in targets:
            return values[targets.index(store)] if len(values) == len(targets) else statement
        case ast.For(_, source):
            return source
    return survey.value_of(store) or statement
