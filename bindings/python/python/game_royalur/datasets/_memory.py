"""Whether a DataFrame will fit."""

from __future__ import annotations

from .. import free_sweeps
from ..rows import columns
from ..support import memory_available
from ._libraries import pa, pd


def require_room(rows: float, sample: pa.RecordBatch, held: int = 0) -> None:
    """Raise `MemoryError` if a DataFrame of so many rows like the sample's would not fit. `held` are read already."""
    if not sample.num_rows:
        return
    row_size = _size(sample) / sample.num_rows
    needed = rows * row_size * _growth()
    free = _make_room(needed - held * row_size) + held * row_size
    if needed > free:
        rounded = float(f"{rows:.2g}")
        raise MemoryError(
            f"a DataFrame of about {rounded:,.0f} rows needs about {needed / 1e6:,.0f} MB of memory, and "
            f"{free / 1e6:,.0f} MB are free; stream=True gives the rows in batches"
        )


def make_room_for_frame(batches: list[pa.RecordBatch]) -> None:
    """Free the sweep that labelled these batches if their DataFrame needs its memory."""
    _make_room(sum(map(_size, batches)) * (_growth() - 1))


def _make_room(needed: float) -> int:
    """The free bytes, without the kept sweeps if they are in the way."""
    if needed > memory_available():
        free_sweeps()
    return memory_available()


def _growth() -> float:
    """The batches live until the DataFrame is made. It copies their numbers, and before pandas 3 their text too."""
    return 3.5 if _copies_text() else 1.5


def _size(batch: pa.RecordBatch) -> int:
    """The usual columns share some buffers. The others may be slices of much larger ones."""
    usual = [name for name in batch.schema.names if name in columns()]
    others = batch.select([name for name in batch.schema.names if name not in usual])
    return int(batch.select(usual).get_total_buffer_size() + others.nbytes)


def _copies_text() -> bool:
    return bool(pd.Series(["text"]).dtype == object)
