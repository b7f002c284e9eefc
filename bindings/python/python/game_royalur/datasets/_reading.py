"""`read_dataset`."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypedDict, overload

import numpy as np
from numpy.typing import NDArray

from .._jobs import Job, Progress
from .._native import dataset as _engine
from .._rules import Rules, RulesLike
from ..errors import BadFile
from ._chunk import Chunk, known_names
from ._layout import Layout, to_frame
from ._libraries import pa, pc, pd
from ._memory import require_room
from ._moves import OF_THE_GAME, decode, rules_for
from ._sources import Source, chunks

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOVES_MAX = 7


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
    job = Job("Reading", " rows", progress=progress)
    batches = _batches(first, found, rules, Layout(raw, extra, categories), job)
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
    first: Chunk, rest: Generator[Chunk, None, None], asked: RulesLike | None, layout: Layout, job: Job
) -> Iterator[pa.RecordBatch]:
    with job, contextlib.closing(rest):
        rules, schema, done = rules_for(first, asked), None, 0
        for chunk in itertools.chain([first], rest):
            if rules_for(chunk, asked) != rules:
                raise BadFile(f"{chunk.source} has other rules than {first.source}", "bad_file")
            arrays = _clean(chunk, rules, layout)
            if schema is None:
                schema = pa.RecordBatch.from_pydict(arrays, metadata={**first.metadata, "rules": str(rules)}).schema
            elif {name: array.type for name, array in arrays.items()} != {each.name: each.type for each in schema}:
                raise BadFile(f"{chunk.source} has other columns than {first.source}", "bad_file")
            done += len(arrays["game"])
            if job.report:
                job.report(done, 0)
            yield pa.RecordBatch.from_pydict(arrays, schema=schema)


def _clean(chunk: Chunk, rules: Rules, layout: Layout) -> dict[str, pa.Array]:
    """Every column that follows from the position and the move is made afresh from them."""
    positions, moves = decode(chunk, rules)
    batch, given = _engine.Batch(positions, moves.view(np.uint8)), chunk.columns
    _check_cells(chunk, batch)
    extras = [name for name in Layout(extra=True).columns if name not in Layout().columns]
    unwanted = {*OF_THE_GAME, *(name for name in extras if not layout.extra and name not in given)}
    made = replace(layout, extra=not unwanted.issuperset(extras)).arrays(batch)
    arrays = {name: array for name, array in made.items() if name not in unwanted}
    if "utility" in given:
        arrays["utility"] = pa.array(chunk.decimals("utility"))
    arrays["rank"] = pa.array(ranks_of(chunk))
    arrays.update({name: pa.array(chunk.integers(name)) for name in OF_THE_GAME if name in given})
    return arrays | {name: array for name, array in given.items() if name.lower() not in known_names()}


def ranks_of(chunk: Chunk) -> NDArray[np.int32]:
    """0 where there is none."""
    if "rank" not in chunk.columns:
        return np.zeros(len(chunk.columns["game"]), np.int32)
    ranks = chunk.integers("rank", blank=0)
    chunk.refuse_unless(pa.array((ranks >= 0) & (ranks <= _MOVES_MAX)), "rank", f"a rank from 1 to {_MOVES_MAX}")
    return ranks


def _check_cells(chunk: Chunk, batch: _engine.Batch) -> None:
    """The columns for the squares must agree with `game`."""
    kaggle = Layout()
    for name, column in kaggle.columns.items():
        if name in chunk.columns and name not in Layout(raw=True).columns:
            labels = pa.array(column.labels, pa.large_string())
            expected = pa.array(batch.codes(kaggle.code, column.number))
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
