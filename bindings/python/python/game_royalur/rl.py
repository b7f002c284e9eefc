"""Gymnasium environments, from the extra `rl`. Importing this module registers `RoyalUr-v0`.

The learner is asked whenever it has a legal move, and sees `batch.observations` from its own side. An action is the
step that a piece leaves, 0 for the hand. The reward is 1 for a win and -1 for a loss. An illegal action loses the game,
and a game that reaches the ply cap is truncated.

The `info` holds the `action_mask`, the `position`'s code, the `roll`, the `side` observed (0 for light), and whether
the last action was `illegal`.

`reset(options={"position": ...})` begins one game elsewhere than at the start, with the learner as its side to move.

>>> env = ur.rl.UrEnv("level:1")
>>> observation, info = env.reset(seed=1)
>>> terminated = False
>>> while not terminated:
...     observation, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())
>>> abs(reward)
1.0
"""

from __future__ import annotations

import hashlib
import operator
import os
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Seed, require, seed_bytes, whole_number
from ._arrays import Positions, pack
from ._bot import BotLike, as_bot, ready
from ._jobs import Job
from ._native import batch as _engine
from ._pickling import Versioned
from ._position import Position
from ._rules import Rules, RulesLike, side_number
from .batch import ACTIONS
from .errors import IllegalMove, InvalidArgument

require("gymnasium", "rl")

import gymnasium  # noqa: E402

__all__ = ["UrEnv", "UrVectorEnv"]

_Observation: TypeAlias = NDArray[np.uint8]
_AnyEnv: TypeAlias = "gymnasium.Env[Any, Any] | gymnasium.vector.VectorEnv[Any, Any, Any]"
_Info: TypeAlias = dict[str, Any]
_Step: TypeAlias = tuple[_Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], _Info]

# Gymnasium's `np_random_seed` for a generator that the user has assigned.
_ASSIGNED = -1


