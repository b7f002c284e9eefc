"""`pip install`, from source, into a clean environment outside the checkout. The packaging suite tries the wheel."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[1]
ROOT = PROJECT.parents[1]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The builds share one new target folder, so that libraries are compiled once and nothing stale is used."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment = {**inherited, "CARGO_TARGET_DIR": str(tmp_path_factory.mktemp("target"))}
    # These try what is packed, not how fast it runs.
    environment["CARGO_PROFILE_RELEASE_OPT_LEVEL"] = "0"
    return lambda *command, cwd: subprocess.run(command, cwd=cwd, env=environment, check=True)


def install_and_use(run, requirement, folder):
    run(sys.executable, "-m", "venv", "clean", cwd=folder)
    run(folder / "clean/bin/pip", "install", "--quiet", requirement, cwd=folder)
    run(folder / "clean/bin/python", PROJECT / "tests/first_use.py", cwd=folder)
    run(folder / "clean/bin/python", "-m", "doctest", ROOT / "README.md", cwd=folder)


def test_the_sdist(run, tmp_path):
    run(sys.executable, "-m", "maturin", "sdist", "--out", tmp_path, cwd=PROJECT)
    (sdist,) = tmp_path.glob("*.tar.gz")
    install_and_use(run, sdist, tmp_path)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_a_git_url(run, tmp_path):
    install_and_use(run, f"git+{ROOT.as_uri()}#subdirectory=bindings/python", tmp_path)
