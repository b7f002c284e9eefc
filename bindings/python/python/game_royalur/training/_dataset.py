"""Labelled positions, from a dataset file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import Rules, datasets
from ..errors import BadFile, InvalidArgument
from ..networks import Architecture, Examples
from ..typing import FilePath
from ._examples import checksum
from ._recipe import Recipe

_ONE_TEST_IN = 20
_TEST_DECISIONS_MAX = 100_000
_ROWS_AT_ONCE = 1 << 19
_SAMPLE_STRIDE = 256


class Dataset:
    """A file's decisions, drawn at random again and again."""

    def __init__(self, recipe: Recipe, path: FilePath) -> None:
        self._seed = recipe.seed
        self._examples, self.win = _read(path, Rules(recipe.rules))
        self.checksum = checksum(self._examples)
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
        if (own := Rules(part.metadata.get("rules", rules))) != rules:
            raise BadFile(
                f"{path} has the rules {own.short_form}, and the network is for {rules.short_form}; "
                "give the dataset's rules"
            )
        if not np.isfinite(part.utilities).all() or part.scale == "score":
            raise BadFile(f"{path} does not have a win chance or an expectimax utility for every move")
        if len(part.moves):
            parts.append((part.moves.positions, part.moves.rolls, part.moves.actions, part.utilities))
            scales.add(part.scale)
    if not parts:
        raise BadFile(f"{path} has no rows")
    if len(scales - {None}) > 1:
        raise BadFile(f"{path} has both win chances and expectimax utilities")
    # A CSV file does not say who labelled it, but only win chances all lie between 0 and 1.
    are_chances = "utility" not in scales and all(values.min() >= 0 and values.max() <= 1 for *_, values in parts)

    found = []
    for positions, rolls, actions, values in _by_position(parts):
        # Sorting brings the moves of a decision together, and each repeated row next to its first.
        order = np.lexsort((actions, rolls, positions))
        repeats = np.logical_and.reduce([key[order[1:]] == key[order[:-1]] for key in (positions, rolls, actions)])
        kept = order[np.append(True, ~repeats)]
        try:
            moves = positions[kept], rolls[kept], actions[kept]
            found.append(Examples.of_moves(*moves, values[kept], scale="win_chance" if are_chances else "utility"))
        except InvalidArgument as error:
            raise BadFile(f"{path} does not hold win chances or expectimax utilities: {error.reason}") from error
    examples = Examples._make(np.concatenate(arrays) for arrays in zip(*found, strict=True))
    return examples, None if are_chances else Architecture(rules).utility_win


def _by_position(parts: Sequence[Sequence[NDArray[Any]]]) -> Iterator[list[NDArray[Any]]]:
    """The same rows in rising ranges of their first column, each so small that Ctrl-C need not wait for its sort."""
    sample = np.sort(np.concatenate([part[0][::_SAMPLE_STRIDE] for part in parts]))
    bounds = np.unique(sample[:: _ROWS_AT_ONCE // _SAMPLE_STRIDE][1:])
    ranges: list[list[list[NDArray[Any]]]] = [[] for _ in range(len(bounds) + 1)]
    for part in parts:
        places = np.searchsorted(bounds, part[0])
        ends = np.bincount(places, minlength=len(ranges)).cumsum()[:-1]
        for pieces, rows in zip(ranges, np.split(np.argsort(places, kind="stable"), ends), strict=True):
            if len(rows):
                pieces.append([column[rows] for column in part])
    for pieces in filter(None, ranges):
        yield [np.concatenate(column) for column in zip(*pieces, strict=True)]
