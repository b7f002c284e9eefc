"""Positions and rolls as NumPy arrays, to the extension and back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import UR_ROLL_MAX
from ._native import batch as _engine
from ._position import Position, PositionLike
from ._rules import Rules, RulesLike
from .errors import InvalidArgument

Positions: TypeAlias = ArrayLike | PositionLike | Iterable[PositionLike]
_Item = TypeVar("_Item", bound=np.generic)


def pack(positions: Positions, rules: RulesLike = "finkel") -> NDArray[np.uint64]:
    """A batch from `Position`s, codes, or texts under `rules`. Every function of a batch does this for itself.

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


def flat(array: NDArray[_Item]) -> NDArray[_Item]:
    return np.require(array.ravel(), requirements=["C", "A"])


def decisions(positions: Positions, rolls: ArrayLike) -> tuple[tuple[int, ...], NDArray[np.uint64], NDArray[np.uint8]]:
    """The shape to which positions and their rolls broadcast, then each of the two as a flat array."""
    codes, rolls = np.broadcast_arrays(pack(positions), np.asarray(rolls))
    if rolls.size:
        if rolls.dtype.kind not in "iu":
            raise TypeError(f"rolls are integers, not {rolls.dtype}")
        for roll in (rolls.min(), rolls.max()):
            if not 0 <= roll <= UR_ROLL_MAX:
                raise InvalidArgument(f"a roll must be from 0 to {UR_ROLL_MAX}, not {roll}")
    return codes.shape, flat(codes), flat(rolls.astype(np.uint8, copy=False))


def per_position(call: Callable[[Any], NDArray[_Item]], positions: Positions) -> NDArray[_Item]:
    """The row that `call` gives for each position, in the shape of the batch."""
    codes = pack(positions)
    rows = call(flat(codes))
    return rows.reshape(codes.shape + rows.shape[1:])


def per_decision(call: Callable[[Any, Any], NDArray[_Item]], positions: Positions, rolls: ArrayLike) -> NDArray[_Item]:
    shape, codes, rolls = decisions(positions, rolls)
    rows = call(codes, rolls)
    return rows.reshape(shape + rows.shape[1:])


def rules_of(positions: NDArray[np.uint64], if_none: RulesLike = "finkel") -> Rules:
    """Those of a batch's first position."""
    return Position.from_code(positions.flat[0]).rules if positions.size else Rules(if_none)
