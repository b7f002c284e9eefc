"""Matches between two bots."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _native
from ._arguments import Seed, seed_bytes, whole_number
from ._bot import BotLike, as_bot, ready_together
from ._jobs import Job, Progress
from ._pickling import Versioned
from ._rules import Rules, RulesLike
from ._table import TableLike, resolver_with, solving
from .errors import InvalidArgument


@dataclass(frozen=True)
class MatchResult(Versioned):
    """The score of player `a` against `b`.

    `win_rate` is from 0 to 1, a draw counting half, and `ci95` is half the width of its 95 % interval. An adjusted
    match also has the rate with the luck of the dice taken out, and each player's `mean_regret`: the win chance that
    it gave away at an average choice. `sums` are the exact totals that let results be merged.
    """

    a: str
    b: str
    rules: Rules
    seed: bytes
    games: int
    wins: int
    losses: int
    draws: int
    win_rate: float
    ci95: float
    adjusted_win_rate: float | None
    adjusted_ci95: float | None
    mean_regret: tuple[float, float] | None
    sums: tuple[int, ...] = field(compare=False)

    @classmethod
    def merge(cls, results: Iterable[MatchResult]) -> MatchResult:
        """The result of a match from those of its shards, which share their players, rules and seed.

        >>> shards = [ur.match("level:1", "random", games=100, seed=1, first_pair=n) for n in (0, 50)]
        >>> ur.MatchResult.merge(shards) == ur.match("level:1", "random", games=200, seed=1)
        True
        """
        parts = list(results)
        matches = {(part.a, part.b, part.rules, part.seed, part.mean_regret is None) for part in parts}
        if len(matches) != 1:
            raise InvalidArgument("merging needs one or more results with the same players, rules, seed and adjustment")
        first = parts[0]
        return cls(first.a, first.b, first.rules, first.seed, **_native.score([part.sums for part in parts]))

    def __str__(self) -> str:
        text = f"{self.a} scored {self.win_rate:.2%} ± {self.ci95:.2%} against {self.b} in {self.games:,} games"
        if self.adjusted_win_rate is None:
            return text
        return f"{text} ({self.adjusted_win_rate:.2%} ± {self.adjusted_ci95:.2%} adjusted for luck)"

    def _repr_html_(self) -> str:
        from . import _notebook

        rows = [
            (f"{self.a} against {self.b}", f"{self.games:,} games"),
            ("Won, lost, drawn", f"{self.wins:,}, {self.losses:,}, {self.draws:,}"),
            ("Win rate", f"{self.win_rate:.2%} ± {self.ci95:.2%}"),
        ]
        if self.mean_regret is not None:
            rows.append(("Adjusted for luck", f"{self.adjusted_win_rate:.2%} ± {self.adjusted_ci95:.2%}"))
            rows.append(("Mean regret of each", "{:.3%}, {:.3%}".format(*self.mean_regret)))
        return _notebook.table(f"{self.rules}, seed {self.seed.decode(errors='backslashreplace'):.40}", rows)


def match(
    a: BotLike,
    b: BotLike,
    games: int = 1000,
    *,
    seed: Seed | None = None,
    rules: RulesLike = "finkel",
    adjust: bool = False,
    table: TableLike | None = None,
    first_pair: int = 0,
    threads: int | None = None,
    progress: Progress = True,
) -> MatchResult:
    """Play games in pairs that share their dice and swap seats; an odd number is rounded up.

    The result depends on the seed, never on the `threads`. `first_pair` begins further along the seed's sequence,
    for a shard that `MatchResult.merge` can join to others. With `adjust`, the solved table measures every choice, so
    that the luck of the dice can be taken out of the score; it is `table`, or a bot's own, or else from `solve`.

    >>> result = ur.match("level:2", "random", games=1000, seed=1)
    >>> result.games, result.win_rate - result.ci95 > 0.5
    (1000, True)
    """
    a, b, rules, seed = as_bot(a), as_bot(b), Rules(rules), seed_bytes(seed)
    setup = _native.Match(rules.code, whole_number(games, "games", 1), seed, whole_number(first_pair, "first_pair"))
    if table is not None and not adjust:
        raise InvalidArgument("a table is used only with adjust=True")
    resolver = resolver_with(table, rules)
    job = Job("Playing", " games", threads=threads, progress=progress)
    first, second = ready_together((a, b), resolver, rules, job)
    if adjust:
        with solving(threads, progress) as solve:
            setup.adjust(resolver.table(rules.code, solve))
    with job:
        sums = setup.play(first, second, job)
    return MatchResult(a.name, b.name, rules, seed, **_native.score([sums]))
