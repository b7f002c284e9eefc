"""`read_dataset`."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Generator
from typing import TYPE_CHECKING, Literal, TypedDict, overload

from ..errors import BadFile
from ..support import reporting
from ..typing import Progress, RulesLike
from . import _metadata
from ._chunk import Chunk
from ._cleaning import Cleaner
from ._joining import fitted, is_text, joined
from ._layout import Layout, metadata_of, to_frame
from ._libraries import pa, pd
from ._memory import require_room
from ._moves import decoded
from ._sources import Source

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
    DataFrame of pandas, Dask or Polars, Arrow data, or rows as dicts or Series. Its other columns are kept. The rules
    are those that it records, or else finkel.

    A folder or pattern is refused if a shard is missing, unfinished or from another run, or if a file repeats another.
    A list of files is read as it is.

    `light_turn` is set from the piece that moves, since one published build has it wrong. A bad row raises `BadFile`,
    which names its line (or its row from 1, where there are no lines) and its column.

    >>> ur.dataset(games=1, seed=1, player="level:2", raw=True).to_csv("moves.csv", sep=";", decimal=",")
    >>> ur.read_dataset("moves.csv").equals(ur.dataset(games=1, seed=1, player="level:2"))
    True
    """
    parts = _parts(source, rules, Layout(raw, extra, categories), progress)
    first, head = next(parts)
    if stream:
        rest = (fitted(batch, head.schema, chunk.source) for chunk, batch in parts)
        return pa.RecordBatchReader.from_batches(head.schema, itertools.chain([head], rest))
    with contextlib.closing(parts):
        require_room(first.rows_in_source, head)
        held, rows, texts = [], 0, set[str]()
        metadata = metadata_of(head.schema)
        for chunk, batch in itertools.chain([(first, head)], parts):
            held.append(batch)
            rows += batch.num_rows
            # A packed file, a stream or a list of files does not tell its size beforehand.
            require_room(rows, batch, held=rows)
            texts |= _true_texts(chunk, batch)
            # Rows of several recipes keep what those agree on.
            own = metadata_of(batch.schema)
            metadata = {key: text for key, text in metadata.items() if own.get(key) == text}
    return to_frame(joined(held, texts).replace_schema_metadata(metadata))


def _parts(
    source: Source, asked: RulesLike | None, layout: Layout, progress: Progress
) -> Generator[tuple[Chunk, pa.RecordBatch], None, None]:
    """Each chunk with its clean rows, which all have the same rules and the same columns in the same order."""
    cleaner, done = Cleaner(layout), 0
    with contextlib.closing(decoded(source, asked)) as found, reporting(progress, "Reading", " rows") as report:
        first = None
        for chunk, rules, moves in found:
            arrays = cleaner.clean(chunk, moves)
            first = first or (chunk.source, rules, list(arrays))
            first_source, first_rules, names = first
            if rules != first_rules:
                raise BadFile(f"{chunk.source} has other rules than {first_source}", "bad_file")
            if odd := sorted(arrays.keys() ^ names):
                message = f"{chunk.source} has other columns than {first_source}: only one has {', '.join(odd)}"
                raise BadFile(message, "bad_file", {"column": odd[0]})
            metadata = _metadata.with_columns(chunk.metadata, raw=layout.raw, extra=cleaner.has_extras(chunk))
            done += len(chunk)
            report(done, 0)
            yield (
                chunk,
                pa.record_batch([arrays[name] for name in names], names, metadata=metadata | {"rules": str(rules)}),
            )


def _true_texts(chunk: Chunk, batch: pa.RecordBatch) -> set[str]:
    """The columns that are text by their nature, and not just because a CSV file has nothing else."""
    untyped = {*chunk.untyped, *map(chunk.headings.get, chunk.untyped)} - Layout().columns.keys()
    return {each.name for each in batch.schema if is_text(each.type) and each.name not in untyped}
