"""Pictures on the board."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import Move, Position, Rules, batch
from ..datasets import Source, to_moves
from ..errors import InvalidArgument
from ..support import whole_number
from ..typing import RulesLike
from ._drawing import BLUES, GREEN, INK, ORANGE, RED_TO_BLUE, REDS, draw_heatmap, draw_position, new_figure
from ._libraries import pd
from ._study import By, Study, as_study

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.colors import Colormap
    from matplotlib.figure import Figure
    from numpy.typing import ArrayLike

# The inches that a board takes, with its title and coordinates.
_WIDTH, _HEIGHT = 4.9, 2.35
# The worst disagreements are often one mistake in many settings, so each board is chosen from so many.
_CANDIDATES = 100
_MINUS = "\N{MINUS SIGN}"


def board(
    values: Mapping[str, float] | Mapping[int, float] | pd.Series[float] | pd.DataFrame | ArrayLike,
    *,
    column: str | None = None,
    title: str = "",
    rules: RulesLike | None = None,
    format: str | None = None,
) -> Figure:
    """Numbers of your own on the board, such as a model's weights. NaN leaves a place blank.

    `values` are by place: a square such as `d2`, `hand` or `home`. Or they are by step of light's route, as in
    `batch.steps` or a policy's scores. Or they are a dataset's rows, and then each square has the mean of a `column`,
    by default `utility`, over the moves from it. `format` is such as `.2f` or `{:.0f} pts`.

    >>> ur.plots.board({"hand": -1, "d2": 3.5, "home": 2}, title="My weights").savefig("weights.png")
    """
    if isinstance(values, pd.DataFrame):
        rules, values = _means_by_origin(values, column or "utility", rules)
    elif column is not None:
        raise InvalidArgument("column is for a dataset's rows")
    rules = Rules(rules or "finkel")
    by_place = _by_place(values, rules)
    finite = [value for value in by_place.values() if math.isfinite(value)]
    if not finite:
        raise InvalidArgument("there is no number to draw")
    low, high = min(finite), max(finite)
    most = max(high, -low) or 1.0
    colours, limits = (RED_TO_BLUE, (-most, most)) if low < 0 else (BLUES, (0.0, most))
    figure, (axes,) = _panels((title, ""), 1, 1)
    draw_heatmap(axes, rules, by_place, colours, limits, lambda value: _label(value, format))
    return figure


def _label(value: float, form: str | None) -> str:
    if form is None:
        form = ",.0f" if 100 <= abs(value) < 100_000 else ".3g"
    return (form.format(value) if "{" in form else f"{value:{form}}").replace("-", _MINUS)


def _means_by_origin(rows: pd.DataFrame, column: str, rules: RulesLike | None) -> tuple[Rules, pd.Series[float]]:
    if column not in rows or rows.empty:
        raise InvalidArgument(f"there are no rows with a column {column!r}")
    moves = to_moves(rows, rules=rules)
    found = Position.from_code(moves.positions[0]).rules
    return found, rows[column].astype(float).groupby(np.array(found.places("light"))[moves.actions]).mean()


def _by_place(values: Any, rules: Rules) -> dict[str, float]:
    route = rules.places("light")
    if hasattr(values, "keys") and any(isinstance(place, str) for place in values.keys()):  # noqa: SIM118
        by_place = {str(place).lower(): float(value) for place, value in values.items()}
        if unknown := sorted(by_place.keys() - {*route, *rules.places("dark")}):
            raise InvalidArgument(f"{unknown[0]!r} is not hand, home, or a square such as d2")
        return by_place
    if isinstance(values, Mapping | pd.Series):
        by_step = {step: float(value) for step, value in values.items()}
        if strange := [step for step in by_step if step not in range(batch.ACTIONS + 1)]:
            raise InvalidArgument(f"{strange[0]!r} is neither a place nor a step from 0 to {batch.ACTIONS}")
        return {place: by_step[step] for step, place in enumerate(route) if step in by_step}
    numbers = np.asarray(values, float)
    lengths = sorted({len(route) - 1, len(route), batch.ACTIONS, batch.ACTIONS + 1})
    if numbers.ndim != 1 or len(numbers) not in lengths:
        wanted = f"a mapping from places, or {' or '.join(map(str, lengths))} numbers by step"
        raise InvalidArgument(f"the values are {wanted}, not of shape {numbers.shape}")
    # No action leaves home.
    places = route[:-1] if len(numbers) == batch.ACTIONS else route
    return dict(zip(places, numbers.tolist(), strict=False))


def moves_from(rows: Source | Study, by: By = None) -> Figure:
    """How often the move from each square is the best. `by` gives a board for each `roll`, `stage`, or `both`."""
    study = as_study(rows)
    heading = (
        "How often it is best to move from a square",
        "Of the choices in which a piece can leave it. The mover has row 1",
    )
    return _heatmaps(study, _grouped(study.moves_from, by), heading, BLUES, (0, 1), "{:.0%}".format)


def moves_to(rows: Source | Study, by: By = None) -> Figure:
    """How often the move to each square is the best."""
    study = as_study(rows)
    heading = (
        "How often it is best to move to a square",
        "Of the choices in which a piece can reach it. The mover has row 1",
    )
    return _heatmaps(study, _grouped(study.moves_to, by), heading, BLUES, (0, 1), "{:.0%}".format)


def square_worth(rows: Source | Study, by: By = None, *, captures: bool = False) -> Figure:
    """By how much the move to each square beats the others; see `Study.square_worth`."""
    study = as_study(rows)
    table, unit = _grouped(partial(study.square_worth, captures=captures), by), "utility"
    if study.scale == "utility":
        unit = "steps"
    elif study.scale == "win_chance":
        table, unit = 100 * table, "points of win chance"
    most = _largest(table)
    caption = f"Landing there against the other moves, in {unit}" + ("" if captures else ", with no capture on offer")
    digits = 0 if most >= 100 else 1 if most >= 1 else 2

    def format_value(value: float) -> str:
        # Adding zero turns a negative zero into a positive one.
        rounded = round(value, digits) + 0.0
        text = f"{value / 1000:+.0f}k" if abs(value) >= 1000 else f"{rounded:+.{digits}f}"
        return text.replace("-", _MINUS)

    return _heatmaps(study, table, ("What a square is worth", caption), RED_TO_BLUE, (-most, most), format_value)


def regrets(rows: Source | Study, by: By = None) -> Figure:
    """What the dataset's best move from each square loses against perfect play. It takes the table from `solve`."""
    study = as_study(rows)
    table = 100 * _grouped(study.regrets, by)
    heading = f"Where {_name(study)} goes wrong", "Points of win chance lost, on average, by its moves from each square"
    return _heatmaps(study, table, heading, REDS, (0, _largest(table)), "{:.2f}".format)


