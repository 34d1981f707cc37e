"""Finds OpenGL's errors, and objects that their owners did not close.

A window closes whatever is left in it, so counting objects afterwards finds little. The rule here
is that an object belongs to each `Closing` that had a method running when the object was made: a
texture to its target, to the renderer that made the target, and to the stage that drew with the
renderer. Once any of those has been closed, or its constructor has raised, the object must not be
left for the window. What a test makes itself, or declares before the window opens, may be. So may
what a constructor leaves if its error is the very one that closes the window.
"""

import dis
import logging
import sys
import traceback
from contextlib import contextmanager

import pytest

import microcosm64 as mc
from microcosm64.gl.context import Closing, Context, Resource
from microcosm64.gl.table import flag, returned, uint

DELETE_STATUS = 0x8B80
OBJECT_KINDS = "Buffer", "Framebuffer", "Program", "Sampler", "Shader", "Texture", "VertexArray"


def live_objects():
    """Every object that the driver itself says is alive."""
    alive = []
    for kind in OBJECT_KINDS:
        is_alive = mc.GL.resolve(f"glIs{kind}", flag, uint)
        names = filter(is_alive, range(1, 1000))
        if kind in ("Program", "Shader"):  # the driver may hold on to one that has been deleted
            status = getattr(mc.GL, f"Get{kind}iv")
            names = [name for name in names if not returned(status, name, DELETE_STATUS)]
        alive += [(kind, name) for name in names]
    return [each for each in alive if each != ("VertexArray", Context.current.empty_vertex_array)]


def running_methods(frame):
    """The `Closing` and the frame of each of their methods on the stack, innermost first."""
    while frame:
        if frame.f_code.co_varnames[:1] == ("self",):
            owner = frame.f_locals.get("self")
            if isinstance(owner, Closing):
                yield owner, frame
        frame = frame.f_back


def has_raised(frame):
    """Of a frame that has ended. Constructors are not wrapped: some look at who calls them."""
    return not dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")


class Owners:
    """Who made each object of the open window."""

    def __init__(self, patch):
        self._patch, self._watched = patch, set()
        self._methods, self._closed_owner = {}, {}

    def note(self, resource):
        methods = [each for each in running_methods(sys._getframe(1)) if each[0] is not resource]
        self._methods[resource] = methods
        for kind in {type(owner) for owner, _ in methods} - self._watched:
            self._watch_close(kind)

    def leaks(self, context):
        """Call it just before the window closes what is left."""
        excused = {frame for _, frame in running_methods(sys._getframe())}
        excused |= {frame for frame, _ in traceback.walk_tb(sys.exc_info()[2])}
        for resource in context.resources:
            what = type(resource).__name__
            if owner := self._closed_owner.get(resource):
                yield f"a {owner} was closed, but not the {what} that it made"
            for owner, frame in self._methods.get(resource, ()):
                if (
                    frame.f_code.co_name == "__init__"
                    and frame not in excused
                    and has_raised(frame)
                ):
                    yield f"{type(owner).__name__}() failed, and left the {what} that it made"
        self._methods.clear()
        self._closed_owner.clear()

    def _watch_close(self, kind):
        close = kind.close

        def watched(closed):
            close(closed)
            for resource in Context.current.resources if Context.current else ():
                if any(owner is closed for owner, _ in self._methods.get(resource, ())):
                    self._closed_owner.setdefault(resource, type(closed).__name__)

        self._watched.add(kind)
        self._patch.setattr(kind, "close", watched)


@contextmanager
def watching_gl():
    """Gives a list, which gains a message for each fault until the block ends."""
    faults = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: faults.append(record.getMessage())
    logger = logging.getLogger("microcosm64.gl.context")
    adopt, close = Resource._adopt, Context.close

    def adopt_and_note(resource, handle):
        adopt(resource, handle)
        if not resource._declared:
            owners.note(resource)

    def check_and_close(context):
        if context is Context.current:
            faults.extend(owners.leaks(context))
            for resource in reversed(list(context.resources)):
                resource.close()
            faults.extend(f"nothing deleted {kind} {name}" for kind, name in live_objects())
        close(context)

    with pytest.MonkeyPatch.context() as patch:
        owners = Owners(patch)
        patch.setattr(Resource, "_adopt", adopt_and_note)
        patch.setattr(Context, "close", check_and_close)
        logger.addHandler(handler)
        try:
            yield faults
        finally:
            if Context.current:
                faults.append("a window was left open")
                Context.current.close()
            logger.removeHandler(handler)
