"""Moves. The class is the extension's, so that listing moves runs no Python code. Stored pickles find it here."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from . import _native
from ._pickling import Versioned
from ._rules import SIDES, Side


def _side(move: _native.Move) -> Side | None:
    """Who moves."""
    return None if move._side is None else SIDES[move._side]


def _as_subclass(move: _native.Move, cls: type[_native.Move]) -> _native.Move:
    return _native.Move.__new__(cls, move)


# The extension knows neither `Side` nor the form of our pickles, so the members that need them are added here.
if TYPE_CHECKING:

    class Move(_native.Move):
        @property
        def side(self) -> Side | None: ...

else:
    Move = _native.Move
    Move.side = property(_side)
    Move.__reduce__ = Versioned.__reduce__
    Move._as_subclass = _as_subclass
    Move._FORMAT = Versioned._FORMAT

MoveLike: TypeAlias = Move | str
