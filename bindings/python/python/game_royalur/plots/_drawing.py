"""Figures, colours and the board, in matplotlib. On a board a square is one unit wide, and a1 is at the origin."""

from __future__ import annotations

import io
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import Move, Position, Rules
from ..support import require
from ._decisions import rosettes

if not TYPE_CHECKING:
    require("matplotlib", "plot")

from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrowPatch, Polygon, Rectangle

INK, FAINT, LAPIS, RED, GREEN, ORANGE = "#2b2622", "#6b6257", "#1f3a68", "#b5402f", "#15803d", "#c9500a"
BLANK, WOOD, SHELL = "#ebe8e2", "#e0c694", "#f3e3bd"
BLUES = LinearSegmentedColormap.from_list("blues", ["#fdfaf1", "#a9c6e4", "#4f7fba", LAPIS])
REDS = LinearSegmentedColormap.from_list("reds", ["#fdfaf1", "#f0b98a", "#c85a3c", "#7d2117"])
RED_TO_BLUE = LinearSegmentedColormap.from_list("red to blue", ["#8f2a1c", "#e89c74", "#fdfaf1", "#86add8", LAPIS])


class Picture(Figure):
    """A figure that a notebook shows, and that pyplot neither needs to close nor shows a second time."""

    def _repr_png_(self) -> bytes:
        self.savefig(content := io.BytesIO(), format="png")
        return content.getvalue()


def new_figure(title: str, caption: str, width: float, height: float) -> Figure:
    """The sizes are in inches, and the heading adds to the height."""
    heading = 0.7
    figure = Picture(figsize=(width, height + heading), dpi=100, facecolor="white")
    figure.set_layout_engine("constrained", rect=(0, 0, 1, height / (height + heading)))
    for text, drop, style in ((title, 0.1, {"size": 14, "weight": "bold"}), (caption, 0.4, {"size": 10})):
        figure.text(0.12 / width, 1 - drop / (height + heading), text, style, color=INK, va="top", parse_math=False)
    return figure


def ink_on(colour: Any) -> str:
    return "white" if np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) < 0.52 else INK


def _point(place: str, row: int = 0) -> tuple[float, float]:
    """A side's hand and home are in the gaps of its row."""
    if place in ("hand", "home"):
        return 4 + (place == "home"), row
    return ord(place[0]) - ord("a"), int(place[1]) - 1


def _draw_board(axes: Axes, rules: Rules, colours: Mapping[str, Any], plain: str) -> None:
    axes.set(xlim=(-0.6, 7.6), ylim=(-0.6, 2.6), aspect="equal", frame_on=False)
    axes.set_xticks(range(8), list("abcdefgh"))
    axes.set_yticks(range(3), list("123"))
    axes.tick_params(length=0, pad=1, labelsize=9, labelcolor=FAINT)
    for square in sorted({*rules.places("light")[1:-1], *rules.places("dark")[1:-1]}):
        (x, y), colour = _point(square), colours.get(square, plain)
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=colour, edgecolor=INK, linewidth=1))
    angles = np.linspace(0, 2 * np.pi, 129)
    petals = (0.35 + 0.11 * abs(np.cos(4 * angles))) * np.array([np.cos(angles), np.sin(angles)])
    for square in sorted(rosettes(rules)):
        colour = ink_on(colours.get(square, plain))
        axes.add_patch(Polygon(petals.T + _point(square), fill=False, edgecolor=colour, linewidth=0.9, alpha=0.6))


def draw_heatmap(
    axes: Axes,
    rules: Rules,
    values: Mapping[str, float],
    scale: Colormap,
    limits: tuple[float, float],
    format_value: Callable[[float], str],
) -> None:
    """A value on each place that has one."""
    colours = {place: scale(np.interp(value, limits, (0, 1))) for place, value in values.items() if not np.isnan(value)}
    _draw_board(axes, rules, colours, BLANK)
    for place, colour in colours.items():
        (x, y), style = _point(place), {"ha": "center", "va": "center_baseline", "color": ink_on(colour)}
        if place in ("hand", "home"):
            axes.add_patch(Circle((x, y), 0.44, facecolor=colour, edgecolor=INK, linewidth=0.8))
            axes.text(x, y + 0.18, place, style, size=7.5)
            y -= 0.1
        axes.text(x, y, format_value(values[place]), style, size=10)


def draw_position(axes: Axes, position: Position, arrows: Mapping[str, Move]) -> None:
    """`arrows` are moves of light, by colour."""
    _draw_board(axes, position.rules, dict.fromkeys(rosettes(position.rules), SHELL), WOOD)
    for square, side in position.pieces.items():
        axes.add_patch(Circle(_point(square), 0.29, facecolor="white" if side == "light" else INK, edgecolor=INK))
    for row, colour in ((0, "light"), (2, "dark")):
        for place, count in (("hand", position.hand(colour)), ("home", position.home(colour))):
            axes.text(*_point(place, row), f"{place}\n{count}", ha="center", va="center", size=9, color=INK)
    for colour, move in arrows.items():
        start, end = _point(move.origin), _point(move.target)
        shrink = [14 if place in ("hand", "home") else 0 for place in (move.origin, move.target)]
        style: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 16, "linewidth": 2.6, "zorder": 5}
        bend = f"arc3,rad={0.3 if colour == GREEN else -0.3}"
        axes.add_patch(
            FancyArrowPatch(
                start, end, color=colour, connectionstyle=bend, shrinkA=shrink[0], shrinkB=shrink[1], **style
            )
        )
