"""Where rows come from: what `read_dataset` takes, as chunks."""

from __future__ import annotations

import itertools
import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Protocol, TypeAlias, cast

import numpy as np

from ..errors import InvalidArgument
from ..typing import File
from . import _files, _folders, _shards, _tables
from ._chunk import BOARD, Chunk, Member
from ._libraries import pa, pd

if TYPE_CHECKING:
    from pandas import DataFrame, Series


class _ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = ...) -> object: ...


Source: TypeAlias = "File | DataFrame | _ArrowStream | Series[Any] | Mapping[Any, Any] | Iterable[Source]"


def chunks(source: Source) -> Generator[Chunk, None, None]:
    """The rows of a source, in at least one chunk. Close this after an error, since it reads a CSV file ahead."""
    if isinstance(source, str) and BOARD.fullmatch(source):
        raise TypeError("these cells have no names for their columns; give a table, or each row as a dict")
    if isinstance(source, str | os.PathLike):
        yield from _of_path(Path(source).expanduser())
    elif isinstance(source, pd.DataFrame):
        yield from _tables.of_frame(source, "the DataFrame")
    elif isinstance(source, pa.Table | pa.RecordBatch):
        yield from _tables.of_table(source)
    elif _tables.is_row(source):
        yield from _tables.of_rows([source])
    elif isinstance(source, Mapping):
        yield from _tables.of_frame(pd.DataFrame(source), "the dict")
    elif isinstance(source, np.ndarray) and source.dtype.names:
        yield from _tables.of_frame(pd.DataFrame(source), "the array")
    elif (stream := _arrow_stream(source)) is not None:
        yield from _tables.of_batches(stream, stream.schema, "the stream", 0)
    elif hasattr(source, "read") and not hasattr(source, "get_chunk"):
        # With `get_chunk` it is what `pandas.read_csv` gives for a `chunksize`, which is iterated below.
        yield from _files.chunks(cast("IO[Any]", source))
    elif hasattr(source, "partitions"):
        for number, partition in enumerate(source.partitions):
            yield from _tables.of_frame(partition.compute(), f"partition {number} of the DataFrame")
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        yield from _of_several(source)
    else:
        advice = "; collect it first" if hasattr(source, "collect") else ""
        kinds = "a path, an open file, a table, a row or a list of them"
        raise TypeError(f"a dataset is {kinds}, not {type(source).__name__}{advice}")


def _arrow_stream(source: object) -> pa.RecordBatchReader | None:
    if isinstance(source, pa.RecordBatchReader):
        # As it is, so that its own exceptions keep their types.
        return source
    if hasattr(source, "scanner"):
        # A dataset of `pyarrow.dataset`.
        return _arrow_stream(source.scanner().to_reader())
    if not hasattr(source, "__arrow_c_stream__") or isinstance(source, pd.Series):
        return None
    try:
        return pa.RecordBatchReader.from_stream(source)
    except pa.ArrowInvalid:
        # A single column is a stream too, and may hold the names of files.
        if isinstance(source, Iterable):
            return None
        raise


def _of_several(sources: Iterable[Any]) -> Iterator[Chunk]:
    found = False
    for are_rows, alike in itertools.groupby(sources, _tables.is_row):
        found = True
        if are_rows:
            yield from _tables.of_rows(alike)
        else:
            for source in alike:
                yield from chunks(source)
    if not found:
        raise InvalidArgument("no files or rows were given")


def _of_path(path: Path) -> Iterator[Chunk]:
    members = _folders.members(path)
    if [member.path for member in members] != [path]:
        _shards.require_whole(path, members)
    for member in members:
        yield from _of_member(member, in_company=len(members) > 1)


def _of_member(member: Member, *, in_company: bool) -> Iterator[Chunk]:
    with member.path.open("rb") as file:
        for chunk in _files.chunks(file, supplied=member.partition):
            added = {name: text for name, text in member.partition.items() if name not in chunk.columns}
            columns = {name: pa.repeat(pa.scalar(text, pa.large_string()), len(chunk)) for name, text in added.items()}
            yield replace(
                chunk,
                columns={**chunk.columns, **columns},
                untyped=chunk.untyped | {*added},
                member=member if in_company else None,
            )
