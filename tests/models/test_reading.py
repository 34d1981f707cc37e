"""What the readers make of files, good and bad. Nothing is drawn."""

import copy
import logging
import re
import sys

import numpy as np
import pytest
import trimesh

import microcosm64 as mc
from microcosm64.formats.models import folder, textures
from microcosm64.formats.models.polygons import distinct_rows
from microcosm64.formats.models.quantise import _planes
from microcosm64.formats.models.reader import read_model
from microcosm64.kit.model_parts import _interleaved, _numbers

from model_files import SAMPLES, SQUARE, Gltf, ply, png, skinned, with_everything

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 1\n"


def corners(file, **options):
    """For each triangle of each mesh, three rows of position, normal, uv and any more."""
    found = []
    for mesh in read_model(file, **options)[2]:
        for _, origin, (indices, columns, _) in mesh:
            rows = np.reshape(_interleaved(columns), (-1, len(columns))).astype(float)
            rows[:, :3] += origin
            found.append(rows[[*_numbers(indices)]].reshape(-1, 3, len(columns)))
    return np.vstack(found)


def areas(triangles):
    a, b, c = triangles[..., :3].transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2


def refusal(file):
    with pytest.raises(mc.SourceError, match=f"cannot read the model {file.name}: ") as caught:
        read_model(file)
    return str(caught.value)


@pytest.mark.parametrize("kind", "glb obj ply text.ply stl text.stl".split())
def test_it_reads_what_another_program_wrote(write, kind, caplog):
    mesh = trimesh.creation.torus(3, 1, 9, 7).apply_translation((5, -2, 1))
    how = {"text.ply": ("ply", {"encoding": "ascii"}), "text.stl": ("stl_ascii", {})}
    name, options = how.get(kind, (kind, {}))
    found = corners(write(f"ring.{kind.upper()}", mesh.export(file_type=name, **options)))
    wanted = mesh.triangles[..., [0, 2, 1]] * (1, 1, -1) if "stl" in kind else mesh.triangles
    assert found[..., :3] == pytest.approx(wanted, abs=1e-4)
    assert (found[..., 3:6] * areas(found)[:, None]).sum(2).min() > 0
    assert not caplog.messages


@pytest.mark.parametrize("bits", [4, 10, 24])
def test_a_vertex_moves_by_under_a_step_however_far_it_is_from_the_origin(write, bits):
    points = np.random.default_rng(0).random((300, 3)) * 5 + 4e6
    lines = [f"v {x!r} {y!r} {z!r}" for x, y, z in points.tolist()]
    lines += [f"f {n} {n + 1} {n + 2}" for n in range(1, 300, 3)]
    error = abs(
        corners(write("a.obj", "\n".join(lines)), bits=bits)[..., :3].reshape(-1, 3) - points
    )
    assert 5 / 2**bits / 4 < error.max() <= 5 / 2**bits


def test_a_mesh_with_no_normals_is_smooth_but_for_its_creases(write):
    found = corners(write("a.ply", trimesh.creation.cylinder(1, 2, 24).export(file_type="ply")))
    is_cap = abs(areas(found)[:, 2]) > 1e-3
    assert found[is_cap, :, 3:6] == pytest.approx(found[is_cap, :, :3] * (0, 0, 1), abs=1e-3)
    assert found[~is_cap, :, 3:6] == pytest.approx(found[~is_cap, :, :3] * (1, 1, 0), abs=1e-3)


@pytest.mark.parametrize("format", ["ascii", "binary_little_endian", "binary_big_endian"])
@pytest.mark.parametrize("way", [1, -1])
def test_faces_may_differ_in_size_and_be_concave(write, format, way):
    ell = [(2, 0, 0), (2, 1, 0), (1, 1, 0), (1, 2, 0), (0, 2, 0), (0, 0, 0)]
    faces = [(0, 1, 2)[::way], tuple(range(6))[::way]]
    signed = way * areas(corners(write("a.ply", ply(ell, faces, format))))[:, 2]
    assert (signed.sum(), signed.min() >= 0) == (3.5, True)


