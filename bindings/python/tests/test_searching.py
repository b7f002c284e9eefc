"""The steps of a search of one's own."""

import numpy as np
import pytest

import game_royalur as ur

WON = "4xx2/8/4xx2 d 0 7 7 0"


@pytest.mark.parametrize("rules", ["finkel", "masters", "blitz"])
def test_a_batch_plays_as_its_positions_do(rules):
    positions = ur.batch.sample(200, seed=1, rules=rules)[0][:, None]
    rolls = np.arange(rules == "masters", 5)
    actions = ur.batch.analyse("random,seed=1", positions, rolls).best
    after = ur.batch.play(positions, rolls, actions)
    for (row, column), action in np.ndenumerate(actions):
        position = ur.Position.from_code(positions[row, 0])
        moves = [move for move in position.moves(rolls[column]) if move.from_step == action]
        assert after[row, column] == (position.play(moves[0]) if moves else position.passed()).code
    assert ur.batch.unpack(ur.batch.passed(positions)) == [each.passed() for each in ur.batch.unpack(positions)]
    assert (ur.batch.sides(ur.batch.passed(positions)) != ur.batch.sides(positions)).all()


def test_only_legal_actions_are_played():
    start = ur.Position()
    assert ur.batch.play(WON, 2, -1) == ur.Position(WON).code and ur.batch.play([], [], []).shape == (0,)
    for action, error, cause in [
        (3, ur.IllegalMove, "no piece"),
        (-1, ur.InvalidArgument, "the turn is not lost"),
        (256, ur.InvalidArgument, "from -1 to 16"),
        (0.0, TypeError, "integers"),
    ]:
        with pytest.raises(error, match=cause):
            ur.batch.play([start, start], 1, [0, action])


def test_any_bot_with_values_values_a_batch():
    positions = ur.batch.sample(300, seed=1, rules="pieces=3")[0].reshape(10, 30)
    truth = ur.solve("pieces=3").win_chances(positions)
    copy = ur.Bot.from_policy(lambda *decisions: ur.batch.analyse("perfect", *decisions).values, scale="win_chance")
    for bot in ("perfect", copy, ur.Bot.from_model(ur.solve("pieces=3").win_chances, depth=2)):
        assert np.allclose(ur.batch.values(bot, positions), truth, atol=1e-4)
    for bot in ("expectimax:3", "level:2", "default"):
        assert np.mean((ur.batch.values(bot, positions[:3]) > 0) == (truth[:3] > 0.5)) > 0.85
    assert ur.batch.values("perfect", []).shape == (0,)
    for bot in ("easy", ur.Bot.from_policy(lambda *decisions: ur.batch.action_masks(*decisions))):
        with pytest.raises(ur.Unsupported, match="roll the positions out"):
            ur.batch.values(bot, positions)


def test_rollouts_estimate_the_chance_of_the_side_to_move():
    positions = ur.batch.sample(120, seed=1, rules="pieces=3")[0][::10]
    shares = ur.batch.roll_out("perfect", positions, 2000, seed=1)
    assert np.allclose(shares, ur.solve("pieces=3").win_chances(positions), atol=0.04)
    assert (shares == ur.batch.roll_out("perfect", positions, 2000, seed=1, threads=1)).all()
    assert ur.batch.roll_out("perfect", positions, 2000, seed=1, opponent="random").mean() > shares.mean() + 0.1
    assert 0.4 < ur.batch.roll_out("random", [ur.Position()] * 400, 1, seed=1).mean() < 0.6
    assert ur.batch.roll_out("easy", WON, 1) == 0
    with pytest.raises(ur.InvalidArgument, match="share their rules"):
        ur.batch.roll_out("easy", [ur.Position(), ur.Position(rules="blitz")])


def test_the_levels_search_a_position_whose_moves_are_all_forced():
    shallow, deep = (ur.batch.values(bot, [ur.Position()])[0] for bot in ("level:2", "level:4"))
    assert shallow != deep


def test_a_roll_of_nothing_takes_no_action():
    with pytest.raises(ur.InvalidArgument, match="a roll of 0 has no move"):
        ur.batch.play([ur.Position()], [0], [0])
