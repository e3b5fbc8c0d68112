"""The jobs that `knightfast bench` and the suites in benchmarks/ time, and how they time them."""

import math
import time
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from .. import reference
from .._core.squares import Square
from ..board import Board, geometry_of
from ..paths import distance_map, shortest_path
from ..tours import tour
from ..tours.construct import forget_ends


class Race(NamedTuple):
    """One job done both ways. Each call returns with its result in hand."""

    compiled: Callable[[], object]
    reference: Callable[[], object]


def best_times(
    *calls: Callable[[], object],
    seconds: float = 1.0,
    rounds: int = 5,
    clock: Callable[[], float] = time.process_time,
) -> list[float]:
    """Each call's mean time in its best batch. They take turns, in batches of equal length.

    The clock is CPU time, which other programs do not add to. A batch is at least one call.
    """
    best = [math.inf] * len(calls)
    for _ in range(rounds):
        for place, call in enumerate(calls):
            stop = time.perf_counter() + seconds / rounds / len(calls)
            began, made = clock(), 0
            while time.perf_counter() < stop or clock() == began or not made:
                call()
                made += 1
            best[place] = min(best[place], (clock() - began) / made)
    return best


def random_board(side: int, share: float, seed: int = 0) -> Board:
    """A square board on which each square is blocked with probability `share`."""
    return Board.from_mask(np.random.default_rng(seed).random((side, side)) < share)


def far_apart(board: Board) -> tuple[Square, Square]:
    """The first free square that reaches most of the board, and the farthest square from it.

    If none of the first hundreds does, it is the last of those.
    """
    geometry = geometry_of(board)
    for start in islice(geometry.free_squares(), 500):
        distances = distance_map(board, start)
        if 2 * np.count_nonzero(distances >= 0) > geometry.free:
            break
    return start, divmod(int(distances.argmax()), distances.shape[1])


def path_question(side: int) -> tuple[Board, Square, Square]:
    board = random_board(side, 0.2)  # its first square is free, whatever the side
    return board, *far_apart(board)


def warnsdorff_race(side: int) -> Race:
    return Race(lambda: tour(side, method="warnsdorff").grid, lambda: reference.tour(side).grid)


def construction_race(side: int) -> Race:
    def construct() -> object:
        forget_ends()
        return tour(side, method="construct").grid

    return Race(construct, lambda: reference.tour(side).grid)


def astar_race(side: int) -> Race:
    board = random_board(side, 0.5)
    ends = far_apart(board)
    return Race(
        lambda: shortest_path(board, *ends, method="astar").squares,
        lambda: reference.shortest_path(board, *ends).squares,
    )
