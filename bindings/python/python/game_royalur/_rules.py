"""Sides and rule sets."""

from __future__ import annotations

import enum
import functools
from typing import Literal, SupportsInt, TypeAlias

from . import _native
from ._pickling import Versioned
from .errors import InvalidArgument


class Side(str, enum.Enum):
    """Light or dark. A side equals its text, which every call accepts in its place.

    >>> print(ur.Side.LIGHT.other)
    dark
    >>> ur.Side.DARK == "dark"
    True
    """

    LIGHT = "light"
    DARK = "dark"

    @property
    def other(self) -> Side:
        """The opponent."""
        return Side.DARK if self is Side.LIGHT else Side.LIGHT

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Side.{self.name}"


SIDES = {_native.UR_LIGHT: Side.LIGHT, _native.UR_DARK: Side.DARK}


def side_number(side: str) -> int:
    for number, known in SIDES.items():
        if side == known:
            return number
    raise InvalidArgument(f"a side is 'light' or 'dark', not {side!r}")


def optional_side(number: int) -> Side | None:
    return None if number == _native.UR_NONE else SIDES[number]


# There are few rule sets, and loops read their fields.
_info = functools.cache(_native.rules_info)


def _field_text(value: object) -> str:
    plain = value.item() if hasattr(value, "item") else value  # NumPy's flags are not Python's
    return str(int(plain) if isinstance(plain, bool) else plain)


class Rules(Versioned):
    """A rule set: `finkel`, `masters` or `blitz`, with any fields changed in the text or by keyword.

    >>> ur.Rules("masters pieces=3") == ur.Rules("masters", pieces=3)
    True
    >>> ur.Rules().roll_chances
    (0.0625, 0.25, 0.375, 0.25, 0.0625)
    """

    __slots__ = ("_code",)
    _code: int

    def __new__(cls, rules: RulesLike = "finkel", **fields: str | SupportsInt) -> Rules:
        if not isinstance(rules, Rules | str):
            raise TypeError(f"rules are a Rules or its text, not {type(rules).__name__}")
        code = rules._code if isinstance(rules, Rules) else _native.rules_parse(rules)
        for field, value in fields.items():
            code = _native.rules_with_field(code, field, _field_text(value))
        return cls._from_state(code)

    @classmethod
    def _from_state(cls, state: int) -> Rules:
        rules = object.__new__(cls)
        rules._code = state
        return rules

    def _state(self) -> int:
        return self._code

    @property
    def code(self) -> int:
        """The number that stands for these rules in the C API, in every release."""
        return self._code

    @property
    def short_form(self) -> str:
        """The shortest text for these rules, for tables and messages. `str` gives the text that files store.

        >>> ur.Rules(pieces=4).short_form
        'finkel pieces=4'
        """
        return _native.rules_short_form(self._code)

    @property
    def route(self) -> Literal["short", "long"]:
        """The way from the hand to home."""
        return _native.route_name(_info(self._code)["route"])

    @property
    def dice(self) -> int:
        """3 or 4."""
        return _info(self._code)["dice"]

    @property
    def zero_rolls(self) -> int:
        """What a throw with no mark is worth: 0 or 4."""
        return _info(self._code)["zero_rolls"]

    @property
    def safe_rosettes(self) -> bool:
        """Whether a piece on a rosette is safe from capture."""
        return bool(_info(self._code)["safe_rosettes"])

    @property
    def pieces(self) -> int:
        """The pieces of each side: 1 to 7."""
        return _info(self._code)["pieces"]

    @property
    def captures_grant_rolls(self) -> bool:
        """Whether a capture keeps the turn."""
        return bool(_info(self._code)["captures_grant_rolls"])

    @property
    def route_length(self) -> int:
        """The squares on the route: 14 or 16."""
        return _info(self._code)["route_length"]

    @property
    def roll_chances(self) -> tuple[float, ...]:
        """The chance of each roll from 0 to 4."""
        info = _info(self._code)
        return tuple(weight / info["throws"] for weight in info["weights"])

    def places(self, side: str) -> tuple[str, ...]:
        """The place at each step of a side's route, from `hand` at step 0 to `home`.

        >>> ur.Rules().places("dark")[:6]
        ('hand', 'd3', 'c3', 'b3', 'a3', 'a2')
        """
        route, number = _info(self._code)["route"], side_number(side)
        steps = range(self.route_length + 2)
        return tuple(_native.place_name(_native.route_place(route, number, step)) for step in steps)

    def count_positions(self) -> int:
        """The number of positions with either side to move, unreachable and finished ones included."""
        return _native.rules_count_positions(self._code)

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._code)

    def __str__(self) -> str:
        return _native.rules_text(self._code)

    def __repr__(self) -> str:
        return f"Rules({self.short_form!r})"


RulesLike: TypeAlias = Rules | str

FINKEL = Rules()
