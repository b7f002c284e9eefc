"""Games."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

from . import _native
from ._arguments import File, Seed, as_roll, seed_bytes, write_text
from ._look import Scheme, styled_svg
from ._move import Move, MoveLike
from ._pickling import Versioned, copy_additions
from ._position import Position, PositionLike
from ._rules import FINKEL, Rules, RulesLike, Side, optional_side, side_number
from .errors import IllegalMove, InvalidArgument, MalformedText

Ending: TypeAlias = Literal["home", "ply_cap", "resign"]

_ENDINGS: dict[int, Ending] = {
    _native.UR_BY_HOME: "home",
    _native.UR_BY_PLY_CAP: "ply_cap",
    _native.UR_BY_RESIGN: "resign",
}
_FORMATS = {"record": _native.UR_GAME_FORMAT_RECORD, "json": _native.UR_GAME_FORMAT_JSON}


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

    __slots__ = ("__weakref__",)

    if TYPE_CHECKING:
        # The extension's own members, declared again with the package's `Move`.
        @property
        def legal_moves(self) -> tuple[Move, ...]: ...
        def play(self, move: _native.Move | str) -> Move: ...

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
        if rules is None and isinstance(seed, str) and _is_rules(seed):
            warnings.warn(f"{seed!r} is taken as the seed, not as the rules; those go in rules=", stacklevel=2)
        if first is None and position is None and rolls is None:
            begun = _native.game_seeded((FINKEL if rules is None else Rules(rules)).code, seed_bytes(seed))
        else:
            begun = _begin_at(_starting_position(position, rules, first), seed, rolls)
        return cls._like(begun)._play_out(moves, resigned)

    def _play_out(self, moves: Iterable[MoveLike] | str, resigned: str | None) -> Game:
        for move in moves.split() if isinstance(moves, str) else moves:
            self.play(move)
        if resigned is not None:
            self.resign(resigned)
        return self

    @classmethod
    def _like(cls, original: _native.Game) -> Game:
        return _native.Game.__new__(cls, original)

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
            if isinstance(file, str) and "\n" in file and not os.path.exists(file):
                raise InvalidArgument("that is not a file's name; Game.from_record reads the text of a saved game")
            return cls._like(_native.game_load(file))
        if not hasattr(file, "read"):
            raise TypeError(f"a file is a path or an open file, not {type(file).__name__}")
        # One byte too many lets the engine refuse a larger file without all of it being read.
        return cls.from_record(file.read(_native.UR_SAVED_GAME_MAX + 1))

    def save(self, file: File, *, format: Literal["record", "json"] | None = None) -> None:
        """Write the record, or RoyalUr.net's JSON, to a path or an open file. A failure leaves what was at the path.

        Without a `format`, a path that ends in `.json` gets JSON.
        """
        if format not in (None, *_FORMATS):
            raise InvalidArgument(f"format is 'record' or 'json', not {format!r}")
        if isinstance(file, str | os.PathLike):
            self._save(file, None if format is None else _FORMATS[format])
        else:
            write_text(file, self.to_json() if format == "json" else self.to_record())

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
        cast = self._cast()
        return None if cast is None else cast.faces

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Every ply so far, lost turns included."""
        return tuple(
            Turn(Position._of(turn["position"]), turn["cast"].roll, turn["cast"].faces, turn["played"])
            for turn in self._turns()
        )

    @property
    def result(self) -> Result | None:
        """How the game ended; None while it goes on."""
        if not self.is_over:
            return None
        outcome = self._outcome()
        return Result(optional_side(outcome["winner"]), _ENDINGS[outcome["how"]])

    def resign(self, side: str | None = None) -> None:
        """End the game as a loss for a side, by default the one to move."""
        self._resign(side_number(self.position.side if side is None else side))

    def add_roll(self, roll: SupportsIndex | str) -> None:
        """Add a roll to a game whose rolls are given, as when following one on a real board.

        One that the dice cannot give is refused: under `masters`, a throw without a mark is a 4.
        """
        self._add_roll(_cast(roll, self.rules))

    def state(self) -> dict[str, Any]:
        """All that both players can see, as plain data. Unlike a record it has no seed, so a site may send it out.

        >>> state = ur.Game(rolls=[4]).state()
        >>> state["side"], state["roll"], state["hand"], [legal["move"] for legal in state["legal"]]
        ('light', 4, {'dark': 7, 'light': 7}, ['hand-a1'])
        """
        state: dict[str, Any] = json.loads(self._state_json())
        return state

    def copy(self) -> Game:
        """An independent game with the same past and the same dice to come. A subclass's attributes are shared."""
        return copy_additions(self, self._like(self))

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return copy_additions(self, self._like(self), memo)

    def _as_subclass(self, cls: type[Game]) -> Game:
        return cls._like(self)

    def _state(self) -> dict[str, Any]:
        """The arguments that make this game again, without those that are defaults."""
        seed, start, result = self.seed, self.start, self.result
        usual_start = start == Position(rules=self.rules).with_side(start.side)
        # The opening throws or a given position say who starts. With given rolls, light does by default.
        first_is_implied = self._has_opening() or not usual_start or (seed is None and start.side is Side.LIGHT)
        arguments = {
            "seed": seed,
            "rules": None if self.rules == FINKEL else str(self.rules),
            "first": None if first_is_implied else str(start.side),
            "position": None if usual_start else start,
            "rolls": None if seed else [cast.faces or cast.roll for cast in self._given_rolls()],
            "moves": " ".join(map(str, self._played())) or None,
            "resigned": str(result.winner.other) if result and result.winner and result.how == "resign" else None,
        }
        return {name: value for name, value in arguments.items() if value is not None}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Game:
        if "rolls" not in state:
            return Game.__new__(cls, **state)
        # A stored game may hold a roll that its dice cannot give, which would be refused if it were entered.
        start = _starting_position(state.get("position"), state.get("rules"), state.get("first"))
        begun = _native.game_scripted(start.code, [_cast(roll, start.rules) for roll in state["rolls"]])
        return cls._like(begun)._play_out(state.get("moves", ()), state.get("resigned"))

    def _played(self) -> list[Move]:
        return [turn["played"] for turn in self._turns() if turn["played"] is not None]

    def to_svg(self, *, seen_by: str = "light", scheme: Scheme = "light", named: bool = False) -> str:
        """The board as SVG, with the roll and the last move. The options are those of `Position.to_svg`."""
        return styled_svg(_native.Picture.from_game(self), seen_by, scheme, named)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        from . import _notebook

        frames = []
        for number, turn in enumerate(self._turns(), 1):
            position, cast, move = Position._of(turn["position"]), turn["cast"], turn["played"]
            picture = position._picture()
            picture.set_cast(cast)
            if move is not None:
                picture.add_arrow(move, _native.UR_ARROW_PLAYED, "")
            action = "has no move" if move is None else f"plays {move}"
            label = f"Turn {number} of {self.ply}: {position.side} rolls {cast.roll} and {action}"
            frames.append((label, picture.svg()))
        label = {0: "The start", 1: "After 1 turn"}.get(self.ply, f"After {self.ply} turns")
        return _notebook.replay([*frames, (label, self.to_svg())])

    def __eq__(self, other: object) -> bool:
        return self._state() == other._state() if isinstance(other, Game) else NotImplemented

    def __str__(self) -> str:
        return _native.Picture.from_game(self).text().rstrip("\n")

    def __repr__(self) -> str:
        arguments = self._state() | ({} if self.rules == FINKEL else {"rules": self.rules.short_form})
        return f"Game({', '.join(f'{name}={value!r}' for name, value in arguments.items())})"


