"""A view of any target."""

from collections import deque

from slimgui import imgui

from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.tools.studio.overlay.canvas import Canvas
from microcosm64.tools.studio.reloading_player import ReloadingPlayer

_MOST_SEARCHED = 5000
_MODES = "colour", "alpha"


class TargetViewer:
    def __init__(self, player: ReloadingPlayer, canvas: Canvas) -> None:
        self._player, self._program, self._preview = player, Program("preview.frag"), Target((1, 1))
        self._id = canvas.id_for(self._preview.color)
        self._chosen, self._mode, self._gain = "", 0, 1.0

    def draw(self) -> None:
        textures = drawn_textures(self._player)
        if not textures:
            imgui.text_disabled("This scene draws straight to the screen.")
            return
        names = list(textures)
        at = names.index(self._chosen) if self._chosen in textures else 0
        imgui.set_next_item_width(-1)
        self._chosen = names[imgui.combo("##target", at, names, 20)[1]]
        texture = textures[self._chosen]
        self._mode = imgui.combo("show", self._mode, _MODES)[1]
        logarithmic = imgui.SliderFlags.LOGARITHMIC
        self._gain = imgui.slider_float("gain", self._gain, 0.01, 100, "%.2f", logarithmic)[1]
        imgui.text_disabled(str(texture))
        width = max(int(imgui.get_content_region_avail()[0]), 1)
        self._preview.resize((width, min(width * texture.size[1] // texture.size[0] + 1, width)))
        mode = 2 if texture.format == "depth24" else self._mode
        self._program.draw(self._preview, picture=texture, mode=mode, gain=self._gain)
        imgui.image(self._id, self._preview.size)


def drawn_textures(player: ReloadingPlayer) -> dict[str, Texture]:
    """Each target's textures, named by the attributes that lead to it from the scene."""
    loaded, span = player._loaded, player.show.span_at(player.time)
    left: deque[tuple[str, object]] = deque()
    if span:
        left += ("scene", player.show.scenes[span]), ("frame", loaded._viewports[span])
    left += ((f"declared[{n}]", each) for n, each in enumerate(player.show._declared))
    found, seen = {}, {id(player.window.output)}
    while left and len(seen) < _MOST_SEARCHED:
        name, value = left.popleft()
        if id(value) in seen or isinstance(value, type | str | int | float | Program):
            continue
        seen.add(id(value))
        if isinstance(value, Target):
            for texture in value._textures.values() if value._handle else ():
                part = "depth" if texture.format == "depth24" else "motion"
                found[name if texture is value._drawn else f"{name}.{part}"] = texture
        elif isinstance(value, list | tuple):
            left += ((f"{name}[{n}]", each) for n, each in enumerate(value[:64]))
        elif not hasattr(value, "__spec__"):
            parts = value if isinstance(value, dict) else getattr(value, "__dict__", {})
            named = ((key, each) for key, each in parts.items() if isinstance(key, str))
            left += ((f"{name}.{key.lstrip('_')}", each) for key, each in named)
    return dict(sorted(found.items()))
