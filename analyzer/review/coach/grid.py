"""The 34 kinds as arrays, and named columns of features."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analyzer.hands.batch import accepted_flags
from analyzer.seat import SeatView
from parsers.model.tiles import HONOURS, KIND, KINDS, ORPHANS, Tile

Array: TypeAlias = NDArray[Any]
Features: TypeAlias = dict[str, Array]
"""Each entry has one row for each item, and is a column or several."""

NOWHERE = KINDS
"""The column past the last kind. It stands for what lies off a suit's end, or is not known."""

_MOST_COPIES = 8  # only a broken record has more, and small integers must not overflow
_KINDS = np.arange(KINDS)
SUIT = _KINDS // 9
IS_HONOUR = _KINDS >= HONOURS
IS_ORPHAN = np.isin(_KINDS, ORPHANS)
IS_HIGH = (_KINDS % 9 > 4) & ~IS_HONOUR
DEPTH = np.where(IS_HONOUR, 0, 5 - abs(_KINDS % 9 - 4))
"""How far a kind lies from its suit's end: 1 for a terminal, 5 for a five, 0 for an honour."""
IN_SUIT = (SUIT[:, None] == np.arange(4)).astype(np.float32)
"""[kind, suit], with the honours last."""
SAME_SUIT = (SUIT[:, None] == SUIT).astype(np.float32)
COLUMN = tuple(min(kind, NOWHERE) for kind in KIND)
"""The column of each tile."""
_COLUMNS = np.array(COLUMN)


def inward(*steps: int) -> Array:
    """[kind, step]: the kind so many steps toward the middle of the suit, or `NOWHERE`.

    Counting inward makes 1 and 9 the same case, so each is learned from both.
    """
    moved = np.where(IS_HIGH, -1, 1)[:, None] * np.array(steps)
    rank = _KINDS[:, None] % 9 + moved
    exists = (moved == 0) | ((rank >= 0) & (rank < 9) & ~IS_HONOUR[:, None])
    return np.where(exists, _KINDS[:, None] + moved, NOWHERE)


def padded(planes: Array) -> Array:
    """[..., 34] with zeros added for `NOWHERE`."""
    return np.concatenate([planes, np.zeros_like(planes[..., :1])], axis=-1)


def count_rows(rows: Sequence[Sequence[Tile]]) -> Array:
    """[row, 34]: the tiles of each row counted by kind."""
    width = NOWHERE + 1
    columns = _COLUMNS.take(np.frombuffer(b"".join(map(bytes, rows)), np.uint8))
    cells = (np.arange(len(rows)) * width).repeat([*map(len, rows)]) + columns
    counts = np.bincount(cells, minlength=len(rows) * width)
    return counts.reshape(-1, width)[:, :KINDS].clip(max=_MOST_COPIES).astype(np.int8)


def unseen_of(views: Sequence[SeatView]) -> Array:
    """[view, 34]"""
    joined = bytearray().join([bytes(view.unseen) for view in views])
    return np.frombuffer(joined, np.int8).reshape(-1, KINDS)


def shared(keys: Iterable[Hashable]) -> tuple[list[int], Array]:
    """To do some work once for each key: where each first comes, and which of those each is."""
    firsts: dict[Hashable, int] = {}
    found = [firsts.setdefault(key, at) for at, key in enumerate(keys)]
    places = [*firsts.values()]
    return places, np.searchsorted(places, found)


def flags(masks: Sequence[int] | Array) -> Array:
    """[..., 34] from masks of kinds."""
    return accepted_flags(np.asarray(masks, np.int64))


def one_hot(values: Array, size: int) -> Array:
    """Values past either end count as that end."""
    hot: Array = np.clip(values, 0, size - 1)[..., None] == np.arange(size)
    return hot


def first_that_holds(conditions: Sequence[ArrayLike]) -> Array:
    """Its number, or that of the conditions where none does."""
    return np.select(np.broadcast_arrays(*conditions), range(len(conditions)), len(conditions))


def side_by_side(features: Mapping[str, Array], axes: int = 1) -> Array:
    """All the columns as one array. An item has so many `axes`: two for [item, kind]."""
    columns = [array if array.ndim > axes else array[..., None] for array in features.values()]
    return np.concatenate(columns, axis=-1, dtype=np.float32, casting="unsafe")


def names_of(features: Mapping[str, Array], axes: int = 1) -> list[str]:
    """One for each column of `side_by_side`."""
    return [
        f"{name} {column + 1}" if array.ndim > axes else name
        for name, array in features.items()
        for column in range(array.shape[-1] if array.ndim > axes else 1)
    ]
