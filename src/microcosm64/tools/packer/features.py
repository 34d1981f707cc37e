"""Which of the player's features a production needs."""

from collections.abc import Set

from microcosm64.packing import Features
from microcosm64.render.renderer import Renderer
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.shader.shadertoy import Shadertoy
from microcosm64.tools.packer.rehearsed import Rehearsed


def features_of(attributes: Set[str], rehearsed: Rehearsed) -> Features:
    """`attributes` are those that the production's own Python may read."""

    def reads(*names: str) -> bool:
        """Of a frame in Python, or as a uniform that minifying has left in a shader."""
        return not (attributes | rehearsed.uniforms).isdisjoint(names)

    def builds(*classes: type) -> bool:
        return any(issubclass(each, classes) for each in rehearsed.builders)

    return Features(
        mouse=reads("mouse", "iMouse"),
        keys=reads("keys") or builds(Shadertoy),
        # The TAA's jitter, feedback and a cross-fade count frames too.
        frame_count=builds(Renderer, Shadertoy, LoadedShow)
        or reads("index", "fps", "iFrame", "iFrameRate", "iTimeDelta", "iSampleRate"),
        date=reads("date", "iDate"),
    )
