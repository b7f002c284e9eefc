"""The figures behind the pictures."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import Bot, Position, Rules, batch
from ..datasets import Source
from ..errors import InvalidArgument
from ..support import whole_number
from ..typing import RulesLike
from ._decisions import ROLLS, STAGES, Decisions, blocks, rosettes
from ._libraries import pd

By: TypeAlias = Literal["roll", "stage", "both"] | None

# A solved table rounds its chances, so a smaller regret may be none at all.
_LEAST_REGRET = 1e-4
# Decisions are counted in a group for each roll and stage.
_GROUPS = len(ROLLS) * len(STAGES)


class _PerfectPlay(NamedTuple):
    actions: NDArray[np.int8]
    regrets: NDArray[np.float32]
    """What the dataset's best move loses against them, and 0 where it has none."""


class Study:
    """The decisions in a dataset or a slice of one: each distinct position and roll that leaves a choice.

    The row of rank 1 tells the best move, and the rules tell what else could be played. Squares are named as if the
    mover were light. The *stage* is the third of the whole way, hand to home, that the leading side has reached.

    Most tables have one row, `all`, or with `by` a row for each `roll`, each `stage`, or `both`. A cell without a
    decision is NaN.
    """

    def __init__(self, rows: Source, *, rules: RulesLike | None = None) -> None:
        self._decisions = decisions = Decisions.read(rows, rules)
        self._best = decisions.actions[0]
        self._groups = (decisions.rolls - 1) * len(STAGES) + decisions.stages
        self._places = decisions.rules.places("light")

    @property
    def rules(self) -> Rules:
        """The rules of its rows."""
        return self._decisions.rules

    @property
    def player(self) -> str | None:
        """Who labelled its rows, if they say."""
        return self._decisions.player

    @property
    def scale(self) -> str | None:
        """What its utilities mean, if its `player` tells: `score`, `utility` or `win_chance`."""
        return self._decisions.scale

    def __len__(self) -> int:
        return len(self._best)

    def __repr__(self) -> str:
        return f"<Study of {len(self):,} decisions in {self.rules.short_form}>"

    def moves_from(self, by: By = None) -> pd.DataFrame:
        """For each place, how often the move from it is the best, when there is such a move."""
        return _ratios(self._tally(self._best), self._legal_counts, by, self._places).iloc[:, :-1]

    def moves_to(self, by: By = None) -> pd.DataFrame:
        """For each place, how often the move to it is the best, when there is such a move."""
        return _ratios(_landed(self._tally(self._best)), _landed(self._legal_counts), by, self._places).iloc[:, 1:]

    def square_worth(self, by: By = None, *, captures: bool = False) -> pd.DataFrame:
        """For each place, by how much utility the move to it beats the mean of the other moves, on average.

        A capture outweighs any square, so decisions that allow one count only with `captures`.
        """
        utilities = self._decisions.utilities
        valued = ~np.isnan(utilities)
        counts, sums = valued.sum(axis=0, dtype=np.int8), utilities.sum(axis=0, where=valued)
        wanted = (counts > 1) & (captures or self._decisions.capturing == 0)
        gains = moves = np.zeros((_GROUPS, len(self._places)))
        for actions, values, known in zip(self._decisions.actions, utilities, valued, strict=True):
            which = np.flatnonzero(wanted & known)
            mean_of_others = (sums[which] - values[which]) / (counts[which] - 1)
            lead = values[which] - mean_of_others
            gains, moves = gains + self._tally(actions, which, lead), moves + self._tally(actions, which)
        return _ratios(_landed(gains), _landed(moves), by, self._places).iloc[:, 1:]

    def tactics(self, by: By = None, *, perfect: bool = False) -> pd.DataFrame:
        """For each kind of move, how often the best is of that kind, when there is one that is and one that is not.

        With `perfect`, the best is the solved table's choice instead of the dataset's.
        """
        best = self._perfect_play.actions if perfect else self._best
        legal, kinds = self._decisions.legal, self._kinds()
        chosen = 1 << np.maximum(best, 0).astype(np.uint32)
        taken, offered = [], []
        for kind in kinds.values():
            is_open = (best >= 0) & (legal & kind != 0) & (legal & ~kind != 0)
            offered.append(np.bincount(self._groups[is_open], minlength=_GROUPS))
            taken.append(np.bincount(self._groups[is_open & (chosen & kind != 0)], minlength=_GROUPS))
        return _ratios(np.transpose(taken), np.transpose(offered), by, tuple(kinds))

    def openings(self, steps: int = 6) -> pd.DataFrame:
        """The usual best move for each roll and each placing of the mover's `pieces` that takes at most `steps`.

        Its `share` is of the `decisions` in which the opponent has made at most twice so many steps.
        """
        decisions, steps = self._decisions, whole_number(steps, "steps", 1, self.rules.route_length)
        which = np.flatnonzero(
            (decisions.progress[0] <= steps) & (decisions.progress[1] <= 2 * steps) & (self._best >= 0)
        )
        columns = {"made": decisions.progress[0], "placing": decisions.occupied, "roll": decisions.rolls}
        early = pd.DataFrame({name: array[which] for name, array in (columns | {"best": self._best}).items()})
        lines = []
        for _, alike in early.groupby(list(columns)):
            placing, roll = int(alike["placing"].iloc[0]), int(alike["roll"].iloc[0])
            counts = np.bincount(alike["best"])
            pieces = " ".join(place for step, place in enumerate(self._places) if step and placing >> step & 1)
            move = f"{self._places[counts.argmax()]}-{self._places[counts.argmax() + roll]}"
            lines.append((pieces, roll, move, counts.max() / len(alike), len(alike)))
        return pd.DataFrame(lines, columns=["pieces", "roll", "move", "share", "decisions"]).set_index(
            ["pieces", "roll"]
        )

    def agreement(self, by: By = None) -> pd.DataFrame:
        """How often the dataset's best move `agrees` with perfect play, and the mean chance of winning that it loses.

        This, `regrets` and `disagreements` need the solved table, and take it from `solve`.
        """
        regrets = self._perfect_play.regrets
        tallies = [
            self._tally(self._best, weights=weights).sum(axis=1) for weights in (regrets < _LEAST_REGRET, regrets)
        ]
        return _ratios(np.transpose(tallies), self._tally(self._best).sum(axis=1)[:, None], by, ("agrees", "regret"))

    def regrets(self, by: By = None) -> pd.DataFrame:
        """For each place, the mean chance of winning that is lost when the dataset's best move is from there."""
        lost = self._tally(self._best, weights=self._perfect_play.regrets)
        return _ratios(lost, self._tally(self._best), by, self._places).iloc[:, :-1]

    def disagreements(self, count: int = 10) -> pd.DataFrame:
        """The decisions in which the dataset's `move` loses most against the `perfect` one, with light to move."""
        perfect, regrets = self._perfect_play.actions, self._perfect_play.regrets
        count = whole_number(count, "count", 1)
        # Twice as many, since each may be there for both colours.
        cut = max(len(regrets) - 2 * count, 0)
        worst = np.argpartition(regrets, cut)[cut:]
        worst = worst[regrets[worst] >= _LEAST_REGRET]
        lines = []
        for index in worst[np.argsort(-regrets[worst], kind="stable")].tolist():
            position, roll = Position.from_code(self._decisions.positions[index]), int(self._decisions.rolls[index])
            position = position if position.side == "light" else position.mirrored()
            moves = {move.from_step: str(move) for move in position.moves(roll)}
            lines.append((position.text, roll, moves[self._best[index]], moves[perfect[index]], float(regrets[index])))
        table = pd.DataFrame(lines, columns=["position", "roll", "move", "perfect", "regret"])
        return table.drop_duplicates(["position", "roll"], ignore_index=True).head(count)

    def _tally(
        self, actions: NDArray[np.int8], which: NDArray[np.intp] | None = None, weights: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """Counts or sums by roll and stage, and by action, over some decisions. An action of -1 is left out."""
        groups, actions = (self._groups, actions) if which is None else (self._groups[which], actions[which])
        width = len(self._places) + 1
        keys = groups.astype(np.int16) * width + (actions + 1)
        return np.bincount(keys, weights, _GROUPS * width).reshape(_GROUPS, width)[:, 1:]

    @cached_property
    def _legal_counts(self) -> NDArray[Any]:
        """How often each action is legal where the best is known."""
        width, known = len(self._places), self._best >= 0
        # Count each set of legal actions first: there are far fewer sets than decisions.
        keys = self._groups[known].astype(np.uint32) << batch.ACTIONS | self._decisions.legal[known]
        counts = np.bincount(keys, minlength=_GROUPS << batch.ACTIONS).reshape(_GROUPS, -1)
        sets = np.flatnonzero(counts.any(axis=0))
        actions_of_sets = sets[:, None] >> np.arange(width) & 1
        return np.asarray(counts[:, sets] @ actions_of_sets)

    def _kinds(self) -> dict[str, NDArray[np.uint32] | np.uint32]:
        """The actions that would be of each kind."""

        def steps(*places: str) -> np.uint32:
            return np.uint32(sum(1 << step for step, place in enumerate(self._places) if place in places))

        rolls, rosette_squares = self._decisions.rolls.astype(np.uint32), rosettes(self.rules)
        middle = steps(*(square for square in rosette_squares if square.endswith("2")))
        return {
            "capture": self._decisions.capturing,
            "take the middle rosette": middle >> rolls,
            "leave the middle rosette": middle,
            "take another rosette": (steps(*rosette_squares) & ~middle) >> rolls,
            "enter": steps("hand"),
            "go home": steps("home") >> rolls,
        }

    @cached_property
    def _perfect_play(self) -> _PerfectPlay:
        bot, perfect, regrets = Bot("perfect"), [], []
        parts = blocks(self._decisions.positions), blocks(self._decisions.rolls), blocks(self._best)
        for positions, rolls, best in zip(*parts, strict=True):
            found, each = batch.analyse(bot, positions, rolls), np.arange(len(best))
            perfect.append(found.best.astype(np.int8))
            regrets.append(
                np.where(best >= 0, found.values[each, found.best] - found.values[each, best], np.float32(0))
            )
        return _PerfectPlay(np.concatenate(perfect), np.concatenate(regrets))


def as_study(rows: Source | Study) -> Study:
    return rows if isinstance(rows, Study) else Study(rows)


def _landed(by_action: NDArray[Any]) -> NDArray[Any]:
    """A tally by the step that is left, as one by the step that is reached."""
    rolls = np.repeat(ROLLS, len(STAGES))
    return np.array([np.roll(row, roll) for row, roll in zip(by_action, rolls, strict=True)])


def _ratios(numerators: NDArray[Any], denominators: NDArray[Any], by: By, columns: tuple[str, ...]) -> pd.DataFrame:
    """Two tallies by roll and stage, each summed into the groups of `by`, and divided."""
    groupings: dict[By, tuple[tuple[int, ...], pd.Index[Any]]] = {
        None: ((0, 1), pd.Index(["all"])),
        "roll": ((1,), pd.Index(ROLLS, name="roll")),
        "stage": ((0,), pd.Index(STAGES, name="stage")),
        "both": ((), pd.MultiIndex.from_product([ROLLS, STAGES], names=["roll", "stage"])),
    }
    if by not in list(groupings):
        raise InvalidArgument(f"by is None, 'roll', 'stage' or 'both', not {by!r}")
    axes, index = groupings[by]

    def summed(tally: NDArray[Any]) -> NDArray[Any]:
        return np.reshape(tally.reshape(len(ROLLS), len(STAGES), -1).sum(axes), (len(index), -1))

    numerators, denominators = summed(numerators), summed(denominators)
    return pd.DataFrame(numerators / np.where(denominators > 0, denominators, np.nan), index, list(columns))
