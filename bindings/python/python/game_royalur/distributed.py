"""Datasets and matches on Dask, a shard to a task. Nothing runs until you call `compute`.

A shard depends on the seed alone, so one that is lost with its worker is made again, the same.
"""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, Any

from . import _match
from ._arguments import Seed, require, whole_number
from ._bot import BotLike, as_bot
from ._position import PositionLike
from ._rules import RulesLike
from ._table import Table
from .datasets._layout import Layout, to_frame
from .datasets._libraries import pa
from .datasets._making import make_frame, no_rows
from .errors import InvalidArgument
from .rows import Recipe

if TYPE_CHECKING:
    import dask.dataframe as dd
    import pandas as pd
    from dask.delayed import Delayed
    from typing_extensions import Unpack

    from .datasets._making import RecipeOptions

__all__ = ["dataset", "match"]

# Some three million rows.
_GAMES_IN_A_SHARD, _POSITIONS_IN_A_SHARD = 2_500, 300_000
_SHARDS_MAX = 10**6


def dataset(
    games: int | None = None, *, shards: int | None = None, threads: int | None = 1, **options: Unpack[RecipeOptions]
) -> dd.DataFrame:
    """The rows of `game_royalur.dataset`, with the same options, as a lazy Dask DataFrame of so many `shards`.

    Each partition numbers its rows from 0, and is made on so many `threads`; None is all of the worker's cores.
    """
    dask, frames = require("dask", "dask"), require("dask.dataframe", "dask")
    rest: dict[str, Any] = dict(options)
    layout = Layout(rest.pop("raw", False), rest.pop("extra", False), rest.pop("categories", False))
    recipe = Recipe(games, **rest)
    if shards is None:
        shard_size = _POSITIONS_IN_A_SHARD if games is None else _GAMES_IN_A_SHARD
        shards = max(math.ceil(recipe.size / shard_size), 1)
    count = whole_number(shards, "shards", 1, _SHARDS_MAX)
    make = partial(_partition, recipe, layout, count, threads)
    meta = to_frame(pa.Table.from_batches([no_rows(recipe, layout)]))
    with dask.config.set({"dataframe.convert-string": False}):
        return frames.from_map(make, range(count), meta=meta, label="ur-dataset", enforce_metadata=False)


def _partition(recipe: Recipe, layout: Layout, count: int, threads: int | None, index: int) -> pd.DataFrame:
    return make_frame(recipe.shard(index, count), layout, threads, progress=False)


def match(
    a: BotLike,
    b: BotLike,
    games: int = 1000,
    *,
    shards: int = 64,
    seed: Seed | None = None,
    rules: RulesLike = _match.FINKEL_UNLESS_GIVEN,
    position: PositionLike | None = None,
    adjust: bool = False,
    table: Table | None = None,
    keep_games: bool = False,
    threads: int | None = 1,
) -> Delayed:
    """A `dask.delayed` whose value is exactly the `MatchResult` of `game_royalur.match`, played in so many `shards`."""
    delayed = require("dask", "dask").delayed
    if table is not None and not adjust:
        raise InvalidArgument("a table is used only with adjust=True")
    contest = _match.Contest.of(games, seed, rules, position)
    pairs = (contest.games + 1) // 2
    count = min(whole_number(shards, "shards", 1, _SHARDS_MAX), pairs)
    options: dict[str, Any] = {"adjust": adjust, "table": table, "keep_games": keep_games, "threads": threads}
    options.update(seed=contest.seed, rules=contest.rules, position=contest.position)
    play = partial(_match.match, as_bot(a), as_bot(b), progress=False, **options)
    starts = [pairs * index // count for index in range(count + 1)]
    task = delayed(play)
    parts = [task(2 * (starts[index + 1] - starts[index]), first_pair=starts[index]) for index in range(count)]
    return delayed(_match.MatchResult.merge)(parts)
