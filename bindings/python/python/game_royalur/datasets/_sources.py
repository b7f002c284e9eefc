"""Where rows come from: files, told apart by their content, and tables in memory."""

from __future__ import annotations

import glob
import importlib
import io
import operator
import os
import re
import zipfile
import zlib
from collections.abc import Generator, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import IO, TYPE_CHECKING, Any, TypeAlias, cast

from ..errors import BadFile, InvalidArgument
from ..typing import File
from . import _csv, _metadata
from ._chunk import Chunk, one_array, standard_names
from ._libraries import pa, pd, pq

if TYPE_CHECKING:
    from pandas import DataFrame

Source: TypeAlias = "File | DataFrame | pa.Table | pa.RecordBatch | Iterable[Source]"

_ROWS_AT_ONCE = 1 << 18
_SUFFIXES = (".parquet", ".csv", ".csv.gz", ".csv.bz2", ".csv.xz", ".tsv")
# The modules for packed files, by how those begin. A Python may have been built without some.
_UNPACKERS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zX": "lzma"}
# The ending of the folder in which `ur dataset` keeps the parts of an unfinished file.
_PARTIAL = ".partial"


def chunks(source: Source) -> Generator[Chunk, None, None]:
    """The rows of a source, in at least one chunk. Close this after an error, since it reads a CSV file ahead."""
    if isinstance(source, str | os.PathLike):
        yield from _of_path(Path(source).expanduser())
    elif isinstance(source, pd.DataFrame):
        yield from _of_frame(source)
    elif isinstance(source, pa.Table):
        yield from _of_batches(source.to_batches(_ROWS_AT_ONCE), source.schema, "the table", len(source))
    elif isinstance(source, pa.RecordBatch):
        yield from _of_batches([source], source.schema, "the batch", len(source))
    elif isinstance(source, pa.RecordBatchReader):
        yield from _of_batches(source, source.schema, "the stream", 0)
    elif hasattr(source, "read"):
        yield from _of_open_file(cast("IO[Any]", source))
    elif hasattr(source, "partitions"):
        for partition in source.partitions:
            yield from _of_frame(partition.compute())
    elif isinstance(source, Iterable) and not isinstance(source, bytes | Mapping):
        yield from _of_several(source, "no files were given")
    else:
        raise TypeError(f"a dataset is a path, an open file, a table or a list of them, not {type(source).__name__}")


def _of_several(sources: Iterable[Source], if_none: str) -> Iterator[Chunk]:
    found = False
    for source in sources:
        found = True
        yield from chunks(source)
    if not found:
        raise InvalidArgument(if_none)


def _of_path(path: Path) -> Iterator[Chunk]:
    if path.is_dir():
        _refuse_unfinished([path])
        yield from _of_files(list(path.iterdir()), f"{path} has no CSV or Parquet file")
    elif not path.exists() and any(mark in str(path) for mark in "*?"):
        found = [Path(name) for name in glob.glob(str(path)) + glob.glob(f"{path}{_PARTIAL}")]
        yield from _of_files(found, f"no CSV or Parquet file matches {path}")
    else:
        _refuse_unfinished([path] if path.exists() else [Path(f"{path}{_PARTIAL}")])
        with path.open("rb") as file:
            yield from _of_open_file(file)


def _of_files(files: list[Path], if_none: str) -> Iterator[Chunk]:
    # Without the shard that is still being made, the others would pass for the whole.
    _refuse_unfinished(file for file in files if not file.with_suffix("").exists())
    datasets = sorted((file for file in files if _is_dataset(file.name)), key=_natural_order)
    yield from _of_several(datasets, if_none)


def _refuse_unfinished(files: Iterable[Path]) -> None:
    for file in files:
        # The first release left a file of that name instead, beside a journal.
        if file.suffix == _PARTIAL and ((file / "lock").exists() or file.with_suffix(".journal").exists()):
            advice = "wait for its `ur dataset` command, or give that again if it has stopped"
            raise BadFile(f"{file.with_suffix('')} is unfinished: {advice}", "bad_file")


