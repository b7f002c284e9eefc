"""One step's examples, laid out for fast matrix products."""

from __future__ import annotations

import numpy as np
import torch

from .._native import network as native
from ._examples import Examples

BLOCK = 128
"""The positions in a block share their bucket, so that one batched product serves all buckets."""


class Batch:
    """Positions in blocks, with a little padding, and the lists that lead to and from their slots."""

    def __init__(self, examples: Examples, rules: int, row_count: int) -> None:
        rows, buckets = native.features(rules, examples.positions)
        count, active = rows.shape
        sizes = np.bincount(buckets)
        blocks = -(-sizes // BLOCK)
        padding = blocks * BLOCK - sizes
        slots = np.empty(count, np.int32)
        slots[np.argsort(buckets, kind="stable")] = np.arange(count) + np.repeat(padding.cumsum() - padding, sizes)
        in_slots = np.zeros(blocks.sum() * BLOCK, np.intp)
        in_slots[slots] = np.arange(count)
        uses = np.bincount(rows.ravel(), minlength=row_count)

        self.slots = torch.from_numpy(slots)
        """Where each example is."""
        self.buckets = torch.from_numpy(np.repeat(np.arange(len(sizes)), blocks))
        """The bucket of each block."""
        self.rows = torch.from_numpy(rows.take(in_slots, axis=0).astype(np.int32))
        """The input rows of each slot."""
        self.users = torch.from_numpy(np.repeat(slots, active).take(np.argsort(rows.ravel(), kind="stable")))
        """The slots that use row 0, then those that use row 1, and so on."""
        self.first_users = torch.from_numpy((uses.cumsum() - uses).astype(np.int32))
        """Where each row's users start."""
        self.signs = torch.from_numpy(1 - 2 * examples.passes.astype(np.float32))
        """-1 where the side that moved is no longer to move."""
        self.worth = torch.from_numpy(examples.worth)
        best = np.arange(count) - examples.rank
        self.best = torch.from_numpy(np.where(best < 0, np.arange(count), best))
        """The example of each one's best sibling, or its own number if that is in another batch."""
