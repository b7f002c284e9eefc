"""Moves. The class is the extension's, so that listing moves runs no Python code. Stored pickles find it here."""

from __future__ import annotations

from typing import TypeAlias

from ._native import Move as Move
from ._pickling import Versioned
from ._rules import SIDES, Side

MoveLike: TypeAlias = Move | str


def _side(move: Move) -> Side | None:
    """Who moves."""
    return None if move._side is None else SIDES[move._side]


# The extension knows neither `Side` nor the form of our pickles, so the members that need them are added here.
for _name, _member in ("side", property(_side)), ("__reduce__", Versioned.__reduce__), ("_FORMAT", Versioned._FORMAT):
    setattr(Move, _name, _member)
