"""`pip install`, in each way that the manual gives, into a clean environment outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[1]
ROOT = PROJECT.parents[1]
FIRST_USE = """
import pathlib, sys, game_royalur as ur
folder = pathlib.Path(ur.__file__).parent
assert folder.is_relative_to(sys.prefix)
assert (folder / "py.typed").exists() and (folder / "_native/__init__.pyi").exists()
assert ur.match("level:2", "random", 100, seed=1).win_rate > 0.5
assert ur.batch.analyse(ur.Bot(), *ur.batch.sample(3)).values.shape == (3, 17)
assert "<svg" in ur.review(ur.Game(rules="pieces=1")).to_html()
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The builds share one new target folder, so that libraries are compiled once and nothing stale is used."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment = {**inherited, "CARGO_TARGET_DIR": str(tmp_path_factory.mktemp("target"))}
    return lambda *command, cwd: subprocess.run(command, cwd=cwd, env=environment, check=True)


def install_and_use(run, requirement, folder):
    run(sys.executable, "-m", "venv", "clean", cwd=folder)
    run(folder / "clean/bin/pip", "install", "--quiet", requirement, cwd=folder)
    run(folder / "clean/bin/python", "-c", FIRST_USE, cwd=folder)
    run(folder / "clean/bin/python", "-m", "doctest", ROOT / "README.md", cwd=folder)


def test_the_sdist(run, tmp_path):
    run(sys.executable, "-m", "maturin", "sdist", "--out", tmp_path, cwd=PROJECT)
    (sdist,) = tmp_path.glob("*.tar.gz")
    install_and_use(run, sdist, tmp_path)


def test_the_wheel(run, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", PROJECT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("game_royalur-*-cp310-abi3-*.whl")
    install_and_use(run, wheel, tmp_path)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_a_git_url(run, tmp_path):
    install_and_use(run, f"git+{ROOT.as_uri()}#subdirectory=bindings/python", tmp_path)
