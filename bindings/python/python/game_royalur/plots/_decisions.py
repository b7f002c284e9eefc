"""A dataset's rows, gathered by decision: a position and a roll that leave a choice.

A set of actions, or of steps of the mover's route, is the bits of an integer.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import batch
from .._position import Position
from .._rules import Rules, RulesLike
from ..datasets._libraries import pd
from ..datasets._moves import decode, rules_for
from ..datasets._reading import ranks_of
from ..datasets._sources import Source, chunks
from ..errors import InvalidArgument

ROLLS = (1, 2, 3, 4)
STAGES = ("early", "middle", "late")
_AT_ONCE = 1 << 16


@dataclass(frozen=True, eq=False)
class Decisions:
    """Each array has an item for each decision; `actions` and `utilities` have a row of them for each rank."""

    rules: Rules
    player: str | None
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
        rules, player, (codes, rolls, actions, ranks, utilities) = _read_rows(rows, rules)
        numbers, distinct = pd.factorize(codes)
        slots = numbers * len(ROLLS) + (rolls - 1)
        shape = (int(ranks.max()), len(distinct) * len(ROLLS))
        by_rank, values = np.full(shape, -1, np.int8), np.full(shape, np.nan, np.float32)
        by_rank[ranks - 1, slots], values[ranks - 1, slots] = actions, utilities
        slots = np.flatnonzero(by_rank.max(axis=0) >= 0)
        legal = np.concatenate([bits(batch.action_masks(distinct[part // 4], part % 4 + 1)) for part in blocks(slots)])
        is_choice = legal & (legal - 1) != 0
        if not is_choice.any():
            raise InvalidArgument("every move in these rows is forced, so there is nothing to compare")
        slots, legal = slots[is_choice], legal[is_choice]
        which, rolls = slots // 4, (slots % 4 + 1).astype(np.uint8)
        described = zip(*(_describe(part, rules) for part in blocks(distinct)), strict=True)
        occupied, enemies, progress = (np.concatenate(parts, axis=-1).take(which, axis=-1) for parts in described)
        ranked = by_rank.take(slots, axis=1), values.take(slots, axis=1)
        return cls(
            rules, player, distinct[which], rolls, *ranked, legal, legal & (enemies >> rolls), occupied, progress
        )

    @property
    def stages(self) -> NDArray[np.uint8]:
        """Which third of the whole way the leading side is in."""
        way = self.rules.pieces * (self.rules.route_length + 1)
        return np.asarray(self.progress.max(axis=0).astype(np.uint16) * len(STAGES) // way, np.uint8)


def _read_rows(rows: Source, asked: RulesLike | None) -> tuple[Rules, str | None, list[NDArray[Any]]]:
    """The rules, the labeller, and the position, roll, action, rank and utility of each row that has a rank."""
    parts, found, players = [], set(), set()
    for chunk in chunks(rows):
        rules = rules_for(chunk, asked)
        found.add(rules)
        players.add(chunk.metadata.get("player"))
        positions, moves = decode(chunk, rules)
        ranks = ranks_of(chunk).astype(np.uint8)
        utilities = chunk.decimals("utility") if "utility" in chunk.columns else np.full(len(ranks), np.nan)
        columns = positions, moves["roll"], moves["from_step"], ranks, utilities.astype(np.float32)
        parts.append([column[ranks > 0] for column in columns])
    if len(found) > 1:
        raise InvalidArgument("these rows have different rules")
    arrays = [np.concatenate(column) for column in zip(*parts, strict=True)]
    if not len(arrays[0]):
        raise InvalidArgument("there are no rows with a rank")
    return found.pop(), players.pop() if len(players) == 1 else None, arrays


def _describe(positions: NDArray[np.uint64], rules: Rules) -> tuple[NDArray[Any], ...]:
    """The steps of the mover's route where its own pieces stand and where its opponent's do, and their progress."""
    steps = batch.steps(positions)
    own, other = rules.places("light"), rules.places("dark")
    enemies = np.zeros(steps[:, 1].shape, np.bool_)
    shared = [step for step, place in enumerate(own) if place in other[1:-1]]
    enemies[:, shared] = steps[:, 1, [other.index(own[step]) for step in shared]]
    return bits(steps[:, 0] > 0), bits(enemies), (steps @ np.arange(steps.shape[-1], dtype=np.uint8)).T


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
