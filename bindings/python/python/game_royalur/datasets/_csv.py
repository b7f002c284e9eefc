"""CSV files as they are really saved, through Arrow's streaming reader, with the line of every row."""

from __future__ import annotations

import atexit
import contextlib
import csv
import io
import math
import re
import threading
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np
from numpy.typing import NDArray

from ..errors import BadFile
from ._chunk import PADDING, REQUIRED, Chunk, fault, known_names, one_array, standard_name, standard_names
from ._libraries import charset_normalizer, pa, pc, pcsv

# The characters in a chunk. Arrow reads up to 32 chunks ahead, and refuses a row that is longer than one or two.
_BLOCK = 2_000_000
_LINE_MAX = 1_000_000
_TITLE_LINES_MAX = 100
_DELIMITERS = ",;\t|"
# Rows are nearly all ASCII, and their few other letters are too few to tell one code page from another.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# A line with this many of the required columns is the header.
_HEADINGS_ENOUGH = 3
# Every row has this many numbers: the required columns but `game` and `x`.
_NUMBERS_IN_A_ROW = len(REQUIRED) - 2
_TOO_LONG = "a line has at most 1 MB"
_OPEN_QUOTE = "is a quote left open?"


def chunks(file: IO[bytes], source: str, size: int) -> Iterator[Chunk]:
    """At least one chunk. The file must be seekable, and is read ahead on another thread until this is closed."""
    start = file.tell()
    head = file.read(_LINE_MAX)
    file.seek(start)
    rows_in_source = size * len(head.splitlines()) / max(len(head), 1)
    encoding = _encoding(head)
    text = _Text(file, encoding, source)
    with contextlib.ExitStack() as stack:
        stack.callback(text.release)
        header = _find_header(text, source, head.decode(encoding, "ignore"))
        tables = stack.enter_context(contextlib.closing(_tables(text, header)))
        # Python aborts if Arrow's thread is still reading when the program ends.
        stack.callback(atexit.unregister, atexit.register(tables.close))
        for table, lines in tables:
            columns = {name: one_array(cells) for name, cells in zip(header.names, table.columns, strict=True) if name}
            yield Chunk(columns, source, "line", lines.item, rows_in_source)


def _encoding(head: bytes) -> str:
    if len(head) == _LINE_MAX:
        # The cut may split a character. After two ASCII bytes it does not, in any of these encodings.
        head = head[: next((end for end in range(len(head), 0, -2) if head[end - 2 : end].isascii()), 0)]
    matches = charset_normalizer.from_bytes(head, cp_isolation=_ENCODINGS, threshold=math.inf)
    # The library ranks by how much a text is like prose, so alone it takes UTF-8 with a few symbols for cp1252.
    with_header = [match.encoding for match in matches if "roll" in str(match).lower()]
    return with_header[0] if with_header and "utf_8" not in with_header else "utf_8"


class _Text:
    """A file's text: first by lines, to find the header, and then as the UTF-8 that Arrow reads on its own thread."""

    closed = False

    def __init__(self, file: IO[bytes], encoding: str, source: str) -> None:
        # A byte that is not of the encoding becomes a surrogate, so that its line can be told.
        self._text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
        self._source = source
        self._line = 1
        # An empty line stands for the header. Arrow would refuse a file without rows, and would go through a whole
        # file of ragged rows in search of its first batch.
        self._start = "\n"
        self._lock = threading.Lock()
        self._released = False

    def readline(self) -> str:
        line = self._text.readline(_LINE_MAX + 1)
        if len(line) > _LINE_MAX:
            raise fault(self._source, "line", self._line, None, _TOO_LONG)
        self._line += 1
        return line.removeprefix("\N{BOM}")

    def read(self, size: int) -> bytes:
        with self._lock:
            block = "" if self._released else self._text.read(_BLOCK)
        if len(block) < _BLOCK:
            # DOS ends a file with this.
            block = block.removesuffix("\N{SUBSTITUTE}")
        try:
            content = (self._start + block).encode()
        except UnicodeEncodeError as error:
            line = self._line + block.count("\n", 0, error.start - len(self._start))
            encoding = self._text.encoding.replace("_", "-")
            message = f"the file's encoding was taken for {encoding}, which this line is not; save it as UTF-8"
            raise fault(self._source, "line", line, None, message) from None
        self._start = ""
        self._line += block.count("\n")
        return content

    def release(self) -> None:
        """Stop reading the caller's file, and leave it open."""
        with self._lock:
            self._released = True
            if not self._text.closed:
                self._text.detach()


