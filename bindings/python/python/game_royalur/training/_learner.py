"""A model with its loss, optimiser and schedule."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from ..networks import Architecture, Examples
from ._batch import Batch
from ._model import Model
from ._recipe import Recipe
from ._soap import Eigenbases, Part, Soap

_HUBER_DELTA = 0.001
_VALUE_WEIGHT = 0.2
"""Of the error in a value, against the error in the difference between two moves."""
# Weights that few examples reach have noisy gradients, so they learn at a share of the rate.
_DIFFERENCE_RATE = 0.15
_ROW_RATE = 0.25
_WARM_UP_STEPS = 50
FALLING_SHARE = 0.7
"""The last steps, in which the rate falls in a straight line to 0. Until then, the number of steps does not matter."""


class Learner:
    """Its whole state is in `state()`, and the schedule goes by steps, so stopping and resuming changes nothing."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._architecture = Architecture(recipe.rules)
        self._dtype = torch.bfloat16 if _has_bfloat16() else torch.float32
        self.steps_done = 0
        self.model = Model(self._architecture, recipe.seed)
        self._optimiser = Soap(_parts(self.model, self._dtype))

    def step(self, examples: Examples) -> float:
        """Learn from one batch, and return its loss."""
        left = 1 - self.steps_done / self._recipe.steps
        rate = self._recipe.rate * min(1, left / FALLING_SHARE, (self.steps_done + 1) / _WARM_UP_STEPS)
        batch = Batch(examples, self._architecture)
        loss = _loss(self.model(batch, self._dtype), batch)
        torch.autograd.backward(loss)
        self._optimiser.step(self.steps_done, rate)
        self.steps_done += 1
        return loss.item()

    def state(self) -> dict[str, Any]:
        return {"steps_done": self.steps_done, "model": self.model.state_dict(), "optimiser": self._optimiser.state()}

    def restore(self, state: dict[str, Any]) -> None:
        self.steps_done = state["steps_done"]
        self.model.load_state_dict(state["model"])
        self._optimiser.restore(state["optimiser"])


def _parts(model: Model, dtype: torch.dtype) -> list[Part]:
    parts = [Part(weights, 1, Eigenbases(weights, dtype)) for weights in (model.trait_weights, model.trait_logits)]
    parts += [Part(weights, _ROW_RATE) for weights in (model.row_weights, model.row_logits)]
    for layer in (model.first, model.second, model.vectors):
        bases = Eigenbases(layer.shared, dtype) if layer.shared.ndim == 2 else None
        parts += [Part(layer.shared, 1, bases), Part(layer.differences, _DIFFERENCE_RATE, bases)]
    return parts


def _loss(logits: Tensor, batch: Batch) -> Tensor:
    worth = torch.sigmoid(logits * batch.signs)
    errors = worth - batch.worth
    between_moves = functional.smooth_l1_loss(errors, errors.index_select(0, batch.best), beta=_HUBER_DELTA)
    return between_moves + _VALUE_WEIGHT * functional.smooth_l1_loss(worth, batch.worth, beta=_HUBER_DELTA)


def _has_bfloat16() -> bool:
    """Whether the processor multiplies it directly. Emulated, it is slower than single precision."""
    capabilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
