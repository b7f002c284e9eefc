"""From rows to positions and moves, and back."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arrays import decisions as _decisions
from .._move import Move, MoveLike
from .._native import dataset as _engine
from .._position import Position
from .._rules import Rules, RulesLike
from ..batch import Positions, pack, sides
from ..errors import Error, InvalidArgument
from ._chunk import PADDING, REQUIRED, Chunk
from ._layout import Layout, to_frame
from ._libraries import pa, pc, pd
from ._recipe import rules_of
from ._sources import Source, chunks

# UrMove of royalur.h.
C_MOVE = np.dtype(
    [(name, np.uint8) for name in ("from", "to", "side", "roll", "from_step", "to_step", "captures", "rosette")]
)
# The columns that only the playing of a game can fill.
OF_THE_GAME = ("game_number", "ply")


@dataclass(frozen=True, eq=False)
class Moves:
    """The moves of a dataset's rows, as the arrays of `game_royalur.batch`. An item is a `Position` and its `Move`."""

    positions: NDArray[np.uint64]
    rolls: NDArray[np.uint8]
    actions: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, row: int) -> tuple[Position, Move]:
        position, action = Position.from_code(self.positions[row]), self.actions[row]
        return position, next(move for move in position.moves(self.rolls[row]) if move.from_step == action)

    def __iter__(self) -> Iterator[tuple[Position, Move]]:
        return map(self.__getitem__, range(len(self)))


def to_moves(rows: Source, *, rules: RulesLike | None = None) -> Moves:
    """The position and move of each row of a DataFrame, or of anything else that `read_dataset` takes.

    >>> moves = ur.datasets.to_moves(ur.dataset(positions=["4xx2/8/2l1xx2 l 6 0 7 0"], rolls=1, player="level:2"))
    >>> moves[0][0], sorted(moves.actions.tolist())
    (Position('4xx2/8/2l1xx2 l 6 0 7 0'), [0, 2])
    """
    with contextlib.closing(chunks(rows)) as found:
        parts = [decode(chunk, rules_for(chunk, rules)) for chunk in found]
    positions, moves = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    return Moves(positions, moves["roll"].copy(), moves["from_step"].copy())


def from_moves(
    positions: Positions,
    rolls: ArrayLike,
    moves: ArrayLike | Iterable[MoveLike],
    *,
    utility: ArrayLike = np.nan,
    rank: ArrayLike = 0,
    rules: RulesLike | None = None,
    raw: bool = False,
    extra: bool = False,
) -> pd.DataFrame:
    """The rows for legal moves, given as actions, as `Move`s or as their text, with any labels of your own.

    >>> ur.datasets.from_moves([ur.Position()], 4, ["hand-a1"], utility=2.5)[["roll", "x", "y", "utility"]]
       roll  x  y  utility
    0     4  A  5      2.5
    """
    _, codes, steps = _decisions(pack(positions, rules or "finkel"), rolls)
    rules = rules_of(codes)
    if len(_native.batch.rules_among(codes)) > 1:
        raise InvalidArgument("the positions of a dataset all have the same rules")
    named = np.zeros(len(codes), C_MOVE)
    named["from"], named["to"] = _places(moves, codes, steps, rules)
    named["roll"] = steps
    arrays = Layout(raw, extra).arrays(_engine.Batch(codes, named.view(np.uint8)))
    arrays["utility"] = pa.array(_for_each(utility, "utility", len(codes)).astype(np.float64))
    arrays["rank"] = pa.array(_for_each(rank, "rank", len(codes))).cast(pa.int32())
    kept = {name: array for name, array in arrays.items() if name not in OF_THE_GAME}
    return to_frame(pa.table(kept, metadata={"rules": str(rules)}))


def _for_each(values: object, name: str, count: int) -> NDArray[np.generic]:
    array = np.ravel(np.asarray(values))
    if len(array) not in (1, count):
        raise InvalidArgument(f"{name} has {len(array)} items for {count} positions")
    return np.broadcast_to(array, count)


def _places(
    moves: ArrayLike | Iterable[MoveLike], positions: NDArray[np.uint64], rolls: NDArray[np.uint8], rules: Rules
) -> NDArray[np.uint8]:
    """The numbers of the places that the moves leave, and of those that they reach."""
    given = _for_each(list(moves) if isinstance(moves, Iterator) else moves, "moves", len(positions))
    if given.dtype.kind not in "iu":
        texts, which = np.unique(given.astype(str), return_inverse=True)
        return np.array([[*Move(text)._state()[:2]] for text in texts.tolist()], np.uint8).reshape(-1, 2)[which].T
    actions, home = given.astype(np.int64), rules.route_length + 1
    if len(bad := np.flatnonzero((actions < 0) | (actions >= home))):
        raise InvalidArgument(f"item {bad[0]}: an action is from 0 to {home - 1}, not {given[bad[0]]}")
    route = int(rules.route == "long")
    places = np.array([[_native.route_place(route, side, step) for step in range(home + 1)] for side in (0, 1)])
    return np.asarray(places[sides(positions), [actions, np.minimum(actions + rolls, home)]], np.uint8)


def rules_for(chunk: Chunk, rules: RulesLike | None) -> Rules:
    """Those asked for, or else those that the source records, or else finkel."""
    return Rules(rules or chunk.metadata.get("rules", "finkel"))


def decode(chunk: Chunk, rules: Rules) -> tuple[NDArray[np.uint64], NDArray[np.void]]:
    """The position of each row, and its move as a `C_MOVE`."""
    game = chunk.texts("game")
    if not len(game):
        return np.empty(0, np.uint64), np.empty(0, C_MOVE)
    if not pc.all(pc.string_is_ascii(game)).as_py():
        game = pc.replace_substring(chunk.trimmed("game"), "\N{NO-BREAK SPACE}", " ")
    raw = not chunk.texts("x")[0].as_py().strip(PADDING).isalpha()
    numbers = [_letters(chunk) if name == "x" and not raw else chunk.integers(name) for name in REQUIRED[1:]]
    if raw:
        # The engine would take 65 for the letter A.
        chunk.refuse_unless(pa.array(numbers[1] <= 2), "x", "0, 1 or 2")
    _, offsets, letters = game.buffers()
    starts = np.frombuffer(offsets, np.int64, len(game) + 1, 8 * game.offset)
    try:
        positions, moves = _engine.read(Layout(raw).code, rules.code, np.frombuffer(letters, np.uint8), starts, numbers)
    except Error as error:
        column = str(error.detail["column"])
        message = str(error).partition(f"column {column}: ")[2] or str(error)
        if message.endswith(" pieces") and "rules" not in chunk.metadata:
            message += f"; if the rules are not {rules}, pass rules="
        raise chunk.fault(int(error.detail["index"]), column, message) from None
    return positions, moves.view(C_MOVE)


def _letters(chunk: Chunk) -> NDArray[np.int32]:
    return chunk.parsed("x", {letter: row for row, letter in enumerate("abc")}.get, "A, B or C")
