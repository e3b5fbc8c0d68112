"""What a file says is a tour, set on its board: which squares are holes, and where it begins."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import show
from .._core.arrays import first_where, indices_of, parts, where
from .._core.geometry import Leaps, as_geometry
from .._core.pieces import PieceLike
from .._core.squares import describe
from ..board import Board, board_of, geometry_of
from ..errors import InvalidTourError
from ..formats.lists import Listed, steps_of
from .checking import Numbers, check_enough, first_number, judge_grid
from .question import shape_of
from .result import Tour

if TYPE_CHECKING:
    from ..formats.documents import StoredTour


class Moves(NamedTuple):
    """What a caller says of the piece and the wrap. A file of ours may say the rest."""

    piece: "PieceLike | None" = None
    wrap: str | None = None
    is_flat: bool = False  # whether a `wrap` of None is meant

    def settled(self, piece: PieceLike = "knight", wrap: str | None = None) -> Leaps:
        wrap = self.wrap if self.wrap is not None or self.is_flat else wrap
        return as_geometry(None, piece if self.piece is None else self.piece, wrap)


def _with_piece(board: Leaps, mover: Leaps) -> Board:
    return board_of(mover.on(board.shape, board.mask))


def from_stored(stored: "StoredTour", moves: Moves, board: Leaps | None) -> Tour:
    mover = moves.settled(stored.piece, stored.wrap)
    if board is not None:
        return Tour.from_squares(_with_piece(board, mover), stored.squares)
    if isinstance(stored.squares, list | np.ndarray) and isinstance(
        stored.blocked, list | np.ndarray
    ):
        check_enough(len(stored.squares), geometry_of(stored.shape).free - len(stored.blocked))
    own = Board(stored.shape, blocked=stored.blocked, piece=mover.piece.label, wrap=mover.wrap)
    return Tour.from_squares(own, stored.squares)


def _integers(pairs: NDArray[Any]) -> NDArray[Any]:
    if pairs.dtype.kind == "i" and pairs.itemsize >= 4:
        return pairs
    if pairs.dtype.kind == "f" and not (np.isfinite(pairs) & (pairs == pairs.round())).all():
        raise ValueError("a list's rows and columns must be whole numbers")
    return pairs.astype(np.float64).clip(-(2**53), 2**53).astype(np.int64)


def _ordered(listed: Listed, mover: Leaps, board: Leaps | None, needs_order: bool) -> Listed:
    """Under a header such as `x,y`, the board's shape may say which is the row, or none need."""
    if listed.unsettled is None:
        return listed
    if needs_order or mover.wrap in ("rows", "cols") or (board and board.mask is not None):
        raise listed.unsettled.fault(
            "it does not say which is the row; call the columns row and col, or file and rank"
        )
    down, across = np.ptp(listed.squares, axis=0)
    rows, cols = shape_of(board) if board else (down, across)
    is_turned = np.sign(down - across) * np.sign(rows - cols) < 0
    return listed._replace(squares=listed.squares[:, ::-1]) if is_turned else listed


def _check_nothing_is_lost(listed: Listed, missing: int) -> None:
    """A list that is just too short may have a slip beside it, and one too long may be two."""
    if 0 < missing <= len(listed.lone_words):
        row = listed.lone_words[-1]
        raise row.fault(
            f"{show(row.text)} may be a remark, or a slip for the part of the tour that is "
            "missing; correct it, or take it out"
        )
    if missing < 0 and listed.has_gap:
        raise ValueError(
            "it has too many squares, and a gap, so it may be two lists; keep only one"
        )


