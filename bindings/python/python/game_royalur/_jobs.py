"""Threads and progress for long calls. The extension releases the GIL and watches for Ctrl-C."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Callable
from typing import Any, TypeAlias

from ._arguments import flag, whole_number

Progress: TypeAlias = bool | Callable[[int, int], object]

_SECONDS_BEFORE_A_BAR = 0.5


class Job:
    """How long calls run. Use it in a `with` block, and pass it to the extension, which reads `threads` and `report`.

    `progress` is True for a bar once the block has lasted a moment, False for none, or a function of
    (done, total), where a total of 0 is unknown. Only a terminal or a notebook gets a bar.
    """

    def __init__(
        self, description: str, unit: str = "it", *, threads: int | None = None, progress: Progress = True
    ) -> None:
        self.threads = 0 if threads is None else whole_number(threads, "threads", 0, 2**31 - 1)
        self.progress = progress if callable(progress) else flag(progress, "progress")
        self._description = description
        self._unit = unit
        self._started = time.monotonic()
        self._bar: Any = None

    @property
    def report(self) -> Callable[[int, int], object] | None:
        if callable(self.progress):
            return self.progress
        return self._draw if self.progress and _someone_watches() else None

    def _draw(self, done: int, total: int) -> None:
        layout = None if done or total else "{desc}: {elapsed}"
        if self._bar is None:
            if time.monotonic() - self._started < _SECONDS_BEFORE_A_BAR or 0 < total <= done:
                return
            self._bar = _open_bar(
                desc=self._description, unit=self._unit, initial=done, total=total or None, bar_format=layout
            )
        self._bar.total, self._bar.bar_format = total or None, layout
        self._bar.update(done - self._bar.n)

    def __enter__(self) -> Job:
        self._started = time.monotonic()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def _someone_watches() -> bool:
    """Whether the standard error is a terminal or a notebook's cell. A log would keep every redrawing of a bar."""
    # A notebook's stream is no terminal, so tqdm's own `disable=None` would hide the bar there too.
    if type(sys.stderr).__module__.partition(".")[0] == "ipykernel":
        return True
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # there is none, or it is closed
        return False


def _open_bar(total: int | None, **options: Any) -> Any:
    with warnings.catch_warnings():
        # In a notebook without ipywidgets it warns, then draws a good bar in text.
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm

    # The monitor is a thread that would outlive the call, and so make a later fork unsafe.
    bar = type("Bar", (tqdm,), {"monitor_interval": 0})
    # Scaled, two games would read as 2.00.
    return bar(unit_scale=total is None or total >= 10_000, total=total, miniters=0, **options)
