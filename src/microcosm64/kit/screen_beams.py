"""The pass that marches a fog's beams once, for `ScreenBeams`."""

from microcosm64.kit.prop_drawer import PropDrawer
from microcosm64.render.lighting.fog import ScreenBeams
from microcosm64.render.post.beams import BeamsPicture
from microcosm64.render.renderer import Renderer


def draw_screen_beams(drawer: PropDrawer, renderer: Renderer, beams: ScreenBeams) -> None:
    scene, post_frame = renderer.scene, renderer._frame
    picture = drawer.kept((BeamsPicture, renderer), lambda: BeamsPicture(post_frame))
    width, height = (int(side * beams.scale / 100) + 1 for side in scene.size)
    for target in picture, picture.spare:
        target.resize((width, height))
    picture.uniforms, picture.gain = scene.uniforms, beams.gain
    program = drawer.program("sky.vert", "screen_beams.frag", drawer.features | {"MC_BEAMS"})
    program.draw(picture, mc_scene_depth=scene.depth)
    renderer.blur(picture, picture.spare)
    post_frame._beams = picture
