"""Progress, Ctrl-C and the GIL."""

import subprocess
import sys

import nbclient
import nbformat
import pytest

import game_royalur as ur

CROWDED = "2ddxx2/l1d1l1d1/1ll1xx2 l 3 0 3 0"


@pytest.mark.parametrize(
    "endless",
    [
        lambda: ur.match("random", "random", 10**12),
        lambda: ur.match("level:4", "expectimax:6", 10**9, threads=3, progress=False),
        lambda: ur.Bot("expectimax:32").analyse(CROWDED, 1),
        lambda: ur.Bot("expectimax:32").choose(ur.Game(position=CROWDED, rolls=[1])),
        lambda: ur.batch.analyse("expectimax:32", [CROWDED] * 8, 1),
        lambda: ur.solve("pieces=6", cache=False, threads=1),
    ],
)
def test_ctrl_c_ends_a_long_call(endless, ends_at_ctrl_c):
    ends_at_ctrl_c(endless, after=0.1)
    assert ur.match("level:1", "random", 10).games == 10


def test_a_bar_counts_few_things_in_whole_numbers(monkeypatch, capsys):
    monkeypatch.setattr(ur._jobs, "_SECONDS_BEFORE_A_BAR", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    ur.match("random", "random", 2, threads=1)
    assert " 2/2 " in capsys.readouterr().err


def test_a_function_hears_the_progress_and_can_stop_the_call():
    heard = []
    ur.match("random", "random", 1000, progress=lambda done, total: heard.append((done, total)))
    assert heard[-1] == (1000, 1000) and heard == sorted(heard)
    with pytest.raises(ZeroDivisionError):
        ur.match("random", "random", 10**12, progress=lambda done, total: 1 / 0)


@pytest.mark.parametrize(("wait", "progress", "shown"), [(0, True, True), (0, False, False), (1000, True, False)])
def test_a_bar_is_for_calls_that_last(wait, progress, shown, monkeypatch, capsys):
    monkeypatch.setattr(ur._jobs, "_SECONDS_BEFORE_A_BAR", wait)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    ur.match("random", "random", 1000, threads=1, progress=progress)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert ("Playing: 100%" in printed.err) if shown else printed.err == ""


JOB_WITH_A_BAR = """
import game_royalur as ur
ur._jobs._SECONDS_BEFORE_A_BAR = 0
ur.match("random", "random", 1000, threads=1)
"""


@pytest.mark.parametrize("before", ["", "import sys; sys.stderr = None"])
def test_a_log_gets_no_bar(before):
    assert (
        subprocess.run([sys.executable, "-c", before + JOB_WITH_A_BAR], capture_output=True, check=True).stderr == b""
    )


def test_a_notebook_gets_a_bar():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(JOB_WITH_A_BAR)])
    assert "Playing" in str(nbclient.execute(notebook).cells[0].outputs)
