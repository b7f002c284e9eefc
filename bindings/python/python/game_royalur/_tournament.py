"""Everyone against everyone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import permutations
from math import ceil, floor
from typing import TYPE_CHECKING

from ._arguments import Seed, require
from ._bot import Bot, BotLike, as_bot
from ._fingerprint import fingerprint
from ._jobs import Progress
from ._match import FINKEL_UNLESS_GIVEN, Contest, MatchResult
from ._pickling import Versioned
from ._position import PositionLike
from ._printable import aligned, printable
from ._rules import RulesLike
from ._table import TableLike
from .errors import InvalidArgument

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Standings(Versioned):
    """The result of a `tournament`. Each mapping is by name, strongest first.

    `ratings` are on the Elo scale, where a lead of 400 means odds of ten to one, and their mean is 0. Each has its
    95 % interval in `intervals`. `win_rates` are the shares of all a player's games. `matches[a, b]` is the result of
    `a` against `b`. In an adjusted tournament, the ratings and shares have the luck of the dice taken out.
    """

    ratings: dict[str, float] = field(hash=False)
    intervals: dict[str, tuple[float, float]] = field(hash=False)
    win_rates: dict[str, float] = field(hash=False)
    matches: dict[tuple[str, str], MatchResult] = field(hash=False)

    def _share(self, player: str, opponent: str) -> float | None:
        if (result := self.matches.get((player, opponent))) is None:
            return None
        return result.win_rate if result.adjusted_win_rate is None else result.adjusted_win_rate

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each player, with its `elo`, `ci95_low`, `ci95_high` and `win_rate`. It needs the extra `data`."""
        rows = {name: (elo, *self.intervals[name], self.win_rates[name]) for name, elo in self.ratings.items()}
        return _frame(rows, ["elo", "ci95_low", "ci95_high", "win_rate"])

    def cross_table(self) -> pd.DataFrame:
        """Each row's share of the games against each column. It needs the extra `data`."""
        rows = {name: [self._share(name, other) for other in self.ratings] for name in self.ratings}
        return _frame(rows, list(self.ratings))

    def _caption(self) -> str:
        first = next(iter(self.matches.values()))
        adjusted = "" if first.adjusted_win_rate is None else ", adjusted for luck"
        return f"Each two players: {first.games:,} games of {first._terms()}. Scores are the row's, in %{adjusted}"

    def _rows(self) -> list[tuple[str, ...]]:
        """The ratings, and beside them the cross table, whose columns are the players by rank."""
        ranks = [str(rank) for rank in range(1, len(self.ratings) + 1)]
        rows = [("", "Player", "Elo", "95% interval", "Score", *ranks)]
        for rank, (name, elo) in zip(ranks, self.ratings.items(), strict=True):
            low, high = self.intervals[name]
            shares = [self.win_rates[name], *(self._share(name, other) for other in self.ratings)]
            scores = ("-" if share is None else f"{100 * share:.1f}" for share in shares)
            rows.append((rank, name, f"{round(elo):+}", f"{floor(low):+} to {ceil(high):+}", *scores))
        return rows

    def __str__(self) -> str:
        return f"{printable(self._caption())}\n{aligned(self._rows(), words=2)}"

    def __repr__(self) -> str:
        return f"<Standings {self.ratings}>"

    def _repr_html_(self) -> str:
        from . import _notebook

        return _notebook.table(self._caption(), self._rows(), words=2)


def _frame(rows: Mapping[str, Iterable[float | None]], columns: list[str]) -> pd.DataFrame:
    require("pandas", "data")
    import pandas as pd

    return pd.DataFrame(map(list, rows.values()), pd.Index(list(rows), name="player"), columns, dtype=float)


def _by_name(players: Mapping[str, BotLike] | Iterable[BotLike]) -> dict[str, Bot]:
    if isinstance(players, str | Bot):
        raise TypeError("the players of a tournament are a list, or a mapping from names to bots")
    if isinstance(players, Mapping):
        named = [(str(name), as_bot(bot)) for name, bot in players.items()]
    else:
        named = [(bot.name, bot) for bot in map(as_bot, players)]
    names = [name for name, _ in named]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InvalidArgument(f"two players are called {twice[0]!r}; give a mapping from names to bots")
    return dict(named)


def tournament(
    players: Mapping[str, BotLike] | Iterable[BotLike],
    games: int = 1000,
    *,
    seed: Seed | None = None,
    rules: RulesLike = FINKEL_UNLESS_GIVEN,
    position: PositionLike | None = None,
    adjust: bool = False,
    table: TableLike | None = None,
    threads: int | None = None,
    progress: Progress = True,
) -> Standings:
    """Play a `match` of so many `games` between each two players, all on the same dice, and rate them.

    >>> standings = ur.tournament({"lucky": "random", "greedy": "easy", "wary": "medium"}, games=200, seed=1)
    >>> list(standings.ratings)
    ['wary', 'greedy', 'lucky']
    >>> standings.matches["wary", "greedy"].ci95_low > 0.5
    True
    """
    bots = _by_name(players)
    names, contest = list(bots), Contest.of(games, seed, rules, position)
    setup, ready, job = contest.prepare(list(bots.values()), adjust, table, threads, progress)
    with job:
        ratings, scores = setup.tournament(ready, job)
    models = [fingerprint(bot, contest.rules) for bot in bots.values()]
    ranked = [rating["player"] for rating in ratings]
    return Standings(
        {names[rating["player"]]: rating["elo"] for rating in ratings},
        {names[rating["player"]]: (rating["ci95_low"], rating["ci95_high"]) for rating in ratings},
        {names[rating["player"]]: rating["win_rate"] for rating in ratings},
        {
            (names[a], names[b]): contest.result(names[a], names[b], scores[a, b], (models[a], models[b]))
            for a, b in permutations(ranked, 2)
        },
    )
