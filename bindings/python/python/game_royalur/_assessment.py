"""Report cards: how good a bot is, and where it goes wrong."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _native
from ._arguments import Seed, require
from ._bot import BotLike, as_bot, ready_together
from ._interval import interval_text
from ._jobs import Job, Progress
from ._match import Contest, MatchResult
from ._move import Move
from ._pickling import Versioned
from ._position import Position
from ._printable import aligned, printable
from ._rules import RulesLike
from ._table import TableLike, fetch_table, resolver_with

if TYPE_CHECKING:
    import pandas as pd

_BOARDS_IN_TEXT, _BOARDS_IN_HTML = 3, 4
_ALL_ALIKE = (
    "All its values are equal, so this card measures only how it breaks ties, or its search. "
    "Has the model learned anything, and can it see which move it is valuing?"
)


@dataclass(frozen=True)
class Tally(Versioned):
    """How some choices between two or more moves compare with perfect play.

    `agreement` is the share in which no move was better, and `mean_regret` the win chance that an average one gave
    away. Both are from 0 to 1, and None if there were no `decisions`.
    """

    decisions: int
    agreement: float | None
    mean_regret: float | None

    def _cells(self) -> tuple[str, str, str]:
        if self.agreement is None or self.mean_regret is None:
            return "0", "-", "-"
        return f"{self.decisions:,}", f"{self.agreement:.1%}", f"{100 * self.mean_regret:.3f}"


@dataclass(frozen=True)
class Mistake(Versioned):
    """A `move` that gave away so much win chance, its `regret`, against the `best` one."""

    position: Position
    roll: int
    move: Move
    best: Move
    regret: float

    def _picture(self, *, labels: bool) -> _native.Picture:
        picture = self.position._picture(self.roll)
        picture.add_arrow(self.best, _native.UR_ARROW_BEST, "best" if labels else "")
        picture.add_arrow(self.move, _native.UR_ARROW_PLAYED, "played" if labels else "")
        return picture

    def to_svg(self) -> str:
        """The board as SVG, with an arrow for each of the two moves."""
        return self._picture(labels=True).svg()

    def _repr_html_(self) -> str:
        from . import _notebook

        return _notebook.figure(self.to_svg(), str(self))

    def __str__(self) -> str:
        return f"With a roll of {self.roll}, {self.move} lost {100 * self.regret:.1f} points against {self.best}"


@dataclass(frozen=True)
class ReportCard(Versioned):
    """What `assess` found. Print it, or let a notebook show it.

    `matches` are the bot's against `random` and each difficulty, and `place` puts it among them in words. Its choices
    against perfect play are counted `overall`, by the stage of the game, by the kind of move that was best, and by the
    kind that it played. A move is of the first kind that fits it: `capture`, `rosette`, `home`, `enter` or `advance`.
    `mistakes` are its worst choices, one for each roll and pair of moves.

    `values_all_alike` is whether its model gave all moves the same value, in a sample of its decisions.
    """

    player: str
    place: str
    matches: dict[str, MatchResult] = field(hash=False)
    overall: Tally
    by_stage: dict[str, Tally] = field(hash=False)
    by_best_move: dict[str, Tally] = field(hash=False)
    by_played_move: dict[str, Tally] = field(hash=False)
    mistakes: tuple[Mistake, ...]
    values_all_alike: bool

    @property
    def score(self) -> MatchResult:
        """Its match against perfect play."""
        return self.matches["perfect"]

    @property
    def adjusted_win_rate(self) -> float:
        """Its share of the games against perfect play, with the luck of the dice taken out: at best 0.5."""
        return self.score.adjusted_win_rate or 0.0

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each tally, indexed by its `group` and `name`. It needs the extra `data`."""
        require("pandas", "data")
        import pandas as pd

        groups = {"stage": self.by_stage, "best_move": self.by_best_move, "played_move": self.by_played_move}
        rows = [
            (group, name, tally.decisions, tally.agreement, tally.mean_regret)
            for group, tallies in {"overall": {"all": self.overall}, **groups}.items()
            for name, tally in tallies.items()
        ]
        frame = pd.DataFrame(rows, columns=["group", "name", "decisions", "agreement", "mean_regret"])
        return frame.astype({"agreement": float, "mean_regret": float}).set_index(["group", "name"])

    def _summary(self) -> list[str]:
        played = f"It scored {self.score._adjusted_text()} against perfect play, adjusted for luck"
        lines = [f"{self.player} is {self.place}.", f"{played}: {self.score.games:,} games of {self.score._terms()}."]
        return [*lines, _ALL_ALIKE] if self.values_all_alike else lines

    def _ladder(self) -> list[tuple[str, ...]]:
        def cells(it: MatchResult) -> tuple[str, ...]:
            interval = interval_text(it.adjusted_ci95_low or 0, it.adjusted_ci95_high or 0, decimals=1)
            return f"{it.games:,}", f"{it.win_rate:.1%}", f"{it.adjusted_win_rate:.1%}", interval

        rows = [(name, *cells(result)) for name, result in self.matches.items()]
        return [("Against", "Games", "Score", "Adjusted", "95% interval"), *rows]

    def _tallies(self) -> list[list[tuple[str, ...]]]:
        groups = {
            "Stage of the game": {**self.by_stage, "all": self.overall},
            "If the best move is": self.by_best_move,
            "If its own move is": self.by_played_move,
        }
        return [
            [(title, "Choices", "Agrees", "Points lost"), *((name, *tally._cells()) for name, tally in tallies.items())]
            for title, tallies in groups.items()
        ]

    def __str__(self) -> str:
        tallies = [row for table in self._tallies() for row in (*table, ("",) * len(table[0]))]
        parts = ["\n".join(map(printable, self._summary())), aligned(self._ladder()), aligned(tallies).rstrip()]
        for mistake in self.mistakes[:_BOARDS_IN_TEXT]:
            parts.append(f"{mistake}, in '{mistake.position.text}':\n{mistake._picture(labels=False).text().rstrip()}")
        return "\n\n".join(parts)

    def __repr__(self) -> str:
        return f"<ReportCard of {self.player!r}: {self.adjusted_win_rate:.1%} against perfect play, {self.place}>"

    def _repr_html_(self) -> str:
        from . import _notebook

        headline, *rest = self._summary()
        tables = [_notebook.table("", rows) for rows in (self._ladder(), *self._tallies())]
        boards = [mistake._repr_html_() for mistake in self.mistakes[:_BOARDS_IN_HTML]]
        parts = [_notebook.heading(headline), *map(_notebook.paragraph, rest), _notebook.side_by_side(tables)]
        if boards:
            parts += [_notebook.heading("Its worst choices"), _notebook.side_by_side(boards)]
        return f'<div class="ur-report-card">{"".join(parts)}</div>'


