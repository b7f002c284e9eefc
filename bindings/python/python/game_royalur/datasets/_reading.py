"""`read_dataset`."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypedDict, overload

from .. import Rules
from ..errors import BadFile
from ..rows import Batch
from ..support import reporting
from ..typing import Progress, RulesLike
from . import _metadata
from ._chunk import Chunk, known_names
from ._layout import Layout, to_frame
from ._libraries import pa, pc, pd
from ._memory import require_room
from ._moves import OF_THE_GAME, moves_of, rules_for
from ._sources import Source, chunks

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Options(TypedDict, total=False):
    rules: RulesLike | None
    raw: bool
    extra: bool
    categories: bool
    progress: Progress


@overload
def read_dataset(source: Source, *, stream: Literal[False] = ..., **options: Unpack[_Options]) -> pd.DataFrame: ...
@overload
def read_dataset(source: Source, *, stream: Literal[True], **options: Unpack[_Options]) -> pa.RecordBatchReader: ...
def read_dataset(
    source: Source,
    *,
    rules: RulesLike | None = None,
    raw: bool = False,
    extra: bool = False,
    categories: bool = False,
    stream: bool = False,
    progress: Progress = True,
) -> pd.DataFrame | pa.RecordBatchReader:
    """Read and check rows in raw or Kaggle form, and return them as `dataset` would with the same options.

    The source is a CSV or Parquet file, also as a spreadsheet saves it, a folder, pattern or list of such files, a
    DataFrame, or Arrow data. Its other columns are kept. The rules are those that it records, or else finkel.

    `light_turn` is set from the piece that moves, since one published build has it wrong. A bad row raises `BadFile`,
    which names its line (or its row from 1, where there are no lines) and its column.

    >>> ur.dataset(games=1, seed=1, player="level:2", raw=True).to_csv("moves.csv", sep=";", decimal=",")
    >>> ur.read_dataset("moves.csv").equals(ur.dataset(games=1, seed=1, player="level:2"))
    True
    """
    found = chunks(source)
    first = next(found)
    batches = _batches(first, found, rules, Layout(raw, extra, categories), progress)
    head = next(batches)
    if stream:
        return pa.RecordBatchReader.from_batches(head.schema, itertools.chain([head], batches))
    with contextlib.closing(found):
        require_room(first.rows_in_source, head)
        # A packed file, a stream or a list of files does not tell its size beforehand.
        held, rows = [head], head.num_rows
        for batch in batches:
            held.append(batch)
            rows += batch.num_rows
            require_room(rows, batch, held=rows)
    table = pa.Table.from_batches(held)
    return to_frame(_with_numbers(table) if first.unit == "line" else table)


def _batches(
    first: Chunk, rest: Generator[Chunk, None, None], asked: RulesLike | None, layout: Layout, progress: Progress
) -> Iterator[pa.RecordBatch]:
    with contextlib.closing(rest), reporting(progress, "Reading", " rows") as report:
        rules = rules_for(first, asked)
        extra = layout.extra or all(name in first.columns for name in _extra_names())
        metadata = _metadata.with_columns(first.metadata, raw=layout.raw, extra=extra) | {"rules": str(rules)}
        schema, done = None, 0
        for chunk in itertools.chain([first], rest):
            if rules_for(chunk, asked) != rules:
                raise BadFile(f"{chunk.source} has other rules than {first.source}", "bad_file")
            arrays = _clean(chunk, rules, layout)
            if schema is None:
                schema = pa.RecordBatch.from_pydict(arrays, metadata=metadata).schema
            elif {name: array.type for name, array in arrays.items()} != {each.name: each.type for each in schema}:
                raise BadFile(f"{chunk.source} has other columns than {first.source}", "bad_file")
            done += len(chunk)
            report(done, 0)
            yield pa.RecordBatch.from_pydict(arrays, schema=schema)


def _extra_names() -> list[str]:
    """The extra columns that follow from a position and its move."""
    return [name for name in Layout(extra=True).columns if name not in Layout().columns and name not in OF_THE_GAME]


def _clean(chunk: Chunk, rules: Rules, layout: Layout) -> dict[str, pa.Array]:
    """Every column that follows from the position and the move is made afresh from them."""
    moves, given = moves_of(chunk, rules), chunk.columns
    batch = Batch(moves.positions, moves.rolls, moves.actions)
    _check_squares(chunk, batch)
    extras = [name for name in _extra_names() if layout.extra or name in given]
    made = replace(layout, extra=bool(extras)).arrays(batch)
    arrays = {name: made[name] for name in [*Layout(layout.raw).columns, *extras]}
    arrays["utility"] = pa.array(chunk.utilities())
    arrays["rank"] = pa.array(chunk.ranks())
    arrays.update({name: pa.array(chunk.integers(name)) for name in OF_THE_GAME if name in given})
    return arrays | {name: array for name, array in given.items() if name.lower() not in known_names()}


def _check_squares(chunk: Chunk, batch: Batch) -> None:
    """The columns for the squares must agree with `game`."""
    for name, column in Layout().columns.items():
        if name in chunk.columns and name not in Layout(raw=True).columns:
            labels = pa.array(column.labels, pa.large_string())
            expected = pa.array(batch.numbers(column))
            if not chunk.texts(name).equals(labels.take(expected)):
                found = pc.index_in(pc.utf8_upper(chunk.trimmed(name)), labels)
                chunk.refuse_unless(found.is_valid(), name, "L, D or E")
                chunk.refuse_unless(pc.equal(found, expected), name, "the same piece as in the column game")


def _with_numbers(table: pa.Table) -> pa.Table:
    """The other columns of a CSV file are text, unless all of a column is numbers."""
    for place, name in enumerate(table.column_names):
        if name.lower() not in known_names():
            cells = pc.if_else(pc.equal(table[name], ""), None, table[name])
            for kind in (pa.int64(), pa.float64()):
                with contextlib.suppress(pa.ArrowInvalid):
                    table = table.set_column(place, name, cells.cast(kind))
                    break
    return table
