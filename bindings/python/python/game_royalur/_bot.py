"""Bots: the engine's players, and your own models inside its search."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, TypeAlias

from . import _native
from ._analysis import SCALES, Analysis, RankedMove
from ._arguments import as_roll, whole_number
from ._game import Game
from ._jobs import Job, Progress
from ._move import Move
from ._pickling import Versioned
from ._position import Position, PositionLike
from ._rules import Rules
from ._table import fetch_table
from .errors import IllegalMove, InvalidArgument

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Model: TypeAlias = Callable[["NDArray[np.uint64]"], "ArrayLike"]

MODEL_SCALES = {"win_chance": _native.UR_SCALE_WIN_CHANCE, "utility": _native.UR_SCALE_UTILITY}
# How far rounding may take a model's win chance beyond 0 or 1.
_ROUNDING = 1e-4


class _ModelOptions(NamedTuple):
    """The arguments of `Bot.from_model`."""

    model: Model
    depth: int
    scale: Literal["win_chance", "utility"]
    win: float | None
    ties: Literal["greedy", "random"] = "greedy"


class Bot(Versioned):
    """A player, by name: `random`, `level:1` to `level:4`, `expectimax:D`, `network`, `network:D` or `perfect`.

    Options follow commas, as in `random,seed=7` or `level:4,budget=5000`. The default is the strongest that
    answers at once. A bot plays under any rules that it can, and threads may share it. `perfect` takes its
    table from `solve` when it first meets a rule set, unless it is named as `perfect,file=PATH`.

    >>> game = ur.Game(position="4xx2/2d5/l3xx2 l 6 0 6 0", rolls=[3])
    >>> ur.Bot("level:1").choose(game).display
    '3: a1-c2x'
    """

    __slots__ = ("__weakref__", "_model", "_name", "_player")

    def __init__(self, name: str = "default") -> None:
        if not isinstance(name, str):
            raise TypeError(f"a Bot is made from a player's name, not {type(name).__name__}; see also Bot.from_model")
        self._adopt(_native.Player(name), None)

    def _adopt(self, player: _native.Player, model: _ModelOptions | None) -> None:
        self._player = player
        self._name = player.name()
        self._model = model

    @classmethod
    def from_model(
        cls,
        model: Model,
        *,
        depth: int = 1,
        scale: Literal["win_chance", "utility"] = "win_chance",
        win: float | None = None,
        ties: Literal["greedy", "random"] = "greedy",
    ) -> Bot:
        """A bot that searches by expectimax with your function at its leaves. Depth 1 is one evaluation a move.

        `model` takes a batch of positions (see `game_royalur.batch`), none of them won, and returns the value of
        each for its side to move, before that side rolls. It must not matter which colour that is. It is called
        only on the thread that uses the bot, and its exceptions reach the caller as they were raised.

        A `win_chance` is from 0 to 1. With a `utility`, one side's gain is the other's loss, and a won game is
        worth `win`: by default what it is to `expectimax:D`, 112 in finkel.

        Of the moves that it values alike, it plays the one that `level:1` would. So a model that has learned nothing
        still beats `random`: to measure the model alone, pass `ties="random"`. A seeded match then still repeats.

        >>> def lead(positions):
        ...     progress = ur.batch.steps(positions) @ np.arange(18)
        ...     return progress[:, 0] - progress[:, 1]
        >>> bot = ur.Bot.from_model(lead, depth=2, scale="utility", ties="random")
        >>> ur.match(bot, "random", games=100, seed=1).win_rate > 0.8
        True
        """
        if not callable(model):
            raise TypeError(f"a model is a function, not {type(model).__name__}")
        if scale not in ("win_chance", "utility"):
            raise InvalidArgument(f"scale is 'win_chance' or 'utility', not {scale!r}")
        if win is not None and (scale != "utility" or not win > 0):
            raise InvalidArgument("win is a positive number, and goes with scale='utility'")
        if ties not in ("greedy", "random"):
            raise InvalidArgument(f"ties is 'greedy' or 'random', not {ties!r}")
        depth = whole_number(depth, "depth", 1, _native.UR_DEPTH_MAX)
        bot = cls.__new__(cls)
        checked = partial(_evaluate, model, scale)
        player = _native.Player.with_model(checked, depth, MODEL_SCALES[scale], win or 0, ties == "random")
        bot._adopt(player, _ModelOptions(model, depth, scale, win, ties))
        return bot

    @property
    def name(self) -> str:
        """The name in its standard spelling; `custom:D` for a model."""
        return self._name

    def choose(self, game: Game) -> Move:
        """The move that it would play now. It sees the position and the roll, never the seed."""
        if not isinstance(game, Game):
            raise TypeError(f"choose takes a Game, not {type(game).__name__}; for a position, see Bot.analyse")
        chosen: Move = self._player_for(game._rules()).choose(game)
        return chosen

    def analyse(
        self, position: PositionLike | Game, roll: SupportsIndex | None = None, *, progress: Progress = True
    ) -> Analysis:
        """Rank the moves of a position with a roll, or of a game with its own."""
        game = None
        if isinstance(position, Game):
            game, position = position, position.position
            if game.is_over:
                raise IllegalMove("the game is over", "game_over")
            roll = game.roll if roll is None else roll
        if roll is None:
            raise InvalidArgument("an analysis needs a roll")
        position, roll = Position(position), as_roll(roll)
        with Job("Searching", progress=progress) as job:
            player = ready(self, position.rules, job)
            if game is not None and roll == game.roll:
                # A stored game may hold a roll that its dice cannot give, which `analyse` would refuse.
                found = player.analyse_game(game, job)
            else:
                found = player.analyse(position.code, roll, 0 if game is None else game.ply, job)
        scale, values = SCALES[found["scale"]], found.pop("values")
        if scale is None:
            values = [None] * len(values)
        elif scale == "score":
            values = map(int, values)
        found.update(scale=scale, moves=tuple(map(RankedMove, found["moves"], values)))
        return Analysis(position, roll, self._name, **found)

    def _player_for(self, rules: int, threads: int | None = None, progress: Progress = True) -> _native.Player:
        # Asking first spares each move the cost of a job.
        if self._player.needs_table(rules):
            self._prepare(_native.Resolver(None), rules, threads, progress)
        return self._player

    def _prepare(self, resolver: _native.Resolver, rules: int, threads: int | None, progress: Progress) -> None:
        if self._player.needs_table(rules):
            fetch_table(resolver, rules, threads, progress)
        resolver.prepare(self._player, rules, Job("", progress=False))

    def _state(self) -> tuple[Any, ...]:
        return self._name, self._player.random_state(), self._model and tuple(self._model)

    @classmethod
    def _from_state(cls, state: tuple[Any, ...]) -> Bot:
        name, random_state, model = state
        bot = cls(name) if model is None else cls.from_model(**_ModelOptions(*model)._asdict())
        bot._player.set_random_state(random_state)
        return bot

    def __eq__(self, other: object) -> bool:
        return (self._name, self._model) == (other._name, other._model) if isinstance(other, Bot) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._name)

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        if self._model is None:
            return f"Bot({self._name!r})"
        model, depth, scale, win, ties = self._model
        options = f"depth={depth}, scale={scale!r}, win={win}" + ("" if ties == "greedy" else f", ties={ties!r}")
        return f"Bot.from_model({getattr(model, '__name__', model)}, {options})"


BotLike: TypeAlias = Bot | str


def as_bot(bot: BotLike) -> Bot:
    return bot if isinstance(bot, Bot) else Bot(bot)


def ready(bot: BotLike, rules: Rules, job: Job) -> _native.Player:
    """The engine's player for a bot that is about to play under these rules in this job.

    Every call that uses a bot goes through here. `perfect` is given its table, solved first if need be, and a
    model keeps the job on the calling thread, where its exceptions can be raised.
    """
    bot = as_bot(bot)
    if bot._model is not None:
        job.threads = 1
    return bot._player_for(rules.code, job.threads, job.progress)


def ready_together(bots: Sequence[Bot], resolver: _native.Resolver, rules: Rules, job: Job) -> list[_native.Player]:
    """`ready` for bots that share a resolver, so that one's own table serves the others."""
    for bot in sorted(bots, key=lambda bot: bot._player.needs_table(rules.code)):
        bot._prepare(resolver, rules.code, job.threads, job.progress)
    return [ready(bot, rules, job) for bot in bots]


def _evaluate(model: Model, scale: str, positions: NDArray[np.uint64]) -> NDArray[np.float32]:
    import numpy as np

    values = np.asarray(model(positions), dtype=np.float32)
    if values.shape not in ((len(positions),), (len(positions), 1)):
        message = f"the model gave values of shape {values.shape} for {len(positions)} positions"
        raise InvalidArgument(message, "bad_model")
    if scale == "win_chance" and (outside := values[np.abs(values - 0.5) > 0.5 + _ROUNDING]).size:
        message = f"the model gave {outside[0]:g}, which is not a win chance from 0 to 1; is its scale 'utility'?"
        raise InvalidArgument(message, "bad_model")
    return np.require(values.reshape(-1), requirements=["C", "A"])
