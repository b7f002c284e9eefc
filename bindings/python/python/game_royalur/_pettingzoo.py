"""The game for two agents, in PettingZoo's agent-environment cycle."""

from __future__ import annotations

import operator
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._arguments import Seed
from ._environment import RENDERING, Games, checked_render_mode, spaces
from ._position import Position
from ._rules import RulesLike
from .batch import ACTIONS, observations
from .errors import IllegalMove

_AGENTS = ["player_0", "player_1"]


class TwoAgents(AECEnv):  # type: ignore[misc]
    """See `game_royalur.rl.env`."""

    metadata = {**RENDERING, "name": "royal_ur_v0", "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: RulesLike, render_mode: str | None) -> None:
        super().__init__()
        self._games = Games(1, None, rules, None, 1)
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = list(_AGENTS)
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in _AGENTS:
            board, self.action_spaces[agent] = spaces(self._games.rules)
            mask = gymnasium.spaces.Box(0, 1, (ACTIONS,), np.int8)
            self.observation_spaces[agent] = gymnasium.spaces.Dict({"observation": board, "action_mask": mask})

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: Seed | None = None, options: dict[str, Any] | None = None) -> None:
        # PettingZoo's own test passes an option that no game has, so others cannot be refused.
        self._games.reset(self._games.next_seeds(None, [seed]), (options or {}).get("position"))
        self.agents = list(_AGENTS)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self._look()

    def step(self, action: SupportsIndex | None) -> None:
        if self._games.ended().all():
            if not self.agents:
                raise IllegalMove("the game is over; call reset", "game_over")
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} has a move to make, so its action cannot be None")
        self._games.step([operator.index(action)])
        self._look()
        self._accumulate_rewards()

    def _look(self) -> None:
        observation, reward, terminated, truncated, info = self._games.observe_one()
        # At the end of a game, this is the agent that acted last.
        self.agent_selection = mover = _AGENTS[info["side"]]
        self._seen = observation, info
        self.rewards = {agent: reward if agent == mover else 0.0 - reward for agent in _AGENTS}
        self.terminations, self.truncations = dict.fromkeys(_AGENTS, terminated), dict.fromkeys(_AGENTS, truncated)
        self.infos = {agent: {name: info[name] for name in ("position", "roll", "illegal")} for agent in _AGENTS}

    def last(self, observe: bool = True) -> Any:
        self._games.require_begun()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._games.require_begun()
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        self._games.require_begun()
        observation, info = self._seen
        if _AGENTS.index(agent) == info["side"]:
            return {"observation": observation.copy(), "action_mask": info["action_mask"].copy()}
        waiting = observations(Position.from_code(info["position"]).passed(), 0)
        return {"observation": waiting, "action_mask": np.eye(1, ACTIONS, dtype=np.int8)[0]}

    def render(self) -> Any:
        return self._games.pictures(self.render_mode)[0] if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
