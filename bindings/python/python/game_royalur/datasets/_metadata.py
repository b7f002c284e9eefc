"""What a source records of how its rows were made."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Hashable, Mapping
from functools import cache

from ..rows import Recipe
from ._layout import metadata_of
from ._libraries import pa


@cache
def _keys() -> frozenset[str]:
    """The engine's, of which some are only for games, for a seed that is not text, or for given positions."""
    keys = frozenset({*Recipe(1, seed=b"\xff").metadata(), *Recipe(positions=[]).metadata()})
    # What is read may be several shards.
    return keys - {"shard"}


def of_attrs(attrs: Mapping[str, object] | Mapping[Hashable, object]) -> dict[str, str]:
    return {str(name): str(value) for name, value in attrs.items() if name in _keys()}


def of_schema(schema: pa.Schema) -> dict[str, str]:
    return of_attrs(with_shard(schema))


def with_shard(schema: pa.Schema) -> dict[str, str]:
    """Also `shard`, or the `shards` of a DataFrame."""
    found = metadata_of(schema)
    # pandas keeps `attrs` in the second place. Arrow, and so Dask, keep them in the first.
    with contextlib.suppress(ValueError, TypeError, KeyError):
        found.update(json.loads(found["pandas"])["attributes"])
    with contextlib.suppress(ValueError, TypeError, KeyError):
        found.update(json.loads(found["PANDAS_ATTRS"]))
    return of_attrs(found) | {name: str(found[name]) for name in ("shard", "shards") if name in found}


def with_columns(recorded: Mapping[str, str], *, raw: bool, extra: bool) -> dict[str, str]:
    """The metadata for the same rows with other columns."""
    fresh = Recipe(positions=[]).metadata(raw=raw, extra=extra)
    return {name: fresh[name] if name in ("form", "extra") else text for name, text in recorded.items()}
