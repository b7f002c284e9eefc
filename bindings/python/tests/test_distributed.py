"""Datasets and matches on Dask."""

import os
import signal

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import game_royalur as ur

pytestmark = pytest.mark.slow

RECIPE = {"games": 40, "seed": 1, "rules": "pieces=3", "player": "expectimax:3"}


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        yield client


def fatal_bot(mark):
    """A bot whose model, once for each mark, kills the worker that is calling it in the middle of a shard."""
    parent = os.getpid()

    def model(positions):
        if os.getpid() != parent:
            try:
                mark.touch(exist_ok=False)
            except FileExistsError:
                pass
            else:
                os.kill(os.getpid(), signal.SIGKILL)
        return ur.batch.steps(positions) @ np.arange(18) @ [1, -1]

    return ur.Bot.from_model(model, scale="utility")


@pytest.mark.parametrize("options", [{}, {"raw": True, "extra": True}, {"categories": True}])
def test_the_partitions_are_the_rows_of_the_whole(options):
    lazy, whole = ur.distributed.dataset(shards=3, **RECIPE, **options), ur.dataset(**RECIPE, **options)
    assert lazy.npartitions == 3 and lazy.dtypes.equals(whole.dtypes)
    assert_frame_equal(lazy.compute(scheduler="threads").reset_index(drop=True), whole)
    assert lazy.compute(scheduler="sync").attrs == whole.attrs
    assert_frame_equal(ur.read_dataset(lazy, **options), whole)


def test_nothing_runs_until_it_is_asked_for():
    failing = ur.Bot.from_model(lambda positions: 1 / 0)
    for lazy in (ur.distributed.dataset(10**6, player=failing).partitions[0], ur.distributed.match(failing, "random")):
        with pytest.raises(ZeroDivisionError):
            lazy.compute(scheduler="sync")


def test_one_seed_is_drawn_for_all_the_shards():
    rows = ur.distributed.dataset(30, shards=3, rules="pieces=2", player="level:2").compute(scheduler="sync")
    assert not rows.duplicated().any()
    result = ur.distributed.match("level:1", "random", 11).compute(scheduler="sync")
    assert result == ur.match("level:1", "random", 11, seed=result.seed)


def test_given_positions_and_more_shards_than_there_are():
    positions, rolls = ur.batch.sample(10, seed=1)
    make = {"positions": positions, "rolls": rolls, "player": "level:2", "forced": True}
    rows = ur.distributed.dataset(shards=13, **make).compute(scheduler="sync")
    assert_frame_equal(rows.reset_index(drop=True), ur.dataset(**make))


def test_a_dataset_survives_the_death_of_a_worker(client, tmp_path):
    recipe = RECIPE | {"player": fatal_bot(tmp_path / "killed")}
    ur.distributed.dataset(shards=12, **recipe).to_parquet(tmp_path / "rows")
    assert (tmp_path / "killed").exists()
    assert_frame_equal(ur.read_dataset(tmp_path / "rows", rules="pieces=3"), ur.dataset(**recipe))


def test_a_match_survives_the_death_of_a_worker(client, tmp_path):
    client.wait_for_workers(2, timeout=120)
    setup = {"games": 301, "seed": 1, "rules": "pieces=3", "adjust": True}
    bot = fatal_bot(tmp_path / "killed")
    result = ur.distributed.match(bot, "random", shards=7, **setup).compute()
    assert (tmp_path / "killed").exists()
    assert result == ur.match(bot, "random", **setup)