def _is_rules(text: str) -> bool:
    try:
        Rules(text)
    except MalformedText:
        return False
    return True


def _starting_position(position: PositionLike | None, rules: RulesLike | None, first: str | None) -> Position:
    start = Position(position, rules)
    return start if first is None else start.with_side(first)


def _begin_at(start: Position, seed: Seed | None, rolls: Iterable[SupportsIndex | str] | None) -> _native.Game:
    if rolls is None:
        return _native.game_from_position(start.code, seed_bytes(seed))
    if seed is not None:
        raise InvalidArgument("a game takes a seed or rolls, not both")
    if isinstance(rolls, str) and rolls:
        raise TypeError("rolls are a list, such as [3, '0110'], not one text")
    return _native.game_with_rolls(start.code, [_cast(roll, start.rules) for roll in rolls])


def _cast(roll: SupportsIndex | str, rules: Rules) -> _native.Cast:
    return _native.Cast.of_faces(rules.code, roll) if isinstance(roll, str) else _native.Cast(as_roll(roll))


def decision_of(position: PositionLike | Game, roll: SupportsIndex | None, purpose: str) -> tuple[Position, int]:
    """A position with a roll, or a game with its own."""
    if isinstance(position, Game):
        if position.is_over:
            raise IllegalMove("the game is over", "game_over")
        return decision_of(position.position, position.roll if roll is None else roll, purpose)
    if roll is None:
        raise InvalidArgument(f"{purpose} needs a roll")
    return Position(position), as_roll(roll)
