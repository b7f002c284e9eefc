"""For code that builds on this package and should behave like it, as `datasets`, `plots` and `training` do."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

from ._arguments import require, whole_number
from ._jobs import Job, Progress
from ._native import dataset as _engine
from ._pickling import Versioned

__all__ = ["Versioned", "memory_available", "reporting", "require", "whole_number"]


@contextlib.contextmanager
def reporting(progress: Progress, description: str, unit: str = "it") -> Iterator[Callable[[int, int], object]]:
    """Heed a `progress` argument in a loop of your own. Call what this gives with (done, total); 0 is an unknown total.

    >>> with ur.support.reporting(print, "Counting") as report:
    ...     report(1, 2)
    1 2
    """
    with Job(description, unit, progress=progress) as job:
        yield job.report or (lambda done, total: None)


def memory_available() -> int:
    """The bytes that this process can still use, or 2**64 - 1 where the system does not tell."""
    return _engine.memory_available()
