"""One step's examples, laid out for fast matrix products."""

from __future__ import annotations

import numpy as np
import torch

from ..networks import Architecture, Examples

BLOCK = 128
"""The positions in a block share their bucket, so that one batched product serves all buckets."""


class Batch:
    """Positions in blocks, with a little padding, and the lists that lead to and from their slots."""

    def __init__(self, examples: Examples, architecture: Architecture) -> None:
        rows, buckets = architecture.features(examples.positions)
        count, active = rows.shape
        sizes = np.bincount(buckets)
        blocks = (sizes + BLOCK - 1) // BLOCK
        padding = blocks * BLOCK - sizes
        # The examples go in the order of their buckets, each after the padding of all the buckets before its own.
        padding_before = np.repeat(padding.cumsum() - padding, sizes)
        slots = np.empty(count, np.int32)
        slots[np.argsort(buckets, kind="stable")] = np.arange(count) + padding_before
        # A slot of padding repeats example 0, and no loss is taken from it.
        in_slots = np.zeros(blocks.sum() * BLOCK, np.intp)
        in_slots[slots] = np.arange(count)
        uses = np.bincount(rows.ravel(), minlength=architecture.rows)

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
        """The example of the best move in each one's decision, or its own number if that is in another batch."""
