"""Seeds, numbers, files and optional libraries, as every part of the package accepts them."""

from __future__ import annotations

import importlib
import io
import operator
import os
from types import ModuleType
from typing import IO, SupportsIndex, TypeAlias

from . import _native
from .errors import InvalidArgument

Seed: TypeAlias = bytes | bytearray | str | SupportsIndex
FilePath: TypeAlias = str | os.PathLike[str]
File: TypeAlias = FilePath | IO[str] | IO[bytes]


def seed_bytes(seed: Seed | None) -> bytes:
    """Text is its UTF-8 and an integer its decimal text. None draws a fresh seed from the system."""
    if seed is None:
        return _native.random_seed().encode()
    if isinstance(seed, str):
        return seed.encode()
    if hasattr(seed, "__index__"):
        return b"%d" % operator.index(seed)
    if isinstance(seed, bytes | bytearray | memoryview):
        return bytes(seed)
    raise TypeError(f"a seed is bytes, text or an integer, not {type(seed).__name__}")


def whole_number(value: SupportsIndex, name: str, least: int = 0, most: int = 2**63 - 1) -> int:
    """Check an integer argument, so that the error names it."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise InvalidArgument(f"{name} must be from {least} to {most:,}, not {number}")
    return number


def flag(value: object, name: str) -> bool:
    """The truth of an argument. Text that says no is refused, since Python would take it for True."""
    if isinstance(value, str) and value.strip().lower() in ("0", "false", "no", "off"):
        raise TypeError(f"{name} must be True or False, not the text {value!r}")
    return bool(value)


def as_roll(roll: SupportsIndex) -> int:
    return whole_number(roll, "a roll", 0, _native.UR_ROLL_MAX)


def write_text(file: File, text: str) -> None:
    """Write to a path, where a failure leaves what was there, or to an open file of either mode."""
    if isinstance(file, str | os.PathLike):
        return _native.file_replace(file, text.encode())
    if not hasattr(file, "write"):
        raise TypeError(f"a file is a path or an open file, not {type(file).__name__}")
    binary = isinstance(file, io.RawIOBase | io.BufferedIOBase) or "b" in str(getattr(file, "mode", ""))
    file.write(text.encode() if binary else text)  # type: ignore[arg-type]


def require(module: str, extra: str) -> ModuleType:
    """Import an optional library, or say which extra of this package brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"this needs {module}: pip install 'game-royalur[{extra}]'", name=module) from error
