"""`doctor`'s words, and that `doctor --test` names whatever is broken."""

import os
import re
import signal
import sys
import time
from contextlib import contextmanager
from functools import partial
from unittest import mock

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import microcosm64 as mc
from microcosm64.gl import program_source
from microcosm64.gl.table import Table
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools import Source
from microcosm64.tools.cli.microcosm import microcosm
from microcosm64.tools.doctor import driver, findings, reference_show, report, self_test
from microcosm64.tools.doctor.isolation import ChildProcess
from microcosm64.tools.doctor.trial import Trial

from support import ROOT, assert_glslang_takes, linked_shaders, run

KNOWN_ANSWERS = [name for name in self_test.SCENES if name != "the show"]
AT_3_3 = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
STORE_AGAIN = "run: python -m microcosm64.tools.doctor.reference_show"

# The file that errors would name, some GLSL, what the driver gets instead, and what must fail.
FAULTS = {
    "hash": ("noise.glsl", "x >> 15", "x >> 14", ["noise"]),
    "instances": ("mesh.glsl", "gl_VertexID >> 12", "gl_VertexID >> 13", ["instancing"]),
    "pow": ("shader_scenes.py", "? flip : 1.0", "? 1.0 : 1.0", ["shader dialect"]),
    "buffer": ("buffer_a.frag", "= mc_color", "= min(mc_color, 1.0)", ["shader buffers"]),
    "cube": ("cube_a.frag", "mc_face *", "transpose(mc_face) *", ["shader cubemap"]),
    "blur": ("blur.frag", "texels * texel_uv", "0.5 * texels * texel_uv", ["shader bloom"]),
    "average": ("weighted.frag", "* weight", "* weight * 0.99", ["film samples"]),
    "agx": ("color.glsl", "0.4298", "0.4598", ["tone maps"]),
    "lambert": ("lighting.glsl", ") * n_l;", ") * sqrt(n_l);", ["sunlight"]),
    "shadow": ("shadow.glsl", "vec3(at, min", "vec3(at.yx, min", ["shadows"]),
    "history": ("taa.frag", "float share = 0.07", "float share = 7.0", ["TAA"]),
    "motion": ("view.glsl", "clamp(back_uv,", "clamp(back_uv.yx,", ["motion blur"]),
    "horizon": ("occlusion.frag", "2.0 / radius * range", "2.0 * range", ["occlusion"]),
    "disc": (
        "bokeh_gather.frag",
        "offset * texel_uv",
        "offset * 2.0 * texel_uv",
        ["depth of field"],
    ),
    "tent": ("bloom_up.frag", "- 0.5)", "- 0.25)", ["bloom"]),
    "normals": ("mesh.glsl", "cross(m[2], m[0])", "cross(m[0], m[2])", ["sunlight", "sculpting"]),
    "infinity": (
        "half_float.glsl",
        "return light.r +",
        "return !any(isinf(light)) && light.r +",
        ["shader bloom", "overflow"],
    ),
    "syntax": ("bloom_down.frag", "void main", "void main(", KNOWN_ANSWERS[-10:]),
}


@contextmanager
def broken(file, old, new):
    link, changed = program_source.link, []

    def edited(line):
        if file not in line.place or old not in line.text:
            return line
        changed.append(line)
        return line._replace(text=line.text.replace(old, new))

    def link_edited(stages, *arguments):
        return link({kind: [*map(edited, lines)] for kind, lines in stages.items()}, *arguments)

    with mock.patch.object(program_source, "link", link_edited):
        yield
    assert changed, f"{file} no longer has {old!r}"


def failures(names):
    return [name for name in names if self_test.run(name).has_failed]


@pytest.fixture
def doctor_test(write, monkeypatch):
    """Runs the command with only those scenes, and gives its status and its report."""

    def doctor_test(*names):
        monkeypatch.setattr(self_test, "SCENES", {name: self_test.SCENES[name] for name in names})
        result = CliRunner().invoke(microcosm, ["doctor", "--test"], catch_exceptions=False)
        return result.exit_code, result.output

    return doctor_test


def verdicts(text):
    return {
        name: word for word, name in re.findall(r"^(ok|FAILED|skipped) +(.+?)(?::| \()", text, re.M)
    }


def test_every_known_answer_holds_here_in_glsl_that_is_valid(tmp_path):
    with linked_shaders() as shaders:
        trials = [*map(self_test.run, KNOWN_ANSWERS)]
    assert [check for trial in trials for check in trial.checks if not check.holds] == []
    assert all(trial.checks for trial in trials)
    assert [note for trial in trials for note in trial.notes if "logged" in note] == []
    assert_glslang_takes(shaders, tmp_path)


