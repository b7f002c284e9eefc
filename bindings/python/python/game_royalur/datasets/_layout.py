"""The engine's columns as Arrow arrays, and those as a DataFrame."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .._native import dataset as _engine
from ._libraries import pa, pd

# The UR_COLUMN_ constants of royalur.h.
INTEGER, FLOAT, BOOLEAN, CATEGORY, TEXT = range(5)


@dataclass(frozen=True)
class Column:
    number: int
    kind: int
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    """Which columns a dataset has, and how they are stored."""

    raw: bool = False
    extra: bool = False
    categories: bool = False

    @property
    def code(self) -> int:
        """Its `UrSchema`."""
        return bool(self.raw) + 2 * bool(self.extra)

    @property
    def columns(self) -> Mapping[str, Column]:
        return _columns(self.code)

    def arrays(self, batch: _engine.Batch) -> dict[str, pa.Array]:
        """Every column of a batch. Those of single letters share their offsets, so a cell takes one byte."""
        offsets = cache(lambda rows: np.arange(rows + 1, dtype=np.int64))
        arrays = {}
        for name, column in self.columns.items():
            if column.kind == INTEGER:
                arrays[name] = pa.array(batch.integers(self.code, column.number))
            elif column.kind == FLOAT:
                arrays[name] = pa.array(batch.floats(self.code, column.number))
            elif column.kind == BOOLEAN:
                arrays[name] = pa.array(batch.codes(self.code, column.number).view(np.bool_))
            elif column.kind == CATEGORY and self.categories:
                codes = batch.codes(self.code, column.number).view(np.int8)
                arrays[name] = pa.DictionaryArray.from_arrays(codes, pa.array(column.labels), safe=False)
            elif column.kind == CATEGORY and all(len(label) == 1 for label in column.labels):
                codes, letters = batch.codes(self.code, column.number).view(np.int8), "".join(column.labels).encode()
                arrays[name] = _texts(offsets(len(codes)), np.frombuffer(letters, np.uint8).take(codes))
            else:
                arrays[name] = _texts(*batch.texts(self.code, column.number))
        return arrays

    def empty(self) -> dict[str, pa.Array]:
        return self.arrays(_engine.Batch(np.empty(0, np.uint64), np.empty(0, np.uint8)))


@cache
def _columns(schema: int) -> Mapping[str, Column]:
    described = enumerate(_engine.columns(schema))
    return {name: Column(number, kind, tuple(labels.split())) for number, (name, kind, labels) in described}


def _texts(offsets: NDArray[np.int64], letters: NDArray[np.uint8]) -> pa.Array:
    return pa.LargeStringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(letters))


def to_frame(table: pa.Table) -> pd.DataFrame:
    """The DataFrame that pandas would read from a Parquet file of the table, with its metadata as `attrs`."""
    frame: pd.DataFrame = table.to_pandas()
    frame.attrs = {name.decode(): text.decode() for name, text in (table.schema.metadata or {}).items()}
    return frame
