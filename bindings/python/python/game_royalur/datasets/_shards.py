"""Whether the files of a folder or a pattern are all the shards of one dataset."""

from __future__ import annotations

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .. import Rules
from ..errors import BadFile, Error
from . import _files, _folders
from ._chunk import Member

_ADVICE = "To read some of the files on purpose, give a list of them"
_NUMBERED = re.compile(r"(?P<before>.*?)(?P<number>\d{1,9})([-_]of[-_](?P<count>\d{1,9}))?(?P<after>\D*)")
_SHARD_WORD = re.compile(r"(.*[\W_])?(part|shard)[\W_]?", re.IGNORECASE)
_DASK_PREFIX = "part."
# These may differ between shards without changing a row.
_FREE_KEYS = ("shard", "version", "form", "extra")


class _Series(NamedTuple):
    """Files whose names differ only in a number."""

    folder: Path
    before: str
    after: str
    total: int
    """As in `part-1-of-8`, or else 0."""


def require_whole(place: Path, members: list[Member]) -> None:
    """Refuse shards of different runs, or with one missing, as far as their metadata and their names tell."""
    recorded = {member.path: _files.recorded(member.path) for member in members}
    recipes = {path: _recipe(metadata) for path, metadata in recorded.items() if metadata}
    count = max((int(recipe.get("shards", 1)) for recipe in recipes.values()), default=1)
    if count > 1:
        _require_one_recipe(recipes)
    series = _series(list(recorded))
    if not place.is_dir() and _leaves_some_out(series):
        return
    numbers = [_shard(metadata)[0] for metadata in recorded.values()]
    if count > 1 and all(numbers):
        if (missing := _first_missing({*numbers}, 1, count)) is not None:
            raise _lacking(place, f"shard {missing}/{count}", count - len({*numbers}))
    elif not any(member.partition for member in members) and not _are_each_whole(recorded):
        # Shards that were joined keep their count in `attrs`, however they are then cut up by hand or by Dask.
        for alike, found in series.items():
            is_counted = len(series) == 1 and alike.before != _DASK_PREFIX
            _require_every_number(place, alike, found, count if is_counted else 1)
        if 1 < len(members) < count:
            message = f"{place} has {len(members)} files, and their rows were made in {count} shards; is one missing?"
            warnings.warn(message, stacklevel=2)


def _are_each_whole(recorded: Mapping[Path, Mapping[str, str]]) -> bool:
    """Whether each file is a dataset with a seed of its own."""
    seeds = {metadata["seed"] for metadata in recorded.values() if "seed" in metadata and _shard(metadata)[1] <= 1}
    return len(seeds) == len(recorded)


def _shard(metadata: Mapping[str, str]) -> tuple[int, int]:
    """Its number from 1 and the number of shards; 0 for what is not recorded."""
    found = re.fullmatch(r"(?:(\d{1,19})/)?(\d{1,19})", metadata.get("shard", metadata.get("shards", "")))
    return (int(found[1] or 0), int(found[2])) if found else (0, 0)


def _recipe(metadata: Mapping[str, str]) -> dict[str, str]:
    recipe = {key: value for key, value in metadata.items() if key not in (*_FREE_KEYS, "shards")}
    if count := _shard(metadata)[1]:
        recipe["shards"] = str(count)
    if "seed_bytes" in recipe:
        # The program and Python spell such a seed differently.
        recipe["seed"] = recipe.pop("seed_bytes")
    try:
        return recipe | {"rules": str(Rules(recipe["rules"]))}
    except (KeyError, Error):
        return recipe


def _require_one_recipe(recipes: Mapping[Path, Mapping[str, str]]) -> None:
    for key in sorted({key for recipe in recipes.values() for key in recipe}):
        values = {path: recipe[key] for path, recipe in recipes.items() if key in recipe}
        ((usual, _),) = Counter(values.values()).most_common(1)
        if odd := next((path for path, value in values.items() if value != usual), None):
            other = next(path for path, value in values.items() if value == usual)
            message = f"{odd} is not a shard of the same dataset as {other}: it has {key} {values[odd]}, not {usual}"
            raise BadFile(f"{message}. {_ADVICE}", "bad_file", {"path": str(odd)})


def _series(paths: list[Path]) -> dict[_Series, set[int]]:
    series = defaultdict(set)
    for path in paths:
        if name := _NUMBERED.fullmatch(_folders.stem(path)):
            series[_Series(path.parent, name["before"], name["after"], int(name["count"] or 0))].add(
                int(name["number"])
            )
    return dict(series)


def _leaves_some_out(series: Mapping[_Series, set[int]]) -> bool:
    """A pattern that matches only some files of a series picks them on purpose."""
    folders = {alike.folder for alike in series}
    beside = _series([file for folder in folders for file in folder.iterdir() if _folders.is_dataset(file.name)])
    return any(beside.get(alike, set()) - found for alike, found in series.items())


def _require_every_number(place: Path, series: _Series, found: set[int], recorded_count: int) -> None:
    first, count = min(1, *found), series.total or recorded_count
    if count > 1:
        if len(found) >= count:
            return
        last = first + count - 1
    elif "seed" not in series.before.lower() and max(found) <= 2 * len(found) + 1:
        # Numbers that are further apart are more likely seeds, dates or offsets.
        last = max(found)
    else:
        return
    if (missing := _first_missing(found, first, last)) is not None:
        # The names may count from 0 or from 1.
        numbers = [0, missing] if first == 1 and missing == count > 1 else [missing]
        names = " or ".join(f"{series.before}{number}{series.after}" for number in numbers)
        if count > 1 or _SHARD_WORD.fullmatch(series.before):
            raise _lacking(place, f"the shard {names}", last - first + 1 - len(found))
        if len(found) > 1:
            warnings.warn(f"{place} has a gap in its numbered files; is {names} missing?", stacklevel=2)


def _first_missing(found: set[int], first: int, last: int) -> int | None:
    return next((number for number in range(first, last + 1) if number not in found), None)


def _lacking(place: Path, shard: str, in_all: int) -> BadFile:
    others = f", and {in_all - 1} more" if in_all > 1 else ""
    return BadFile(f"{place} lacks {shard}{others}. {_ADVICE}", "bad_file")
