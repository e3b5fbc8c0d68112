"""Listing and counting shortest paths, by stepping back from the goal one distance at a time."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import copied
from .._core.geometry import Flat, Leaps
from .._core.squares import Square, off_board
from .._kernels.paths import formula, path_count
from ..errors import check_storage
from . import leapers, regions, solve
from .engines.formula import holds as formula_holds
from .query import check_path, past_the_limit

_A_FORMULA, _LARGEST_MAP = 10_000, 1 << 26  # in squares of a map


def _margin(geometry: Flat, start: Square, goal: Square, moves: int) -> int | None:
    """How far round the two squares a map must reach; None if a formula stands in for one."""
    margin = moves * geometry.leap[1] // 2  # no shortest path strays farther
    far = regions.edges_are_far(geometry, start, goal, margin + geometry.leap[1])
    return None if far or formula_holds(geometry) else margin


def _distance_from(
    geometry: Leaps, start: Square, goal: Square, moves: int
) -> Callable[[Square], int]:
    """The distance from `start`. It is exact on the shortest paths, and never too low."""
    if not isinstance(geometry, Flat):
        return solve.distance_map(geometry, start).item
    if formula_holds(geometry):
        rows, cols = geometry.shape or (0, 0)
        return lambda square: formula.distance(rows, cols, *start, *square)
    if (margin := _margin(geometry, start, goal, moves)) is None:
        return partial(leapers.edgeless_distance, geometry.leap, start)
    part, (top, left) = regions.crop(geometry, start, goal, margin)
    distances = solve.distance_map(part, (start[0] - top, start[1] - left))
    height, width = distances.shape

    def look_up(square: Square) -> int:
        row, col = square[0] - top, square[1] - left
        return distances.item(row, col) if 0 <= row < height and 0 <= col < width else -1

    return look_up


def _steps_back(
    geometry: Leaps, start: Square, goal: Square, moves: int
) -> Callable[[Square, int], list[Square]]:
    """A function from a square and its distance to the squares before it on shortest paths."""
    distance = _distance_from(geometry, start, goal, moves)
    return lambda square, level: [
        before
        for before in geometry.neighbours(square)
        if distance(before) == level - 1 and geometry.leg_is_free(before, square)
    ]


def count_paths(geometry: Leaps, start: Square, goal: Square) -> int:
    moves = solve.distance(geometry, start, goal)
    if moves < 0:
        return 0
    if not isinstance(geometry, Flat):
        return _count_back(geometry, start, goal, moves)
    if geometry.mask is None:
        # The paths fill a parallelogram, spanned by the two moves that they make most.
        kinds = leapers.fewest_moves(geometry.leap, goal[0] - start[0], goal[1] - start[1])
        squares = math.prod(sorted(count + 1 for _, count in kinds)[-2:])
        squares = min(squares, geometry.free) if geometry.shape else squares
        check_path(geometry, moves)
        check_storage(squares, "counting these paths", "use nearer squares")
    if formula_holds(geometry):
        leaps = geometry.moves
        return path_count.count(start, goal, moves, geometry.shape, None, leaps, None)
    margin = _margin(geometry, start, goal, moves)
    if margin is None and (moves * geometry.leap[1]) ** 2 < min(_A_FORMULA * squares, _LARGEST_MAP):
        margin = moves * geometry.leap[1] // 2
    if margin is None:
        return _count_back(geometry, start, goal, moves)
    part, (top, left) = regions.crop(geometry, start, goal, margin)
    first, last = ((row - top, col - left) for row, col in (start, goal))
    legs = part.mask.view(np.uint8) if part.piece.lame and part.mask is not None else None
    leaps = part.moves
    return path_count.count(
        first, last, moves, part.shape, solve.distance_map(part, first), leaps, legs
    )


def _count_back(geometry: Leaps, start: Square, goal: Square, moves: int) -> int:
    """The count for a board that is not flat, or far from any edge, where a map would be vast."""
    steps_back = _steps_back(geometry, start, goal, moves)
    counts = {goal: 1}
    for level in range(moves, 0, -1):
        earlier: dict[Square, int] = defaultdict(int)
        for square, count in counts.items():
            for before in steps_back(square, level):
                earlier[before] += count
        counts = earlier
    return counts[start]


def all_paths(geometry: Leaps, start: Square, goal: Square) -> Iterator[NDArray[np.int64]]:
    """Refuses at once what is too large, and leaves the rest to a generator."""
    moves = solve.distance(geometry, start, goal)
    if moves < 0:
        return iter(())
    check_path(geometry, moves)
    steps_back = _steps_back(geometry, start, goal, moves)

    def generate() -> Iterator[NDArray[np.int64]]:
        squares = np.empty((moves + 1, 2), np.int64)
        untried = [(goal, moves)]
        while untried:
            square, level = untried.pop()
            squares[level] = square
            if level == 0:
                if geometry.shape is None and off_board(None, squares) is not None:
                    raise past_the_limit()
                yield copied(squares, np.int64)
            else:
                untried += [(before, level - 1) for before in steps_back(square, level)]

    return generate()
