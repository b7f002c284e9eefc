"""From rows to positions and moves, and back."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import Move, Position, Rules
from ..batch import Positions
from ..errors import Error, InvalidArgument
from ..players import describe
from ..rows import REQUIRED, Batch, Texts, decode
from ..typing import MoveLike, RulesLike
from ._chunk import PADDING, Chunk
from ._layout import Layout, to_frame
from ._libraries import pa, pc, pd
from ._sources import Source, chunks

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


@dataclass(frozen=True, eq=False)
class LabelledMoves:
    """Some rows from `read_moves`. `metadata` is what their source records of how they were made."""

    moves: Moves
    utilities: NDArray[np.float64]
    """NaN where the rows have none."""
    ranks: NDArray[np.int32]
    """0 where a row has none."""
    rules: Rules
    metadata: Mapping[str, str]

    @property
    def scale(self) -> Literal["score", "utility", "win_chance"] | None:
        """What the utilities mean, if the source names a player that tells."""
        try:
            return describe(self.metadata.get("player", ""), self.rules).scale
        except Error:
            return None


def read_moves(source: Source, *, rules: RulesLike | None = None) -> Generator[LabelledMoves, None, None]:
    """The moves and labels of anything that `read_dataset` takes, a part at a time, without making its columns.

    >>> (part,) = ur.datasets.read_moves(ur.dataset(positions=["4xx2/8/2l1xx2 l 6 0 7 0"], rolls=1, player="level:2"))
    >>> part.ranks.tolist(), part.metadata["player"], part.scale
    ([1, 2], 'level:2', 'score')
    """
    with contextlib.closing(chunks(source)) as found:
        for chunk in found:
            its_rules = rules_for(chunk, rules)
            yield LabelledMoves(moves_of(chunk, its_rules), chunk.utilities(), chunk.ranks(), its_rules, chunk.metadata)


def to_moves(rows: Source, *, rules: RulesLike | None = None) -> Moves:
    """The position and move of each row of a DataFrame, or of anything else that `read_dataset` takes.

    >>> moves = ur.datasets.to_moves(ur.dataset(positions=["4xx2/8/2l1xx2 l 6 0 7 0"], rolls=1, player="level:2"))
    >>> moves[0][0], sorted(moves.actions.tolist())
    (Position('4xx2/8/2l1xx2 l 6 0 7 0'), [0, 2])
    """
    with contextlib.closing(chunks(rows)) as found:
        parts = [moves_of(chunk, rules_for(chunk, rules)) for chunk in found]
    return Moves(
        np.concatenate([part.positions for part in parts]),
        np.concatenate([part.rolls for part in parts]),
        np.concatenate([part.actions for part in parts]),
    )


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
    batch = Batch(positions, rolls, moves, rules=rules or "finkel")
    arrays = Layout(raw, extra).arrays(batch)
    arrays["utility"] = pa.array(_for_each(utility, "utility", len(batch)).astype(np.float64))
    arrays["rank"] = pa.array(_for_each(rank, "rank", len(batch))).cast(pa.int32())
    kept = {name: array for name, array in arrays.items() if name not in OF_THE_GAME}
    return to_frame(pa.table(kept, metadata={"rules": str(batch.rules)}))


def _for_each(values: object, name: str, count: int) -> NDArray[np.generic]:
    array = np.ravel(np.asarray(values))
    if len(array) not in (1, count):
        raise InvalidArgument(f"{name} has {len(array)} items for {count} positions")
    return np.broadcast_to(array, count)


def rules_for(chunk: Chunk, rules: RulesLike | None) -> Rules:
    """Those asked for, or else those that the source records, or else finkel."""
    return Rules(rules or chunk.metadata.get("rules", "finkel"))


def moves_of(chunk: Chunk, rules: Rules) -> Moves:
    game = chunk.texts("game")
    if not len(game):
        return Moves(np.empty(0, np.uint64), np.empty(0, np.uint8), np.empty(0, np.uint8))
    if not pc.all(pc.string_is_ascii(game)).as_py():
        game = pc.replace_substring(chunk.trimmed("game"), "\N{NO-BREAK SPACE}", " ")
    raw = not chunk.texts("x")[0].as_py().strip(PADDING).isalpha()
    numbers = {name: _x(chunk, raw) if name == "x" else chunk.integers(name) for name in REQUIRED if name != "game"}
    _, offsets, data = game.buffers()
    own_offsets = np.frombuffer(offsets, np.int64, game.offset + len(game) + 1)[game.offset :]
    try:
        return Moves(*decode(Texts(own_offsets, np.frombuffer(data, np.uint8)), numbers, rules=rules, raw=raw))
    except Error as error:
        message = error.reason
        if "from" in error.detail:
            message = "{from}-{to} with a roll of {roll}: ".format_map(error.detail) + message
        if error.detail.get("why") == "totals" and "rules" not in chunk.metadata:
            message += f"; if the rules are not {rules}, pass rules="
        raise chunk.fault(int(error.detail["index"]), str(error.detail["column"]), message) from None


def _x(chunk: Chunk, raw: bool) -> NDArray[np.int32]:
    if not raw:
        codes = {label.lower(): code for code, label in enumerate(Layout().columns["x"].labels)}
        return chunk.parsed("x", codes.get, "A, B or C")
    numbers = chunk.integers("x")
    # The engine would take 65 for the letter A.
    chunk.refuse_unless(pa.array(numbers <= 2), "x", "0, 1 or 2")
    return numbers
