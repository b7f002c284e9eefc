"""NumPy batches, against the objects."""

import numpy as np
import pandas as pd
import pytest

import game_royalur as ur
from game_royalur import batch


@pytest.fixture(params=["finkel", "blitz"])
def sample(request):
    return batch.sample(300, seed=1, rules=request.param)


def test_every_form_gives_the_same_batch(sample):
    codes, _ = sample
    positions = batch.unpack(codes)
    rules, texts = positions[0].rules, batch.to_text(codes)
    for form in (positions, iter(positions), texts, list(texts), pd.Series(texts), codes.tolist(), codes.astype(">u8")):
        assert np.array_equal(batch.pack(form, rules), codes)
    assert np.array_equal(batch.from_boards(batch.to_boards(codes), rules), codes)


def test_rows_agree_with_the_objects(sample):
    masks, successors, boards = batch.action_masks(*sample), batch.successors(*sample), batch.to_boards(sample[0])
    found, bot = batch.analyse("level:2", *sample), ur.Bot("level:2")
    for row, (position, roll) in enumerate(zip(batch.unpack(sample[0]), sample[1], strict=True)):
        moves, analysis = position.moves(roll), bot.analyse(position, roll)
        assert masks[row].nonzero()[0].tolist() == [move.from_step for move in moves]
        assert batch.unpack(successors[row][masks[row]]) == [position.play(move) for move in moves]
        assert boards["hand"][row].tolist() == [position.hand("light"), position.hand("dark")]
        assert found.best[row] == analysis.best.from_step
        assert all(found.values[row, item.move.from_step] == item.value for item in analysis)
    assert np.array_equal(np.isnan(found.values), ~masks)
    assert not successors[~masks].any()


def test_planes_show_the_board_from_the_mover():
    planes = batch.planes("d3xx2/3l4/4xx2 d 6 0 5 1")
    assert [np.argwhere(plane).tolist() for plane in planes[:2]] == [[[0, 0]], [[1, 3]]]
    assert planes[2:4].sum(axis=(1, 2)).tolist() == [5, 20]
    assert planes[4:, 2, 7] * 7 == pytest.approx([5, 6, 1, 0])


def test_sides_and_winners():
    positions = ["4xx2/8/4xx2 d 0 7 7 0", "4xx2/8/4xx2 l 7 0 7 0"]
    assert (batch.sides(positions).tolist(), batch.winners(positions).tolist()) == ([1, 0], [0, -1])
    assert batch.analyse("level:1", positions, 2).best.tolist() == [-1, 0]


def test_shapes_broadcast_and_may_be_strided_or_empty(sample):
    codes, rolls = sample
    every_roll = batch.observations(codes[:, None], np.arange(5))
    assert np.array_equal(every_roll[np.arange(300), rolls][::-3], batch.observations(codes[::-3], rolls[::-3]))
    assert batch.planes([]).shape == (0, 8, 3, 8)
    assert batch.analyse("random", [], []).values.shape == (0, 17)
    assert batch.from_boards(batch.to_boards([])).shape == (0,)


def test_perfect_is_readied_for_each_rule_set_in_a_batch():
    starts = [ur.Position(rules=rules) for rules in ("pieces=1", "pieces=2", "masters pieces=1")]
    values = batch.analyse("perfect", starts, 1).values[:, 0]
    assert values.tolist() == [ur.Bot("perfect").analyse(start, 1)[0].value for start in starts]


def test_bad_input_is_refused(sample):
    codes, rolls = sample
    with pytest.raises(TypeError, match="float"):
        batch.steps(codes.astype(float))
    with pytest.raises(TypeError, match="float"):
        batch.successors(codes, 1.5)
    with pytest.raises(ur.InvalidArgument, match="257"):
        batch.successors(codes, 257)
    with pytest.raises(ValueError, match="broadcast"):
        batch.successors(codes, rolls[:7])
    with pytest.raises(MemoryError):
        batch.sample(2**60)
    codes[7] = 0
    for call in (batch.steps, lambda codes: batch.analyse("level:1", codes, rolls)):
        with pytest.raises(ur.MalformedText) as caught:
            call(codes)
        assert caught.value.detail["index"] == 7
