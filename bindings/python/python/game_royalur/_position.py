"""Positions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import SupportsIndex, TypeAlias

from . import _native
from ._arguments import as_roll, whole_number
from ._look import Scheme, styled_svg
from ._move import Move, MoveLike
from ._pickling import Versioned
from ._rules import FINKEL, SIDES, Rules, RulesLike, Side, optional_side, side_number
from .errors import InvalidArgument


class Position(Versioned):
    """The pieces and the side to move, under a rule set. It is immutable; with no text it is the start.

    >>> position = ur.Position("4xx2/8/4xx2 l 7 0 7 0")
    >>> position.moves(roll=2)
    (Move('hand-c1'),)
    >>> position.play("hand-c1")
    Position('4xx2/8/2l1xx2 d 6 0 7 0')
    """

    __slots__ = ("_code",)
    _code: int

    def __new__(cls, text: PositionLike | None = None, rules: RulesLike | None = None) -> Position:
        if isinstance(text, Position):
            if rules is not None and Rules(rules) != text.rules:
                raise InvalidArgument(
                    f"the position has the rules {text.rules.short_form}, not {Rules(rules).short_form}"
                )
            return cls._of(text._code)
        if not (text is None or isinstance(text, str)):
            raise TypeError(f"a position is a Position or its text, not {type(text).__name__}; see Position.from_code")
        code = (FINKEL if rules is None else Rules(rules)).code
        return cls._of(_native.position_start(code) if text is None else _native.position_parse(code, text))

    @classmethod
    def from_code(cls, code: SupportsIndex) -> Position:
        """The position with this `code`, such as an item of a batch."""
        number = whole_number(code, "a position's code", 0, 2**64 - 1)
        _native.position_rules(number)  # refuses a number that is no position
        return cls._of(number)

    @classmethod
    def _of(cls, code: int) -> Position:
        position = object.__new__(cls)
        position._code = code
        return position

    @classmethod
    def _from_state(cls, state: int) -> Position:
        return cls.from_code(state)

    def _state(self) -> int:
        return self._code

    @property
    def code(self) -> int:
        """The 64-bit number that stands for the position and its rules, in batches and in every release."""
        return self._code

    @property
    def text(self) -> str:
        """The position on one line: rows 3, 2 and 1, the side to move, then light's and dark's hand and home."""
        return _native.position_text(self._code)

    @property
    def rules(self) -> Rules:
        """The rules that it is played under."""
        return Rules._from_state(_native.position_rules(self._code))

    @property
    def side(self) -> Side:
        """The side to move."""
        return SIDES[_native.position_board(self._code)["side"]]

    @property
    def winner(self) -> Side | None:
        """The side with every piece home."""
        return optional_side(_native.position_winner(self._code))

    @property
    def pieces(self) -> dict[str, Side]:
        """The occupied squares, each with its piece's side."""
        squares = _native.position_board(self._code)["squares"]
        return {_native.place_name(square): SIDES[piece - 1] for square, piece in enumerate(squares) if piece}

    def hand(self, side: str) -> int:
        """The pieces that a side has yet to enter."""
        return _native.position_board(self._code)["hand"][side_number(side)]

    def home(self, side: str) -> int:
        """The pieces that a side has brought home."""
        return _native.position_board(self._code)["home"][side_number(side)]

    def moves(self, roll: SupportsIndex) -> tuple[Move, ...]:
        """The legal moves for a roll, whatever its chance: from the hand first, then along the route."""
        return _native.position_moves(self._code, as_roll(roll))

    def play(self, move: MoveLike, roll: SupportsIndex | None = None) -> Position:
        """The position after a legal move. Without a roll, any that the move needs will do."""
        move = Move(move)
        return self._of(_native.position_play(self._code, None if roll is None else as_roll(roll), move))

    def with_side(self, side: str) -> Position:
        """The same pieces with this side to move."""
        return self._of(_native.position_with_side(self._code, side_number(side)))

    def passed(self) -> Position:
        """The same pieces with the other side to move, as after a lost turn."""
        return self.with_side("dark" if self.side == "light" else "light")

    def mirrored(self) -> Position:
        """The same situation with the colours, and rows 1 and 3, swapped."""
        return self._of(_native.position_mirrored(self._code))

    def _picture(self, roll: SupportsIndex | None = None) -> _native.Picture:
        picture = _native.Picture(self._code)
        if roll is not None:
            picture.set_cast(_native.Cast(as_roll(roll)))
        return picture

    def to_svg(
        self,
        *,
        roll: SupportsIndex | None = None,
        arrows: MoveLike | Iterable[MoveLike] | Mapping[MoveLike, str] = (),
        seen_by: str = "light",
        scheme: Scheme = "light",
        named: bool = False,
    ) -> str:
        """The board as SVG. `arrows` are moves, or a mapping from moves to short labels; the first stands out.

        The side that it is `seen_by` has its row at the bottom. Its `scheme` suits a `light` or a `dark` page, or with
        `auto` follows the page. If it is `named`, places have `data-place` and pieces `data-piece`, for scripts.
        """
        picture = self._picture(roll)
        if isinstance(arrows, Move | str):
            arrows = [arrows]
        labels = arrows if isinstance(arrows, Mapping) else dict.fromkeys(arrows, "")
        for index, (move, label) in enumerate(labels.items()):
            picture.add_arrow(Move(move), _native.UR_ARROW_OTHER if index else _native.UR_ARROW_BEST, str(label))
        return styled_svg(picture, seen_by, scheme, named)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._code)

    def __str__(self) -> str:
        return self._picture().text().rstrip("\n")

    def __repr__(self) -> str:
        rules = "" if self.rules == FINKEL else f", rules={self.rules.short_form!r}"
        return f"Position({self.text!r}{rules})"


PositionLike: TypeAlias = Position | str
