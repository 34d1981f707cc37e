"""Passes of our own: stand-ins for pictures that are missing, and copies of other passes."""

from collections.abc import Callable, Sequence
from pathlib import Path

from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.compilers.glsl.stage_text import StageText
from microcosm64.formats.shadertoy.description import Description, InputSpec, Pass

TEST_CARD, SECOND_TEST_CARD = "test_card", "second_test_card"
_STOCK_SIZE = 256.0, 256.0


class _OwnPass(StagePart):
    """Shows one of the functions of pictures.glsl."""

    file = Path(__file__).with_name("pictures.glsl")

    def __init__(self, function: str) -> None:
        self._function = function

    def _add_to(self, stage_text: StageText) -> None:
        stage_text.add_text(f"#define PICTURE {self._function}", self.file)
        stage_text.add_file(self.file)


def reading(id: str, uniform: str, filter: str = "linear", wrap: str = "clamp") -> InputSpec:
    """An input that is another pass."""
    return InputSpec(-1, "pass", id, "", filter, wrap, uniform=uniform)


def copy_of(id: str, copy_id: str = "image") -> Pass:
    """As the Image pass, it shows a buffer."""
    kind = "image" if copy_id == "image" else "buffer"
    return Pass(kind, copy_id, _OwnPass("stretched"), [reading(id, "picture")])


def shown_last(file: Path, passes: Sequence[Pass]) -> Description:
    """The last of these buffers is shown. If it need not be a buffer, it is the Image pass."""
    *others, last = passes
    is_read = any(w.kind == "pass" and w.name == last.id for p in passes for w in p.inputs)
    if is_read or last.size or last.code._vertex:
        return Description(file.parent, [*passes, copy_of(last.id)], last.id)
    return Description(file.parent, [*others, last._replace(kind="image")], last.id)


def with_pictures(description: Description, is_there: Callable[[InputSpec], bool]) -> Description:
    """With a pass for each stand-in that is needed, and for each picture that is to be fitted."""
    added: dict[str, Pass] = {}

    def wired(spec: InputSpec) -> InputSpec:
        if spec.stand_in and not is_there(spec):
            id, is_card = f"({spec.stand_in})", spec.stand_in in (TEST_CARD, SECOND_TEST_CARD)
            size = None if is_card else _STOCK_SIZE
            added[id] = Pass("buffer", id, _OwnPass(spec.stand_in), [], "rgba8", size)
        elif spec.is_fitted:
            id, whole = (
                f"(fitted {spec.uniform})",
                spec._replace(uniform="picture", filter="mipmap"),
            )
            added[id] = Pass("buffer", id, _OwnPass("fitted"), [whole], "rgba8")
        else:
            return spec
        return reading(id, spec.uniform, "linear", spec.wrap)

    passes = [each._replace(inputs=[*map(wired, each.inputs)]) for each in description.passes]
    return description._replace(passes=[*added.values(), *passes])
