"""Plain backtracking and Warnsdorff's bare rule: one walk, or the lengths of many."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arguments import Integer, check_flag
from .._core.arrays import copied, filled, parts
from .._core.geometry import Flat, Leaps
from .._core.links import targets_of
from .._core.padded import Padded
from .._core.squares import SquareLike, SquaresLike, describe
from .._core.stopping import run_tasks, thread_count, time_limit
from .._kernels.study import bare_rule
from ..board import Board, BoardLike, as_board, geometry_of
from ..errors import NoTourError, check_storage
from ..tours import solve
from .arguments import (
    MOST_TRACED,
    TIES,
    OrderLike,
    as_orders,
    as_question,
    as_seed,
    as_starts,
    as_trace,
    check_traced,
    listed,
    name_or_grid,
    shape_of,
)
from .results import Walk, kept_for_a_page


class _Rule:
    """A board, a tie-break and some orders, as the kernel takes them."""

    def __init__(
        self, geometry: Leaps, chosen: str | NDArray[Any], orders: NDArray[np.int64]
    ) -> None:
        self.size = geometry.free
        self.table: NDArray[np.int32] | None = None
        if not isinstance(geometry, Flat):
            self._tabulate(geometry, orders)
        else:
            padded = Padded(geometry)
            self.free, self.origin, self.stride = padded.free, padded.origin, padded.stride
            legs = (orders / 2).astype(np.int64) * geometry.piece.lame
            self.orders = np.stack(
                [x[..., 0] * self.stride + x[..., 1] for x in (orders, legs)], -1
            )
        self.ties, self.values = chosen if isinstance(chosen, str) else "values", None
        if self.ties in ("roth", "values"):
            self.ties, self.values = "values", np.zeros(len(self.free), np.int64)
            rows, cols = shape_of(geometry)
            inside = self.values[self.origin :][: rows * self.stride].reshape(rows, -1)
            self._fill(inside[:, :cols], chosen)

    def _tabulate(self, geometry: Leaps, orders: NDArray[np.int64]) -> None:
        """The place after the last square stands for every one that cannot be reached."""
        (_, self.stride), _, moves = geometry.layout
        targets, self.origin = targets_of(geometry), 0
        self.table = filled((len(targets) + 1, len(moves)), len(targets))
        for part in parts(targets.shape):
            np.copyto(self.table[part], targets[part], where=targets[part] >= 0)
        self.free = np.append(~geometry.blocked, False).view(np.uint8)
        self.orders = np.zeros_like(orders)
        for k, move in enumerate(moves):
            self.orders[(orders == move).all(axis=2), 0] = k

    def _fill(self, values: NDArray[np.int64], chosen: str | NDArray[Any]) -> None:
        """With integers that are in the order of the tie-break."""
        if not isinstance(chosen, str) and not np.can_cast(chosen.dtype, np.int64):
            chosen = np.unique(chosen, return_inverse=True)[1].reshape(chosen.shape)
        for part in parts(values.shape):
            lines = zip(part, values.shape, strict=True)
            y, x = (2 * np.arange(s.start, s.stop, dtype=np.int64) + 1 - side for s, side in lines)
            values[part] = -(y[:, None] ** 2 + x**2) if isinstance(chosen, str) else chosen[part]

    def walker(self) -> bare_rule.Walker:
        rule = self.orders[0], bare_rule.TIES[self.ties], self.values
        return bare_rule.Walker(self.free, self.size, *rule, self.table)


def _squares(rule: _Rule, places: NDArray[np.int64], out: NDArray[np.int32]) -> NDArray[np.int32]:
    for part in parts(places.shape):
        out[part].T[:2] = np.divmod(places[part] - rule.origin, rule.stride)
    return out


def _steps(rule: _Rule, noted: NDArray[np.int64]) -> NDArray[np.int32]:
    steps = np.empty((len(noted), 3), np.int32)
    for part in parts(noted.shape):
        _squares(rule, np.maximum(noted[part], ~noted[part]), steps[part])
        steps[part][:, 2] = np.where(noted[part] < 0, -1, 1)
    return steps


def _walk(
    board: Board,
    start: SquareLike,
    ties: str | NDArray[Any],
    order: OrderLike | None,
    seed: "Integer | None",
    backtrack: bool,
    trace: "bool | Integer",
) -> Walk:
    geometry = geometry_of(board)
    first, traced = geometry.free_square(start, "start"), as_trace(trace)
    orders = as_orders(geometry, None if order is None else [listed(order)], "order")
    rule = _Rule(geometry, ties, orders)
    if backtrack:
        solve.check_possible(as_question(geometry, first))
    walker, place = rule.walker(), rule.origin + first[0] * rule.stride + first[1]
    most = traced or 0
    places, exits, noted = walker.walk(place, as_seed(seed), backtrack, most, most > MOST_TRACED)
    if not len(places):
        name = describe(geometry.shape, first)
        raise NoTourError(f"there is no tour from {name}: backtracking has tried every possibility")
    check_traced(len(noted))
    squares = _squares(rule, places, np.empty((len(places), 2), np.int32))
    steps = None if traced is None else _steps(rule, noted)
    exits_had, told = copied(exits, np.int32), kept_for_a_page(geometry, ties)
    return Walk(board, squares, exits_had, walker.steps_back, steps, told)


def backtrack(
    board: BoardLike,
    start: SquareLike,
    *,
    order: OrderLike | None = None,
    trace: "bool | Integer" = False,
    timeout: float | None = 60.0,
) -> Walk:
    """A complete walk, by trying the moves in `order`, and stepping back from each dead end.

    It raises `NoTourError` or `TimeoutError`, and takes `trace`, as `warnsdorff` does.

    >>> backtrack((3, 4), "a3").backtracks
    0
    """
    with time_limit(timeout):
        return _walk(as_board(board), start, "plain", order, 0, True, trace)


def warnsdorff(
    board: BoardLike,
    start: SquareLike,
    *,
    ties: "str | ArrayLike" = "first",
    order: OrderLike | None = None,
    seed: "Integer | None" = None,
    backtrack: bool = False,
    trace: "bool | Integer" = False,
    timeout: float | None = 60.0,
) -> Walk:
    """Step to the unvisited neighbour with the fewest exits, until there is none.

    `ties` chooses among equals: "first", "pohl", "roth", "random", or an array whose least value
    wins. `order`, the piece's moves, chooses among those that still tie. With `backtrack=True` it
    returns a complete walk, or raises `NoTourError` or `TimeoutError`. With `trace=True`, the walk
    keeps every step forward and back; with a number, only the first so many.

    >>> len(warnsdorff(8, "a1")), len(warnsdorff(7, "a2"))
    (64, 30)
    """
    board = as_board(board)
    check_flag(backtrack, "backtrack")
    with time_limit(timeout):
        chosen = name_or_grid(geometry_of(board), ties, "ties", TIES)
        return _walk(board, start, chosen, order, seed, backtrack, trace)


def warnsdorff_lengths(
    board: BoardLike,
    starts: SquaresLike,
    *,
    ties: "str | ArrayLike" = "first",
    orders: "Iterable[OrderLike] | ArrayLike | None" = None,
    seed: "Integer | None" = None,
    workers: int = 1,
) -> NDArray[np.int64]:
    """The squares that each walk reaches: one for each start, or `(len(orders), len(starts))`.

    With "random" ties each walk draws its own numbers, so repeating a start gives more trials.

    >>> warnsdorff_lengths(7, ["a1", "a2"]).tolist()
    [49, 30]
    """
    geometry, threads, word = geometry_of(board), thread_count(workers), as_seed(seed)
    chosen = name_or_grid(geometry, ties, "ties", TIES)
    rule = _Rule(geometry, chosen, as_orders(geometry, orders, "each of orders"))
    rows, cols = as_starts(geometry, starts).T
    places = rule.origin + rows * rule.stride + cols
    check_storage(len(rule.orders) * len(places), "this table of lengths", "ask for fewer walks")
    lengths = np.empty(len(rule.orders) * len(places), np.int64)
    threads = min(threads, len(lengths))

    def walk(share: int) -> None:
        first, stop = share * len(lengths) // threads, (share + 1) * len(lengths) // threads
        rule.walker().lengths(rule.orders, places, word, first, lengths[first:stop])

    run_tasks(walk, range(threads), max(threads, 1))
    return lengths if orders is None else lengths.reshape(len(rule.orders), len(places))
