"""Many positions at once, in NumPy.

A batch is a `uint64` array, of any shape, of `Position.code`s, which carry their rules. Rolls broadcast against it.
An *action* is the step of the mover's route that a piece leaves (`Move.from_step`), where 0 is the hand. Sides are 0
for light and 1 for dark.

>>> positions, rolls = ur.batch.sample(1000, seed=1)
>>> ur.batch.action_masks(positions, rolls).shape
(1000, 17)
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Seed, seed_bytes, whole_number
from ._bot import BotLike, as_bot, ready
from ._jobs import Job, Progress
from ._native import batch as _engine
from ._pickling import Versioned
from ._position import Position, PositionLike
from ._rules import Rules, RulesLike
from .errors import InvalidArgument

__all__ = [
    "ACTIONS",
    "BOARD",
    "ActionValues",
    "action_masks",
    "analyse",
    "from_boards",
    "observations",
    "pack",
    "planes",
    "sample",
    "sides",
    "steps",
    "successors",
    "to_boards",
    "to_text",
    "unpack",
    "winners",
]

Positions: TypeAlias = ArrayLike | PositionLike | Iterable[PositionLike]
_Item = TypeVar("_Item", bound=np.generic)

ACTIONS = 17
"""The number of actions: the hand, and the squares of the longest route."""

BOARD = np.dtype([("squares", np.uint8, 20), ("hand", np.uint8, 2), ("home", np.uint8, 2), ("side", np.uint8)])
"""A position spelled out. The squares run a1 to h1, a2 to h2, a3 to h3, and hold 0, 1 for light or 2 for dark."""

_STEPS = 18
_OBSERVATION = 2 * _STEPS + 5
# UrBoard and UrActionValues of royalur.h.
_C_BOARD = np.dtype([("ply", np.uint64), ("board", BOARD)], align=True)
_C_VALUES = np.dtype([("values", np.float32, ACTIONS), ("best", np.int32)])


def pack(positions: Positions, rules: RulesLike = "finkel") -> NDArray[np.uint64]:
    """A batch from `Position`s, codes, or texts under `rules`. Every function here also does this for itself.

    >>> ur.batch.unpack(ur.batch.pack(["4xx2/8/4xx2 l 7 0 7 0", ur.Position(rules="blitz")]))
    [Position('4xx2/8/4xx2 l 7 0 7 0'), Position('4xx2/8/4xx2 l 5 0 5 0', rules='blitz')]
    """
    if isinstance(positions, Position | str):
        return pack([positions], rules).reshape(())
    if isinstance(positions, Iterable) and not hasattr(positions, "__array__"):
        # NumPy would round a list of large integers to floats.
        return _engine.pack(positions, Rules(rules).code)
    array = np.asarray(positions)
    if array.dtype.kind in "OUT":
        return pack(array.ravel().tolist(), rules).reshape(array.shape)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"the codes of positions are 64-bit integers, not {array.dtype}")
    return array.astype(np.uint64, copy=False)


def unpack(positions: Positions) -> list[Position]:
    """The `Position`s of a batch, as a flat list."""
    return [Position.from_code(code) for code in pack(positions).ravel().tolist()]


def to_text(positions: Positions) -> NDArray[np.str_]:
    """The text of each position."""
    codes = pack(positions)
    return np.array(_engine.texts(_flat(codes)), dtype=np.str_).reshape(codes.shape)


def to_boards(positions: Positions) -> NDArray[np.void]:
    """Each position as a record of type `BOARD`, with the fields `squares`, `hand`, `home` and `side`.

    >>> ur.batch.to_boards([ur.Position().play("hand-a1")])["hand"]
    array([[6, 7]], dtype=uint8)
    """
    codes = pack(positions)
    return _engine.to_boards(_flat(codes)).view(_C_BOARD)["board"].reshape(codes.shape).copy()


def from_boards(boards: NDArray[np.void], rules: RulesLike = "finkel") -> NDArray[np.uint64]:
    """A batch from records of type `BOARD`, each checked against the rules."""
    if getattr(boards, "dtype", None) != BOARD:
        raise TypeError("boards are an array of dtype game_royalur.batch.BOARD")
    padded = np.zeros(boards.size, _C_BOARD)
    padded["board"] = boards.ravel()
    return _engine.from_boards(Rules(rules).code, padded.view(np.uint64)).reshape(boards.shape)


def sample(
    count: int, *, seed: Seed | None = None, rules: RulesLike = "finkel"
) -> tuple[NDArray[np.uint64], NDArray[np.uint8]]:
    """Positions and their rolls, in the order in which they arise in games between random players. Each has a move."""
    return _engine.sample(Rules(rules).code, seed_bytes(seed), whole_number(count, "count"))


def sides(positions: Positions) -> NDArray[np.int8]:
    """Each position's side to move."""
    return _per_position(_engine.sides, positions)


