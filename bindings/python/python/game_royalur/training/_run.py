"""The training loop, and the files that it keeps."""

from __future__ import annotations

import dataclasses
import io
import math
import os
import time
from collections.abc import Callable
from pathlib import Path

import torch

from .. import files
from ..errors import BadFile, InvalidArgument
from ..networks import Network
from ..support import reporting
from ..typing import FilePath, Progress
from ._curve import CurvePoint, as_csv, measure
from ._dataset import Dataset
from ._examples import Games, Source
from ._learner import FALLING_SHARE, Learner
from ._recipe import Recipe, as_texts

_LESSON_EXAMPLES = 2**18
_CURVE_POINTS = 40
_CHECKPOINT_VERSION = 1
_START_AFRESH = "to start afresh, choose another name, or delete the run's three files"


def run(recipe: Recipe, out: FilePath, stop_after: float | None, progress: Progress) -> list[CurvePoint]:
    deadline = math.inf if stop_after is None else time.monotonic() + stop_after
    training = _Training(recipe, Path(out))
    source = _open_source(recipe, progress)
    training.require_same_labels(source)
    threads = torch.get_num_threads()
    # The products are so small that a second thread costs more than it gives.
    torch.set_num_threads(1)
    try:
        with reporting(progress, "training", "step") as report:
            training.advance(source, deadline, report)
    finally:
        torch.set_num_threads(threads)
    return training.curve


def _open_source(recipe: Recipe, progress: Progress) -> Source:
    if recipe.dataset is not None:
        return Dataset(recipe, recipe.dataset)
    # The caller's own function hears only of steps.
    return Games(recipe, progress is True)


class _Training:
    def __init__(self, recipe: Recipe, out: Path) -> None:
        if out.is_dir() or not os.access(out.parent, os.W_OK):
            raise InvalidArgument(f"cannot write a network to {out}")
        self._recipe = recipe
        self._out = out
        self._checkpoint = Path(f"{out}.checkpoint")
        self._learner = Learner(recipe)
        self._checksum: int | None = None
        self.curve: list[CurvePoint] = []
        if self._checkpoint.exists():
            self._resume()
            return
        for file in (out, Path(f"{out}.csv")):
            if file.exists():
                advice = "delete it, or choose another name"
                raise InvalidArgument(f"{file} exists, and training would replace it; {advice}")

    def require_same_labels(self, source: Source) -> None:
        if self._checksum not in (None, source.checksum):
            labels = self._recipe.dataset or self._recipe.labels
            raise InvalidArgument(f"{labels} has changed since {self._checkpoint} was made; {_START_AFRESH}")
        self._checksum = source.checksum

    def advance(self, source: Source, deadline: float, report: Callable[[int, int], object]) -> None:
        """Take steps until the last one or the deadline, with a checkpoint at each point of the curve."""
        steps, size, learner = self._recipe.steps, self._recipe.batch, self._learner
        per_lesson, per_point = _LESSON_EXAMPLES // size, math.ceil(steps / _CURVE_POINTS)
        lesson, losses, started = None, [], time.process_time()
        while learner.steps_done < steps:
            number, place = divmod(learner.steps_done, per_lesson)
            if lesson is None or place == 0:
                lesson = source.lesson(number, per_lesson * size)
            losses.append(learner.step(lesson.take(slice(place * size, (place + 1) * size))))
            stopping = learner.steps_done == steps or time.monotonic() >= deadline
            if stopping or learner.steps_done % per_point == 0:
                self._record(source, sum(losses) / len(losses), time.process_time() - started)
                losses, started = [], time.process_time()
            report(learner.steps_done, steps)
            if stopping:
                break

    def _record(self, source: Source, loss: float, seconds: float) -> None:
        learner = self._learner
        network = Network.from_weights(learner.model.weights(), self._recipe.rules, win=source.win)
        seconds += self.curve[-1].seconds if self.curve else 0
        self.curve.append(CurvePoint(learner.steps_done, seconds, loss, *measure(network, source.test)))
        finished = learner.steps_done == self._recipe.steps
        # The checkpoint comes first and goes last, since without it the other two files count as a finished run's.
        if not finished:
            self._save_checkpoint()
        network.save(self._out)
        files.replace(Path(f"{self._out}.csv"), as_csv(self.curve).encode())
        if finished:
            self._checkpoint.unlink(missing_ok=True)

    def _save_checkpoint(self) -> None:
        learner = self._learner
        curve, buffer = [dataclasses.astuple(point) for point in self.curve], io.BytesIO()
        saved = {"version": _CHECKPOINT_VERSION, "recipe": as_texts(self._recipe), "curve": curve, **learner.state()}
        torch.save({**saved, "checksum": self._checksum}, buffer)
        files.replace(self._checkpoint, buffer.getvalue())

    def _resume(self) -> None:
        try:
            saved = torch.load(self._checkpoint, weights_only=True)
            version, recipe = saved["version"], dict(saved["recipe"])
        except Exception as error:
            raise BadFile(f"{self._checkpoint} is damaged, or is not a checkpoint; {_START_AFRESH}") from error
        if version != _CHECKPOINT_VERSION:
            raise BadFile(
                f"{self._checkpoint} has format version {version}, not {_CHECKPOINT_VERSION}; {_START_AFRESH}"
            )
        # The number of steps may change until the rate begins to fall.
        if saved["steps_done"] < (1 - FALLING_SHARE) * min(int(recipe["steps"]), self._recipe.steps):
            recipe["steps"] = str(self._recipe.steps)
        for name, value in as_texts(self._recipe).items():
            if recipe.get(name) != value:
                found = f"{name} {recipe.get(name)!r}, not {value!r}"
                raise InvalidArgument(f"{self._checkpoint} is from a run with {found}; {_START_AFRESH}")
        self._learner.restore(saved)
        self._checksum = saved.get("checksum")
        self.curve = [CurvePoint(*point) for point in saved["curve"]]
