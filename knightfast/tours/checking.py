"""Checking a tour that came from elsewhere, and naming its first fault.

A `mover` is a board with no edges, which stands for a piece and a wrap until the shape is known.
"""

from collections.abc import Iterator, Set
from itertools import islice
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arrays import Part, as_grid, copied, filled, parts, where
from .._core.geometry import Flat, Leaps
from .._core.squares import (
    Shape,
    Square,
    SquaresLike,
    as_pairs,
    counted,
    describe,
    off_board,
    parse_square,
)
from .._kernels.tours import numbering
from ..errors import MAX_SIDE, InvalidTourError, check_storage
from .question import check_tourable, shape_of
from .stored import Stored

_UNVISITED = -2
_TILE = 1 << 16  # cells, which fit in the cache


class Summary(NamedTuple):
    """Of a valid tour."""

    shape: Shape
    size: int
    closed: bool
    ends: tuple[Square, Square]
    first: int = 0  # its grid's first number


def _name(geometry: Leaps, square: NDArray[np.integer] | tuple[int, ...]) -> str:
    return describe(geometry.shape, (int(square[0]), int(square[1])))


def _illegal_move(geometry: Leaps, squares: NDArray[np.int32]) -> int:
    if isinstance(geometry, Flat):
        a, b = geometry.leap
        return numbering.illegal_move(squares, min(a, MAX_SIDE), min(b, MAX_SIDE))

    def is_illegal(part: Part) -> NDArray[np.bool_]:
        return ~geometry.joins_each(squares[part], squares[1:][part])

    return 1 + next(where(is_illegal, (max(len(squares) - 1, 0),)), (-2,))[0]


def _check_moves(geometry: Leaps, squares: NDArray[np.int32], first_number: int) -> None:
    step = _illegal_move(geometry, squares)
    if step >= 0:
        raise InvalidTourError(
            f"step {step + first_number} is illegal: {_name(geometry, squares[step - 1])} to "
            f"{_name(geometry, squares[step])} is not a {geometry.piece.noun}'s move",
            step=step,
        )


class Numbers:
    """A grid as it was given, read a part at a time as int32, with -1 for each hole."""

    def __init__(self, grid: ArrayLike) -> None:
        self.cells = cells = as_grid(grid, "grid")
        if cells.ndim != 2 or cells.size == 0:
            raise ValueError(
                f"grid must be a 2-D array of move numbers, not of shape {cells.shape}"
            )
        check_storage(cells.size, "checking this grid", "check a smaller one")
        self.shape: Shape = len(cells), cells.shape[1]
        self.zero_holes: NDArray[np.bool_] | None = None  # where a 0 is a hole

    def __getitem__(self, part: Part) -> NDArray[np.int32]:
        values: NDArray[Any] = self.cells[part]
        kind = values.dtype.kind
        if kind in "iuf" and values.dtype not in (np.int32, np.int64):
            values = values.astype(np.float64)  # which holds every move number exactly
        values = np.ma.filled(values, -1)
        if kind not in "iuf" or (kind == "f" and (values != values.round()).any()):
            raise TypeError(
                f"grid must hold whole numbers, but this one of {self.cells.dtype} does not"
            )
        if values.dtype != np.int32:
            values = values.clip(-2, self.cells.size + 1).astype(np.int32)
        if self.zero_holes is not None:
            values = values - ((values == 0) & self.zero_holes[part])
        return values


def _round_the_edges(
    numbers: Numbers, mover: Leaps, corner: Square, shape: Shape
) -> NDArray[np.int32]:
    """A tile of a board that wraps."""
    lines = [
        np.arange(at, at + side, dtype=np.int64) for at, side in zip(corner, shape, strict=True)
    ]
    rows, cols = (line % side for line, side in zip(lines, numbers.shape, strict=True))
    tile = np.array(numbers[cast(Part, np.ix_(rows, cols))])
    tile[(rows != lines[0]) & (not mover.wraps[0])] = -1
    tile[:, (cols != lines[1]) & (not mover.wraps[1])] = -1
    return tile


