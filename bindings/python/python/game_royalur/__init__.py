"""The Royal Game of Ur: rules, bots, a solver, and tools for notebooks and machine learning.

>>> import game_royalur as ur
>>> game = ur.Game(seed=1)
>>> bot = ur.Bot("level:2")
>>> while not game.is_over:
...     move = game.play(bot.choose(game))
>>> game.result.how
'home'
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from ._analysis import Analysis, RankedMove
from ._assessment import Mistake, ReportCard, Tally, assess
from ._bot import Bot
from ._coach import ExplainedMove, Explanation, Puzzle, Reason, Stats, explain, puzzle, puzzles, stats
from ._game import Game, Result, Turn
from ._match import MatchResult, PlayedGame, match
from ._move import Move
from ._native import __version__
from ._play import play
from ._position import Position
from ._review import Review, SideReview, TurnReview, review
from ._rules import Rules, Side
from ._table import SolveCost, Table, free_sweeps, solve, solve_cost
from ._tournament import Standings, tournament
from .errors import BadFile, Error, IllegalMove, InvalidArgument, MalformedText, Unsupported

__all__ = [
    "Analysis",
    "BadFile",
    "Bot",
    "Error",
    "ExplainedMove",
    "Explanation",
    "Game",
    "IllegalMove",
    "InvalidArgument",
    "MalformedText",
    "MatchResult",
    "Mistake",
    "Move",
    "PlayedGame",
    "Position",
    "Puzzle",
    "RankedMove",
    "Reason",
    "ReportCard",
    "Result",
    "Review",
    "Rules",
    "Side",
    "SideReview",
    "SolveCost",
    "Standings",
    "Stats",
    "Table",
    "Tally",
    "Turn",
    "TurnReview",
    "Unsupported",
    "__version__",
    "assess",
    "dataset",
    "explain",
    "free_sweeps",
    "match",
    "play",
    "puzzle",
    "puzzles",
    "read_dataset",
    "review",
    "solve",
    "solve_cost",
    "stats",
    "tournament",
]

# These load on first use, with the libraries that they need.
_SUBMODULES = (
    *("batch", "datasets", "distributed", "files", "networks", "players", "plots"),
    *("rl", "rows", "schnapsen", "support", "training", "typing", "widget"),
)
_CANNOT_LOAD_WITHOUT = {"plots": "matplotlib", "rl": "gymnasium", "widget": "anywidget"}
_HOMES = {"dataset": "datasets", "read_dataset": "datasets"}

if TYPE_CHECKING:
    from . import batch as batch
    from . import datasets as datasets
    from . import distributed as distributed
    from . import files as files
    from . import networks as networks
    from . import players as players
    from . import plots as plots
    from . import rl as rl
    from . import rows as rows
    from . import schnapsen as schnapsen
    from . import support as support
    from . import training as training
    from . import typing as typing
    from . import widget as widget
    from .datasets import dataset, read_dataset
else:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _import_module(f".{name}", __name__)
        if name in _HOMES:
            return getattr(_import_module(f".{_HOMES[name]}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        from importlib.util import find_spec

        # `help` and `inspect` fetch every name listed, so one that would fail for want of its extra is left out.
        absent = {name for name, library in _CANNOT_LOAD_WITHOUT.items() if find_spec(library) is None}
        return sorted({*globals(), *_HOMES, *_SUBMODULES} - absent)


# Type checkers know it by this name alone, and would otherwise let `__getattr__` excuse any misspelling.
del TYPE_CHECKING
