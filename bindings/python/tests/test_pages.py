"""The manual's interpreter sessions, and the notebooks. Those named after training need PyTorch, and run elsewhere."""

import doctest
import re
from pathlib import Path

import nbclient
import nbformat
import pytest

ROOT = Path(__file__).parents[3]


def found(*patterns):
    paths = [path for pattern in patterns for path in sorted(ROOT.glob(pattern)) if "training" not in path.name]
    return [str(path.relative_to(ROOT)) for path in paths if path.suffix != ".md" or b">>> " in path.read_bytes()]


@pytest.mark.parametrize("page", found("README.md", "docs/*.md", "bindings/python/README.md"))
def test_a_pages_sessions(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence is not part of the output above it.
    text = re.sub(r"(?m)^ *```.*$", "", (ROOT / page).read_text(encoding="utf-8"))
    session = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, page, page, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(session)
    assert outcome.attempted > 0 and outcome.failed == 0


@pytest.mark.slow
@pytest.mark.parametrize("notebook", found("bindings/python/**/[!.]*.ipynb", "docs/**/*.ipynb", "notebooks/*.ipynb"))
def test_a_notebook_runs(notebook, tmp_path):
    content = nbformat.read(ROOT / notebook, as_version=4)
    nbclient.NotebookClient(content, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert any(cell.get("outputs") for cell in content.cells)
