"""The libraries of the `data` extra, imported on first use: `help(ur)` and `from game_royalur import *` need none."""

from typing import TYPE_CHECKING

from ..support import require

__all__ = ["charset_normalizer", "pa", "pc", "pcsv", "pd", "pq"]


class _Library:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(require(self._module, "data"), name)


if TYPE_CHECKING:
    import charset_normalizer
    import pandas as pd
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.csv as pcsv
    import pyarrow.parquet as pq
else:
    charset_normalizer = _Library("charset_normalizer")
    pd, pa, pc, pcsv, pq = map(_Library, ["pandas", "pyarrow", "pyarrow.compute", "pyarrow.csv", "pyarrow.parquet"])
