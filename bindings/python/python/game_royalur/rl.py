"""Gymnasium and PettingZoo environments, from the extra `rl`. Importing this module registers `RoyalUr-v0`.

The learner is asked whenever it has a legal move, and sees `batch.observations` from its own side. An action is the
step that a piece leaves, 0 for the hand. The reward is 1 for a win and -1 for a loss. An illegal action loses the game,
and a game that reaches the ply cap is truncated.

The `info` holds the `action_mask`, the `position`'s code, the `roll`, the `side` observed (0 for light), and whether
the last action was `illegal`. No mask is empty: where no action is asked for, it allows 0, which is then ignored.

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
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Seed, require, seed_bytes, whole_number
from ._bot import BotLike
from ._rules import RulesLike
from .errors import IllegalMove, InvalidArgument

require("gymnasium", "rl")

import gymnasium  # noqa: E402

from ._environment import RENDERING, Games, Info, Observation, Step, checked_render_mode, spaces  # noqa: E402

__all__ = ["UrEnv", "UrVectorEnv", "env"]

# Stored pickles look for it here.
_Games = Games


def _number_for(seeds: Sequence[Seed]) -> int:
    """A seed for `np_random`, which takes only a number, from seeds of any kind."""
    return int.from_bytes(hashlib.sha256(b" ".join(map(seed_bytes, seeds))).digest(), "big")


def _checked_options(options: Info | None, *known: str) -> Info:
    for name in options or {}:
        if name not in known:
            raise InvalidArgument(f"reset has no option {name!r}; it has {' and '.join(map(repr, known))}")
    return options or {}


class UrEnv(gymnasium.Env[Observation, np.int64]):
    """One game against any bot, or with `opponent=None` in self-play.

    Light starts. The learner plays `side`, or else a side drawn for each game. In self-play each observation is
    for the side that acts next, which may be the same one again, and the reward is for the side that has just acted.
    """

    metadata = {**RENDERING}  # noqa: RUF012

    def __init__(
        self,
        opponent: BotLike | None = "random",
        *,
        rules: RulesLike = "finkel",
        side: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._games = Games(1, opponent, rules, side, 1)
        self.observation_space, self.action_space = spaces(self._games.rules)
        self.render_mode = checked_render_mode(render_mode)

    @property
    def game_seed(self) -> bytes | None:
        """The seed in use, whether given or drawn; None before the first reset."""
        return self._games.seeds[0] if self._games.seeds else None

    def reset(self, *, seed: Seed | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Begin a seed's first game, or without one the next game of the seed in use.

        While `np_random` is a generator that you assigned, a reset without a seed draws one from it.
        """
        start = _checked_options(options, "position").get("position")
        if seed is not None:
            super().reset(seed=operator.index(seed) if isinstance(seed, SupportsIndex) else _number_for([seed]))
        self._games.reset(self._games.next_seeds(self, [seed]), start)
        observation, _, _, _, info = self._games.observe_one()
        return observation, info

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Move a piece, and let the opponent play until the learner has a move again."""
        if self._games.ended().any():
            raise IllegalMove("the game is over; call reset", "game_over")
        self._games.step([operator.index(action)])
        return self._games.observe_one()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        return self._games.masks().ravel()

    def render(self) -> Any:
        """The board as text if `render_mode` is `ansi`, and as pixels if it is `rgb_array`."""
        return self._games.pictures(self.render_mode)[0] if self.render_mode else None


class UrVectorEnv(gymnasium.vector.VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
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
        self._games = Games(num_envs, opponent, rules, side, threads)
        self.num_envs = self._games.count
        # To `gymnasium.make`, -1 is no limit too.
        if max_episode_steps is not None and max_episode_steps != -1:
            self._limit = whole_number(max_episode_steps, "max_episode_steps", 1)
        self._steps = np.zeros(self.num_envs, np.int64)
        self.single_observation_space, self.single_action_space = spaces(self._games.rules)
        self.observation_space = gymnasium.vector.utils.batch_space(self.single_observation_space, self.num_envs)
        self.action_space = gymnasium.vector.utils.batch_space(self.single_action_space, self.num_envs)
        self.render_mode = checked_render_mode(render_mode)

    @property
    def game_seeds(self) -> tuple[bytes, ...]:
        """Each game's seed, whether given or drawn; none before the first reset."""
        return self._games.seeds

    def reset(
        self, *, seed: int | Sequence[Seed | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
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

    def step(self, actions: ArrayLike) -> Step:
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

    def _observe(self) -> Step:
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
        """Each board as text if `render_mode` is `ansi`, and as pixels if it is `rgb_array`."""
        return tuple(self._games.pictures(self.render_mode)) if self.render_mode else None


def env(*, rules: RulesLike = "finkel", render_mode: str | None = None) -> Any:
    """A PettingZoo environment of two agents: `player_0`, who is light and starts, and `player_1`.

    An agent is selected whenever it has a legal move, so it may be twice in a row. It observes a dictionary of the
    `observation`, from its own side, and the `action_mask`. `reset` takes the option `position`, and ignores others.

    >>> game = ur.rl.env()
    >>> game.reset(seed=1)
    >>> for agent in game.agent_iter():
    ...     seen, reward, terminated, truncated, info = game.last()
    ...     game.step(None if terminated or truncated else seen["action_mask"].argmax())
    >>> abs(reward)
    1.0
    """
    require("pettingzoo", "rl")
    from ._pettingzoo import TwoAgents

    return TwoAgents(rules, render_mode)


gymnasium.register("RoyalUr-v0", entry_point=f"{__name__}:UrEnv", vector_entry_point=f"{__name__}:UrVectorEnv")