def test_the_colours_of_ply_and_obj_are_srgb(write):
    in_ply = write("a.ply", ply(SQUARE, [(0, 1, 2)], colors=[(255, 128, 0)] * 4))
    in_obj = write("a.obj", "v 0 0 0 1 .502 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
    for file in in_ply, in_obj:
        assert 1 - corners(file)[0, 0, 8:11] == pytest.approx((1, 0.216, 0), abs=1e-3)


def test_a_ply_may_have_a_texture_and_a_uv_for_each_corner(write):
    write("skin.png", png([[[1, 2, 3]]]))
    text = ply(SQUARE, [(0, 1, 2)]).decode().replace("3 0 1 2\n", "3 0 1 2 6 0 0 1 0 .5 1\n")
    more = "property list uchar float texcoord\ncomment TextureFile skin.png\nend_header"
    file = write("a.ply", text.replace("end_header", more))
    assert corners(file)[0, :, 6:].tolist() == [[0, 0], [1, 0], [0.5, 1]]
    assert read_model(file)[0][0][2] == bytes([1, 2, 3, 255])


def test_an_obj_from_windows_has_its_materials_and_relative_indices(write, caplog):
    write("maps/red tin.png", png([[[255, 0, 0]]]))
    tin = "newmtl tin\nKd 0 0 0\nTr 1\nmap_Kd -s 2 4 1 -o .5 0 0 maps\\Red Tin.PNG\n"
    write("my toy.mtl", tin + "newmtl pane\nKd .1 .2 .3\nd .25\nNs 30\nmap_Bump x.png")
    faces = "usemtl tin\nf -3/1 -2/2 \\\n-1/-1\nv 0 0 5 # top\nusemtl pane\nf -1 1 2\nl 1 2\n"
    text = "\ufeffmtllib my toy.mtl lost.mtl\n" + TRIANGLE + faces
    file = write("a.obj", text.replace("\n", "\r\n"))
    found, (pictures, materials, *_) = corners(file), read_model(file)
    assert found[0, :, 6:].tolist() == [[0.5, 0], [2.5, 4], [2.5, 4]]
    assert found[1, :, :3].tolist() == [[0, 0, 5], [0, 0, 0], [1, 0, 0]]
    assert materials["tin"][:2] == ({"two_sided": True, "color": (1, 1, 1)}, {"color": 0})
    assert pictures == [((1, 1), "srgba8", b"\xff\0\0\xff", "mipmap", "repeat")]
    pane = {"color": (0.1, 0.2, 0.3), "alpha": 0.25, "blend": "alpha", "roughness": 0.5}
    assert materials["pane"][0] == pane | {"two_sided": True}
    left_out = "the missing file 'lost.mtl'; lines; the material statement 'map_bump'"
    assert caplog.messages == [f"a.obj: left out: {left_out}"]


@pytest.mark.parametrize(("mode", "order"), [(5, (0, 1, 3, 2)), (6, (0, 1, 2, 3))])
def test_strips_and_fans_face_one_way(write, mode, order):
    gltf = Gltf()
    gltf.add("nodes", mesh=gltf.mesh(indices=order))
    gltf.primitive["mode"] = mode
    assert areas(corners(write("a.gltf", gltf.text()))).tolist() == [[0, 32, 0]] * 2


def test_an_accessor_may_be_interleaved_normalised_and_sparse(write):
    gltf = Gltf()
    gltf.add("nodes", mesh=gltf.mesh(indices=(0, 1, 2)))
    rows = np.int8([[9, 0, 0, 0], [9, 127, 0, 0], [9, 0, -128, 0], [9, 0, 0, 0]])
    sparse = {"count": 1, "values": {"bufferView": gltf.view(bytes([0, 0, 127]))}}
    sparse["indices"] = {"bufferView": gltf.view(b"\0"), "componentType": 5121}
    gltf["accessors"][0] |= {"componentType": 5120, "normalized": True, "sparse": sparse}
    gltf["accessors"][0] |= {"bufferView": gltf.view(rows.tobytes(), byteStride=4), "byteOffset": 1}
    gltf["extensionsRequired"] = ["KHR_mesh_quantization"]
    write("my data.bin", bytes(gltf.binary))
    found = corners(write("a.gltf", gltf.text("my%20data.bin")))
    assert found[0, :, :3].tolist() == [[0, 0, 1], [1, 0, 0], [0, -1, 0]]


def test_a_skinned_model_stands_in_its_rest_pose_with_a_warning(write, caplog):
    model = mc.Model(write("a.glb", skinned().glb()))
    assert (model.bounds, model.duration) == (((-4, 4, -4), (4, 4, 4)), 0)
    assert caplog.messages == ["a.glb: left out: skinning, so it stands in its rest pose"]


def test_what_is_left_out_is_named_once(write, caplog):
    gltf = Gltf()
    coat = {"clearcoatFactor": 1, "clearcoatNormalTexture": gltf.texture([[0]])}
    material = {
        "name": "m",
        "extensions": {"KHR_materials_clearcoat": coat, "KHR_materials_sheen": {}},
    }
    material |= {"normalTexture": {"index": 0}, "emissiveTexture": {"index": 0, "texCoord": 1}}
    node = gltf.square(material)
    gltf["meshes"][0]["primitives"].append(gltf.primitive | {"mode": 1})
    gltf.add("nodes", name="plan", camera=gltf.add("cameras", orthographic={}))
    gltf.animate(node, "weights", [0], [0])
    gltf["extensionsUsed"] = ["KHR_lights_punctual", "KHR_materials_clearcoat"]
    file = write("a.glb", gltf.glb())
    assert read_model(file) is read_model(file)
    (message,) = caplog.messages
    assert message.removeprefix("a.glb: left out: ").split("; ") == [
        "KHR_lights_punctual",
        "clearcoatNormalTexture",
        "KHR_materials_sheen",
        "the emission map of 'm', whose uv differs from the others'",
        "points and lines",
        "the orthographic camera 'plan'",
        "the animation of morph targets",
    ]


def test_it_is_read_again_once_one_of_its_files_is_saved(write):
    file = write("a.obj", f"mtllib a.mtl\n{TRIANGLE}usemtl m\nf 1 2 3")
    for color in "1", "0.5":
        write("a.mtl", f"newmtl m\nKd {color}")
        assert read_model(file)[1]["m"][0]["color"] == (float(color),) * 3


def test_textures_are_shared_and_shrink_whatever_their_alpha(write):
    gltf = Gltf()
    rows = np.full((8, 16, 4), (200, 100, 50, 0))
    for _ in range(2):
        gltf.square({"emissiveTexture": gltf.texture(rows)})
    (picture,) = read_model(write("a.glb", gltf.glb()), texture_size=4)[0]
    assert picture[:3] == ((4, 2), "srgba8", bytes([200, 100, 50, 0] * 8))


@pytest.mark.parametrize(
    "name",
    [
        "../b.bin",
        "..%2Fb.bin",
        "in/../../b.bin",
        "..\\b.bin",
        "link.bin",
        "ABSOLUTE",
        "C:\\b.bin",
        "file:b.bin",
    ],
)
def test_a_path_may_not_lead_out_of_the_models_folder(write, name, monkeypatch):
    gltf = with_everything()
    outside = write("b.bin", bytes(gltf.binary))
    name = name.replace("ABSOLUTE", str(outside))
    files = write("model/a.gltf", gltf.text(name)), write("model/a.obj", f"mtllib {name}")
    files[0].with_name("link.bin").symlink_to(outside)
    monkeypatch.chdir("model")
    for file in files[: 1 if "%" in name else 2]:
        assert "leads out of the model's folder" in refusal(file)


def changed(gltf, path, value):
    gltf = part = copy.deepcopy(gltf)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return gltf


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("extensionsRequired", ["KHR_draco_mesh_compression"], "requires KHR_draco_mesh_comp"),
        ("asset version", "1.0", "export it as glTF 2.0"),
        ("nodes 0 children", [1], "nodes[1] has two parents, or is its own ancestor"),
        ("nodes 0 mesh", 5, "meshes[5], and has 1"),
        ("nodes 0 mesh", -1, "nodes[0].mesh: Input should be greater"),
        ("nodes 0 mesh", None, "it has no triangles"),
        ("nodes 1 scale", [0, 0, 0], "it has no size"),
        ("accessors 0 count", 5, "accessors[0] does not fit"),
        ("accessors 0 count", 3, "has the index 3, and 3 vertices"),
        ("accessors 0 type", "VEC2", "must be VEC3"),
        ("accessors 3 count", 2**26, "accessors[3].count: Input should be less"),
        ("bufferViews 0 byteLength", 50, "images[0] is damaged"),
        ("bufferViews 1 byteOffset", 9999, "it may be cut short"),
        ("images 0", {"uri": "gone.png"}, "it needs 'gone.png': no such file"),
        ("meshes 0 primitives", [{"attributes": {"POSITION": 0}}], "not whole triangles"),
    ],
)
def test_a_damaged_gltf_is_told_what_is_wrong(write, path, value, words):
    keys = [int(key) if key.isdigit() else key for key in path.split()]
    assert words in refusal(write("a.glb", changed(with_everything(), keys, value).glb()))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.glb", SAMPLES["a.glb"][:-9], "cut short"),
        ("a.gltf", "<html>", "it is not glTF: Invalid JSON"),
        ("a.obj", TRIANGLE + "f 1 2 4", "names v number 4, and the file has 3"),
        ("a.obj", TRIANGLE + "f 1 2 -4", "names v number"),
        ("a.obj", "v 0 0 0\nv 1,5 0 0", "line 2: 'v 1,5 0 0' needs three numbers"),
        ("a.obj", TRIANGLE + "v nan 0 0\nf 1 2 4", "positions must be finite"),
        ("a.obj", TRIANGLE.encode("utf-16"), "save it as UTF-8"),
        ("a.obj", TRIANGLE + "f" + " 1" * 16385, "limit of 16,384 corners"),
        ("a.ply", SAMPLES["binary.ply"][:-1], "cut short"),
        ("a.ply", SAMPLES["text.ply"].replace(b"vertex 5", b"vertex 16777217"), "past the limit"),
        ("a.ply", ply(SQUARE, []), "a point cloud is not drawn"),
        ("a.ply", ply(SQUARE, [(0, 1, 4)]), "not among its 4"),
        ("a.stl", SAMPLES["binary.stl"][:-1], "cut short"),
        ("a.stl", SAMPLES["text.stl"][:-12], "cut short"),
        ("a.fbx", "", "a model is .glb, .gltf, .obj, .ply, .stl"),
    ],
    ids=lambda value: (
        value if isinstance(value, str) and value.isprintable() and len(value) < 40 else ""
    ),
)
def test_a_damaged_file_is_told_what_is_wrong(write, name, content, words):
    assert words in refusal(write(name, content))


