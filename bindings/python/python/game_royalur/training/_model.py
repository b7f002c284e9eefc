"""The network in PyTorch, before it is quantised."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from ..networks import Architecture
from ._batch import BLOCK, Batch


class _SumOfRows(torch.autograd.Function):
    """An embedding bag whose gradient is another one, which is many times faster than scattering."""

    @staticmethod
    def forward(context: Any, table: Tensor, batch: Batch) -> Tensor:
        context.batch = batch
        return functional.embedding_bag(batch.rows, table.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        batch = context.batch
        return functional.embedding_bag(batch.users, gradients[0].contiguous(), batch.first_users, mode="sum"), None


class _ClipAndSquare(torch.autograd.Function):
    """The activation, in fewer passes over memory than autograd would make."""

    @staticmethod
    def forward(context: Any, sums: Tensor) -> Tensor:
        clipped = sums.clamp(0, 1)
        context.save_for_backward(clipped)
        return clipped * clipped

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> Tensor:
        (clipped,) = context.saved_tensors
        inside: Tensor = torch.ops.aten.hardtanh_backward(gradients[0], clipped, 0, 1)
        return torch.addcmul(inside.new_zeros(()), inside, clipped, value=2, out=inside)


def _sum_of_rows(table: Tensor, batch: Batch) -> Tensor:
    sums: Tensor = _SumOfRows.apply(table, batch)  # type: ignore[no-untyped-call]
    return sums.view(-1, BLOCK, table.shape[1])


def _activate(sums: Tensor) -> Tensor:
    active: Tensor = _ClipAndSquare.apply(sums)  # type: ignore[no-untyped-call]
    return active


class _Bucketed(nn.Module):
    """Weights with a copy for each bucket, learned as shared ones plus a difference."""

    def __init__(self, buckets: int, start: Tensor) -> None:
        super().__init__()
        self.shared = nn.Parameter(start)
        self.differences = nn.Parameter(torch.zeros(buckets, *start.shape))

    def copies(self) -> Tensor:
        return self.shared + self.differences

    def of_blocks(self, choice: Tensor) -> Tensor:
        """`choice` is one-hot. A product has a cheaper and more exact gradient than indexing."""
        return (choice @ self.copies().flatten(1).to(choice.dtype)).view(-1, *self.shared.shape)


class _Vectors(NamedTuple):
    """The small parts of a bucket, which are learned as one tensor."""

    first_bias: Tensor
    second_bias: Tensor
    first_to_logit: Tensor
    second_to_logit: Tensor
    logit_bias: Tensor


class Model(nn.Module):
    """An input row is learned as its own weights plus those of its traits."""

    def __init__(self, architecture: Architecture, seed: int) -> None:
        super().__init__()
        generator = torch.Generator().manual_seed(seed)

        def normal(deviation: float, *shape: int) -> Tensor:
            return deviation * torch.randn(shape, generator=generator)

        self.buckets = architecture.buckets
        wide, middle, narrow = architecture.widths
        # The first trait, which every row has, is the first layer's bias.
        self.traits = functional.pad(torch.from_numpy(architecture.traits()).float(), (1, 0), value=0.3)
        rows, traits = self.traits.shape
        self.row_weights = nn.Parameter(torch.zeros(rows, wide))
        self.trait_weights = nn.Parameter(normal(0.04, traits, wide))
        self.trait_weights.data[0] = 0.08
        self.row_logits = nn.Parameter(torch.zeros(rows, 1))
        self.trait_logits = nn.Parameter(torch.zeros(traits, 1))
        self.first = _Bucketed(self.buckets, normal(wide**-0.5, middle, wide))
        self.second = _Bucketed(self.buckets, normal(middle**-0.5, narrow, middle))
        # In the order of `_Vectors`.
        self._vector_sizes = [middle, narrow, middle, narrow, 1]
        biases, to_logit = torch.full((middle + narrow,), 0.25), normal(0.05, middle + narrow)
        self.vectors = _Bucketed(self.buckets, torch.cat([biases, to_logit, torch.zeros(1)]))

    def forward(self, batch: Batch, dtype: torch.dtype = torch.float32) -> Tensor:
        """Each example's logit for its side to move. The large products are made in `dtype`."""
        choice = functional.one_hot(batch.buckets, self.buckets).float()
        vectors = _Vectors(*torch.split(self.vectors.of_blocks(choice).unsqueeze(1), self._vector_sizes, dim=2))
        rows = torch.addmm(self.row_weights.to(dtype), self.traits.to(dtype), self.trait_weights.to(dtype))
        active = _activate(_sum_of_rows(rows, batch))
        logits = _sum_of_rows(self._direct_logits(), batch) + vectors.logit_bias
        for layer, bias, to_logit in (
            (self.first, vectors.first_bias, vectors.first_to_logit),
            (self.second, vectors.second_bias, vectors.second_to_logit),
        ):
            active = _activate(torch.baddbmm(bias.to(dtype), active, layer.of_blocks(choice.to(dtype)).mT))
            logits = logits + (active.float() * to_logit).sum(2, keepdim=True)
        return logits.flatten().index_select(0, batch.slots)

    def _direct_logits(self) -> Tensor:
        return torch.addmm(self.row_logits, self.traits, self.trait_logits)

    def weights(self) -> NDArray[np.float32]:
        """In the order that the engine takes them."""
        rows = torch.cat([self.row_weights + self.traits @ self.trait_weights, self._direct_logits()], dim=1)
        vectors = _Vectors(*torch.split(self.vectors.copies().unsqueeze(2), self._vector_sizes, dim=1))
        first = torch.cat([self.first.copies(), vectors.first_bias, vectors.first_to_logit], dim=2)
        second = torch.cat([self.second.copies(), vectors.second_bias, vectors.second_to_logit], dim=2)
        buckets = torch.cat([part.flatten(1) for part in (first, second, vectors.logit_bias)], dim=1)
        return torch.cat([rows.flatten(), buckets.flatten()]).detach().numpy()