def from_list(listed: Listed, mover: Leaps, board: Leaps | None, needs_order: bool = True) -> Tour:
    """Without a board, it must cover the rectangle round it.

    `needs_order` says that the answer would differ if its rows and columns changed places.
    """
    listed = _ordered(listed._replace(squares=_integers(listed.squares)), mover, board, needs_order)
    squares, returns, may_be_header = steps_of(listed, board.free if board else None)
    corner = np.array([column.min() for column in squares.T])
    if board is None:
        rows, cols = (int(x.max()) - int(low) + 1 for x, low in zip(squares.T, corner, strict=True))
        check_enough(len(squares), rows * cols)
        board = mover.on((rows, cols))
    elif listed.are_names:
        corner[:] = -shape_of(board)[0], 0
    else:  # it counts from 1 if it never comes as near the edges as the board's squares do
        walls = (False, False) if board.mask is None else (board.mask.all(1), board.mask.all(0))
        corner[:] = all(low > np.argmin(wall) for low, wall in zip(corner, walls, strict=True))
    _check_nothing_is_lost(listed, board.free - len(squares))
    try:
        tour = Tour.from_squares(
            _with_piece(board, mover), squares - corner if corner.any() else squares
        )
    except InvalidTourError as error:
        if may_be_header and (error.step == 1 or not returns):
            raise ValueError(
                f"its first pair, {squares[0].tolist()}, may be a header or a size, or a square "
                "that is out of place; if it is not a square, take it out"
            ) from None
        raise
    if returns and not tour.closed:
        last, first = (describe(board.shape, tour[end]) for end in (-1, 0))
        raise InvalidTourError(
            f"the closing move is illegal: {last} to {first} is not a {mover.piece.noun}'s move",
            step=len(tour),
        )
    return tour


def _zero_is_a_hole(
    numbers: Numbers, mover: Leaps, blocked: NDArray[np.bool_] | None = None
) -> bool:
    """In a grid with no other mark of a hole, it is one if repeated, or if no move from the 1."""
    zeros: list[list[int]] = []
    for part in parts(numbers.shape, size=1 << 16):
        values = numbers[part] if blocked is None else np.where(blocked[part], 1, numbers[part])
        if (least := values.min()) < 0:
            return False
        if least == 0:
            zeros += indices_of(values == 0, part)[:2].tolist()
    if len(zeros) != 1 or numbers.cells.size == 1:
        return len(zeros) > 1
    row, col = zeros[0]
    around = mover.on(numbers.shape).neighbours((row, col))
    return not any(numbers.cells[square] == 1 for square in around)


def with_holes(numbers: Numbers, mover: Leaps, board: Leaps | None, from_one: bool) -> Numbers:
    """Settle where a 0 is a hole, and check that the holes are the board's."""
    if board is None:
        if from_one or _zero_is_a_hole(numbers, mover):
            numbers.zero_holes = np.broadcast_to(np.True_, numbers.shape)
        return numbers
    if numbers.shape != board.shape:
        sizes = (f"{rows}x{cols}" for rows, cols in (numbers.shape, shape_of(board)))
        raise InvalidTourError("its grid is {}, but the board is {}".format(*sizes))
    blocked = board.blocked
    numbers.zero_holes = board.mask
    if from_one or (board.free > 1 and _zero_is_a_hole(numbers, mover, board.mask)):
        numbers.zero_holes = np.broadcast_to(np.True_, numbers.shape)
    at = (
        None
        if board.mask is None
        else first_where(lambda x: (numbers[x] != -1) & blocked[x], numbers.shape)
    )
    if at is not None:
        row, col = at
        step = int(numbers.cells[row, col]) - first_number(numbers)
        name = describe(board.shape, (row, col))
        raise InvalidTourError(f"{name} is blocked, but has a number", step=max(step, 0))
    if (at := first_where(lambda x: (numbers[x] == -1) != blocked[x], numbers.shape)) is not None:
        row, col = at
        visits = any(where(lambda x: numbers[x] != -1, numbers.shape))
        summary = judge_grid(numbers, mover) if visits else None  # an earlier fault comes first
        size = summary.size if summary else 0
        last = f", on {describe(board.shape, summary.ends[1])}" if summary else ""
        if from_one and numbers.cells[row, col] == 0:
            last += "; when moves count from 1, a 0 means not visited"
        raise InvalidTourError(
            f"{describe(board.shape, (row, col))} is missing from the tour, which stops after "
            f"{size:,} of {board.free:,} squares{last}",
            step=size,
        )
    return numbers
