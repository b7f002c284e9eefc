"""The SOAP optimiser of Vyas and others: Adam, in the eigenbases of a matrix's recent gradients.

The inputs are strongly correlated, and this reaches a given error in fewer steps than Adam or Muon.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import torch
from torch import Tensor

_MEASURE_EVERY = 2
_REFRESH_EVERY = 20
_DECAY_EVERY = 8
_MOMENT_DECAY = 0.97
_WEIGHT_DECAY = 0.02


class Eigenbases:
    """The eigenbases for the rows and the columns of one matrix. Its copies in buckets may share them."""

    def __init__(self, matrix: Tensor, dtype: torch.dtype) -> None:
        self._matrix = matrix
        self._dtype = dtype
        self.restore(
            {"moments": [torch.zeros(n, n) for n in matrix.shape], "bases": [torch.eye(n) for n in matrix.shape]}
        )

    def state(self) -> dict[str, list[Tensor]]:
        return {"moments": self._moments, "bases": self._bases}

    def restore(self, state: dict[str, list[Tensor]]) -> None:
        self._moments, self._bases = state["moments"], state["bases"]
        self._left, self._right = (basis.to(self._dtype) for basis in self._bases)

    def measure(self) -> None:
        gradient = _gradient(self._matrix)
        self._moments[0].addmm_(gradient, gradient.T, beta=_MOMENT_DECAY)
        self._moments[1].addmm_(gradient.T, gradient, beta=_MOMENT_DECAY)

    def refresh(self, *, first: bool) -> None:
        """After the first time, one round of power iteration follows the eigenvectors and keeps their order."""
        bases = []
        for moment, basis in zip(self._moments, self._bases, strict=True):
            regular = moment + torch.eye(len(moment)) * (1e-6 * moment.trace() / len(moment) + 1e-30)
            found = torch.linalg.eigh(regular)[1].flip(1) if first else torch.linalg.qr(regular @ basis)[0]
            bases.append(found.contiguous())
        self.restore({"moments": self._moments, "bases": bases})

    def into(self, plain: Tensor) -> Tensor:
        return (self._left.T @ (plain.to(self._dtype) @ self._right)).float()

    def out_of(self, rotated: Tensor) -> Tensor:
        return self._left @ (rotated.to(self._dtype) @ self._right.T)


class Part(NamedTuple):
    weights: Tensor
    share: float
    """Of the learning rate."""
    bases: Eigenbases | None = None
    """None for plain Adam."""


class Soap:
    """PyTorch's own Adam makes each update, from the rotated gradient and starting at zero."""

    def __init__(self, parts: list[Part]) -> None:
        self._parts = [(part, torch.zeros_like(part.weights)) for part in parts]
        self._eigenbases = list(dict.fromkeys(part.bases for part in parts if part.bases))
        updates = [update for _, update in self._parts]
        self._adam = torch.optim.Adam(updates, lr=1, betas=(0.95, 0.99), eps=1e-10, fused=torch.__version__ >= "2.4")

    def step(self, number: int, rate: float) -> None:
        """Use up the gradients. Steps are numbered from 0."""
        with torch.no_grad():
            if number % _MEASURE_EVERY == 0:
                self._measure()
            if number % _REFRESH_EVERY == 0:
                self._refresh(first=number == 0)
            for (weights, _, bases), update in self._parts:
                update.zero_().grad = bases.into(_gradient(weights)) if bases else weights.grad
                weights.grad = None
            self._adam.step()
            for (weights, share, bases), update in self._parts:
                if number % _DECAY_EVERY == 0:
                    weights.mul_(1 - _DECAY_EVERY * rate * share * _WEIGHT_DECAY)
                weights.add_(bases.out_of(update) if bases else update, alpha=rate * share)

    def _measure(self) -> None:
        for bases in self._eigenbases:
            bases.measure()

    def _refresh(self, *, first: bool) -> None:
        rotated = [(part.bases, update) for part, update in self._parts if part.bases and not first]
        momenta = [bases.out_of(self._adam.state[update]["exp_avg"]) for bases, update in rotated]
        for bases in self._eigenbases:
            bases.refresh(first=first)
        for (bases, update), momentum in zip(rotated, momenta, strict=True):
            self._adam.state[update]["exp_avg"].copy_(bases.into(momentum))

    def state(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "frames": [bases.state() for bases in self._eigenbases]}

    def restore(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        for bases, saved in zip(self._eigenbases, state["frames"], strict=True):
            bases.restore(saved)


def _gradient(weights: Tensor) -> Tensor:
    assert weights.grad is not None
    return weights.grad
