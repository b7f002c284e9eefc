"""The settings of a training run."""

from __future__ import annotations

import dataclasses
import os
import re
from typing import Any

from .._arguments import FilePath, whole_number
from .._pickling import Versioned
from .._rules import Rules, RulesLike
from ..errors import InvalidArgument


@dataclasses.dataclass(frozen=True, kw_only=True)
class Recipe(Versioned):
    """Everything that decides which network a run makes."""

    rules: RulesLike = "finkel"
    labels: str = "perfect"
    """`perfect`, `perfect,file=TABLE` or `expectimax:D`: who plays and labels the games."""
    dataset: FilePath | None = None
    """A file of moves with win chances or expectimax utilities, to learn from in place of fresh games."""
    steps: int = 20_000
    batch: int = 8192
    """The positions in a step."""
    rate: float = 0.004
    """The highest learning rate. It falls to 0 in the last 70 % of the steps."""
    uniform: float = 0.05
    """The share of positions that are drawn uniformly, and not from games."""
    close_call: float = 0.01
    """A move that loses this share of a win against the best is shown half as often. 0 shows all alike."""
    seed: int = 0

    def __post_init__(self) -> None:
        Rules(self.rules)
        self._teacher()
        whole_number(self.steps, "steps", 1)
        whole_number(self.batch, "batch", 16, 2**18)
        whole_number(self.seed, "seed")
        for name in ("rate", "uniform", "close_call"):
            if not 0 <= getattr(self, name) <= 1:
                raise InvalidArgument(f"{name} must be from 0 to 1, not {getattr(self, name)}")

    def _teacher(self) -> tuple[int | None, str | None]:
        """The depth of expectimax, or None for perfect labels; and the table's file, if one is named."""
        found = re.fullmatch(r"(?i)\s*(?:expectimax:(\d{1,9})|perfect(?:,\s*file=(.+?))?)\s*", self.labels)
        if not found:
            raise InvalidArgument(f"labels are perfect, perfect,file=TABLE or expectimax:DEPTH, not {self.labels!r}")
        return int(found[1]) if found[1] else None, found[2]

    def _state(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Recipe:
        return cls(**state)

    def _plain(self) -> dict[str, str]:
        """As a checkpoint keeps it."""
        fields = {field.name: str(getattr(self, field.name)) for field in dataclasses.fields(self)}
        dataset = "" if self.dataset is None else os.path.abspath(self.dataset)
        return {**fields, "rules": str(Rules(self.rules)), "dataset": dataset}