def disagreements(rows: Source | Study, count: int = 6) -> Figure:
    """The positions in which the dataset's best move loses most against perfect play, one for each pair of moves."""
    study, count = as_study(rows), whole_number(count, "count", 1, 100)
    table = study.disagreements(_CANDIDATES * count).drop_duplicates(["move", "perfect"]).head(count)
    heading = (
        f"Where {_name(study)} and perfect play differ most",
        "Light to move. The dataset's move is orange, and the perfect one green",
    )
    figure, panels = _panels(heading, max(len(table), 1), 2)
    if table.empty:
        panels[0].set_axis_off()
        panels[0].text(0.5, 0.5, "They agree on every move.", ha="center", color=INK)
    for axes, (position, roll, move, perfect, regret) in zip(panels, table.to_numpy(), strict=False):
        draw_position(axes, Position(position, study.rules), {ORANGE: Move(move), GREEN: Move(perfect)})
        axes.set_title(
            f"Roll {roll}: {move} loses {100 * regret:.1f} points to {perfect}", size=11, color=INK, loc="left"
        )
    return figure


def _grouped(table: Callable[[By], pd.DataFrame], by: By) -> pd.DataFrame:
    """The whole game makes a fourth board beside its three stages."""
    return pd.concat([table(by), table(None).rename({"all": "whole"})]) if by == "stage" else table(by)


def _name(study: Study) -> str:
    return study.player or "the dataset"


def _largest(table: pd.DataFrame) -> float:
    return float(np.nanmax(np.abs(table.to_numpy()), initial=0)) or 1.0


def _panels(heading: tuple[str, str], count: int, across: int) -> tuple[Figure, list[Axes]]:
    across = min(across, count)
    down = math.ceil(count / across)
    zoom = 1.4 if across == 1 else 1
    figure = new_figure(*heading, zoom * _WIDTH * across, zoom * _HEIGHT * down)
    return figure, [figure.add_subplot(down, across, index + 1) for index in range(count)]


def _heatmaps(
    study: Study,
    table: pd.DataFrame,
    heading: tuple[str, str],
    colours: Colormap,
    limits: tuple[float, float],
    format_value: Callable[[float], str],
) -> Figure:
    """A board for each row of the table that has a value."""
    table = table.dropna(how="all")
    if table.empty:
        raise InvalidArgument("these rows leave nothing to draw: they lack the best moves, or others to compare with")
    figure, panels = _panels(heading, len(table), 3 if table.index.nlevels > 1 else 2)
    for axes, (group, values) in zip(panels, table.iterrows(), strict=True):
        draw_heatmap(axes, study.rules, dict(zip(table.columns, values, strict=True)), colours, limits, format_value)
        parts = [
            f"roll {part}" if isinstance(part, int) else f"{part} game" for part in np.array(group, object).ravel()
        ]
        axes.set_title("" if group == "all" else ", ".join(parts).capitalize(), size=11, color=INK, loc="left")
    return figure
