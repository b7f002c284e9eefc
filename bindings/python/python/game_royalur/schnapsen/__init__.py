"""The card games Schnapsen and Sixty-Six, with bots that cannot see hidden cards.

>>> from game_royalur import schnapsen
>>> game = schnapsen.Game("sixtysix", seed=1)
>>> bot = schnapsen.Bot("level:2")
>>> while not game.is_over:
...     events = game.play(bot.choose(game.view()))
>>> game.to_win[game.winner], events[-1].kind
(0, 'game_end')
"""

from ._bot import PLAYERS, Bot, MatchResult, match
from ._game import Game
from ._values import Card, DealResult, Event, Meld, Move, Seat, Trick, Variant
from ._view import View

__all__ = [
    "PLAYERS",
    "Bot",
    "Card",
    "DealResult",
    "Event",
    "Game",
    "MatchResult",
    "Meld",
    "Move",
    "Seat",
    "Trick",
    "Variant",
    "View",
    "match",
]