def test_a_small_file_cannot_ask_for_more_than_the_limits(write, monkeypatch):
    gltf = with_everything()
    gltf["accessors"][3] = {"componentType": 5125, "type": "SCALAR", "count": 3 * 2**24}
    gltf["meshes"][0]["primitives"] *= 2
    assert "limit of 16,777,216 triangles" in refusal(write("a.glb", gltf.glb()))
    monkeypatch.setattr(textures, "MAX_TEXELS", 5)
    assert "limit of 5 texels" in refusal(write("b.glb", SAMPLES["a.glb"]))
    monkeypatch.setattr(folder, "MAX_BYTES", 99)
    assert "limit of 99 bytes" in refusal(write("c.glb", SAMPLES["a.glb"]))


def places(part, path=()):
    if isinstance(part, dict | list):
        for key in part if isinstance(part, dict) else range(len(part)):
            yield (*path, key)
            yield from places(part[key], (*path, key))


def damaged(name, rng):
    data = SAMPLES[name]
    if name.endswith(("glb", "gltf")) and rng.random() < 0.8:
        gltf = with_everything() if name.endswith("glb") else skinned()
        paths, values = [*places(gltf)], [0, 1, 2, 3, -1, 1e14, 1e300, "VEC4", None, [], {}, 5121]
        gltf = changed(gltf, paths[rng.integers(len(paths))], values[rng.integers(len(values))])
        return gltf.glb()
    words = re.split(rb"(\s)", data)
    if rng.random() < 0.5:
        others = [*words, b"nan", b"-1", b"1e300", b"9" * 30]
        words[rng.integers(len(words))] = others[rng.integers(len(others))]
        return b"".join(words)
    at = rng.integers(len(data))
    return data[:at] + rng.bytes(rng.integers(3)) + data[at + rng.integers(3) :]


