"""What editors, `help` and type checkers make of the package."""

import doctest
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import game_royalur as ur

PROJECT = Path(__file__).parents[1]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()


def test_dir_lists_the_submodules_and_loads_none():
    listed = python("import sys, game_royalur as ur; print(*dir(ur), *sys.modules)")
    assert {each.name for each in pkgutil.iter_modules(ur.__path__) if each.name[0] != "_"} <= {*listed}
    assert "numpy" not in listed


def test_help_works_without_the_extras():
    extras = ["gymnasium", "pettingzoo", "matplotlib", "pandas", "pyarrow", "dask", "torch"]
    hidden = f"import sys; sys.modules.update(dict.fromkeys({extras}))"
    assert "tournament(players:" in python(f"{hidden}; import game_royalur as ur; help(ur)")


@pytest.mark.slow
def test_mypy_accepts_the_readmes_and_the_notebooks_and_nothing_made_up(tmp_path):
    for number, readme in enumerate([PROJECT / "README.md", PROJECT.parents[1] / "README.md"]):
        text = re.sub(r"(?m)^ *```.*$", "", readme.read_text(encoding="utf-8"))
        sources = [example.source for example in doctest.DocTestParser().get_examples(text)]
        (tmp_path / f"readme_{number}.py").write_text("".join(sources), encoding="utf-8")
    for notebook in (PROJECT / "notebooks").glob("*.ipynb"):
        cells = [cell.source for cell in nbformat.read(notebook, as_version=4).cells if cell.cell_type == "code"]
        (tmp_path / f"{notebook.stem}.py").write_text("\n".join(cells), encoding="utf-8")
    (tmp_path / "made_up.py").write_text("import game_royalur as ur\nur.nonsense\nur.batch.nonsense\n")
    assert len(list(tmp_path.iterdir())) >= 6
    # As a user runs it: the package is on the path like an installed one, and none of its settings apply.
    done = subprocess.run([sys.executable, "-m", "mypy", "--strict", "."], cwd=tmp_path, capture_output=True, text=True)
    errors = [line.partition(": ")[0] for line in done.stdout.splitlines() if ": error:" in line]
    assert errors == ["made_up.py:2", "made_up.py:3"], done.stdout