class _Games(Versioned):
    """The engine's games, which both environments present."""

    def __init__(self, count: int, opponent: BotLike | None, rules: RulesLike, side: str | None, threads: int | None):
        if opponent is None and side is not None:
            raise InvalidArgument("in self-play the learner has both sides")
        self.count = whole_number(count, "num_envs", 1, _native.UR_ENVIRONMENT_GAMES_MAX)
        self.opponent = None if opponent is None else as_bot(opponent)
        self.rules = Rules(rules)
        self.seeds: tuple[bytes, ...] = ()
        # For each game that was given no seed, the process that drew one. A forked worker must not replay it.
        self._drawn_by: dict[int, int] = {}
        self._side = side
        self._seat = _native.UR_NONE if side is None else side_number(side)
        self._job = Job("Playing", threads=threads, progress=False)
        self._begun: _native.Environment | None = None

    @property
    def _games(self) -> _native.Environment:
        if self._begun is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._begun

    def next_seeds(self, env: _AnyEnv, given: Sequence[Seed | None]) -> list[bytes | None]:
        """The seeds for a reset. Those not given follow from `np_random`, or are None where a game's seed goes on."""
        if len(given) != self.count:
            raise InvalidArgument(f"{self.count} games need as many seeds, not {len(given)}")
        origin, process = env.np_random_seed or 0, os.getpid()

        def next_seed(index: int, seed: Seed | None) -> bytes | None:
            if seed is not None:
                self._drawn_by.pop(index, None)
                return seed_bytes(seed)
            if origin == _ASSIGNED:
                return env.np_random.bytes(8).hex().encode()
            if self.seeds and self._drawn_by.get(index, process) == process:
                return None
            self._drawn_by[index] = process
            return seed_bytes(None if self.seeds else origin + index)

        return [next_seed(index, seed) for index, seed in enumerate(given)]

    def reset(
        self, seeds: Sequence[bytes | None], starts: Positions | None = None, mask: NDArray[np.bool_] | None = None
    ) -> None:
        """Begin each seed's first game, or for None the next game of the seed in use. Only a `mask`'s games change."""
        before = None if mask is None else self._words()
        if all(seed is None for seed in seeds) and mask is None:
            games, chosen = self._games, self.seeds
        else:
            chosen = tuple(self.seeds[index] if seed is None else seed for index, seed in enumerate(seeds))
            games = _native.Environment(self.rules.code, self._seat, chosen)
            if None in seeds:
                _restore(games, np.array([seed is None for seed in seeds]), self._words())
        if starts is None:
            games.reset(self._opponent(), self._job)
        else:
            games.reset_at(self._one_each(starts))
        if mask is not None and before is not None:
            _restore(games, ~mask, before)
        self._begun, self.seeds = games, chosen

    def _one_each(self, starts: Positions) -> list[int]:
        codes = pack(starts, self.rules)
        if codes.shape not in ((), (self.count,)):
            raise InvalidArgument(f"the option 'position' is one position, or one for each game, not {codes.size}")
        return list(map(int, np.broadcast_to(codes, self.count)))

    def _words(self) -> NDArray[np.uint64]:
        return _words_of(self._games, self.count)

    def cut_short(self, which: NDArray[np.bool_]) -> None:
        """End these games, so that the next step begins new ones."""
        words = self._words()
        words[which, -1] = _native.UR_STAGE_CAPPED
        self._games.restore(words.ravel().tolist())

    def step(self, actions: ArrayLike) -> None:
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions are integers, not {array.dtype}")
        if array.shape != (self.count,):
            raise InvalidArgument(f"{self.count} games need actions of shape ({self.count},), not {array.shape}")
        self._games.step(np.require(array, np.int64, ["C", "A"]), self._opponent(), self._job)

    def _opponent(self) -> _native.Player | None:
        return None if self.opponent is None else ready(self.opponent, self.rules, self._job)

    def observe(self) -> _Step:
        now = self._games.observe()
        (observations, masks, sides), stages = self._games.encode(), now["stages"]
        illegal = stages == _native.UR_STAGE_FORFEITED
        info = {
            # Gymnasium's `sample` takes a mask only as int8.
            "action_mask": masks.view(np.int8),
            "position": now["positions"],
            "roll": now["rolls"],
            "side": sides,
            "illegal": illegal,
        }
        terminated, truncated = (stages == _native.UR_STAGE_WON) | illegal, stages == _native.UR_STAGE_CAPPED
        return observations, now["rewards"], terminated, truncated, info

    def masks(self) -> NDArray[np.bool_]:
        return self._games.encode()[1].view(np.bool_)

    def ended(self) -> NDArray[np.bool_]:
        return np.asarray(self._games.observe()["stages"] != _native.UR_STAGE_PLAYING)

    def diagrams(self) -> list[str]:
        now = self._games.observe()
        games = zip(now["positions"], now["rolls"], strict=True)
        return [Position.from_code(code)._picture(roll or None).text() for code, roll in games]

    def _state(self) -> tuple[Any, ...]:
        words = None if self._begun is None else self._begun.state()
        return (self.count, self.opponent, self.rules, self._side, self._job.threads), self.seeds, words

    @classmethod
    def _from_state(cls, state: tuple[Any, ...]) -> _Games:
        arguments, seeds, words = state
        games = cls(*arguments)
        if words is not None:
            games.seeds, games._begun = seeds, _native.Environment(games.rules.code, games._seat, seeds)
            games._begun.restore(words)
        return games


def _words_of(games: _native.Environment, count: int) -> NDArray[np.uint64]:
    """A row for each game, which says where it and its dice stand. Its last word is its stage."""
    return np.array(games.state(), np.uint64).reshape(count, -1)


def _restore(games: _native.Environment, which: NDArray[np.bool_], words: NDArray[np.uint64]) -> None:
    """Return some of the games to where their rows of `words` say."""
    games.restore(np.where(which[:, None], words, _words_of(games, len(which))).ravel().tolist())


