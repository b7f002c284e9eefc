"""Rows that are in a table already: Arrow's, a DataFrame, or a list of rows."""

from __future__ import annotations

import itertools
import operator
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from . import _metadata
from ._chunk import Chunk, known_names, named_columns, one_array, standard_name, standard_names
from ._libraries import pa, pd

ROWS_AT_ONCE = 1 << 18
# Rows that are Python objects are slow to convert, and Ctrl-C waits meanwhile.
_OBJECTS_AT_ONCE = 1 << 14


def of_table(table: pa.Table | pa.RecordBatch) -> Iterator[Chunk]:
    name = "the table" if isinstance(table, pa.Table) else "the batch"
    return of_batches(table.to_batches() if isinstance(table, pa.Table) else [table], table.schema, name, len(table))


def of_batches(
    batches: Iterable[pa.RecordBatch], schema: pa.Schema, source: str, rows: int, supplied: Collection[str] = ()
) -> Iterator[Chunk]:
    """`rows` is their number, or 0 if it is unknown. The `supplied` columns may be absent."""
    names, metadata = standard_names(schema.names, source, supplied), _metadata.of_schema(schema)
    headings, done = dict(zip(names, schema.names, strict=True)), 0

    def chunk(arrays: Iterable[pa.Array]) -> Chunk:
        columns = named_columns(names, schema.names, map(_without_views, arrays))
        return Chunk(columns, headings, source, "row", partial(operator.add, done + 1), rows, metadata)

    for batch in batches:
        for start in range(0, len(batch), ROWS_AT_ONCE):
            part = batch.slice(start, ROWS_AT_ONCE)
            yield chunk(part.columns)
            done += len(part)
    if not done:
        yield chunk(pa.array([], kind) for kind in schema.types)


def _without_views(array: pa.Array) -> pa.Array:
    """Polars keeps text as views, for which Arrow lacks many functions."""
    if "_view" not in str(array.type):
        return array
    if isinstance(array, pa.DictionaryArray):
        labels = _without_views(array.dictionary)
        return pa.DictionaryArray.from_arrays(array.indices.cast(pa.int32()), labels, ordered=array.type.ordered)
    return array.cast(pa.large_string()) if array.type == "string_view" else pa.array(array.to_pylist())


def of_frame(frame: pd.DataFrame, source: str, rows_before: int = 0) -> Iterator[Chunk]:
    metadata = _metadata.of_attrs(frame.attrs)
    # `set_index` moves a column of the dataset into the index.
    absent = {*known_names().values()} - {standard_name(str(heading)) for heading in frame.columns}
    if levels := [name for name in frame.index.names if standard_name(str(name)) in absent]:
        frame = frame.reset_index(levels)
    names = standard_names(frame.columns, source)
    headings = dict(zip(names, map(str, frame.columns), strict=True))
    for start in range(0, max(len(frame), 1), ROWS_AT_ONCE):
        part = frame.iloc[start : start + ROWS_AT_ONCE]
        columns = named_columns(
            names, frame.columns, (_array(part.iloc[:, place], name) for place, name in enumerate(names))
        )
        number_of = partial(operator.add, rows_before + start + 1)
        yield Chunk(columns, headings, source, "row", number_of, len(frame), metadata)


def _array(series: pd.Series[Any], name: str) -> pa.Array:
    try:
        array = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        if name and name not in known_names().values():
            warnings.warn(f"the column {name} is read as text, since no one type holds its values", stacklevel=2)
        array = pa.array(series.astype(str).where(series.notna()), from_pandas=True)
    return one_array(array) if isinstance(array, pa.ChunkedArray) else array


def is_row(source: object) -> bool:
    """Whether it is a dict, a Series or a named tuple with the cells of one row."""
    if isinstance(source, Mapping):
        return any(isinstance(value, str) for value in source.values())
    if isinstance(source, pd.Series):
        return _has_board(source.index)
    return isinstance(source, tuple) and _has_board(getattr(source, "__match_args__", ()))


def _has_board(headings: Iterable[object]) -> bool:
    return any(standard_name(str(heading)) in ("game", "roll") for heading in headings)


def of_rows(rows: Iterable[Any]) -> Iterator[Chunk]:
    done = 0
    # A Series keeps the `attrs` of its DataFrame, and so its rules.
    for attrs, alike in itertools.groupby(rows, lambda row: row.attrs if isinstance(row, pd.Series) else {}):
        while some := [_cells(row) for row in itertools.islice(alike, _OBJECTS_AT_ONCE)]:
            frame = pd.DataFrame(some, dtype=object)
            frame.attrs = attrs
            yield from of_frame(frame, "the rows", done)
            done += len(some)


def _cells(row: Any) -> dict[Any, Any]:
    return row._asdict() if isinstance(row, tuple) else dict(row.items())  # type: ignore[attr-defined]
