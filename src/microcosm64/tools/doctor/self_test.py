"""`doctor --test`: draws each scene in a context of its own, and notes whatever goes wrong."""

import logging
import sys
import traceback
from collections.abc import Callable
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path
from time import perf_counter

import numpy as np

from microcosm64.errors import GLError, MicrocosmError
from microcosm64.gl.table import GL
from microcosm64.tools.doctor import driver, driver_scenes, renderer_scenes, shader_scenes
from microcosm64.tools.doctor.isolation import ChildProcess
from microcosm64.tools.doctor.reference_show import the_show
from microcosm64.tools.doctor.trial import Trial
from microcosm64.tools.film.recorder import offscreen_window

PATIENCE_S, SHOW_PATIENCE_S = 120, 900
"""After which a scene counts as hung."""

_LEAST, _3D, _COMPUTE = (3, 3), driver.NEEDS["3D"], driver.NEEDS["compute"]

SCENES: dict[str, tuple[Callable[[Trial], None], tuple[int, int]]] = {
    "raster": (driver_scenes.raster, _LEAST),
    "depth": (driver_scenes.depth, _LEAST),
    "blending": (driver_scenes.blending, _LEAST),
    "half floats": (driver_scenes.half_floats, _LEAST),
    "textures": (driver_scenes.textures, _LEAST),
    "mipmaps": (driver_scenes.mipmaps, _LEAST),
    "uniforms": (driver_scenes.uniforms, _LEAST),
    "instancing": (driver_scenes.instancing, _LEAST),
    "noise": (driver_scenes.noise, _LEAST),
    "compute": (driver_scenes.compute, _COMPUTE),
    "shader dialect": (shader_scenes.dialect, _LEAST),
    "shader buffers": (shader_scenes.buffers, _LEAST),
    "shader cubemap": (shader_scenes.cubemap, _LEAST),
    "shader bloom": (shader_scenes.bloom, _LEAST),
    "film samples": (shader_scenes.samples, _LEAST),
    "tone maps": (renderer_scenes.tone_maps, _3D),
    "sunlight": (renderer_scenes.sunlight, _3D),
    "shadows": (renderer_scenes.shadows, _3D),
    "sculpting": (renderer_scenes.sculpting, _3D),
    "TAA": (renderer_scenes.taa, _3D),
    "motion blur": (renderer_scenes.motion_blur, _3D),
    "occlusion": (renderer_scenes.occlusion, _3D),
    "depth of field": (renderer_scenes.depth_of_field, _3D),
    "bloom": (renderer_scenes.bloom, _3D),
    "overflow": (renderer_scenes.overflow, _3D),
    "the show": (the_show, _3D),
}
"""Each with the OpenGL that it needs. Later ones build on earlier ones."""


def driver_in(child: ChildProcess) -> dict[str, str]:
    """Raises a GLError if there is none."""
    answer = child.call(_describe_driver, PATIENCE_S)
    if isinstance(answer, str):
        raise GLError(answer)
    return answer


def run_in(child: ChildProcess, name: str) -> Trial:
    began = perf_counter()
    try:
        return child.call(partial(run, name), SHOW_PATIENCE_S if name == "the show" else PATIENCE_S)
    except GLError as error:
        trial = Trial(name, seconds=perf_counter() - began)
        trial.fail(str(error))
        return trial


def run(name: str) -> Trial:
    """Draw one scene in this process."""
    (scene, version), trial = SCENES[name], Trial(name)
    log, logged = logging.getLogger("microcosm64"), BufferingHandler(sys.maxsize)
    logged.setLevel(logging.WARNING)
    log.addHandler(logged)
    began = perf_counter()
    try:
        with offscreen_window(), np.errstate(all="ignore"):  # a wrong picture may divide by zero
            if GL.version < version:
                trial.lacks = "needs OpenGL {}.{}".format(*version)
                return trial
            scene(trial)
            if code := GL.GetError():
                trial.fail(f"OpenGL error {code:#06x}")
    except Exception as error:
        trial.fail(_in_words(error))
    finally:
        log.removeHandler(logged)
    trial.seconds = perf_counter() - began
    trial.notes += [*dict.fromkeys(f"logged: {each.getMessage()}" for each in logged.buffer)][:5]
    return trial


def _describe_driver() -> dict[str, str] | str:
    try:
        with offscreen_window():
            return driver.description()
    except Exception as error:
        return _in_words(error)


def _in_words(error: Exception) -> str:
    if isinstance(error, MicrocosmError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{Path(place.filename).name}:{place.lineno}: {type(error).__name__}: {error}"