def test_a_broken_pass_fails_its_scene_and_not_the_next():
    with broken(*FAULTS["disc"][:3]):
        assert failures(["depth of field", "bloom"]) == ["depth of field"]


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_each_broken_pass_fails_its_own_scene_alone(fault):
    *edit, named = FAULTS[fault]
    with broken(*edit):
        assert failures(KNOWN_ANSWERS) == named


@pytest.mark.parametrize(
    ("entry", "name"),
    [("BlendFuncSeparate", "blending"), ("GenerateMipmap", "mipmaps"), ("DepthFunc", "depth")],
)
def test_a_driver_that_ignores_a_call_is_noticed(monkeypatch, entry, name):
    def resolve(table, wanted, *types, **options):
        return mock.Mock() if wanted == f"gl{entry}" else plain(table, wanted, *types, **options)

    plain = Table.resolve
    monkeypatch.setattr(Table, "resolve", resolve)
    assert failures([name]) == [name]


def run_on_a_bad_driver(name):
    """In the child process."""
    if name == "depth":
        os.kill(os.getpid(), signal.SIGKILL)
    if name == "instancing":
        with broken("mesh.glsl", "vec2 grid_uv", "vec2 vec2 grid_uv"):
            return self_test.run(name)
    if name == "noise":
        with broken(*FAULTS["hash"][:3]):
            return self_test.run(name)
    return self_test.run(name)


def test_the_report_goes_on_past_a_crash_a_refusal_and_a_wrong_picture(doctor_test, monkeypatch):
    monkeypatch.setattr(self_test, "run", run_on_a_bad_driver)
    monkeypatch.syspath_prepend(ROOT)  # for the child to import this file
    status, text = doctor_test("depth", "instancing", "noise", "uniforms")
    assert status == 1
    assert [*verdicts(text).values()] == ["FAILED", "FAILED", "FAILED", "ok"]
    assert "!  the process died: Killed" in text
    assert re.search(r"!  microcosm64/glsl/mesh.glsl:\d+: error", text)
    assert re.search(r"!  hashes: wanted 0\.\d+ within 1e-06, found 0\.\d+ at \(\d+, \d+\)", text)
    assert "1 passed, 0 skipped, 3 failed: depth, instancing, noise" in text
    assert str(ROOT) not in text
    assert "microcosm-doctor.png" in text
    assert os.listdir() == ["microcosm-doctor.png"]
    assert np.std(np.asarray(Image.open("microcosm-doctor.png"))) > 20


def test_at_3_3_the_3d_scenes_say_what_they_need(doctor_test, monkeypatch):
    for variable, value in AT_3_3.items():
        monkeypatch.setenv(variable, value)
    status, text = doctor_test("raster", "compute", "TAA", "the show")
    assert (status, verdicts(text)["raster"], os.listdir()) == (0, "ok", [])
    for needs in "compute: needs OpenGL 4.3", "TAA: needs OpenGL 4.1", "show: needs OpenGL 4.1":
        assert needs in text
    assert "no 3D, which needs 4.1; no compute, which needs 4.3; no GPU is in use" in text
    assert "OpenGL 3.3 on llvmpipe" in text
    headings = re.findall(r"^\w+", text.partition("\n\n")[0], re.M)
    assert headings == "Version Python System Driver Release Features Limits".split()


@pytest.mark.slow
def test_with_no_driver_the_report_says_so_and_fails(write):
    result = run("microcosm", "doctor", "--test", env={"__EGL_VENDOR_LIBRARY_FILENAMES": "none"})
    assert (result.returncode, result.stderr) == (1, "")
    assert b"Driver    FAILED: " in result.stdout


@pytest.mark.slow
def test_a_child_that_hangs_is_stopped_and_replaced():
    with ChildProcess() as child:
        first = child.call(os.getpid, 60)
        with pytest.raises(mc.GLError, match="it hung"):
            child.call(partial(time.sleep, 1000), 0.01)
        assert child.call(os.getpid, 60) != first
        with pytest.raises(ProcessLookupError):
            os.kill(first, 0)


def test_what_is_not_a_number_fails():
    trial = Trial("nan")
    trial.expect("a number", np.nan, 0, 1)
    trial.compare("a picture", np.array([[[0.0], [np.nan]]]), 0, 1)
    assert [check.holds for check in trial.checks] == [False, False]
    assert trial.checks[1].text.endswith("found nan at (1, 0), the worst of 1 wrong in 2")


