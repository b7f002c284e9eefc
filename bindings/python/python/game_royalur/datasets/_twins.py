"""Files of one folder or pattern that hold the same rows, such as a CSV file beside its Parquet copy."""

from __future__ import annotations

import contextlib
import math
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..errors import BadFile
from ._chunk import Chunk, known_names
from ._folders import stem

# Odd, with its bits well mixed: 2**64 over the golden ratio.
_MIXER = np.uint64(0x9E3779B97F4A7C15)
# A spreadsheet rounds the utilities.
_TOLERANCE = 1e-3


@dataclass(frozen=True)
class _Sums:
    """A fingerprint of rows, whatever their order and spelling. Those of parts add up to that of the whole."""

    rows: int = 0
    hashes: int = 0
    utilities: float = 0

    def __add__(self, other: _Sums) -> _Sums:
        return _Sums(self.rows + other.rows, (self.hashes + other.hashes) % 2**64, self.utilities + other.utilities)

    def matches(self, other: _Sums) -> bool:
        alike = (self.rows, self.hashes) == (other.rows, other.hashes)
        return alike and math.isclose(self.utilities, other.utilities, rel_tol=_TOLERANCE)


class Twins:
    """Hears of every chunk, and then checks that no file repeats another, or all the others together."""

    def __init__(self) -> None:
        # By the folder or pattern, and any partition in it by a column of the user's.
        self._groups: dict[tuple[object, ...], dict[Path, _Sums]] = {}
        self._annotated: set[Path] = set()

    def note(
        self, chunk: Chunk, positions: NDArray[np.uint64], rolls: NDArray[np.uint8], actions: NDArray[np.uint8]
    ) -> None:
        repeats_on_purpose = "positions" in chunk.metadata and chunk.metadata.get("keep_duplicates") == "true"
        if chunk.member is None or not len(chunk) or repeats_on_purpose:
            return
        moves, utilities = rolls.astype(np.uint64) << np.uint64(8) | actions, 0.0
        # Bad labels are for those who want them to refuse.
        with contextlib.suppress(BadFile):
            utilities = float(np.nansum(np.abs(chunk.utilities)))
            # Where there are utilities the ranks follow from them, and a copy may leave them out.
            moves |= np.where(np.isnan(chunk.utilities), chunk.ranks, 0).astype(np.uint64) << np.uint64(16)
        hashes = _mixed(_mixed(positions) + moves)
        path, partition = chunk.member.path, chunk.member.partition
        users_parts = [part for part in partition.items() if part[0] not in known_names().values()]
        files = self._groups.setdefault((chunk.member.place, *users_parts), {})
        files[path] = files.get(path, _Sums()) + _Sums(len(chunk), int(hashes.sum()), utilities)
        if chunk.columns.keys() - known_names().values() - partition.keys():
            self._annotated.add(path)

    def check(self) -> None:
        for files in self._groups.values():
            total, earlier = sum(files.values(), _Sums()), dict[int, Path]()
            for path, sums in files.items():
                twin = earlier.setdefault(sums.hashes, path)
                if twin != path and sums.matches(files[twin]):
                    self._report(path, str(twin), are_copies=stem(path) == stem(twin) and path.parent == twin.parent)
                elif len(files) > 2 and total.matches(sums + sums):
                    self._report(path, "the other files together", are_copies=False)

    def _report(self, path: Path, twin: str, *, are_copies: bool) -> None:
        message = f"{path} has the same rows as {twin}, so they count twice"
        if are_copies or path not in self._annotated:
            raise BadFile(f"{message}; name the files to read, by a pattern or a list", "bad_file", {"path": str(path)})
        # They may differ in the user's own columns.
        warnings.warn(message, stacklevel=2)


def _mixed(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    words = (words ^ words >> np.uint64(32)) * _MIXER
    return words ^ words >> np.uint64(29)