@dataclass(frozen=True)
class _Header:
    """What the header tells of the rows below it."""

    source: str
    line: int
    delimiter: str
    names: list[str]
    spaces_before_quotes: bool

    def is_data(self, cells: list[str]) -> bool:
        """Not an empty row, nor the header again, as where files were joined."""
        place = self.names.index("roll")
        is_header = place < len(cells) and cells[place].strip(PADDING + '"').lower() == "roll"
        return not is_header and any(cell.strip(PADDING) for cell in cells)

    def fit(self, text: str, line: int) -> list[str]:
        """A cell for each heading, from a row that has more or fewer. Only empty cells and the user's may differ."""
        try:
            cells = _split(text, self.delimiter)
        except csv.Error as error:
            raise fault(self.source, "line", line, None, f"{error}; {_OPEN_QUOTE}") from None
        width = len(self.names)
        if not self.is_data(cells):
            return [""] * width
        for place, cell in enumerate(cells):
            self.refuse_rows_in_cell(cell, line, place)
        if lost := [name for name in self.names[len(cells) :] if name.lower() in known_names()]:
            raise fault(self.source, "line", line, lost[0], f"the row ends after {len(cells)} of {width} cells")
        if any(cell.strip(PADDING) for cell in cells[width:]):
            raise fault(self.source, "line", line, str(width + 1), f"the row has {len(cells)} cells, not {width}")
        return cells[:width] + [""] * (width - len(cells))

    def refuse_rows_in_cell(self, cell: str, line: int, place: int) -> None:
        """A quote that is left open makes the rows after it part of one cell, and CSV itself allows that."""
        for inner in cell.split("\n")[1:]:
            numbers = sum(part.strip(PADDING + '"')[:1].isdigit() for part in inner.split(self.delimiter))
            if numbers >= _NUMBERS_IN_A_ROW:
                column = self.names[place] if place < len(self.names) else ""
                message = f"the cell runs on into the next rows; {_OPEN_QUOTE}"
                raise fault(self.source, "line", line, column or str(place + 1), message)


def _split(row: str, delimiter: str) -> list[str]:
    return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])


def _find_header(text: _Text, source: str, sample: str) -> _Header:
    """The header may be below a title. `sample` is the start of the file."""
    for number in range(1, _TITLE_LINES_MAX + 1):
        line = text.readline()
        for delimiter in _DELIMITERS:
            try:
                headings = _split(line, delimiter)
            except csv.Error:
                continue
            if len({standard_name(heading) for heading in headings} & {*REQUIRED}) >= _HEADINGS_ENOUGH:
                names = standard_names(headings, f"{source}, line {number}")
                spaced = re.search(f'[{delimiter}] +"[^"\r\n{delimiter}]', sample)
                return _Header(source, number, delimiter, names, spaced is not None)
    raise BadFile(f"{source} is not a dataset: it has no header with the columns {', '.join(REQUIRED)}", "bad_file")


