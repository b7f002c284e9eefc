"""Datasets at the limits of memory and patience, and options that cannot be obeyed."""

import subprocess
import sys

import numpy as np
import pytest

import game_royalur as ur
from game_royalur.networks import Examples
from game_royalur.training import Recipe, _dataset

# The limit is so much above what the interpreter has already.
UNDER_A_LIMIT = """
import resource, numpy as np, game_royalur as ur
ur.dataset(1, player="random")
positions = np.full(10_000_000, ur.Position().code, np.uint64)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + {megabytes} * 10**6,) * 2)
try:
    {call}
except MemoryError:
    print("MemoryError")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's limit on address space")
@pytest.mark.parametrize(
    ("call", "megabytes"),
    [
        ("ur.dataset(positions=positions, forced=True, keep_duplicates=True)", 200),
        ("ur.dataset(positions=positions, forced=True, keep_duplicates=True)", 400),
        ("ur.datasets.from_moves(positions, 1, 0)", 250),
        ("ur.datasets.from_moves(positions, 1, 0)", 900),
    ],
)
def test_too_many_positions_are_a_memory_error(call, megabytes):
    script = UNDER_A_LIMIT.format(call=call, megabytes=megabytes)
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stdout) == (0, "MemoryError\n"), ended.stderr


def endless_rows():
    return ur.dataset(10**9, seed=1, player="random", keep_duplicates=True, stream=True)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: ur.dataset(1, player="expectimax:32", method="search"),
        lambda: ur.dataset(10**9, seed=1, player="random", shard=(9, 10), stream=True),
        lambda: endless_rows().read_all(),
        lambda: ur.datasets.to_moves(endless_rows()),
        lambda: ur.plots.Study(endless_rows()),
    ],
)
def test_ctrl_c_ends_a_long_call(endless, ends_at_ctrl_c):
    ends_at_ctrl_c(endless, after=0.2)


def test_a_roll_that_the_dice_cannot_give_is_refused():
    with pytest.raises(ur.InvalidArgument, match=r"item 1: .*never 4"):
        ur.dataset(positions=ur.Position(rules="dice=3"), rolls=[3, 4])


def test_an_option_without_effect_is_told():
    with pytest.warns(UserWarning, match="method is for expectimax"):
        ur.dataset(1, player="level:2", method="sweep")
    with pytest.warns(UserWarning, match="labels is for fresh games"):
        Recipe(dataset="moves.csv", labels="expectimax:3")


def saved(path, **options):
    rows = ur.dataset(**{"games": 30, "seed": 1, "rules": "pieces=2", "player": "expectimax:2"} | options)
    rows.to_parquet(path)
    return rows


def learn_from(path):
    return _dataset.Dataset(Recipe(rules="pieces=2", dataset=path), path)


@pytest.mark.filterwarnings("ignore:.*(records the rules|is labelled by)")
def test_a_network_does_not_learn_from_other_rules_or_two_scales(tmp_path):
    saved(tmp_path / "a.parquet", rules="pieces=2 dice=3")
    with pytest.raises(ur.BadFile, match="has the rules"):
        learn_from(tmp_path)
    saved(tmp_path / "a.parquet")
    saved(tmp_path / "b.parquet", player="perfect")
    with pytest.raises(ur.BadFile, match="both win chances and expectimax utilities"):
        learn_from(tmp_path)


def test_examples_made_in_ranges_are_those_of_one_sort(tmp_path, monkeypatch):
    rows = saved(tmp_path / "a.parquet")
    moves = ur.datasets.to_moves(rows)
    order = np.lexsort((moves.actions, moves.rolls, moves.positions))
    arrays = moves.positions, moves.rolls, moves.actions, rows["utility"].to_numpy()
    plain = Examples.of_moves(*(array[order] for array in arrays), scale="utility")
    monkeypatch.setattr(_dataset, "_ROWS_AT_ONCE", 64)
    monkeypatch.setattr(_dataset, "_SAMPLE_STRIDE", 4)
    found, _ = _dataset._read(tmp_path / "a.parquet", ur.Rules("pieces=2"))
    assert all(map(np.array_equal, found, plain))


def test_other_labels_have_another_checksum(tmp_path):
    checksums = []
    for player in ("expectimax:2", "expectimax:2", "expectimax:3"):
        saved(tmp_path / "a.parquet", player=player)
        checksums.append(learn_from(tmp_path / "a.parquet").checksum)
    assert checksums[0] == checksums[1] != checksums[2]
