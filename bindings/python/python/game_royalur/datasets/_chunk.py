"""Some rows as they were found, and their cells as people and spreadsheets spell them."""

from __future__ import annotations

import contextlib
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import BadFile
from ..rows import RANK_MAX, REQUIRED, columns
from ._libraries import pa, pc

PADDING = " \t\n\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{BOM}'"
# What a cell of `game` looks like.
BOARD = re.compile(r"([-LD.]{3}\s){7}[-LD]{3}", re.IGNORECASE)
_INDEX_HEADING = re.compile(r"|#|index|unnamed:_\d+|__index_level_\d+__|__null_dask_index__")
_WHOLE = re.compile(r"\+?([0-9]{1,9})([.,]0*)?")
_DECIMAL = r"^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$"
_NO_VALUE = ("", "nan", "na", "n/a", "#n/a", "null", "none")


@cache
def known_names() -> Mapping[str, str]:
    return {name.lower(): name for name in columns(extra=True)}


def standard_name(heading: str) -> str:
    """A dataset's column in its own spelling, another as it is, and nothing for a saved index."""
    plain = re.sub(r"[\s-]+", "_", heading.strip(PADDING).lower())
    return "" if _INDEX_HEADING.fullmatch(plain) else known_names().get(plain, heading.strip(PADDING))


def standard_names(headings: Iterable[object], place: str, supplied: Collection[str] = ()) -> list[str]:
    """The `supplied` columns may be absent."""
    texts = [str(heading).strip(PADDING) for heading in headings]
    # Beside `target`, a column `Target` is the user's.
    exact = {*texts} & (columns(extra=True).keys() - columns().keys())
    names = [text if standard_name(text) in exact else standard_name(text) for text in texts]
    if missing := [name for name in REQUIRED if name not in names and name not in supplied]:
        raise BadFile(f"{place}: there is no column {', '.join(missing)}", "bad_file", {"column": missing[0]})
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise BadFile(f"{place}: there are two columns {twice[0]}", "bad_file", {"column": twice[0]})
    return names


def one_array(column: pa.ChunkedArray) -> pa.Array:
    """Without a copy where it has only one part."""
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def named_columns(names: list[str], headings: Iterable[object], arrays: Iterable[pa.Array]) -> dict[str, pa.Array]:
    """Without those that are taken for a saved index. One that holds words draws a warning."""
    found = {}
    for name, heading, array in zip(names, headings, arrays, strict=True):
        if name:
            found[name] = array
        elif _has_words(array) and not str(heading).startswith("__"):
            message = (
                f"the column '{heading}' is taken for a saved index and left out; to keep it, give it another name"
            )
            warnings.warn(message, stacklevel=2)
    return found


def _has_words(array: pa.Array) -> bool:
    is_text = pa.types.is_string(array.type) or pa.types.is_large_string(array.type)
    return bool(is_text and pc.any(pc.match_substring_regex(array, r"\pL")).as_py())


def fault(source: str, unit: str, number: int, column: str | None, message: str) -> BadFile:
    """`unit` is `line` or `row`."""
    place = f"{source}, {unit} {number}" + (f", column {column}" if column else "")
    return BadFile(f"{place}: {message}", "bad_file", {unit: number, **({"column": column} if column else {})})


class Member(NamedTuple):
    """A file of a `place`: a path, a folder or a pattern. `partition` has the columns in its folders' names."""

    place: Path
    path: Path
    partition: Mapping[str, str]