def _is_dataset(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES) and not os.path.basename(name).startswith((".", "_"))


def _natural_order(path: Path) -> str:
    """Part 2 before part 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path))


def _of_open_file(file: IO[Any]) -> Iterator[Chunk]:
    name = str(getattr(file, "name", "the file"))
    if isinstance(file.read(0), str):
        file = io.BytesIO(file.read().encode())
    elif not file.seekable():
        file = io.BytesIO(file.read())
    start = file.tell()
    size = file.seek(0, os.SEEK_END) - start
    file.seek(start)
    try:
        yield from _of_bytes(file, name, size)
    except (pa.ArrowInvalid, zipfile.BadZipFile, zlib.error, EOFError, UnicodeDecodeError, OSError) as error:
        if isinstance(error, OSError) and error.errno is not None:
            raise
        raise BadFile(f"{name} is damaged or cut short: {error}", "bad_file") from None


def _of_bytes(file: IO[bytes], name: str, size: int) -> Iterator[Chunk]:
    start = file.tell()
    magic = file.read(4)
    file.seek(start)
    if magic == b"PAR1":
        parquet = pq.ParquetFile(file)
        batches = parquet.iter_batches(_ROWS_AT_ONCE)
        yield from _of_batches(batches, parquet.schema_arrow, name, parquet.metadata.num_rows)
    elif module := next((module for mark, module in _UNPACKERS.items() if magic.startswith(mark)), None):
        yield from _of_packed(file, name, size, importlib.import_module(module))
    elif magic == b"PK\x03\x04":
        yield from _of_zip(file, name)
    else:
        yield from _csv.chunks(file, name, size)


def _of_packed(file: IO[bytes], name: str, size: int, module: ModuleType) -> Iterator[Chunk]:
    try:
        with module.open(file) as unpacked:
            yield from _csv.chunks(unpacked, name, size)
    except getattr(module, "LZMAError", ()) as error:
        # As the other modules report damage.
        raise OSError(error) from None


def _of_zip(file: IO[bytes], name: str) -> Iterator[Chunk]:
    with zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if _is_dataset(member.filename)]
        if len(members) != 1:
            advice = "unpack the one to read" if members else "save a workbook as CSV"
            raise BadFile(f"{name} holds {len(members)} CSV or Parquet files; {advice}", "bad_file")
        with archive.open(members[0]) as member:
            yield from _of_bytes(member, f"{name}/{members[0].filename}", members[0].file_size)


def _of_batches(batches: Iterable[pa.RecordBatch], schema: pa.Schema, source: str, rows: int) -> Iterator[Chunk]:
    names, metadata = standard_names(schema.names, source), _metadata.of_schema(schema)
    done = 0

    def chunk(arrays: Iterable[pa.Array]) -> Chunk:
        columns = {name: array for name, array in zip(names, arrays, strict=True) if name}
        return Chunk(columns, source, "row", partial(operator.add, done + 1), rows, metadata)

    for batch in batches:
        yield chunk(batch.columns)
        done += batch.num_rows
    if not done:
        yield chunk(pa.array([], kind) for kind in schema.types)


def _of_frame(frame: pd.DataFrame) -> Iterator[Chunk]:
    names = standard_names(frame.columns, "the DataFrame")
    metadata = _metadata.of_attrs(frame.attrs)
    for start in range(0, max(len(frame), 1), _ROWS_AT_ONCE):
        part = frame.iloc[start : start + _ROWS_AT_ONCE]
        columns = {name: _array(part.iloc[:, place]) for place, name in enumerate(names) if name}
        yield Chunk(columns, "the DataFrame", "row", partial(operator.add, start + 1), len(frame), metadata)


def _array(series: pd.Series[Any]) -> pa.Array:
    try:
        array = pa.array(series, from_pandas=True)
    except pa.ArrowException:
        array = pa.array(series.astype(str), from_pandas=True)
    return one_array(array) if isinstance(array, pa.ChunkedArray) else array
