"""pandas, with advice on what to install if it is missing."""

from typing import TYPE_CHECKING

from ..support import require

__all__ = ["pd"]

if TYPE_CHECKING:
    import pandas as pd
else:
    pd = require("pandas", "plot")
