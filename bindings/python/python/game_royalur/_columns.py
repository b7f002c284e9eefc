"""A dataset's columns, and batches of its rows. Users find these in `game_royalur.rows`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import flag, require
from ._arrays import Positions, decisions, pack, rules_of
from ._move import MoveLike
from ._native import dataset as _engine
from ._rules import Rules, RulesLike
from .errors import InvalidArgument

if TYPE_CHECKING:
    import pyarrow as pa

REQUIRED = tuple(_engine.ROW_FIELDS)
"""The columns that fix a row's position and move."""

RANK_MAX = _engine.UR_MOVES_MAX
"""The most moves that a roll can have."""

_Kind: TypeAlias = Literal["integer", "float", "boolean", "category", "text"]
_Moves: TypeAlias = tuple[NDArray[np.uint64], NDArray[np.uint8], NDArray[np.uint8]]

_KINDS: dict[int, _Kind] = {
    _engine.UR_COLUMN_INTEGER: "integer",
    _engine.UR_COLUMN_FLOAT: "float",
    _engine.UR_COLUMN_BOOLEAN: "boolean",
    _engine.UR_COLUMN_CATEGORY: "category",
    _engine.UR_COLUMN_TEXT: "text",
}


@dataclass(frozen=True)
class Column:
    """One of `columns`. The codes of a category stand for its `labels`."""

    name: str
    kind: _Kind
    labels: tuple[str, ...]
    _schema: int = field(repr=False, compare=False)
    _number: int = field(repr=False, compare=False)


class Texts(NamedTuple):
    """Texts end to end, as in an Arrow string array: number `i` is `data[offsets[i] : offsets[i + 1]]`."""

    offsets: NDArray[np.int64]
    data: NDArray[np.uint8]


def columns(*, raw: bool = False, extra: bool = False) -> Mapping[str, Column]:
    """By name and in order: the 31 of the Kaggle file or the 11 `raw` ones, and then perhaps the eight `extra`."""
    return _columns(schema_code(raw, extra))


def schema_code(raw: bool, extra: bool) -> int:
    raw, extra = flag(raw, "raw"), flag(extra, "extra")
    return (_engine.UR_SCHEMA_RAW if raw else _engine.UR_SCHEMA_KAGGLE) | (_engine.UR_SCHEMA_EXTRA if extra else 0)


@cache
def _columns(schema: int) -> Mapping[str, Column]:
    described = {
        each["name"]: Column(each["name"], _KINDS[each["kind"]], tuple(each["labels"].split()), schema, number)
        for number, each in enumerate(_engine.schema_columns(schema))
    }
    return MappingProxyType(described)


