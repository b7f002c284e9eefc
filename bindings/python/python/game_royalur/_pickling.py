"""Pickles that carry a format version. Stored pickles name `restore` and their class, so neither may move."""

from __future__ import annotations

from typing import Any, ClassVar

from .errors import Unsupported


class Versioned:
    """Pickles and copies an object as its `_state()`, which `_from_state` turns back into one."""

    __slots__ = ()
    _FORMAT: ClassVar[int] = 1

    def _state(self) -> Any:
        """By default, the fields of a dataclass."""
        return tuple(getattr(self, name) for name in self.__dataclass_fields__)  # type: ignore[attr-defined]

    @classmethod
    def _from_state(cls, state: Any) -> Any:
        return cls(*state)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (type(self), self._FORMAT, self._state())


def restore(cls: type[Versioned], version: int, state: object) -> object:
    if version != cls._FORMAT:
        raise Unsupported(
            f"this {cls.__name__} was pickled in format {version}, and this release reads format {cls._FORMAT}",
            "unsupported",
        )
    return cls._from_state(state)
