"""Bots: the engine's players, and your own functions, policies and models as players."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, SupportsIndex, TypeAlias

from . import _native
from ._analysis import SCALES, Analysis, RankedMove, scale_code
from ._arguments import Seed, flag, seed_bytes, whole_number
from ._game import Game, decision_of
from ._jobs import Job, Progress
from ._models import Function, Model, Own, Policy, RowModel, ask_function, ask_model, ask_policy, ask_rows
from ._move import Move
from ._pickling import Versioned
from ._position import PositionLike
from ._rules import Rules, RulesLike
from ._table import fetch_table
from .errors import InvalidArgument

_ValueScale: TypeAlias = Literal["win_chance", "utility"]

# A function gains nothing from a batch, and may be slow: small ones let a bar show its progress.
_DECISIONS_FOR_A_FUNCTION, _USUAL_BATCH = 32, 0


class Bot(Versioned):
    """A player, by name: `random`, `level:1` to `level:4`, `expectimax:D`, `network`, `network:D` or `perfect`.

    Options follow commas, as in `random,seed=7` or `level:4,budget=5000`. The default is the strongest that
    answers at once. A bot plays under any rules that it can, and threads may share it. `perfect` takes its
    table from `solve` when it first meets a rule set, unless it is named as `perfect,file=PATH`.

    `from_function`, `from_policy`, `from_rows` and `from_model` make a bot of your own, which goes wherever a bot does.
    Your function is called only on the thread that uses the bot, and its exceptions reach you as they were raised.

    >>> game = ur.Game(position="4xx2/2d5/l3xx2 l 6 0 6 0", rolls=[3])
    >>> ur.Bot("level:1").choose(game).display
    '3: a1-c2x'
    """

    __slots__ = ("__weakref__", "_name", "_own", "_player")

    def __init__(self, name: str = "default") -> None:
        if not isinstance(name, str):
            own = "for your own, see Bot.from_function, from_policy, from_rows and from_model"
            raise TypeError(f"a Bot is made from a player's name, not {type(name).__name__}; {own}")
        self._adopt(_native.Player(name), None)

    def _adopt(self, player: _native.Player, own: Own | None) -> Bot:
        self._player, self._name, self._own = player, player.name(), own
        return self

    @classmethod
    def for_visitor(cls, name: str, rules: RulesLike = "finkel") -> Bot:
        """The bot that a stranger names, such as a visitor to a site, if it can play under these rules.

        It is refused if it would read a file, solve the game, or think for longer than `expectimax:8` does.

        >>> ur.Bot.for_visitor("hard").name
        'hard'
        """
        _native.player_check_for_visitor(name, Rules(rules).code)
        return cls(name)

    @classmethod
    def from_function(cls, function: Function, *, name: str | None = None) -> Bot:
        """A bot that plays `function(position, roll)`: one of `position.moves(roll)`, its text, or its action.

        In a game it is asked only when there is a choice. Its `name` is the function's, unless you give one.

        >>> rule = ur.Bot.from_function(lambda position, roll: position.moves(roll)[-1], name="runner")
        >>> print(ur.match(rule, "random", games=200, seed=1))
        runner scored ...% (95% interval ...) against random in 200 games
        """
        name = _name_for(function, name, "function")
        own = Own("from_function", function, {"name": name}, partial(ask_function, function, name))
        return cls._asking(own, _DECISIONS_FOR_A_FUNCTION)

    @classmethod
    def from_policy(
        cls, policy: Policy, *, name: str | None = None, scale: _ValueScale | None = None, seed: Seed | None = None
    ) -> Bot:
        """A bot that asks `policy(positions, rolls)` about a batch of N decisions (see `game_royalur.batch`).

        The answer is N actions, or scores of shape (N, 17). The legal action with the highest score is played, whatever
        the others score. Ties are broken at random: by the seed of a match, dataset or environment, and elsewhere by
        `seed`. Give a `scale` if the scores are the mover's win chances, or utilities as in a dataset.

        >>> def rosettes_first(positions, rolls):
        ...     return np.isin(np.arange(17) + rolls[:, None], [4, 8, 14])
        >>> ur.match(ur.Bot.from_policy(rosettes_first), "random", games=1000, seed=1).ci95_low > 0.5
        True
        """
        name = _name_for(policy, name, "policy")
        options = {"name": name, "scale": scale, "seed": _own_seed(seed)}
        return cls._asking(Own("from_policy", policy, options, partial(ask_policy, policy, name)), _USUAL_BATCH)

    @classmethod
    def from_rows(
        cls,
        model: RowModel,
        *,
        name: str | None = None,
        raw: bool = False,
        extra: bool = False,
        categories: bool = False,
        depth: int = 1,
        scale: _ValueScale = "utility",
        forced: bool = False,
        seed: Seed | None = None,
    ) -> Bot:
        """A bot that plays the move for whose row `model(rows)` gives the highest number. It needs the extra `data`.

        `rows` is a DataFrame with a row for each legal move of many decisions, in the form that `dataset` gives for the
        same `raw`, `extra` and `categories`. Its `utility` is NaN, and its `rank` and `game_number` are 0. A Series
        that has the rows' index may be in any order. Ties are broken as by `from_policy`.

        With a `depth` above 1, the model values the last ply of an expectimax search. Its numbers must then be on its
        `scale`: the `utility` of expectimax's labels, or the `win_chance` of those of `perfect` or `network`. The
        search knows what a winning move is worth, but asks about other forced moves. So learn from a dataset made with
        `forced=True`, and say so here; otherwise there is a warning.

        >>> greedy = ur.Bot.from_rows(lambda rows: rows["captures"] + 0.5 * rows["rosette"], extra=True)
        >>> ur.match(greedy, "random", games=200, seed=1).ci95_low > 0.5
        True
        """
        name, depth = _name_for(model, name, "rows"), whole_number(depth, "depth", 1, _native.UR_DEPTH_MAX)
        form = {"raw": flag(raw, "raw"), "extra": flag(extra, "extra"), "categories": flag(categories, "categories")}
        search = {"depth": depth, "scale": scale, "forced": flag(forced, "forced")}
        if depth > 1 and not forced:
            warnings.warn(
                "a search asks its model about forced moves, which a dataset lacks by default, and may then play worse "
                "than depth 1; learn from ur.dataset(..., forced=True), and pass forced=True here",
                stacklevel=2,
            )
        options = {"name": name, **form, **search, "seed": _own_seed(seed)}
        ask = partial(ask_rows, model, name, form, depth > 1 and scale == "utility")
        return cls._asking(Own("from_rows", model, options, ask), _USUAL_BATCH)

    @classmethod
    def _asking(cls, own: Own, batch_size: int) -> Bot:
        name, scale, depth, seed = map(own.options.get, ("name", "scale", "depth", "seed"))
        code = _native.UR_SCALE_NONE if scale is None else scale_code(scale)
        player = _native.Player.with_policy(own.ask, str(name), code, depth or 1, batch_size, seed)
        return cls.__new__(cls)._adopt(player, own)

    @classmethod
    def from_model(
        cls,
        model: Model,
        *,
        depth: int = 1,
        scale: Literal["win_chance", "utility"] = "win_chance",
        win: float | None = None,
        ties: Literal["greedy", "random"] = "greedy",
        name: str | None = None,
    ) -> Bot:
        """A bot that searches by expectimax with your function at its leaves. Depth 1 is one evaluation a move.

        `model` takes a batch of positions (see `game_royalur.batch`), none of them won, and returns the value of
        each for its side to move, before that side rolls. It must not matter which colour that is.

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
        _name_for(model, name, "model")
        code = scale_code(scale)
        if win is not None and (scale != "utility" or not win > 0):
            raise InvalidArgument("win is a positive number, and goes with scale='utility'")
        if ties not in ("greedy", "random"):
            raise InvalidArgument(f"ties is 'greedy' or 'random', not {ties!r}")
        depth = whole_number(depth, "depth", 1, _native.UR_DEPTH_MAX)
        ask = partial(ask_model, model, scale)
        player = _native.Player.with_model(ask, depth, code, win or 0, ties == "random", name)
        options = {"depth": depth, "scale": scale, "win": win, "ties": ties, "name": name}
        return cls.__new__(cls)._adopt(player, Own("from_model", model, options, ask))

    @property
    def name(self) -> str:
        """The name in its standard spelling, or that of a bot of your own: `custom:D` for a model without one."""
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
        game = position if isinstance(position, Game) else None
        position, roll = decision_of(position, roll, "an analysis")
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
        own = self._own and (self._own.constructor, self._own.function, self._own.options)
        return self._name, self._player.random_state(), own

    @classmethod
    def _from_state(cls, state: tuple[Any, ...]) -> Bot:
        name, random_state, own = state
        if own is not None and callable(own[0]):
            # The first release stored the arguments of `from_model` alone, in order.
            own = "from_model", own[0], dict(zip(("depth", "scale", "win", "ties"), own[1:], strict=False))
        bot: Bot = cls(name) if own is None else getattr(cls, own[0])(own[1], **own[2])
        bot._player.set_random_state(random_state)
        return bot

    def __eq__(self, other: object) -> bool:
        return (self._name, self._own) == (other._name, other._own) if isinstance(other, Bot) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._name)

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        if self._own is None:
            return f"Bot({self._name!r})"
        shown = {key: it for key, it in self._own.options.items() if key == "win" or it not in (None, False, "greedy")}
        options = ", ".join(f"{key}={value!r}" for key, value in shown.items())
        return f"Bot.{self._own.constructor}({getattr(self._own.function, '__name__', self._own.function)}, {options})"


