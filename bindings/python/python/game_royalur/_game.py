"""Games."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex, TypeAlias

from . import _native
from ._arguments import File, Seed, as_roll, seed_bytes, write_text
from ._move import Move, MoveLike
from ._pickling import Versioned
from ._position import Position, PositionLike
from ._rules import FINKEL, Rules, RulesLike, Side, optional_side, side_number
from .errors import InvalidArgument

Ending: TypeAlias = Literal["home", "ply_cap", "resign"]
# The roll, the number of dice (0 if their faces are unknown), and a bit for each marked one.
Cast: TypeAlias = tuple[int, int, int]

_ENDINGS: tuple[Ending, ...] = ("home", "ply_cap", "resign")
# One byte more than the engine accepts, so that it refuses a larger file without all of it being read.
_MOST_TO_READ = (16 << 20) + 1


@dataclass(frozen=True)
class Result(Versioned):
    """How a game ended: by bringing every piece `home`, by `resign`ing, or drawn at the `ply_cap`."""

    winner: Side | None
    how: Ending

    def __str__(self) -> str:
        if self.winner is None:
            return "Drawn at the ply cap"
        return f"{self.winner.title()} has won" + (" by resignation" if self.how == "resign" else "")


@dataclass(frozen=True)
class Turn(Versioned):
    """One ply: the position before it, the roll, the dice's faces if known, and the move, or None if it was lost."""

    position: Position
    roll: int
    faces: str | None
    move: Move | None

    @property
    def side(self) -> Side:
        """Who rolled."""
        return self.position.side

    def __str__(self) -> str:
        return _native.lost_turn_display(self.roll) if self.move is None else self.move.display


