"""The strategy tables, each against a plain count over Move objects, and their pictures."""

import io
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import mean

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import game_royalur as ur
from game_royalur import plots

SMALL = "pieces=3"
RULES = [SMALL, "masters pieces=3"]


@cache
def made(rules):
    return ur.dataset(12, seed=1, rules=rules, player="expectimax:2", forced=True, keep_duplicates=True)


@cache
def decisions(rules):
    """The position, roll, stage, and moves with their utilities, best first, of each choice."""
    ranked = defaultdict(dict)
    for (position, move), utility in zip(ur.datasets.to_moves(made(rules)), made(rules)["utility"], strict=True):
        ranked[position, move.roll][move] = utility
    return [(position, roll, stage(position), moves) for (position, roll), moves in ranked.items() if len(moves) > 1]


def progress(position, side):
    places = position.rules.places(side)
    on_board = sum(places.index(square) for square, owner in position.pieces.items() if owner == side)
    return on_board + position.home(side) * places.index("home")


def stage(position):
    way = position.rules.pieces * (position.rules.route_length + 1)
    return ("early", "middle", "late")[3 * max(progress(position, side) for side in ur.Side) // way]


def assert_means(table, samples):
    found = {(*group, name): value for group, row in table.iterrows() for name, value in row.dropna().items()}
    assert found == pytest.approx({key: mean(values) for key, values in samples.items()}, abs=1e-5)
    assert len(found) > 10


@pytest.mark.parametrize("rules", RULES)
def test_the_tables_of_squares(rules):
    study, places = plots.Study(made(rules)), ur.Rules(rules).places("light")
    origins, targets, worth, worth_with_captures = (defaultdict(list) for _ in range(4))
    for _, roll, when, moves in decisions(rules):
        for rank, (move, utility) in enumerate(moves.items()):
            target = roll, when, places[move.to_step]
            origins[roll, when, places[move.from_step]].append(rank == 0)
            targets[target].append(rank == 0)
            lead = utility - mean(value for other, value in moves.items() if other != move)
            worth_with_captures[target].append(lead)
            if not any(other.captures for other in moves):
                worth[target].append(lead)
    assert len(study) == len(decisions(rules))
    assert_means(study.moves_from("both"), origins)
    assert_means(study.moves_to("both"), targets)
    assert_means(study.square_worth("both"), worth)
    assert_means(study.square_worth("both", captures=True), worth_with_captures)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("perfect", [False, True])
def test_the_table_of_tactics(rules, perfect):
    kinds = {
        "capture": lambda move: move.captures,
        "take the middle rosette": lambda move: move.target == "d2",
        "leave the middle rosette": lambda move: move.origin == "d2",
        "take another rosette": lambda move: move.lands_on_rosette and move.target != "d2",
        "enter": lambda move: move.origin == "hand",
        "go home": lambda move: move.target == "home",
    }
    samples, bot = defaultdict(list), ur.Bot("perfect")
    for position, roll, when, moves in decisions(rules):
        best = bot.analyse(position, roll)[0].move if perfect else next(iter(moves))
        for name, is_of_kind in kinds.items():
            if len({is_of_kind(move) for move in moves}) == 2:
                samples[roll, when, name].append(is_of_kind(best))
    assert_means(plots.Study(made(rules)).tactics("both", perfect=perfect), samples)


def test_the_comparison_with_perfect_play():
    study, bot, places = plots.Study(made(SMALL)), ur.Bot("perfect"), ur.Rules().places("light")
    by_place, overall, losses = defaultdict(list), defaultdict(list), []
    for position, roll, when, moves in decisions(SMALL):
        values, best = {item.move: item.value for item in bot.analyse(position, roll)}, next(iter(moves))
        losses.append(max(values.values()) - values[best])
        by_place[roll, when, places[best.from_step]].append(losses[-1])
        overall[roll, when, "regret"].append(losses[-1])
        overall[roll, when, "agrees"].append(losses[-1] < 1e-4)
    assert_means(study.regrets("both"), by_place)
    assert_means(study.agreement("both"), overall)
    worst = study.disagreements(5)
    assert len(worst) == 5 and worst["regret"].is_monotonic_decreasing
    assert worst["regret"][0] == pytest.approx(max(losses))
    for text, roll, move, perfect, regret in worst.to_numpy():
        values = {item.move: item.value for item in bot.analyse(ur.Position(text, SMALL), roll)}
        assert values[perfect] - values[move] == pytest.approx(regret)


def test_perfect_labels_have_no_disagreement():
    study = plots.Study(ur.dataset(3, seed=1, rules=SMALL, player="perfect"))
    assert study.agreement().to_numpy().tolist() == [[1, 0]]
    assert study.disagreements().empty
    assert "They agree on every move." in texts(plots.disagreements(study))


def test_the_opening_table():
    answers = ["hand-c1", "d1-b1", "hand-c1"]
    replies = ["3dxx2/8/3lxx2 l 6 0 6 0", "2d1xx2/8/3lxx2 l 6 0 6 0", "4xx2/8/3lxx2 l 6 0 7 0"]
    far, dark = "4xx2/8/3lxx2 l 6 0 6 1", "1d2xx2/8/4xx2 d 7 0 6 0"
    rows = ur.datasets.from_moves([*replies, far, dark], [2, 2, 2, 2, 1], [*answers, "d1-b1", "b3-a3"], rank=1)
    assert plots.Study(rows).openings().reset_index().to_numpy().tolist() == [
        ["d1", 2, "hand-c1", 2 / 3, 3],
        ["b1", 1, "b1-a1", 1, 1],
    ]


def test_slices_and_orders_of_the_rows():
    rows = made(SMALL)
    whole = plots.Study(rows)
    for same in (rows[rows["rank"] == 1], rows.sample(frac=1, random_state=1), io.BytesIO(rows.to_parquet())):
        assert_frame_equal(plots.Study(same).moves_to("stage"), whole.moves_to("stage"))
    twos = plots.Study(rows[rows["roll"] == 2])
    pd.testing.assert_series_equal(twos.tactics().loc["all"], whole.tactics("roll").loc[2], check_names=False)
    assert [axes.get_title("left") for axes in plots.moves_to(twos, "roll").axes] == ["Roll 2"]


def test_nothing_to_draw_is_said():
    rows = made(SMALL)
    forced = ur.dataset(positions=[ur.Position()], forced=True, player="level:2")
    for call, message in [
        (lambda: plots.tactics(rows[:0]), "no rows"),
        (lambda: plots.tactics(forced), "forced"),
        (lambda: plots.square_worth(rows[rows["rank"] == 1]), "nothing to draw"),
        (lambda: plots.moves_from(rows[rows["rank"] > 1]), "nothing to draw"),
        (lambda: plots.openings(rows[(rows["light_score"] > 0)]), "no best move"),
        (lambda: plots.moves_to(rows, by="colour"), "by is"),
    ]:
        with pytest.raises(ur.InvalidArgument, match=message):
            call()


def texts(figure):
    return {text.get_text(): text.get_position() for axes in figure.axes for text in axes.texts}


def test_a_heatmap_puts_each_figure_on_its_square():
    rows = ur.datasets.from_moves(["1d2xx2/8/4xx2 d 7 0 6 0"], 2, ["b3-a2"], rank=1)
    assert texts(plots.moves_from(rows)) == {"100%": (1, 0), "0%": (4, -0.1), "hand": (4, 0.18)}
    assert texts(plots.moves_to(rows)) == {"100%": (0, 1), "0%": (2, 0)}


@pytest.mark.parametrize(
    ("player", "unit"),
    [("expectimax:2", "steps"), ("expert", "points of win chance"), ("hard", "utility"), ("my model", "utility")],
)
def test_the_worth_of_a_square_has_the_unit_of_its_labeller(player, unit):
    rows = made("finkel").copy()
    rows.attrs["player"] = player
    assert any(f"in {unit}," in text.get_text() for text in plots.square_worth(rows).texts)


@pytest.mark.parametrize("name", [name for name in plots.__all__ if name != "Study"])
def test_each_picture_is_drawn_for_a_notebook(name):
    figure = getattr(plots, name)(made("masters pieces=3"))
    assert figure._repr_png_().startswith(b"\x89PNG") and len(texts(figure)) > 3


@pytest.mark.slow
def test_the_script_draws_the_pictures_of_the_manual(tmp_path):
    root = Path(__file__).parents[3]
    script = root / "bindings/python/notebooks/strategy_pictures.py"
    subprocess.run([sys.executable, script, tmp_path, "--games", "50", "--rules", SMALL], check=True)
    stored = {path.name for path in root.glob("docs/images/strategy-*")}
    assert stored and {path.name for path in tmp_path.iterdir()} == stored


def test_ones_own_numbers_go_on_their_squares():
    def labels(values, **options):
        texts = ur.plots.board(values, **options).axes[0].texts
        return {(round(text.get_position()[0]), round(text.get_position()[1])): text.get_text() for text in texts}

    by_place = {"D2": -1.5, "a3": 2, "b1": np.nan}
    assert labels(by_place) == labels(pd.Series(by_place)) == {(3, 1): "\N{MINUS SIGN}1.5", (0, 2): "2"}
    by_step = labels(np.arange(18) / 100, format="{:.0%}")
    assert (by_step[4, 0], by_step[3, 1], by_step[5, 0]) == ("0%", "8%", "15%") and (5, 0) not in labels(range(17))
    sparse = {8: 9876.0, 0: 0.5}
    assert labels(sparse) == labels(pd.Series(sparse)) == {(3, 1): "9,876", (4, 0): "0.5"}
    assert labels(sparse, format=".2f")[4, 0] == "0.50"
    rows = ur.dataset(2, seed=1, rules="masters", player="random", extra=True)
    assert (
        labels(rows.assign(mine=rows["origin"] == "hand"), column="mine").items() >= {(4, 0): "1", (6, 2): "0"}.items()
    )
    for wrong in (rows, {"e1": 1}, {18: 1}, [1, 2], {"d2": np.nan}, np.zeros((2, 18))):
        with pytest.raises(ur.InvalidArgument):
            ur.plots.board(wrong)