def _tiles(
    numbers: Numbers, mover: Leaps, down: int, across: int
) -> Iterator[tuple[Square, NDArray[np.int32]]]:
    """Each tile's corner, and its numbers inside a margin of so many rows and columns."""
    rows, cols = numbers.shape
    width = min(max(_TILE // min(64, rows), 2 * across), cols)
    height = max(_TILE // width, 2 * down)
    for top in range(0, rows, height):
        for left in range(0, cols, width):
            shape = min(height, rows - top) + 2 * down, min(width, cols - left) + 2 * across
            if mover.wrap:
                yield (
                    (top, left),
                    _round_the_edges(numbers, mover, (top - down, left - across), shape),
                )
                continue
            r0, c0 = max(top - down, 0), max(left - across, 0)
            found = numbers[slice(r0, top + height + down), slice(c0, left + width + across)]
            tile = np.full(shape, -1, np.int32)
            tile[r0 - top + down :, c0 - left + across :][: len(found), : found.shape[1]] = found
            yield (top, left), tile


def _survey(numbers: Numbers, mover: Leaps) -> Summary | None:
    """Its summary, in one pass and bounded memory; or None, if it is no tour.

    If every number but the largest has its successor one move away, a chain leads from the least
    to the largest. If there are no more numbers than that chain has, it is a tour.
    """
    empty = mover.on(numbers.shape)
    moves, (down, across) = empty.moves, empty.reach
    size = linked = 0
    least, largest = (2**32, (0, 0)), (-1, (0, 0))  # each with its square
    for (top, left), tile in _tiles(numbers, mover, down, across):
        height, width = len(tile) - 2 * down, tile.shape[1] - 2 * across
        here = tile[down:, across:][:height, :width].copy()
        if here.min() < -1:
            return None
        successors, has_successor = here + 1, np.zeros(here.shape, np.bool_)
        for dr, dc in moves:
            has_successor |= tile[down + dr :, across + dc :][:height, :width] == successors
        size += int(np.count_nonzero(here >= 0))
        linked += int(np.count_nonzero(has_successor & (here >= 0)))
        unsigned = here.view(np.uint32)  # in which a hole is huge
        row, col = divmod(int(unsigned.argmin()), width)
        least = min(least, (unsigned.item(row, col), (top + row, left + col)))
        row, col = divmod(int(here.argmax()), width)
        largest = max(largest, (here.item(row, col), (top + row, left + col)))
    if least[0] > 1 or not largest[0] - least[0] == linked == size - 1 or mover.piece.lame:
        return None
    ends = least[1], largest[1]
    return Summary(numbers.shape, size, size >= 3 and empty.joins(*ends), ends, least[0])


def _held(
    numbers: Numbers, mover: Leaps, first: int, spare: NDArray[np.int32] | None = None
) -> tuple[Leaps, NDArray[np.int32]]:
    """Its board, and its numbers counted from 0."""
    grid = np.empty(numbers.shape, np.int32) if spare is None else spare
    holes = np.empty(numbers.shape, np.bool_)
    for part in parts(numbers.shape, size=_TILE):
        values = numbers[part]
        grid[part], holes[part] = values - (values > 0) if first else values, values == -1
    return mover.on(numbers.shape, holes), grid


def first_number(numbers: Numbers) -> int:
    return int(not any(where(lambda part: numbers[part] == 0, numbers.shape)))


def _first_fault(numbers: Numbers, mover: Leaps) -> InvalidTourError:
    first = first_number(numbers)
    geometry, grid = _held(numbers, mover, first)
    check_tourable(geometry)
    squares = filled((geometry.free, 2), -1)
    repeated = numbering.list_squares(grid, squares)
    (missing,) = next(where(lambda part: squares[part][:, 0] < 0, (geometry.free,)), (-1,))
    step = min((step for step in (repeated, missing) if step >= 0), default=len(squares))
    _check_moves(geometry, squares[:step], first)
    if at := next(where(lambda part: grid[part] < -1, grid.shape), None):
        held = numbers.cells[at]
        fault = f"{_name(geometry, at)} holds {held}, which is no move number; -1 marks a hole"
    elif step == repeated:
        twins = where(lambda part: grid[part] == repeated, grid.shape)
        one, other = (_name(geometry, at) for at in islice(twins, 2))
        fault = f"step {repeated + first} is repeated, at {one} and at {other}"
    else:
        also = f", and step {repeated + first} is repeated" if repeated >= 0 else ""
        fault = f"step {missing + first} is missing{also}"
    return InvalidTourError(fault, step=step)


def judge_grid(numbers: Numbers, mover: Leaps) -> Summary:
    """Only a wrong tour takes memory, to find its first fault."""
    if (summary := _survey(numbers, mover)) is None:
        raise _first_fault(numbers, mover)
    return summary


def check_grid(
    numbers: Numbers, mover: Leaps, spare: NDArray[np.int32] | None = None
) -> tuple[Leaps, Stored]:
    """Its board, and the tour. That may take over `spare`, which may be the grid's own array."""
    geometry, grid = _held(numbers, mover, judge_grid(numbers, mover).first, spare)
    return geometry, Stored(grid, geometry.free)


def check_enough(listed: int, free: int) -> None:
    """Judge a list that is far too short for its board, before making a grid for it."""
    if free > max(8 * listed, 1 << 20):
        raise InvalidTourError(
            f"squares are missing: the tour visits {listed:,} of {free:,}", step=listed
        )


def check_squares(geometry: Leaps, given: SquaresLike) -> Stored:
    check_tourable(geometry)
    shape = shape_of(geometry)
    check_storage(shape[0] * shape[1], "checking a tour of this board", "check a smaller one")
    if isinstance(given, Set):
        raise TypeError("squares is a set, which has no order; pass a list of them, in order")
    pairs = as_pairs(shape, given, "squares", parse_square)
    if pairs.ndim != 2:
        raise ValueError(f"squares must be a sequence of squares, not of shape {pairs.shape}")
    check_enough(len(pairs), geometry.free)
    off = off_board(shape, pairs)
    squares = copied(pairs[: off[0] if off else None], np.int32)
    grid = filled(shape, _UNVISITED)
    for part in parts(shape) if geometry.mask is not None else ():
        grid[part][geometry.blocked[part]] = -1

    step = numbering.number_squares(squares, grid, _UNVISITED)
    _check_moves(geometry, squares if step < 0 else squares[:step], counted(0))
    if step >= 0:
        earlier = grid[tuple(squares[step])]
        fault = "is blocked" if earlier < 0 else f"is repeated, from step {counted(earlier)}"
        raise InvalidTourError(
            f"step {counted(step)}: {_name(geometry, squares[step])} {fault}", step=step
        )
    if off:
        pair = describe(None, tuple(pairs[off].tolist()))
        raise InvalidTourError(f"step {counted(off[0])}: {pair} is off the board", step=off[0])
    if len(squares) < geometry.free:
        first = next(where(lambda part: grid[part] == _UNVISITED, shape))
        raise InvalidTourError(
            f"{_name(geometry, first)} is missing: the tour visits {len(squares):,} of "
            f"{geometry.free:,} squares",
            step=len(squares),
        )
    return Stored(grid, geometry.free, squares)
