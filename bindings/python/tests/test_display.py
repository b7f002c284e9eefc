"""What notebooks show, and how it behaves in a real browser."""

import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

import game_royalur as ur

POSITION = ur.Position("2ddxx2/l1d1l1d1/1ll1xx2 l 3 0 3 0")
THEMES = {"light": ("#ffffff", "rgb(33, 33, 33)"), "dark": ("#111111", "rgb(238, 238, 238)")}


def finished(seed):
    game = ur.Game(seed, "pieces=3")
    while not game.is_over:
        game.play(game.legal_moves[-1])
    return game


def test_pictures_are_svg_and_users_text_stays_text():
    labelled = POSITION.to_svg(roll=1, arrows={"hand-d1": "<b>&"})
    assert "<b>&" in "".join(ElementTree.fromstring(labelled).itertext())
    for svg in (POSITION._repr_svg_(), finished(1)._repr_svg_()):
        assert ElementTree.fromstring(svg).tag.endswith("svg")
    bot = ur.Bot("random,seed=<script>")
    for html in (bot.analyse(POSITION, 1)._repr_html_(), ur.match(bot, bot, 2, seed="<script>")._repr_html_()):
        assert "&lt;script&gt;" in html and "<script>" not in html


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(params=THEMES)
def show(request, browser):
    """Puts outputs into a page as a notebook does, and checks afterwards that none of them failed or fetched."""
    paper, ink = THEMES[request.param]
    page, faults = browser.new_page(color_scheme=request.param), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda fetched: faults.append(fetched))
    page.set_content(f'<body style="background:{paper};color:{ink};font:14px sans-serif"></body>')

    def add(*outputs):
        for output in outputs:
            page.evaluate("html => document.body.append(document.createRange().createContextualFragment(html))", output)
        return page, ink

    yield add
    page.close()
    assert faults == []


@pytest.mark.slow
def test_steppers_do_not_interfere(show):
    game = finished(1)
    page, _ = show(game._repr_html_(), game._repr_html_())
    first, second = page.locator(".ur-game").all()
    end = second.inner_html()
    first.get_by_label("Previous turn").click()
    assert first.locator(".ur-label").inner_text().startswith(f"Turn {game.ply} of")
    first.get_by_role("slider").press("Home")
    first.get_by_label("Previous turn").click()
    first.get_by_label("Next turn").click()
    turn = game.turns[1]
    assert first.locator(".ur-label").inner_text().startswith(f"Turn 2 of {game.ply}: {turn.side} rolls {turn.roll}")
    assert f"to move, roll {turn.roll}" in first.locator("svg").text_content()
    assert second.inner_html() == end
    first.get_by_role("slider").press("End")
    assert first.inner_html() == end


@pytest.mark.slow
def test_an_analysis_is_a_table_beside_its_board_in_the_themes_ink(show):
    analysis = ur.Bot("expectimax:2").analyse(POSITION, 1)
    page, ink = show(analysis._repr_html_(), ur.review(finished(1))._repr_html_())
    table, board = (page.locator(f".ur-analysis {part}") for part in ("table", "svg"))
    assert table.locator("td:nth-child(2)").all_inner_texts() == [item.move.display for item in analysis]
    assert table.bounding_box()["x"] >= board.bounding_box()["x"] + board.bounding_box()["width"] > 300
    assert set(table.locator("td, th").evaluate_all("cells => cells.map(c => getComputedStyle(c).color)")) == {ink}
