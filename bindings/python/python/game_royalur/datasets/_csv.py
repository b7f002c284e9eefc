"""CSV files as they are really saved. Arrow parses them a block at a time, and `csv` finds the line of a fault."""

from __future__ import annotations

import codecs
import csv
import io
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO

import numpy as np

from ..errors import BadFile
from ._chunk import PADDING, REQUIRED, Chunk, fault, known_names, one_array, standard_name, standard_names
from ._libraries import pa, pc, pcsv

# Small enough that each block reuses the memory of the last.
_BLOCK = 3_000_000
_LINE_MAX = 1_000_000
_TITLE_LINES_MAX = 100
_DELIMITERS = ",;\t|"
# A line with this many of the required columns is the header.
_HEADINGS_ENOUGH = 3


def chunks(file: IO[bytes], source: str, size: int) -> Iterator[Chunk]:
    """At least one chunk. The file must be seekable."""
    start = file.tell()
    encoding = _encoding(file.read(_LINE_MAX))
    file.seek(start)
    text = io.TextIOWrapper(file, encoding, errors="replace")
    try:
        header, line = _find_header(text, source)
        block = _read_block(text, source, line)
        while True:
            lines = block.count("\n")
            yield header.chunk(block, line, size * lines / max(len(block), 1))
            line += lines
            if not (block := _read_block(text, source, line)):
                return
    finally:
        # Or else it would close the caller's file.
        if not file.closed:
            text.detach()


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in head[:2]:
        return "utf-16-le" if head[0] else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"


def _read_line(text: IO[str], source: str, number: int) -> str:
    line = text.readline(_LINE_MAX + 1)
    if len(line) > _LINE_MAX:
        raise fault(source, "line", number, None, "a line has at most 1 MB")
    return line


def _read_block(text: IO[str], source: str, line: int) -> str:
    """Whole lines, and whole records where a quoted cell has a line break."""
    parts = [text.read(_BLOCK)]
    line, quotes, added = line + parts[0].count("\n"), parts[0].count('"'), 0
    while added < _LINE_MAX and (more := _read_line(text, source, line + len(parts) - 1)):
        parts.append(more)
        quotes, added = quotes + more.count('"'), added + len(more)
        if quotes % 2 == 0:
            break
    return "".join(parts).removesuffix("\N{SUBSTITUTE}")


def _find_header(text: IO[str], source: str) -> tuple[_Header, int]:
    """The header, below any title, and the number of the next line."""
    for number in range(1, _TITLE_LINES_MAX + 1):
        line = _read_line(text, source, number)
        for delimiter in _DELIMITERS:
            try:
                headings = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            except csv.Error:
                continue
            if len({standard_name(heading) for heading in headings} & {*REQUIRED}) >= _HEADINGS_ENOUGH:
                return _Header(source, delimiter, standard_names(headings, f"{source}, line {number}")), number + 1
    raise BadFile(f"{source} is not a dataset: it has no header with the columns {', '.join(REQUIRED)}", "bad_file")


@dataclass(frozen=True)
class _Header:
    source: str
    delimiter: str
    names: list[str]

    def chunk(self, block: str, line: int, rows_in_source: float) -> Chunk:
        """The rows of a block that starts at this line."""
        columns = self._parse_quickly(block)
        if columns is None:
            rows = [self._fitted(cells, number) for number, cells in self._records(block, line)]
            cells = zip(*rows, strict=True) if rows else [()] * len(self.names)
            columns = {name: pa.array(each, pa.large_string()) for name, each in zip(self.names, cells, strict=True)}
        columns.pop("", None)
        return Chunk(columns, self.source, "line", partial(self._line_of, block, line), rows_in_source)

    def _parse_quickly(self, block: str) -> dict[str, pa.Array] | None:
        """None unless each record has a cell for each heading."""
        numbers, quoted = [str(number) for number in range(len(self.names))], '"' in block
        if quoted and f'{self.delimiter} "' in block:
            return None
        content = block.encode()
        try:
            table = pcsv.read_csv(
                pa.py_buffer(content),
                pcsv.ReadOptions(column_names=numbers, block_size=len(content) + 1, use_threads=False),
                pcsv.ParseOptions(delimiter=self.delimiter, newlines_in_values=quoted),
                pcsv.ConvertOptions(column_types=dict.fromkeys(numbers, pa.large_string()), check_utf8=False),
            )
        except pa.ArrowInvalid:
            return None
        # A roll is one digit, so any other length marks the few rows that may be empty or a header again.
        lengths = pc.binary_length(table[self.names.index("roll")]).to_numpy()
        doubtful = np.flatnonzero(lengths != 1)
        if len(doubtful):
            rolls = pc.utf8_lower(pc.utf8_trim(table[self.names.index("roll")].take(doubtful), PADDING + '"'))
            doubtful = doubtful[pc.is_in(rolls, pa.array(["", "roll"], pa.large_string())).to_numpy()]
            kept = np.ones(len(table), np.bool_)
            kept[doubtful] = [self._is_data(list(row.values())) for row in table.take(doubtful).to_pylist()]
            table = table.filter(kept)
        return {name: one_array(column) for name, column in zip(self.names, table.columns, strict=True)}

    def _is_data(self, cells: list[str]) -> bool:
        """Not an empty row, nor the header again, as where files were joined."""
        place = self.names.index("roll")
        is_header = place < len(cells) and cells[place].strip(PADDING + '"').lower() == "roll"
        return not is_header and any(cell.strip(PADDING) for cell in cells)

    def _records(self, block: str, line: int) -> Iterator[tuple[int, list[str]]]:
        """Each row, with the line on which it starts."""
        reader = csv.reader(io.StringIO(block), delimiter=self.delimiter, skipinitialspace=True)
        start = line
        try:
            for cells in reader:
                if self._is_data(cells):
                    yield start, cells
                start = line + reader.line_num
        except csv.Error as error:
            raise fault(self.source, "line", start, None, f"{error}; is a quote left open?") from None

    def _line_of(self, block: str, line: int, index: int) -> int:
        return next(itertools.islice(self._records(block, line), index, None), (line,))[0]

    def _fitted(self, cells: list[str], line: int) -> list[str]:
        width = len(self.names)
        if len(cells) < width and (
            lost := [name for name in self.names[len(cells) :] if name.lower() in known_names()]
        ):
            raise fault(self.source, "line", line, lost[0], f"the row ends after {len(cells)} of {width} cells")
        if any(cell.strip(PADDING) for cell in cells[width:]):
            raise fault(self.source, "line", line, str(width + 1), f"the row has {len(cells)} cells, not {width}")
        return cells[:width] + [""] * (width - len(cells))
