"""Where a run gets its labelled positions."""

from __future__ import annotations

import zlib
from typing import Protocol

from ..networks import Examples, Teacher
from ..typing import Progress
from ._recipe import Recipe

_TEST_EXAMPLES = 2**18


class Source(Protocol):
    win: float | None
    """What a win is worth, or None for win chances."""
    test: Examples
    """Held out from training."""
    checksum: int
    """Changes with the labels, so that a run does not go on from another file or table."""

    def lesson(self, number: int, count: int) -> Examples:
        """The examples for some steps. They are the same for the same number, so that a run can resume."""


class Games:
    """Games that are never used twice, and uniformly drawn positions."""

    def __init__(self, recipe: Recipe, progress: Progress) -> None:
        self._recipe = recipe
        self._teacher = Teacher(recipe.labels, recipe.rules, progress=progress)
        self.win = self._teacher.win
        self.test = self._teacher.examples(_TEST_EXAMPLES, seed="test")
        self.checksum = checksum(self.test)

    def lesson(self, number: int, count: int) -> Examples:
        recipe = self._recipe
        seed = f"{recipe.seed:d} lesson {number}"
        return self._teacher.examples(count, seed=seed, uniform=recipe.uniform, close_call=recipe.close_call)


def checksum(examples: Examples) -> int:
    return zlib.crc32(examples.worth.data, zlib.crc32(examples.positions.data))
