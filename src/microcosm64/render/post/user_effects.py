"""A production's own effects, at one of the places that the stack keeps for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from microcosm64 import checks
from microcosm64.render.post.effect import STAGES, PostEffect, PostFrame


def _are_effects(name: str, effects: Any) -> None:
    checks.kind(name, effects, Sequence)
    for effect in effects:
        checks.kind(f"each of {name}", effect, PostEffect)
        checks.choice(f"the stage of {type(effect).__name__}", effect.stage, STAGES)


@dataclass(kw_only=True)
class UserEffectsOptions:
    effects: Annotated[Sequence[PostEffect], _are_effects] = ()
    """Your own. Those of one `stage` run in this order."""


class UserEffects(PostEffect):
    def __init__(self, stage: Literal["linear", "display", "final"]) -> None:
        self.stage = stage

    def draw(self, frame: PostFrame, post: UserEffectsOptions, /) -> None:
        for effect in post.effects:
            if effect.stage == self.stage:
                effect.draw(frame, post)
