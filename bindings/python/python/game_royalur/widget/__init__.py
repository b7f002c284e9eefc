"""A game in a notebook. The engine here decides and draws everything, and the page only shows it."""

from __future__ import annotations

from importlib.resources import files
from typing import Any

from .. import _native
from .._arguments import require
from .._bot import BotLike, as_bot
from .._coach import Explanation, explain
from .._game import Game
from .._look import styled_svg
from .._move import Move, MoveLike
from .._rules import SIDES, side_number
from ..errors import InvalidArgument

require("anywidget", "widget")

import anywidget  # noqa: E402
import traitlets  # noqa: E402

__all__ = ["GameWidget"]


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


class GameWidget(anywidget.AnyWidget):
    """What `ur.play` returns. Its methods do what its buttons do."""

    _esm = _asset("widget.js")
    _css = _asset("board.css") + _asset("widget.css")
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game, opponent: BotLike | None = "medium", side: str = "light") -> None:
        if not isinstance(game, Game):
            raise TypeError(f"game is a Game, not {type(game).__name__}")
        if game.seed is None:
            raise InvalidArgument("this game's rolls are given, so it has no dice to play on with")
        bot, own_side = None if opponent is None else as_bot(opponent), SIDES[side_number(side)]
        super().__init__()
        self._game, self._bot, self._side, self._serial = game.copy(), bot, own_side, 0
        self._left: list[Game] = []
        self.on_msg(self._obey)
        self._go_on([])

    @property
    def game(self) -> Game:
        """The game, to save or `review`. If your own code changes it, the board catches up at the next click."""
        return self._game

    def play(self, move: MoveLike) -> Move:
        """Make your move, and have the opponent answer."""
        if not self._is_yours(self._game.side):
            self._go_on([])
        scenes: list[dict[str, str]] = []
        played = self._play(move, scenes)
        self._go_on(scenes)
        return played

    def hint(self) -> Explanation:
        """Show what each move is worth, and why."""
        explanation = explain(self._game, progress=False)
        self._show([], explanation[0].why, explanation)
        return explanation

    def undo(self) -> bool:
        """Return to your last choice, with the same roll, or else to the last game. False if there is neither."""
        if self._has_own_move():
            while self._game.undo() and not self._is_yours(self._game.side):
                pass
        elif self._left:
            self._game = self._left.pop()
        else:
            return False
        self._show([], "Taken back.")
        return True

    def new_game(self) -> None:
        """Begin again under the same rules, with other dice."""
        self._left.append(self._game)
        self._game = Game(rules=self._game.rules)
        self._go_on([])

    def _is_yours(self, side: str | None) -> bool:
        return self._bot is None or side == self._side

    def _has_own_move(self) -> bool:
        return any(turn.move and self._is_yours(turn.side) for turn in self._game.turns)

    def _play(self, move: MoveLike, scenes: list[dict[str, str]]) -> Move:
        """Adds a scene for the move, and one for each turn that is lost after it."""
        ply = self._game.ply
        played = self._game.play(move)
        for after, turn in enumerate(self._game.state()["latest"], ply + 1):
            scenes.append({"svg": self._svg(after, is_moving=turn["move"] is not None), "text": turn["text"]})
        return played

    def _go_on(self, scenes: list[dict[str, str]]) -> None:
        try:
            while self._bot is not None and not self._game.is_over and not self._is_yours(self._game.side):
                self._play(self._bot.choose(self._game), scenes)
        finally:
            self._show(scenes)

    def _choices(self) -> tuple[Move, ...]:
        return self._game.legal_moves if self._is_yours(self._game.side) else ()

    def _svg(self, ply: int, *, is_moving: bool = False, hint: Explanation | None = None) -> str:
        picture = _native.Picture.from_game_at(self._game, ply)
        for move in self._choices() if ply == self._game.ply else ():
            picture.add_choice(move)
        if hint:
            picture.add_arrow(hint[0].move, _native.UR_ARROW_BEST, "best")
        if is_moving:
            picture.add_motion()
        return styled_svg(picture, self._side, "auto", named=True)

    def _show(self, scenes: list[dict[str, str]], message: str = "", hint: Explanation | None = None) -> None:
        game, choices = self._game, self._choices()
        notes = {legal["move"]: legal["effects"] for legal in game.state()["legal"]}
        notes |= {str(item.move): f"{notes[str(item.move)]} {item.chance:.1%}".strip() for item in hint or ()}
        self._serial += 1
        self._shown = game.copy()
        self._view = {
            "serial": self._serial,
            "title": "Two players" if self._bot is None else f"You are {self._side}, against {self._bot}",
            "scenes": scenes or [{"svg": self._svg(game.ply, hint=hint), "text": ""}],
            "moves": [{"move": str(move), "note": notes[str(move)]} for move in choices],
            "message": message or (f"{game.result}." if game.result else ""),
            "can": {"hint": bool(choices), "undo": self._has_own_move() or bool(self._left), "new": True},
        }

    def _obey(self, _: object, request: dict[str, Any], __: object) -> None:
        # A second click may arrive before the page has seen the first one's answer.
        if request["serial"] != self._serial:
            return
        try:
            if self._game != self._shown:
                self._go_on([])
            elif request["action"] == "play":
                self.play(request["move"])
            else:
                {"hint": self.hint, "undo": self.undo, "new": self.new_game}[request["action"]]()
        except Exception as error:  # a bot of the user's own may raise anything, and no cell would show it
            self._show([], f"{type(error).__name__}: {error}")

    def __repr__(self) -> str:
        return f"{self._view.get('title')}\n{self._game}"
