"""Pictures that are tables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..datasets import Source
from ..errors import InvalidArgument
from ._decisions import ROLLS, rosettes
from ._drawing import BLANK, BLUES, INK, ink_on, new_figure
from ._libraries import pd
from ._study import Study, as_study

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_KINDS = {"to a rosette": "#f2cf7a", "enter": "#b9d2ec", "advance": "#c5e1bf"}


def tactics(rows: Source | Study, *, perfect: bool = False) -> Figure:
    """How often each kind of move is the best, by roll and by stage. `perfect` adds the solved table's opinion."""
    study = as_study(rows)
    tables = [study.tactics(), study.tactics("roll").rename("roll {}".format), study.tactics("stage")]
    if perfect:
        tables.append(study.tactics(perfect=True).rename({"all": "all, by\nperfect"}))
    caption = "Of the choices between such a move and one of another kind"
    figure = new_figure("How often it is right to \N{HORIZONTAL ELLIPSIS}", caption, 9.8, 3.1)
    axes, left, places = figure.add_subplot(), 0.0, []
    for table in tables:
        for _, shares in table.iterrows():
            places.append(left)
            for line, share in enumerate(shares):
                if np.isnan(share):
                    _cell(axes, left, line, "", BLANK)
                else:
                    _cell(axes, left, line, f"{share:.0%}", BLUES(share))
            left += 1
        left += 0.25
    _label(axes, places, list(pd.concat(tables).index), list(tables[0].columns))
    return figure


def openings(rows: Source | Study, steps: int = 6) -> Figure:
    """The usual best move for each early placing of the mover's pieces, and each roll; see `Study.openings`."""
    study = as_study(rows)
    table, rosette_squares = study.openings(steps).reset_index(), rosettes(study.rules)
    if table.empty:
        raise InvalidArgument(f"these rows have no best move within the first {steps} steps of a game")
    placings = list(table["pieces"].unique())
    caption = "The move that is most often best, and how often. Grey: no choice, or no rows"
    figure = new_figure("Openings", caption, 7.6, 0.9 + 0.33 * len(placings))
    axes = figure.add_subplot()
    cells = {(line, roll): ("", BLANK) for line in range(len(placings)) for roll in ROLLS}
    for pieces, roll, move, share, _ in table.to_numpy():
        origin, target = move.split("-")
        kind = "to a rosette" if target in rosette_squares else "enter" if origin == "hand" else "advance"
        cells[placings.index(pieces), roll] = f"{move}  {share:.0%}", _KINDS[kind]
    for (line, roll), (text, colour) in cells.items():
        _cell(axes, roll, line, text, colour)
    _label(axes, ROLLS, [f"roll {roll}" for roll in ROLLS], placings)
    axes.set_ylabel("your pieces on the board", color=INK)
    swatches = [axes.fill([], [], color=colour)[0] for colour in _KINDS.values()]
    axes.legend(swatches, _KINDS, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=len(_KINDS), frameon=False)
    return figure


def _cell(axes: Axes, x: float, y: float, text: str, colour: Any) -> None:
    axes.bar(x, 1, width=1, bottom=y - 0.5, color=colour, edgecolor="white", linewidth=2)
    axes.text(x, y, text, ha="center", va="center_baseline", size=10, color=ink_on(colour))


def _label(axes: Axes, places: Sequence[float], columns: Sequence[str], lines: Sequence[str]) -> None:
    axes.set(xlim=(places[0] - 0.5, places[-1] + 0.5), ylim=(len(lines) - 0.5, -0.5), frame_on=False)
    axes.set_xticks(places, columns)
    axes.set_yticks(range(len(lines)), lines)
    axes.xaxis.tick_top()
    axes.tick_params(length=0, labelsize=10, labelcolor=INK)
