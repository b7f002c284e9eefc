"""The user's own columns, whose types may differ from file to file, in one table or one stream."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Sequence

from ..errors import BadFile
from ._chunk import known_names
from ._libraries import pa, pc

# As a number, 007 would lose its zeros, and Arrow would read 0x10 as 16.
_CODE = r"^[-+]?0[0-9xX]"
# A float holds 15 digits.
_LONG_INTEGER = r"^[-+]?[0-9]{16,}$"


def is_text(kind: pa.DataType) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))


def fitted(batch: pa.RecordBatch, schema: pa.Schema, source: str) -> pa.RecordBatch:
    """A later batch of a stream, in the types that the first one has set."""
    arrays = []
    for array, wanted in zip(batch.columns, schema, strict=True):
        if array.type != wanted.type:
            kinds = (array.type, wanted.type)
            if array.null_count == len(array):
                array = pa.nulls(len(array), wanted.type)
            elif is_text(wanted.type) or all(map(pa.types.is_integer, kinds)):
                with contextlib.suppress(pa.ArrowException):
                    array = array.cast(wanted.type)
        if array.type != wanted.type:
            message = f"{source} has {array.type} in the column {wanted.name}, where earlier rows have {wanted.type}"
            raise BadFile(f"{message}; a stream has one type for a column", "bad_file", {"column": wanted.name})
        arrays.append(array)
    return pa.RecordBatch.from_arrays(arrays, schema=schema)


def joined(batches: Sequence[pa.RecordBatch], texts: Collection[str]) -> pa.Table:
    """Batches with the same columns. Text of the user's becomes numbers if it can, except in the columns `texts`."""
    columns = {}
    for place, name in enumerate(batches[0].schema.names):
        column = _of_one_type([batch.column(place) for batch in batches], name)
        columns[name] = _typed(column, name) if is_text(column.type) and name not in texts else column
    return pa.table(columns)


def _of_one_type(arrays: list[pa.Array], name: str) -> pa.ChunkedArray:
    # A part without values has whichever type its maker guessed.
    kinds = {array.type for array in arrays if array.null_count < len(array)} or {arrays[0].type}

    def as_type(kind: pa.DataType) -> pa.ChunkedArray:
        parts = (pa.nulls(len(each), kind) if each.type not in kinds else each.cast(kind) for each in arrays)
        return pa.chunked_array(parts, kind)

    with contextlib.suppress(pa.ArrowException):
        schemas = [pa.schema({name: kind}) for kind in kinds]
        return as_type(pa.unify_schemas(schemas, promote_options="permissive").types[0])
    try:
        return as_type(pa.large_string())
    except pa.ArrowException:
        found = " and ".join(sorted(map(str, kinds)))
        raise BadFile(f"the column {name} has both {found}", "bad_file", {"column": name}) from None


def _typed(texts: pa.ChunkedArray, name: str) -> pa.ChunkedArray:
    """As numbers, if all its cells are and none would change."""
    cells = pc.if_else(pc.equal(texts, ""), None, texts)
    if name.lower() in known_names() and pc.all(pc.match_substring_regex(cells, "(?i)^(true|false)$")).as_py():
        return cells.cast(pa.bool_())
    for kind in (pa.int64(), pa.uint64(), pa.float64()):
        with contextlib.suppress(pa.ArrowInvalid):
            numbers = cells.cast(kind)
            changed = f"{_CODE}|{_LONG_INTEGER}" if kind == pa.float64() else _CODE
            return texts if pc.any(pc.match_substring_regex(cells, changed)).as_py() else numbers
    return texts
