"""Bots, and matches between them."""

from __future__ import annotations

import re
import warnings
from dataclasses import dataclass, field

from .._arguments import Seed, flag, seed_bytes, whole_number
from .._interval import rate_text
from .._jobs import Job, Progress
from .._native import schnapsen as native
from .._pickling import Versioned
from ._game import Game
from ._values import Move, Variant, card_seed, refusals, variant_number
from ._view import View

PLAYERS = tuple(native.PLAYERS)
"""The players' names, weakest first."""


class Bot(Versioned):
    """A player, by name: `random`, `level:1`, `level:2`, or `sampler:1` to `sampler:3`, which is the strongest.

    `beginner`, `easy`, `medium`, `hard` and `expert` name five of them.
    Options follow commas, as in `sampler:3,samples=50`. Its `seed` is its own, and should owe nothing to the game's.
    It keeps no state, so a view always gets the same move, and threads may share it.

    >>> game = ur.schnapsen.Game(seed=bytes(32), dealer="p2")
    >>> print(ur.schnapsen.Bot("level:1").choose(game.view()))
    exchange
    """

    __slots__ = ("_player",)

    def __init__(self, name: str = PLAYERS[-1], *, seed: Seed | None = None) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a player is a schnapsen.Bot or its name, not {type(name).__name__}")
        if seed is not None and re.search(r",\s*seed\s*=", name):
            warnings.warn("the seed in the player's name is ignored, since seed= is given", stacklevel=2)
        self._player = native.Player(name, None if seed is None else seed_bytes(seed))

    @classmethod
    def for_visitor(cls, name: str) -> Bot:
        """The bot that a stranger names, such as a visitor to a site. Of the options it may have only `seed`."""
        native.check_for_visitor(name)
        return cls(name)

    @property
    def name(self) -> str:
        """The name and any changed options, without the seed."""
        return self._player.name()

    @property
    def seed(self) -> bytes:
        return self._player.seed()

    def choose(self, view: View | Game) -> Move:
        """Its move for a view, which is never a false claim. Of a game it gets only the view of the seat on turn."""
        if not isinstance(view, View | Game):
            raise TypeError(f"choose takes a schnapsen.View or schnapsen.Game, not {type(view).__name__}")
        source = view._source if isinstance(view, View) else view._seen_by(None)
        with refusals():
            return Move._of(self._player.choose(source))

    def _state(self) -> tuple[str, bytes]:
        return self.name, self.seed

    @classmethod
    def _from_state(cls, state: tuple[str, bytes]) -> Bot:
        return cls(state[0], seed=state[1])

    def __eq__(self, other: object) -> bool:
        return self._state() == other._state() if isinstance(other, Bot) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state())

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Bot({self.name!r}, seed={self.seed!r})" if self.seed else f"Bot({self.name!r})"


@dataclass(frozen=True)
class MatchResult(Versioned):
    """The score of player `a` against `b`.

    `win_rate` is from 0 to 1, and its 95 % interval runs from `ci95_low` to `ci95_high`. (`ci95` is half its width by
    the normal approximation, which is too narrow for a short or one-sided match.)
    """

    a: str
    b: str
    variant: Variant
    final_claim: bool
    seed: bytes
    games: int
    wins: int
    losses: int
    win_rate: float
    ci95: float
    ci95_low: float = field(init=False)
    ci95_high: float = field(init=False)

    def __post_init__(self) -> None:
        low, high = native.interval(self.games, self.win_rate, self.ci95)
        object.__setattr__(self, "ci95_low", low)
        object.__setattr__(self, "ci95_high", high)

    def __str__(self) -> str:
        score = rate_text(self.win_rate, self.ci95_low, self.ci95_high)
        return f"{self.a} scored {score} against {self.b} in {self.games:,} games of {self.variant}"


def match(
    a: Bot | str,
    b: Bot | str,
    games: int = 1000,
    *,
    seed: Seed | None = None,
    variant: Variant = "schnapsen",
    final_claim: bool = True,
    threads: int | None = None,
    progress: Progress = True,
) -> MatchResult:
    """Play games to seven points, in pairs that share their cards and swap seats; an odd number is rounded up.

    The result depends on the seed, never on the `threads`.

    >>> result = ur.schnapsen.match("level:2", "level:1", games=1000, seed=1)
    >>> result.games, result.ci95_low > 0.6
    (1000, True)
    """
    first, second = (bot if isinstance(bot, Bot) else Bot(bot) for bot in (a, b))
    games, seed, final_claim = whole_number(games, "games", 1), seed_bytes(seed), flag(final_claim, "final_claim")
    games += games % 2
    with Job("Playing", " games", threads=threads, progress=progress) as job:
        score = native.duel(
            first._player, second._player, variant_number(variant), final_claim, card_seed(seed), games, job
        )
    return MatchResult(first.name, second.name, variant, final_claim, seed, **score)
