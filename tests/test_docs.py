"""The examples in the manual and the docstrings."""

import doctest
import importlib
import pkgutil
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import knightfast as kf

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [module.name for module in pkgutil.walk_packages(kf.__path__, "knightfast.")]
OPTIONAL = {"chess": "chess", "dask": "dask.array", "to_zarr": "zarr", "plot": "matplotlib"}
OPTIONAL |= {"adjacency": "scipy", "box": "scipy", "networkx": "networkx", ".pdf": "matplotlib"}


def marks(block):
    """Drawing with matplotlib, racing, Dask and the census take seconds."""
    return (
        [pytest.mark.slow]
        if re.search(r"matplotlib|\.png|\.pdf|\.gif| bench |dask|permutations", block)
        else []
    )


def blocks(language):
    return [
        pytest.param(block, id=f"{page.name}-{number}", marks=marks(block))
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
        )
    ]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setenv("PYTHONPATH", str(Path(kf.__file__).parent.parent))


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_examples(block):
    for word, module in OPTIONAL.items():
        if word in block:
            pytest.importorskip(module)
    examples = doctest.DocTestParser().get_doctest(block, {"kf": kf}, "example", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


def in_a_shell(line):
    if sys.platform == "win32":
        pytest.skip("the examples are for a POSIX shell")
    command = f'knightfast() {{ {shlex.quote(sys.executable)} -m knightfast "$@"; }}; '
    return subprocess.run(command + line, shell=True, capture_output=True, encoding="utf-8")


@pytest.mark.slow
def test_each_help_ends_with_an_example_that_runs():
    commands = re.findall(r"(?m)^    (\w+) ", in_a_shell("knightfast --help").stdout)
    assert len(commands) == 10
    for command in "", *commands:
        *_, heading, example = in_a_shell(f"knightfast {command} --help").stdout.splitlines()
        assert heading == "example:" and f"knightfast {command}" in example
        assert in_a_shell(example).returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text("utf-8"))
    for name, anchor in links:
        target = (page.parent / name).resolve() if name else page
        if target.parent == ROOT and not (ROOT / "setup.py").exists():
            continue  # the manual has been copied out of the project
        assert target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", x.lower()).replace(" ", "-") for x in headings]


@pytest.mark.parametrize("block", blocks("console"))
@pytest.mark.slow
def test_shell_examples(block):
    for example in block.split("$ ")[1:]:
        line, _, expected = example.partition("\n")
        if ".png" in line or ".pdf" in line:
            pytest.importorskip("matplotlib")
        done = in_a_shell(line)
        assert done.stdout + done.stderr == expected


def test_docstrings():
    needing_matplotlib = {"knightfast.drawing.plot", "knightfast.drawing.printing"}
    modules = [name for name in MODULES if name not in needing_matplotlib]
    results = [doctest.testmod(importlib.import_module(name)) for name in modules]
    assert sum(tried for _, tried in results) and not any(failed for failed, _ in results)


def test_the_api_page_has_every_public_name():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    classes = kf.Board, kf.Terrain, kf.Tour, kf.LongestTour, kf.ShortestPath, kf.Puzzle
    members = [name for cls in classes for name in dir(cls)]
    for name in kf.__all__ + [name for name in members if not name.startswith("_")]:
        assert re.search(rf"[`.]{name}\b", page), name


@pytest.mark.slow
def test_the_gallery_script_draws_what_the_manual_shows(tmp_path):
    pytest.importorskip("matplotlib")
    runpy.run_path(str(ROOT / "docs" / "gallery.py"))["main"](tmp_path)
    shown = re.findall(r"images/(\w+\.svg)", (ROOT / "docs" / "pictures.md").read_text("utf-8"))
    assert shown and set(shown) <= {path.name for path in tmp_path.iterdir()}
