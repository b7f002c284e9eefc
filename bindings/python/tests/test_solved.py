"""Tables, the perfect player and reviews, on small games."""

import json
import pickle

import numpy as np
import pytest

import game_royalur as ur

RULES = "pieces=3"


@pytest.fixture(scope="module")
def table():
    return ur.solve(RULES)


@pytest.fixture(scope="module")
def game():
    game, bots = ur.Game(seed=2, rules=RULES), {"light": ur.Bot("perfect"), "dark": ur.Bot("random,seed=1")}
    while not game.is_over:
        game.play(bots[game.side].choose(game))
    return game


def test_one_position_and_a_batch_agree(table):
    codes, _ = ur.batch.sample(200, seed=1, rules=RULES)
    chances = table.win_chances(codes.reshape(20, 10))
    assert chances.ravel().tolist() == [table.win_chance(position) for position in ur.batch.unpack(codes)]
    assert table.win_chance("4xx2/8/4xx2 l 3 0 3 0") == pytest.approx(table.first_mover_wins, abs=2e-5)
    with pytest.raises(ur.Unsupported, match="finkel"):
        table.win_chance(ur.Position())


def test_a_table_as_a_model_values_moves_as_perfect_does(table):
    sample = ur.batch.sample(200, seed=1, rules=RULES)
    ours, theirs = (ur.batch.analyse(bot, *sample).values for bot in (ur.Bot.from_model(table.win_chances), "perfect"))
    assert np.array_equal(ours, theirs, equal_nan=True)


def test_files_round_trip_and_damage_is_found(table, tmp_path):
    codes, _ = ur.batch.sample(200, seed=1, rules=RULES)
    table.save(tmp_path / "table")
    table.save_rgu(tmp_path / "table.rgu")
    for name in ("table", "table.rgu"):
        assert ur.Table(tmp_path / name, RULES).win_chances(codes) == pytest.approx(table.win_chances(codes), abs=2e-5)
    assert table.verify() < 1e-4
    with pytest.raises(ur.Unsupported, match="finkel"):
        ur.Table(tmp_path / "table", "finkel")
    content = bytearray((tmp_path / "table").read_bytes())
    content[-1000] ^= 1
    (tmp_path / "flipped").write_bytes(content)
    (tmp_path / "cut").write_bytes(content[:-1])
    for name in ("flipped", "cut"):
        with pytest.raises(ur.BadFile):
            ur.Table(tmp_path / name).verify()


def test_only_solve_and_perfect_fill_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("UR_CACHE_DIR", str(tmp_path))
    in_memory, bot = ur.solve("pieces=1", cache=False), ur.Bot("perfect")
    ur.match("random", "level:1", 2, rules="pieces=1", adjust=True, table=in_memory)
    assert in_memory.path is None and not list(tmp_path.iterdir())
    bot.choose(ur.Game(rules="pieces=1"))
    assert list(tmp_path.iterdir())


def test_a_pickle_does_not_hold_the_table(table, tmp_path):
    table.save(tmp_path / "table")
    for kept in (table, ur.Table(tmp_path / "table"), ur.solve(RULES, cache=False)):
        stored = pickle.dumps(kept)
        assert len(stored) < 500
        assert pickle.loads(stored).path == (kept.path or table.path)


def test_an_adjusted_match_is_sharper_and_its_shards_merge():
    def play(games, **more):
        return ur.match("perfect", "level:1", games, seed=1, rules=RULES, adjust=True, **more)

    whole = play(400)
    assert whole.adjusted_ci95 < whole.ci95 and whole.adjusted_win_rate > 0.5
    assert whole.mean_regret[0] == 0 < whole.mean_regret[1]
    assert ur.MatchResult.merge([play(100), play(300, first_pair=50)]) == whole
    assert "adjusted" in str(whole)


def test_start_luck_and_regret_add_up_to_the_result(game):
    report = ur.review(game)
    light, dark = report.light, report.dark
    total = report.light_chance_at_start + light.luck - light.regret - dark.luck + dark.regret
    assert total == pytest.approx(float(game.result.winner == "light"), abs=1e-3)
    assert (light.regret, light.best_share, light.grades["best"]) == (0, 1, light.decisions)
    assert dark.regret > 0
    assert [turn.move for turn in report.turns] == [turn.move for turn in game.turns]


def test_a_review_in_each_form(game, tmp_path):
    game.save(tmp_path / "game")
    report = ur.review(tmp_path / "game", title="<b>mine</b>")
    frame = report.to_dataframe()
    assert frame.index.tolist() == [turn.number for turn in report.turns]
    assert frame.groupby("side").regret.sum()["dark"] == pytest.approx(report.dark.regret)
    assert frame.grade.count() == report.light.decisions + report.dark.decisions
    assert len(json.loads(report.to_json())["turns"]) == game.ply
    report.save_html(tmp_path / "page.html")
    for page in (report._repr_html_(), (tmp_path / "page.html").read_text(encoding="utf-8")):
        assert "mine" in page and "<b>mine" not in page
    assert str(pickle.loads(pickle.dumps(report))) == str(report)


def test_a_game_without_turns_can_be_reviewed():
    report = ur.review(ur.Game(rules=RULES, rolls=[]))
    assert (len(report.to_dataframe()), report.light.error_rate) == (0, None)


def test_without_a_table_a_review_is_estimated_where_there_is_a_network(tmp_path, monkeypatch):
    monkeypatch.setenv("UR_CACHE_DIR", str(tmp_path))
    report = ur.review(ur.Game(rolls=[4, 2], moves="hand-a1 hand-c1"))
    assert report.estimated and pickle.loads(pickle.dumps(report)).estimated and "estimated" in repr(report)
    assert len(report.turns) == 2 and not list(tmp_path.iterdir())
    assert not ur.review(ur.Game(rules="pieces=1")).estimated
    assert list(tmp_path.iterdir())


def test_a_table_may_be_given_by_its_path(table, game):
    assert ur.review(game, table=table.path) == ur.review(game, table=table)
    assert ur.match("random", "level:1", 2, rules=RULES, adjust=True, table=table.path).mean_regret is not None
    with pytest.raises(ur.Error, match="pieces=3"):
        ur.review(ur.Game(), table=table.path)
