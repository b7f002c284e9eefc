"""The board to click in a notebook."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest

import game_royalur as ur


def click(board, action, move=None, serial=None):
    board._handle_custom_msg({"action": action, "move": move, "serial": serial or board._view["serial"]}, [])
    return board._view


@pytest.mark.parametrize(("opponent", "side"), [("medium", "light"), (ur.Bot("easy"), "dark"), (None, "light")])
def test_a_whole_game_is_clicked_through_and_every_turn_is_shown(opponent, side):
    board = ur.play(opponent, side=side, seed=3, rules="blitz")
    while not (game := board.game.copy()).is_over:
        offered = [choice["move"] for choice in board._view["moves"]]
        assert opponent is None or game.side == side
        assert offered == list(game.legal_moves) == re.findall('data-move="(.*?)"', board._view["scenes"][-1]["svg"])
        scenes = click(board, "play", offered[-1])["scenes"]
        assert len(scenes) == board.game.ply - game.ply
        assert not any("data-move" in scene["svg"] for scene in scenes[:-1])
    assert board._view["message"] == f"{game.result}."
    assert click(board, "new")["moves"] and board.game.rules == game.rules and board.game.seed != game.seed
    assert board.undo() and board.game == game


def test_undo_returns_to_your_own_choice_and_a_hint_ranks_the_moves():
    board = ur.play("hard", side="dark", game=ur.Game(seed=1, first="light"))
    before = board.game.copy()
    assert before.ply > 0 and not board.undo()
    best = board.hint().best
    assert board._view["moves"][0]["note"].endswith("%") and ">best<" in board._view["scenes"][0]["svg"]
    board.play(best)
    assert board.game.ply > before.ply and board.undo() and board.game == before


def test_a_click_on_a_board_that_is_out_of_date_changes_no_game():
    board = ur.play(None, seed=1)
    serial = board._view["serial"]
    board.play(board.game.legal_moves[0])
    before = board.game.copy()
    click(board, "undo", serial=serial)
    assert board.game == before
    board.game.undo()
    view = click(board, "play", board._view["moves"][0]["move"])
    assert board.game == ur.Game(seed=1) and view["moves"][0]["move"] == board.game.legal_moves[0]


def test_a_failure_of_your_own_bot_shows_on_the_board_and_undo_gets_out():
    start = ur.Game(seed=2, position="2d1xx2/8/4xx2 l 7 0 6 0")
    board = ur.play(ur.Bot.from_function(lambda position, roll: 1 / 0), game=start)
    while board._view["moves"]:
        view = click(board, "play", board._view["moves"][0]["move"])
    assert view["message"].startswith("ZeroDivisionError") and click(board, "undo")["moves"]


@pytest.mark.parametrize(
    "options", [{"opponent": "nobody"}, {"side": "red"}, {"game": ur.Game(rolls=[1])}, {"game": ur.Game(), "seed": 1}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(ur.Error):
        ur.play(**options)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ModuleNotFoundError, match=r"game-royalur\[widget\]"):
        ur.play()


def test_a_picture_obeys_its_options():
    for subject in (ur.Game(seed=1), ur.Position("2d1xx2/8/4xx2 l 7 0 6 0")):
        options = [{}, {"seen_by": "dark"}, {"scheme": "dark"}, {"scheme": "auto"}, {"named": True}]
        assert len({subject.to_svg(**one) for one in options}) == len(options)
        with pytest.raises(ur.InvalidArgument, match="sepia"):
            subject.to_svg(scheme="sepia")


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook in a JupyterLab of this test's own."""
    cells = [
        "import game_royalur as ur\nboard = ur.play('medium', seed=1, rules='pieces=2')\nboard",
        "board.game.result",
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel)
    nbformat.write(notebook, tmp_path / "play.ipynb")
    folders = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    offline = ["news_url=None", "extension_manager=readonly", "check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command += [f"--LabApp.{option}" for option in offline]
    token = secrets.token_hex()
    environment = os.environ | folders | {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(tmp_path / "ipython")}
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            while not (found := list(tmp_path.glob("RUNTIME/jpserver-*-open.html"))):
                assert server.poll() is None
                time.sleep(0.2)
            info = json.loads(found[0].with_name(found[0].name.replace("-open.html", ".json")).read_text())
            yield f"{info['url']}lab/tree/play.ipynb?token={token}"
        finally:
            server.terminate()


@pytest.mark.slow
def test_a_game_is_played_in_jupyterlab(lab):
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(90_000)
        page.set_viewport_size({"width": 1200, "height": 1000})
        page.clock.install()
        page.goto(lab)
        page.get_by_text(re.compile(r"\| Idle")).wait_for()
        page.locator(".jp-Cell .cm-content").first.press("Shift+Enter")
        widget = page.locator(".ur-widget")
        widget.get_by_role("button", name="Hint").click()
        expect(widget.locator(".ur-widget-moves")).to_contain_text("%", timeout=30_000)

        def play_by_the_board():
            picture = widget.locator("svg").element_handle()
            widget.locator("[data-move] > rect").last.click()
            picture.wait_for_element_state("hidden")
            page.clock.run_for(20_000)

        play_by_the_board()
        widget.get_by_role("button", name="Undo").click()
        expect(widget.get_by_role("log")).to_have_text("Taken back.", timeout=30_000)
        while widget.locator("[data-move]").count():
            play_by_the_board()
        result = re.search(r"(Light|Dark) has won", widget.get_by_role("log").inner_text())
        page.locator(".jp-Cell .cm-content").nth(1).press("Shift+Enter")
        page.get_by_text(f"winner=Side.{result[1].upper()}").wait_for()
