"""Luck and skill in a game. Every figure is a chance from 0 to 1, or a difference of two."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native
from ._analysis import RankedMove
from ._arguments import File, require, write_text
from ._game import Game, Result
from ._jobs import Job, Progress
from ._move import Move
from ._pickling import Versioned
from ._position import Position
from ._rules import Rules, Side
from ._table import TableLike, fetch_table, resolver_with

if TYPE_CHECKING:
    import pandas as pd

# Stored pickles hold a text for each of these, in this order.
_FORMS = (
    _native.UR_REVIEW_TEXT,
    _native.UR_REVIEW_SUMMARY,
    _native.UR_REVIEW_JSON,
    _native.UR_REVIEW_HTML,
    _native.UR_REVIEW_HTML_FRAGMENT,
)


@dataclass(frozen=True)
class TurnReview(Versioned):
    """One roll, and the move that was made of it, which is None if the turn was lost.

    `luck` is what the roll added to its side's win chance, had the best move followed, and `fortune` is that in a
    word. `regret` is what the move gave away, and `grade` is that in a word, where there was a choice. `candidates`
    are the legal moves, best first, each with the mover's win chance. `number` counts from 1. `why` says why the best
    move beats the played one, if that gave away half a point or more.
    """

    number: int
    position: Position
    roll: int
    move: Move | None
    candidates: tuple[RankedMove, ...]
    light_chance_before: float
    light_chance_after: float
    luck: float
    regret: float
    grade: str | None
    fortune: str
    why: str | None = None

    @property
    def side(self) -> Side:
        """Who rolled."""
        return self.position.side

    @property
    def best(self) -> Move | None:
        """The best move; None if the turn was lost."""
        return self.candidates[0].move if self.candidates else None


@dataclass(frozen=True)
class SideReview(Versioned):
    """One side's total `luck` and `regret`.

    Its `decisions` are the turns with a choice. Over those, `error_rate` is the mean regret, `best_share` the share
    of best moves, and `grades` counts each grade. `decisive_turns` numbers its turns that changed the chances most.

    `accuracy` is 1 for perfect play and about 0 for moves at random; None if no choice mattered. `rolls` counts its
    rolls of 0 to 4, and `captures` the pieces that it took. A review pickled before there were these has None for all.
    """

    luck: float
    regret: float
    error_rate: float | None
    best_share: float | None
    decisions: int
    grades: dict[str, int] = field(hash=False)
    decisive_turns: tuple[int, ...]
    accuracy: float | None = None
    rolls: tuple[int, ...] | None = None
    captures: int | None = None


@dataclass(frozen=True, repr=False)
class Review(Versioned):
    """A game measured against perfect play. `str` gives it as text, and a notebook shows it as a page to step through.

    Light's chance at the start, plus its luck and dark's regret, less dark's luck and its own regret, is its chance
    at the end. If it is `estimated`, the figures are the built-in network's and not those of perfect play. `story`
    tells the game in a few sentences.
    """

    rules: Rules
    result: Result | None
    light_chance_at_start: float
    light_chance_at_end: float
    turns: tuple[TurnReview, ...]
    light: SideReview
    dark: SideReview
    _format: Callable[[int], str] = field(compare=False)
    estimated: bool = False
    story: str = ""

    def summary(self) -> str:
        """Each side's totals, and the turns that decided the game, as text."""
        return self._format(_native.UR_REVIEW_SUMMARY).rstrip("\n")

    def to_json(self) -> str:
        """The review as one JSON object, as `ur review --json` writes it."""
        return self._format(_native.UR_REVIEW_JSON)

    def to_html(self) -> str:
        """A self-contained web page, with a graph and a board to step through."""
        return self._format(_native.UR_REVIEW_HTML)

    def save_html(self, file: File) -> None:
        """Write that page to a path or an open file. A failure leaves what was at the path."""
        write_text(file, self.to_html())

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each turn, indexed by its number. It needs the extra `data`."""
        require("pandas", "data")
        import pandas as pd

        texts = ["side", "move", "best", "grade", "fortune"]
        figures = ["light_chance_before", "light_chance_after", "luck", "regret"]
        columns: dict[str, Any] = {name: [getattr(turn, name) for turn in self.turns] for name in ["roll", *figures]}
        for name in texts:
            values = (getattr(turn, name) for turn in self.turns)
            columns[name] = [None if value is None else str(value) for value in values]
        columns["choices"] = [len(turn.candidates) for turn in self.turns]
        columns["position"] = [turn.position.text for turn in self.turns]
        frame = pd.DataFrame(columns, index=pd.RangeIndex(1, len(self.turns) + 1, name="turn"))
        return frame[["side", "roll", "move", "best", "choices", *figures, "grade", "fortune", "position"]]

    def _repr_html_(self) -> str:
        return self._format(_native.UR_REVIEW_HTML_FRAGMENT)

    def _state(self) -> tuple[Any, ...]:
        # Its texts stand in for `_format`, so that it can be read where there is no table.
        *figures, format_as, estimated, story = super()._state()
        return *figures, tuple(map(format_as, _FORMS)), estimated, story

    @classmethod
    def _from_state(cls, state: tuple[Any, ...]) -> Review:
        rules, result, at_start, at_end, turns, light, dark, texts, *later_fields = state
        format_as = dict(zip(_FORMS, texts, strict=True)).__getitem__
        return cls(rules, result, at_start, at_end, turns, light, dark, format_as, *later_fields)

    def __str__(self) -> str:
        return self._format(_native.UR_REVIEW_TEXT).rstrip("\n")

    def __repr__(self) -> str:
        estimated = ", estimated" if self.estimated else ""
        return f"<Review of {len(self.turns)} turns{estimated}: {self.result or 'unfinished'}>"


def review(
    game: Game | File, *, table: TableLike | None = None, title: str | None = None, progress: Progress = True
) -> Review:
    """Measure every roll and move of a game, or of a saved one, by `table` or the one that `solve` has cached.

    With neither, a game that solves in a moment is solved. For any other, the figures are `estimated` by a network.

    >>> game = ur.Game(seed=1, rules="pieces=2")
    >>> bot = ur.Bot("perfect")
    >>> while not game.is_over:
    ...     move = game.play(bot.choose(game))
    >>> report = ur.review(game)
    >>> report.light.regret, report.dark.regret
    (0.0, 0.0)
    """
    game = game if isinstance(game, Game) else Game.load(game)
    resolver = judge_for(game.rules, table, progress)
    with Job("Reviewing", " turns", progress=progress) as job:
        found = resolver.review(game, title, job)
    return Review(
        rules=game.rules,
        result=game.result,
        turns=tuple(_turn(**fields) for fields in found.turns()),
        light=SideReview(**found.side(_native.UR_LIGHT)),
        dark=SideReview(**found.side(_native.UR_DARK)),
        _format=found.format,
        **found.info(),
    )


def judge_for(rules: Rules, table: TableLike | None, progress: Progress) -> _native.Resolver:
    """A resolver that has these rules' win chances at hand."""
    resolver = resolver_with(table, rules)
    if resolver.review_needs_a_solve(rules.code):
        # The engine would do this itself, but under a bar that counts something else.
        fetch_table(resolver, rules.code, None, progress)
    return resolver


def _turn(*, position: int, candidates: tuple[Move, ...], mover_chances: list[float], **others: Any) -> TurnReview:
    ranked = tuple(map(RankedMove, candidates, mover_chances))
    return TurnReview(position=Position._of(position), candidates=ranked, **others)