class Batch:
    """Some rows, which can give any column. A `Recipe` makes them with labels.

    `Batch(positions, rolls, moves)` makes them for legal moves, given as actions, as `Move`s or as their text. Their
    `utility` is NaN and their `rank` 0. Positions in text are read under `rules`.
    """

    def __init__(
        self,
        positions: Positions,
        rolls: ArrayLike,
        moves: ArrayLike | Iterable[MoveLike],
        *,
        rules: RulesLike = "finkel",
    ) -> None:
        _, codes, rolls = decisions(pack(positions, rules), rolls)
        self._rules = rules_of(codes, rules)
        if len(_native.batch.rules_among(codes)) > 1:
            raise InvalidArgument("the positions of a dataset all have the same rules")
        given = np.ravel(np.asarray(list(moves) if isinstance(moves, Iterator) else moves))
        if len(given) not in (1, len(codes)):
            raise InvalidArgument(f"moves has {len(given)} items for {len(codes)} positions")
        given = np.broadcast_to(given, len(codes))
        if given.dtype.kind in "iu":
            last = self._rules.route_length
            if len(bad := np.flatnonzero((given < 0) | (given > last))):
                raise InvalidArgument(f"item {bad[0]}: an action is from 0 to {last}, not {given[bad[0]]}")
            self._rows = _engine.Batch.of_actions(self._rules.code, codes, rolls, given.astype(np.uint8))
        else:
            self._rows = _engine.Batch.of_texts(codes, rolls, [str(move) for move in given.tolist()])

    @classmethod
    def _of(cls, rows: _engine.Batch, rules: Rules) -> Batch:
        batch = object.__new__(cls)
        batch._rows, batch._rules = rows, rules
        return batch

    @property
    def rules(self) -> Rules:
        """The rules of its positions."""
        return self._rules

    def __len__(self) -> int:
        return self._rows.length()

    def moves(self) -> _Moves:
        """The positions, rolls and actions, as `game_royalur.batch` takes them."""
        return self._rows.moves()

    def numbers(self, column: Column) -> NDArray[Any]:
        """A column that is not of the kind `text`, as int32, float64, bool, or the uint8 codes of a category."""
        if column.kind == "text":
            raise InvalidArgument(f"the column {column.name} has no numbers; ask for its texts")
        if column.kind == "integer":
            return self._rows.integers(column._schema, column._number)
        if column.kind == "float":
            return self._rows.floats(column._schema, column._number)
        codes = self._rows.codes(column._schema, column._number)
        return codes.view(np.bool_) if column.kind == "boolean" else codes

    def texts(self, column: Column) -> Texts:
        """Any column, as a CSV file spells it."""
        return Texts(*self._rows.texts(column._schema, column._number))

    def to_arrow(self, *, raw: bool = False, extra: bool = False, categories: bool = False) -> pa.RecordBatch:
        """Every column, in the form that `dataset` gives for the same options. It needs the extra `data`."""
        require("pyarrow", "data")
        import pyarrow as pa

        def strings(texts: Texts) -> pa.Array:
            offsets, data = pa.py_buffer(texts.offsets), pa.py_buffer(texts.data)
            return pa.LargeStringArray.from_buffers(len(self), offsets, data)

        # The columns of single letters share their offsets, so that a cell takes one byte.
        letter_offsets = np.arange(len(self) + 1, dtype=np.int64)
        arrays = {}
        for name, column in columns(raw=raw, extra=extra).items():
            if column.kind == "category" and categories:
                codes = self.numbers(column).view(np.int8)
                arrays[name] = pa.DictionaryArray.from_arrays(codes, pa.array(column.labels), safe=False)
            elif column.kind == "category" and all(len(label) == 1 for label in column.labels):
                letters = np.frombuffer("".join(column.labels).encode(), np.uint8)
                arrays[name] = strings(Texts(letter_offsets, letters.take(self.numbers(column).view(np.int8))))
            elif column.kind in ("category", "text"):
                arrays[name] = strings(self.texts(column))
            else:
                arrays[name] = pa.array(self.numbers(column))
        return pa.RecordBatch.from_pydict(arrays)


def decode(game: Texts, numbers: Mapping[str, ArrayLike], *, rules: RulesLike = "finkel", raw: bool = False) -> _Moves:
    """The positions, rolls and actions of rows, from `game` and the other `REQUIRED` columns, with `x` from 0 to 2.

    The error for a bad row has the details `index` and `column`.
    """
    names = [name for name in REQUIRED if name != "game"]
    if missing := [name for name in names if name not in numbers]:
        raise InvalidArgument(f"there is no column {', '.join(missing)}")
    data, offsets = _exactly(game.data, np.uint8, "game"), _exactly(game.offsets, np.int64, "offsets")
    integers = {name: _exactly(numbers[name], np.int32, name) for name in names}
    return _engine.read(schema_code(raw, False), Rules(rules).code, data, offsets, integers)


def _exactly(values: ArrayLike, kind: type[np.integer[Any]], name: str) -> NDArray[Any]:
    given = np.ravel(values)
    with np.errstate(invalid="ignore"):
        converted = np.require(given, kind, ["C", "A"])
    if given.dtype != kind and not np.array_equal(converted, given):
        raise InvalidArgument(f"{name} must hold whole numbers that fit {kind.__name__}")
    return converted
