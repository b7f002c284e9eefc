"""The settings of a training run."""

from __future__ import annotations

import dataclasses
import os
import warnings
from typing import Any

from .. import Rules
from ..errors import Error, InvalidArgument
from ..networks import Teacher
from ..players import describe
from ..support import Versioned, whole_number
from ..typing import FilePath, RulesLike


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
        _check_labels(self.labels)
        whole_number(self.steps, "steps", 1)
        whole_number(self.batch, "batch", 16, 2**18)
        whole_number(self.seed, "seed")
        for name in ("rate", "uniform", "close_call"):
            if not 0 <= getattr(self, name) <= 1:
                raise InvalidArgument(f"{name} must be from 0 to 1, not {getattr(self, name)}")
        for name in ("labels", "uniform", "close_call"):
            if self.dataset is not None and getattr(self, name) != getattr(Recipe, name):
                warnings.warn(f"{name} is for fresh games, and is not used with a dataset", stacklevel=3)

    def _state(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Recipe:
        return cls(**state)


def _check_labels(labels: str) -> None:
    refusal = f"labels are perfect, perfect,file=TABLE or expectimax:DEPTH, not {labels!r}"
    try:
        kind = describe(labels).kind
    except Error as error:
        raise InvalidArgument(f"{refusal}: {error.reason}") from None
    if kind not in Teacher.KINDS:
        raise InvalidArgument(refusal)


def as_texts(recipe: Recipe) -> dict[str, str]:
    """As a checkpoint keeps it."""
    fields = {field.name: str(getattr(recipe, field.name)) for field in dataclasses.fields(recipe)}
    dataset = "" if recipe.dataset is None else os.path.abspath(recipe.dataset)
    return {**fields, "rules": str(Rules(recipe.rules)), "dataset": dataset}
