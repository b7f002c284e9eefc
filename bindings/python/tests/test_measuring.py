"""Games as data, tournaments and report cards."""

import pickle

import numpy as np
import pytest

import game_royalur as ur

SMALL = "pieces=3"
ODD = "<b>\x1b[2J"


def test_the_rows_of_a_match_add_up_to_its_score():
    result = ur.match("beginner", "easy", 30, seed=1, rules=SMALL, adjust=True, keep_games=True, first_pair=5)
    assert result == ur.match("beginner", "easy", 30, seed=1, rules=SMALL, adjust=True, first_pair=5)
    rows = result.to_dataframe()
    assert rows.index.tolist() == list(range(10, 40)) and rows["light"].tolist() == ["beginner", "easy"] * 15
    assert rows["score"].mean() == result.win_rate
    assert 0.5 + (rows["regret_b"] - rows["regret_a"]).mean() == pytest.approx(result.adjusted_win_rate)
    for row in rows.itertuples():
        game = ur.Game.from_record(row.record)
        assert (game.result.winner, game.ply) == (row.winner, row.plies)
    assert pickle.loads(pickle.dumps(result)).played == result.played


def test_games_are_kept_only_when_asked_for_and_if_they_fit():
    plain, kept = (
        ur.match("easy", "easy", 2, seed=1),
        ur.match("easy", "easy", 2, seed=1, first_pair=1, keep_games=True),
    )
    with pytest.raises(ur.InvalidArgument, match="keep_games=True"):
        plain.to_dataframe()
    with pytest.raises(ur.InvalidArgument, match="some have not"):
        ur.MatchResult.merge([plain, kept])
    if ur.support.memory_available() < 2**60:
        with pytest.raises(MemoryError):
            ur.match("random", "random", 10**12, keep_games=True)


def test_a_match_begins_at_a_position_and_takes_its_rules():
    start = ur.Position("4xx2/2d5/l3xx2 d 2 0 2 0", SMALL)
    result = ur.match("easy", "random", 4, seed=1, position=start, keep_games=True)
    assert result == ur.match("easy", "random", 4, seed=1, position=start.text, rules=SMALL)
    assert result.rules == start.rules and {game.to_game().start for game in result.played} == {start}
    with pytest.raises(ur.InvalidArgument, match="has the rules"):
        ur.match("easy", "random", position=start, rules="finkel")
    with pytest.raises(ur.InvalidArgument, match="same position"):
        ur.MatchResult.merge([result, ur.match("easy", "random", 4, seed=1, rules=SMALL, first_pair=2)])


def test_a_tournament_is_its_matches_under_the_names_given():
    field = {"weak": "random", ODD: ur.Bot("medium"), "twin": "medium"}
    standings = ur.tournament(field, 100, seed=1, rules=SMALL, adjust=True)
    assert list(standings.ratings) == [ODD, "twin", "weak"] and standings.ratings[ODD] == standings.ratings["twin"]
    assert all(low < standings.ratings[name] < high for name, (low, high) in standings.intervals.items())
    alone = ur.match("random", "medium", 100, seed=1, rules=SMALL, adjust=True)
    assert standings.matches["weak", "twin"].sums == alone.sums
    table = standings.cross_table()
    assert table.loc["weak", "twin"] == alone.adjusted_win_rate and np.isnan(np.diag(table)).all()
    assert np.allclose(table.mean(axis=1), standings.to_dataframe()["win_rate"])
    assert "\x1b" not in str(standings) and "<b>" not in standings._repr_html_()
    assert pickle.loads(pickle.dumps(standings)) == standings


def test_a_list_of_players_goes_by_their_names():
    assert list(ur.tournament(["random", ur.Bot("easy")], 50, seed=1).ratings) == ["easy", "random"]
    for players, error, cause in [
        (["easy", "easy"], ur.InvalidArgument, "two players are called 'easy'"),
        (["easy"], ur.InvalidArgument, "2 to 100 players"),
        ("easy", TypeError, "a list"),
    ]:
        with pytest.raises(error, match=cause):
            ur.tournament(players)


def test_a_report_card():
    rule = ur.Bot.from_function(lambda position, roll: position.moves(roll)[0], name=ODD)
    card = ur.assess(rule, 100, seed=1, rules=SMALL)
    assert card.score == ur.match(rule, "perfect", 100, seed=1, rules=SMALL, adjust=True)
    assert card.place == "weaker than random" and card.matches["random"].adjusted_ci95_high < 0.5
    assert card.overall.mean_regret == pytest.approx(card.score.mean_regret[0])
    rows = card.to_dataframe()
    assert set(rows.groupby("group")["decisions"].sum()) == {card.overall.decisions}
    assert rows.loc[("best_move", "enter"), "agreement"] == 1
    for mistake in card.mistakes:
        values = {item.move: item.value for item in ur.Bot("perfect").analyse(mistake.position, mistake.roll)}
        assert mistake.move == mistake.position.moves(mistake.roll)[0]
        assert mistake.regret == pytest.approx(max(values.values()) - values[mistake.move])
        assert values[mistake.best] == max(values.values())
    text, html = str(card), card._repr_html_()
    assert text.startswith("<b>\\x1b[2J is weaker than random") and "equal" not in text
    assert html.count("<svg") == 4 and "<b>" not in html
    assert pickle.loads(pickle.dumps(card)) == card


def test_a_report_card_says_if_all_values_are_equal():
    blind = ur.Bot.from_rows(lambda rows: rows["roll"], raw=True)
    for bot in (blind, ur.Bot.from_model(lambda positions: np.full(len(positions), 0.7))):
        card = ur.assess(bot, 4, seed=1, rules="pieces=2")
        assert card.values_all_alike and "All its values are equal" in str(card) and "are equal" in card._repr_html_()


def test_a_game_without_choices_still_has_a_report_card():
    card = ur.assess("random", 4, rules="pieces=1")
    assert (card.overall, card.mistakes) == (ur.Tally(0, None, None), ()) and "perfect" in str(card)
    assert "<svg" not in card._repr_html_() and card.to_dataframe()["agreement"].isna().all()
