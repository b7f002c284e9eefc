"""Write your own files as safely as the engine does."""

from . import _native
from ._arguments import FilePath

__all__ = ["replace"]


def replace(path: FilePath, content: bytes) -> None:
    """Write a file, so that afterwards it is either whole or as it was.

    A link is followed. An existing file keeps its permissions, and a pipe or a device is written directly.

    >>> ur.files.replace("notes.txt", b"all or nothing")
    """
    _native.file_replace(path, content)
