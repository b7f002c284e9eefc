"""Why a move is good or bad, puzzles, and a player's progress."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, SupportsIndex, overload

from . import _native
from ._arguments import File, Seed, seed_bytes, whole_number
from ._game import Game, decision_of
from ._jobs import Job, Progress
from ._move import Move, MoveLike
from ._pickling import Versioned
from ._position import Position, PositionLike
from ._review import judge_for
from ._rules import Rules, RulesLike, side_number
from ._table import TableLike
from .errors import InvalidArgument


@dataclass(frozen=True)
class Reason(Versioned):
    """A fact about a move: its `code` to match on, `text` that follows the move's name, and whether it is `good`."""

    code: str
    text: str
    good: bool


@dataclass(frozen=True)
class ExplainedMove(Versioned):
    """A move, the mover's win `chance` after it, the `regret` that it gives away, and that as a `grade`.

    `exposure` is the chance that the opponent's next roll lets it capture; 0 if the move keeps the turn or wins.
    `reasons` are up to three of its own facts that set it apart. `why` says why the best move beats it, or the best
    the next. `verdict` is what a tutor says of it, without naming the best move.
    """

    move: Move
    chance: float
    regret: float
    grade: str
    exposure: float
    reasons: tuple[Reason, ...]
    why: str
    verdict: str


@dataclass(frozen=True)
class Explanation(Versioned, Sequence[ExplainedMove]):
    """The legal moves of a roll, best first, with their reasons. If it is `estimated`, the figures are a network's."""

    position: Position
    roll: int
    moves: tuple[ExplainedMove, ...]
    estimated: bool
    _text: str = field(compare=False, repr=False)

    @property
    def best(self) -> Move | None:
        """The best move; None if the turn is lost."""
        return self.moves[0].move if self.moves else None

    def of(self, move: MoveLike) -> ExplainedMove:
        """What it says of one move. An illegal one raises `IllegalMove`."""
        self.position.play(move, self.roll)
        return next(explained for explained in self if explained.move == Move(move))

    def to_svg(self) -> str:
        """The board as SVG, with an arrow for each move."""
        return self.position.to_svg(roll=self.roll, arrows={item.move: f"{item.chance:.1%}" for item in self})

    def _repr_html_(self) -> str:
        from . import _notebook

        rows = [(str(item.move), item.why, f"{item.chance:.1%}") for item in self]
        table = _notebook.table(f"A roll of {self.roll}", [("Move", "Why", "Win chance"), *rows], words=2)
        return _notebook.board_beside(self.to_svg(), table if rows else _notebook.paragraph(str(self)))

    @overload
    def __getitem__(self, index: int) -> ExplainedMove: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[ExplainedMove, ...]: ...
    def __getitem__(self, index: int | slice) -> ExplainedMove | tuple[ExplainedMove, ...]:
        return self.moves[index]

    def __len__(self) -> int:
        return len(self.moves)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Puzzle(Versioned):
    """A position and a roll to think about. Printing or showing it does not give the answer away.

    `margin` is the `best` move's win chance minus the second best's. Its `solutions` are the moves that are no mistake.
    `theme` is what it is about, or `other`; `difficulty` is `easy`, `medium` or `hard`.
    """

    position: Position
    roll: int
    theme: str
    difficulty: str
    best: Move = field(repr=False)
    solutions: tuple[Move, ...] = field(repr=False)
    margin: float = field(repr=False)
    explanation: Explanation = field(repr=False)

    def _repr_html_(self) -> str:
        from . import _notebook

        return _notebook.figure(self.position.to_svg(roll=self.roll), self._question())

    def _question(self) -> str:
        moves = ", ".join(map(str, self.position.moves(self.roll)))
        return f"{self.position.side.capitalize()} has rolled {self.roll}. Which is best: {moves}?"

    def __str__(self) -> str:
        return f"{self.position}\n{self._question()}"


@dataclass(frozen=True)
class Stats(Versioned):
    """One player's progress. `str` gives a table of the latest games, and advice.

    `accuracy` is over all its decisions; `recent_accuracy` is over the last ten games, or the later half, and
    `earlier_accuracy` over those before. `themes` counts its `mistakes` by what they were about. `history` has each
    game's `result`, `accuracy`, `mistakes` and `luck`.
    """

    games: int
    wins: int
    losses: int
    accuracy: float | None
    earlier_accuracy: float | None
    recent_accuracy: float | None
    mistakes: int
    themes: dict[str, int] = field(hash=False)
    commonest_mistake: str | None
    estimated: bool
    history: list[dict[str, Any]] = field(hash=False, repr=False)
    _text: str = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self._text


