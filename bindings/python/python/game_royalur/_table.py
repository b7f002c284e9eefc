"""The solved game."""

from __future__ import annotations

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
        return f"{self.rules}: {self.positions:,} positions, and the first mover wins {self.first_mover_wins:.4%}"

    def __repr__(self) -> str:
        if self.path is None:
            return f"solve({str(self.rules)!r}, cache=False)"
        return f"solve({str(self.rules)!r})" if self._from_cache else f"Table({self.path!r})"


TableLike: TypeAlias = Table | FilePath


def resolver_with(table: TableLike | None, rules: Rules) -> _native.Resolver:
    """The engine's finder of tables and networks, for a `table=` argument."""
    if table is None:
        return _native.Resolver(None)
    return _native.Resolver((table if isinstance(table, Table) else Table(table, rules))._table)


def solving(threads: int | None, progress: Progress) -> Job:
    """The job for a call that may solve the game."""
    return Job("Solving the game", " positions", threads=threads, progress=progress)


def solve(
    rules: RulesLike = "finkel", *, cache: bool = True, threads: int | None = None, progress: Progress = True
) -> Table:
    """The solved table for a rule set.

    It is kept in the user's cache folder (`UR_CACHE_DIR` overrides it), so only the first call computes it. With
    `cache=False` it is computed afresh, in memory.

    >>> round(ur.solve("pieces=2").first_mover_wins, 3)
    0.519
    """
    code = Rules(rules).code
    with solving(threads, progress) as job:
        table = _native.Resolver(None).table(code, job) if cache else _native.Table.solve(code, job)
    return Table._of(table, from_cache=cache)
