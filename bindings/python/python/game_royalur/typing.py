"""What the package's calls accept, for your own annotations. Batches of positions are `batch.Positions`."""

from ._arguments import File, FilePath, Seed
from ._bot import BotLike
from ._jobs import Progress
from ._move import MoveLike
from ._position import PositionLike
from ._rules import RulesLike

__all__ = ["BotLike", "File", "FilePath", "MoveLike", "PositionLike", "Progress", "RulesLike", "Seed"]
