"""Bots, models and matches."""

import gc
import threading
import traceback
import weakref

import numpy as np
import pytest

import game_royalur as ur

POSITION = "2d1xx2/8/2l1xx2 l 6 0 6 0"


def test_values_come_on_each_bots_own_scale():
    searched = ur.Bot("expectimax:8").analyse(POSITION, 1)
    assert searched.scale == "utility"
    assert {item.move: item.value for item in searched}["hand-d1"] == pytest.approx(-0.15874124)
    classic = ur.Bot("level:2").analyse(POSITION, 1)
    assert classic.scale == "score" and classic.nodes > 0 and type(classic[0].value) is int
    assert [item.value for item in ur.Bot("random").analyse(POSITION, 1)] == [None, None]
    lost = ur.Bot().analyse(POSITION, 0)
    assert (len(lost), lost.best) == (0, None)


def test_a_bot_chooses_the_head_of_its_analysis():
    game, bot = ur.Game(seed=1), ur.Bot("expectimax:2")
    while not game.is_over:
        assert bot.analyse(game).best == game.play(bot.choose(game))
    for ask in (bot.choose, bot.analyse):
        with pytest.raises(ur.IllegalMove) as caught:
            ask(game)
        assert caught.value.code == "game_over"


def test_a_match_depends_on_its_seed_alone():
    result = ur.match("level:1", "random", 301, threads=1)
    assert result == ur.match(ur.Bot("level:1"), "random", 302, seed=result.seed, threads=3)
    assert result.wins + result.losses + result.draws == result.games == 302
    assert result.wins > result.losses


def test_only_shards_of_one_match_merge():
    for results in ([], [ur.match("random", "random", 2, seed=seed) for seed in (1, 2)]):
        with pytest.raises(ur.InvalidArgument):
            ur.MatchResult.merge(results)


@pytest.mark.parametrize("argument", [{"games": 0}, {"games": 2**50}, {"threads": -1}, {"first_pair": -1}])
def test_match_arguments_are_checked(argument):
    with pytest.raises(ur.InvalidArgument):
        ur.match("random", "random", **argument)


def lead(positions):
    progress = ur.batch.steps(positions) @ np.arange(18)
    return progress[:, 0] - progress[:, 1]


def plain_value(position, depth):
    if position.winner:
        return 112 if position.winner == position.side else -112
    if depth == 0:
        return lead([position])[0]
    outcomes = [
        max((plain_move_value(position, move, depth) for move in position.moves(roll)), default=None)
        for roll in range(5)
    ]
    passed = -plain_value(position.with_side(position.side.other), depth - 1)
    return np.dot(position.rules.roll_chances, [passed if value is None else value for value in outcomes])


def plain_move_value(position, move, depth):
    after = position.play(move)
    return plain_value(after, depth - 1) * (1 if after.side == position.side else -1)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_model_stands_at_the_leaves_of_expectimax(depth):
    bot = ur.Bot.from_model(lead, depth=depth, scale="utility")
    positions, rolls = ur.batch.sample(120, seed=1)
    for position, roll in zip(ur.batch.unpack(positions[::20]), rolls[::20], strict=True):
        for item in bot.analyse(position, roll):
            assert item.value == pytest.approx(plain_move_value(position, item.move, depth), abs=1e-4)


class Broken(Exception):
    pass


@pytest.mark.parametrize(
    "use",
    [
        lambda bot: bot.analyse(POSITION, 1),
        lambda bot: bot.choose(ur.Game(position=POSITION, rolls=[1])),
        lambda bot: ur.match("random", bot, 10_000, threads=4),
        lambda bot: ur.batch.analyse(bot, *ur.batch.sample(10_000), threads=4),
    ],
)
def test_a_models_exception_comes_back_intact(use):
    raised, threads = [Broken("mine")], set()

    def failing_model(positions):
        threads.add(threading.get_ident())
        if raised:
            raise raised[0]
        return np.full((len(positions), 1), 0.5)

    bot = ur.Bot.from_model(failing_model)
    with pytest.raises(Broken) as caught:
        use(bot)
    assert caught.value is raised.pop()
    assert traceback.extract_tb(caught.tb)[-1].name == "failing_model"
    use(bot)
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize(
    "model", [lambda p: [7] * len(p), lambda p: 0.5, lambda p: None, lambda p: [0.5], lambda p: [np.nan] * len(p)]
)
def test_a_models_bad_answer_is_refused(model):
    with pytest.raises(ur.InvalidArgument) as caught:
        ur.Bot.from_model(model).analyse(POSITION, 1)
    assert caught.value.code == "bad_model"


def test_a_model_that_holds_its_bot_is_collected():
    class Agent:
        def __call__(self, positions):
            return lead(positions)

    agent = Agent()
    agent.bot = ur.Bot.from_model(agent)
    watched = weakref.ref(agent)
    del agent
    gc.collect()
    assert watched() is None


@pytest.mark.parametrize("name", ["perfect", "network,file=missing", "expectimax:30"])
def test_a_visitor_cannot_name_a_file_a_solve_or_a_long_search(name):
    with pytest.raises(ur.Error, match="is not for visitors"):
        ur.Bot.for_visitor(name)
