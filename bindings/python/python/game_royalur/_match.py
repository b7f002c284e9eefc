"""Matches between two bots."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Seed, flag, require, seed_bytes, whole_number
from ._bot import Bot, BotLike, as_bot, ready_together
from ._fingerprint import Fingerprint, common_fingerprint, fingerprint
from ._game import Game
from ._interval import rate_text
from ._jobs import Job, Progress
from ._pickling import Versioned
from ._position import Position, PositionLike
from ._printable import printable
from ._rules import SIDES, Rules, RulesLike, Side, optional_side
from ._table import TableLike, fetch_table, resolver_with
from .errors import InvalidArgument

if TYPE_CHECKING:
    import pandas as pd

# About what a kept game takes here, with its record.
_BYTES_OF_A_GAME = 4096


class _Unsaid(str):
    """A default that can be told from the same value given."""


FINKEL_UNLESS_GIVEN: RulesLike = _Unsaid("finkel")
"""A `Position` that is given with it brings its own rules."""


@dataclass(frozen=True)
class PlayedGame(Versioned):
    """One game of a match. Games `2n` and `2n + 1`, by their `number`, are pair `n`.

    `side` is that of player `a`, and `winner` is None at the ply cap. In an adjusted match, `regret` is the win chance
    that `a` and `b` each gave away in all.
    """

    number: int
    side: Side
    winner: Side | None
    plies: int
    regret: tuple[float, float] | None
    record: str = field(repr=False)

    def to_game(self) -> Game:
        """The game, replayed from its record, to look through or to `review`."""
        return Game.from_record(self.record)


@dataclass(frozen=True)
class MatchResult(Versioned):
    """The score of player `a` against `b`.

    `win_rate` is from 0 to 1, a draw counting half, and its 95 % interval runs from `ci95_low` to `ci95_high`. (`ci95`
    is half its width by the normal approximation, which is too narrow for a short or one-sided match.) An adjusted
    match has the same with the luck of the dice taken out, and each player's `mean_regret`: the win chance that it gave
    away at an average choice. `sums` and the ranges of the seed's `pairs` that were played let results be merged.

    `position` is where its games began, if not at the start. With `keep_games`, they are in `played`.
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
    position: Position | None = field(default=None, repr=False)
    played: tuple[PlayedGame, ...] = field(default=(), compare=False, repr=False)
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
        matches = {(part.a, part.b, part.rules, part.seed, part.position, part.mean_regret is None) for part in parts}
        if len(matches) != 1:
            alike = "players, rules, seed and adjustment, from the same position"
            raise InvalidArgument(f"merging needs one or more results with the same {alike}")
        if len({bool(part.played) for part in parts}) > 1:
            raise InvalidArgument("some of these results have kept their games, and some have not")
        first, score = parts[0], _native.score([part.sums for part in parts])
        models = tuple(map(common_fingerprint, (first.a, first.b), zip(*(part._models for part in parts), strict=True)))
        played = tuple(sorted((game for part in parts for game in part.played), key=lambda game: game.number))
        score.update(pairs=_joined_pairs(parts), _models=models, position=first.position, played=played)
        return cls(first.a, first.b, first.rules, first.seed, **score)

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each game that was kept, indexed by its number. It needs the extra `data`.

        `score` is player `a`'s: 1 for a win, 0 for a loss and 0.5 for a draw.

        >>> ur.match("easy", "random", games=2, seed=1, keep_games=True).to_dataframe().columns.tolist()
        ['pair', 'light', 'dark', 'winner', 'score', 'plies', 'record']
        """
        if not self.played:
            raise InvalidArgument("this match kept no games; play it with keep_games=True")
        require("pandas", "data")
        import pandas as pd

        def row(game: PlayedGame) -> dict[str, Any]:
            light, dark = (self.a, self.b) if game.side == "light" else (self.b, self.a)
            score = 0.5 if game.winner is None else float(game.winner == game.side)
            regrets = dict(zip(("regret_a", "regret_b"), game.regret or (), strict=False))
            seats = {"pair": game.number // 2, "light": light, "dark": dark, "winner": game.winner and str(game.winner)}
            return {**seats, "score": score, "plies": game.plies, **regrets, "record": game.record}

        return pd.DataFrame(map(row, self.played), pd.Index([game.number for game in self.played], name="game"))

    def _terms(self) -> str:
        start = "" if self.position is None else f" from '{self.position.text}'"
        return f"{self.rules.short_form}{start}, seed {self.seed.decode(errors='backslashreplace'):.40}"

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
        return _notebook.table(self._terms(), rows)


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


@dataclass(frozen=True)
class Contest:
    """The terms that matches, tournaments and report cards share."""

    games: int
    seed: bytes
    rules: Rules
    position: Position | None
    first_pair: int

    @classmethod
    def of(
        cls, games: int, seed: Seed | None, rules: RulesLike, position: PositionLike | None, first_pair: int = 0
    ) -> Contest:
        start = None if position is None else Position(position, None if rules is FINKEL_UNLESS_GIVEN else rules)
        games, first_pair = whole_number(games, "games", 1), whole_number(first_pair, "first_pair")
        return cls(games, seed_bytes(seed), Rules(rules) if start is None else start.rules, start, first_pair)

    def prepare(
        self, bots: Sequence[Bot], adjust: bool, table: TableLike | None, threads: int | None, progress: Progress
    ) -> tuple[_native.Match, list[_native.Player], Job]:
        setup = _native.Match(self.rules.code, self.games, self.seed, self.first_pair)
        if self.position is not None:
            setup.set_start(self.position.code)
        adjust = flag(adjust, "adjust")
        if table is not None and not adjust:
            raise InvalidArgument("a table is used only with adjust=True")
        resolver = resolver_with(table, self.rules)
        job = Job("Playing", " games", threads=threads, progress=progress)
        players = ready_together(bots, resolver, self.rules, job)
        if adjust:
            setup.adjust(fetch_table(resolver, self.rules.code, threads, progress))
        return setup, players, job

    def result(
        self,
        a: str,
        b: str,
        sums: Sequence[int],
        models: tuple[Fingerprint, ...] = (None, None),
        played: tuple[PlayedGame, ...] = (),
    ) -> MatchResult:
        score = _native.score([sums])
        pairs = (range(self.first_pair, self.first_pair + score["games"] // 2),)
        score.update(pairs=pairs, _models=models, position=self.position, played=played)
        return MatchResult(a, b, self.rules, self.seed, **score)


def match(
    a: BotLike,
    b: BotLike,
    games: int = 1000,
    *,
    seed: Seed | None = None,
    rules: RulesLike = FINKEL_UNLESS_GIVEN,
    position: PositionLike | None = None,
    adjust: bool = False,
    table: TableLike | None = None,
    keep_games: bool = False,
    first_pair: int = 0,
    threads: int | None = None,
    progress: Progress = True,
) -> MatchResult:
    """Play games in pairs that share their dice and swap seats; an odd number is rounded up.

    The result depends on the seed, never on the `threads`. `first_pair` begins further along the seed's sequence,
    for a shard that `MatchResult.merge` can join to others. With `adjust`, the solved table measures every choice, so
    that the luck of the dice can be taken out of the score; it is `table`, or a bot's own, or else from `solve`.

    Every game begins at `position`, if one is given. With `keep_games` the result has a row and a record for each.

    >>> result = ur.match("level:2", "random", games=1000, seed=1)
    >>> result.games, result.ci95_low > 0.5
    (1000, True)
    """
    a, b, contest = as_bot(a), as_bot(b), Contest.of(games, seed, rules, position, first_pair)
    keep_games = flag(keep_games, "keep_games")
    if keep_games and (needed := contest.games * _BYTES_OF_A_GAME) > _native.dataset.memory_available():
        raise MemoryError(f"keeping {contest.games:,} games needs {needed // 10**6:,} MB, which is more than is free")
    setup, (first, second), job = contest.prepare((a, b), adjust, table, threads, progress)
    with job:
        sums, kept = setup.play_and_keep(first, second, job) if keep_games else (setup.play(first, second, job), [])
    models = fingerprint(a, contest.rules), fingerprint(b, contest.rules)
    for game in kept:
        game.update(side=SIDES[game["side"]], winner=optional_side(game["winner"]))
    return contest.result(a.name, b.name, sums, models, tuple(PlayedGame(**game) for game in kept))
