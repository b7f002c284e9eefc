"""Pictures of good strategy, from any dataset or slice of one.

Each function takes whatever `read_dataset` does, or a `Study`, and returns a matplotlib `Figure`. A `Study` reads its
rows once, and has the figures behind each picture as a DataFrame. `board` draws numbers of your own instead.

>>> study = ur.plots.Study(ur.dataset(games=20, seed=1, player="expectimax:3"))
>>> bool(study.tactics().loc["all", "capture"] > 0.5)
True
>>> ur.plots.moves_to(study, by="roll").savefig("targets.png")
"""

from ._charts import openings, tactics
from ._maps import board, disagreements, moves_from, moves_to, regrets, square_worth
from ._study import Study

__all__ = [
    "Study",
    "board",
    "disagreements",
    "moves_from",
    "moves_to",
    "openings",
    "regrets",
    "square_worth",
    "tactics",
]
