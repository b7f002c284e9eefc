"""Labelled positions, from the engine's teachers."""

from __future__ import annotations

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .._jobs import Job
from .._native import network as native
from .._rules import Rules
from ._recipe import Recipe

_TEST_EXAMPLES = 2**18


class Examples(NamedTuple):
    """Positions after a move. Those of one decision follow each other, best first."""

    positions: NDArray[np.uint64]
    worth: NDArray[np.float32]
    """To the side that moved, from 0 (a loss) to 1 (a win)."""
    passes: NDArray[np.bool_]
    """Whether the turn passed."""
    rank: NDArray[np.uint16]
    """How far back the decision's best move is."""

    def take(self, which: slice | NDArray[np.intp]) -> Examples:
        return Examples(self.positions[which], self.worth[which], self.passes[which], self.rank[which])


class Source(Protocol):
    """Where a run gets its examples."""

    win: float
    """What a win is worth, or 0 for win chances."""
    test: Examples
    """Held out from training."""

    def lesson(self, number: int, count: int) -> Examples:
        """The same examples for the same number, so that a run can resume."""


class Games:
    """Ever-fresh games and uniformly drawn positions."""

    def __init__(self, recipe: Recipe, job: Job) -> None:
        rules, (depth, table) = Rules(recipe.rules).code, recipe._teacher()
        self._recipe = recipe
        if depth is None:
            self._teacher, self.win = native.Teacher.perfect(rules, table, job), 0.0
        else:
            self._teacher, self.win = native.Teacher.expectimax(rules, depth, job), native.utility_win(rules)
        self.test = Examples(*self._teacher.examples(b"test", 0, 0, _TEST_EXAMPLES))

    def lesson(self, number: int, count: int) -> Examples:
        seed = b"%d lesson %d" % (self._recipe.seed, number)
        return Examples(*self._teacher.examples(seed, self._recipe.uniform, self._recipe.close_call, count))