class Game(_native.Game, Versioned):
    """A game, which rolls its own dice and passes lost turns by itself.

    The dice follow from `seed`, which is drawn from the system if none is given. Or give `rolls`, each a number or
    faces such as `"0110"`, and more later with `add_roll`. Without `first` or `position`, the sides of a seeded
    game throw to see who starts. `moves` are played at once, and then the side that has `resigned` does so.

    >>> game = ur.Game(rolls=[4, 2, 1])
    >>> game.side, game.roll, game.legal_moves
    (Side.LIGHT, 4, (Move('hand-a1'),))
    >>> game.play("hand-a1").lands_on_rosette
    True
    >>> game
    Game(rolls=[4, 2, 1], moves='hand-a1')
    """

    # The extension refills these at each change, since a loop reads them at every turn.
    __slots__ = {
        "__weakref__": None,
        "is_over": "Whether the game is won, drawn or resigned.",
        "legal_moves": "The moves that can be played now: from the hand first, then along the route.",
    }
    is_over: bool
    legal_moves: tuple[Move, ...]

    def __new__(
        cls,
        seed: Seed | None = None,
        rules: RulesLike | None = None,
        *,
        first: str | None = None,
        position: PositionLike | None = None,
        rolls: Iterable[SupportsIndex | str] | None = None,
        moves: Iterable[MoveLike] | str = (),
        resigned: str | None = None,
    ) -> Game:
        if first is None and position is None and rolls is None:
            begun = _native.game_seeded((FINKEL if rules is None else Rules(rules)).code, seed_bytes(seed))
        else:
            start = Position(position, rules)
            begun = _begin_at(start if first is None else start.with_side(first), seed, rolls)
        game = cls._like(begun)
        for move in moves.split() if isinstance(moves, str) else moves:
            game.play(move)
        if resigned is not None:
            game.resign(resigned)
        return game

    @classmethod
    def _like(cls, original: _native.Game) -> Game:
        game = _native.Game.__new__(cls, original)
        game._fill_slots()
        return game

    @classmethod
    def from_record(cls, text: str | bytes) -> Game:
        """Replay a saved game: a record, or RoyalUr.net's JSON.

        >>> game = ur.Game(seed=1, first="dark")
        >>> ur.Game.from_record(game.to_record()) == game
        True
        """
        if not isinstance(text, str | bytes):
            raise TypeError(f"a record is text or bytes, not {type(text).__name__}; Game.load reads files")
        return cls._like(_native.game_from_bytes(text.encode(errors="replace") if isinstance(text, str) else text))

    @classmethod
    def load(cls, file: File) -> Game:
        """Replay the game saved at a path or in an open file."""
        if isinstance(file, str | os.PathLike):
            return cls._like(_native.game_load(file))
        if not hasattr(file, "read"):
            raise TypeError(f"a file is a path or an open file, not {type(file).__name__}")
        return cls.from_record(file.read(_MOST_TO_READ))

    def save(self, file: File, *, format: Literal["record", "json"] | None = None) -> None:
        """Write the record, or RoyalUr.net's JSON, to a path or an open file. A failure leaves what was at the path.

        Without a `format`, a path that ends in `.json` gets JSON.
        """
        if format is None:
            is_json = isinstance(file, str | os.PathLike) and os.fsdecode(file).lower().endswith(".json")
            format = "json" if is_json else "record"
        if format not in ("record", "json"):
            raise InvalidArgument(f"format is 'record' or 'json', not {format!r}")
        if format == "json":
            write_text(file, self.to_json())
        elif isinstance(file, str | os.PathLike):
            self._save(file)
        else:
            write_text(file, self.to_record())

    @property
    def rules(self) -> Rules:
        """The rules."""
        return Rules._from_state(self._rules())

    @property
    def seed(self) -> bytes | None:
        """The seed, whether given or drawn; None if the rolls are given."""
        return self._seed() or None

    @property
    def position(self) -> Position:
        """The position now."""
        return Position._of(self._position())

    @property
    def start(self) -> Position:
        """The position before the first turn."""
        return Position._of(self._start())

    @property
    def side(self) -> Side | None:
        """The side to move; None once the game is over."""
        return optional_side(self._side())

    @property
    def faces(self) -> str | None:
        """What the dice show, a digit for each with 1 for marked; None without a roll, or for one given as a number."""
        return _faces(self._cast())

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Every ply so far, lost turns included."""
        return tuple(Turn(Position._of(code), cast[0], _faces(cast), move) for code, cast, move in self._turns())

    @property
    def result(self) -> Result | None:
        """How the game ended; None while it goes on."""
        how, winner = self._outcome()
        return Result(optional_side(winner), _ENDINGS[how - 1]) if how else None

    def resign(self, side: str | None = None) -> None:
        """End the game as a loss for a side, by default the one to move."""
        self._resign(side_number(self.position.side if side is None else side))

    def add_roll(self, roll: SupportsIndex | str) -> None:
        """Add a roll to a game whose rolls are given, as when following one on a real board."""
        self._add_roll(_cast(roll, self.rules))

    def copy(self) -> Game:
        """An independent game with the same past and the same dice to come."""
        return self._like(self)

    def __setattr__(self, name: str, value: object) -> None:
        if name in Game.__slots__:
            raise AttributeError(f"a game's {name} cannot be set")
        super().__setattr__(name, value)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def _state(self) -> dict[str, Any]:
        """The arguments that make this game again, without those that are defaults."""
        seed, start, result = self.seed, self.start, self.result
        usual_start = start == Position(rules=self.rules).with_side(start.side)
        first_is_implied = self._opening() or not usual_start or (seed is None and start.side is Side.LIGHT)
        arguments = {
            "seed": seed,
            "rules": None if self.rules == FINKEL else str(self.rules),
            "first": None if first_is_implied else str(start.side),
            "position": None if usual_start else start,
            "rolls": None if seed else [_faces(cast) or cast[0] for cast in self._given_rolls()],
            "moves": " ".join(str(move) for _, _, move in self._turns() if move is not None) or None,
            "resigned": str(result.winner.other) if result and result.winner and result.how == "resign" else None,
        }
        return {name: value for name, value in arguments.items() if value is not None}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Game:
        return Game.__new__(cls, **state)

    def _picture(self) -> _native.Picture:
        picture = _native.Picture(self._position())
        played = [move for _, _, move in self._turns() if move is not None]
        if played:
            picture.add_last_move(played[-1])
        if self.result is not None:
            picture.set_caption(str(self.result))
        elif self.roll is not None:
            picture.set_cast(self._cast())
        return picture

    def to_svg(self) -> str:
        """The board as SVG, with the roll and the last move."""
        return self._picture().svg()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        from ._notebook import game_html

        return game_html(self)

    def __eq__(self, other: object) -> bool:
        return self._state() == other._state() if isinstance(other, Game) else NotImplemented

    def __str__(self) -> str:
        return self._picture().text().rstrip("\n")

    def __repr__(self) -> str:
        return f"Game({', '.join(f'{name}={value!r}' for name, value in self._state().items())})"


def _begin_at(start: Position, seed: Seed | None, rolls: Iterable[SupportsIndex | str] | None) -> _native.Game:
    if rolls is None:
        return _native.game_from_position(start.code, seed_bytes(seed))
    if seed is not None:
        raise InvalidArgument("a game takes a seed or rolls, not both")
    return _native.game_with_rolls(start.code, [_cast(roll, start.rules) for roll in rolls])


def _cast(roll: SupportsIndex | str, rules: Rules) -> Cast:
    if not isinstance(roll, str):
        return as_roll(roll), 0, 0
    if len(roll) != rules.dice or roll.strip("01"):
        raise InvalidArgument(f"a roll is a number, or faces as {rules.dice} digits that are 0 or 1, not {roll!r}")
    marked = int(roll[::-1], 2)
    return _native.roll_of_faces(rules.code, marked), len(roll), marked


def _faces(cast: Cast) -> str | None:
    _, dice, marked = cast
    return f"{marked:0{dice}b}"[::-1] if dice else None
