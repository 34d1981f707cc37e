"""What cannot be packed, looked for once all that is unused has gone."""

import ast

from microcosm64.tools.packer.python.nodes import LINES_IN_A_MODULE
from microcosm64.tools.packer.python.survey import BY_NAME, Survey
from microcosm64.tools.packer.python.unpackable import is_missing, needs_a_file

_BAKE = "do that in a @baked function, whose result is packed"
_DYNAMIC = "is too dynamic to pack, since names are dropped and changed"
_ANY_NAME = set(
    """eval exec compile globals locals vars dir __import__ __doc__ __annotations__ __builtins__
    __module__ __package__ __spec__ sys.modules sys._getframe typing.get_type_hints""".split()
)
_ABOUT_CODE = set(
    """__name__ __qualname__ __doc__ __module__ __code__ __globals__ __closure__ __kwdefaults__
    f_locals f_globals f_code f_lineno tb_frame tb_lineno gi_frame gi_code""".split()
)


def refuse_faults(survey: Survey) -> None:
    bundle = survey.surroundings.bundle
    for node in sorted(survey.parent, key=lambda each: getattr(each, "lineno", 0)):
        if not hasattr(node, "lineno"):
            continue
        name, user = survey.surroundings.outside_name(node), survey.parent[node]
        if outside := bundle.outside.get(getattr(node, "id", "")):
            name = name.rstrip(".")
            if is_missing(outside.module):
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
        if needs_a_file(survey.surroundings, node):
            raise bundle.fault(node, f"a packed file has no other files to read: {_BAKE}")
        if name in _ANY_NAME or name.startswith(("importlib.", "inspect.")):
            raise bundle.fault(node, f"{name} {_DYNAMIC}: use a dict, or {_BAKE}")
        if isinstance(node, ast.Attribute) and _is_about_code(survey, node):
            raise bundle.fault(node, f"{node.attr} {_DYNAMIC}: write the text out")
        if name in BY_NAME:
            given = survey.names_given(user) if getattr(user, "func", 0) is node else []
            if not given or not all(isinstance(each, ast.Constant) for each in given):
                raise bundle.fault(node, f"{name} with a name that varies {_DYNAMIC}: use a dict")
            for word in _ABOUT_CODE & {getattr(each, "value", "") for each in given}:
                raise bundle.fault(node, f"{word} {_DYNAMIC}: write the text out")


def _is_about_code(survey: Survey, node: ast.Attribute) -> bool:
    if node.attr == "__annotations__":  # a class keeps its own
        return isinstance(node.value, ast.Name) and any(
            isinstance(each, ast.FunctionDef) for each in survey.stores_of(node.value)
        )
    return node.attr in _ABOUT_CODE
