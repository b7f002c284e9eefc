"""Functions, policies and models of rows as players."""

import copy
import pickle
import threading

import numpy as np
import pandas as pd
import pytest

import game_royalur as ur

CHOICE = "2d1xx2/8/2l1xx2 l 6 0 6 0"
SMALL = "pieces=3"


def last_move(position, roll):
    return position.moves(roll)[-1]


def furthest(positions, rolls):
    return np.broadcast_to(np.arange(17), (len(positions), 17))


def furthest_row(rows):
    return ur.datasets.to_moves(rows).actions


def flat(positions, rolls):
    return np.zeros((len(positions), 17), np.float32)


RUNNERS = [
    ur.Bot.from_function(last_move),
    ur.Bot.from_function(lambda position, roll: str(last_move(position, roll)).upper()),
    ur.Bot.from_function(lambda position, roll: np.int64(last_move(position, roll).from_step)),
    ur.Bot.from_policy(furthest),
    ur.Bot.from_policy(lambda *decisions: (16 - ur.batch.action_masks(*decisions)[:, ::-1].argmax(axis=1)).tolist()),
    ur.Bot.from_policy(lambda *decisions: np.where(ur.batch.action_masks(*decisions), np.arange(17.0), np.nan)),
    ur.Bot.from_rows(furthest_row, raw=True),
]


def test_every_form_of_one_rule_plays_the_same_games():
    results = [ur.match(bot, "perfect", 20, seed=1, rules=SMALL, adjust=True, keep_games=True) for bot in RUNNERS]
    assert len({(result.sums, result.played) for result in results}) == 1
    for game in results[0].played:
        turns = [turn for turn in game.to_game().turns if turn.move and turn.side == game.side]
        assert all(turn.move == last_move(turn.position, turn.roll) for turn in turns)


@pytest.mark.parametrize("bot", [RUNNERS[0], RUNNERS[3], RUNNERS[-1]], ids=str)
def test_it_goes_wherever_a_bot_does(bot):
    positions, rolls = ur.batch.sample(50, seed=1)
    expected = [last_move(*pair).from_step for pair in zip(ur.batch.unpack(positions), rolls, strict=True)]
    assert ur.batch.analyse(bot, positions, rolls).best.tolist() == expected
    assert ur.batch.analyse(bot, positions[:3], 0).best.tolist() == [-1] * 3
    assert bot.analyse(CHOICE, 1).best == bot.choose(ur.Game(position=CHOICE, rolls=[1])) == "c1-b1"

    rows = ur.dataset(1, seed=1, rules="pieces=2", player=bot, light=bot)
    assert rows.attrs["player"] == rows.attrs["light"] == bot.name
    assert all(move == last_move(at, move.roll) for at, move in ur.datasets.to_moves(rows[rows["rank"] == 1]))

    infos = [ur.rl.UrVectorEnv(8, each, side="dark").reset(seed=1)[1] for each in (bot, RUNNERS[1])]
    assert (infos[0]["position"] == infos[1]["position"]).all()

    whole = ur.match(bot, "easy", 8, seed=1, rules="pieces=2", keep_games=True)
    shared = ur.distributed.match(bot, "easy", 8, seed=1, rules="pieces=2", shards=2, keep_games=True)
    shared = shared.compute(scheduler="threads")
    assert (shared, shared.played) == (whole, whole.played)


def test_names():
    assert [bot.name for bot in (*RUNNERS[:2], *RUNNERS[3:5])] == ["last_move", "function", "furthest", "policy"]
    model = ur.Bot.from_model(lambda positions: np.full(len(positions), 0.5), name="half", ties="random")
    assert (str(model), ur.match(model, "easy", 2).a, ur.batch.analyse(model, CHOICE, 2).best.shape) == (
        "half",
        "half",
        (),
    )
    # A namesake of one of the engine's players is not taken for it.
    assert ur.batch.analyse(ur.Bot.from_policy(furthest, name="perfect"), CHOICE, 1).best == 2
    assert "\x1b" not in str(ur.match(ur.Bot.from_policy(furthest, name="\x1b[2J"), "easy", 2))
    for name, error in [("", ur.InvalidArgument), (3, TypeError)]:
        with pytest.raises(error, match="name"):
            ur.Bot.from_function(last_move, name=name)
    with pytest.raises(TypeError, match="must be callable"):
        ur.Bot.from_rows("model.txt")


