"""A model with its loss, optimisers and schedule."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from .._rules import Rules
from ._batch import Batch
from ._examples import Examples
from ._model import Model
from ._recipe import Recipe

_HUBER_DELTA = 0.001
_VALUE_WEIGHT = 0.2
"""Of the error in a value, against the error in the difference between two moves."""
_WEIGHT_DECAY = 0.02
_DIFFERENCE_RATE = 0.15
_ROW_RATE = 0.25
_TRAIT_RATE = 1.0
_WARM_UP_STEPS = 50
FALLING_SHARE = 0.7
"""The last steps, in which the rate falls in a straight line to 0. Until then, the number of steps does not matter."""


class Learner:
    """Its whole state is in `state()`, and the schedule goes by steps, so stopping and resuming changes nothing."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._rules = Rules(recipe.rules).code
        self._dtype = torch.bfloat16 if _has_bfloat16() else torch.float32
        self.steps_done = 0
        self.model = model = Model(self._rules, recipe.seed)
        shared = [model.row_logits, model.trait_logits, model.vectors.shared]
        differences = [part.differences for part in (model.first, model.second, model.vectors)]
        groups = [(shared, 1.0), ([model.row_weights], _ROW_RATE), (differences, _DIFFERENCE_RATE)]
        self._optimisers: list[torch.optim.Optimizer] = [
            torch.optim.Muon(
                [{"params": [model.first.shared, model.second.shared], "share": 1.0}, {"params": [model.trait_weights], "share": _TRAIT_RATE}],
                weight_decay=_WEIGHT_DECAY,
                adjust_lr_fn="match_rms_adamw",
            ),
            torch.optim.AdamW(
                [{"params": weights, "share": share} for weights, share in groups],
                betas=(0.9, 0.99),
                eps=1e-10,
                weight_decay=_WEIGHT_DECAY,
                fused=True,
            ),
        ]

    def step(self, examples: Examples) -> float:
        """Learn from one batch, and return its loss."""
        left = 1 - self.steps_done / self._recipe.steps
        rate = self._recipe.rate * min(1, left / FALLING_SHARE, (self.steps_done + 1) / _WARM_UP_STEPS)
        batch = Batch(examples, self._rules, self.model.row_count)
        loss = _loss(self.model(batch, self._dtype), batch)
        torch.autograd.backward(loss)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * group["share"]
            optimiser.step()
            optimiser.zero_grad()
        self.steps_done += 1
        return loss.item()

    def state(self) -> dict[str, Any]:
        optimisers = [optimiser.state_dict() for optimiser in self._optimisers]
        return {"steps_done": self.steps_done, "model": self.model.state_dict(), "optimisers": optimisers}

    def restore(self, state: dict[str, Any]) -> None:
        self.steps_done = state["steps_done"]
        self.model.load_state_dict(state["model"])
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)


def _loss(logits: Tensor, batch: Batch) -> Tensor:
    worth = torch.sigmoid(logits * batch.signs)
    errors = worth - batch.worth
    between_moves = functional.smooth_l1_loss(errors, errors.index_select(0, batch.best), beta=_HUBER_DELTA)
    return between_moves + _VALUE_WEIGHT * functional.smooth_l1_loss(worth, batch.worth, beta=_HUBER_DELTA)


def _has_bfloat16() -> bool:
    """Whether the processor multiplies it directly. Emulated, it is slower than single precision."""
    capabilities = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
