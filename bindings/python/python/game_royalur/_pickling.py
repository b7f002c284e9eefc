"""Pickles that carry a format version. Stored pickles name the `restore` functions and their class, so none may move.

A user's subclass is pickled as the package's class and what the subclass adds to it. As with any other Python object,
its `__init__` is not run again, and its `__getstate__` and `__setstate__` are heeded.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable
from types import MemberDescriptorType
from typing import Any, ClassVar, TypeVar

from .errors import Unsupported

_Object = TypeVar("_Object")


class Versioned:
    """Pickles and copies an object as its `_state()`, which `_from_state` turns back into one."""

    __slots__ = ()
    _FORMAT: ClassVar[int] = 1

    def _state(self) -> Any:
        """By default, the fields that make a dataclass."""
        return tuple(getattr(self, name) for name, field in _fields(_base_of(type(self))).items() if field.init)

    @classmethod
    def _from_state(cls, state: Any) -> Any:
        return cls(*state)

    def _as_subclass(self, cls: type[Any]) -> Any:
        """The same value as an object of a subclass. A class of the extension has its own way."""
        made = object.__new__(cls)
        _assign(made, getattr(self, "__dict__", {}) | _slots(self, type(self).__mro__))
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        cls, base = type(self), _base_of(type(self))
        if cls is base:
            return restore, (cls, self._FORMAT, self._state())
        return restore_subclass, (cls, base, base._FORMAT, base._state(self)), _additions(self, base)


def restore(cls: type[Versioned], version: int, state: object) -> Any:
    if version != cls._FORMAT:
        raise Unsupported(
            f"this {cls.__name__} was pickled in format {version}, and this release reads format {cls._FORMAT}",
            "unsupported",
        )
    return cls._from_state(state)


def restore_subclass(cls: type[Versioned], base: type[Versioned], version: int, state: object) -> Any:
    return restore(base, version, state)._as_subclass(cls)


def copy_additions(original: _Object, twin: _Object, memo: dict[int, Any] | None = None) -> _Object:
    """Give `twin` what a subclass adds to `original`, for a class that copies itself. With a `memo` it is deep."""
    base = _base_of(type(original))
    if type(original) is base or (state := _additions(original, base)) is None:
        return twin
    if memo is not None:
        memo[id(original)] = twin
        state = copy.deepcopy(state, memo)
    if hasattr(twin, "__setstate__"):
        twin.__setstate__(state)
    else:
        for attributes in state if isinstance(state, tuple) else [state]:
            _assign(twin, attributes or {})
    return twin


def _base_of(cls: type[Any]) -> Any:
    """The nearest class of the package's, or `cls` itself if it builds on `Versioned` alone."""
    for base in cls.__mro__:
        if base.__module__.startswith("game_royalur.") and base is not Versioned:
            return base
    return cls


def _additions(instance: Any, base: type[Any]) -> Any:
    """What a subclass adds, in the form of Python's own `__getstate__`."""
    if getattr(type(instance), "__getstate__", None) is not getattr(object, "__getstate__", None):
        return instance.__getstate__()
    # The base's state holds its fields, and makes its handles again.
    attributes = {
        name: value
        for name, value in getattr(instance, "__dict__", {}).items()
        if name not in _fields(base) and not type(value).__module__.startswith("game_royalur._native")
    }
    slots = _slots(instance, (cls for cls in type(instance).__mro__ if cls not in base.__mro__))
    return (attributes or None, slots) if slots else attributes or None


def _fields(cls: type[Any]) -> dict[str, Any]:
    return getattr(cls, "__dataclass_fields__", {})


def _slots(instance: object, classes: Iterable[type[Any]]) -> dict[str, Any]:
    """The values in the slots that these classes declare."""
    names = (name for cls in classes for name, member in vars(cls).items() if isinstance(member, MemberDescriptorType))
    return {name: getattr(instance, name) for name in names if hasattr(instance, name)}


def _assign(instance: object, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        object.__setattr__(instance, name, value)  # a frozen dataclass refuses `setattr`
