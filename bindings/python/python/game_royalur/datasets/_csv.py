"""CSV files as they are really saved, through Arrow's streaming reader, with the line of every row."""

from __future__ import annotations

import atexit
import contextlib
import csv
import itertools
import re
from collections import deque
from collections.abc import Collection, Generator, Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np
from numpy.typing import NDArray

from ..errors import BadFile
from ..rows import REQUIRED
from ._chunk import BOARD, PADDING, Chunk, fault, known_names, named_columns, one_array, standard_name, standard_names
from ._libraries import pa, pc, pcsv
from ._text import TOO_LONG, Text

# The characters in a chunk. Arrow reads up to 32 chunks ahead, and refuses a row that is longer than one or two.
_BLOCK = 2_000_000
_TITLE_LINES_MAX = 100
_DELIMITERS = ",;\t|"
# A line with this many of the required columns is the header.
_HEADINGS_ENOUGH = 3
# Every row has this many numbers: the required columns but `game` and `x`.
_NUMBERS_IN_A_ROW = len(REQUIRED) - 2
_OPEN_QUOTE = "is a quote left open?"


def chunks(file: IO[bytes], source: str, size: int, supplied: Collection[str]) -> Iterator[Chunk]:
    """At least one chunk. The file must be seekable, and is read ahead on another thread until this is closed."""
    text = Text(file, source, _BLOCK)
    with contextlib.ExitStack() as stack:
        stack.callback(text.release)
        header = _find_header(text, source, supplied)
        tables = stack.enter_context(contextlib.closing(_tables(text, header)))
        # Python aborts if Arrow's thread is still reading when the program ends.
        stack.callback(atexit.unregister, atexit.register(tables.close))
        for table, lines in tables:
            columns = named_columns(header.names, header.headings, map(one_array, table.columns))
            headings, rows = dict(zip(header.names, header.headings, strict=True)), size * text.lines_per_byte
            yield Chunk(columns, headings, source, "line", lines.item, rows, untyped=frozenset(columns))


@dataclass(frozen=True)
class _Header:
    """What the header tells of the rows below it."""

    source: str
    line: int
    delimiter: str
    headings: list[str]
    names: list[str]
    spaces_before_quotes: bool

    @property
    def key(self) -> str:
        """A column that no row leaves empty, with short cells."""
        return next(name for name in REQUIRED if name != "game" and name in self.names)

    def is_data(self, cells: list[str], line: int) -> bool:
        """Not an empty row, nor the header again, as where files were joined."""
        place = self.names.index(self.key)
        if place >= len(cells) or standard_name(cells[place].strip(PADDING + '"')) != self.key:
            return any(cell.strip(PADDING) for cell in cells)
        again = (standard_name(cell.strip(PADDING + '"')) for cell in cells)
        for before, now in itertools.zip_longest(self.names, again, fillvalue=""):
            if before.lower() != now.lower():
                message = f"a second header has '{now}' here; read the joined files one by one"
                raise fault(self.source, "line", line, before or None, message)
        return False

    def fit(self, text: str, line: int) -> list[str]:
        """A cell for each heading, from a row that has more or fewer. Only empty cells and the user's may differ."""
        try:
            cells = _split(text, self.delimiter)
        except csv.Error as error:
            raise fault(self.source, "line", line, None, f"{error}; {_OPEN_QUOTE}") from None
        width = len(self.names)
        if not self.is_data(cells, line):
            return [""] * width
        if "\n" in text:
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
            if _is_like_a_row(inner, self.delimiter):
                column = self.names[place] if place < len(self.names) else ""
                message = f"the cell runs on into the next rows; {_OPEN_QUOTE}"
                raise fault(self.source, "line", line, column or str(place + 1), message)


def _split(row: str, delimiter: str) -> list[str]:
    return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])


def _is_like_a_row(line: str, delimiter: str) -> bool:
    numbers = sum(part.strip(PADDING + '"')[:1].isdigit() for part in line.split(delimiter))
    return numbers >= _NUMBERS_IN_A_ROW or (numbers > 1 and BOARD.search(line) is not None)


def _find_header(text: Text, source: str, supplied: Collection[str]) -> _Header:
    """The header may be below a title, which may itself name some columns."""
    refusals: list[BadFile] = []
    first_row = None
    for number in range(1, _TITLE_LINES_MAX + 1):
        line = text.readline()
        for delimiter in _DELIMITERS:
            try:
                headings = [heading.strip(PADDING) for heading in _split(line, delimiter)]
                if len({standard_name(heading) for heading in headings} & {*REQUIRED}) < _HEADINGS_ENOUGH:
                    continue
                names = standard_names(headings, f"{source}, line {number}", supplied)
            except csv.Error:
                continue
            except BadFile as refusal:
                refusals.append(refusal)
                continue
            if first_row:
                raise fault(source, "line", first_row, None, f"this row is above the header, which is on line {number}")
            spaced = re.search(f'[{delimiter}] +"[^"\r\n{delimiter}]', text.sample)
            return _Header(source, number, delimiter, headings, names, spaced is not None)
        if not first_row and BOARD.search(line) and any(_is_like_a_row(line, each) for each in _DELIMITERS):
            first_row = number
    if refusals:
        raise refusals[0]
    raise BadFile(f"{source} is not a dataset: it has no header with the columns {', '.join(REQUIRED)}", "bad_file")


def _tables(text: Text, header: _Header) -> Generator[tuple[pa.Table, NDArray[np.int64]], None, None]:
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
                for row in np.flatnonzero(counts).tolist():
                    header.refuse_rows_in_cell(regular[place][row].as_py(), regular_lines.item(row), place)
            table = _without_spaces_and_quotes(regular) if header.spaces_before_quotes else regular
            if ragged:
                # Fit them to the header, and put them back in their places.
                fitted = map(header.fit, ragged.values(), ragged_lines.tolist())
                table = pa.concat_tables([table, pa.table(list(zip(*fitted, strict=True)), schema=table.schema)])
                table = table.take(np.argsort(np.concatenate([regular_lines, ragged_lines])))
            is_data = _data_rows(table, header, lines)
            yield (table, lines) if is_data.all() else (table.filter(is_data), lines[is_data])
    except pa.ArrowInvalid:
        # Every cell is text and ragged rows are set aside, so Arrow refuses only a row that does not end.
        raise fault(header.source, "line", line, None, f"{TOO_LONG}; {_OPEN_QUOTE}") from None


def _batches(text: Text, header: _Header) -> Iterator[tuple[pa.Table, dict[int, str]]]:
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
        # A row's number counts the rows of both kinds, from 1.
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


def _data_rows(table: pa.Table, header: _Header, lines: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Which rows are neither empty nor the header again. One column picks out the few that may be."""
    keys = pc.utf8_lower(pc.utf8_trim(table[header.names.index(header.key)], PADDING + '"'))
    is_data = np.array(pc.invert(pc.is_in(keys, pa.array(["", header.key], pa.large_string()))))
    doubtful = np.flatnonzero(~is_data)
    rows = (list(row.values()) for row in table.take(doubtful).to_pylist())
    is_data[doubtful] = list(map(header.is_data, rows, lines[doubtful].tolist()))
    return is_data
