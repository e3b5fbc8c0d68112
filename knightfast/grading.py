"""The judge of a tour's file. Unlike `read_tour`, it does not let the file choose its question."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from . import files
from ._core.arguments import check_flag, some
from ._core.arrays import where
from ._core.geometry import Leaps
from ._core.pieces import PieceLike
from ._core.squares import (
    Shape,
    Square,
    SquareLike,
    as_square,
    counted,
    counting_from,
    describe,
    parse_square,
)
from .board import Board, BoardLike, geometry_of
from .errors import MAX_SIDE, InvalidTourError
from .formats.claims import Numbered
from .formats.lists import Listed, steps_of
from .tours import from_files
from .tours.checking import Numbers, Summary, judge_grid
from .tours.from_files import Moves
from .tours.question import check_tourable, shape_of
from .tours.result import Tour

_ONE_SQUARE = "it holds only one square, and so no tour"


@dataclass(frozen=True)
class Verdict:
    """What `verify` makes of a file. It is true only if the tour is valid."""

    verdict: Literal["valid", "wrong", "unreadable"]
    closed: bool | None  # if it is valid
    step: int | None  # if it is wrong: the move number of its first wrong or missing square
    message: str

    def __bool__(self) -> bool:
        return self.verdict == "valid"


def _summary(tour: Tour) -> Summary:
    shape = shape_of(geometry_of(tour.board))
    return Summary(shape, len(tour), tour.closed, (tour[0], tour[-1]))


def _message(summary: Summary, mover: Leaps) -> str:
    rows, cols = summary.shape
    kind = "closed" if summary.closed else "open"
    clauses = [f"valid {kind} tour of {rows}x{cols}", some(summary.size, "square")]
    if summary.size < rows * cols:
        clauses.append(f"with {some(rows * cols - summary.size, 'hole')}")
    if mover.piece.label != "knight":
        clauses.append(f"by the {mover.piece.noun}")
    if mover.wrap:
        clauses.append(f"with wrap {mover.wrap}")
    return ", ".join(clauses)


class Judge:
    """One question, for any number of files. A bad one is refused here, and blamed on no file."""

    def __init__(
        self,
        board: Leaps | None,
        moves: Moves,
        start: SquareLike | None,
        end: SquareLike | None,
        closed: bool,
        holes: bool,
    ) -> None:
        self.mover = moves.settled()
        self.moves = (
            Moves(self.mover.piece.label, self.mover.wrap, is_flat=True) if board else moves
        )
        self.board, self.closed, self.holes = board, closed, holes
        check_tourable(self.mover.on(board.shape, board.mask) if board else self.mover.on((1, 1)))
        self.ends = {name: x for name, x in [("start", start), ("end", end)] if x is not None}
        for name, square in self.ends.items():
            if board:
                board.free_square(square, name)
            else:
                as_square((MAX_SIDE, MAX_SIDE), square, name)
        self.has_named_end = any(isinstance(square, str) for square in self.ends.values())

    def verdict_on(self, path: files.PathLike) -> Verdict:
        """Its step counts from 0."""
        prefix = f"{files.name_of(path)}: "
        try:
            with files.blaming(path):
                summary, mover = self._judged(path)
        except InvalidTourError as error:
            return Verdict("wrong", None, error.step, str(error).removeprefix(prefix))
        except IsADirectoryError:
            return Verdict(
                "unreadable", None, None, "it is a directory; name its files, as by DIR/*"
            )
        except OSError as error:
            return Verdict("unreadable", None, None, error.strerror or str(error))
        except (ValueError, MemoryError) as error:
            message = str(error).removeprefix(prefix) or "this machine has too little memory for it"
            return Verdict("unreadable", None, None, message)
        return Verdict("valid", summary.closed, None, _message(summary, mover))

    def _judged(self, path: files.PathLike) -> tuple[Summary, Leaps]:
        claim = files.claim_of(path, self.moves, self.board)
        if isinstance(claim, Tour):
            self._check_ends(summary := _summary(claim), summary.shape, (0, 0))
            return summary, geometry_of(claim.board)
        size = len(claim.squares) if isinstance(claim, Listed) else claim.numbers.size
        if size == 1 and not (self.board and self.board.free == 1):
            raise ValueError(_ONE_SQUARE)
        summary = self._list(claim) if isinstance(claim, Listed) else self._grid(claim, path)
        return summary, self.mover

    def _list(self, listed: Listed) -> Summary:
        tour = from_files.from_list(listed, self.mover, self.board, needs_order=bool(self.ends))
        summary = _summary(tour)
        first = listed.squares[-len(tour) :][0].tolist()
        is_whole = len(listed.squares) == len(tour)
        if listed.bare_first and is_whole and sorted(first) == sorted(summary.shape):
            raise listed.bare_first.fault(
                "it may be the first square, or the board's size above a list that lacks that "
                "square; if it is a square, put a line 'row,col' above it"
            )
        if self.board:
            self._check_ends(summary, summary.shape, (0, 0))
            return summary
        top, left = steps_of(listed, None)[0].min(axis=0).astype(int).tolist()
        if listed.are_names:
            self._check_ends(summary, (-top, left + summary.shape[1]), (0, left))
        elif top == left in (0, 1):
            self._check_ends(summary, summary.shape, (0, 0))
        elif self.has_named_end:
            raise ValueError("its pairs do not begin at a board's edge; give the board (--board)")
        else:
            self._check_ends(summary, None, (top - counted(0), left - counted(0)))
        return summary

    def _grid(self, claim: Numbered, path: files.PathLike) -> Summary:
        if claim.a1_on_top and self.has_named_end:
            raise ValueError(
                "its labels put a1 at the top, but in a square's name row 1 is at the bottom; "
                "give the start or the end as row,col, which is 0,0 for the top left, or take the "
                "labels out"
            )
        from_one = files.first_number(path) == 1
        numbers = from_files.with_holes(Numbers(claim.numbers), self.mover, self.board, from_one)
        if not (self.board or self.holes):
            walls = np.broadcast_to(False if claim.walls is None else claim.walls, numbers.shape)
            blanks = where(lambda part: (numbers[part] == -1) > walls[part], numbers.shape)
            if blank := next(blanks, None):
                raise ValueError(
                    f"{describe(numbers.shape, (blank[0], blank[1]))} has no number, and may be a "
                    "hole or a square that was missed; give the board (--board), or holes=True "
                    "(--holes)"
                )
        summary = judge_grid(numbers, self.mover)
        if summary.size == 1 and not self.board:
            raise ValueError(_ONE_SQUARE)
        self._check_ends(summary, summary.shape, (0, 0))
        return summary

    def _check_ends(self, summary: Summary, shape: Shape | None, corner: Square) -> None:
        """As the file names them, its squares begin at `corner` on a board of this `shape`."""
        first, last = ((row + corner[0], col + corner[1]) for row, col in summary.ends)
        for name, end, step in ("start", first, 0), ("end", last, summary.size - 1):
            if name in self.ends and end != (square := parse_square(shape, self.ends[name], name)):
                wanted = (
                    self.ends[name] if isinstance(self.ends[name], str) else describe(None, square)
                )
                raise InvalidTourError(
                    f"it must {name} on {wanted}, but {name}s on {describe(shape, end)}", step=step
                )
        if self.closed and not summary.closed:
            raise InvalidTourError(
                f"it must be closed, but its end, {describe(shape, last)}, is not one move from "
                f"{describe(shape, first)}",
                step=summary.size - 1,
            )


def _from_zero(square: SquareLike | None, name: str) -> SquareLike | None:
    if square is None or isinstance(square, str):
        return square
    row, col = parse_square(None, square, name)
    return row - counted(0), col - counted(0)


def verify(
    path: files.PathLike,
    *,
    board: BoardLike = None,
    piece: "PieceLike | None" = None,
    wrap: str | None = None,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    holes: bool = False,
    one_based: bool = False,
) -> Verdict:
    """The verdict on a tour that any program wrote. A bad file is a verdict, not an exception.

    With a `board`, the tour must cover it, with its piece and wrap. With none, only `#`, `*` and
    `X` mark holes, unless `holes` is true. With `one_based`, rows, columns and steps count from 1.
    """
    for name, flag in ("closed", closed), ("holes", holes), ("one_based", one_based):
        check_flag(flag, name)
    moves = Moves(piece, wrap)
    if isinstance(board, Board):
        moves = Moves(board.piece if piece is None else piece, wrap or board.wrap)
    geometry = None if board is None else geometry_of(board)
    with counting_from(int(one_based)):
        ends = _from_zero(start, "start"), _from_zero(end, "end")
        found = Judge(geometry, moves, *ends, bool(closed), bool(holes)).verdict_on(path)
        return found if found.step is None else replace(found, step=counted(found.step))
