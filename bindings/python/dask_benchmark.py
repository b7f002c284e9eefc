"""Seconds by the clock for a dataset on two local Dask workers, and in one process. Each run begins without a sweep."""

import argparse
import time
from collections.abc import Callable
from functools import partial

from distributed import Client

import game_royalur as ur


def in_one_process(games: int) -> int:
    return len(ur.dataset(games, seed=1, progress=False))


def on_dask(games: int, shards: int | None) -> int:
    """The partitions stay on the workers, as when they are written or summed up there."""
    return int(ur.distributed.dataset(games, seed=1, shards=shards).map_partitions(len).compute().sum())


def timed(name: str, make: Callable[[], int]) -> float:
    started = time.perf_counter()
    rows = make()
    seconds = time.perf_counter() - started
    print(f"{name:<28}{rows:12,} rows{seconds:7.1f} s", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--shards", type=int)
    arguments = parser.parse_args()
    warm_up = partial(ur.dataset, 1, player="random", progress=False)

    warm_up()
    alone = timed("one process", partial(in_one_process, arguments.games))
    ur.free_sweeps()
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        client.run(warm_up)
        shared = timed("two workers of one thread", partial(on_dask, arguments.games, arguments.shards))
    print(f"Dask takes {shared / alone:.2f} times as long")


if __name__ == "__main__":
    main()
