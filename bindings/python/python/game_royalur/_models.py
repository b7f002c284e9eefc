"""Users' models and policies, in the forms in which the engine calls them. Each checks what it is answered."""

from __future__ import annotations

import contextlib
import operator
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from ._move import Move, MoveLike
from ._native.batch import UR_ACTIONS
from ._position import Position
from .errors import Error, InvalidArgument

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    _Words: TypeAlias = NDArray[np.uint64]
    _Rolls: TypeAlias = NDArray[np.uint8]
    # Flat: an int32 action for each decision, or float64 scores for each.
    _Answers: TypeAlias = NDArray[np.int32] | NDArray[np.float64]

Model: TypeAlias = Callable[["NDArray[np.uint64]"], "ArrayLike"]
Function: TypeAlias = Callable[[Position, int], MoveLike | SupportsIndex]
# Libraries declare their predictions as too many things for a closer type, and pandas is optional.
Policy: TypeAlias = Callable[["NDArray[np.uint64]", "NDArray[np.uint8]"], Any]
RowModel: TypeAlias = Callable[[Any], Any]

# How far rounding may take a model's win chance beyond 0 or 1.
_ROUNDING = 1e-4
_ROWS_THAT_SHOW_A_SCALE = 100


@dataclass(frozen=True)
class Own:
    """How a bot was made from the user's function: `Bot.<constructor>(function, **options)`."""

    constructor: str
    function: Callable[..., Any]
    options: dict[str, Any]
    ask: Callable[..., NDArray[Any]] = field(compare=False)
    """The function as the engine calls it."""


def ask_model(model: Model, scale: str, positions: _Words) -> NDArray[np.float32]:
    import numpy as np

    values = np.asarray(model(positions), dtype=np.float32)
    if values.shape not in ((len(positions),), (len(positions), 1)):
        message = f"the model gave values of shape {values.shape} for {len(positions)} positions"
        raise InvalidArgument(message, "bad_model")
    if scale == "win_chance" and (outside := values[np.abs(values - 0.5) > 0.5 + _ROUNDING]).size:
        message = f"the model gave {outside[0]:g}, which is not a win chance from 0 to 1; is its scale 'utility'?"
        raise InvalidArgument(message, "bad_model")
    return np.require(values.reshape(-1), requirements=["C", "A"])


def ask_function(function: Function, name: str, positions: _Words, rolls: _Rolls, plies: _Words) -> _Answers:
    import numpy as np

    decisions = zip(map(Position._of, positions.tolist()), rolls.tolist(), strict=True)
    return np.array([_action(function(*decision), name, *decision) for decision in decisions], np.int32)


def _action(answer: Any, name: str, position: Position, roll: int) -> int:
    """The engine checks an action, and this whatever else may stand for one."""
    if isinstance(answer, Move | str):
        try:
            move = Move(answer)
            for legal in position.moves(roll):
                if legal == move:
                    return legal.from_step or 0
            position.play(move, roll)
        except Error as error:
            legal_moves = ", ".join(map(str, position.moves(roll)))
            fault = f"{str(answer)[:60]!r} is illegal: {error.reason}; the legal moves are {legal_moves}"
            raise _refusal(type(error), error.code, fault, name, position, roll) from None
    with contextlib.suppress(TypeError):
        if not isinstance(answer, bool) and 0 <= (action := operator.index(answer)) < UR_ACTIONS:
            return action
    fault = f"{answer!r:.60} is not a Move, a move's text, or an action from 0 to {UR_ACTIONS - 1}"
    raise _refusal(InvalidArgument, "bad_model", fault, name, position, roll)


def _refusal(kind: type[Error], code: str, fault: str, name: str, position: Position, roll: int) -> Error:
    place = f"the answer of {name!r} to '{position.text}' with a roll of {roll}"
    error = kind(f"{place}: {fault}", code, {"position": position.text, "roll": roll})
    error.reason = fault
    return error


def ask_policy(policy: Policy, name: str, positions: _Words, rolls: _Rolls, plies: _Words) -> _Answers:
    import numpy as np

    count = len(positions)
    answers = _numbers(policy(positions.copy(), rolls.copy()), name)
    if answers.shape == (count, UR_ACTIONS):
        return np.require(answers.reshape(-1), np.float64, ["C", "A"])
    if answers.shape not in ((count,), (count, 1)):
        wanted = f"scores of shape ({count}, {UR_ACTIONS}) or actions of shape ({count},)"
        raise InvalidArgument(f"{name!r} gave an array of shape {answers.shape}, and not {wanted}", "bad_model")
    actions = answers.reshape(-1)
    is_action = (actions >= 0) & (actions < UR_ACTIONS) & (actions.dtype.kind != "f" or actions == np.floor(actions))
    if not is_action.all():
        first = int(is_action.argmin())
        fault = f"{actions[first]} is not an action from 0 to {UR_ACTIONS - 1}"
        raise _refusal(
            InvalidArgument, "bad_model", fault, name, Position._of(int(positions[first])), int(rolls[first])
        )
    return actions.astype(np.int32)


def ask_rows(
    model: RowModel,
    name: str,
    form: dict[str, bool],
    needs_steps: bool,
    positions: _Words,
    rolls: _Rolls,
    plies: _Words,
) -> _Answers:
    import numpy as np
    import pandas as pd

    from ._arrays import per_decision
    from ._columns import Batch
    from ._native.batch import action_masks

    decisions, actions = per_decision(action_masks, positions, rolls).nonzero()
    rows = Batch(positions[decisions], rolls[decisions], actions)
    frame = rows.to_arrow(**form).to_pandas()
    frame.attrs["rules"] = str(rows.rules)
    if form["extra"]:
        frame["ply"] = plies[decisions].astype(np.int32)
    answer = model(frame)
    if isinstance(answer, pd.Series | pd.DataFrame) and answer.index.inferred_type == "integer":
        # Sorting and grouping reorder the rows, and then only the index says whose number is whose.
        in_order = answer.sort_index()
        answer = in_order if in_order.index.equals(pd.RangeIndex(len(rows))) else answer
    values = _numbers(answer, name)
    if values.shape not in ((len(rows),), (len(rows), 1)):
        message = f"{name!r} gave an array of shape {values.shape} for {len(rows)} rows, and not one number for each"
        raise InvalidArgument(message, "bad_model")
    if needs_steps and len(rows) >= _ROWS_THAT_SHOW_A_SCALE and values.min() >= 0 and values.max() <= 1:
        doubt = f"{name!r} is searched as if it gave utilities, in steps, but all its numbers are from 0 to 1"
        warnings.warn(f"{doubt}; for win chances, pass scale='win_chance'", stacklevel=1)
    scores = np.full((len(positions), UR_ACTIONS), -np.inf)
    scores[decisions, actions] = values.reshape(-1)
    return scores.reshape(-1)


def _numbers(answer: Any, name: str) -> NDArray[Any]:
    import numpy as np

    fault = f"{name!r} gave {type(answer).__name__}, and not one array of numbers"
    if isinstance(answer, tuple):
        fault += "; if it is a model's actions and state, return its first item"
    try:
        array = np.asarray(answer)
        if array.dtype.kind == "O" and array.ndim:
            array = array.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise InvalidArgument(fault, "bad_model") from error
    if array.dtype.kind not in "biuf":
        raise InvalidArgument(fault, "bad_model")
    return array
