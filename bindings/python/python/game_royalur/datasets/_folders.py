"""The files that a path, a folder or a pattern stands for."""

from __future__ import annotations

import glob
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from ..errors import BadFile, InvalidArgument
from ._chunk import Member, known_names, standard_name

_ENDING = re.compile(r"\.(csv|tsv|parquet|parq|pq)(\.(gz|gzip|bz2|xz|zip|zst|snappy))?$", re.IGNORECASE)
# A file with such an ending may well hold rows, so it is not passed over in silence.
_DOUBTFUL = (".zip", ".gz", ".7z", ".tar", ".tgz", ".xls", ".xlsx", ".ods", ".feather", ".arrow", ".jsonl", ".part")
# The ending of the folder in which `ur dataset` keeps the parts of an unfinished file.
_PARTIAL = ".partial"
# What Arrow, Spark and the others name a partition that has no value.
_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"


def members(path: Path) -> list[Member]:
    """At least one, in their natural order."""
    if path.is_dir():
        _refuse_unfinished([path])
        entries, if_none = list(path.iterdir()), f"{path} has no CSV or Parquet file"
    elif not path.exists() and any(mark in str(path) for mark in "*?"):
        names = glob.glob(str(path), recursive=True) + glob.glob(f"{path}{_PARTIAL}", recursive=True)
        entries, if_none = [Path(name) for name in names], f"no CSV or Parquet file matches {path}"
    else:
        _refuse_unfinished([path] if path.exists() else [Path(f"{path}{_PARTIAL}")])
        return [Member(path, path, _partition(path, path))]
    # A pattern such as *.txt says which files are meant.
    ending = "" if path.is_dir() or any(mark in path.suffix for mark in "*?") else path.suffix
    found = {*_walk(entries)}
    files = {file for file in found if file.is_file() and ending and file.suffix == ending}
    files |= {file for file in found if is_dataset(file.name)}
    # An archive is usually left beside what was unpacked from it.
    files -= {file for file in files if file.suffix.lower() == ".zip" and file.with_suffix("") in files}
    skipped = _listed(entry for entry in found - files if _may_hold_rows(entry, files))
    if not files:
        raise InvalidArgument(if_none + (f"; to read {skipped}, name it or give a pattern" if skipped else ""))
    if skipped:
        warnings.warn(f"{path} is read without {skipped}", stacklevel=2)
    return [Member(path, file, _partition(file, path)) for file in sorted(files, key=_natural_order)]


def is_dataset(name: str) -> bool:
    return _ENDING.search(name) is not None and not _is_hidden(name)


def stem(path: Path) -> str:
    """Its name without the ending of its format."""
    return _ENDING.sub("", path.name)


def _is_hidden(name: str) -> bool:
    return os.path.basename(name).startswith((".", "_"))


def _walk(entries: list[Path]) -> Iterator[Path]:
    """The entries, and what is in those folders that are partitions or are named as a dataset."""
    # Without the shard that is still being made, or with its last run, the others would pass for the whole.
    _refuse_unfinished(entries)
    for entry in entries:
        if _is_hidden(entry.name):
            continue
        if entry.is_dir() and ("=" in entry.name or is_dataset(entry.name)):
            yield from _walk(list(entry.iterdir()))
        else:
            yield entry


def _refuse_unfinished(files: Iterable[Path]) -> None:
    for file in files:
        if file.name == "_temporary" and file.is_dir():
            raise BadFile(
                f"{file.parent} is unfinished: Spark has left {file.name} in it", "bad_file", {"path": str(file)}
            )
        # The first release left a file of that name instead, beside a journal.
        if file.suffix == _PARTIAL and ((file / "lock").exists() or file.with_suffix(".journal").exists()):
            advice = "wait for its `ur dataset` command, or give that again if it has stopped"
            message = f"{file.with_suffix('')} is unfinished: {advice}. To read finished files, give a list of them"
            raise BadFile(message, "bad_file", {"path": str(file.with_suffix(""))})


def _may_hold_rows(entry: Path, taken: set[Path]) -> bool:
    if not entry.is_dir():
        return entry.suffix.lower() in _DOUBTFUL
    return any(
        is_dataset(file.name) and file not in taken for pattern in ("*", "*/*", "*/*/*") for file in entry.glob(pattern)
    )


def _listed(paths: Iterable[Path]) -> str:
    first, *others = [str(path) for path in sorted(paths, key=_natural_order)] or [""]
    return f"{first} and {len(others)} more" if others else first


def _natural_order(path: Path) -> str:
    """Part 2 before part 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path))


def _partition(file: Path, given: Path) -> dict[str, str]:
    """The values in the names of its folders, such as `roll=1`.

    A folder that the caller has spelled out, or matched by a pattern, supplies only a dataset's own columns.
    """
    values = {}
    for folder in file.parents:
        key, equals, value = map(unquote, folder.name.partition("="))
        if not equals:
            break
        name = standard_name(key)
        if name and (given in folder.parents or name in known_names().values()):
            values[name] = "" if value == _NO_VALUE else value
    return dict(reversed(values.items()))
