import io
import pickle

import numpy as np
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64.tools import Source, read_image, snapshot
from microcosm64.tools.sources import folders

from support import main_image

PRODUCTION = """
import microcosm64 as mc
from helpers import GREEN
from . import more

PAINT = mc.Program("glsl/paint.frag")
show = mc.Show(lambda frame: PAINT.draw(frame.target, paint=(0, GREEN, more.BLUE, 1)))
"""


def level(n):
    return main_image(f"color = vec4({n}.0 / 255.0, iTime / 255.0, 0, 1);")


def color_of(source, at=0):
    return snapshot(source, at, size=(1, 1)).getpixel((0, 0))


def production(write, folder, green):
    write(f"{folder}/helpers.py", f"GREEN = {green} / 255")
    write(f"{folder}/more.py", "BLUE = 1")
    write("outside.glsl", "uniform vec4 paint;")
    write(
        f"{folder}/glsl/paint.frag",
        '#include "../../outside.glsl"\nout vec4 c; void main() { c = paint; }',
    )
    return write(f"{folder}/main.py", "\ufeff" + PRODUCTION.replace("\n", "\r\n"))


def test_productions_find_their_own_modules_and_files(write):
    first, second = production(write, "un été", 1), production(write, "b", 22)
    assert [color_of(s) for s in (first, second.parent, first.parent)] == [
        (0, 1, 255),
        (0, 22, 255),
        (0, 1, 255),
    ]


def test_a_productions_files_are_its_folder_and_what_that_includes(write, tmp_path, monkeypatch):
    main = production(write, "p", 1)
    for ignored in ".git/x", "__pycache__/x.pyc", "env/pyvenv.cfg", ".hidden":
        write(f"p/{ignored}", "")
    names = [file.relative_to(tmp_path).as_posix() for file in Source("p").files()]
    assert names == ["outside.glsl", "p/glsl/paint.frag", "p/helpers.py", "p/main.py", "p/more.py"]
    monkeypatch.setattr(folders, "MAX_PRODUCTION_BYTES", 100)
    with pytest.raises(mc.SourceError, match="a folder of its own"):
        Source(main).files()


def test_a_set_is_its_shaders_in_name_order_for_ten_seconds_each(write):
    for name, n in ("s10.frag", 3), ("S2.GLSL", 2), ("a.frag.glsl", 1):
        write(f"set/{name}", '#include "part.frag"\n' + level(n))
    for other in "common.glsl", "part.frag", "notes.txt", "._a.frag":
        write(f"set/{other}", "// mainImage is elsewhere")
    source = Source("set")
    assert [member.name for member in source.playlist()] == ["a", "S2", "s10"]
    assert source.load().duration == 30
    assert [color_of(source, at) for at in (4, "s2", 27)] == [(1, 4, 0), (2, 0, 0), (3, 7, 0)]


def test_a_folder_with_an_image_frag_is_that_shader(write):
    write("toy/Image.frag", level(9))
    write("toy/another.frag", level(1))
    assert (color_of("toy"), Source("toy").load().duration) == ((9, 0, 0), None)


def test_a_bundled_name_has_the_other_three_for_company(write):
    source = Source("Plasma")
    assert [member.name for member in source.playlist()] == [
        "raymarch",
        "fractal",
        "plasma",
        "tunnel",
    ]
    write("plasma/mine.frag", level(5))
    assert color_of("plasma") == (5, 0, 0)


def test_a_name_stays_text_in_the_entry_module_and_a_source_pickles(write, tmp_path):
    name = 'x\'); raise SystemExit("\\{0}") #'
    write(f"set/{name}.frag", main_image("color = texture(iChannel1, pixel);"))
    Image.new("RGB", (1, 1), (1, 2, 3)).save(tmp_path / f"{name}.png")
    source = pickle.loads(pickle.dumps(Source("set", channels=[None, f"{name}.png"])))
    assert color_of(source) == (1, 2, 3)
    assert [file.suffix for file in source.files()] == [".frag", ".png"]


@pytest.mark.parametrize(
    ("where", "options", "message"),
    [
        ("nothing", {}, "no such file .the bundled ones are hello-world, raymarch"),
        ("A.py", {}, "there is 'a.py'"),
        ("empty", {}, "no main.py and no mainImage shader"),
        ("empty/a.doc", {}, "unknown extension"),
        ("a.json", {}, "it is cut short"),
        ("tunel", {}, "did you mean 'tunnel'"),
        ("a.py", {}, "defines no `show`"),
        ("a.py", {"hdr": True}, "are for shaders"),
    ],
)
def test_a_bad_source_says_why(write, where, options, message):
    for name in "a.py", "a.json", "empty/a.doc":
        write(name, "")
    with pytest.raises(mc.SourceError, match=message):
        Source(where, **options).load()


def encoded(image, format="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("image", "texel"),
    [
        (Image.new("L", (1, 1), 7), [7, 7, 7, 255]),
        (Image.new("LA", (1, 1), (7, 9)), [7, 7, 7, 9]),
        (Image.new("RGBA", (1, 1), (1, 2, 3, 0)), [1, 2, 3, 0]),
        (Image.new("RGB", (1, 1), (255, 0, 51)).convert("P"), [255, 0, 51, 255]),
        (Image.fromarray(np.full((1, 1), 257 * 100, "u2")), [100, 100, 100, 255]),
    ],
)
def test_each_kind_of_image_becomes_rgba(window, write, image, texel):
    assert mc.Texture(*read_image(write("a.PNG", encoded(image)))).read().tolist() == texel


def test_a_photograph_is_turned_as_its_exif_says(write):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read_image(write("a.jpg", encoded(Image.new("RGB", (4, 2)), "JPEG", exif=exif)))[0] == (
        2,
        4,
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"text", "not one of PNG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1\n", "not one of PNG"),
        (encoded(Image.effect_noise((64, 64), 50))[:999], "truncated"),
        (b"P6 20000 1 255 ", "past 16384 pixels"),
        (b"P6 16000 16000 255 ", "megapixels"),
    ],
    ids=range(5),
)
def test_an_unreadable_image_is_named(write, content, message):
    with pytest.raises(mc.SourceError, match=rf"cannot read the image a\.png: .*{message}"):
        read_image(write("a.png", content))
