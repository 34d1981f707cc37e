"""Which of the player's features a production needs."""

import ast
import re
from collections.abc import Set

from microcosm64.compilers.python.nodes import walk
from microcosm64.packing import Features
from microcosm64.render.renderer import Renderer
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.shader.shadertoy import Shadertoy
from microcosm64.tools.packer.rehearsal_facts import Rehearsed


def attributes_read(code: ast.AST) -> set[str]:
    """Those that the code may read, even through a string. A method's call does not count."""
    nodes = walk(code)
    called = {each.func for each in nodes if isinstance(each, ast.Call)}
    names = {each.attr for each in nodes if isinstance(each, ast.Attribute) and each not in called}
    names.update(name for each in nodes for name in getattr(each, "kwd_attrs", ()))
    docstrings = {each.value for each in nodes if isinstance(each, ast.Expr)}
    texts = (each.value for each in nodes if type(each) is ast.Constant and each not in docstrings)
    return names | {word for t in texts if isinstance(t, str) for word in re.findall(r"\w+", t)}


def features_of(attributes: Set[str], rehearsed: Rehearsed) -> Features:
    """`attributes` are those that the production's own Python may read."""

    def reads(*names: str) -> bool:
        """Of a frame in Python, or as a uniform that minifying has left in a shader."""
        return not (attributes | rehearsed.uniforms).isdisjoint(names)

    def builds(*classes: type) -> bool:
        return any(issubclass(each, classes) for each in rehearsed.builders)

    return Features(
        mouse=reads("mouse", "iMouse", "mc_pointer"),
        keys=reads("keys") or builds(Shadertoy),
        # The TAA's jitter, feedback and a cross-fade count frames too.
        frame_count=builds(Renderer, Shadertoy, LoadedShow)
        or reads("index", "fps", "iFrame", "iFrameRate", "iTimeDelta", "iSampleRate"),
        date=reads("date", "iDate"),
    )
