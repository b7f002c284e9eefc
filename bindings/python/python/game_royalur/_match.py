"""Matches between two bots."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _native
from ._arguments import Seed, flag, seed_bytes, whole_number
from ._bot import BotLike, as_bot, ready_together
from ._fingerprint import Fingerprint, common_fingerprint, fingerprint
from ._interval import rate_text
from ._jobs import Job, Progress
from ._pickling import Versioned
from ._printable import printable
from ._rules import Rules, RulesLike
from ._table import TableLike, fetch_table, resolver_with
from .errors import InvalidArgument


@dataclass(frozen=True)
class MatchResult(Versioned):
    """The score of player `a` against `b`.

    `win_rate` is from 0 to 1, a draw counting half, and its 95 % interval runs from `ci95_low` to `ci95_high`. (`ci95`
    is half its width by the normal approximation, which is too narrow for a short or one-sided match.) An adjusted
    match has the same with the luck of the dice taken out, and each player's `mean_regret`: the win chance that it gave
    away at an average choice. `sums` and the ranges of the seed's `pairs` that were played let results be merged.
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
    # The first release's pickles end here.
    pairs: tuple[range, ...] = field(default=(), compare=False)
    _models: tuple[Fingerprint, ...] = field(default=(None, None), compare=False, repr=False)
    ci95_low: float = field(init=False, repr=False)
    ci95_high: float = field(init=False, repr=False)
    adjusted_ci95_low: float | None = field(init=False, repr=False)
    adjusted_ci95_high: float | None = field(init=False, repr=False)

    def __post_init__(self) -> None:
        for name, end in _native.intervals(self.sums).items():
            object.__setattr__(self, name, end)

    @classmethod
    def merge(cls, results: Iterable[MatchResult]) -> MatchResult:
        """The result of a match from those of its shards, which share their players, rules and seed, but no game.

        >>> shards = [ur.match("level:1", "random", games=100, seed=1, first_pair=n) for n in (0, 50)]
        >>> ur.MatchResult.merge(shards) == ur.match("level:1", "random", games=200, seed=1)
        True
        """
        parts = list(results)
        matches = {(part.a, part.b, part.rules, part.seed, part.mean_regret is None) for part in parts}
        if len(matches) != 1:
            raise InvalidArgument("merging needs one or more results with the same players, rules, seed and adjustment")
        first, score = parts[0], _native.score([part.sums for part in parts])
        models = tuple(map(common_fingerprint, (first.a, first.b), zip(*(part._models for part in parts), strict=True)))
        return cls(first.a, first.b, first.rules, first.seed, pairs=_joined_pairs(parts), _models=models, **score)

    def _rate_text(self) -> str:
        return rate_text(self.win_rate, self.ci95_low, self.ci95_high)

    def _adjusted_text(self) -> str | None:
        rate, low, high = self.adjusted_win_rate, self.adjusted_ci95_low, self.adjusted_ci95_high
        return None if rate is None or low is None or high is None else rate_text(rate, low, high)

    def __str__(self) -> str:
        text = printable(f"{self.a} scored {self._rate_text()} against {self.b} in {self.games:,} games")
        return f"{text}, and {adjusted} adjusted for luck" if (adjusted := self._adjusted_text()) else text

    def _repr_html_(self) -> str:
        from . import _notebook

        rows = [
            (f"{self.a} against {self.b}", f"{self.games:,} games"),
            ("Won, lost, drawn", f"{self.wins:,}, {self.losses:,}, {self.draws:,}"),
            ("Win rate", self._rate_text()),
        ]
        if (adjusted := self._adjusted_text()) and self.mean_regret:
            rows.append(("Adjusted for luck", adjusted))
            rows.append(("Mean regret of each", "{:.3%}, {:.3%}".format(*self.mean_regret)))
        return _notebook.table(f"{self.rules.short_form}, seed {self.seed.decode(errors='backslashreplace'):.40}", rows)


def _joined_pairs(parts: list[MatchResult]) -> tuple[range, ...]:
    """The pairs of all the parts. One that was counted twice would narrow the interval, and add no evidence."""
    if len({id(part) for part in parts}) < len(parts):
        raise InvalidArgument("the same result is given twice")
    joined: list[range] = []
    for pairs in sorted((pairs for part in parts for pairs in part.pairs), key=lambda pairs: pairs.start):
        if joined and pairs.start < joined[-1].stop:
            raise InvalidArgument(
                f"two results both hold the games of pair {pairs.start}; "
                "a shard's first_pair is that of the one before it, plus half that one's games"
            )
        touches = joined and pairs.start == joined[-1].stop
        joined.append(range(joined.pop().start, pairs.stop) if touches else pairs)
    return tuple(joined)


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
    >>> result.games, result.ci95_low > 0.5
    (1000, True)
    """
    a, b, rules, seed = as_bot(a), as_bot(b), Rules(rules), seed_bytes(seed)
    games, first_pair = whole_number(games, "games", 1), whole_number(first_pair, "first_pair")
    setup = _native.Match(rules.code, games, seed, first_pair)
    adjust = flag(adjust, "adjust")
    if table is not None and not adjust:
        raise InvalidArgument("a table is used only with adjust=True")
    resolver = resolver_with(table, rules)
    job = Job("Playing", " games", threads=threads, progress=progress)
    first, second = ready_together((a, b), resolver, rules, job)
    if adjust:
        setup.adjust(fetch_table(resolver, rules.code, threads, progress))
    with job:
        score = _native.score([setup.play(first, second, job)])
    pairs = (range(first_pair, first_pair + score["games"] // 2),)
    models = fingerprint(a, rules), fingerprint(b, rules)
    return MatchResult(a.name, b.name, rules, seed, pairs=pairs, _models=models, **score)
