"""The way to the notebook's board, which works without its extra as far as saying that it is missing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._arguments import Seed, require
from ._bot import BotLike
from ._game import Game
from ._rules import RulesLike
from .errors import InvalidArgument

if TYPE_CHECKING:
    from .widget import GameWidget


def play(
    opponent: BotLike | None = "medium",
    *,
    side: str = "light",
    seed: Seed | None = None,
    rules: RulesLike | None = None,
    game: Game | None = None,
) -> GameWidget:
    """A board to click in a notebook, with hints and undo. It needs the extra `widget`.

    You have `side`, against any bot, or against a friend if the `opponent` is None. The game is a new one, or else goes
    on from a copy of `game`.

    >>> board = ur.play("medium", seed=1)
    >>> board.game.side
    Side.LIGHT
    """
    require("anywidget", "widget")
    from .widget import GameWidget

    if game is not None and (seed is not None or rules is not None):
        raise InvalidArgument("a game brings its own seed and rules")
    return GameWidget(Game(seed, rules) if game is None else game, opponent, side)
