"""From rows to positions and moves, and back."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import Move, Position, Rules
from ..batch import Positions
from ..errors import BadFile, Error, InvalidArgument
from ..players import describe
from ..rows import REQUIRED, Batch, Texts, decode
from ..typing import MoveLike, RulesLike
from ._chunk import Chunk
from ._layout import Layout, to_frame
from ._libraries import pa, pc, pd
from ._sources import Source, chunks
from ._twins import Twins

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
    with contextlib.closing(decoded(source, rules)) as found:
        for chunk, its_rules, moves in found:
            yield LabelledMoves(moves, chunk.utilities, chunk.ranks, its_rules, chunk.metadata)


def to_moves(rows: Source, *, rules: RulesLike | None = None) -> Moves:
    """The position and move of each row of a DataFrame, or of anything else that `read_dataset` takes.

    >>> moves = ur.datasets.to_moves(ur.dataset(positions=["4xx2/8/2l1xx2 l 6 0 7 0"], rolls=1, player="level:2"))
    >>> moves[0][0], sorted(moves.actions.tolist())
    (Position('4xx2/8/2l1xx2 l 6 0 7 0'), [0, 2])
    """
    with contextlib.closing(decoded(rows, rules)) as found:
        parts = [moves for _, _, moves in found]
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
    if rules is not None and Rules(rules) != batch.rules:
        warnings.warn(f"rules= is not used, since the positions have their own, {batch.rules.short_form}", stacklevel=2)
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


def decoded(source: Source, asked: RulesLike | None) -> Generator[tuple[Chunk, Rules, Moves], None, None]:
    """The chunks of a source with their rules and moves, for every reader. Close this after an error."""
    twins, labellers = Twins(), list[str]()
    with contextlib.closing(chunks(source)) as found:
        for chunk in found:
            rules = _rules_for(chunk, asked)
            moves = _moves_of(chunk, rules)
            twins.note(chunk, moves.positions, moves.rolls, moves.actions)
            if (player := chunk.metadata.get("player")) and player not in labellers:
                if labellers:
                    warnings.warn(f"{chunk.source} is labelled by {player}, not by {labellers[0]}", stacklevel=2)
                labellers.append(player)
            yield chunk, rules, moves
    twins.check()


def _rules_for(chunk: Chunk, asked: RulesLike | None) -> Rules:
    """Those asked for, or else those that the source records, or else finkel."""
    recorded = chunk.metadata.get("rules")
    try:
        own = Rules(recorded or "finkel")
    except Error as error:
        if asked:
            return Rules(asked)
        raise BadFile(f"{chunk.source} records rules that are unknown: {error.reason}", "bad_file") from None
    if asked and recorded and Rules(asked) != own:
        message = f"{chunk.source} records the rules {own.short_form}, and is read under {Rules(asked).short_form}"
        warnings.warn(message, stacklevel=2)
    return Rules(asked) if asked else own


def _moves_of(chunk: Chunk, rules: Rules) -> Moves:
    if not len(chunk):
        return Moves(np.empty(0, np.uint64), np.empty(0, np.uint8), np.empty(0, np.uint8))
    game, numbers = _boards(chunk), {name: _numbers(chunk, name) for name in REQUIRED if name != "game"}
    # In the authors' layout for training, x and the squares are numbers, but y counts from 1 as in the Kaggle form.
    raw = chunk.is_numeric("x") and not any(chunk.is_numeric(name) for name in squares() if name in chunk.columns)
    try:
        return Moves(*decode(game, numbers, rules=rules, raw=raw))
    except Error as error:
        message = error.reason
        if "from" in error.detail:
            message = "{from}-{to} with a roll of {roll}: ".format_map(error.detail) + message
        if (error.detail.get("why") == "totals" or "from" in error.detail) and "rules" not in chunk.metadata:
            message += f"; if the rules are not {rules.short_form}, pass rules="
        # Not taken on trust, since a few bad rows could fit by chance.
        with contextlib.suppress(Error):
            decode(game, numbers, rules=rules, raw=not raw)
            message += f"; y counts from {int(not raw)} in this form, but these rows fit if it counts from {int(raw)}"
        raise chunk.fault(int(error.detail["index"]), str(error.detail["column"]), message) from None


def squares() -> list[str]:
    """The columns of the Kaggle form for the squares."""
    return [name for name in Layout().columns if name not in Layout(raw=True).columns]


def _boards(chunk: Chunk) -> Texts:
    game = chunk.texts("game")
    if not pc.all(pc.string_is_ascii(game)).as_py():
        game = pc.replace_substring(chunk.trimmed("game"), "\N{NO-BREAK SPACE}", " ")
    _, offsets, data = game.buffers()
    own_offsets = np.frombuffer(offsets, np.int64, game.offset + len(game) + 1)[game.offset :]
    return Texts(own_offsets, np.frombuffer(data or b"", np.uint8))


def _numbers(chunk: Chunk, name: str) -> NDArray[np.int32]:
    if name != "x":
        return chunk.integers(name)
    if not chunk.is_numeric("x"):
        codes = {label.lower(): code for code, label in enumerate(Layout().columns["x"].labels)}
        return chunk.parsed("x", codes.get, "A, B or C")
    numbers = chunk.integers("x")
    # The engine would take 65 for the letter A.
    chunk.refuse_unless(pa.array(numbers <= 2), "x", "0, 1 or 2")
    return numbers
