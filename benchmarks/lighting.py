"""Many props against pygfx, many lamps against one, and the knot against version 0.1.0's.

Times are CPU time. With a software driver that is a frame's whole cost, and it is steadier than the
clock on the wall.
"""

import os
import subprocess
import sys
import time
from functools import partial
from math import cos, sin
from pathlib import Path

import numpy as np
import psutil

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

import props
from harness import ROOT, Row, in_turns, released_sources

PYGFX_PYTHON = ROOT / "build" / "pygfx" / "bin" / "python"
SIZE = 960, 540
WARM_UP = 3
"""Frames that are not timed, in which shaders are compiled."""
MOST_DIFFERENCE = 0.04
"""From pygfx's picture, as a mean share of white. Leaving out the shadows makes it 0.06."""
LAMP_REACH = 3.3
MOST_GROWTH_BYTES = 1500


def drawn(show, size, frames):
    """The milliseconds that a frame takes with its read-back, and the last picture."""
    with mc.HeadlessWindow(size) as window, LoadedShow(show()) as loaded:
        for frame in range(WARM_UP + frames):
            if frame == WARM_UP:
                began = time.process_time()
            loaded.draw(window.output, FrameInfo(time=frame / 60))
            pixels = window.read()
        return 1000 * (time.process_time() - began) / frames, picture(pixels, size)


def piped(command, size, frames, **options):
    """The same for a command that writes raw frames, and ends with how many it is to write."""
    command = [*command, str(WARM_UP + frames + 1)]  # so that it is still there to be asked
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as process:
        spent = []
        for _ in range(WARM_UP + frames):
            pixels = process.stdout.read(4 * size[0] * size[1])
            spent.append(sum(psutil.Process(process.pid).cpu_times()[:2]))
        process.stdout.read()
    assert process.returncode == 0
    return 1000 * (spent[-1] - spent[WARM_UP - 1]) / frames, picture(pixels, size)


def picture(pixels, size):
    return np.array(bytearray(pixels)).reshape(size[1], size[0], 4)[..., :3] / 255


def daylight():
    sky = dict.fromkeys(("sky_color", "horizon_color", "ground_color"), [props.SKYLIGHT] * 3)
    shadow = mc.SunShadow(props.SHADOW_RADIUS, size=props.SHADOW_PX)
    sunlight = [props.SUNLIGHT] * 3
    return mc.Daylight(props.SUN, sun_color=sunlight, fog=0, clouds=0, shadow=shadow, **sky)


def sunlit_world():
    return mc.World([mc.Sun(props.SUN, [props.SUNLIGHT] * 3)], [props.SKYLIGHT] * 3)


def boxes(make_world):
    box, paint = mc.GpuMesh(mc.mesh.box(props.BOX_HALF)), mc.Material(props.BOX_COLOR)
    plane, world = mc.GpuMesh(mc.mesh.plane(props.FLOOR_SIDE)), make_world()
    floor = mc.Prop(plane, mc.Material(props.FLOOR_COLOR), casts_shadow=False)

    def draw(frame):
        frame.look(mc.Camera(props.EYE, fov_y=props.FOV_Y, far=props.FAR), taa=False)
        frame.post = mc.Post.off()
        moved = (mc.Prop(box, paint, mc.Mat4.translation(at)) for at in props.places(frame.time))
        world.draw(frame, [floor, *moved])

    return mc.Show(draw)


def many_props():
    if not PYGFX_PYTHON.exists():
        print("There is no pygfx to compare with: `make bench` installs it.", file=sys.stderr)
        return
    frames = 12
    theirs = partial(piped, [PYGFX_PYTHON, props.__file__], props.SIZE, frames)
    for name, world in ("Daylight", daylight), ("World", sunlit_world):
        ours = partial(drawn, partial(boxes, world), props.SIZE, frames)
        difference = abs(ours()[1] - theirs()[1]).mean()
        print(f"{name} differs from pygfx's picture by {difference:.3f}", file=sys.stderr)
        assert difference < MOST_DIFFERENCE
        rates = in_turns(lambda side: 1000 / side()[0], (ours, theirs), rounds=3)
        yield Row(f"1,000 moving props in a {name}, against pygfx", "fps", *rates, at_least=10)


def lamplit(numbers):
    """Those of a grid of 64 moving lamps, over a floor that fills the picture, among 45 balls."""
    ball, stone = mc.GpuMesh(mc.mesh.icosphere(0.4, 2)), mc.Material()
    places = [(2 * x, 0.4, 2 * z) for x in range(-4, 5) for z in range(-2, 3)]
    things = [mc.Prop(ball, stone, mc.Mat4.translation(place)) for place in places]
    things.append(mc.Prop(mc.GpuMesh(mc.mesh.plane(60)), stone))
    colors = (0.5, 0.2, 0.1), (0.1, 0.4, 0.2), (0.1, 0.2, 0.5)
    lamps = {n: mc.PointLight((0, 0, 0), colors[n % 3], reach=LAMP_REACH) for n in numbers}
    world = mc.World(list(lamps.values()))

    def draw(frame):
        frame.look(mc.Camera((0, 14, 5), fov_y=0.75), taa=False)
        frame.post = mc.Post.off()
        for n, lamp in lamps.items():
            x, z, turn = 2.4 * (n % 8 - 3.5), 1.4 * (n // 8 - 3.5) - 0.8, frame.time + n
            lamp.position = x + 0.2 * cos(turn), 1, z + 0.2 * sin(turn)
        world.draw(frame, things)

    return mc.Show(draw), lamps


def share_reached(number):
    """The share of the picture that has any of one lamp's light, however little."""
    show, lamps = lamplit([number])
    lamps[number].color = 1e4, 1e4, 1e4
    return drawn(lambda: show, (160, 90), 1)[1].any(axis=2).mean()


def many_lamps():
    shares = [share_reached(number) for number in range(64)]
    print(
        f"A lamp reaches {np.mean(shares):.1%} of the picture:",
        f"from {min(shares):.1%} to {max(shares):.1%}",
        file=sys.stderr,
    )
    assert 0.095 < np.mean(shares) < 0.11
    typical = min(range(64), key=lambda number: abs(shares[number] - 0.1))
    times = in_turns(
        lambda numbers: drawn(lambda: lamplit(numbers)[0], SIZE, 6)[0], (range(64), [typical])
    )
    yield Row("64 lamps that each reach a tenth of the picture, against 1", "ms", *times, None, 3)


def released_knot():
    with released_sources() as folder:
        command, knot = [sys.executable, "-m", "microcosm64"], Path(folder, "examples", "knot.py")
        versions = [os.environ | {"PYTHONPATH": f"{root}/src"} for root in (ROOT, folder)]

        def milliseconds(version):
            flags = "-o - --size {}x{} --frames".format(*SIZE).split()
            quiet = {"env": version, "stderr": subprocess.DEVNULL}
            return piped([*command, "render", knot, *flags], SIZE, 12, **quiet)[0]

        def packed_bytes(version):
            out = Path(folder, "out")
            pack = [*command, "pack", knot, "-o", out, "--quick"]
            subprocess.run(pack, env=version, check=True, capture_output=True)
            size = out.stat().st_size
            out.unlink()
            return size

        times = in_turns(milliseconds, versions, rounds=5)
        yield Row("A frame of 0.1.0's knot, against 0.1.0", "ms", *times, at_most=1)
        now, then = map(packed_bytes, versions)
    what = f"The same packed with --quick, against {MOST_GROWTH_BYTES:,} B more than in 0.1.0"
    yield Row(what, "B", now, then + MOST_GROWTH_BYTES, at_most=1)
