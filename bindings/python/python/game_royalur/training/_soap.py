"""The SOAP optimiser of Vyas and others: Adam, in the eigenbases of a matrix's recent gradients.

The inputs are strongly correlated, and this reaches a given error in fewer steps than Adam or Muon.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import torch
from torch import Tensor

_MEASURE_EVERY = 2
_TURN_EVERY = 20
_DECAY_EVERY = 8
_MEMORY = 0.97
_WEIGHT_DECAY = 0.02


class Frame:
    """The eigenbases for the rows and the columns of one matrix. Its copies in buckets may share them."""

    def __init__(self, guide: Tensor, dtype: torch.dtype) -> None:
        self._guide = guide
        self._dtype = dtype
        self.restore(
            {"moments": [torch.zeros(n, n) for n in guide.shape], "bases": [torch.eye(n) for n in guide.shape]}
        )

    def state(self) -> dict[str, list[Tensor]]:
        return {"moments": self._moments, "bases": self._bases}

    def restore(self, state: dict[str, list[Tensor]]) -> None:
        self._moments, self._bases = state["moments"], state["bases"]
        self._left, self._right = (basis.to(self._dtype) for basis in self._bases)

    def measure(self) -> None:
        gradient = _gradient(self._guide)
        self._moments[0].addmm_(gradient, gradient.T, beta=_MEMORY)
        self._moments[1].addmm_(gradient.T, gradient, beta=_MEMORY)

    def turn(self, *, first: bool) -> None:
        """After the first time, one round of power iteration follows the eigenvectors and keeps their order."""
        bases = []
        for moment, basis in zip(self._moments, self._bases, strict=True):
            regular = moment + torch.eye(len(moment)) * (1e-6 * moment.trace() / len(moment) + 1e-30)
            found = torch.linalg.eigh(regular)[1].flip(1) if first else torch.linalg.qr(regular @ basis)[0]
            bases.append(found.contiguous())
        self.restore({"moments": self._moments, "bases": bases})

    def into(self, plain: Tensor) -> Tensor:
        return (self._left.T @ (plain.to(self._dtype) @ self._right)).float()

    def out_of(self, turned: Tensor) -> Tensor:
        return self._left @ (turned.to(self._dtype) @ self._right.T)


class Part(NamedTuple):
    weights: Tensor
    share: float
    """Of the learning rate."""
    frame: Frame | None = None
    """None for plain Adam."""


class Soap:
    """PyTorch's own Adam makes each update, from the turned gradient and starting at zero."""

    def __init__(self, parts: list[Part]) -> None:
        self._parts = [(part, torch.zeros_like(part.weights)) for part in parts]
        self._frames = list(dict.fromkeys(part.frame for part in parts if part.frame))
        updates = [update for _, update in self._parts]
        self._adam = torch.optim.Adam(updates, lr=1, betas=(0.95, 0.99), eps=1e-10, fused=torch.__version__ >= "2.4")

    def step(self, number: int, rate: float) -> None:
        """Use up the gradients. Steps are numbered from 0."""
        with torch.no_grad():
            if number % _MEASURE_EVERY == 0:
                self._measure()
            if number % _TURN_EVERY == 0:
                self._turn(first=number == 0)
            for (weights, _, frame), update in self._parts:
                update.zero_().grad = frame.into(_gradient(weights)) if frame else weights.grad
                weights.grad = None
            self._adam.step()
            for (weights, share, frame), update in self._parts:
                if number % _DECAY_EVERY == 0:
                    weights.mul_(1 - _DECAY_EVERY * rate * share * _WEIGHT_DECAY)
                weights.add_(frame.out_of(update) if frame else update, alpha=rate * share)

    def _measure(self) -> None:
        for frame in self._frames:
            frame.measure()

    def _turn(self, *, first: bool) -> None:
        framed = [(part.frame, update) for part, update in self._parts if part.frame and not first]
        momenta = [frame.out_of(self._adam.state[update]["exp_avg"]) for frame, update in framed]
        for frame in self._frames:
            frame.turn(first=first)
        for (frame, update), momentum in zip(framed, momenta, strict=True):
            self._adam.state[update]["exp_avg"].copy_(frame.into(momentum))

    def state(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "frames": [frame.state() for frame in self._frames]}

    def restore(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        for frame, saved in zip(self._frames, state["frames"], strict=True):
            frame.restore(saved)


def _gradient(weights: Tensor) -> Tensor:
    assert weights.grad is not None
    return weights.grad
