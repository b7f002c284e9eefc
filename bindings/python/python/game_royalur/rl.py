"""Gymnasium environments, from the extra `rl`. Importing this module registers `RoyalUr-v0`.

The learner is asked whenever it has a legal move, and sees `batch.observations` from its own side. An action is the
step that a piece leaves, 0 for the hand. The reward is 1 for a win and -1 for a loss. An illegal action loses the game,
and a game that reaches the ply cap is truncated.

The `info` holds the `action_mask`, the `position`'s code, the `roll`, the `side` observed (0 for light), and whether
the last action was `illegal`.

>>> env = ur.rl.UrEnv("level:1")
>>> observation, info = env.reset(seed=1)
>>> terminated = False
>>> while not terminated:
...     observation, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())
>>> abs(reward)
1.0
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Seed, require, seed_bytes, whole_number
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
_Info: TypeAlias = dict[str, Any]
_Step: TypeAlias = tuple[_Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], _Info]


class _Games(Versioned):
    """The engine's games, which both environments present."""

    def __init__(self, count: int, opponent: BotLike | None, rules: RulesLike, side: str | None, threads: int | None):
        if opponent is None and side is not None:
            raise InvalidArgument("in self-play the learner has both sides")
        self.count = whole_number(count, "num_envs", 1, _native.UR_ENVIRONMENT_GAMES_MAX)
        self.opponent = None if opponent is None else as_bot(opponent)
        self.rules = Rules(rules)
        self.seeds: tuple[bytes, ...] = ()
        self._side = side
        self._seat = _native.UR_NONE if side is None else side_number(side)
        self._job = Job("Playing", threads=threads, progress=False)
        self._begun: _native.Environment | None = None

    @property
    def _games(self) -> _native.Environment:
        if self._begun is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._begun

    def reset(self, seeds: Sequence[Seed | None] | None) -> None:
        """Without seeds, those in use go on to their next games."""
        if seeds is None and self._begun is not None:
            games, chosen = self._begun, self.seeds
        else:
            chosen = tuple(map(seed_bytes, [None] * self.count if seeds is None else seeds))
            if len(chosen) != self.count:
                raise InvalidArgument(f"{self.count} games need as many seeds, not {len(chosen)}")
            games = _native.Environment(self.rules.code, self._seat, chosen)
        games.reset(self._opponent(), self._job)
        self._begun, self.seeds = games, chosen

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
        positions, rolls, stages = now["positions"], now["rolls"], now["stages"]
        illegal = stages == _native.UR_STAGE_FORFEITED
        info = {
            # Gymnasium's `sample` takes a mask only as int8.
            "action_mask": _engine.action_masks(positions, rolls).view(np.int8),
            "position": positions,
            "roll": rolls,
            "side": _engine.sides(positions),
            "illegal": illegal,
        }
        terminated, truncated = (stages == _native.UR_STAGE_WON) | illegal, stages == _native.UR_STAGE_CAPPED
        return _engine.observations(positions, rolls), now["rewards"], terminated, truncated, info

    def masks(self) -> NDArray[np.bool_]:
        now = self._games.observe()
        return _engine.action_masks(now["positions"], now["rolls"]).view(np.bool_)

    def any_ended(self) -> bool:
        return bool((self._games.observe()["stages"] != _native.UR_STAGE_PLAYING).any())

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
        """Begin a seed's first game, or without one the next game of the seed in use."""
        super().reset(seed=seed if isinstance(seed, int) else None)
        self._games.reset(None if seed is None else [seed])
        observation, _, _, _, info = self._observe()
        return observation, info

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, _Info]:
        """Move a piece, and let the opponent play until the learner has a move again."""
        if self._games.any_ended():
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

    The step after a game's end ignores its action and begins that seed's next game.

    >>> envs = ur.rl.UrVectorEnv(1024, "random")
    >>> observations, info = envs.reset(seed=1)
    >>> observations, rewards, terminated, truncated, info = envs.step(info["action_mask"].argmax(axis=1))
    >>> observations.shape
    (1024, 41)
    """

    metadata = {**UrEnv.metadata, "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        opponent: BotLike | None = "random",
        *,
        rules: RulesLike = "finkel",
        side: str | None = None,
        threads: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._games = _Games(num_envs, opponent, rules, side, threads)
        self.num_envs = self._games.count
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
        """Begin all games afresh. `seed` is a list with one for each game, or an integer to count up from."""
        if options and "reset_mask" in options:
            raise InvalidArgument("games are reset all together, or by themselves when they end")
        if isinstance(seed, str | bytes):
            raise TypeError("the seed of many games is an integer, or a list with a seed for each")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, int(seed) + self.num_envs)
        self._games.reset(seed)
        observations, _, _, _, info = self._observe()
        return observations, info

    def step(self, actions: ArrayLike) -> _Step:
        """Take an action in every game. A failure, such as an action above 16, changes none of them."""
        self._games.step(actions)
        return self._observe()

    def _observe(self) -> _Step:
        observations, rewards, terminated, truncated, info = self._games.observe()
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
