"""Moves."""

from __future__ import annotations

from typing import TypeAlias

from . import _native
from ._pickling import Versioned
from ._rules import SIDES, Side


class Move(_native.Move, Versioned):
    """A move from one place to another. It equals any move between the same places, and its own wire form.

    A move that came from a position or a game also knows what it does there. For one made from text, those
    attributes are None.

    >>> move = ur.Position().moves(4)[0]
    >>> str(move), move.display, move.lands_on_rosette
    ('hand-a1', '4: hand-a1*', True)
    >>> move == ur.Move("hand-a1") == "hand-a1"
    True
    """

    __slots__ = ()

    def __new__(cls, text: MoveLike) -> Move:
        return cls._from_state(_native.move_fields(text))

    @classmethod
    def _from_state(cls, state: bytes) -> Move:
        return _native.Move.__new__(cls, state)

    def _state(self) -> bytes:
        return self._fields

    @property
    def origin(self) -> str:
        """The place that the piece leaves: `hand` or a square."""
        return _native.place_name(self._fields[0])

    @property
    def target(self) -> str:
        """The place that it reaches: a square or `home`."""
        return _native.place_name(self._fields[1])

    @property
    def side(self) -> Side | None:
        """Who moves."""
        return SIDES[self._fields[2]] if self.roll else None

    @property
    def roll(self) -> int | None:
        """The roll that it uses."""
        return self._fields[3] or None

    @property
    def from_step(self) -> int | None:
        """The step of the route that it leaves, 0 for the hand. This is its action in batches and environments."""
        return self._fields[4] if self.roll else None

    @property
    def to_step(self) -> int | None:
        """The step that it reaches."""
        return self._fields[5] if self.roll else None

    @property
    def captures(self) -> bool | None:
        """Whether it sends an enemy piece back to its hand."""
        return bool(self._fields[6]) if self.roll else None

    @property
    def lands_on_rosette(self) -> bool | None:
        """Whether it ends on a rosette."""
        return bool(self._fields[7]) if self.roll else None

    @property
    def display(self) -> str:
        """The form for people: `3: a2-d2x*`, where `x` is a capture and `*` a rosette."""
        return self._display() if self.roll else str(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Move):
            return self._fields[:2] == other._fields[:2]
        return str(self) == other if isinstance(other, str) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"


MoveLike: TypeAlias = Move | str
