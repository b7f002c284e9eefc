"""The engine's columns as Arrow arrays, and those as a DataFrame."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..rows import Batch, Column, columns
from ._libraries import pa, pd


@dataclass(frozen=True)
class Layout:
    """Which columns a dataset has, and how they are stored."""

    raw: bool = False
    extra: bool = False
    categories: bool = False

    @property
    def columns(self) -> Mapping[str, Column]:
        return columns(raw=self.raw, extra=self.extra)

    def arrays(self, batch: Batch) -> dict[str, pa.Array]:
        """Every column of a batch."""
        arrow = batch.to_arrow(raw=self.raw, extra=self.extra, categories=self.categories)
        return dict(zip(arrow.schema.names, arrow.columns, strict=True))

    def empty(self, metadata: Mapping[str, str]) -> pa.RecordBatch:
        return pa.RecordBatch.from_pydict(self.arrays(Batch([], [], [])), metadata=metadata)


def metadata_of(schema: pa.Schema) -> dict[str, str]:
    found = schema.metadata or {}
    return {name.decode(errors="replace"): text.decode(errors="replace") for name, text in found.items()}


def to_frame(table: pa.Table) -> pd.DataFrame:
    """The DataFrame that pandas would read from a Parquet file of the table, with its metadata as `attrs`."""
    frame: pd.DataFrame = table.to_pandas()
    for name, column in zip(table.column_names, table.columns, strict=True):
        # pandas makes floats of integers with gaps, which would round such numbers as the codes of positions.
        if column.null_count and pa.types.is_integer(column.type) and frame[name].abs().max() >= 2**53:
            frame[name] = pd.array(column.to_pylist(), "UInt64" if column.type == pa.uint64() else "Int64")
    # pandas and Dask keep `attrs` only if all the parts that they join have the same, and the rules must be kept.
    frame.attrs = {name: text for name, text in metadata_of(table.schema).items() if name != "shard"}
    return frame
