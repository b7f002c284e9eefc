"""A rate and its interval as text."""

from __future__ import annotations

import math


def rate_text(rate: float, low: float, high: float, decimals: int = 2) -> str:
    """Such as `86.60% (95% interval 84.16 to 88.71)`."""
    return f"{rate:.{decimals}%} (95% interval {interval_text(low, high, decimals)})"


def interval_text(low: float, high: float, decimals: int) -> str:
    """In per cent, such as `84.16 to 88.71`."""
    # The ends are rounded outwards, so that a long match never shows an interval without width.
    unit = 10**decimals
    low, high = math.floor(100 * low * unit) / unit, math.ceil(100 * high * unit) / unit
    return f"{low:.{decimals}f} to {high:.{decimals}f}"