def winners(positions: Positions) -> NDArray[np.int8]:
    """Each position's side with every piece home, or -1."""
    return _per_position(_engine.winners, positions)


def steps(positions: Positions) -> NDArray[np.uint8]:
    """Shape (..., 2, 18): how many pieces the mover, then its opponent, has at each step of its own route.

    Step 0 is the hand, and home is one past the route's last square.

    >>> ur.batch.steps("4xx2/8/2l1xx2 l 5 1 7 0")[0]
    array([5, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0], dtype=uint8)
    """
    return _per_position(_engine.steps, positions, 2, _STEPS)


def planes(positions: Positions) -> NDArray[np.float32]:
    """Shape (..., 8, 3, 8): planes of rows and files, with the mover's own row first.

    Four mark the mover's pieces, its opponent's, the rosettes and the squares that exist. Four are filled with a share
    of a side's pieces: the mover's hand, its opponent's, the mover's home and its opponent's.
    """
    return _per_position(_engine.planes, positions, 8, 3, 8)


def observations(positions: Positions, rolls: ArrayLike) -> NDArray[np.uint8]:
    """Shape (..., 41), as the environments observe: the `steps`, then the roll, one-hot."""
    return _per_decision(_engine.observations, positions, rolls, _OBSERVATION)


def action_masks(positions: Positions, rolls: ArrayLike) -> NDArray[np.bool_]:
    """Shape (..., 17): which actions are legal.

    >>> ur.batch.action_masks("4xx2/8/2l1xx2 l 6 0 7 0", 1).nonzero()
    (array([0, 2]),)
    """
    return _per_decision(_engine.action_masks, positions, rolls, ACTIONS).view(np.bool_)


def successors(positions: Positions, rolls: ArrayLike) -> NDArray[np.uint64]:
    """Shape (..., 17): the position after each legal action, and 0 for the others."""
    return _per_decision(_engine.successors, positions, rolls, ACTIONS)


@dataclass(frozen=True, eq=False)
class ActionValues(Versioned):
    """A bot's view of a batch.

    `values` has shape (..., 17): what each action is worth to the mover, and NaN if it is illegal or the bot gives
    no values. `best` is the action that the bot would take, or -1 if the turn is lost.
    """

    values: NDArray[np.float32]
    best: NDArray[np.int32]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ActionValues):
            return NotImplemented
        return np.array_equal(self.best, other.best) and np.array_equal(self.values, other.values, equal_nan=True)


def analyse(
    bot: BotLike, positions: Positions, rolls: ArrayLike, *, threads: int | None = None, progress: Progress = True
) -> ActionValues:
    """Any bot's values for every action, on all cores.

    >>> found = ur.batch.analyse("expectimax:1", ["4xx2/8/2l1xx2 l 6 0 7 0"], rolls=[2])
    >>> found.best, found.values[0, :3]
    (array([2], dtype=int32), array([nan, nan,  2.], dtype=float32))
    """
    bot, (shape, codes, steps) = as_bot(bot), _decisions(positions, rolls)
    with Job("Analysing", " positions", threads=threads, progress=progress) as job:
        # Only `perfect` prepares for each rule set, and finding them is a tenth of a fast bot's work.
        for rules in map(Rules._from_state, _engine.rules_among(codes)) if bot.name == "perfect" else [Rules()]:
            ready(bot, rules, job)
        rows = np.empty(shape, _C_VALUES)
        _engine.action_values(bot._player, codes, steps, rows.reshape(-1).view(np.uint32), job)
    return ActionValues(rows["values"], rows["best"])


def _flat(array: NDArray[_Item]) -> NDArray[_Item]:
    return np.require(array.ravel(), requirements=["C", "A"])


def _decisions(positions: Positions, rolls: ArrayLike) -> tuple[tuple[int, ...], NDArray[np.uint64], NDArray[np.uint8]]:
    codes, steps = np.broadcast_arrays(pack(positions), np.asarray(rolls))
    if steps.size and steps.dtype.kind not in "iu":
        raise TypeError(f"rolls are integers, not {steps.dtype}")
    if steps.size and not 0 <= steps.min() <= steps.max() <= 4:
        raise InvalidArgument(f"a roll must be from 0 to 4, not {steps.min() if steps.min() < 0 else steps.max()}")
    return codes.shape, _flat(codes), _flat(steps.astype(np.uint8, copy=False))


def _per_position(call: Callable[[Any], NDArray[_Item]], positions: Positions, *row: int) -> NDArray[_Item]:
    codes = pack(positions)
    return call(_flat(codes)).reshape((*codes.shape, *row))


def _per_decision(
    call: Callable[[Any, Any], NDArray[_Item]], positions: Positions, rolls: ArrayLike, width: int
) -> NDArray[_Item]:
    shape, codes, steps = _decisions(positions, rolls)
    return call(codes, steps).reshape((*shape, width))
