"""Labelled positions, from a dataset file."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .. import Rules, datasets
from ..errors import BadFile, InvalidArgument
from ..networks import Architecture, Examples
from ..typing import FilePath
from ._recipe import Recipe

_ONE_TEST_IN = 20
_TEST_DECISIONS_MAX = 100_000


class Dataset:
    """A file's decisions, drawn at random again and again."""

    def __init__(self, recipe: Recipe, path: FilePath) -> None:
        self._seed = recipe.seed
        self._examples, self.win = _read(path, Rules(recipe.rules))
        starts = np.flatnonzero(self._examples.rank == 0)
        if len(starts) < _ONE_TEST_IN:
            raise BadFile(f"{path} has {len(starts)} decisions, and training needs at least {_ONE_TEST_IN}")
        self._starts, self._sizes = starts, np.diff(starts, append=len(self._examples.rank))
        order = np.random.default_rng(0).permutation(len(starts))
        held_out = min(len(starts) // _ONE_TEST_IN, _TEST_DECISIONS_MAX)
        self.test, self._shown = self._of_decisions(order[:held_out]), order[held_out:]

    def lesson(self, number: int, count: int) -> Examples:
        decisions = np.random.default_rng([self._seed, number]).choice(self._shown, count)
        return self._of_decisions(decisions).take(slice(count))

    def _of_decisions(self, decisions: NDArray[np.intp]) -> Examples:
        sizes = self._sizes[decisions]
        # How far each decision's examples are from where they go in the result.
        shifts = self._starts[decisions] - (sizes.cumsum() - sizes)
        return self._examples.take(np.repeat(shifts, sizes) + np.arange(sizes.sum()))


def _read(path: FilePath, rules: Rules) -> tuple[Examples, float | None]:
    """The file's examples, and what a win is worth. Only four columns are kept, so that a large file fits."""
    parts, scales = [], set()
    for part in datasets.read_moves(path, rules=rules):
        parts.append((part.moves.positions, part.moves.rolls, part.moves.actions, part.utilities))
        scales.add(part.scale)
    positions, rolls, actions, values = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    if not len(positions):
        raise BadFile(f"{path} has no rows")
    if not np.isfinite(values).all() or "score" in scales:
        raise BadFile(f"{path} does not have a win chance or an expectimax utility for every move")
    # A CSV file does not say who labelled it, but only win chances all lie between 0 and 1.
    are_chances = values.min() >= 0 and values.max() <= 1

    # Sorting brings the moves of a decision together, and each repeated row next to its first.
    order = np.lexsort((actions, rolls, positions))
    repeats = np.logical_and.reduce([key[order[1:]] == key[order[:-1]] for key in (positions, rolls, actions)])
    kept = order[np.append(True, ~repeats)]
    try:
        examples = Examples.of_moves(
            positions[kept], rolls[kept], actions[kept], values[kept], scale="win_chance" if are_chances else "utility"
        )
    except InvalidArgument as error:
        raise BadFile(f"{path} does not hold win chances or expectimax utilities: {error}") from error
    return examples, None if are_chances else Architecture(rules).utility_win
