"""The solved game."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from . import _native
from ._arguments import FilePath
from ._jobs import Job, Progress
from ._pickling import Versioned
from ._position import Position, PositionLike
from ._rules import Rules, RulesLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._arrays import Positions


class Table(Versioned):
    """Every position's chance of winning under perfect play, for one rule set. `solve` makes one.

    `Table(path)` opens a saved one, or a RoyalUr.net `.rgu` file, and refuses one that is not for `rules` if they
    are given. The file is mapped, so threads and processes share it, and a pickle holds only where to find it.

    >>> table = ur.solve("pieces=2")
    >>> round(table.win_chance("4xx1d/8/4xx1l l 0 1 0 1"), 3)
    0.629
    >>> table.save("two.table")
    >>> ur.Table("two.table") == table
    True
    """

    __slots__ = ("_from_cache", "_table")
    _from_cache: bool
    _table: _native.Table

    def __new__(cls, path: FilePath, rules: RulesLike | None = None) -> Table:
        return cls._of(_native.Table.open(path, 0 if rules is None else Rules(rules).code), from_cache=False)

    @classmethod
    def _of(cls, native: _native.Table, *, from_cache: bool) -> Table:
        table = object.__new__(cls)
        table._table, table._from_cache = native, from_cache
        return table

    @property
    def rules(self) -> Rules:
        """The rules that it solves."""
        return Rules._from_state(self._table.info()["rules"])

    @property
    def positions(self) -> int:
        """The number of positions with one side to move."""
        return self._table.info()["positions"]

    @property
    def first_mover_wins(self) -> float:
        """The chance that the side that starts wins."""
        return self._table.info()["first_mover_wins"]

    @property
    def path(self) -> str | None:
        """The file that it was opened from; None if it was solved in memory."""
        return self._table.path() or None

    def win_chance(self, position: PositionLike) -> float:
        """The chance that the side to move wins, before it rolls. Text is read under the table's rules."""
        position = Position(position, self.rules) if isinstance(position, str) else Position(position)
        return self._table.win_chance(position.code)

    def win_chances(self, positions: Positions) -> NDArray[np.float32]:
        """The `win_chance` of each position of a batch. It can serve as a model for `Bot.from_model`."""
        from ._arrays import pack, per_position  # NumPy loads on first use

        return per_position(self._table.win_chances, pack(positions, self.rules))

    def save(self, path: FilePath) -> None:
        """Write the table. A failure leaves what was at the path."""
        self._table.save(path)

    def save_rgu(self, path: FilePath, *, progress: Progress = True) -> None:
        """Write the table as a RoyalUr.net `.rgu` file. A failure leaves what was at the path."""
        with Job("Writing", " positions", progress=progress) as job:
            self._table.save_rgu(path, job)

    def verify(self, *, threads: int | None = None, progress: Progress = True) -> float:
        """Check the checksum and the defining equation, raising `BadFile` if either fails.

        Returns the most by which any value differs from its equation.
        """
        with Job("Verifying", " positions", threads=threads, progress=progress) as job:
            return self._table.verify(job)

    def _state(self) -> tuple[Rules, str | None]:
        # Without a file of its own, it comes back from the cache of whichever machine unpickles it.
        return self.rules, None if self._from_cache else self.path

    @classmethod
    def _from_state(cls, state: tuple[Rules, str | None]) -> Table:
        rules, path = state
        return solve(rules) if path is None else cls(path, rules)

    def __copy__(self) -> Table:
        return self

    def __deepcopy__(self, memo: object) -> Table:
        return self

    def __eq__(self, other: object) -> bool:
        # A rule set has one solution.
        return self.rules == other.rules if isinstance(other, Table) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.rules)

    def __str__(self) -> str:
        rules = self.rules.short_form
        return f"{rules}: {self.positions:,} positions, and the first mover wins {self.first_mover_wins:.4%}"

    def __repr__(self) -> str:
        if self.path is None:
            return f"solve({self.rules.short_form!r}, cache=False)"
        return f"solve({self.rules.short_form!r})" if self._from_cache else f"Table({self.path!r})"


TableLike: TypeAlias = Table | FilePath


def resolver_with(table: TableLike | None, rules: Rules) -> _native.Resolver:
    """The engine's finder of tables and networks, for a `table=` argument."""
    if table is None:
        return _native.Resolver(None)
    return _native.Resolver((table if isinstance(table, Table) else Table(table, rules))._table)


@dataclass(frozen=True)
class SolveCost(Versioned):
    """What solving a rule set takes: a rough time in `seconds`, and the bytes of `memory` and of the table's file.

    One that `is_quick` starts unannounced. As text it is its `sentence`.
    """

    seconds: float
    memory: int
    file_size: int
    is_quick: bool
    sentence: str

    def __str__(self) -> str:
        return self.sentence


def solve_cost(rules: RulesLike = "finkel", *, threads: int | None = None) -> SolveCost:
    """What `solve` would take, if the table is not in the cache.

    >>> print(ur.solve_cost("finkel", threads=2))
    Solving finkel takes about ... s and ... MB of memory, and its table is 276 MB.
    """
    return SolveCost(**_native.solve_cost(Rules(rules).code, Job("", threads=threads, progress=False)))


def _announced_solve(rules: int, threads: int | None, progress: Progress) -> Job:
    """The job for a solve that is about to start."""
    cost = solve_cost(Rules._from_state(rules), threads=threads)
    if progress is not False and not cost.is_quick:
        print(cost, file=sys.stderr, flush=True)
    return Job("Solving the game", " positions", threads=threads, progress=progress)


def fetch_table(resolver: _native.Resolver, rules: int, threads: int | None, progress: Progress) -> _native.Table:
    """The resolver's table, which it then keeps. Every solve that a call needs begins here, and says what it takes."""
    must_solve = resolver.table_needs_a_solve(rules)
    with _announced_solve(rules, threads, progress) if must_solve else Job("", threads=threads, progress=False) as job:
        return resolver.table(rules, job)


def solve(
    rules: RulesLike = "finkel", *, cache: bool = True, threads: int | None = None, progress: Progress = True
) -> Table:
    """The solved table for a rule set.

    It is kept in the user's cache folder (`UR_CACHE_DIR` overrides it), so only the first call computes it. With
    `cache=False` it is computed afresh, in memory. A long solve prints its `solve_cost` first, unless `progress=False`.

    >>> round(ur.solve("pieces=2").first_mover_wins, 3)
    0.519
    """
    code = Rules(rules).code
    if cache:
        return Table._of(fetch_table(_native.Resolver(None), code, threads, progress), from_cache=True)
    with _announced_solve(code, threads, progress) as job:
        return Table._of(_native.Table.solve(code, job), from_cache=False)


def free_sweeps() -> int:
    """Free the sweeps that this process keeps, and return their bytes. One that is in use goes with its last user.

    Datasets, matches, teachers and large batches may sweep the whole game for expectimax, and later calls share the
    result. It is also freed when a call is short of memory. On Dask, use `client.run(ur.free_sweeps)`.

    >>> rows = ur.rows.Recipe(1, rules="pieces=2", method="sweep").batches()
    >>> ur.free_sweeps() > 0, ur.free_sweeps()
    (True, 0)
    """
    return _native.free_sweeps()