def _name_for(function: object, name: str | None, role: str) -> str:
    """The name of a bot that is made from this function, which must be one."""
    if not callable(function):
        raise TypeError(f"a {role.replace('rows', 'model')} must be callable, not {type(function).__name__}")
    if name is None:
        own = getattr(function, "__name__", None)
        return own if isinstance(own, str) and own.isidentifier() else role
    if not isinstance(name, str):
        raise TypeError(f"a bot's name is text, not {type(name).__name__}")
    return name


def _own_seed(seed: Seed | None) -> bytes | None:
    return None if seed is None else seed_bytes(seed)


BotLike: TypeAlias = Bot | str


def as_bot(bot: BotLike) -> Bot:
    return bot if isinstance(bot, Bot) else Bot(bot)


def ready(bot: BotLike, rules: Rules, job: Job) -> _native.Player:
    """The engine's player for a bot that is about to play under these rules in this job.

    Every call that uses a bot goes through here. `perfect` is given its table, solved first if need be, and a
    bot of your own keeps the job on the calling thread, where its exceptions can be raised.
    """
    bot = as_bot(bot)
    if bot._own is not None:
        job.threads = 1
    return bot._player_for(rules.code, job.threads, job.progress)


def ready_together(bots: Sequence[Bot], resolver: _native.Resolver, rules: Rules, job: Job) -> list[_native.Player]:
    """`ready` for bots that share a resolver, so that one's own table serves the others."""
    for bot in sorted(bots, key=lambda bot: bot._player.needs_table(rules.code)):
        bot._prepare(resolver, rules.code, job.threads, job.progress)
    return [ready(bot, rules, job) for bot in bots]
