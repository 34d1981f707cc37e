"""One scene, drawn as it plays live and traced by Mitsuba 3, and the FLIP between the two.

Mitsuba and FLIP are imported late, since only the slow tests install them.
"""

import tempfile
from math import degrees, pi
from pathlib import Path

import numpy as np

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

HISTORY_FRAMES = 24
PATHS_PER_PIXEL = 256
SHOW_LIGHT = """uniform sampler2D light; out vec4 color;
    void main() { color = texelFetch(light, ivec2(gl_FragCoord.xy), 0); }"""


def mitsuba():
    import mitsuba as mi

    mi.set_variant("scalar_rgb")
    return mi


def flip(reference, picture):
    """Each pixel's error, from 0 to 1 (Andersson and others, 2020)."""
    import flip_evaluator

    pair = (np.ascontiguousarray(each / 255, np.float32) for each in (reference, picture))
    return flip_evaluator.evaluate(*pair, "LDR", applyMagma=False)[0][..., 0]


def shown(make_draw, size, frames):
    """The last of some frames, through the default tone curve and no other effect."""
    with mc.HeadlessWindow(size) as window:
        draw = make_draw()

        def toned(frame):
            draw(frame)
            frame.post = mc.Post.off()
            frame.post.tone_map = "filmic"

        with LoadedShow(mc.Show(toned)) as loaded:
            for frame in range(frames):
                loaded.draw(window.output, FrameInfo(time=frame / 60))
            return np.array(window.read()).reshape(size[1], size[0], 4)[..., :3]


def saved_panorama(scene, folder):
    file = Path(folder, "panorama.exr")
    mitsuba().Bitmap(scene.panorama().astype(np.float32)).write(str(file))
    return file


def live(scene, size):
    """With one sample in each frame, and the TAA."""

    def make_draw():
        meshes = {"box": mc.GpuMesh(mc.mesh.box(1)), "ball": mc.GpuMesh(mc.mesh.icosphere(1, 4))}
        props = [mc.Prop(meshes[each.shape], each.material, each.model) for each in scene.solids]
        around = mc.Panorama(saved_panorama(scene, folder)) if scene.panorama else (0, 0, 0)
        bounce = mc.IrradianceGrid(*scene.room, props) if scene.room else None
        world = mc.World(scene.lights, around, scene.fog, bounce=bounce)

        def draw(frame):
            frame.look(scene.camera)
            world.draw(frame, props)

        return draw

    with tempfile.TemporaryDirectory() as folder:
        return shown(make_draw, size, HISTORY_FRAMES)


def traced(scene, size):
    """Mitsuba's light goes through the engine's own tone curve, so that there is only one."""
    mi = mitsuba()
    with tempfile.TemporaryDirectory() as folder:
        light = np.array(mi.render(mi.load_dict(described(scene, size, folder))))
    texels = np.dstack([light[::-1], np.ones(light.shape[:2])]).astype(np.float32).tobytes()

    def make_draw():
        texture, program = mc.Texture(size, "rgba32f", texels), mc.Program(mc.Glsl(SHOW_LIGHT))

        def draw(frame):
            frame.look(scene.camera, taa=False)
            program.draw(frame.target, light=texture)

        return draw

    return shown(make_draw, size, 1)


def described(scene, size, folder):
    """The scene as Mitsuba's dictionary."""
    transform, camera = mitsuba().ScalarTransform4f, scene.camera
    sensor = {
        "type": "perspective",
        "fov": degrees(camera.fov_y),
        "fov_axis": "y",
        "to_world": transform().look_at(camera.position, camera.target, camera.up),
        "film": {"type": "hdrfilm", "width": size[0], "height": size[1], "filter": {"type": "box"}},
        "sampler": {"type": "multijitter", "sample_count": PATHS_PER_PIXEL},
    }
    # A depth of 2 is light that has been reflected or scattered once, and -1 is all of it.
    depth = -1 if scene.room or scene.panorama else 2
    integrator = {"type": "volpath" if scene.fog else "path", "max_depth": depth}
    parts = [integrator, sensor, *map(emitter, scene.lights)]
    for solid in scene.solids:
        shape = {"type": "sphere" if solid.shape == "ball" else "cube"}
        model = transform(np.reshape(solid.model, (4, 4)).T.tolist())
        parts.append({**shape, "to_world": model, "bsdf": bsdf(solid.material)})
    if scene.panorama:
        # The middle of its picture lies towards +z, and of ours towards -z.
        file, turned = saved_panorama(scene, folder), transform().rotate((0, 1, 0), 180)
        parts.append({"type": "envmap", "filename": str(file), "to_world": turned})
    if scene.fog:
        sensor["medium"] = {
            "type": "homogeneous",
            "sigma_t": scene.fog.density,
            "albedo": rgb(scene.fog.color),
            "phase": {"type": "hg", "g": scene.fog.anisotropy},
        }
    return {"type": "scene", **{f"part{n}": part for n, part in enumerate(parts)}}


def rgb(color, scale=1):
    return {"type": "rgb", "value": [part * scale for part in color]}


def bsdf(material):
    color = rgb(material.color)
    if material.metallic:
        roughness = material.roughness
        return {"type": "principled", "base_color": color, "metallic": 1.0, "roughness": roughness}
    if material.ior == 1:
        return {"type": "diffuse", "reflectance": color}
    lobe = {"distribution": "ggx", "alpha": material.roughness**2}
    boundary = {"int_ior": material.ior, "ext_ior": 1.0}
    return {"type": "roughplastic", "diffuse_reflectance": color, **lobe, **boundary}


def emitter(light):
    """White matte shows a lamp's `color` at a distance of 1, so its intensity is pi times that."""
    transform = mitsuba().ScalarTransform4f
    if isinstance(light, mc.PointLight):
        glow = {"type": "area", "radiance": rgb(light.color, 1 / light.radius**2)}
        return {"type": "sphere", "center": light.position, "radius": light.radius, "glow": glow}
    up = (0, 0, 1) if light.position[::2] == light.target[::2] else (0, 1, 0)
    aimed = transform().look_at(light.position, light.target, up)
    if isinstance(light, mc.SpotLight):
        edge = degrees(light.angle)
        cone = {"cutoff_angle": edge, "beam_width": edge * (1 - light.softness)}
        return {"type": "spot", "to_world": aimed, "intensity": rgb(light.color, pi), **cone}
    width, height = light.size
    return {
        "type": "rectangle",
        "to_world": aimed.scale((width / 2, height / 2, 1)),
        "glow": {"type": "area", "radiance": rgb(light.color, pi / (width * height))},
        "bsdf": {"type": "diffuse", "reflectance": 0.0},
    }
