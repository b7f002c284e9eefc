"""What a bot thinks of each move."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias, overload

from . import _native
from ._arguments import require
from ._move import Move
from ._pickling import Versioned
from ._position import Position
from .errors import InvalidArgument

if TYPE_CHECKING:
    import pandas as pd

Scale: TypeAlias = Literal["score", "utility", "win_chance"]

SCALES: dict[int, Scale | None] = {
    _native.UR_SCALE_NONE: None,
    _native.UR_SCALE_SCORE: "score",
    _native.UR_SCALE_UTILITY: "utility",
    _native.UR_SCALE_WIN_CHANCE: "win_chance",
}
_HEADINGS = {None: "", "score": "Score", "utility": "Utility", "win_chance": "Win chance"}
_VALUE_FORMATS = {None: "+.2f", "score": "+.0f", "utility": "+.2f", "win_chance": ".1%"}


def scale_code(scale: str) -> int:
    """The engine's number for the scale of a user's values."""
    if scale not in ("win_chance", "utility"):
        raise InvalidArgument(f"scale is 'win_chance' or 'utility', not {scale!r}")
    return _native.UR_SCALE_WIN_CHANCE if scale == "win_chance" else _native.UR_SCALE_UTILITY


@dataclass(frozen=True)
class RankedMove(Versioned):
    """A move, and what it is worth to the mover; None from a bot that gives no values."""

    move: Move
    value: float | None


@dataclass(frozen=True)
class Analysis(Versioned, Sequence[RankedMove]):
    """The legal moves of a roll, best first.

    `scale` says what the values mean. A classic level also tells the `depth` that it finished, the `nodes` that it
    visited and whether its budget `stopped` it.

    >>> analysis = ur.Bot("expectimax:1").analyse("4xx2/8/2l1xx2 l 6 0 7 0", roll=2)
    >>> len(analysis), analysis.best, analysis[0].value
    (1, Move('c1-a1'), 2.0)
    """

    position: Position
    roll: int
    player: str
    moves: tuple[RankedMove, ...]
    scale: Scale | None = None
    depth: int | None = None
    nodes: int | None = None
    stopped: bool | None = None

    @property
    def best(self) -> Move | None:
        """The move that the bot would play; None if the turn is lost."""
        return self.moves[0].move if self.moves else None

    def _label(self, value: float | None) -> str:
        return "" if value is None else format(value, _VALUE_FORMATS[self.scale])

    def to_svg(self) -> str:
        """The board as SVG, with an arrow for each move."""
        return self.position.to_svg(roll=self.roll, arrows={item.move: self._label(item.value) for item in self})

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each move, indexed by its rank from 1. It needs the extra `data`.

        >>> ur.Bot("expectimax:1").analyse("4xx2/8/2l1xx2 l 6 0 7 0", roll=2).to_dataframe()
               move  action  value  captures  rosette
        rank
        1     c1-a1       2    2.0     False     True
        """
        require("pandas", "data")
        import pandas as pd

        moves = [(item.move, item.value) for item in self]
        rows = [(str(move), move.from_step, value, move.captures, move.lands_on_rosette) for move, value in moves]
        kinds = {"move": str, "action": int, "value": float, "captures": bool, "rosette": bool}
        return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="rank"), list(kinds)).astype(kinds)

    def _repr_html_(self) -> str:
        from . import _notebook

        head = ("Rank", "Move", _HEADINGS[self.scale])
        rows = [(str(rank), item.move.display, self._label(item.value)) for rank, item in enumerate(self, 1)]
        ranking = _notebook.table(self.player, [head, *rows], words=2) if rows else _notebook.paragraph(str(self))
        return _notebook.board_beside(self.to_svg(), ranking)

    @overload
    def __getitem__(self, index: int) -> RankedMove: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[RankedMove, ...]: ...
    def __getitem__(self, index: int | slice) -> RankedMove | tuple[RankedMove, ...]:
        return self.moves[index]

    def __len__(self) -> int:
        return len(self.moves)

    def __str__(self) -> str:
        lines = [f"{item.move.display:<12} {self._label(item.value):>8}".rstrip() for item in self]
        return "\n".join(lines) or f"No move with a roll of {self.roll}"