def _tables(text: _Text, header: _Header) -> Generator[tuple[pa.Table, NDArray[np.int64]], None, None]:
    """The rows as text, some at a time, and the line on which each starts."""
    line = header.line
    try:
        for regular, ragged in _batches(text, header):
            # The lines that each row takes, in the order of the file.
            heights = np.ones(len(regular) + len(ragged), np.int64)
            is_ragged = np.zeros(len(heights), np.bool_)
            is_ragged[list(ragged)] = True
            heights[is_ragged] += np.array([row.count("\n") for row in ragged.values()], np.int64)
            breaks = _line_breaks(regular)
            heights[~is_ragged] += sum(breaks.values())
            lines = line + heights.cumsum() - heights
            line += int(heights.sum())

            regular_lines, ragged_lines = lines[~is_ragged], lines[is_ragged]
            for place, counts in breaks.items():
                rows = np.flatnonzero(counts)
                for cell, start in zip(
                    regular[place].take(rows).to_pylist(), regular_lines[rows].tolist(), strict=True
                ):
                    header.refuse_rows_in_cell(cell, start, place)
            table = _without_spaces_and_quotes(regular) if header.spaces_before_quotes else regular
            if ragged:
                fitted = map(header.fit, ragged.values(), ragged_lines.tolist())
                table = pa.concat_tables([table, pa.table(list(zip(*fitted, strict=True)), schema=table.schema)])
                table = table.take(np.argsort(np.concatenate([regular_lines, ragged_lines])))
            is_data = _data_rows(table, header)
            yield (table, lines) if is_data.all() else (table.filter(is_data), lines[is_data])
    except pa.ArrowInvalid:
        # Every cell is text and ragged rows are set aside, so Arrow refuses only a row that does not end.
        raise fault(header.source, "line", line, None, f"{_TOO_LONG}; {_OPEN_QUOTE}") from None


def _batches(text: _Text, header: _Header) -> Iterator[tuple[pa.Table, dict[int, str]]]:
    """The rows with a cell for each heading, and the text of the ragged ones by their place among them all."""
    set_aside: deque[pcsv.InvalidRow] = deque()

    def keep(row: pcsv.InvalidRow) -> str:
        set_aside.append(row)
        return "skip"

    numbers = [str(number) for number in range(len(header.names))]
    options = (
        # Arrow numbers the ragged rows only without threads. A character takes up to four bytes.
        pcsv.ReadOptions(column_names=numbers, block_size=4 * _BLOCK + 1, use_threads=False),
        pcsv.ParseOptions(
            delimiter=header.delimiter, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=keep
        ),
        pcsv.ConvertOptions(column_types=dict.fromkeys(numbers, pa.large_string()), check_utf8=False),
    )
    first = 1
    # The reader stops only when it is dropped, so it has no name by which a traceback could keep it.
    for batch in pcsv.open_csv(text, *options):
        ragged: dict[int, str] = {}
        while set_aside and set_aside[0].number <= first + len(batch) + len(ragged):
            row = set_aside.popleft()
            ragged[row.number - first] = row.text
        first += len(batch) + len(ragged)
        yield pa.Table.from_batches([batch]), ragged
    assert not set_aside, "Arrow gives a batch for every block, even one that has only ragged rows"


def _line_breaks(table: pa.Table) -> dict[int, NDArray[np.int64]]:
    """The number in each cell, for the columns that have any."""
    breaks = {}
    for place, column in enumerate(table.columns):
        # Searching all of a column's bytes at once is far quicker than counting in each cell.
        if b"\n" in bytes(one_array(column).buffers()[-1] or b""):
            breaks[place] = pc.count_substring(column, "\n").to_numpy()
    return breaks


def _without_spaces_and_quotes(table: pa.Table) -> pa.Table:
    """Arrow takes a quote that follows a space for part of the cell."""
    columns = []
    for cells in table.columns:
        unquoted = pc.replace_substring(pc.replace_substring_regex(cells, '^ +"(.*)"( *)$', r"\1\2"), '""', '"')
        columns.append(pc.if_else(pc.match_substring_regex(cells, '^ +".*" *$'), unquoted, pc.utf8_ltrim(cells, " ")))
    return pa.table(columns, schema=table.schema)


def _data_rows(table: pa.Table, header: _Header) -> NDArray[np.bool_]:
    """Which rows are neither empty nor the header again. Their rolls pick out the few that may be."""
    rolls = pc.utf8_lower(pc.utf8_trim(table[header.names.index("roll")], PADDING + '"'))
    is_data = np.array(pc.invert(pc.is_in(rolls, pa.array(["", "roll"], pa.large_string()))))
    doubtful = np.flatnonzero(~is_data)
    is_data[doubtful] = [header.is_data(list(row.values())) for row in table.take(doubtful).to_pylist()]
    return is_data
