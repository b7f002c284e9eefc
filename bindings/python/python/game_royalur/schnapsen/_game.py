"""A match to seven game points."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import cast

from .._arguments import Seed, flag, seed_bytes, whole_number
from .._native import schnapsen as native
from .._pickling import Versioned
from ..errors import InvalidArgument
from ._values import (
    SEATS,
    Card,
    DealResult,
    Event,
    Move,
    Seat,
    Variant,
    by_seat,
    card_seed,
    index_in,
    refusals,
    seat_or_none,
    variant_number,
)
from ._view import View


class Game(Versioned):
    """Deals of `schnapsen` or `sixtysix`, until `p1` or `p2` has seven game points.

    A seed of 32 bytes fixes the cards as in the other languages; any other is hashed to 32 first, and without one
    a fresh seed is drawn. `final_claim=False` allows no claim after the final trick, as Game::Schnapsen 0.01 does.
    `scores`, such as `{"p1": 2, "p2": 5}`, start it part-way.

    >>> game = ur.schnapsen.Game(seed=bytes(32), dealer="p2")
    >>> game.play("JC")
    (<Event: p1 leads JC>,)
    >>> game.play("follow QC")
    (<Event: p2 follows with QC>, <Event: p2 takes the trick>)
    >>> game.turn, game.view().points
    ('p2', {'p1': 0, 'p2': 5})
    """

    __slots__ = ("_game",)

    def __init__(
        self,
        variant: Variant = "schnapsen",
        *,
        seed: Seed | None = None,
        dealer: Seat = "p1",
        final_claim: bool = True,
        scores: Mapping[Seat, int] | None = None,
    ) -> None:
        self._game = native.Game(
            variant=variant_number(variant),
            final_claim=flag(final_claim, "final_claim"),
            seed=card_seed(seed_bytes(seed)),
            dealer=index_in(SEATS, dealer, "the dealer", "bad_deal"),
            scores=None if scores is None else _pair_of(scores),
        )

    @classmethod
    def from_record(cls, text: str | bytes) -> Game:
        """Restore a game from the text of `to_record`, or the bytes of a file that holds it."""
        if not isinstance(text, str | bytes):
            raise TypeError(f"a record is text or bytes, not {type(text).__name__}")
        game = cls.__new__(cls)
        game._game = native.Game.from_record(text.encode(errors="replace") if isinstance(text, str) else text)
        return game

    def to_record(self) -> str:
        """The setup and the moves, as `ur schnapsen play --resume` reads them. Its seed gives away every card."""
        return self._game.record()

    @property
    def variant(self) -> Variant:
        return cast(Variant, native.VARIANTS[self._game.state()["variant"]])

    @property
    def final_claim(self) -> bool:
        return bool(self._game.state()["final_claim"])

    @property
    def seed(self) -> bytes:
        """The 32 bytes that fix every deal."""
        return self._game.seed()

    @property
    def turn(self) -> Seat | None:
        """Who moves; None once the game is over."""
        return seat_or_none(self._game.state()["turn"])

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def winner(self) -> Seat | None:
        return seat_or_none(self._game.state()["winner"])

    @property
    def resigned(self) -> Seat | None:
        """Who gave up, if that is how the game ended."""
        winner = self.winner
        return SEATS[1 - SEATS.index(winner)] if winner and self.to_win[winner] else None

    @property
    def scores(self) -> dict[Seat, int]:
        """Down from 7 in Schnapsen, and up from 0 in Sixty-Six."""
        return by_seat(self._game.state()["scores"])

    @property
    def to_win(self) -> dict[Seat, int]:
        """The game points that each seat still needs."""
        return by_seat(self._game.state()["to_win"])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat on turn. A claim is legal even when it is false."""
        return tuple(map(Move._of, self._seen_by(None).hand()["moves"]))

    @property
    def history(self) -> tuple[Move, ...]:
        return tuple(map(Move._of, self._game.history()))

    @property
    def events(self) -> tuple[Event, ...]:
        return self._events_from(0)

    @property
    def deals(self) -> tuple[DealResult, ...]:
        """The results of the finished deals."""
        return tuple(event.result for event in self.events if event.result is not None)

    def view(self, seat: Seat | None = None) -> View:
        """What a seat can see. By default it is the seat on turn, or after the end `p1`."""
        return View._of(self._seen_by(seat))

    def play(self, move: Move | Card | str) -> tuple[Event, ...]:
        """Make a move, given as a `Move`, its text or a bare card, and return what happened.

        When a deal ends, the next is dealt. An `IllegalMove` leaves the game as it was.

        >>> try:
        ...     ur.schnapsen.Game(seed=1).play("claim")
        ... except ur.IllegalMove as error:
        ...     print(error.code)
        cannot_claim
        """
        if not isinstance(move, Move | Card | str):
            raise TypeError(f"a move is a Move, a Card or text, not {type(move).__name__}")
        fields = move._fields() if isinstance(move, Move) else self._seen_by(None).parse_move(str(move))
        with refusals():
            return self._events_from(self._game.play(fields))

    def resign(self, seat: Seat | None = None) -> None:
        """End the game as a loss for a seat, by default the one on turn. The scores stay as they are."""
        with refusals():
            self._game.resign(self._seat_number(seat))

    def undo(self) -> bool:
        """Take back a resignation, or else the last move of either seat. False if there is neither."""
        return self._game.undo()

    def copy(self) -> Game:
        return copy.copy(self)

    def _seat_number(self, seat: Seat | None) -> int:
        return index_in(SEATS, (self.turn or "p1") if seat is None else seat, "a seat")

    def _seen_by(self, seat: Seat | None) -> native.View:
        return self._game.view(self._seat_number(seat))

    def _events_from(self, first: int) -> tuple[Event, ...]:
        return tuple(Event._of(**fields) for fields in self._game.events(first))

    def _state(self) -> str:
        return self.to_record()

    @classmethod
    def _from_state(cls, state: str) -> Game:
        return cls.from_record(state)

    def __eq__(self, other: object) -> bool:
        return self.to_record() == other.to_record() if isinstance(other, Game) else NotImplemented

    def __repr__(self) -> str:
        status = f"won by {self.winner}" if self.is_over else f"{self.turn} to move"
        return f"<Game of {self.variant}, deal {self._game.state()['number']}, scores {self.scores}, {status}>"


def _pair_of(scores: Mapping[Seat, int]) -> list[int]:
    if not isinstance(scores, Mapping) or set(scores) != set(SEATS):
        raise InvalidArgument(f"scores are a mapping with the keys 'p1' and 'p2', not {scores!r}")
    return [whole_number(scores[seat], "a score", 0, 7) for seat in SEATS]
