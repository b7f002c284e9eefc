"""The learning curve: how the engine does with the quantised network, on examples that it was not shown."""

from __future__ import annotations

import dataclasses

import numpy as np

from ..networks import Examples, Network
from ..support import Versioned


@dataclasses.dataclass(frozen=True)
class CurvePoint(Versioned):
    """A measurement during training. Errors are in points: hundredths of the way from a loss to a win."""

    step: int
    seconds: float
    """The processor time of the steps so far."""
    loss: float
    """The mean since the point before."""
    regret: float
    """The mean loss of the network's choice against the best move, where there is a choice."""
    error: float
    """The mean error of a value."""


def measure(network: Network, test: Examples) -> tuple[float, float]:
    """The regret and the error."""
    values = network.values(test.positions)
    shares = values if network.win is None else 0.5 + values / (2 * network.win)
    worth = np.where(test.passes, 1 - shares, shares)
    # A decision starts at its best move.
    best = np.flatnonzero(test.rank == 0)
    sizes = np.diff(best, append=len(worth))
    favoured = worth == np.repeat(np.maximum.reduceat(worth, best), sizes)
    # Of the moves that the network likes equally, the worst counts.
    chosen = np.minimum.reduceat(np.where(favoured, test.worth, 1), best)
    regret = (test.worth[best] - chosen).sum() / max(1, np.count_nonzero(sizes > 1))
    return 100 * float(regret), 100 * float(np.abs(worth - test.worth).mean())


def as_csv(curve: list[CurvePoint]) -> str:
    header = ",".join(field.name for field in dataclasses.fields(CurvePoint))
    rows = (f"{at.step},{at.seconds:.1f},{at.loss:.6g},{at.regret:.6g},{at.error:.6g}" for at in curve)
    return "\n".join([header, *rows, ""])
