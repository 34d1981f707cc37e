"""What cannot be packed, looked for once all that is unused has gone."""

import ast
import sys
from collections.abc import Collection

from microcosm64.tools.packer.python.lower import Place
from microcosm64.tools.packer.python.nodes import LINES_IN_A_MODULE
from microcosm64.tools.packer.python.survey import Survey

_BAKE = "do that in a @baked function, whose result is packed"
_DYNAMIC = "is too dynamic to pack, since names are dropped and changed"
_BY_NAME = {
    "getattr",
    "setattr",
    "hasattr",
    "delattr",
    "operator.attrgetter",
    "operator.methodcaller",
}
_ANY_NAME = {"eval", "exec", "compile", "globals", "locals", "vars", "dir", "__import__"}
_FILES = {"open", "__file__", "io.open", "os.open", "os.listdir", "os.scandir", "glob.glob"}
_NEWER_THAN_3_10 = {"tomllib", "annotationlib", "compression"}
_GONE_SINCE_3_10 = set("aifc audioop cgi chunk crypt distutils imghdr imp sndhdr sunau uu".split())


def refuse_faults(survey: Survey, reads: Collection[Place]) -> None:
    """`reads` are the lines that opened a file in the rehearsal."""
    bundle = survey.surroundings.bundle
    for node in sorted(survey.parent, key=lambda each: getattr(each, "lineno", 0)):
        if not hasattr(node, "lineno"):
            continue
        name, user = survey.surroundings.outside_name(node), survey.parent[node]
        if outside := bundle.outside.get(getattr(node, "id", "")):
            name, top = name.rstrip("."), outside.module.partition(".")[0]
            if top not in sys.stdlib_module_names or top in _NEWER_THAN_3_10 | _GONE_SINCE_3_10:
                place = bundle.imported_at.get(outside.module, node)
                problem = (
                    f"{outside.module} is not in the standard library of every Python from 3.10"
                )
                use = f"line {node.lineno % LINES_IN_A_MODULE} uses it"
                is_near = bundle.module_of(place) is bundle.module_of(node)
                raise bundle.fault(place if is_near else node, f"{problem}, and {use}: {_BAKE}")
        if node in bundle.module_values:
            problem = (
                f"a module as a value {_DYNAMIC}: name each of its members, in a dict if need be"
            )
            raise bundle.fault(node, problem)
        if survey.surroundings.is_engines(node):
            continue
        place_of_call = str(bundle.module_of(node).file), node.lineno % LINES_IN_A_MODULE
        if name in _FILES or (isinstance(node, ast.Call) and place_of_call in reads):
            raise bundle.fault(node, f"a packed file has no other files to read: {_BAKE}")
        if name in _ANY_NAME or name.startswith(("importlib.", "inspect.")):
            raise bundle.fault(node, f"{name} {_DYNAMIC}: use a dict, or {_BAKE}")
        if isinstance(node, ast.Attribute) and node.attr in ("__name__", "__qualname__", "__doc__"):
            raise bundle.fault(node, f"{node.attr} {_DYNAMIC}: write the text out")
        if name in _BY_NAME:
            given = (
                user.args[not name.startswith("operator") :][:1]
                if getattr(user, "func", 0) is node
                else []
            )
            if not given or not isinstance(given[0], ast.Constant):
                raise bundle.fault(node, f"{name} with a name that varies {_DYNAMIC}: use a dict")
