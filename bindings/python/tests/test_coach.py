"""Reasons, puzzles and progress."""

import json
import pickle

import pytest

import game_royalur as ur

POSITION = "4xx2/3l4/3lxx2 l 5 0 7 0"


def played(light, dark, seed):
    game, bots = ur.Game(seed=seed), {"light": ur.Bot(light), "dark": ur.Bot(dark)}
    while not game.is_over:
        game.play(bots[game.side].choose(game))
    return game


def test_an_explanation_has_every_move_with_its_reasons():
    explanation = ur.explain(POSITION, 2)
    assert {item.move for item in explanation} == set(ur.Position(POSITION).moves(2))
    assert explanation.best.from_step is not None and explanation[0].regret == 0
    leaving = explanation.of("d2-f2")
    assert (leaving.grade, leaving.reasons[0].code, leaving.reasons[0].good) == ("bad", "leaves_middle_rosette", False)
    assert leaving.why in " ".join(str(explanation).split()) and leaving.why in explanation._repr_html_()
    assert ur.explain(ur.Game(position=POSITION, rolls=[2])) == explanation
    with pytest.raises(ur.IllegalMove):
        explanation.of("d2-e2")
    with pytest.raises(ur.InvalidArgument, match="needs a roll"):
        ur.explain(POSITION)


def test_a_lost_turn_has_nothing_to_explain():
    lost = ur.explain(POSITION, 0)
    assert (len(lost), lost.best) == (0, None) and "no move" in lost._repr_html_()
    with pytest.raises(ur.InvalidArgument, match="two or more moves"):
        ur.puzzle(POSITION, 0)


def test_puzzles_repeat_with_their_seed_and_keep_their_answers_to_themselves():
    seen = []
    puzzles = ur.puzzles(3, seed=1, rules="masters", difficulty="medium", progress=lambda *at: seen.append(at))
    assert puzzles == ur.puzzles(3, seed=1, rules="masters", difficulty="medium") and seen[-1] == (3, 3)
    for puzzle in puzzles:
        assert puzzle.position.rules == ur.Rules("masters") and puzzle.difficulty == "medium"
        assert puzzle.solutions == (puzzle.best,) and puzzle.margin == puzzle.explanation[1].regret >= 0.03
        assert ur.puzzle(puzzle.position, puzzle.roll) == puzzle
        assert "better" not in str(puzzle) + repr(puzzle) + puzzle._repr_html_()
    with pytest.raises(ur.InvalidArgument, match="middle_rosette"):
        ur.puzzles(theme="luck")


def test_a_review_has_what_its_json_has():
    review = ur.review(played("skill:2", "hard", 1))
    data = json.loads(review.to_json())
    assert [turn.why for turn in review.turns] == [turn["why"] for turn in data["turns"]]
    assert (review.dark.accuracy, list(review.dark.rolls), review.dark.captures) == tuple(
        data["dark"][key] for key in ("accuracy", "rolls", "captures")
    )
    assert review.story == data["story"] == pickle.loads(pickle.dumps(review)).story


def test_stats_follow_one_player_from_side_to_side():
    games = [played("skill:1", "hard", 1), played("hard", "skill:9", 2)]
    stats = ur.stats(games, ["light", "dark"])
    assert (stats.games, stats.wins + stats.losses) == (2, 2) and stats.commonest_mistake in stats.themes
    assert stats.earlier_accuracy == ur.review(games[0]).light.accuracy < stats.recent_accuracy
    assert ur.stats([]).accuracy is None
    with pytest.raises(ur.InvalidArgument, match="2 games, but sides for 1"):
        ur.stats(games, ["light"])


def test_a_skill_is_described():
    assert ur.players.describe("skill:3").kind == "skill"


def test_schnapsen_gives_hints_and_takes_moves_back():
    game = ur.schnapsen.Game(seed=1)
    before, hint = game.copy(), game.view().hint()
    assert set(hint) == set(game.legal_moves) and list(hint.values()) == sorted(hint.values(), reverse=True)
    game.play(ur.schnapsen.Bot("easy").choose(game))
    assert game.undo() and game == before and game.events == before.events and not game.undo()
