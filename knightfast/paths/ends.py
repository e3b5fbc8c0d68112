"""The starts or the goals of a query: one square, or several, of which the nearest is meant."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import copied, parts
from .._core.geometry import Leaps
from .._core.squares import Square, check_not_transposed, describe, is_one_square
from ..errors import NoPathError

Ends: TypeAlias = Square | NDArray[np.int64]
"""An array has two squares or more, sorted, with none repeated."""


def _in_order(squares: NDArray[np.int64]) -> bool:
    for (span,) in parts((len(squares) - 1,)):
        down, across = (squares[1:][span] - squares[span]).T
        if not (down > -np.sign(across).clip(0)).all():
            return False
    return True


def as_ends(geometry: Leaps, given: Any, name: str) -> Ends:
    kind = type(given)
    if kind is str or (kind is tuple and given and type(given[0]) is int) or is_one_square(given):
        return geometry.free_square(given, name)
    check_not_transposed(given, name)
    squares = geometry.as_free_squares(given, name).reshape(-1, 2)
    if not len(squares):
        raise ValueError(f"{name} is an empty collection; it needs at least one square")
    if not _in_order(squares):
        squares = squares[np.lexsort(squares.T[::-1])]
        squares = squares[np.append(True, np.diff(squares, axis=0).any(axis=1))]
    return tuple(squares[0].tolist()) if len(squares) == 1 else copied(squares, np.int64)


def as_array(ends: Ends) -> NDArray[np.int64]:
    return np.array([ends], np.int64) if isinstance(ends, tuple) else ends


def no_path(geometry: Leaps, starts: Ends, goals: Ends) -> NoPathError:
    shape = geometry.shape
    source = describe(shape, starts) if type(starts) is tuple else f"any of {len(starts):,} starts"
    target = describe(shape, goals) if type(goals) is tuple else f"any of {len(goals):,} goals"
    return NoPathError(
        f"no sequence of {geometry.piece.noun} moves leads from {source} to {target} on this board"
    )
