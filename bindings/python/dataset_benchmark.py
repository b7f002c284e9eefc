"""Rows a CPU second for making and reading datasets, beside pandas reading the same files unchecked."""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pandas as pd

import game_royalur as ur

_Result = TypeVar("_Result")


def timed(name: str, rows: int, call: Callable[[], _Result]) -> _Result:
    started = time.process_time()
    result = call()
    seconds = time.process_time() - started
    print(f"{name:<32}{seconds:7.2f} s{rows / seconds / 1e6:7.2f} million rows a CPU second")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games = parser.parse_args().games

    def make() -> pd.DataFrame:
        # Cheap labels, so that the time is that of the rows and not of the search.
        return ur.dataset(games, seed=1, player="expectimax:2", progress=False)

    count = len(make())
    print(f"{count:,} rows")
    rows = timed("dataset", count, make)
    timed("datasets.to_moves", count, lambda: ur.datasets.to_moves(rows))
    with tempfile.TemporaryDirectory() as folder:
        csv, parquet = Path(folder, "rows.csv"), Path(folder, "rows.parquet")
        rows.to_csv(csv, index=False)
        rows.to_parquet(parquet)
        timed("read_dataset, CSV", count, lambda: ur.read_dataset(csv, progress=False))
        timed("pandas.read_csv", count, lambda: pd.read_csv(csv))
        timed("read_dataset, Parquet", count, lambda: ur.read_dataset(parquet, progress=False))
        timed("pandas.read_parquet", count, lambda: pd.read_parquet(parquet))


if __name__ == "__main__":
    main()