def assess(
    bot: BotLike,
    games: int = 1000,
    *,
    seed: Seed | None = None,
    rules: RulesLike = "finkel",
    table: TableLike | None = None,
    threads: int | None = None,
    progress: Progress = True,
) -> ReportCard:
    """A report card, from so many `games` against perfect play, and about as many again against the others.

    The table is `table`, or else from `solve`.

    >>> card = ur.assess("medium", seed=1, rules="pieces=3")
    >>> card.place
    'about as strong as medium'
    >>> card.by_stage["early"].agreement > 0.5, card.mistakes[0].regret > 0.05
    (True, True)
    """
    bot, contest = as_bot(bot), Contest.of(games, seed, rules, None)
    resolver, job = resolver_with(table, contest.rules), Job("Assessing", " games", threads=threads, progress=progress)
    (player,) = ready_together([bot], resolver, contest.rules, job)
    solved = fetch_table(resolver, contest.rules.code, threads, progress)
    with job:
        found = _native.report_card(player, solved, contest.games, contest.seed, job)

    def tallies(wanted: int) -> dict[str, Tally]:
        return {name: Tally(*figures) for group, name, figures in found["tallies"] if group == wanted}

    return ReportCard(
        player=bot.name,
        place=found["place"],
        matches={name: contest.result(bot.name, name, sums) for name, sums in found["ladder"]},
        overall=tallies(_native.UR_TALLY_OVERALL)["all"],
        by_stage=tallies(_native.UR_TALLY_STAGE),
        by_best_move=tallies(_native.UR_TALLY_BEST_MOVE),
        by_played_move=tallies(_native.UR_TALLY_PLAYED_MOVE),
        mistakes=tuple(
            Mistake(Position._of(code), move.roll, move, best, regret) for code, move, best, regret in found["mistakes"]
        ),
        values_all_alike=found["values_all_alike"],
    )
