"""HTML for notebooks. It has no ids or style sheets, so outputs cannot interfere, and takes the theme's colours."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from . import _native
from ._position import PLAYED_ARROW

if TYPE_CHECKING:
    from ._analysis import Analysis
    from ._game import Game
    from ._match import MatchResult

_BOARD = "flex:0 1 auto;min-width:0"
_CELL = "padding:.3em .8em;border-bottom:1px solid #8886;color:inherit;font-variant-numeric:tabular-nums"
_BUTTON = "color:inherit;background:#8882;border:1px solid #888;border-radius:4px;padding:.2em .8em;cursor:pointer"
_HEADINGS = {None: "", "score": "Score", "utility": "Utility", "win_chance": "Win chance"}

# Handlers find their own output from `this`, and work wherever the HTML is put, which a <script> does not.
_SHOW_FRAME = (
    "const box = this.closest('.ur-game'), film = box.film ??= JSON.parse(box.dataset.film);"
    "const [label, tags] = film.frames[this.value];"
    "box.querySelector('.ur-board').innerHTML = tags.map(tag => film.tags[tag]).join('');"
    "box.querySelector('.ur-label').textContent = label"
)
_STEP = "const slider = this.parentNode.querySelector('input'); slider.stepUp({}); slider.oninput()"


def _table(caption: str, rows: Iterable[tuple[str, ...]]) -> str:
    """A table whose first row is its head, and whose last column holds numbers."""
    lines = []
    for number, row in enumerate(rows):
        tag, sides = "td" if number else "th", ["left"] * (len(row) - 1) + ["right"]
        cells = (
            f'<{tag} style="{_CELL};text-align:{side}">{escape(text)}</{tag}>'
            for text, side in zip(row, sides, strict=True)
        )
        lines.append(f'<tr style="background:none">{"".join(cells)}</tr>')
    return (
        '<table style="border-collapse:collapse;color:inherit;margin:0">'
        f'<caption style="caption-side:top;text-align:left;color:inherit;padding:.3em .8em">{escape(caption)}</caption>'
        f"{''.join(lines)}</table>"
    )


def analysis_html(analysis: Analysis) -> str:
    rows = [(str(rank), item.move.display, analysis._label(item.value)) for rank, item in enumerate(analysis, 1)]
    head = ("Rank", "Move", _HEADINGS[analysis.scale])
    table = _table(analysis.player, [head, *rows]) if rows else f"<p>{escape(str(analysis))}</p>"
    return (
        '<div class="ur-analysis" style="display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start">'
        f'<div style="{_BOARD}">{analysis.to_svg()}</div>{table}</div>'
    )


def match_html(result: MatchResult) -> str:
    rows = [
        (f"{result.a} against {result.b}", f"{result.games:,} games"),
        ("Won, lost, drawn", f"{result.wins:,}, {result.losses:,}, {result.draws:,}"),
        ("Win rate", f"{result.win_rate:.2%} ± {result.ci95:.2%}"),
    ]
    if result.mean_regret is not None:
        rows.append(("Adjusted for luck", f"{result.adjusted_win_rate:.2%} ± {result.adjusted_ci95:.2%}"))
        rows.append(("Mean regret of each", "{:.3%}, {:.3%}".format(*result.mean_regret)))
    return _table(f"{result.rules}, seed {result.seed.decode(errors='backslashreplace'):.40}", rows)


def game_html(game: Game) -> str:
    """The board as it stands, with controls that step back through the game."""
    frames = list(_frames(game))
    label, board = frames[-1]
    controls = (
        _button("Previous turn", "&#9664;&#xFE0E;", -1)
        + f'<input type="range" aria-label="Turn" min="0" max="{len(frames) - 1}" value="{len(frames) - 1}"'
        + f' style="flex:1;min-width:0" oninput="{escape(_SHOW_FRAME)}">'
        + _button("Next turn", "&#9654;&#xFE0E;", 1)
    )
    return (
        f'<div class="ur-game" style="width:fit-content;max-width:100%" data-film="{escape(_film(frames))}">'
        f'<div class="ur-board">{board}</div>'
        f'<div style="display:flex;gap:.5em;align-items:center;margin:.4em 0">{controls}</div>'
        f'<div class="ur-label" aria-live="polite">{escape(label)}</div></div>'
    )


def _button(title: str, symbol: str, steps: int) -> str:
    handler = escape(_STEP.format(steps))
    return f'<button type="button" aria-label="{title}" style="{_BUTTON}" onclick="{handler}">{symbol}</button>'


def _frames(game: Game) -> Iterable[tuple[str, str]]:
    """A label and a picture for each turn, then for the game as it stands."""
    for number, (turn, (code, cast, move)) in enumerate(zip(game.turns, game._turns(), strict=True), 1):
        picture = _native.Picture(code)
        picture.set_cast(cast)
        if move is not None:
            picture.add_arrow(move, PLAYED_ARROW, "")
        action = "has no move" if move is None else f"plays {move}"
        yield f"Turn {number} of {game.ply}: {turn.side} rolls {turn.roll} and {action}", picture.svg()
    yield f"After {game.ply} turn{'' if game.ply == 1 else 's'}" if game.ply else "The start", game.to_svg()


def _film(frames: list[tuple[str, str]]) -> str:
    """The frames as JSON in which each tag is spelled once, since the pictures are mostly alike."""
    numbers: dict[str, int] = {}
    packed = [
        (label, [numbers.setdefault(tag, len(numbers)) for tag in re.split("(?=<)", svg)]) for label, svg in frames
    ]
    return json.dumps({"tags": list(numbers), "frames": packed}, separators=(",", ":"))
