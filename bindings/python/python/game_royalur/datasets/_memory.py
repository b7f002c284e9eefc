"""Whether a DataFrame will fit."""

from __future__ import annotations

import re
from pathlib import Path

from ._layout import to_frame
from ._libraries import pa


def require_room(rows: float, sample: pa.RecordBatch) -> None:
    """Raise `MemoryError` if a DataFrame of so many rows like the sample's would not fit."""
    free = free_bytes()
    if free is None or not sample.num_rows:
        return
    # The batches live until the DataFrame is made. It copies their numbers, and before pandas 3 their text too.
    copies_text = to_frame(pa.Table.from_batches([sample.slice(0, 0)]))["game"].dtype == object
    needed = rows * sample.get_total_buffer_size() / sample.num_rows * (3.5 if copies_text else 1.5)
    if needed > free:
        raise MemoryError(
            f"a DataFrame of about {float(f'{rows:.2g}'):,.0f} rows needs about {needed / 1e6:,.0f} MB of memory, and "
            f"{free / 1e6:,.0f} MB are free; stream=True gives the rows in batches"
        )


def free_bytes() -> int | None:
    """What the machine, the container and the limit on address space leave, where the system tells."""
    limits = [
        (_figure("/proc/meminfo", "MemAvailable:", 1024), 0),
        (_figure("/sys/fs/cgroup/memory.max", ""), _figure("/sys/fs/cgroup/memory.stat", "anon")),
        (_figure("/proc/self/limits", "Max address space"), _figure("/proc/self/status", "VmSize:", 1024)),
    ]
    return min((max(limit - (used or 0), 0) for limit, used in limits if limit is not None), default=None)


def _figure(path: str, label: str, unit: int = 1) -> int | None:
    try:
        found = re.search(rf"(?m)^{label}\s*(\d+)", Path(path).read_text(errors="replace"))
    except OSError:
        return None
    return int(found[1]) * unit if found else None
