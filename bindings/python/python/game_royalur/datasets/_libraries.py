"""pandas and pyarrow, imported on first use, so that `help(ur)` and `from game_royalur import *` need neither."""

from typing import TYPE_CHECKING

from .._arguments import require

__all__ = ["pa", "pc", "pcsv", "pd", "pq"]


class _Library:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(require(self._module, "data"), name)


if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.csv as pcsv
    import pyarrow.parquet as pq
else:
    pd, pa, pc, pcsv, pq = map(_Library, ["pandas", "pyarrow", "pyarrow.compute", "pyarrow.csv", "pyarrow.parquet"])
