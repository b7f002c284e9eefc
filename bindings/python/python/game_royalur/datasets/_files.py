"""One file, whose content tells its format."""

from __future__ import annotations

import importlib
import io
import os
import zipfile
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from ..errors import BadFile
from . import _csv, _metadata, _tables
from ._chunk import Chunk
from ._folders import is_dataset
from ._libraries import pa, pq

_PARQUET = b"PAR1"
_TAR, _TAR_MARK_AT = b"ustar", 257
# The modules for packed files, by how those begin. A Python may have been built without some.
_UNPACKERS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zX": "lzma"}
_OTHER_FORMATS = {
    b"\x28\xb5\x2f\xfd": "is packed with zstd; unpack it",
    b"7z\xbc\xaf": "is packed with 7-Zip; unpack it",
    b"\xd0\xcf\x11\xe0": "is a workbook; save it as CSV",
    b"ARROW1": "is a Feather file; pass what pyarrow.feather.read_table makes of it",
}


def chunks(file: IO[Any], supplied: Collection[str] = ()) -> Iterator[Chunk]:
    """The `supplied` columns may be absent."""
    name = str(getattr(file, "name", "the file"))
    if isinstance(file.read(0), str):
        file = io.BytesIO(file.read().encode())
    elif not file.seekable():
        file = io.BytesIO(file.read())
    start = file.tell()
    size = file.seek(0, os.SEEK_END) - start
    file.seek(start)
    damage = (pa.ArrowInvalid, pa.ArrowNotImplementedError, zipfile.BadZipFile, zlib.error, EOFError, UnicodeError)
    try:
        yield from _of_bytes(file, name, size, supplied)
    except (*damage, OSError) as error:
        if isinstance(error, OSError) and error.errno is not None:
            raise
        raise BadFile(f"{name} is damaged or cut short: {error}", "bad_file") from None


def recorded(path: Path) -> dict[str, str]:
    """What a Parquet file records of its recipe and its shard. Reading its rows reports any damage."""
    if not path.is_file():
        return {}
    with path.open("rb") as file:
        try:
            return _metadata.with_shard(pq.read_schema(file)) if file.read(len(_PARQUET)) == _PARQUET else {}
        except (pa.ArrowException, OSError, UnicodeError):
            return {}


def _of_bytes(file: IO[bytes], name: str, size: int, supplied: Collection[str]) -> Iterator[Chunk]:
    start = file.tell()
    magic = file.read(_TAR_MARK_AT + len(_TAR))
    file.seek(start)
    if magic.startswith(_PARQUET):
        yield from _of_parquet(file, name, supplied)
    elif module := next((module for mark, module in _UNPACKERS.items() if magic.startswith(mark)), None):
        yield from _of_packed(file, name, size, supplied, importlib.import_module(module))
    elif magic.startswith(b"PK\x03\x04"):
        yield from _of_zip(file, name, supplied)
    elif magic[_TAR_MARK_AT:] == _TAR:
        raise BadFile(f"{name} is a tar archive; unpack it", "bad_file")
    elif cause := next((cause for mark, cause in _OTHER_FORMATS.items() if magic.startswith(mark)), None):
        raise BadFile(f"{name} {cause}", "bad_file")
    else:
        yield from _csv.chunks(file, name, size, supplied)


def _of_parquet(file: IO[bytes], name: str, supplied: Collection[str]) -> Iterator[Chunk]:
    parquet = pq.ParquetFile(file, page_checksum_verification=True)
    batches, rows, done = parquet.iter_batches(_tables.ROWS_AT_ONCE), parquet.metadata.num_rows, 0
    for chunk in _tables.of_batches(batches, parquet.schema_arrow, name, rows, supplied):
        for array in chunk.columns.values():
            # Damage may leave text that is not UTF-8.
            array.validate(full=True)
        done += len(chunk)
        yield chunk
    if done != rows:
        raise OSError(f"it has {done:,} rows, and records {rows:,}")


def _of_packed(file: IO[bytes], name: str, size: int, supplied: Collection[str], module: ModuleType) -> Iterator[Chunk]:
    try:
        with module.open(file) as unpacked:
            yield from _of_bytes(unpacked, name, size, supplied)
    except getattr(module, "LZMAError", ()) as error:
        # As the other modules report damage.
        raise OSError(error) from None


def _of_zip(file: IO[bytes], name: str, supplied: Collection[str]) -> Iterator[Chunk]:
    with zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if is_dataset(member.filename)]
        if len(members) != 1:
            advice = "unpack the one to read" if members else "save a workbook as CSV"
            raise BadFile(f"{name} holds {len(members)} CSV or Parquet files; {advice}", "bad_file")
        try:
            member = archive.open(members[0])
        except RuntimeError as error:
            # It needs a password, or a method that Python lacks.
            raise BadFile(f"{name} must be unpacked first: {error}", "bad_file") from None
        with member:
            yield from _of_bytes(member, f"{name}/{members[0].filename}", members[0].file_size, supplied)
