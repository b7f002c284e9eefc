"""A dataset's rows in NumPy, for pipelines of your own. `game_royalur.datasets` puts them into pandas and Arrow.

>>> recipe = ur.rows.Recipe(games=2, seed=1, player="expectimax:2")
>>> batch = next(recipe.batches())
>>> batch.numbers(ur.rows.columns()["rank"])[:4]
array([1, 2, 1, 2], dtype=int32)
"""

from __future__ import annotations

import copy
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Seed, flag, seed_bytes, whole_number
from ._arrays import Positions, decisions, pack, rules_of
from ._bot import Bot, BotLike, as_bot, ready_together
from ._columns import RANK_MAX, REQUIRED, Batch, Column, Texts, columns, decode, schema_code
from ._jobs import Job, Progress
from ._native import dataset as _engine
from ._rules import Rules, RulesLike
from .errors import InvalidArgument

__all__ = ["RANK_MAX", "REQUIRED", "Batch", "Column", "Recipe", "Texts", "columns", "decode"]

_METHODS = {"auto": _engine.UR_METHOD_AUTO, "search": _engine.UR_METHOD_SEARCH, "sweep": _engine.UR_METHOD_SWEEP}
# The sizes of the trial from which the rows of the whole are estimated.
_TRIAL_GAMES, _TRIAL_POSITIONS = 8, 1000
# Few positions have more than two moves for each of the four rolls.
_ROWS_OF_A_POSITION = 8


@dataclass(frozen=True)
class _Games:
    size: int
    seed: bytes

    def native(self, rules: Rules) -> _engine.Recipe:
        return _engine.Recipe.of_games(rules.code, self.size, self.seed)

    def trial(self) -> _Games:
        return _Games(min(self.size, _TRIAL_GAMES), self.seed)


@dataclass(frozen=True, eq=False)
class _GivenPositions:
    positions: NDArray[np.uint64]
    rolls: NDArray[np.int32]

    @classmethod
    def of(cls, positions: NDArray[np.uint64], rolls: ArrayLike | None) -> _GivenPositions:
        if rolls is None:
            return cls(positions.flatten(), np.full(positions.size, _engine.UR_NONE, np.int32))
        _, codes, rolls = decisions(positions, rolls)
        return cls(codes.copy(), rolls.astype(np.int32))

    @property
    def size(self) -> int:
        return len(self.positions)

    def native(self, rules: Rules) -> _engine.Recipe:
        return _engine.Recipe.of_positions(rules.code, self.positions, self.rolls)

    def trial(self) -> _GivenPositions:
        stride = self.size // _TRIAL_POSITIONS + 1
        return _GivenPositions(self.positions[::stride].copy(), self.rolls[::stride].copy())


class Recipe:
    """Everything that decides a dataset's rows, with the options of `game_royalur.dataset`.

    Making one checks the options and labels nothing. It pickles, so that another machine with the same release can
    make a shard.
    """

    def __init__(
        self,
        games: int | None = None,
        *,
        seed: Seed | None = None,
        positions: Positions | None = None,
        rolls: ArrayLike | None = None,
        rules: RulesLike | None = None,
        player: BotLike = "expectimax:8",
        light: BotLike = "random",
        dark: BotLike = "random",
        forced: bool = False,
        keep_duplicates: bool = False,
        method: Literal["auto", "search", "sweep"] = "auto",
    ) -> None:
        if method not in list(_METHODS):
            raise InvalidArgument(f"method is 'auto', 'search' or 'sweep', not {method!r}")
        self._source: _Games | _GivenPositions
        if positions is not None:
            if games is not None or seed is not None or (light, dark) != ("random", "random"):
                raise InvalidArgument("positions take the place of games, seed, light and dark")
            if isinstance(positions, os.PathLike) or (isinstance(positions, str) and os.path.isfile(positions)):
                raise InvalidArgument("positions are a list or an array; `ur dataset --positions` labels a file")
            self._source = _GivenPositions.of(pack(positions, rules or "finkel"), rolls)
            rules = rules or rules_of(self._source.positions, "finkel")
        elif games is None or rolls is not None:
            raise InvalidArgument("a dataset needs a number of games, or else positions and perhaps their rolls")
        else:
            self._source = _Games(whole_number(games, "games", 1, _engine.UR_DATASET_SIZE_MAX), seed_bytes(seed))
        self._rules = Rules(rules or "finkel")
        self._players = as_bot(player), as_bot(light), as_bot(dark)
        self._forced, self._keep_duplicates, self._method = (
            flag(forced, "forced"),
            flag(keep_duplicates, "keep_duplicates"),
            method,
        )
        if method != "auto" and not any(
            bot._own is None and bot.name.startswith("expectimax") for bot in self._players
        ):
            warnings.warn("method is for expectimax, who neither labels nor plays here", stacklevel=2)
        self._shard_index, self._shard_count = 0, 1
        # The engine checks the positions.
        self._source.native(self._rules)

    @property
    def rules(self) -> Rules:
        """The rules of its rows."""
        return self._rules

    @property
    def size(self) -> int:
        """The number of games, or of given positions, in the whole dataset."""
        return self._source.size

    def shard(self, index: int, count: int) -> Recipe:
        """Part `index` of `count`, from 0, of the whole dataset. The parts end to end are the whole."""
        part = copy.copy(self)
        part._shard_count = whole_number(count, "the number of shards", 1)
        part._shard_index = whole_number(index, "a shard's index", 0, part._shard_count - 1)
        return part

    def metadata(self, *, raw: bool = False, extra: bool = False) -> dict[str, str]:
        """What `ur dataset` records in a Parquet file of these rows with these columns."""
        metadata = dict(self._native([bot._player for bot in self._players]).metadata(schema_code(raw, extra)))
        if isinstance(self._source, _Games):
            # As released, a byte that is not UTF-8 is spelled with a backslash here, where the program has U+FFFD.
            metadata["seed"] = self._source.seed.decode(errors="backslashreplace")
        return metadata

    def estimate_rows(self) -> int:
        """About how many rows it gives, by a quick trial with random players."""
        trial = self.shard(0, 1)
        trial._source, trial._players = self._source.trial(), (Bot("random"),) * 3
        found = sum(map(len, trial.batches(threads=1, progress=False)))
        rows = found * self.size // max(trial.size, 1) // self._shard_count
        # Without duplicates a small game runs out of positions.
        return rows if self._keep_duplicates else min(rows, _ROWS_OF_A_POSITION * self._rules.count_positions())

    def batches(self, *, threads: int | None = None, progress: Progress = True) -> Iterator[Batch]:
        """The rows, made on demand in bounded memory. This call does any solving or sweeping, and any refusing."""
        job = Job("Preparing", "", threads=threads, progress=progress)
        recipe = self._native(ready_together(self._players, _native.Resolver(None), self._rules, job))
        with job:
            rows = recipe.rows(job)
        unit = " games" if isinstance(self._source, _Games) else " positions"
        return self._label(rows, Job("Labelling", unit, threads=job.threads, progress=progress))

    def _label(self, rows: _engine.Rows, job: Job) -> Iterator[Batch]:
        with job:
            while (batch := rows.next_batch(job)) is not None:
                yield Batch._of(batch, self._rules)

    def _native(self, players: list[_native.Player]) -> _engine.Recipe:
        recipe = self._source.native(self._rules)
        recipe.set_players(*players)
        recipe.set_options(forced=self._forced, keep_duplicates=self._keep_duplicates, method=_METHODS[self._method])
        recipe.set_shard(self._shard_index, self._shard_count)
        return recipe
