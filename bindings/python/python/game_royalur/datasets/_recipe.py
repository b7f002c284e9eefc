"""What a dataset is made of, and the stream of its rows."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arguments import Seed, seed_bytes, whole_number
from .._arrays import decisions as _decisions
from .._bot import Bot, BotLike, as_bot, ready
from .._jobs import Job, Progress
from .._native import dataset as _engine
from .._position import Position
from .._rules import Rules, RulesLike
from ..batch import Positions, pack
from ..errors import InvalidArgument
from ._layout import Layout, to_frame
from ._libraries import pa, pd
from ._memory import require_room

_METHODS = ("auto", "search", "sweep")
_EVERY_ROLL = -1
_SIZE_MAX = 2**31 - 1
# The sizes of the trial from which the rows of the whole are estimated.
_TRIAL_GAMES, _TRIAL_POSITIONS = 8, 1000


@dataclass(frozen=True)
class Games:
    size: int
    seed: bytes

    def native(self, rules: Rules) -> _engine.Recipe:
        return _engine.Recipe.of_games(rules.code, self.size, self.seed)

    def trial(self) -> Games:
        return Games(min(self.size, _TRIAL_GAMES), self.seed)


@dataclass(frozen=True, eq=False)
class Given:
    positions: NDArray[np.uint64]
    rolls: NDArray[np.int32]

    @property
    def size(self) -> int:
        return len(self.positions)

    def native(self, rules: Rules) -> _engine.Recipe:
        return _engine.Recipe.of_positions(rules.code, self.positions, self.rolls)

    def trial(self) -> Given:
        step = self.size // _TRIAL_POSITIONS + 1
        return Given(self.positions[::step].copy(), self.rolls[::step].copy())


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a dataset. It pickles, so that another machine can make a shard."""

    source: Games | Given
    rules: Rules
    players: tuple[Bot, Bot, Bot]
    forced: bool
    keep_duplicates: bool
    method: str
    layout: Layout
    shard: tuple[int, int] = (0, 1)

    @classmethod
    def of(
        cls,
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
        raw: bool = False,
        extra: bool = False,
        categories: bool = False,
        method: str = "auto",
    ) -> Recipe:
        """From the arguments of `dataset`."""
        if method not in _METHODS:
            raise InvalidArgument(f"method is 'auto', 'search' or 'sweep', not {method!r}")
        source: Games | Given
        if positions is not None:
            if games is not None or seed is not None or (light, dark) != ("random", "random"):
                raise InvalidArgument("positions take the place of games, seed, light and dark")
            if isinstance(positions, os.PathLike) or (isinstance(positions, str) and os.path.isfile(positions)):
                raise InvalidArgument("positions are a list or an array; `ur dataset --positions` labels a file")
            source = _given(pack(positions, rules or "finkel"), rolls)
            rules = rules or rules_of(source.positions)
        elif games is None or rolls is not None:
            raise InvalidArgument("a dataset needs a number of games, or else positions and perhaps their rolls")
        else:
            source = Games(whole_number(games, "games", 1, _SIZE_MAX), seed_bytes(seed))
        players, layout = (as_bot(player), as_bot(light), as_bot(dark)), Layout(raw, extra, categories)
        return cls(source, Rules(rules or "finkel"), players, bool(forced), bool(keep_duplicates), method, layout)

    def part(self, index: int, count: int) -> Recipe:
        count = whole_number(count, "the number of shards", 1, _SIZE_MAX)
        return replace(self, shard=(whole_number(index, "a shard's index", 0, count - 1), count))

    def schema(self) -> pa.Schema:
        """With the metadata that `ur dataset` gives a Parquet file."""
        player, light, dark = (bot.name for bot in self.players)
        facts = {"version": _native.__version__, "rules": str(self.rules), "player": player}
        if isinstance(self.source, Games):
            seed = self.source.seed.decode(errors="backslashreplace")
            facts.update(games=str(self.source.size), seed=seed, light=light, dark=dark)
        facts.update(forced=str(self.forced).lower(), keep_duplicates=str(self.keep_duplicates).lower())
        return pa.RecordBatch.from_pydict(self.layout.empty(), metadata=facts).schema

    def stream(self, threads: int | None, progress: Progress) -> pa.RecordBatchReader:
        schema = self.schema()
        return pa.RecordBatchReader.from_batches(schema, self._start(schema, threads, progress))

    def frame(self, threads: int | None, progress: Progress) -> pd.DataFrame:
        schema = self.schema()
        self._require_room(schema)
        return to_frame(self.table(list(self._start(schema, threads, progress))))

    def table(self, batches: list[pa.RecordBatch]) -> pa.Table:
        """Even without a batch, its categories are known."""
        return pa.Table.from_batches(batches or [pa.RecordBatch.from_pydict(self.layout.empty(), schema=self.schema())])

    def _start(self, schema: pa.Schema, threads: int | None, progress: Progress) -> Iterator[pa.RecordBatch]:
        """Prepare now, so that a refusal comes from this call and not from the first batch."""
        recipe = self.source.native(self.rules)
        recipe.configure(self.forced, self.keep_duplicates, _METHODS.index(self.method), self.shard)
        job = Job("Preparing", "", threads=threads, progress=progress)
        players = [ready(bot, self.rules, job) for bot in self.players]
        with job:
            rows = recipe.rows(players, job)
        unit = " games" if isinstance(self.source, Games) else " positions"
        return self._batches(rows, schema, Job("Labelling", unit, threads=job.threads, progress=progress))

    def _batches(self, rows: _engine.Rows, schema: pa.Schema, job: Job) -> Iterator[pa.RecordBatch]:
        with job:
            while (batch := rows.next_batch(job)) is not None:
                yield pa.RecordBatch.from_pydict(self.layout.arrays(batch), schema=schema)

    def _require_room(self, schema: pa.Schema) -> None:
        # A bad position is named by its place in the whole, not in the trial.
        self.source.native(self.rules)
        random, source = Bot("random"), self.source.trial()
        trial = replace(self, source=source, players=(random, random, random), shard=(0, 1))
        sample = next(trial._start(schema, 1, False), None)
        if sample is not None:
            rows = sample.num_rows * self.source.size / source.size / self.shard[1]
            # Without duplicates a small game runs out of positions. Few have more than two moves for each roll.
            require_room(rows if self.keep_duplicates else min(rows, 8 * self.rules.count_positions()), sample)


def rules_of(positions: NDArray[np.uint64]) -> Rules:
    """Those of the first position."""
    return Position.from_code(positions.flat[0]).rules if positions.size else Rules()


def _given(positions: NDArray[np.uint64], rolls: ArrayLike | None) -> Given:
    if rolls is None:
        return Given(positions.flatten(), np.full(positions.size, _EVERY_ROLL, np.int32))
    _, codes, steps = _decisions(positions, rolls)
    return Given(codes.copy(), steps.astype(np.int32))
