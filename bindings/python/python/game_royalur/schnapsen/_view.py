"""What one seat knows."""

from __future__ import annotations

from dataclasses import dataclass, field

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
        state, hand = source.state(), source.hand()
        for name in ("turn", "dealer", "leader", "closed_by"):
            state[name] = seat_or_none(state[name])
        for name in ("points", "tricks_won", "scores", "to_win"):
            state[name] = by_seat(state[name])
        state.update(
            variant=native.VARIANTS[state["variant"]],
            trump=native.SUITS[state["trump"]],
            turn_up=card_or_none(state["turn_up"]),
            lead=card_or_none(state["lead"]),
            pending_draw=bool(state["pending_draw"]),
            tricks=tuple(_trick(**fields) for fields in state["tricks"]),
            melds=tuple(_meld(**fields) for fields in state["melds"]),
        )
        return cls(
            seat=SEATS[hand["seat"]],
            hand=tuple(map(Card, hand["cards"])),
            legal_moves=tuple(map(Move._of, hand["moves"])),
            other_hand_size=hand["other_count"],
            shown=tuple(map(Card, hand["shown"])),
            _source=source,
            **state,
        )

    def hint(self) -> dict[Move, float]:
        """The legal moves, best first, each with the game points that the seat can expect of this deal after it."""
        return {Move._of(fields): game_points for fields, game_points in self._source.hint()}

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


def _trick(*, leader: int, lead: int, follow: int, winner: int) -> Trick:
    return Trick(SEATS[leader], Card(lead), Card(follow), SEATS[winner])


def _meld(*, seat: int, suit: int, value: int, counted: int) -> Meld:
    return Meld(SEATS[seat], native.SUITS[suit], value, bool(counted))