@dataclass(frozen=True)
class Chunk:
    """Some rows of a source. `number_of` turns an index among them into the `unit`, line or row, of the source."""

    columns: Mapping[str, pa.Array]
    headings: Mapping[str, str]
    """How the source spells the columns' names."""
    source: str
    unit: str
    number_of: Callable[[int], int]
    rows_in_source: float
    metadata: Mapping[str, str] = field(default_factory=dict)
    untyped: frozenset[str] = frozenset()
    """The columns that are text only because the source has no types."""
    member: Member | None = None
    """Its file, if that was found with others."""

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def fault(self, index: int, column: str, message: str) -> BadFile:
        return fault(self.source, self.unit, self.number_of(index), column, message)

    def refuse_unless(self, good: pa.Array, column: str, wanted: str) -> None:
        index = pc.index(pc.fill_null(good, False), False).as_py()
        if index >= 0:
            value = self.columns[column][index].as_py()
            found = "an empty cell" if value in (None, "") else repr(value)[:60]
            raise self.fault(index, column, f"expected {wanted}, found {found}")

    def texts(self, name: str) -> pa.Array:
        try:
            return pc.fill_null(self.columns[name].cast(pa.large_string()), "")
        except pa.ArrowException:
            raise self.fault(0, name, f"a dataset has no values of type {self.columns[name].type}") from None

    def trimmed(self, name: str) -> pa.Array:
        return pc.utf8_trim(self.texts(name), PADDING)

    def integers(self, name: str, blank: int | None = None) -> NDArray[np.int32]:
        if not self.columns[name].null_count:
            with contextlib.suppress(pa.ArrowException):
                return np.ascontiguousarray(self.columns[name].cast(pa.int32()).to_numpy())
        return self.parsed(name, lambda text: blank if text in _NO_VALUE else _whole(text), "a whole number")

    def is_numeric(self, name: str) -> bool:
        """Whether its first cell is a number, and not a letter."""
        return any(letter.isdigit() for cell in self.columns[name][:1].to_pylist() for letter in str(cell))

    def parsed(self, name: str, parse: Callable[[str], int | None], wanted: str) -> NDArray[np.int32]:
        """A column that has few distinct texts, each parsed once, in lower case."""
        coded = self.texts(name).dictionary_encode()
        values = [parse(text.strip(PADDING).lower()) for text in coded.dictionary.to_pylist()]
        numbers = pa.array(values, pa.int32()).take(coded.indices)
        self.refuse_unless(numbers.is_valid(), name, wanted)
        return np.ascontiguousarray(numbers.to_numpy())

    def decimals(self, name: str) -> NDArray[np.float64]:
        """NaN throughout if there are no values, as from a player that gives none. A gap among values is a fault."""
        # By way of its text, a 32-bit float becomes the number that a CSV file would hold.
        column = self.texts(name) if self.columns[name].type == pa.float32() else self.columns[name]
        try:
            numbers = column.cast(pa.float64())
        except pa.ArrowException:
            texts = pc.replace_substring(pc.utf8_lower(self.trimmed(name)), ",", ".")
            texts = pc.replace_substring(texts, "\N{MINUS SIGN}", "-")
            blank = pc.is_in(texts, pa.array(_NO_VALUE, pa.large_string()))
            self.refuse_unless(pc.or_(blank, pc.match_substring_regex(texts, _DECIMAL)), name, "a number")
            numbers = pc.if_else(blank, None, texts).cast(pa.float64())
        numbers = pc.fill_null(numbers, float("nan"))
        if not pc.all(pc.is_nan(numbers), min_count=0).as_py():
            self.refuse_unless(pc.is_finite(numbers), name, "a number")
        return np.asarray(numbers.to_numpy())

    @cached_property
    def utilities(self) -> NDArray[np.float64]:
        """NaN where there are none."""
        return self.decimals("utility") if "utility" in self.columns else np.full(len(self), np.nan)

    @cached_property
    def ranks(self) -> NDArray[np.int32]:
        """0 where there is none."""
        if "rank" not in self.columns:
            return np.zeros(len(self), np.int32)
        ranks = self.integers("rank", blank=0)
        self.refuse_unless(pa.array((ranks >= 0) & (ranks <= RANK_MAX)), "rank", f"a rank from 1 to {RANK_MAX}")
        return ranks


def _whole(text: str) -> int | None:
    found = _WHOLE.fullmatch(text)
    return int(found[1]) if found else None
