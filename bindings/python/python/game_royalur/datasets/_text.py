"""The text of a CSV file, in whichever encoding it was saved."""

from __future__ import annotations

import io
import math
import threading
import warnings
from typing import IO

from ._chunk import fault
from ._libraries import charset_normalizer

TOO_LONG = "a line has at most 1 MB"
_LINE_MAX = 1_000_000
# The bytes from which the encoding is found.
_HEAD_SIZE = 1_000_000
# Rows are nearly all ASCII, and their other letters are too few to tell one code page from another.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def _encoding(head: bytes) -> str:
    if len(head) == _HEAD_SIZE:
        # The cut may split a character. After two ASCII bytes it does not, in any of these encodings.
        head = head[: next((end for end in range(len(head), 0, -2) if head[end - 2 : end].isascii()), 0)]
    matches = charset_normalizer.from_bytes(head, cp_isolation=_ENCODINGS, threshold=math.inf)
    # The library ranks by how much a text is like prose, so alone it takes UTF-8 with a few symbols for cp1252.
    with_header = [match.encoding for match in matches if "game" in str(match).lower()]
    return "utf_8" if "utf_8" in with_header else next(iter(with_header), "cp1252")


class Text:
    """A file's text: first by lines, to find the header, and then as the UTF-8 that Arrow reads on its own thread."""

    closed = False

    def __init__(self, file: IO[bytes], source: str, block_size: int) -> None:
        """The file must be seekable. `block_size` is the characters that Arrow gets at once."""
        start = file.tell()
        head = file.read(_HEAD_SIZE)
        file.seek(start)
        encoding = _encoding(head)
        self.sample = head.decode(encoding, "ignore")
        self.lines_per_byte = len(self.sample.splitlines()) / max(len(head), 1)
        # cp1252 stands in for every code page, though it lacks five bytes. In Unicode, a bad byte becomes a surrogate,
        # so that its line can be told.
        self._text = io.TextIOWrapper(file, encoding, errors="replace" if encoding == "cp1252" else "surrogateescape")
        self._source = source
        self._block_size = block_size
        self._line = 1
        # An empty line stands for the header. Arrow would refuse a file without rows, and would go through a whole
        # file of ragged rows in search of its first batch.
        self._prefix = "\n"
        self._lock = threading.Lock()
        self._released = False

    def readline(self) -> str:
        line = self._text.readline(_LINE_MAX + 1)
        if len(line) > _LINE_MAX:
            raise fault(self._source, "line", self._line, None, TOO_LONG)
        self._line += 1
        return line.removeprefix("\N{BOM}")

    def read(self, size: int) -> bytes:
        with self._lock:
            block = "" if self._released else self._text.read(self._block_size)
        if len(block) < self._block_size:
            # DOS ends a file with this.
            block = block.removesuffix("\N{SUBSTITUTE}")
        try:
            content = (self._prefix + block).encode()
        except UnicodeEncodeError as error:
            line = self._line + block.count("\n", 0, error.start - len(self._prefix))
            encoding = self._text.encoding.replace("_", "-")
            message = f"the file's encoding was taken for {encoding}, but this line has another, such as Windows-1252"
            message += "; save it as UTF-8"
            raise fault(self._source, "line", line, None, message) from None
        if self._text.encoding == "cp1252" and "\N{REPLACEMENT CHARACTER}" in block:
            warnings.warn(f"{self._source} loses letters that are not Windows-1252; save it as UTF-8", stacklevel=2)
        self._prefix = ""
        self._line += block.count("\n")
        return content

    def release(self) -> None:
        """Stop reading the caller's file, and leave it open."""
        with self._lock:
            self._released = True
            if not self._text.closed:
                self._text.detach()
