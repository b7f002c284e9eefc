"""Cards, moves, events and results, and their numbers in the engine."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, SupportsIndex, TypeAlias

from .._arguments import whole_number
from .._native import UR_NONE
from .._native import schnapsen as native
from .._pickling import Versioned
from ..errors import Error, IllegalMove, InvalidArgument

Seat: TypeAlias = Literal["p1", "p2"]
Variant: TypeAlias = Literal["schnapsen", "sixtysix"]

SEATS: list[Seat] = native.SEATS


@dataclass(frozen=True, order=True, init=False)
class Card(Versioned):
    """A card, from its name (rank `A T K Q J 9`, then suit `S H D C`) or its id, from 1 to 24.

    >>> card = ur.schnapsen.Card("10h")
    >>> card, card.id, card.points, card.long_name
    (Card('TH'), 8, 10, 'ten of hearts')
    """

    id: int

    def __init__(self, card: str | SupportsIndex) -> None:
        number = native.card_named(card) if isinstance(card, str) else card
        object.__setattr__(self, "id", whole_number(number, "a card", 1, len(native.CARDS)))

    @property
    def rank(self) -> str:
        return str(self)[0]

    @property
    def suit(self) -> str:
        return str(self)[1]

    @property
    def points(self) -> int:
        return native.card_points(self.id)

    @property
    def long_name(self) -> str:
        return native.LONG_CARDS[self.id - 1]

    def __index__(self) -> int:
        return self.id

    def __str__(self) -> str:
        return native.CARDS[self.id - 1]

    def __repr__(self) -> str:
        return f"Card({str(self)!r})"


@dataclass(frozen=True)
class Move(Versioned):
    """A seat's `lead` or `follow` with a card, `marriage` in a suit, `claim`, `exchange`, `close` or `draw`."""

    seat: Seat
    kind: str
    card: Card | None = None
    suit: str | None = None
    value: int | None = field(default=None, compare=False)

    @classmethod
    def _of(cls, fields: dict[str, int]) -> Move:
        return cls(**_move_parts(**fields))

    def _fields(self) -> dict[str, int]:
        return {
            "card": 0 if self.card is None else Card(self.card).id,
            "suit": UR_NONE if self.suit is None else index_in(native.SUITS, self.suit, "a suit"),
            "seat": index_in(SEATS, self.seat, "a seat"),
            "kind": index_in(native.KINDS, self.kind, "a kind"),
            "value": 0,
        }

    def __str__(self) -> str:
        return native.move_text(self._fields())


@dataclass(frozen=True)
class Trick(Versioned):
    """A finished trick."""

    leader: Seat
    lead: Card
    follow: Card
    winner: Seat


@dataclass(frozen=True)
class Meld(Versioned):
    """A declared marriage, which is not `counted` until its seat has a trick."""

    seat: Seat
    suit: str
    value: int
    counted: bool


@dataclass(frozen=True)
class DealResult(Versioned):
    """How a deal ended.

    `how` is `claim`, `closed_out`, `beat_closer`, `false_claim`, `failed_close`, `last_trick` or `drawn`.
    `last_trick` is the seat that won the latest trick.
    """

    how: str
    winner: Seat | None
    game_points: int
    points: dict[Seat, int] = field(hash=False)
    tricks: dict[Seat, int] = field(hash=False)
    closed_by: Seat | None
    last_trick: Seat | None

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> DealResult:
        return cls(
            how=native.ENDINGS[fields["how"]],
            winner=seat_or_none(fields["winner"]),
            game_points=fields["game_points"],
            points=by_seat(fields["points"]),
            tricks=by_seat(fields["tricks"]),
            closed_by=seat_or_none(fields["closed_by"]),
            last_trick=seat_or_none(fields["last_trick"]),
        )


@dataclass(frozen=True, repr=False)
class Event(Versioned):
    """Something that both seats may know. It prints as a sentence.

    `kind` is that of a move, or `trick`, `deal_end` (with a `result`), `game_end` (with the `number` of deals) or
    `deal` (with its `number`, the turn-up as `card` and trumps as `suit`). `seat` is who moved, won or dealt.
    """

    kind: str
    seat: Seat | None
    card: Card | None
    suit: str | None
    value: int | None
    number: int | None
    result: DealResult | None
    text: str

    @classmethod
    def _of(cls, *, number: int, result: dict[str, Any] | None, text: str, **move: int) -> Event:
        ending = None if result is None else DealResult._of(result)
        return cls(**_move_parts(**move), number=number or None, result=ending, text=text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Event: {self.text}>"


def index_in(names: Sequence[str], name: str, what: str, code: str = "bad_argument") -> int:
    if name not in names:
        raise InvalidArgument(f"{what} is one of {', '.join(names)}, not {name!r}", code)
    return names.index(name)


def variant_number(variant: Variant) -> int:
    return index_in(native.VARIANTS, variant, "the variant", "bad_variant")


def card_seed(seed: bytes) -> bytes:
    return seed if len(seed) == native.UR_SCHNAPSEN_SEED_BYTES else native.seed_hash(seed)


def card_or_none(number: int) -> Card | None:
    return Card(number) if number else None


def seat_or_none(number: int) -> Seat | None:
    return None if number == UR_NONE else SEATS[number]


def _move_parts(*, seat: int, kind: int, card: int, suit: int, value: int) -> dict[str, Any]:
    """The fields that moves and events share, from their numbers."""
    return {
        "seat": seat_or_none(seat),
        "kind": native.KINDS[kind],
        "card": card_or_none(card),
        "suit": None if suit == UR_NONE else native.SUITS[suit],
        "value": value or None,
    }


def by_seat(pair: Sequence[int]) -> dict[Seat, int]:
    return dict(zip(SEATS, pair, strict=True))


@contextmanager
def refusals() -> Iterator[None]:
    """Raise a move that the rules refuse as an `IllegalMove` with the rules' own code."""
    try:
        yield
    except Error as error:
        if "refusal" not in error.detail:
            raise
        raise IllegalMove(str(error), str(error.detail["refusal"])) from None