def explain(
    position: PositionLike | Game,
    roll: SupportsIndex | None = None,
    *,
    table: TableLike | None = None,
    progress: Progress = True,
) -> Explanation:
    """Say why each move is good or bad, in a position with a roll or a game with its own, by the chances of `review`.

    >>> explanation = ur.explain("4xx2/3l4/2l1xx2 l 5 0 7 0", roll=2)
    >>> explanation.of("d2-f2").reasons[0].text
    'gives up the middle rosette while 7 enemies are behind it'
    """
    position, roll = decision_of(position, roll, "an explanation")
    resolver = judge_for(position.rules, table, progress)
    data, text = _native.explain(resolver, position.code, roll, Job("", progress=False))
    return _explanation(json.loads(data), text)


def puzzle(
    position: PositionLike | Game,
    roll: SupportsIndex | None = None,
    *,
    table: TableLike | None = None,
    progress: Progress = True,
) -> Puzzle:
    """Make a puzzle of any decision with two or more moves, such as a mistake that a review has found."""
    position, roll = decision_of(position, roll, "a puzzle")
    resolver = judge_for(position.rules, table, progress)
    return _puzzle(*_native.puzzle(resolver, position.code, roll, Job("", progress=False)))


def puzzles(
    count: SupportsIndex = 5,
    *,
    seed: Seed | None = None,
    rules: RulesLike = "finkel",
    theme: str | None = None,
    difficulty: str | None = None,
    table: TableLike | None = None,
    progress: Progress = True,
) -> list[Puzzle]:
    """Generate puzzles, each with light to move and one move that is best by 3 points or more.

    The themes are `development`, `middle_rosette`, `capture`, `threat`, `extra_roll`, `safety` and `race`.

    >>> [puzzle.margin >= 0.03 for puzzle in ur.puzzles(2, seed=1, theme="safety")]
    [True, True]
    """
    count, rules, found = whole_number(count, "count"), Rules(rules), []
    resolver = judge_for(rules, table, progress)
    source = _native.Puzzles(resolver, rules.code, seed_bytes(seed), theme or "", difficulty or "")
    with Job("Finding", " puzzles", progress=progress) as job:
        for done in range(1, count + 1):
            found.append(_puzzle(*source.find()))
            if job.report:
                job.report(done, count)
    return found


def stats(
    games: Iterable[Game | File],
    side: str | Iterable[str] = "light",
    *,
    table: TableLike | None = None,
    progress: Progress = True,
) -> Stats:
    """Review one player's games, oldest first, and add them up. `side` is its side in all of them, or in each."""
    if isinstance(games, Game | str):
        raise TypeError("games is a list of games, or of their files")
    loaded = [game if isinstance(game, Game) else Game.load(game) for game in games]
    sides = [side_number(side)] * len(loaded) if isinstance(side, str) else list(map(side_number, side))
    if len(sides) != len(loaded):
        raise InvalidArgument(f"there are {len(loaded)} games, but sides for {len(sides)}")
    judges = {rules: judge_for(rules, table, progress) for rules in {game.rules for game in loaded}}
    reviews = [judges[game.rules].review(game, None, Job("", progress=False)) for game in loaded]
    data, text = _native.stats(reviews, sides)
    fields = json.loads(data)
    for game in fields["history"]:
        del game["opponent"]  # only the program knows it
    return Stats(**fields, _text=text.rstrip("\n"))


def _explanation(fields: dict[str, Any], text: str) -> Explanation:
    position, roll = Position(fields["position"], fields["rules"]), fields["roll"]
    legal = {str(move): move for move in position.moves(roll)}

    def explained(*, move: str, reasons: list[dict[str, Any]], **others: Any) -> ExplainedMove:
        facts = tuple(Reason(reason["code"], reason["text"], reason["good"]) for reason in reasons)
        return ExplainedMove(move=legal[move], reasons=facts, **others)

    moves = tuple(explained(**move) for move in fields["moves"])
    return Explanation(position, roll, moves, fields["estimated"], text.rstrip("\n"))


def _puzzle(data: str, text: str) -> Puzzle:
    fields = json.loads(data)
    explanation = _explanation(fields, text)
    return Puzzle(
        position=explanation.position,
        roll=explanation.roll,
        theme=fields["theme"],
        difficulty=fields["difficulty"],
        best=explanation[0].move,
        solutions=tuple(item.move for item in explanation if item.move in fields["solutions"]),
        margin=fields["margin"],
        explanation=explanation,
    )