def test_ties_are_broken_at_random_by_the_seed():
    expected = ur.match("random", "easy", 100, seed=1).sums
    for bot in (ur.Bot.from_policy(flat), ur.Bot.from_rows(lambda rows: rows["roll"], raw=True)):
        assert ur.match(bot, "easy", 100, seed=1).sums == expected
    first, again, other = (ur.Bot.from_policy(flat, seed=seed) for seed in (1, 1, 2))
    first, again, other = (ur.batch.analyse(bot, [CHOICE] * 50, 1).best.tolist() for bot in (first, again, other))
    assert first == again != other


def test_copies_and_pickles_go_on_alike():
    for bot in (RUNNERS[0], ur.Bot.from_policy(flat, name="flat", scale="utility"), RUNNERS[-1]):
        twins = [pickle.loads(pickle.dumps(bot)), copy.deepcopy(bot), bot]
        assert all(twin == bot and repr(twin) == repr(bot) for twin in twins)
        assert len({tuple(ur.batch.analyse(twin, [CHOICE] * 50, 1).best) for twin in twins}) == 1
    assert repr(RUNNERS[-1]) == "Bot.from_rows(furthest_row, name='furthest_row', raw=True, depth=1, scale='utility')"
    assert ur.Bot.from_policy(flat, name="one") != ur.Bot.from_policy(furthest, name="one")


@pytest.mark.parametrize(
    ("make", "answer", "error", "cause"),
    [
        (ur.Bot.from_function, "a1-b2", ur.IllegalMove, "no piece there; the legal moves are hand-d1, c1-b1"),
        (ur.Bot.from_function, ur.Move("hand-c1"), ur.IllegalMove, "exactly as far"),
        (ur.Bot.from_function, "e9", ur.MalformedText, "'e9' is illegal"),
        (ur.Bot.from_function, 5, ur.IllegalMove, "action 5 is illegal"),
        (ur.Bot.from_function, None, ur.InvalidArgument, "None is not a Move"),
        (ur.Bot.from_function, -1, ur.InvalidArgument, "-1 is not a Move"),
        (ur.Bot.from_policy, [1], ur.IllegalMove, r"the legal actions are 0 \(hand-d1\), 2 \(c1-b1\)"),
        (ur.Bot.from_policy, [-1], ur.InvalidArgument, "-1 is not an action"),
        (ur.Bot.from_policy, [2**32], ur.InvalidArgument, "4294967296 is not an action"),
        (ur.Bot.from_policy, [0.5], ur.InvalidArgument, "0.5 is not an action"),
        (ur.Bot.from_policy, [[np.nan] * 17], ur.InvalidArgument, "NaN"),
        (ur.Bot.from_rows, [1, np.nan], ur.InvalidArgument, "the score of c1-b1 is NaN"),
    ],
)
def test_an_illegal_answer_shows_the_position_and_the_roll(make, answer, error, cause):
    with pytest.raises(error, match=cause) as caught:
        make(lambda *_: answer, name="mine").analyse(CHOICE, 1)
    assert f"'mine' to '{CHOICE}' with a roll of 1" in str(caught.value)
    assert caught.value.detail == {"position": CHOICE, "roll": 1}


@pytest.mark.parametrize("make", [ur.Bot.from_policy, ur.Bot.from_rows])
@pytest.mark.parametrize("answer", [None, 0, np.zeros((1, 16)), ([0], None), ["hand-d1", "c1-b1"], [1j, 2j]], ids=repr)
def test_an_answer_of_the_wrong_form_is_refused(make, answer):
    with pytest.raises(ur.InvalidArgument, match="'mine' gave") as caught:
        make(lambda *_: answer, name="mine").analyse(CHOICE, 1)
    assert caught.value.code == "bad_model"


