"""The engine's side of a network."""

from __future__ import annotations

import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .. import batch
from .._arguments import FilePath
from .._native import network as native
from .._pickling import Versioned
from .._rules import Rules, RulesLike


class Network(Versioned):
    """A network file, as the engine evaluates it. This needs no PyTorch.

    >>> network = ur.training.Network.embedded("finkel")
    >>> print(f"{network.values([ur.Position()])[0]:.2f}")
    0.52
    """

    def __init__(self, path: FilePath) -> None:
        self._native = native.Network.open(path)

    @classmethod
    def embedded(cls, rules: RulesLike = "finkel") -> Network:
        """The library's own network for finkel, masters or blitz."""
        network = object.__new__(cls)
        network._native = native.Network.embedded(Rules(rules).code)
        return network

    @property
    def rules(self) -> Rules:
        """The rules that it plays."""
        return Rules._from_state(self._native.info()[0])

    @property
    def win(self) -> float | None:
        """What a win is worth if its values are expectimax's, or None if they are win chances."""
        return self._native.info()[1] or None

    def values(self, positions: batch.Positions) -> NDArray[np.float32]:
        """What each position of a batch is worth to its side to move before that side rolls."""
        codes = batch.pack(positions, self.rules)
        return self._native.evaluate(codes.ravel()).reshape(codes.shape)

    def save(self, path: FilePath) -> None:
        """Write its file."""
        self._native.save(path)

    def _state(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "network"))
            return path.read_bytes()

    @classmethod
    def _from_state(cls, state: bytes) -> Network:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "network")).write_bytes(state)
            return cls(path)

    def __repr__(self) -> str:
        return f"<Network for {self.rules}>"
