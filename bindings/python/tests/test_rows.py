"""A dataset's rows in NumPy."""

import itertools
import pickle

import numpy as np
import pytest

import game_royalur as ur
from game_royalur.rows import REQUIRED, Batch, Recipe, columns, decode

QUICK = {"seed": 1, "player": "expectimax:2"}


def cells(batch, column):
    offsets, data = batch.texts(column)
    return [data[start:end].tobytes().decode() for start, end in itertools.pairwise(offsets)]


@pytest.mark.parametrize("rules", ["finkel", "masters"])
def test_actions_make_the_moves_of_the_positions(rules):
    positions, rolls = ur.batch.sample(300, seed=1, rules=rules)
    moves = [position.moves(roll)[-1] for position, roll in zip(ur.batch.unpack(positions), rolls, strict=True)]
    actions = [move.from_step for move in moves]
    assert cells(Batch(positions, rolls, actions), columns(extra=True)["move"]) == moves
    assert Batch(positions, rolls, moves).moves()[2].tolist() == actions


def test_an_illegal_action_is_refused_as_its_move_is():
    for position, roll, action, move in [
        (ur.Position(), 1, 3, "b1-a1"),
        (ur.Position("4xx2/8/4xx1l l 6 0 7 0"), 4, 13, "h1-home"),
    ]:
        with pytest.raises(ur.IllegalMove) as by_action:
            Batch(position, roll, action)
        with pytest.raises(ur.IllegalMove) as by_move:
            Batch(position, roll, move)
        assert (by_action.value.code, str(by_action.value)) == (by_move.value.code, str(by_move.value))


def test_columns_decode_to_their_moves():
    (batch,), raw = Recipe(2, rules="blitz", **QUICK).batches(), columns(raw=True)
    game = batch.texts(raw["game"])
    numbers = {name: batch.numbers(raw[name]).tolist() for name in REQUIRED if name != "game"}
    assert all(map(np.array_equal, decode(game, numbers, rules="blitz", raw=True), batch.moves()))
    with pytest.raises(ur.InvalidArgument) as caught:
        decode(game, numbers, raw=True)
    assert caught.value.detail == {"index": 0, "column": "light_left", "why": "totals"}
    for bad, message in [([1], "differ in length"), ([2**32 + 1] * len(batch), "fit int32"), ([1.5], "whole numbers")]:
        with pytest.raises(ValueError, match=message):
            decode(game, numbers | {"roll": bad}, rules="blitz", raw=True)
    with pytest.raises(ur.InvalidArgument, match="no column roll"):
        decode(game, {})
    with pytest.raises(ur.InvalidArgument, match="ask for its texts"):
        batch.numbers(raw["game"])


def test_a_recipe_travels_and_knows_about_how_many_rows_it_has():
    shard = pickle.loads(pickle.dumps(Recipe(40, **QUICK).shard(1, 2)))
    assert (shard.size, shard.metadata()["shard"]) == (40, "2/2")
    assert shard.estimate_rows() == pytest.approx(sum(map(len, shard.batches())), rel=0.3)


def test_metadata_needs_no_solve(tmp_path, monkeypatch):
    monkeypatch.setenv("UR_CACHE_DIR", str(tmp_path))
    assert Recipe(1, rules="pieces=2", player="perfect").metadata()["player"] == "perfect"
    assert not list(tmp_path.iterdir())
