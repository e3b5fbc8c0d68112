"""Grids that go with a board: a puzzle's clues, and costs."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.squares import Shape
from .lexer import Table, rows_of
from .tables import DATA, find_body, grid_in, stacked, walls_of, whole_numbers


class Clues(NamedTuple):
    numbers: NDArray[Any]  # from 0, with -1 where unknown or blocked
    holes: NDArray[np.bool_]  # the board's, and those that the file marks


def check_shape(grid: NDArray[Any], shape: Shape) -> None:
    if grid.shape != shape:
        found = "x".join(map(str, grid.shape))
        raise ValueError(f"its grid is {found}, but the board is {shape[0]}x{shape[1]}")


def _grid(text: str, shape: Shape, is_full: bool) -> Table:
    """`is_full` says that no cell can be empty, so that an empty row or column is padding."""
    frame = find_body(rows_of(text))
    table = stacked(frame.body)
    if is_full:
        table = table.only(table.any(f"{DATA}=", 0), table.any(f"{DATA}=", 1))
    grid = grid_in(frame, table, shape, "any numbers")
    check_shape(grid.values, shape)
    return grid


def costs_in(text: str, shape: Shape) -> NDArray[np.float64]:
    grid = _grid(text, shape, is_full=True)
    is_blocked = walls_of(grid) | grid.are("i")
    is_cost = grid.are("n") & (grid.values >= 0)
    grid.refuse(~(is_cost | is_blocked), "is not a cost; inf or '#' marks a blocked square")
    return np.where(is_blocked, np.inf, grid.values)


def _first_number(numbers: NDArray[Any], first: int | None) -> int:
    zeros = np.count_nonzero(numbers == 0)
    if first != 1 and zeros > 1:
        raise ValueError("0 is repeated; to count from 1, with 0 for unknown, use --one-based")
    if first is None and not zeros and (numbers > 0).any():
        raise ValueError("it has no 0, so say how it counts, with --one-based or --zero-based")
    return first or 0


def without_stand_ins(
    grid: Table,
    numbers: NDArray[Any],
    first: int,
    walls: NDArray[np.bool_],
    blocked: NDArray[np.bool_],
) -> NDArray[np.bool_]:
    """The walls that are holes. If nothing else marks an unknown number, `*` or `X` does."""
    stand_ins = walls & ~grid.are("#") & ~blocked
    if not stand_ins.any() or ((numbers < first) & ~walls & ~blocked).any():
        return walls
    if numbers.max() - first + 1 == np.count_nonzero(numbers >= first) > 0:  # solved, if holes
        grid.refuse(stand_ins, "may be a hole or an unknown number; use '#' or '.'")
    return np.asarray(walls & ~stand_ins)


def clues_in(text: str, blocked: NDArray[np.bool_], first: int | None) -> Clues:
    """`first` is the first move's number, if the user has said."""
    grid = _grid(text, (len(blocked), blocked.shape[1]), is_full=False)
    walls, numbers = walls_of(grid), whole_numbers(grid)
    first = _first_number(numbers, first)
    zeros, minus_ones = numbers == 0, grid.are("n") & (numbers == -1)
    if first and (zeros > blocked).any() and (minus_ones > blocked).any():
        raise ValueError(
            "it has both 0 and -1, and programs differ on which is a hole; mark the holes "
            "with '#', or give a file that draws the board"
        )
    walls = without_stand_ins(grid, numbers, first, walls, blocked)
    return Clues(np.where(numbers < 0, numbers, numbers - first), walls | blocked)
