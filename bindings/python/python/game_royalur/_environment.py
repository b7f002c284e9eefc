"""What the environments of `game_royalur.rl` share."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Seed, seed_bytes, whole_number
from ._arrays import Positions, pack
from ._bot import BotLike, as_bot, ready
from ._jobs import Job
from ._native import batch as _engine
from ._pickling import Versioned
from ._pixels import pixels
from ._position import Position
from ._rules import Rules, RulesLike, side_number
from .batch import ACTIONS
from .errors import InvalidArgument

Observation: TypeAlias = NDArray[np.uint8]
_AnyEnv: TypeAlias = "gymnasium.Env[Any, Any] | gymnasium.vector.VectorEnv[Any, Any, Any]"
Info: TypeAlias = dict[str, Any]
Step: TypeAlias = tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]

RENDERING: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}
# Gymnasium's `np_random_seed` for a generator that the user has assigned.
_ASSIGNED = -1


class Games(Versioned):
    """The engine's games, which each environment presents."""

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

    def require_begun(self) -> _native.Environment:
        if self._begun is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._begun

    @property
    def _games(self) -> _native.Environment:
        return self.require_begun()

    def next_seeds(self, env: _AnyEnv | None, given: Sequence[Seed | None]) -> list[bytes | None]:
        """The seeds for a reset. Those not given follow from `np_random`, or are None where a game's seed goes on."""
        if len(given) != self.count:
            raise InvalidArgument(f"{self.count} games need as many seeds, not {len(given)}")
        origin, process = None if env is None else env.np_random_seed or 0, os.getpid()

        def next_seed(index: int, seed: Seed | None) -> bytes | None:
            if seed is not None:
                self._drawn_by.pop(index, None)
                return seed_bytes(seed)
            if env is not None and origin == _ASSIGNED:
                return env.np_random.bytes(8).hex().encode()
            if self.seeds and self._drawn_by.get(index, process) == process:
                return None
            self._drawn_by[index] = process
            return seed_bytes(None if self.seeds or origin is None else origin + index)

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

    def observe(self) -> Step:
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

    def observe_one(self) -> tuple[Observation, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, infos = self.observe()
        info = {name: values[0] if values.ndim > 1 else values.item() for name, values in infos.items()}
        return observations[0], rewards.item(), terminated.item(), truncated.item(), info

    def masks(self) -> NDArray[np.bool_]:
        return self._games.encode()[1].view(np.bool_)

    def ended(self) -> NDArray[np.bool_]:
        return np.asarray(self._games.observe()["stages"] != _native.UR_STAGE_PLAYING)

    def pictures(self, render_mode: str) -> list[Any]:
        now = self._games.observe()
        games = zip(map(Position.from_code, now["positions"]), now["rolls"].tolist(), strict=True)
        if render_mode == "rgb_array":
            return [pixels(position, roll) for position, roll in games]
        return [position._picture(roll or None).text() for position, roll in games]

    def _state(self) -> tuple[Any, ...]:
        words = None if self._begun is None else self._begun.state()
        return (self.count, self.opponent, self.rules, self._side, self._job.threads), self.seeds, words

    @classmethod
    def _from_state(cls, state: tuple[Any, ...]) -> Games:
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


def spaces(rules: Rules) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    observations = gymnasium.spaces.Box(0, rules.pieces, (_engine.UR_OBSERVATION,), np.uint8)
    return observations, gymnasium.spaces.Discrete(ACTIONS)


def checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDERING["render_modes"]):
        raise InvalidArgument(f"render_mode is None, 'ansi' or 'rgb_array', not {render_mode!r}")
    return render_mode