def test_the_report_names_none_of_the_users_folders(monkeypatch):
    monkeypatch.setenv("HOME", "/home/Jo Bloggs")
    monkeypatch.chdir(ROOT)
    text = f"/home/Jo Bloggs/a {sys.prefix}/b {ROOT}/src/microcosm64/c src/microcosm64/d {ROOT}/e"
    assert report.without_paths(text) == "~/a <python>/b microcosm64/c microcosm64/d ./e"
    monkeypatch.chdir("/")
    assert report.without_paths("4.5 / 4.6.") == "4.5 / 4.6."


def worst_error(name, drawn):
    return reference_show.tile_errors(*reference_show.found_and_wanted(name, drawn)).max()


@pytest.mark.parametrize("name", reference_show.MOMENTS)
def test_the_stored_moments_are_of_todays_show(name):
    """The show's own tests hold it to these golden frames, by the same margin."""
    golden = Image.open(ROOT / f"tests/hello_world/golden/{reference_show.MOMENTS[name]}.png")
    assert worst_error(name, golden) < 8.5 / 255, STORE_AGAIN
    assert (reference_show.STORED / f"{name}.png").stat().st_size < 10_000


@pytest.mark.slow
def test_storing_the_moments_again_changes_next_to_nothing(tmp_path, monkeypatch):
    stored = reference_show.STORED
    monkeypatch.setattr(reference_show, "STORED", tmp_path)
    reference_show.store()
    assert sorted(os.listdir(tmp_path)) == sorted(os.listdir(stored))
    for file in stored.iterdir():
        old, new = (np.asarray(Image.open(each), float) for each in (file, tmp_path / file.name))
        assert abs(old - new).mean() < 1, STORE_AGAIN


@pytest.mark.slow
def test_a_fault_in_one_act_of_the_show_fails_its_moments_alone():
    trial = Trial("the show")
    with (
        broken("sea/water.glsl", "vec3(0.002, 0.03, 0.09)", "vec3(0.09, 0.03, 0.002)"),
        mc.HeadlessWindow((1, 1)),
        LoadedShow(Source().load()) as loaded,
    ):
        for name, moment in reference_show.MOMENTS.items():
            reference_show.compare(trial, name, reference_show.still(loaded, moment))
    assert {check.text.split(",")[0] for check in trial.checks if not check.holds} == {"reef"}


@pytest.mark.slow
def test_the_whole_command_passes_here(write):
    result = run("microcosm", "doctor", "--test", timeout=1800)
    text = result.stdout.decode()
    assert (result.returncode, result.stderr, os.listdir()) == (0, "", []), text
    assert verdicts(text) == dict.fromkeys(self_test.SCENES, "ok")


@pytest.mark.parametrize(
    ("renderer", "is_software"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", True),
        ("softpipe", True),
        ("zink Vulkan 1.3(llvmpipe (LLVM 15.0.6, 256 bits) (MESA_LLVMPIPE))", True),
        ("Apple Software Renderer", True),
        ("D3D12 (Microsoft Basic Render Driver)", True),
        ("zink (SwiftShader Device (Subzero))", True),
        ("D3D12 (NVIDIA GeForce RTX 3060)", False),
        ("AMD Radeon RX 6600 (radeonsi, navi23, LLVM 15.0.6, DRM 3.49)", False),
        ("Apple M1", False),
    ],
)
def test_a_software_driver_is_known_by_its_name(renderer, is_software):
    assert driver.is_software(renderer) == is_software


@pytest.mark.parametrize(
    ("version", "words"),
    [
        ((4, 0), ["no 3D, which needs 4.1", "no compute, which needs 4.3"]),
        ((4, 1), ["3D is available", "no compute, which needs 4.3"]),
        ((4, 3), ["3D is available", "compute is available"]),
    ],
)
def test_doctor_says_whether_3d_and_compute_are_available(window, version, words):
    with mock.patch.object(mc.GL, "version", version):
        assert driver.abilities()[:2] == words


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_advice_about_sound_fits_the_system(monkeypatch, system):
    from microcosm64.platform import portaudio

    monkeypatch.setattr(portaudio, "PortAudioSink", mock.Mock(side_effect=OSError("no device")))
    with mock.patch.object(sys, "platform", system), pytest.raises(mc.OutputError) as raised:
        findings._sound()
    assert re.fullmatch("no device: choose an output device in .*Sound", str(raised.value))
