"""Whether a DataFrame will fit."""

from __future__ import annotations

from .._native.dataset import memory_available
from ._layout import to_frame
from ._libraries import pa


def require_room(rows: float, sample: pa.RecordBatch, held: int = 0) -> None:
    """Raise `MemoryError` if a DataFrame of so many rows like the sample's would not fit. `held` are read already."""
    if not sample.num_rows:
        return
    # The batches live until the DataFrame is made. It copies their numbers, and before pandas 3 their text too.
    copies_text = to_frame(pa.Table.from_batches([sample.slice(0, 0)]))["game"].dtype == object
    row_size = sample.get_total_buffer_size() / sample.num_rows
    needed, free = rows * row_size * (3.5 if copies_text else 1.5), memory_available() + held * row_size
    if needed > free:
        raise MemoryError(
            f"a DataFrame of about {float(f'{rows:.2g}'):,.0f} rows needs about {needed / 1e6:,.0f} MB of memory, and "
            f"{free / 1e6:,.0f} MB are free; stream=True gives the rows in batches"
        )
