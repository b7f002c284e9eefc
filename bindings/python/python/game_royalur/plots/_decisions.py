"""A dataset's rows, gathered by decision: a position and a roll that leave a choice.

A set of actions, or of steps of the mover's route, is the bits of an integer.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import Position, Rules, batch
from ..datasets import Source, read_moves
from ..errors import InvalidArgument
from ..typing import RulesLike
from ._libraries import pd

ROLLS = (1, 2, 3, 4)
STAGES = ("early", "middle", "late")
_AT_ONCE = 1 << 16

# Its name, and the scale of its values.
_Labeller: TypeAlias = tuple[str | None, str | None]


@dataclass(frozen=True, eq=False)
class Decisions:
    """Each array has an item for each decision; `actions` and `utilities` have a row of them for each rank."""

    rules: Rules
    player: str | None
    scale: str | None
    """What the utilities mean."""
    positions: NDArray[np.uint64]
    rolls: NDArray[np.uint8]
    actions: NDArray[np.int8]
    """-1 where the dataset has no such row."""
    utilities: NDArray[np.float32]
    legal: NDArray[np.uint32]
    capturing: NDArray[np.uint32]
    occupied: NDArray[np.uint32]
    """The steps where the mover has a piece."""
    progress: NDArray[np.uint8]
    """The steps that the mover's pieces have made, and below them those of its opponent's."""

    @classmethod
    def read(cls, rows: Source, rules: RulesLike | None) -> Decisions:
        rules, (player, scale), (codes, rolls, actions, ranks, utilities) = _read_rows(rows, rules)

        # Each distinct position has a slot for each roll, and each slot has a cell for each rank.
        numbers, distinct = pd.factorize(codes)
        slot_of_row = numbers * len(ROLLS) + (rolls - 1)
        shape = (int(ranks.max()), len(distinct) * len(ROLLS))
        ranked_actions = np.full(shape, -1, np.int8)
        ranked_actions[ranks - 1, slot_of_row] = actions
        ranked_utilities = np.full(shape, np.nan, np.float32)
        ranked_utilities[ranks - 1, slot_of_row] = utilities

        slots = np.flatnonzero(ranked_actions.max(axis=0) >= 0)
        masks = (batch.action_masks(distinct[part // len(ROLLS)], part % len(ROLLS) + 1) for part in blocks(slots))
        legal = np.concatenate([bits(mask) for mask in masks])
        # Clearing the lowest bit leaves another only where there are two moves or more.
        is_choice = legal & (legal - 1) != 0
        if not is_choice.any():
            raise InvalidArgument("every move in these rows is forced, so there is nothing to compare")
        slots, legal = slots[is_choice], legal[is_choice]

        which, rolls = slots // len(ROLLS), (slots % len(ROLLS) + 1).astype(np.uint8)
        described = zip(*(_describe(part, rules) for part in blocks(distinct)), strict=True)
        occupied, opposed, progress = (np.concatenate(parts, axis=-1).take(which, axis=-1) for parts in described)
        return cls(
            rules=rules,
            player=player,
            scale=scale,
            positions=distinct[which],
            rolls=rolls,
            actions=ranked_actions.take(slots, axis=1),
            utilities=ranked_utilities.take(slots, axis=1),
            legal=legal,
            capturing=legal & (opposed >> rolls),
            occupied=occupied,
            progress=progress,
        )

    @property
    def stages(self) -> NDArray[np.uint8]:
        """Which third of the whole way the leading side is in."""
        return batch.stages(self.positions)


def _read_rows(rows: Source, asked: RulesLike | None) -> tuple[Rules, _Labeller, list[NDArray[Any]]]:
    """The rules, the labeller, and the position, roll, action, rank and utility of each row that has a rank."""
    parts, found, labellers = [], set(), set()
    for part in read_moves(rows, rules=asked):
        found.add(part.rules)
        labellers.add((part.metadata.get("player"), part.scale))
        moves, has_rank = part.moves, part.ranks > 0
        ranks, utilities = part.ranks.astype(np.uint8), part.utilities.astype(np.float32)
        parts.append([column[has_rank] for column in (moves.positions, moves.rolls, moves.actions, ranks, utilities)])
    if len(found) > 1:
        raise InvalidArgument("these rows have different rules")
    arrays = [np.concatenate(column) for column in zip(*parts, strict=True)]
    if not len(arrays[0]):
        raise InvalidArgument("there are no rows with a rank")
    return found.pop(), labellers.pop() if len(labellers) == 1 else (None, None), arrays


def _describe(positions: NDArray[np.uint64], rules: Rules) -> tuple[NDArray[Any], ...]:
    """The steps of the mover's route where its own pieces stand and where its opponent's do, and their progress."""
    steps = batch.steps(positions)
    own, other = rules.places("light"), rules.places("dark")
    opposed = np.zeros(steps[:, 1].shape, np.bool_)
    shared = [step for step, place in enumerate(own) if place in other[1:-1]]
    opposed[:, shared] = steps[:, 1, [other.index(own[step]) for step in shared]]
    return bits(steps[:, 0] > 0), bits(opposed), (steps @ np.arange(steps.shape[-1], dtype=np.uint8)).T


def bits(flags: NDArray[np.bool_]) -> NDArray[np.uint32]:
    """Each row of up to 32 flags as an integer."""
    padded = np.zeros((len(flags), 32), np.bool_)
    padded[:, : flags.shape[1]] = flags
    return np.packbits(padded, bitorder="little").view("<u4")


def blocks(array: NDArray[Any]) -> list[NDArray[Any]]:
    """Parts small enough that a row for each of their items stays in the cache."""
    return [array[start : start + _AT_ONCE] for start in range(0, len(array), _AT_ONCE)]


def rosettes(rules: Rules) -> set[str]:
    from_first_row = batch.planes(batch.pack(Position(rules=rules)))[2]
    return {f"{'abcdefgh'[file]}{row + 1}" for row, file in np.argwhere(from_first_row).tolist()}
