"""The runtime's limits, the installed package, and the manual's claims."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.packing import NEVER_PACKED, is_runtime

from support import ROOT, main_image, probe, run

PACKAGE = ROOT / "src" / "microcosm64"
MODULES = {
    file: ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in PACKAGE.rglob("*.py")
}
RUNTIME = [file for file, name in MODULES.items() if is_runtime(name)]
PAGES = ROOT / "README.md", *(ROOT / "docs").glob("*.md")
GENERATED = "api.md", "glsl.md"
MANUAL = "".join(page.read_text() for page in PAGES if page.name not in GENERATED)
NEWER_THAN_3_10 = {"tomllib", "annotationlib", "compression"}


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **options
    )


def test_no_modules_import_each_other_in_a_circle():
    """Not even from inside a function. An import that only an annotation needs does not count."""
    graph = grimp.build_graph("microcosm64", exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) >= len(RUNTIME)


def test_the_runtime_has_few_marks_for_the_packer():
    mark = r"@authoring_only|FEATURES\.|baked_constant\(|baked_data\("
    texts = [file.read_text() for file in RUNTIME if file.name != "packing.py"]
    assert 0 < len(re.findall(mark, "".join(texts))) <= 25


def test_the_runtime_is_python_3_10_and_imports_only_the_standard_library():
    imported = set()
    for file in RUNTIME:
        for node in ast.walk(ast.parse(file.read_text(), file, feature_version=(3, 10))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    assert imported - (sys.stdlib_module_names - NEWER_THAN_3_10) == {"microcosm64"}


def test_the_runtime_uses_nothing_that_the_standard_library_gained_after_3_10(tmp_path):
    skipped = ",".join(f"microcosm64.{name}.*" for name in NEVER_PACKED)
    settings = f"[mypy]\nmypy_path = {PACKAGE.parent}\n[mypy-{skipped}]\nfollow_imports = silent"
    (tmp_path / "mypy.ini").write_text(settings)
    result = python("-m", "mypy", "--python-version", "3.10", *RUNTIME, cwd=tmp_path)
    assert result.returncode == 0, result.stdout


def test_the_runtime_draws_with_no_site_packages():
    code = f"""import sys; sys.path.insert(0, {str(PACKAGE.parent)!r})
import microcosm64 as mc
show = mc.Show(mc.ShaderScene(mc.Glsl({main_image("color.g = 9.0;")!r}), hdr=True))
with mc.HeadlessWindow((1, 1)) as window, mc.Player(show, window) as player:
    player.draw()
    print(list(window.read()))"""
    result = python("-I", "-S", "-O", "-c", code)
    assert (result.stdout, result.stderr) == ("[0, 255, 0, 255]\n", "")


def test_a_raw_film_loads_no_heavy_library():
    result = python(
        "-X",
        "importtime",
        "-m",
        "microcosm64",
        "render",
        "plasma",
        "-o",
        "-",
        "--size",
        "1x1",
        "--frames",
        1,
        errors="replace",
    )
    loaded = set(re.findall(r"\| +(\w+)$", result.stderr, re.MULTILINE))
    assert (result.returncode, "click" in loaded) == (0, True)
    assert not loaded & {"av", "numpy", "PIL", "rich", "glfw", "watchfiles", "numba"}


def both_commands_work(scripts, folder, env=None):
    film = "render", "tunnel", "-o", "a.mp4", "--size", "32x18", "--frames", "2", "--samples", "2"
    subprocess.run([scripts / "microcosm", *film], cwd=folder, env=env, check=True)
    subprocess.run(
        [scripts / "lumen", *"--render plasma . 1 1 8 8 1".split()], cwd=folder, env=env, check=True
    )
    return probe(folder / "a.mp4")["nb_read_frames"] == "2" and (folder / "frame0000.ppm").exists()


def files_in(folder):
    found = (each.relative_to(folder) for each in folder.rglob("[!.]*") if each.is_file())
    return {each.as_posix() for each in found if "__pycache__" not in each.parts}


def test_a_wheel_holds_everything(tmp_path):
    site = tmp_path / "site"
    python(
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--target",
        site,
        ROOT,
        check=True,
    )
    env = {"PYTHONPATH": str(site)}
    assert python("-c", "import microcosm64 as m; print(m.__file__)", env=env).stdout.startswith(
        str(site)
    )
    assert {"py.typed", "glsl/noise.glsl"} <= files_in(PACKAGE) == files_in(site / "microcosm64")
    assert both_commands_work(site / "bin", tmp_path, env)


@pytest.mark.slow
def test_it_installs_from_a_git_url_into_a_new_environment(tmp_path):
    python("-m", "venv", tmp_path / "env", check=True)
    scripts = tmp_path / "env" / "bin"
    subprocess.run([scripts / "pip", "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True)
    assert both_commands_work(scripts, tmp_path)


def test_the_manual_names_all_of_the_public_api_and_nothing_else():
    for prefix, module in ("mc", mc), ("tiny", mc.tiny), ("tools", tools):
        named = set(re.findall(rf"(?<![\w/.]){prefix}\.([A-Za-z_]\w*)", MANUAL)) - {"md", "py"}
        assert named == set(module.__all__)


def test_the_manuals_links_lead_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^)#]+)", page.read_text())
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_the_manual_builds_into_a_site_with_the_api_in_it(tmp_path):
    result = run("mkdocs", "build", "--strict", "--site-dir", tmp_path, cwd=ROOT)
    assert result.returncode == 0, result.stderr
    reference = (tmp_path / "api.html").read_text()
    assert [name for name in mc.__all__ if f'id="microcosm64.{name}"' not in reference] == []


@pytest.fixture
def blocks():
    return re.findall(r"```(?:python|glsl)\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def files(blocks, write):
    """A block that starts with a file's name is that file."""
    named = ((re.match(r"(?:#|//) (\S+)\n", block), block) for block in blocks)
    return [write(name[1], block) for name, block in named if name]


@pytest.mark.slow
def test_the_tutorials_last_commands_work(files):
    lines = re.findall(
        r"^microcosm (?:render|pack).*", (ROOT / "docs/tutorial.md").read_text(), re.M
    )
    assert [run(*line.split()).returncode for line in lines] == [0, 0]
    assert probe("intro.mp4")["nb_read_frames"] == "180"


@pytest.mark.slow
def test_the_manuals_code_runs(blocks, files, caplog):
    """The tiny loop has a test of its own."""
    productions = [
        file for file in files if file.suffix == ".py" and "\nshow = " in file.read_text()
    ]
    assert len(productions) >= 3
    for production in productions:
        for time in 1, 3, *[6] * (production.parent.name == "intro"):
            assert tools.snapshot(production, time, size=(32, 18)).getbbox()
    exec(next(block for block in blocks if block.startswith("from microcosm64 import tools")), {})
    assert (probe("plasma.webm")["nb_read_frames"], caplog.messages) == ("30", [])
