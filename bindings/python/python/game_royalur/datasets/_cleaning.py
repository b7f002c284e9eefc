"""From the columns that were found to those of a dataset."""

from __future__ import annotations

from dataclasses import replace

from ..errors import BadFile
from ..rows import Batch
from ._chunk import Chunk
from ._layout import Layout
from ._libraries import pa, pc
from ._moves import OF_THE_GAME, Moves, squares

# The squares in the authors' layout for training.
_PIECES = {number + end: piece for number, piece in (("-1", "L"), ("0", "E"), ("1", "D")) for end in ("", ".0", ",0")}


class Cleaner:
    """Makes afresh, chunk after chunk, each column that follows from the position and the move.

    A column with the name of an extra one, such as `target`, is the user's unless it has that column's values.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._usual = Layout().columns.keys()
        self._extras = [name for name in Layout(extra=True).columns if name not in self._usual]
        self._derived = [name for name in self._extras if name not in OF_THE_GAME]
        self._users: set[str] = set()
        self._headings: dict[str, str] | None = None

    def has_extras(self, chunk: Chunk) -> bool:
        """Whether the chunks so far, of which this is one, come out with the extra columns."""
        return self._layout.extra or all(name in chunk.columns and name not in self._users for name in self._derived)

    def clean(self, chunk: Chunk, moves: Moves) -> dict[str, pa.Array]:
        batch, given, layout = Batch(moves.positions, moves.rolls, moves.actions), chunk.columns, self._layout
        _check_squares(chunk, batch)
        derived = [name for name in self._derived if layout.extra or name in given]
        made = replace(layout, extra=bool(derived)).arrays(batch)
        arrays = {name: made[name] for name in Layout(layout.raw).columns}
        arrays["utility"], arrays["rank"] = pa.array(chunk.utilities), pa.array(chunk.ranks)
        for name in self._extras:
            if name in given and name not in self._users:
                try:
                    arrays[name] = (
                        pa.array(chunk.integers(name)) if name in OF_THE_GAME else self._same(chunk, name, made)
                    )
                except BadFile as error:
                    if layout.extra:
                        message = f"{error}; extra=True needs this name for a column of its own, so rename yours"
                        raise BadFile(message, error.code, error.detail) from None
                    self._users.add(name)
            elif name in derived and name not in given:
                arrays[name] = made[name]
        if self._headings is None:
            self._headings = {name: chunk.headings.get(name, name) for name in self._users}
        others = {name: array for name, array in given.items() if name not in arrays and name not in self._usual}
        return arrays | {self._headings.get(name, name): array for name, array in others.items()}

    def _same(self, chunk: Chunk, name: str, made: dict[str, pa.Array]) -> pa.Array:
        """The column that was made, if the chunk's says the same."""
        ours = made[name].cast(pa.large_string())
        if not chunk.texts(name).equals(ours):
            found = pc.utf8_lower(chunk.trimmed(name))
            same = pc.equal(found, ours)
            # Otherwise a column of 0 and 1 stays as it is, since it may be a count.
            if self._layout.extra and made[name].type == pa.bool_():
                same = pc.or_(same, pc.equal(found, made[name].cast(pa.int8()).cast(pa.large_string())))
            chunk.refuse_unless(same, name, f"the {name} that follows from the row")
        return made[name]


def _check_squares(chunk: Chunk, batch: Batch) -> None:
    """The columns for the squares must agree with `game`."""
    for name in squares():
        if name not in chunk.columns:
            continue
        column = Layout().columns[name]
        labels, expected = pa.array(column.labels, pa.large_string()), pa.array(batch.numbers(column))
        if chunk.texts(name).equals(labels.take(expected)):
            continue
        if chunk.is_numeric(name):
            codes = {text: column.labels.index(label) for text, label in _PIECES.items()}
            found = pa.array(chunk.parsed(name, codes.get, "-1 for light, 1 for dark or 0"))
        else:
            found = pc.index_in(pc.utf8_upper(chunk.trimmed(name)), labels)
            chunk.refuse_unless(found.is_valid(), name, "L, D or E")
        chunk.refuse_unless(pc.equal(found, expected), name, "the same piece as in the column game")
