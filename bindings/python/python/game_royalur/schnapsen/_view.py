"""What one seat knows."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .._native import schnapsen as native
from .._pickling import Versioned
from ._values import SEATS, Card, Meld, Move, Seat, Trick, Variant, by_seat, card_or_none, seat_or_none


@dataclass(frozen=True)
class View(Versioned):
    """One seat's hand and all that is public, at one moment. A notebook draws it, and `print` gives it as text.

    It holds neither the other hand, nor the talon, nor the seed. `shown` are the cards that the other seat has
    shown and still holds. In `phase` 2 nothing more is drawn, and suit must be followed.

    >>> view = ur.schnapsen.Game(seed=bytes(32), dealer="p2").view("p1")
    >>> view.hand
    (Card('JC'), Card('AS'), Card('AH'), Card('AD'), Card('JH'))
    >>> view.turn_up, view.talon_left, str(view.legal_moves[0])
    (Card('AC'), 10, 'exchange')
    """

    seat: Seat
    hand: tuple[Card, ...]
    legal_moves: tuple[Move, ...]
    other_hand_size: int
    shown: tuple[Card, ...]
    variant: Variant
    number: int
    ply: int
    turn: Seat | None
    dealer: Seat
    leader: Seat
    trump: str
    turn_up: Card | None
    lead: Card | None
    talon_left: int
    phase: int
    pending_draw: bool
    closed_by: Seat | None
    tricks: tuple[Trick, ...]
    melds: tuple[Meld, ...]
    points: dict[Seat, int] = field(hash=False)
    tricks_won: dict[Seat, int] = field(hash=False)
    scores: dict[Seat, int] = field(hash=False)
    to_win: dict[Seat, int] = field(hash=False)
    _source: native.View = field(compare=False)

    @classmethod
    def _of(cls, source: native.View) -> View:
        state = source.state()
        seat, hand, moves, other_hand_size, shown = source.hand()
        fields: dict[str, Any] = {
            **{name: state[name] for name in ("number", "ply", "talon_left", "phase")},
            **{name: seat_or_none(state[name]) for name in ("turn", "dealer", "leader", "closed_by")},
            **{name: card_or_none(state[name]) for name in ("turn_up", "lead")},
            **{name: by_seat(state[name]) for name in ("points", "tricks_won", "scores", "to_win")},
            "variant": native.VARIANTS[state["variant"]],
        }
        return cls(
            seat=SEATS[seat],
            hand=tuple(map(Card, hand)),
            legal_moves=tuple(map(Move._of, moves)),
            other_hand_size=other_hand_size,
            shown=tuple(map(Card, shown)),
            trump=native.SUITS[state["trump"]],
            pending_draw=bool(state["pending_draw"]),
            tricks=tuple(Trick(SEATS[by], Card(a), Card(b), SEATS[won]) for by, a, b, won in state["tricks"]),
            melds=tuple(Meld(SEATS[by], native.SUITS[suit], n, bool(paid)) for by, suit, n, paid in state["melds"]),
            _source=source,
            **fields,
        )

    def _state(self) -> bytes:
        return self._source.to_bytes()

    @classmethod
    def _from_state(cls, state: bytes) -> View:
        return cls._of(native.View.from_bytes(state))

    def __str__(self) -> str:
        return self._source.text()

    def __repr__(self) -> str:
        return f"<View of {self.seat} in deal {self.number}: {' '.join(map(str, self.hand))}>"

    def _repr_html_(self) -> str:
        return self._source.html()
