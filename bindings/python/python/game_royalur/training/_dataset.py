"""Labelled positions, from a dataset file."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .. import _native, batch, datasets
from .._arguments import FilePath
from .._native import network as native
from .._rules import Rules
from ..errors import BadFile, InvalidArgument
from ._examples import Examples
from ._recipe import Recipe

# UR_SCALE_UTILITY and UR_SCALE_WIN_CHANCE of royalur.h.
_UTILITY, _WIN_CHANCE = 2, 3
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
        return self._of_decisions(np.random.default_rng([self._seed, number]).choice(self._shown, count)).take(
            slice(count)
        )

    def _of_decisions(self, decisions: NDArray[np.intp]) -> Examples:
        sizes = self._sizes[decisions]
        shifts = self._starts[decisions] - (sizes.cumsum() - sizes)
        return self._examples.take(np.repeat(shifts, sizes) + np.arange(sizes.sum()))


def _read(path: FilePath, rules: Rules) -> tuple[Examples, float]:
    """The file's examples, and what a win is worth. Only four columns are kept, so that a large file fits."""
    reader = datasets.read_dataset(path, rules=rules, raw=True, stream=True, progress=False)
    facts = {name.decode(): text.decode() for name, text in (reader.schema.metadata or {}).items()}
    parts = []
    for rows in reader:
        moves = datasets.to_moves(rows, rules=rules)
        parts.append((moves.positions, moves.rolls, moves.actions, rows["utility"].to_numpy(zero_copy_only=False)))
    if not parts:
        raise BadFile(f"{path} has no rows")
    positions, rolls, actions, values = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    kind = _kind_of(values, facts.get("player", ""), path)

    order = np.lexsort((actions, rolls, positions))
    repeats = np.logical_and.reduce([key[order[1:]] == key[order[:-1]] for key in (positions, rolls, actions)])
    kept = order[np.append(True, ~repeats)]
    positions, rolls, actions, values = positions[kept], rolls[kept], actions[kept], values[kept].astype(np.float32)

    route, steps = int(rules.route == "long"), range(rules.route_length + 2)
    places = np.array([[_native.route_place(route, side, step) for step in steps] for side in (0, 1)], np.uint8)
    sides = batch.sides(positions)
    named = (rolls, places[sides, actions], places[sides, actions + rolls])
    try:
        examples = Examples(*native.examples_of_moves(positions, named, values, kind))
    except InvalidArgument as error:
        raise BadFile(f"{path} does not hold win chances or expectimax utilities: {error}") from error
    return examples, native.utility_win(rules.code) if kind == _UTILITY else 0.0


def _kind_of(values: NDArray[np.float64], player: str, path: FilePath) -> int:
    """A CSV file does not say who labelled it, but only win chances all lie between 0 and 1."""
    if player.startswith(("level", "random")) or not np.isfinite(values).all():
        raise BadFile(f"{path} does not have a win chance or an expectimax utility for every move")
    return _WIN_CHANCE if values.min() >= 0 and values.max() <= 1 else _UTILITY
