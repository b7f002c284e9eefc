"""Datasets of labelled moves, in pandas and Arrow: making them, reading them, and the way to positions and back.

>>> rows = ur.dataset(games=2, seed=1, player="expectimax:2")
>>> len(rows.columns), rows["game"][0]
(31, '--- L-D --- --- .-. .-. --- ---')
"""

from ._making import dataset
from ._moves import LabelledMoves, Moves, from_moves, read_moves, to_moves
from ._reading import read_dataset
from ._sources import Source

__all__ = ["LabelledMoves", "Moves", "Source", "dataset", "from_moves", "read_dataset", "read_moves", "to_moves"]
