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
from typing import TYPE_CHECKING as _TYPE_CHECKING

from ._analysis import Analysis, RankedMove
from ._bot import Bot
from ._game import Game, Result, Turn
from ._match import MatchResult, match
from ._move import Move
from ._native import __version__
from ._position import Position
from ._review import Review, SideReview, TurnReview, review
from ._rules import Rules, Side
from ._table import SolveCost, Table, free_sweeps, solve, solve_cost
from .errors import BadFile, Error, IllegalMove, InvalidArgument, MalformedText, Unsupported

__all__ = [
    "Analysis",
    "BadFile",
    "Bot",
    "Error",
    "Game",
    "IllegalMove",
    "InvalidArgument",
    "MalformedText",
    "MatchResult",
    "Move",
    "Position",
    "RankedMove",
    "Result",
    "Review",
    "Rules",
    "Side",
    "SideReview",
    "SolveCost",
    "Table",
    "Turn",
    "TurnReview",
    "Unsupported",
    "__version__",
    "dataset",
    "free_sweeps",
    "match",
    "read_dataset",
    "review",
    "solve",
    "solve_cost",
]

# These load on first use, with the libraries that they need.
_WITHOUT_EXTRAS = ("batch", "files", "networks", "players", "rows", "support", "typing")
_SUBMODULES = (*_WITHOUT_EXTRAS, "datasets", "distributed", "plots", "rl", "schnapsen", "training")
_HOMES = {"dataset": "datasets", "read_dataset": "datasets"}

if _TYPE_CHECKING:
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
    from .datasets import dataset, read_dataset
else:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _import_module(f".{name}", __name__)
        if name in _HOMES:
            return getattr(_import_module(f".{_HOMES[name]}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        # `help` and `inspect` fetch every name listed, so the submodules that need extras are left out.
        return sorted({*globals(), *_HOMES, *_WITHOUT_EXTRAS})