def _number_for(seeds: Sequence[Seed]) -> int:
    """A seed for `np_random`, which takes only a number, from seeds of any kind."""
    return int.from_bytes(hashlib.sha256(b" ".join(map(seed_bytes, seeds))).digest(), "big")


def _checked_options(options: _Info | None, *known: str) -> _Info:
    for name in options or {}:
        if name not in known:
            raise InvalidArgument(f"reset has no option {name!r}; it has {' and '.join(map(repr, known))}")
    return options or {}


def _spaces(rules: Rules) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    observations = gymnasium.spaces.Box(0, rules.pieces, (_engine.UR_OBSERVATION,), np.uint8)
    return observations, gymnasium.spaces.Discrete(ACTIONS)


def _checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise InvalidArgument(f"render_mode is None or 'ansi', not {render_mode!r}")
    return render_mode


class UrEnv(gymnasium.Env[_Observation, np.int64]):
    """One game against any bot, or with `opponent=None` in self-play.

    Light starts. The learner plays `side`, or else a side drawn for each game. In self-play each observation is
    for the side that acts next, which may be the same one again, and the reward is for the side that has just acted.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        opponent: BotLike | None = "random",
        *,
        rules: RulesLike = "finkel",
        side: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._games = _Games(1, opponent, rules, side, 1)
        self.observation_space, self.action_space = _spaces(self._games.rules)
        self.render_mode = _checked_render_mode(render_mode)

    @property
    def game_seed(self) -> bytes | None:
        """The seed in use, whether given or drawn; None before the first reset."""
        return self._games.seeds[0] if self._games.seeds else None

    def reset(self, *, seed: Seed | None = None, options: _Info | None = None) -> tuple[_Observation, _Info]:
        """Begin a seed's first game, or without one the next game of the seed in use.

        While `np_random` is a generator that you assigned, a reset without a seed draws one from it.
        """
        start = _checked_options(options, "position").get("position")
        if seed is not None:
            super().reset(seed=operator.index(seed) if isinstance(seed, SupportsIndex) else _number_for([seed]))
        self._games.reset(self._games.next_seeds(self, [seed]), start)
        observation, _, _, _, info = self._observe()
        return observation, info

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, _Info]:
        """Move a piece, and let the opponent play until the learner has a move again."""
        if self._games.ended().any():
            raise IllegalMove("the game is over; call reset", "game_over")
        self._games.step([operator.index(action)])
        return self._observe()

    def _observe(self) -> tuple[_Observation, float, bool, bool, _Info]:
        observations, rewards, terminated, truncated, infos = self._games.observe()
        info = {name: values[0] if values.ndim > 1 else values.item() for name, values in infos.items()}
        return observations[0], rewards.item(), terminated.item(), truncated.item(), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        return self._games.masks().ravel()

    def render(self) -> Any:
        """The board as text, if `render_mode` is `ansi`."""
        return self._games.diagrams()[0] if self.render_mode else None


class UrVectorEnv(gymnasium.vector.VectorEnv[_Observation, NDArray[np.int64], NDArray[Any]]):
    """Many games like `UrEnv`'s, stepped together inside the engine. An opponent that searches uses `threads`.

    The step after a game's end ignores its action and begins that seed's next game. A game is also truncated after
    `max_episode_steps`.

    >>> envs = ur.rl.UrVectorEnv(1024, "random")
    >>> observations, info = envs.reset(seed=1)
    >>> observations, rewards, terminated, truncated, info = envs.step(info["action_mask"].argmax(axis=1))
    >>> observations.shape
    (1024, 41)
    """

    metadata = {**UrEnv.metadata, "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012
    # Stored pickles may have none.
    _limit: int | None = None

    def __init__(
        self,
        num_envs: int,
        opponent: BotLike | None = "random",
        *,
        rules: RulesLike = "finkel",
        side: str | None = None,
        threads: int | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self._games = _Games(num_envs, opponent, rules, side, threads)
        self.num_envs = self._games.count
        # To `gymnasium.make`, -1 is no limit too.
        if max_episode_steps is not None and max_episode_steps != -1:
            self._limit = whole_number(max_episode_steps, "max_episode_steps", 1)
        self._steps = np.zeros(self.num_envs, np.int64)
        self.single_observation_space, self.single_action_space = _spaces(self._games.rules)
        self.observation_space = gymnasium.vector.utils.batch_space(self.single_observation_space, self.num_envs)
        self.action_space = gymnasium.vector.utils.batch_space(self.single_action_space, self.num_envs)
        self.render_mode = _checked_render_mode(render_mode)

    @property
    def game_seeds(self) -> tuple[bytes, ...]:
        """Each game's seed, whether given or drawn; none before the first reset."""
        return self._games.seeds

    def reset(
        self, *, seed: int | Sequence[Seed | None] | None = None, options: _Info | None = None
    ) -> tuple[_Observation, _Info]:
        """Begin all games afresh, or those of the option `reset_mask`, at the start or at the option `position`.

        `seed` is an integer to count up from, or a list with one for each game, where None is as no seed to `UrEnv`.
        """
        options = _checked_options(options, "position", "reset_mask")
        mask = self._checked_mask(options.get("reset_mask"))
        seeds = self._games.next_seeds(self, self._seed_each(seed))
        if mask is not None:
            seeds = [seed if is_reset else None for seed, is_reset in zip(seeds, mask, strict=True)]
        self._games.reset(seeds, options.get("position"), mask)
        if self._limit is not None:
            self._steps[... if mask is None else mask] = 0
        observations, _, _, _, info = self._observe()
        return observations, info

    def _checked_mask(self, mask: ArrayLike | None) -> NDArray[np.bool_] | None:
        if mask is None:
            return None
        array = np.asarray(mask)
        if array.dtype != np.bool_ or array.shape != (self.num_envs,):
            raise InvalidArgument(f"reset_mask is True or False for each of the {self.num_envs} games")
        return array

    def _seed_each(self, seed: int | Sequence[Seed | None] | None) -> Sequence[Seed | None]:
        """Seed `np_random`, and spell out what each game is given."""
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            return range(seed, int(seed) + self.num_envs)
        if isinstance(seed, str | bytes) or not isinstance(seed, Iterable):
            raise TypeError("the seed of many games is an integer, or a list with a seed for each")
        seeds = list(seed)
        given = [each for each in seeds if each is not None]
        if len(given) == self.num_envs:
            super().reset(seed=_number_for(given))
        return seeds

    def step(self, actions: ArrayLike) -> _Step:
        """Take an action in every game. A failure, such as an action above 16, changes none of them."""
        if self._limit is None:
            self._games.step(actions)
        else:
            self._step_within(self._limit, actions)
        return self._observe()

    def _step_within(self, limit: int, actions: ArrayLike) -> None:
        # A game at its limit ends only now, so that its last observation had its roll, as under `TimeLimit`.
        if (at_limit := self._steps >= limit).any():
            self._games.cut_short(at_limit)
        ended = self._games.ended()
        self._games.step(actions)
        self._steps = np.where(ended, 0, self._steps + 1)

    def _observe(self) -> _Step:
        observations, rewards, terminated, truncated, info = self._games.observe()
        if self._limit is not None:
            truncated |= self._steps >= self._limit
        # Gymnasium's wrappers expect to be told which games have each entry.
        info.update({f"_{name}": np.ones(self.num_envs, np.bool_) for name in info})
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game."""
        return self._games.masks()

    def render(self) -> Any:
        """Each board as text, if `render_mode` is `ansi`."""
        return tuple(self._games.diagrams()) if self.render_mode else None


gymnasium.register("RoyalUr-v0", entry_point=f"{__name__}:UrEnv", vector_entry_point=f"{__name__}:UrVectorEnv")
