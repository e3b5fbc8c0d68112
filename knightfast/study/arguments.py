"""The arguments of the two algorithms, checked once for the kernels and for their twins."""

import math
import os
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arguments import Integer, as_real, check_choice, is_integer, seed_word, show
from .._core.arrays import as_grid, first_where, is_masked
from .._core.geometry import Flat, Leaps
from .._core.pieces import KNIGHT, moves_of
from .._core.squares import Shape, Square, check_not_transposed, describe
from ..errors import BoardTooLargeError, check_storage
from ..tours.question import Question

OrderLike: TypeAlias = Iterable[Iterable[Integer]] | ArrayLike

TIES = ("first", "pohl", "roth", "random")
HEURISTICS = ("euclidean", "auto", "zero")
MOST_TRACED = 10**7  # steps


def shape_of(geometry: Leaps) -> Shape:
    if geometry.shape is None:
        raise ValueError("board must have edges to be studied, not be Board(None)")
    check_storage(math.prod(geometry.shape), "studying this board", "use a smaller one")
    return geometry.shape


def name_or_grid(
    geometry: Leaps, given: object, name: str, names: tuple[str, ...]
) -> str | NDArray[Any]:
    """One of the names, or a real number for each square."""
    shape = shape_of(geometry)
    if isinstance(given, str) or given is None:
        check_choice(given, name, names)
        return str(given)
    grid = as_grid(given, name)
    if grid.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be a name or an array of real numbers, not {show(given)}")
    if grid.shape != shape:
        raise ValueError(f"{name} must have the board's shape {shape}, not {grid.shape}")
    if is_masked(grid):
        if (np.ma.getmaskarray(grid) > geometry.blocked).any():
            raise ValueError(f"{name} masks a free square; pass its .filled(value)")
        grid = np.ma.filled(grid, 0)
    least = 0 if name == "heuristic" else -math.inf
    if (bad := first_where(lambda part: ~(grid[part] >= least), shape)) is not None:
        row, col = bad
        needs = "0 or more" if least == 0 else "a number"
        raise ValueError(
            f"{name} is {grid[row, col]} on {describe(shape, (row, col))}, but must be {needs}"
        )
    return np.asarray(grid)


def as_starts(geometry: Leaps, starts: object) -> NDArray[np.int64]:
    """An array (n, 2) of free squares."""
    check_not_transposed(starts, "starts")
    return geometry.as_free_squares(starts, "starts").reshape(-1, 2)


def as_question(geometry: Leaps, start: Square) -> Question:
    """What a walk that backtracks is asking. The horse has no tour where the knight has none."""
    if geometry.piece.lame:
        geometry = Flat(geometry.shape, KNIGHT, geometry.mask)
    return Question(geometry, start, None, False)


def listed(given: Any) -> Any:
    return list(given) if isinstance(given, Iterator) else given


def as_orders(
    geometry: Leaps, given: "Iterable[OrderLike] | ArrayLike | None", name: str
) -> NDArray[np.int64]:
    """An array (orders, moves, 2), less those that are too long, repeat another or come home."""
    rows, cols = shape_of(geometry)
    fitting, every = geometry.moves, moves_of(geometry.piece)
    if given is None and not geometry.wrap:
        return np.array(fitting, np.int64).reshape(1, -1, 2)
    expected = f"{name} must list the piece's {len(every)} moves, each once, as (rows, cols)"
    try:
        orders = np.asarray([every] if given is None else listed(given))
    except (TypeError, ValueError):
        raise ValueError(expected) from None
    if orders.shape == (0,):
        return np.empty((0, len(fitting), 2), np.int64)
    if orders.shape[1:] != (len(every), 2) or orders.dtype.kind not in "iuO":
        raise ValueError(expected)
    for dr, dc in every:
        if not ((orders[..., 0] == dr) & (orders[..., 1] == dc)).any(axis=1).all():
            raise ValueError(f"{expected}; {(dr, dc)} is missing")
    fits = (abs(orders[..., 0]) < rows) & (abs(orders[..., 1]) < cols)
    if geometry.wrap:
        ways = ([geometry.shorter_way(*x) for x in order] for order in orders.tolist())
        kept = [[move for move in dict.fromkeys(order) if move in fitting] for order in ways]
        return np.array(kept, np.int64).reshape(len(orders), len(fitting), 2)
    return np.ascontiguousarray(orders[fits].reshape(len(orders), len(fitting), 2), np.int64)


def as_seed(seed: "Integer | None") -> int:
    word = seed_word(seed)
    return int.from_bytes(os.urandom(8)) if word is None else word


def as_weight(weight: object) -> float:
    number = as_real(weight, "weight", "a number")
    if not 0 <= number < math.inf:
        raise ValueError(f"weight must be from 0 to 1e308, not {show(weight)}")
    return number


def as_trace(trace: object) -> int | None:
    """How many steps to keep, or None for no trace. One over the limit means all of them."""
    if isinstance(trace, bool | np.bool_):
        return MOST_TRACED + 1 if trace else None
    if not is_integer(trace):
        raise TypeError(f"trace must be True, False or a number of steps, not {show(trace)}")
    if trace < 0:
        raise ValueError(f"trace must be 0 steps or more, not {show(trace)}")
    return min(int(trace), MOST_TRACED + 1)


def check_traced(steps: int) -> None:
    if steps > MOST_TRACED:
        raise BoardTooLargeError(
            f"this walk has over {MOST_TRACED:,} steps, which is the limit of a trace; "
            "to keep only the first, pass a number, such as trace=100_000"
        )