@pytest.mark.parametrize("make", [ur.Bot.from_function, ur.Bot.from_policy, ur.Bot.from_rows])
def test_it_is_called_on_the_callers_thread_and_its_exception_comes_through(make):
    def failing(*_):
        raise ZeroDivisionError(threading.current_thread())

    for call in (ur.match, lambda *bots: ur.tournament(bots), lambda bot, _: ur.batch.roll_out(bot, CHOICE)):
        with pytest.raises(ZeroDivisionError) as caught:
            call(make(failing), "easy")
        assert caught.value.args == (threading.current_thread(),)


@pytest.mark.parametrize("form", [{}, {"raw": True}, {"extra": True, "categories": True}, {"raw": True, "extra": True}])
def test_a_model_is_handed_the_rows_of_the_dataset(form):
    positions, rolls = ur.batch.sample(60, seed=1, rules="masters")
    handed = []
    bot = ur.Bot.from_rows(lambda rows: handed.append(rows) or -np.arange(len(rows)), **form)
    rows = ur.dataset(positions=positions, rolls=rolls, player=bot, forced=True, keep_duplicates=True, **form)
    (found,) = handed
    unknown = ["utility", "rank", *(["game_number"] if form.get("extra") else [])]
    assert found.dtypes.equals(rows.dtypes) and found.attrs["rules"] == "masters"
    pd.testing.assert_frame_equal(found.drop(columns=unknown), rows.drop(columns=unknown))


def test_the_rows_of_a_game_have_its_ply():
    game, plies = ur.Game(position=CHOICE, rolls=[0, 0, 1]), []
    ur.Bot.from_rows(lambda rows: plies.extend(rows["ply"]) or rows["roll"], extra=True).choose(game)
    assert plies == [2, 2]


def test_a_search_over_rows_gains_from_its_depth_and_warns_of_forced_moves():
    def one_ply(rows):
        moves = ur.datasets.to_moves(rows)
        return ur.batch.analyse("expectimax:1", moves.positions, moves.rolls).values[
            np.arange(len(rows)), moves.actions
        ]

    with pytest.warns(UserWarning, match="forced=True"):
        ur.Bot.from_rows(one_ply, depth=2)
    bots = [ur.Bot.from_rows(one_ply, raw=True, depth=depth, forced=True) for depth in (1, 3)]
    shallow, deep = (ur.match(bot, "perfect", 60, seed=1, rules=SMALL, adjust=True) for bot in bots)
    assert deep.adjusted_ci95_low > shallow.adjusted_ci95_high


def test_shards_of_different_policies_are_not_merged_but_those_of_one_that_samples_are():
    def shard(function, first_pair):
        return ur.match(ur.Bot.from_function(function, name="mine"), "easy", 4, seed=1, first_pair=first_pair)

    with pytest.raises(ur.InvalidArgument, match="different models"):
        ur.MatchResult.merge([shard(last_move, 0), shard(lambda position, roll: position.moves(roll)[0], 2)])
    random = np.random.default_rng(1)

    def nearly_steady(position, roll):
        return position.moves(roll)[-1 if position.code % 16 or random.random() < 0.5 else 0]

    assert ur.MatchResult.merge(shard(nearly_steady, 2 * number) for number in range(40)).games == 160


def test_a_series_is_read_by_its_index():
    plain = ur.Bot.from_rows(lambda rows: rows["captures"], extra=True, name="hunter")
    for model in (lambda rows: rows["captures"].sort_values(), lambda rows: rows[["captures"]][::-1]):
        shuffling = ur.Bot.from_rows(model, extra=True, name="hunter")
        assert ur.match(shuffling, "random", 40, seed=1) == ur.match(plain, "random", 40, seed=1)


def test_a_search_doubts_utilities_that_look_like_win_chances():
    def chances(rows):
        return 0.4 + 0.2 * rows["captures"]

    with pytest.warns(UserWarning, match="scale='win_chance'"):
        ur.match(ur.Bot.from_rows(chances, extra=True, depth=2, forced=True), "easy", 20, seed=1, rules="pieces=2")


def test_shards_merge_whatever_seed_their_policy_has_outside_a_match():
    def policy(positions, rolls):
        return ur.batch.action_masks(positions, rolls)

    shards = [ur.match(ur.Bot.from_policy(policy, seed=n), "easy", 2, seed=1, first_pair=n) for n in (0, 1)]
    assert ur.MatchResult.merge(shards).games == 4
