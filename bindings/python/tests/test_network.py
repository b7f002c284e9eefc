"""Networks and network players, which need no PyTorch."""

import importlib.util
import pickle
from pathlib import Path

import numpy as np
import pytest

import game_royalur as ur
from game_royalur.networks import Architecture, Examples, Teacher
from game_royalur.training import CurvePoint, Network, Recipe, train

STORED = Path(__file__).parents[3] / "ur-core/tests/stored/one-piece.v1.urnet"


def test_a_player_reports_its_networks_values():
    positions, rolls = ur.batch.sample(50, seed=1, rules="blitz")
    after = ur.batch.successors(positions, rolls)
    rows, actions = after.nonzero()
    values = Network.embedded("blitz").values(after[rows, actions])
    keeps_turn = ur.batch.sides(after[rows, actions]) == ur.batch.sides(positions[rows])
    reported = ur.batch.analyse("network:1", positions, rolls).values[rows, actions]
    assert np.array_equal(reported, np.where(keeps_turn, values, 1 - values))


def test_a_file_is_a_network_and_a_player(tmp_path):
    network, copy = Network(STORED), tmp_path / "copy é.urnet"
    assert (network.rules, network.win) == (ur.Rules(pieces=1), None)
    network.save(copy)
    assert copy.read_bytes() == STORED.read_bytes()
    start = ur.Position(rules="pieces=1")
    (entry,) = ur.Bot(f"network:1,file={copy}").analyse(start, roll=4)
    assert entry.value == network.values([start.play(entry.move)])[0]


def test_bad_input_is_refused(tmp_path):
    (tmp_path / "cut").write_bytes(STORED.read_bytes()[:-1])
    with pytest.raises(ur.BadFile, match="truncated"):
        Network(tmp_path / "cut")
    with pytest.raises(FileNotFoundError):
        Network(tmp_path / "none")
    with pytest.raises(ur.Unsupported, match="train one"):
        Network.embedded("pieces=3")
    with pytest.raises(ur.Unsupported, match="not finkel"):
        Network(STORED).values([ur.Position()])


def test_a_perfect_teacher_labels_with_the_table(tmp_path):
    table = ur.solve("pieces=2")
    table.save(tmp_path / "two, solved")
    teacher = Teacher("perfect", "pieces=2")
    examples = teacher.examples(500, seed=1, uniform=0.1)
    chances = table.win_chances(examples.positions)
    assert teacher.win is None
    assert examples.worth == pytest.approx(np.where(examples.passes, 1 - chances, chances), abs=1e-6)
    from_file = Teacher(f"perfect,file={tmp_path / 'two, solved'}", "pieces=2").examples(500, seed=1, uniform=0.1)
    assert all(map(np.array_equal, from_file, examples))
    assert Teacher("expectimax:2", "pieces=2").win == Architecture("pieces=2").utility_win == 32
    with pytest.raises(ur.Unsupported, match="a teacher is"):
        Teacher("hard")


def test_valued_moves_become_examples_with_the_best_first():
    position = ur.Position("4xx2/8/2l1xx2 l 6 0 7 0")
    examples = Examples.of_moves([position] * 2, 1, [0, 2], [0.25, 0.75], scale="win_chance")
    assert ur.batch.unpack(examples.positions) == [position.play("c1-b1"), position.play("hand-d1")]
    assert (examples.worth.tolist(), examples.rank.tolist()) == ([0.75, 0.25], [0, 1])
    with pytest.raises(ur.InvalidArgument, match="values has 1 items"):
        Examples.of_moves([position] * 2, 1, [0, 2], [0.25], scale="win_chance")


def test_weights_in_the_documented_order_make_a_network():
    architecture = Architecture("pieces=2")
    positions, _ = ur.batch.sample(50, seed=1, rules="pieces=2")
    weights, width = np.zeros(architecture.weights), architecture.widths[0] + 1
    logits = np.random.default_rng(1).normal(0, 0.3, architecture.rows)
    weights[width - 1 : width * architecture.rows : width] = logits
    rows, buckets = architecture.features(positions)
    expected = 1 / (1 + np.exp(-logits[rows].sum(axis=1)))
    assert Network.from_weights(weights, "pieces=2").values(positions) == pytest.approx(expected, abs=1e-4)
    assert buckets.max() < architecture.buckets and len(architecture.traits()) == architecture.rows
    with pytest.raises(ur.InvalidArgument):
        Network.from_weights(weights[1:], "pieces=2")


@pytest.mark.parametrize("field", [{"steps": 0}, {"batch": 1}, {"rate": float("nan")}, {"uniform": 2}, {"labels": "x"}])
def test_a_bad_recipe_names_its_fault(field):
    with pytest.raises(ur.InvalidArgument, match=next(iter(field))):
        Recipe(**field)


@pytest.mark.skipif(importlib.util.find_spec("torch") is not None, reason="PyTorch is installed")
def test_training_without_pytorch_says_what_to_install(tmp_path):
    with pytest.raises(ModuleNotFoundError, match=r"game-royalur\[train\]"):
        train(Recipe(), tmp_path / "network")


def test_stored_and_fresh_pickles_load():
    stored = pickle.loads((Path(__file__).parent / "data/training-1.pickle").read_bytes())
    positions, _ = ur.batch.sample(20, seed=1, rules="pieces=1")
    for network, recipe, point in (stored, pickle.loads(pickle.dumps(stored))):
        assert network.values(positions).tolist() == Network(STORED).values(positions).tolist()
        assert (recipe, point) == (Recipe(rules="pieces=1", steps=5), CurvePoint(1, 2.0, 3.0, 4.0, 5.0))