@pytest.mark.parametrize("count", [60, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", SAMPLES)
def test_any_damage_gives_a_model_or_our_error(write, name, count, caplog):
    caplog.set_level(logging.ERROR)
    rng, refused = np.random.default_rng(0), 0
    for number in range(count):
        try:
            props = mc.Model(write(f"{number}{name}", damaged(name, rng))).props(0.5)
            assert np.isfinite([prop.model for prop in props]).all()
        except mc.SourceError:
            refused += 1
    assert 0 < refused < count


def test_ten_times_the_nodes_take_ten_times_the_calls(write):
    def calls(count):
        gltf, seen = Gltf(), []
        gltf.square()
        for index in range(count):  # a chain, which is too deep for recursion
            gltf.add("nodes", name="link", mesh=0, children=[index], translation=[1, 0, 0])
        file = write(f"{count}.glb", gltf.glb())
        sys.setprofile(lambda *event: seen.append(None))
        try:
            assert len(mc.Model(file).props()) == count + 1
        finally:
            sys.setprofile(None)
        return len(seen)

    calls(1)
    assert 7 < calls(1500) / calls(150) < 11


@pytest.mark.parametrize("count", [0, 1, 5000])
def test_rows_are_numbered_in_the_order_of_their_first_use(count):
    rows, seen = np.random.default_rng(1).integers(-9, 9, (count, 3)) / 4, {}
    expected = [seen.setdefault(tuple(row), len(seen)) for row in rows]
    firsts, numbers = distinct_rows(rows)
    assert numbers.tolist() == expected
    assert firsts.tolist() == [expected.index(number) for number in range(len(seen))]


@pytest.mark.parametrize("reach", [0, 127, 128, 129, 2**15, 2**31, 2**52])
def test_stored_numbers_come_back_exactly(reach):
    numbers = [reach, 0, -reach, reach, reach // 3]
    assert [*_numbers(_planes(np.array(numbers)))] == numbers
